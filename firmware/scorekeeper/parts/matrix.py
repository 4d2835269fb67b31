"""Eight push buttons between one pod's row and the columns that all the pods share.

The columns use pull-ups, since the RP2350's erratum E9 defeats its pull-downs. The rows are open
drain, so two buttons down in one column cannot short two rows together.
"""

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Clock, Machine

# A column that the previous row pulled low must rise again. An 80 kΩ pull-up takes about 40 µs to
# lift four metres of cable.
_SETTLE_US = const(100)


class MatrixRow:
    def __init__(self, machine: "Machine", clock: "Clock", row: int, columns: list[int]) -> None:
        pin = machine.Pin
        self._row = pin(row, pin.OPEN_DRAIN, value=1)
        self._columns_from_right = [pin(gpio, pin.IN, pin.PULL_UP) for gpio in reversed(columns)]
        self._sleep_us = clock.sleep_us

    def read_keys(self) -> int:
        self._row(0)
        self._sleep_us(_SETTLE_US)
        levels = 0
        for column in self._columns_from_right:
            levels = levels << 1 | column()
        self._row(1)
        return levels ^ 0xFF
