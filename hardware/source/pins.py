"""Joins a layout's GPIO numbers to the Pico's forty pins and the pods' five."""

from typing import NamedTuple

from sixfour import layouts
from sixfour.errors import UserError

from . import BuildError

# Pins 1 to 40: down the left side from the USB socket, then up the right.
_PICO_NAMES = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS
"""
PICO = dict(enumerate(_PICO_NAMES.split(), start=1))
NUMBER = {name: pin for pin, name in PICO.items() if name != "GND"}
GROUNDS = [pin for pin, name in PICO.items() if name == "GND"]
POWER, VSYS, VBUS = (NUMBER[name] for name in ("3V3", "VSYS", "VBUS"))

USUAL_LAYOUT = "four-pods"  # both builds are drawn for it

HEADER = ("VCC", "GND", "STB", "CLK", "DIO")
SIGNALS = HEADER[2:]


class Pod(NamedTuple):
    seat: str
    pins: dict[str, int]  # the Pico's pin for each name in HEADER

    @property
    def on_left(self) -> bool:
        return on_left(self.pins["CLK"])


class Accessories(NamedTuple):
    """The Pico's pins for the beeper, and for sensing the cells and USB."""

    beeper: int
    cells: int
    usb: int


def layout(name: str = USUAL_LAYOUT) -> layouts.Layout:
    try:
        return layouts.load(name)
    except UserError as error:
        raise BuildError(f"The layout {name} is refused: {error}") from error


def pods(name: str = USUAL_LAYOUT) -> list[Pod]:
    """A layout's TM1638 pods, each with the ground pin nearest to its signals."""
    return [
        _pod(pod.seat, (pod.keypad.stb, pod.keypad.clk, pod.keypad.dio))
        for pod in layout(name).pods
        if isinstance(pod.keypad, layouts.TM1638)
    ]


def accessories(name: str = USUAL_LAYOUT) -> Accessories:
    found = layout(name)
    if not (found.beeper and found.battery):
        raise BuildError(f"The drawings of {name} expect a beeper and a battery.")
    return Accessories(*map(of_gpio, (found.beeper.pin, found.battery.cells, found.battery.usb)))


def of_gpio(gpio: int) -> int:
    return NUMBER[f"GP{gpio}"]


def on_left(pin: int) -> bool:
    return pin <= 20


def row(pin: int) -> int:
    """How far a pin is from the USB end, from 1 to 20."""
    return pin if on_left(pin) else 41 - pin


def _pod(seat: str, gpios: tuple[int, int, int]) -> Pod:
    signals = [of_gpio(gpio) for gpio in gpios]
    ground = min(GROUNDS, key=lambda pin: abs(pin - signals[0]))
    return Pod(seat, dict(zip(HEADER, [POWER, ground, *signals], strict=True)))
