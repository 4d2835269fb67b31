"""A passive piezo on one pin. The PWM holds each note, so a sound never holds up the loop."""

from scorekeeper import const
from scorekeeper.storage.files import Files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Machine

# Each sound's notes, as (Hz, ms), in the order of `wiring.ENTRY`, `QUESTION` and `WIN`. 0 Hz is a
# rest. A small piezo is very quiet below 1 kHz.
_SOUNDS = (
    ((2093, 60),),
    ((1047, 120), (0, 60), (1047, 120)),
    ((1568, 130), (2093, 130), (2637, 130), (3136, 260), (2637, 130), (3136, 500)),
)
_HALF_DUTY = const(0x8000)

_SETTING_FILE = "beeper"
_SWITCHED_OFF = b"sixfour beeper 1 off\n"


class Beeper:
    def __init__(self, machine: "Machine", pin: int) -> None:
        self.on = True
        self._pwm = machine.PWM(machine.Pin(pin), freq=1000, duty_u16=0)
        self._files: Files | None = None
        self._notes: tuple[tuple[int, int], ...] = ()
        self._next_note = 0
        self._note_left_ms = 0

    def keep_setting_in(self, folder: str) -> None:
        self._files = Files(folder)
        try:
            self.on = self._files.read(_SETTING_FILE) != _SWITCHED_OFF
        except OSError:
            pass  # The journal reports a failing flash.

    def switch(self, on: bool) -> None:
        if on == self.on:
            return
        self.on = on
        self.silence()
        try:
            if self._files and on:
                self._files.remove(_SETTING_FILE)
            elif self._files:
                self._files.write(_SETTING_FILE, [_SWITCHED_OFF])
        except OSError:
            pass  # The choice still holds until the power goes.

    def play(self, sound: int) -> None:
        """Replace any sound that is playing. The new one starts at the next tick."""
        if self.on:
            self._notes = _SOUNDS[sound]
            self._next_note = self._note_left_ms = 0

    def playing(self) -> bool:
        return bool(self._notes)

    def tick(self, elapsed: int) -> None:
        if not self._notes:
            return
        self._note_left_ms -= elapsed
        if self._note_left_ms > 0:
            return
        if self._next_note == len(self._notes):
            self.silence()
            return
        hertz, self._note_left_ms = self._notes[self._next_note]
        self._next_note += 1
        if hertz:
            self._pwm.freq(hertz)
        self._pwm.duty_u16(_HALF_DUTY if hertz else 0)

    def silence(self) -> None:
        self._notes = ()
        self._pwm.duty_u16(0)
