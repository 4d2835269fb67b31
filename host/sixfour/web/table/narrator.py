"""Says in English what each press on the virtual table did. It only listens to the firmware."""

from collections.abc import Callable

import msgspec

from euchre import EUCHRE, Event, Rules, entries, errors
from scorekeeper.app import App
from scorekeeper.pods import messages
from scorekeeper.pods.pod import Pod
from scorekeeper.wiring import KEYS, SECOND_JOBS
from sixfour.sim.fingers import Fingers, pod_at
from sixfour.sim.table import Table
from sixfour.text import english, rules

_KEPT = 3
_TWO_SCORES = (
    "Each pod shows its own score, then trump or a pointer to the dealer, then the other score."
    " Marks beside the middle point at who called, or show who scored last."
)
_THREE_SCORES = "Each pod shows three scores: its own, and then the others clockwise."
_EUCHRE = "That is a euchre: the side that named trump took fewer than three tricks."
_SCORE_IT = (
    "Next, the side that takes the hand presses WON for three or four tricks, or ALL 5."
    " If that is not the maker’s side, it is a euchre."
)
_OR_GO_ALONE = " A maker who plays with no partner presses ALONE first."
_LATE_RESULT = "But the first WON or ALL 5 does nothing, in case it was meant for the fix."
# What a pod asks after a hold that may have been a slow tap.
_DOUBTS = {
    messages.MEANT_ALONE: "If that long press meant “alone”, press UNDO twice and call again.",
    messages.MEANT_ALL_FIVE: "If that long press meant “all five”, press UNDO and tap ALL 5.",
}


class News(msgspec.Struct, frozen=True):
    number: int  # tells a sentence from the same one said again
    text: str
    refused: bool


