"""A fix on the pods: every pod asks for one hand again, and the usual presses answer."""

from euchre import entries
from euchre.scoresheet import Row
from scorekeeper import const
from scorekeeper.pods import face, menu_words, messages, words
from scorekeeper.pods.chooser import LIST_KEYS, leds_of
from scorekeeper.pods.dialog import Dialog
from scorekeeper.pods.pod import Pod
from scorekeeper.scorer import Scorer, first_job
from scorekeeper.wiring import ENTRY, KEYS, QUESTION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from euchre import Event
    from scorekeeper.pods.announcer import Announcer
    from scorekeeper.pods.pod import Press, Steps

_WAIT_MS = const(60_000)
_KEYS_OFF_MS = const(20_000)  # the rest of the hand must not go into the game instead


class Fix(Dialog):
    """`opener` is the pod whose menu began it.

    A press's entry goes to `on_entry`, which words any refusal. `on_close` is told whether the fix
    lapsed, which is to say that no player's press ended it.
    """

    def __init__(
        self,
        scorer: Scorer,
        announcer: "Announcer",
        pods: list[Pod],
        opener: Pod,
        hand: Row,
        on_entry: "Callable[[Pod, str, bool], object]",
        on_close: "Callable[[bool], None]",
    ) -> None:
        self._scorer = scorer
        self._announcer = announcer
        self._on_entry = on_entry
        self._on_close = on_close
        self._ended_by_players = False
        self.opener = opener
        self.number = hand.number or 0
        self._in_menu: Pod | None = None  # the pod that is being offered a renege
        scorer.begin_fix(hand, opener.seat)
        announcer.sound(QUESTION)
        super().__init__(pods, self._run())

    def tick(self, pod: Pod, elapsed: int) -> None:
        if not self._scorer.draft:  # an entry from a phone or a program has cancelled it
            self.left_ms = 0
        super().tick(pod, elapsed)

    def close(self) -> None:
        self._scorer.cancel_fix()
        self._on_close(not self._ended_by_players)
        super().close()

    def takes_hand_out(self, pod: Pod, key: str) -> bool:
        """Whether holding this key would."""
        draft = self._scorer.draft
        return bool(key == "alone" and pod is self.opener and draft and not draft.plays)

    def enter(self, entry: str, seat: str) -> None:
        self._after(self._scorer.redo(entry, seat))

    def _run(self) -> "Steps[Press | None]":
        while self._scorer.draft:
            self._ask()
            press = yield _WAIT_MS
            if not (press and self._scorer.draft):
                self._say_no_change()
                self.close_unseen(KEYS, _KEYS_OFF_MS)
                return None
            pod, key, hold, _ = press
            job = pod.second_job if hold else None
            if pod is self._in_menu:
                self._press_in_menu(pod, key)
            elif hold and key == "undo":
                self._in_menu, pod.at = pod, None
            elif job == messages.HAND_OUT:
                self._after(self._scorer.take_out(pod.seat))
            else:
                self._on_entry(pod, job or first_job(pod.speaker, key), True)
        self._ended_by_players = True
        return None

    def _press_in_menu(self, pod: Pod, key: str) -> None:
        """The menu as it always is, but with one item."""
        if key in ("hearts", "spades"):
            pod.at = 0
        elif key == "undo":
            self._in_menu = None
        elif key == "won" and pod.at is not None:
            self._in_menu = None
            self._on_entry(pod, f"{pod.speaker} {entries.RENEGE}", True)
        else:
            pod.say(messages.NOT_A_MENU_KEY)

    def _ask(self) -> None:
        assert self._scorer.draft
        game = self._scorer.draft.game
        for pod in self._pods:
            if pod is self._in_menu:
                pod.choices = [menu_words.RENEGE]
                screen = words.MENU if pod.at is None else menu_words.LABELS[menu_words.RENEGE]
                pod.ask(menu_words.ITEMS, [screen], leds_of(LIST_KEYS))
            else:
                screens = menu_words.hand_again(game, pod.seats, self.number)
                pod.ask(messages.FIX, screens, face.lights(game, pod.seat))

    def _after(self, event: "Event") -> None:
        """The announcer hears only of a fix that changed the game."""
        if self._scorer.draft:
            self._announcer.sound(ENTRY)
        elif not event.changed:
            self._say_no_change()

    def _say_no_change(self) -> None:
        self._announcer.catch_up()
        self._announcer.sound(QUESTION)
        for pod in self._pods:
            pod.say_first(messages.NO_CHANGE, words.fixed(messages.NO_CHANGE))
