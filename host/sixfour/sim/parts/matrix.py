"""Push buttons between rows and columns, with no diodes, on four metres of cable."""

from sixfour.sim.parts.wiring import IN, LONG_AGO, OUT, PULL_UP, Wiring, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sixfour.sim.parts.wiring import Clock

# An 80 kΩ pull-up, the weakest that a Pico may have, lifts 400 pF to a sure high in this time.
SETTLE_NS = 40_000


class Buttons:
    """One pod's eight buttons."""

    def __init__(self) -> None:
        self.plugged = True
        self.switches = 0  # a bit for each button that is down

    def power_up(self) -> None:
        pass


class Matrix(Wiring):
    """A wire is its GPIO number."""

    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._rows: dict[int, tuple[Buttons, list[int]]] = {}
        self._low_rows: set[int] = set()
        self._pulled_up: set[int] = set()
        self._changed_at = LONG_AGO

    def attach(self, buttons: Buttons, row: int, columns: list[int]) -> None:
        self._rows[row] = (buttons, columns)

    def configure(self, wire: int, mode: int, pull: int | None) -> None:
        if wire in self._rows:
            require(mode != OUT, "a row that is driven high shorts to another through two buttons")
        else:
            require(mode == IN, "a column must be an input")
            (self._pulled_up.add if pull == PULL_UP else self._pulled_up.discard)(wire)

    def put(self, wire: int, level: int) -> None:
        require(wire in self._rows, "a column must not be driven")
        (self._low_rows.discard if level else self._low_rows.add)(wire)
        self._changed_at = self._clock.ns

    def sense(self, wire: int) -> int:
        require(wire in self._pulled_up, "a column floats without its pull-up")
        require(self._clock.ns - self._changed_at >= SETTLE_NS, "read too soon for the cable")
        for buttons, _ in self._rows.values():
            if buttons.switches:
                return int(wire not in self.low_wires())
        return 1

    def low_wires(self) -> set[int]:
        """The low rows, and every wire that closed buttons join to them. That makes the ghosts."""
        closed = [
            (row, column)
            for row, (buttons, columns) in self._rows.items()
            if buttons.plugged and buttons.switches
            for key, column in enumerate(columns)
            if buttons.switches >> key & 1
        ]
        low = set(self._low_rows)
        while joins := [pair for pair in closed if (pair[0] in low) != (pair[1] in low)]:
            low.update(joins[0])
        return low
