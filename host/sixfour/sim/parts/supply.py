"""USB and three AA cells, each sensed through two 10 kΩ resistors. From the Pico's datasheet."""

from sixfour.sim.parts.wiring import IN, PULL_UP, Wiring, require

CELLS, USB = 0, 1

LOWEST_VSYS_MV = 1800
DIODE_DROP_MV = 300


class Supply(Wiring):
    """Without `has_dividers`, nothing is wired to the two sensing pins."""

    def __init__(self) -> None:
        self.usb = True
        self.cells_mv = 0  # 0 with the switch off
        self.has_dividers = True
        self._pulls_usb_up = False

    def runs_a_pico(self) -> bool:
        return self.usb or self.cells_mv - DIODE_DROP_MV >= LOWEST_VSYS_MV

    def configure(self, wire: int, mode: int, pull: int | None) -> None:
        require(mode == IN, "a sensing pin must be an input")
        if wire == USB:
            self._pulls_usb_up = pull == PULL_UP

    def sense(self, wire: int) -> int:
        require(wire == USB, "half of the cells' voltage is neither a high nor a low")
        require(self.has_dividers or self._pulls_usb_up, "an unwired pin floats without a pull-up")
        return int(self.usb or not self.has_dividers)

    def pin_millivolts(self, wire: int) -> int:
        require(wire == CELLS, "only the cells' pin is measured")
        require(self.cells_mv <= 6600, "the pin would be above 3.3 V")
        return self.cells_mv // 2 if self.has_dividers else 0
