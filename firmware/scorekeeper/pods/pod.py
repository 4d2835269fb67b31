"""One pod: a keypad, a display and the seats that it speaks for."""

from euchre import Game
from scorekeeper import const
from scorekeeper.pods import face, glyphs, messages, words
from scorekeeper.pods.keys import Keys

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Generator, Protocol, TypeAlias, TypeVar  # noqa: UP035

    from scorekeeper.ports import Display, Keypad

    Result = TypeVar("Result")
    Press: TypeAlias = tuple["Pod", str, bool, bool]  # the pod, the key, held, by a finger
    Steps: TypeAlias = Generator[int | None, Press | None, Result]

    class Owner(Protocol):
        """A dialog, as the pod whose keys it has taken sees it. See `dialog.Dialog`."""

        left_ms: int  # until it times out

        def tick(self, pod: "Pod", elapsed: int) -> None: ...
        def resume(self, press: Press | None) -> Press | None: ...
        def close_unseen(self, keys: tuple[str, ...], ms: int) -> None: ...


DOUBLED_MS = 350  # a key that goes down again this soon is the same press, twice
_SCREEN_MS = const(1200)
_LONGEST_MESSAGE_MS = const(9600)  # a key script reads the score 10 s after its last step


class Pod:
    """Shows the first that it has of: a held key's job, a message, a prompt, the game.

    A message is shown once. A prompt is shown again and again, until it is replaced.
    """

    def __init__(self, seats: str, keypad: "Keypad", display: "Display") -> None:
        self.seats = seats
        self.seat = seats[0]  # where it sits
        self.keypad = keypad
        self.display = display
        self.keys = Keys()
        self.digits = bytearray(8)
        self.stale = True  # the digits and lights must be worked out again
        self.unsent = False  # they are right, but the display lacks them or the key's light
        self._lights = 0
        self._points_are_lights = getattr(display, "points_are_lights", False)

        self.dialog: Owner | None = None
        self.choices: Sequence[object] = ()  # of the list that the menu is asking about
        self.at: int | None = None  # the choice that shows
        self.question: tuple[str, list[str]] | None = None  # the prompt when it has no other

        # A key does the job that it had as it went down.
        self.speaker = self.seat  # the seat that the press is for
        self.second_job: str | None = None
        self.held_screen: str | None = None
        self.down_in: Owner | None = None
        self.down_ignored = False

        self.ignore((), 0)
        self.hush()
        self.stop_asking()

    @property
    def in_menu(self) -> bool:
        return bool(self.dialog) and self.asking not in (messages.SELFTEST, messages.FIX)

    def say(self, message: str, screens: list[str] | None = None, lasting: bool = False) -> None:
        """Replace any message. A `lasting` one takes as long as a message may."""
        self._said = [message]
        self.message = list(screens or words.fixed(message))
        self._screen_ms = _LONGEST_MESSAGE_MS // len(self.message)
        if not lasting and self._screen_ms > _SCREEN_MS:
            self._screen_ms = _SCREEN_MS
        self._shown_ms = self._prompt_at = 0
        self.stale = True

    def say_next(self, message: str) -> None:
        """After the message that is showing."""
        said = self._said if self.message else []
        self.say(message, (self.message + words.fixed(message))[-12:])
        self._said += said

    def say_first(self, message: str, screens: list[str]) -> None:
        """Before the rest of the message that is showing."""
        self.say(message, screens + [each for each in self.message if each not in screens])

    def says(self, message: str) -> bool:
        return bool(self.message) and message in self._said

    def hush(self) -> None:
        self.message = []
        self._shown_ms = 0
        self.stale = True

    def ask(self, message: str | None, screens: list[str], leds: int = 0, points: int = 0) -> None:
        """Replace the prompt. The LEDs and points are a dialog's."""
        self.asking, self.prompt = message, screens
        self._prompt_leds, self._prompt_points = leds, points
        self._prompt_at = 0
        if not self.message:
            self._shown_ms = 0
        self.stale = True

    def stop_asking(self) -> None:
        """Go back to the table's question, or to the game."""
        message, screens = self.question or (None, [])
        self.ask(message, screens)

    def ignore(self, keys: tuple[str, ...], ms: int) -> None:
        """For a while, these keys do nothing: they were meant for something that is over."""
        self.ignored_keys, self.ignore_ms = keys, ms

    def tick(self, elapsed: int) -> None:
        if self.ignore_ms > 0:
            self.ignore_ms -= elapsed
        message, prompt = self.message, self.prompt
        if not (message or prompt):
            return
        self._shown_ms += elapsed
        while message and self._shown_ms >= self._screen_ms:
            self._shown_ms -= self._screen_ms
            message.pop(0)
            self.stale = True
        if prompt and not message:
            self._shown_ms %= _SCREEN_MS * len(prompt)
            at = self._shown_ms // _SCREEN_MS
            if prompt[at] != prompt[self._prompt_at]:
                self.stale = True
            self._prompt_at = at

    def compose(self, game: Game, unsaved: bool) -> None:
        """Work out the digits and lights afresh."""
        text = self.prompt[self._prompt_at] if self.prompt else words.GAME
        self._lights = self._prompt_leds if self.dialog else face.lights(game, self.seat)
        if self.message and (self.message[0] or not self.dialog):
            text = self.message[0]
            if text == words.CHEER:
                self._lights = 0xFF
        if self.keys.holding and self.held_screen:
            text = self.held_screen
        if text:
            glyphs.draw(self.digits, text)
        else:
            face.draw(self.digits, game, self.seat)
        if points := 0xFF if unsaved else self._prompt_points:
            glyphs.add_points(self.digits, points)
        self.stale = False

    def send(self, level: int) -> None:
        """Put them on the display, with the light of any key that is down."""
        digits, key = self.digits, self.keys.key
        self.unsent = False
        if not self.keys.lit:
            self.display.show(digits, self._lights, level)
        elif self._points_are_lights:
            self.display.show(digits, self._lights ^ 1 << key, level)
        else:
            digits[key] ^= glyphs.POINT  # the key's LED may have been lit already
            self.display.show(digits, self._lights | 1 << key, level)
            digits[key] ^= glyphs.POINT
