"""What every model of a part offers to the simulated pins."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Clock(Protocol):
        ns: int


# A pin's modes and its pull, numbered as MicroPython numbers them on a Pico.
IN, OUT, OPEN_DRAIN = 0, 1, 2
PULL_UP = 1

LONG_AGO = -(10**9)


class ChipError(Exception):
    """The driver broke the datasheet's protocol or timing."""


class Wiring:
    """Something that is joined to some pins. `wire` says which of its own wires a pin is on."""

    def configure(self, wire: int, mode: int, pull: int | None) -> None:
        pass

    def put(self, wire: int, level: int) -> None:
        raise ChipError("this pin must not be driven")

    def sense(self, wire: int) -> int:
        raise ChipError("this pin has nothing to read")


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ChipError(complaint)
