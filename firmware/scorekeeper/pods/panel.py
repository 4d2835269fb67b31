"""The pods as one: their keys go to the scorer or to a dialog, and their displays follow."""

from euchre import Game, IllegalEntry, entries
from scorekeeper import const
from scorekeeper.guards import Recent
from scorekeeper.pods import keys, messages, words
from scorekeeper.pods.announcer import Announcer
from scorekeeper.pods.pod import DOUBLED_MS, Pod
from scorekeeper.scorer import Scorer, first_job
from scorekeeper.wiring import KEYS, MAX_BRIGHTNESS, QUESTION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from euchre.scoresheet import Row
    from scorekeeper.parts.battery import Battery
    from scorekeeper.parts.beeper import Beeper
    from scorekeeper.pods.far_partners import FarPartners
    from scorekeeper.pods.fixing import Fix
    from scorekeeper.pods.selftest import SelfTest
    from scorekeeper.ports import Radio

_RETRY_MS = const(3000)  # once told that the menu has closed, a player may mean the key
_RESULT_KEYS = ("won", "all5")
_NO_TIME_TO_DEAL_MS = const(5000)
_RESEND_MS = const(200)  # one pod at a time, so noise or a replugged cable heals within a second


class Panel:
    """`pods` go clockwise."""

    def __init__(self, scorer: Scorer, pods: list[Pod], beeper: "Beeper | None" = None) -> None:
        self.scorer = scorer
        self.pods = pods
        self.beeper = beeper
        self.battery: Battery | None = None
        self.radio: Radio | None = None
        self.selftest: SelfTest | None = None
        self.fix: Fix | None = None
        self._fix_lapsed_at = -1  # the log's newest record, when a fix ended by itself
        self.far_partners: FarPartners | None = None
        if any(len(pod.seats) > 1 for pod in pods):
            from scorekeeper.pods import far_partners

            self.far_partners = far_partners.FarPartners(scorer)
        scorer.pod_seats = "".join([pod.seat for pod in pods])
        self.announcer = Announcer(scorer, pods, beeper)
        self._passed = Recent(_NO_TIME_TO_DEAL_MS)
        self._most_light = MAX_BRIGHTNESS
        self._resend_ms = 0
        self._resend_turn = 0
        self.show()

    def pod_for(self, seat: str) -> Pod:
        return [pod for pod in self.pods if seat in pod.seats][0]  # noqa: RUF015

    def scan(self, elapsed: int) -> bool:
        """Let time pass, and act on the keys. Returns whether one is on its way down or up."""
        moving = False
        if self._passed.who:
            self._passed.tick(elapsed)
        if self.far_partners:
            self.far_partners.tick(elapsed)
        for pod in self.pods:
            pod.tick(elapsed)
        for pod in self.pods:
            if pod.dialog:
                pod.dialog.tick(pod, elapsed)
            gesture = pod.keys.update(pod.keypad.read_keys(), elapsed)
            if gesture == keys.QUIET:
                moving = moving or pod.keys.contacts.settling
                continue
            moving = True
            if gesture != keys.CHANGED:
                pod.stale = True
                self._key_up(pod, KEYS[pod.keys.key], gesture == keys.HOLD)
                # A score goes ahead of the other pods' keys. Wording it then takes long enough
                # for their chips to have a fresh reading by the next pass.
                if self.announcer.unworded:
                    self._redraw()
            elif pod.keys.lit and not pod.keys.holding:
                pod.unsent = True  # only the key's light is new
                self._key_down(pod, KEYS[pod.keys.key])
            else:
                pod.stale = True
        return moving

    def press(self, seat: str, key: str, hold: bool, finger: bool) -> str | None:
        """Act on a key that a host pressed. Returns why it was refused, if it was."""
        pod = self.pod_for(seat)
        pod.speaker = seat
        pod.second_job = self._second_job(pod, key, finger)
        return self._act(pod, key, hold, finger)

    def has_second_job(self, seat: str, key: str) -> bool:
        """Whether holding this key now would do something that a tap would not."""
        pod = self.pod_for(seat)
        if pod.dialog and pod.asking != messages.FIX:
            return key == "undo" and not pod.in_menu
        return key == "undo" or bool(self._second_job(pod, key, True))

    def has_lapsed_fix(self) -> bool:
        """Whether a fix has ended by itself, and no entry or result key has followed."""
        return self._fix_lapsed_at == self.scorer.journal.last

    def is_late_for_a_fix(self, pod: Pod, key: str, hold: bool) -> bool:
        """However late, the first result after a fix has lapsed may be the one that it wanted."""
        is_result = key in _RESULT_KEYS and not (pod.dialog or (hold and pod.second_job))
        return is_result and self.has_lapsed_fix()

    def enter(self, pod: Pod, entry: str, finger: bool) -> str | None:
        """Make an entry from `pod`, or add it to the hand being fixed. Returns any refusal."""
        partners = self.far_partners if finger else None
        try:
            if partners and partners.hand_over(pod, entry):
                return None
            if finger and self.fix:
                self.fix.enter(entry, pod.speaker)
            else:
                self.scorer.enter(entry, pod.speaker, finger)
        except IllegalEntry as refusal:
            self.announcer.refuse(pod, str(refusal))
            return str(refusal)
        if partners:
            partners.note(pod, entry)
        return None

    def start_fix(self, opener: Pod, hand: "Row") -> None:
        from scorekeeper.pods.fixing import Fix

        scorer, announcer = self.scorer, self.announcer
        self.fix = Fix(scorer, announcer, self.pods, opener, hand, self.enter, self._forget_fix)

    def start_selftest(self) -> None:
        from scorekeeper.pods.selftest import SelfTest

        self._leave_fix()
        self.selftest = SelfTest(self.pods, self.beeper, self.battery)

    def say(self, message: str) -> None:
        """Tell every pod, after what it is saying now."""
        self.announcer.catch_up()
        for pod in self.pods:
            pod.say_next(message)

    def is_quiet(self) -> bool:
        """Whether a message would interrupt nothing."""
        for pod in self.pods:  # noqa: SIM110, as a generator expression would allocate
            if pod.message or pod.dialog or pod.keys.lit:
                return False
        return True

    def limit_light(self, level: int) -> None:
        """From now on no display is brighter than `level`, whatever the players have chosen."""
        self._most_light = level
        for pod in self.pods:
            pod.unsent = True

    def show(self) -> None:
        self._redraw()
        if self.announcer.unworded:
            self.announcer.catch_up()
            for pod in self.pods:
                pod.stale = False  # a result's words begin with the score, which now shows

    def resend(self, elapsed: int) -> None:
        self._resend_ms += elapsed
        if self._resend_ms >= _RESEND_MS:
            self._resend_ms = 0
            self._resend_turn = (self._resend_turn + 1) % len(self.pods)
            self.pods[self._resend_turn].send(self._level())

    def _redraw(self) -> None:
        for pod in self.pods:
            if pod.stale or pod.unsent:
                if pod.stale:
                    pod.compose(self.scorer.game, bool(self.scorer.journal.fault))
                pod.send(self._level())

    def _level(self) -> int:
        chosen = self.scorer.journal.brightness
        return chosen if chosen < self._most_light else self._most_light

    def _game_in_hand(self) -> Game:
        draft = self.scorer.draft
        return draft.game if draft else self.scorer.game

    def _second_job(self, pod: Pod, key: str, finger: bool) -> str | None:
        if finger and self.fix and self.fix.takes_hand_out(pod, key):
            return messages.HAND_OUT
        return self.scorer.second_job(pod.speaker, key, finger)

    def _key_down(self, pod: Pod, key: str) -> None:
        pod.speaker = pod.seat
        if self.far_partners and key != "undo":
            pod.speaker = self.far_partners.speaker(pod, self._game_in_hand())
        pod.second_job = self._second_job(pod, key, True)
        pod.down_in = pod.dialog
        pod.down_ignored = pod.ignore_ms > 0 and key in pod.ignored_keys
        has_no_job = pod.dialog and pod.asking != messages.FIX
        has_no_job = has_no_job or (pod.down_ignored and key != "undo")
        pod.held_screen = None if has_no_job else words.second_job(key, pod.second_job)

    def _key_up(self, pod: Pod, key: str, hold: bool) -> None:
        dialog = pod.dialog
        if self.is_late_for_a_fix(pod, key, hold):
            self._turn_away_late_result(pod)
            return
        # Opening the menu again can do no harm, even while its keys are off.
        if (pod.down_ignored and not (hold and key == "undo")) or pod.down_in is not dialog:
            if pod.asking == messages.CLOSED:
                self._say_closed(pod, key)
            return
        job = pod.second_job if hold and not dialog else None
        passed = self._passed.who == pod.seat
        pod.ignore((), 0)
        refused = self._act(pod, key, hold, True)
        left_dialog = dialog and pod.dialog is not dialog and pod.dialog in (None, self.fix)
        if job or (left_dialog and pod.ignore_ms <= 0):
            pod.ignore((key,), DOUBLED_MS)  # doubled, it would do the key's first job as well
        if not (refused or dialog):
            self._ask_if_slow(pod, key, job, passed)

    def _turn_away_late_result(self, pod: Pod) -> None:
        self._fix_lapsed_at = -1
        pod.say(messages.CLOSED)
        self.announcer.sound(QUESTION)
        for each in self.pods:
            each.ignore(_RESULT_KEYS, _RETRY_MS)  # the partner may press it too

    def _say_closed(self, pod: Pod, key: str) -> None:
        """A run of presses that was meant for the menu stays ignored, up to its WON."""
        pod.say(messages.CLOSED)
        self.announcer.sound(QUESTION)
        pod.ignore(pod.ignored_keys, min(pod.ignore_ms, _RETRY_MS) if key == "won" else _RETRY_MS)

    def _ask_if_slow(self, pod: Pod, key: str, job: str | None, passed: bool) -> None:
        """A slow tap is a hold. Where only the player can know which was meant, ask."""
        game = self.scorer.game
        self._passed.start(pod.seat if job == entries.PASS else None)
        if passed and game.maker == pod.seat and game.trump and not game.alone:
            pod.say_next(messages.MEANT_ALONE)
        elif job and key == "all5" and game.in_progress():
            pod.say_next(messages.MEANT_ALL_FIVE)
        else:
            return
        self.announcer.sound(QUESTION)

    def _act(self, pod: Pod, key: str, hold: bool, finger: bool) -> str | None:
        if pod.dialog and (finger or not self.fix):  # a program's press is never part of a fix
            self.announcer.catch_up()
            pod.hush()
            if not pod.dialog.resume((pod, key, hold, finger)):
                return None
        if pod.prompt and not pod.dialog:
            pod.stop_asking()
        if hold and key == "undo":
            self._open_menu(pod, finger)
            return None
        return self.enter(pod, (hold and pod.second_job) or first_job(pod.speaker, key), finger)

    def _open_menu(self, pod: Pod, finger: bool) -> None:
        from scorekeeper.pods.menu import Menu  # most evenings never need it in memory

        self._leave_fix()
        self.announcer.catch_up()
        Menu(self, pod, finger)

    def _leave_fix(self) -> None:
        if self.fix:
            self.fix.close()

    def _forget_fix(self, lapsed: bool) -> None:
        self.fix = None
        self._fix_lapsed_at = self.scorer.journal.last if lapsed else -1
