"""Senses the supply through two dividers that each halve a voltage.

The Pico can sense both by itself, but a W board does so through its radio's chip and pins.
"""

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Machine

_FULL_SCALE_MV = const(6600)  # twice the converter's 3.3 V


class Battery:
    def __init__(self, machine: "Machine", cells: int, usb: int) -> None:
        pin = machine.Pin
        self._cells = machine.ADC(pin(cells))
        # With the pull-up, a table that was built without the dividers counts as on USB.
        self._usb = pin(usb, pin.IN, pin.PULL_UP)

    def on_usb(self) -> bool:
        return bool(self._usb())

    def millivolts(self) -> int:
        reading: int = self._cells.read_u16()
        return reading * _FULL_SCALE_MV >> 16
