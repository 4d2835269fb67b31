"""A table whose pods are handed their keys and digits whole, with no wire in between.

Clocking each bit takes most of a simulated table's time. The scenarios go through the pins.
"""

from sixfour import layouts
from sixfour.sim.table import Table


class _Unwired:
    """A keypad and a display."""

    def __init__(self, chip):
        self._chip = chip

    def read_keys(self):
        return self._chip.switches

    def show(self, digits, lights, level):
        self._chip.memory[0::2] = digits
        self._chip.memory[1::2] = bytes(lights >> place & 1 for place in range(8))
        self._chip.brightness = level


class UnwiredTable(Table):
    def __init__(self, folder, layout=None):
        super().__init__(str(folder), layout=layout and layouts.load(layout).as_dict())

    def power_on(self):
        super().power_on()
        for pod in self.app.pods:
            pod.keypad = pod.display = _Unwired(self.chips[pod.seat])