class Narrator:
    """Call `look` after each pass of the firmware. `news` has the newest first."""

    def __init__(self, table: Table, fingers: Fingers, names: Callable[[], english.Names]) -> None:
        self.names = names
        self.news: tuple[News, ...] = ()
        self._table = table
        self._fingers = fingers
        self._app: App | None = None
        self._remarks: set[str] = set()  # those that were true at the last look
        self._in_menu: set[str] = set()
        self._keys_off: set[str] = set()  # the seats whose menu or fix has just closed by itself
        self._draft_call: str | None = None  # during a fix: its call so far, or ""
        self._rules = Rules()
        self._brightness = 0
        self._told_since_look = False
        self._news_at_look: tuple[News, ...] = ()
        fingers.on_no_job = self._tell_no_job

    def look(self) -> None:
        app = self._table.app
        if app is not self._app:
            self._follow(app)
        if not app:
            return
        remarks = {remark for pod in app.pods if (remark := self._why_idle(pod))}
        doubts = {text for pod in app.pods for doubt, text in _DOUBTS.items() if pod.says(doubt)}
        for remark in sorted(remarks - self._remarks):
            self._tell(remark, refused=True)
        for doubt in sorted(doubts - self._remarks):
            self._add(doubt)
        self._remarks = remarks | doubts
        if app.journal.brightness != self._brightness:
            self._brightness = app.journal.brightness
            self._tell(f"The brightness is now {self._brightness}.")
        self._follow_fix(app)
        self._follow_menus(app)
        self._told_since_look, self._news_at_look = False, self.news

    def advice(self) -> str:
        """What a newcomer would press next."""
        if not self._app:
            return "The power is off. The game is saved: switch on, and it goes on."
        game = self._app.scorer.game
        if self._keys_off:
            return "Wait a few seconds, until the keys keep score again."
        if game.maker and self._app.scorer.wait_s():
            return "A fix has just ended a hand. Wait a few seconds before you score this one."
        if asked := self._app.scorer.question:
            return english.question(*asked, self.names())
        if game.awaits_second_trump() or (game.maker and not game.trump):
            return f"Next, {english.player(game.maker or '', self.names())} presses a suit."
        if game.maker:
            may_go_alone = game.rules.allows_loners() and not game.alone
            if self._app.panel.has_lapsed_fix():
                return f"{_SCORE_IT} {_LATE_RESULT}"
            return _SCORE_IT + _OR_GO_ALONE * may_go_alone
        start = "The next call starts a new game."
        if not game.winner:
            start = "Next, whoever names trump presses that suit on their own pod."
        if self._app.panel.far_partners:
            start += " The same suit again passes the call to the partner across the table."
        jobs = "For house rules or a restart"
        if game.hands_played:
            jobs = "To look back or fix a hand, for house rules or to restart"
        return f"{start} {jobs}, press the word “menu” on any pod."

    def _follow(self, app: App | None) -> None:
        """The firmware starts afresh at each power-up."""
        self._app, self._draft_call, self.news = app, None, ()
        self._in_menu, self._keys_off = set(), set()
        if app:
            self._rules, self._brightness = app.scorer.game.rules, app.journal.brightness
            app.scorer.listeners.append(self._tell_event)
            app.panel.announcer.on_refusal = self._tell_refusal
            self._tell(_THREE_SCORES if len(app.scorer.game.sides) == 3 else _TWO_SCORES)

    def _follow_fix(self, app: App) -> None:
        """The scorer's listeners hear nothing of a fix until it changes the game."""
        fix, draft = app.panel.fix, app.scorer.draft
        call = None
        if fix and draft:
            call = english.call(draft.game, self.names()) if draft.game.maker else ""
            if call != self._draft_call:
                opening = f"Every pod is asking for hand {fix.number} again."
                self._tell(f"In hand {fix.number}: {call}" if call else opening)
        elif self._draft_call is not None:
            if fix:
                return  # it has been cancelled, and closes in the next pass
            if any(pod.says(messages.NO_CHANGE) for pod in app.pods):
                self._tell("The fix is over, and that hand is as it was.")
        self._draft_call = call

    def _follow_menus(self, app: App) -> None:
        in_menu = {pod.seat for pod in app.pods if pod.dialog}
        keys_off = {
            pod.seat for pod in app.pods if pod.asking == messages.CLOSED and pod.ignore_ms > 0
        }
        opened, closed = in_menu - self._in_menu, self._in_menu - in_menu
        if len(opened) == 1 and not app.panel.fix:
            self._tell(f"{english.player(opened.pop(), self.names())} opened the menu.")
        elif closed & keys_off and self._told_since_look:
            self._add("The keys are off for a moment.")
        elif closed & keys_off:
            self._tell("The menu has closed by itself, and its keys are off for a moment.")
        elif closed and not self._told_since_look:
            self._tell("The menu has closed, and the keys keep score again.")
        elif self._keys_off and not (keys_off or self._told_since_look):
            self._tell("The keys keep score again.")
            if app.panel.has_lapsed_fix():
                self._add(_LATE_RESULT)
        self._in_menu, self._keys_off = in_menu, keys_off

    def _tell_event(self, event: Event) -> None:
        assert self._app
        game, names = self._app.scorer.game, self.names()
        sentences = [english.describe(event, game, names)]
        if event.kind == entries.RULES and event.changed:
            changes = rules.differences(self._rules, game.rules, names)
            sentences = ["The house rules are set.", *(f"{change}." for change in changes)]
            sentences += ["A new game starts."] * event.seats_changed
        elif event.outcome and event.outcome.kind == EUCHRE:
            sentences.append(_EUCHRE)
        elif event.kind == entries.ALONE and event.changed and game.sitting_out():
            sentences.append(f"Sitting out: {english.side(''.join(game.sitting_out()), names)}.")
        if self._app.panel.far_partners and self._told_since_look and game.maker:
            self.news = self._news_at_look  # passing a call takes it back first, unseen
        self._rules = game.rules
        self._tell(" ".join(sentences))

    def _tell_refusal(self, seat: str, reason: str) -> None:
        assert self._app
        scorer = self._app.scorer
        why = english.explain(reason, (scorer.draft or scorer).game, self.names())
        self._tell(f"{self._press_of(seat)} was refused. {why}", refused=True)

    def _tell_no_job(self, seat: str, key: str) -> None:
        pod = pod_at(self._table, seat)
        assert self._app and pod
        if key == "undo":
            self._tell("That pod’s menu is already open. UNDO leaves it.")
            return
        if self._app.panel.fix:
            why = "while a hand is being fixed. UNDO leaves the fix"
        elif pod.dialog:
            why = "while that pod is in the menu. UNDO leaves it"
        elif self._app.scorer.game.maker:
            why = "while a call stands. Score the hand, or press UNDO"
        else:
            why = "just now. Try again in a moment"
        job = SECOND_JOBS.get(key, "no trump").capitalize()
        self._tell(f"“{job}” does not work {why}.", refused=True)

    def _why_idle(self, pod: Pod) -> str | None:
        """Why the key that is down on this pod will do nothing, if it will not."""
        fingers = sum(seat == pod.seat for seat, _ in self._fingers.down)
        if pod.keys.holding and pod.held_screen:
            return None
        if pod.keys.lit and pod.down_ignored and pod.asking == messages.CLOSED:
            why = "The menu or the fix had closed, so its keys are off. Wait 3 s, and press again."
        elif pod.keys.lit and self._is_late_for_a_fix(pod):
            why = "It may have been meant for the fix, which is over. Wait 3 s, and press again."
        elif pod.keys.lit and pod.down_ignored:
            why = "It came so soon after the same key that the pod took the two for one."
        elif fingers > 1:
            why = "Two keys were down at once."
        elif fingers and pod.keys.contacts.stuck:
            why = "A key that stays down so long is ignored, in case a glass is standing on it."
        elif pod.says(messages.NOT_A_MENU_KEY):
            why = "The menu is open, and only the keys that it lists work."
        elif pod.says(errors.NO_SUCH_HAND):
            why = "This game has no such hand to look back at."
        elif pod.says(messages.NO_POD):
            return "The players are as they were. With a pod for each side, two or four can play."
        else:
            return None
        return f"{self._press_of(pod.seat)} did nothing. {why}"

    def _is_late_for_a_fix(self, pod: Pod) -> bool:
        assert self._app
        return self._app.panel.is_late_for_a_fix(pod, KEYS[pod.keys.key], pod.keys.holding)

    def _press_of(self, seat: str) -> str:
        return f"{english.player(seat, self.names())}’s press"

    def _tell(self, text: str, refused: bool = False) -> None:
        number = self.news[0].number + 1 if self.news else 1
        self.news = (News(number, text, refused), *self.news[: _KEPT - 1])
        self._told_since_look = True

    def _add(self, text: str) -> None:
        """To the newest."""
        newest, *older = self.news
        self.news = (News(newest.number, f"{newest.text} {text}", newest.refused), *older)
