"""What goes in which hole of the breadboard, for a layout of TM1638 pods.

A hole is its column and its row, such as `j5`. The long strips are `+L` and `+R` (red) and `-R`.
Rows 24 to 30 each hold one part, which lies across the groove. No bare lead then comes near the
Pico's 5 V pins.
"""

from typing import NamedTuple

from . import pins

DIVIDER, BEEPER_SERIES, DIODE = "10 kΩ", "220 Ω", "1N5817"
JUMPER, PIEZO, CELLS = "jumper", "piezo", "battery holder"
STEPS = ("power", "pods", "beeper", "sensing", "cells")


class Hole(NamedTuple):
    column: str
    row: int

    def __str__(self) -> str:
        strips = {"+L": "left red", "+R": "right red", "-R": "right blue"}
        return strips.get(self.column, f"{self.column}{self.row}")


class Link(NamedTuple):
    """A wire, or a part with two leads. `start` is the diode's anode, and the holder's red lead."""

    step: str
    part: str
    start: Hole
    end: Hole


def beside(pin: int) -> Hole:
    """The free hole that shares a row with one of the Pico's pins."""
    return Hole("a" if pins.on_left(pin) else "j", pins.row(pin))


def pod_holes(pod: pins.Pod) -> dict[str, Hole]:
    holes = {name: beside(pin) for name, pin in pod.pins.items()}
    # Any hole of the strip will do. This one keeps the five wires side by side.
    ground_row = holes["GND"].row
    supply = Hole("+L", ground_row - 1) if pod.on_left else Hole("+R", ground_row + 1)
    return holes | {"VCC": supply}


def links(layout: str) -> list[Link]:
    """Everything but the pods' cables, in the order in which the guide fits it."""
    accessories = pins.accessories(layout)
    power, ground = beside(pins.POWER), beside(pins.GROUNDS[-1])
    return [
        Link("power", JUMPER, power, Hole("+R", power.row)),
        Link("power", JUMPER, Hole("+L", 22), Hole("+R", 22)),
        Link("beeper", JUMPER, beside(accessories.beeper), Hole("j", 24)),
        _across("beeper", BEEPER_SERIES, 24),
        Link("beeper", PIEZO, Hole("a", 24), beside(18)),
        Link("sensing", JUMPER, ground, Hole("-R", ground.row)),
        *_divider(26, accessories.usb),
        Link("sensing", JUMPER, beside(pins.VBUS), Hole("b", 26)),
        *_divider(30, accessories.cells),
        Link("sensing", JUMPER, Hole("b", 28), Hole("b", 30)),
        _across("cells", DIODE, 28),
        Link("cells", JUMPER, beside(pins.VSYS), Hole("j", 28)),
        Link("cells", CELLS, Hole("a", 28), Hole("-R", 28)),
    ]


def _across(step: str, part: str, row: int) -> Link:
    return Link(step, part, Hole("d", row), Hole("g", row))


def _divider(row: int, pin: int) -> list[Link]:
    """Gives `pin` half of the voltage that is on the left half of `row`."""
    return [
        _across("sensing", DIVIDER, row),
        Link("sensing", DIVIDER, Hole("j", row), Hole("-R", row)),
        Link("sensing", JUMPER, beside(pin), Hole("h", row)),
    ]
