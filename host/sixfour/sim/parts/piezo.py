"""A passive piezo sounder, on a pin that PWM drives."""

from sixfour.sim.parts.wiring import Wiring, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sixfour.sim.parts.wiring import Clock

LOWEST_HZ, HIGHEST_HZ = 500, 8000  # a small disc is hardly heard outside these
_NOTES_KEPT = 32


class Piezo(Wiring):
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self.hertz = 0  # 0 while it is silent
        self.notes: list[tuple[int, int, int]] = []  # the last to end: (start ms, Hz, length ms)
        self._since_ms = 0

    def drive(self, hertz: int, duty_u16: int) -> None:
        require(duty_u16 < 0xFFFF, "a steady voltage makes no sound, and ages a piezo")
        require(not duty_u16 or LOWEST_HZ <= hertz <= HIGHEST_HZ, f"{hertz} Hz would not be heard")
        self._sound(hertz if duty_u16 else 0)

    def power_up(self) -> None:
        self._sound(0)

    def _sound(self, hertz: int) -> None:
        if hertz == self.hertz:
            return
        now = self._clock.ns // 1_000_000
        if self.hertz:
            ended = (self._since_ms, self.hertz, now - self._since_ms)
            self.notes = self.notes[1 - _NOTES_KEPT :] + [ended]
        self.hertz, self._since_ms = hertz, now
