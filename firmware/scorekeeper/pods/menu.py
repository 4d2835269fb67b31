"""The menu on one pod: ♥ next, ♠ previous, WON choose, UNDO leave. ♦ and ♣ look back."""

from euchre import SETTINGS, Entry, RuleError, entries, errors
from euchre.settings import Setting
from scorekeeper import const
from scorekeeper.pods import menu_words, messages, words
from scorekeeper.pods.chooser import LIST_KEYS, PAUSE_MS, Chooser, until_closed
from scorekeeper.pods.dialog import Dialog
from scorekeeper.pods.face import places_left, sides_from
from scorekeeper.pods.menu_words import LABELS
from scorekeeper.pods.pod import DOUBLED_MS, Pod
from scorekeeper.wiring import MAX_BRIGHTNESS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from euchre.scoresheet import Row
    from scorekeeper.parts.beeper import Beeper
    from scorekeeper.pods.announcer import Announcer
    from scorekeeper.pods.pod import Steps
    from scorekeeper.ports import Radio
    from scorekeeper.scorer import Scorer

    class Controls(Protocol):
        """What the menu works. The panel, which opens it, has them all."""

        scorer: Scorer
        pods: list[Pod]
        announcer: Announcer
        beeper: Beeper | None
        radio: Radio | None

        def enter(self, pod: Pod, entry: str, finger: bool) -> str | None: ...
        def say(self, message: str) -> None: ...
        def start_fix(self, opener: Pod, hand: Row) -> None: ...
        def start_selftest(self) -> None: ...


RULES = tuple([rule for rule in SETTINGS if rule.label and rule.name != "seats"])

_LOOK_KEYS = ("diamonds", "clubs")


def items(has_radio: bool, has_beeper: bool) -> list[str]:
    """In order. Programs count presses from either end, so ♠ from the top skips to the test."""
    listed = [menu_words.RESTART, menu_words.RENEGE, menu_words.ADJUST, menu_words.PLAYERS]
    listed += [menu_words.RULES, menu_words.LIGHT] + [menu_words.RADIO] * has_radio
    return listed + [menu_words.SELFTEST] + [menu_words.SOUND] * has_beeper


