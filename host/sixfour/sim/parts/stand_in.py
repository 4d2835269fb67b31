"""Takes the place of a builder's own keypad or display, whose chip the simulator does not know."""

from scorekeeper.wiring import UNPLUGGED


class StandIn:
    """It is both the driver and the model, with no pins between them."""

    def __init__(self) -> None:
        self.plugged = True
        self.switches = 0
        self.power_up()

    def power_up(self) -> None:
        self.brightness: int | None = None
        self._digits, self._lights = [0] * 8, 0

    def read_keys(self) -> int:
        return self.switches if self.plugged else UNPLUGGED

    def show(self, digits: bytearray, lights: int, level: int) -> None:
        self.power_up()
        if self.plugged and level >= 0:
            self._digits, self._lights, self.brightness = list(digits), lights, level

    def digits(self) -> list[int]:
        return self._digits

    def leds(self) -> list[int]:
        return [self._lights >> place & 1 for place in range(8)]


def existing(stand_in: StandIn) -> StandIn:
    """A layout names this in place of the builder's class, so the firmware gets the model."""
    return stand_in
