"""How the menu steps through a list, asks before it does harm, and closes by itself.

It is patient with a finger. A program that presses through it gets no questions, one job at a
time, and 15 s for each key.
"""

from scorekeeper import const
from scorekeeper.pods import menu_words, messages
from scorekeeper.pods.pod import Pod
from scorekeeper.wiring import KEYS, QUESTION

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from scorekeeper.pods.announcer import Announcer
    from scorekeeper.pods.pod import Press, Steps

    Choice = TypeVar("Choice")

PAUSE_MS = 15_000
# How much longer it then waits, and for how long its keys do nothing once it has closed:
_AFTER_A_MOVE_MS = (45_000, 20_000)
_AFTER_A_JOB_MS = (5000, 9000)  # all over within a key script's usual pause of 30 s
_AFTER_SURE_MS = (0, 5000)

LIST_KEYS = ("spades", "hearts", "won", "undo")
_YES = "alone"  # not WON, which a doubled press gives, nor a key that starts or ends most hands


class Closed(Exception):
    """Ends the menu from any depth. Its argument is a press that belongs to the game, if any."""


def until_closed(steps: "Steps[None]") -> "Steps[Press | None]":
    try:
        yield from steps
    except Closed as closed:
        press: Press | None = closed.args[0]
        return press
    return None


def leds_of(keys: tuple[str, ...]) -> int:
    return sum([1 << KEYS.index(key) for key in keys])


class Chooser:
    def __init__(self, pod: Pod, announcer: "Announcer", finger: bool) -> None:
        self.finger = finger  # of the newest press
        self.paused = False  # a long pause has passed since someone last moved in the menu
        self._pod = pod
        self._announcer = announcer
        self._patience: tuple[int, int] | None = None

    def choose(
        self,
        topic: str,
        choices: "Sequence[Choice]",
        spell: "Callable[[Choice], list[str]]",
        at: int = 0,
        last: int = -1,
    ) -> "Steps[int]":
        """The index of the choice that WON takes. ♠ goes from the first choice to `last`."""
        while True:
            self.ask(topic, choices, at, spell(choices[at]))
            key = yield from self.next_key()
            if key == "won":
                self._patience = _AFTER_A_MOVE_MS
                return at
            at = self.step(key, at, len(choices), last) or 0

    def ask(
        self,
        topic: str,
        choices: "Sequence[object]",
        at: int | None,
        screens: list[str],
        keys: tuple[str, ...] = LIST_KEYS,
    ) -> None:
        self._pod.choices, self._pod.at = choices, at
        self._pod.ask(topic, screens, leds_of(keys))

    def next_key(self, keys: tuple[str, ...] = LIST_KEYS) -> "Steps[str]":
        """UNDO leaves the menu. Once a job is done, so does a key of the game's, which plays."""
        press = yield from self._next_press(keys)
        _, key, hold, _ = press
        if self.has_done_a_job() and (key not in keys or (key == "undo" and hold)):
            raise Closed(press)
        if key == "undo":
            raise Closed(None)
        return key

    def step(self, key: str, at: int | None, count: int, last: int) -> int | None:
        """Where ♥ or ♠ leads. Any other key is told that the menu is open."""
        if key not in ("hearts", "spades"):
            self._pod.say(messages.NOT_A_MENU_KEY)
            self._announcer.sound(QUESTION)
            return at
        self.moved()
        if key == "hearts":
            return 0 if at is None else (at + 1) % count
        return (at - 1 if at else last) % count

    def moved(self) -> None:
        self._patience, self.paused = _AFTER_A_MOVE_MS, False

    def job_done(self) -> None:
        """A finger may go on to another. For a program, the menu closes."""
        if not self.finger:
            raise Closed(None)
        self._patience, self.paused = _AFTER_A_JOB_MS, False

    def has_done_a_job(self) -> bool:
        """Whether the newest press finished one."""
        return self._patience is _AFTER_A_JOB_MS

    def confirm(self, what: object, screens: list[str], in_doubt: bool) -> "Steps[None]":
        """Returns only if the player is sure. WON again, or another pod's key, only asks again."""
        self._patience = _AFTER_SURE_MS
        while in_doubt and self.finger:
            self.ask(menu_words.SURE, [what], 0, menu_words.sure(screens), (_YES, "undo"))
            self._announcer.sound(QUESTION)
            pod, key, _, _ = yield from self._next_press((_YES, "won"))
            if pod is self._pod and key == _YES:
                return
            if key == "undo" or (pod is self._pod and key != "won"):
                pod.say(messages.CLOSED)
                raise Closed(None)

    def _next_press(self, keys: tuple[str, ...]) -> "Steps[Press]":
        """Closes the menu if none comes. Whoever was in it may still be about to press `keys`."""
        press = yield PAUSE_MS
        patience = self._patience if self.finger else None
        if not press and patience and patience[0]:
            self.paused = True
            press = yield patience[0]
        if press:
            self.finger = press[3]
            return press
        self._pod.say(messages.CLOSED)
        if patience and self._pod.dialog:
            self._pod.dialog.close_unseen(keys, patience[1])
        raise Closed(None)