class Menu:
    def __init__(self, panel: "Controls", pod: Pod, finger: bool) -> None:
        self._pod = pod
        self._panel = panel
        self._scorer = panel.scorer
        self._seat = pod.speaker
        self._chooser = Chooser(pod, panel.announcer, finger)
        Dialog([pod], until_closed(self._top()))

    def _top(self) -> "Steps[None]":
        """Until an item or a hand is chosen, it replays the last hand."""
        chooser, panel, game = self._chooser, self._panel, self._scorer.game
        listed = items(bool(panel.radio), bool(panel.beeper) and chooser.finger)
        at: int | None = None
        hand: Row | None = None
        chooser.ask(menu_words.ITEMS, listed, None, [words.MENU])
        while True:
            hands = yield from self._hands()
            keys = LIST_KEYS + _LOOK_KEYS if hands else LIST_KEYS
            if hand:
                chooser.ask(menu_words.HANDS, [hand], 0, self._replay(hand), keys)
            elif at is None:
                screens = [words.MENU] + (self._replay(hands[-1]) if hands else [])
                chooser.ask(menu_words.ITEMS, listed, None, screens, keys)
            else:
                chooser.ask(menu_words.ITEMS, listed, at, [LABELS[listed[at]]], keys)
            key = yield from chooser.next_key(LIST_KEYS + _LOOK_KEYS if hand else LIST_KEYS)
            if key == "won" and hand:
                yield from self._fix(hand)
                return
            if key == "won" and at is not None:
                break
            if chooser.finger and (key == "diamonds" or (hand and key == "clubs")):
                hand = self._look((yield from self._hands()), hand, key)
                at = None if hand else at
            else:
                at = chooser.step(key, at, len(listed), listed.index(menu_words.SELFTEST))
                hand = hand if at is None else None
        yield from self._do(listed[at], chooser.paused or bool(game.maker))

    def _do(self, item: str, in_doubt: bool) -> "Steps[None]":
        chooser = self._chooser
        if item == menu_words.RESTART:
            yield from chooser.confirm(item, [LABELS[item]], in_doubt)
            self._enter(entries.NEW)
        elif item == menu_words.RENEGE:
            yield from chooser.confirm(item, [LABELS[item]], chooser.paused)
            self._enter(f"{self._seat} {entries.RENEGE}")
        elif item == menu_words.SELFTEST:
            yield from chooser.confirm(item, [LABELS[item]], in_doubt)
            self._panel.start_selftest()
        elif item == menu_words.PLAYERS:
            Dialog(self._panel.pods, until_closed(self._players()))
        elif item == menu_words.ADJUST:
            yield from self._adjust()
        elif item == menu_words.RULES:
            yield from self._house_rules()
        elif item == menu_words.LIGHT:
            yield from self._brightness()
        elif item == menu_words.RADIO:
            yield from self._radio()
        else:
            yield from self._sound()

    def _hands(self) -> "Steps[list[Row]]":
        """The game's hands, oldest first. A program's menu has none."""
        if not (self._chooser.finger and self._scorer.game.hands_played):
            return []
        sheet = yield from self._scorer.read_scoresheet()
        return sheet.hands()

    def _replay(self, hand: "Row") -> list[str]:
        return menu_words.replay(self._scorer.game, self._pod.seat, hand)

    def _look(self, hands: "list[Row]", hand: "Row | None", key: str) -> "Row | None":
        """The hand before this one, for ♦, or after it. It stops at the first and the last."""
        if not hands:
            self._pod.say(errors.NO_SUCH_HAND)
            return None
        self._chooser.moved()
        if not hand:
            return hands[-1]
        if key == "clubs":
            return ([row for row in hands if row.record > hand.record] or hands[-1:])[0]
        return ([row for row in hands if row.record < hand.record] or hands[:1])[-1]

    def _fix(self, hand: "Row") -> "Steps[None]":
        yield from self._chooser.confirm(hand, menu_words.change(hand), True)
        for row in (yield from self._hands()):  # the other pods may have undone it meanwhile
            if row.record == hand.record:
                self._panel.start_fix(self._pod, row)
                return
        self._pod.say(errors.NO_SUCH_HAND)

    def _adjust(self) -> "Steps[None]":
        """A point up or down for each side, then the deal for each seat."""
        chooser, pod, game = self._chooser, self._pod, self._scorer.game
        changes = ("+1", "-1")
        choices = [f"{side[0]} {by}" for side in sides_from(game, self._seat) for by in changes]
        last = len(choices) - 1
        if chooser.finger:
            seats = sorted(game.rules.seats, key=lambda seat: places_left(pod.seat, seat))
            choices += [f"{seat} {entries.DEALT}" for seat in seats]
        made, record = 0, self._scorer.journal.last

        def spell(choice: str) -> list[str]:
            points = Entry(choice).points
            if not points:
                return words.dealer(game, pod.seat, choice[0])
            screen = words.adjustment(game, pod.seat, choice[0], points)
            # Straight after a point, the new score shows first.
            return [words.GAME, screen] if chooser.has_done_a_job() else [screen, words.GAME]

        at = 0
        while True:
            if made < 2:  # after that, quick presses are someone counting up
                pod.ignore(("won",), DOUBLED_MS)
            at = yield from chooser.choose(menu_words.ADJUST, choices, spell, at, last)
            # If the table has played on, this WON may be the hand's.
            played_on = made > 0 and record != self._scorer.journal.last
            screens = [screen for screen in spell(choices[at]) if screen]
            yield from chooser.confirm(choices[at], screens, chooser.paused or played_on)
            refused = self._enter(choices[at])
            made, record = made + 1, self._scorer.journal.last
            chooser.job_done()
            if at <= last and not (refused or game.winner):
                pod.hush()

    def _players(self) -> "Steps[None]":
        """Whoever plays presses a key. A fourth player settles it, or then the opener's WON."""
        pods, game, seats = self._panel.pods, self._scorer.game, ""
        while len(seats) < 4:
            for pod in pods:
                pod.choices, pod.at = seats, None
                pod.ask(menu_words.PLAYERS, [menu_words.joined(len(seats), pod.seat in seats)])
            press = yield PAUSE_MS
            if not press:
                if len(seats) > 1 and not game.in_progress():
                    break
                self._panel.say(messages.CLOSED)  # a pause must not wipe a game
                return
            pod, key, _, self._chooser.finger = press
            if key == "undo":
                return
            if pod is not self._pod or key != "won" or pod.seat not in seats:
                # On a side's pod, the second press is the far partner's.
                seats += "".join([seat for seat in pod.seats if seat not in seats][:1])
            elif len(seats) > 1:
                break
        restart = LABELS[menu_words.RESTART]
        for pod in pods:
            pod.ask(menu_words.SURE, [restart + "?"])
        wipes = sorted(seats) != sorted(game.rules.seats) and game.in_progress()
        yield from self._chooser.confirm(menu_words.PLAYERS, [restart], wipes)
        try:
            self._scorer.set_rules("seats=" + seats)
        except RuleError:  # three players, or two who share a pod
            self._panel.say(messages.NO_POD)

    def _house_rules(self) -> "Steps[None]":
        # ♠ from the first rule has always led to this one, and programs count on it.
        last = len([rule for rule in RULES if rule.since == 1]) - 1
        names = [rule.name for rule in RULES] + [menu_words.PRESETS]
        at = 0
        while True:
            at = yield from self._chooser.choose(menu_words.RULES, names, self._rule, at, last)
            changes = yield from (self._value(RULES[at]) if at < len(RULES) else self._preset())
            self._scorer.set_rules(changes)
            self._chooser.job_done()

    def _rule(self, name: str) -> list[str]:
        if name == menu_words.PRESETS:
            return [LABELS[name]]
        return words.settings({name: getattr(self._scorer.game.rules, name)})

    def _value(self, rule: Setting) -> "Steps[str]":
        choices = list(rule.choices)
        now = choices.index(getattr(self._scorer.game.rules, rule.name))
        at = yield from self._chooser.choose(
            rule.name, choices, lambda value: [words.setting(rule, value, "SEt")], now
        )
        return f"{rule.name}={choices[at]}"

    def _preset(self) -> "Steps[str]":
        from euchre.presets import PRESETS, changes_between, with_preset

        at = yield from self._chooser.choose(menu_words.PRESETS, PRESETS, lambda row: [row[1]])
        rules = self._scorer.game.rules
        return changes_between(rules, with_preset(rules, PRESETS[at][0]))

    def _brightness(self) -> "Steps[None]":
        journal, levels = self._scorer.journal, range(MAX_BRIGHTNESS + 1)
        level = yield from self._chooser.choose(
            menu_words.LIGHT, levels, lambda level: [menu_words.light(level)], journal.brightness
        )
        journal.set_brightness(level)
        for pod in self._panel.pods:
            pod.say(messages.SETTING, [menu_words.light(level)])

    def _radio(self) -> "Steps[None]":
        """The first choice leaves it as it is, and shows its state."""
        radio = self._panel.radio
        assert radio
        state, choices = menu_words.RADIO_STATES[radio.state()], (radio.on, not radio.on)
        at = yield from self._chooser.choose(
            menu_words.RADIO,
            choices,
            lambda on: [state if on == choices[0] else menu_words.switch(on)],
        )
        radio.switch(choices[at])

    def _sound(self) -> "Steps[None]":
        beeper = self._panel.beeper
        assert beeper
        choices = (beeper.on, not beeper.on)
        at = yield from self._chooser.choose(
            menu_words.SOUND, choices, lambda on: [menu_words.switch(on)]
        )
        beeper.switch(choices[at])
        self._pod.say(messages.SETTING, [LABELS[menu_words.SOUND], "on" if beeper.on else "oFF"])

    def _enter(self, entry: str) -> str | None:
        return self._panel.enter(self._pod, entry, self._chooser.finger)
