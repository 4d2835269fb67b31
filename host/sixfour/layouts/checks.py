"""Refuses a layout that has the right shape, but that could not work or could harm a board."""

import re

from euchre import SEATS
from sixfour.errors import UserError
from sixfour.layouts.schema import MAX7219, Layout, Matrix, Own, Pod, Wire

# All four Picos bring the same pins out to their headers.
HEADER_PINS = (*range(23), 26, 27, 28)
RADIO_PINS = (23, 24, 25, 29)
ANALOGUE_PINS = (26, 27, 28)

_POD_SEATS = (*SEATS, "NS", "SN", "EW", "WE")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ._-]{0,31}")
_CLASS_PATH = re.compile(r"([A-Za-z_]\w*\.)+[A-Za-z_]\w*", re.ASCII)


def check(layout: Layout) -> None:
    if not _NAME.fullmatch(layout.name):
        raise UserError("the name must be 1 to 32 of the letters a to z, digits, spaces and dashes")
    _check_seats(layout.pods)
    for pod in layout.pods:
        _check_parts(pod)
    _check_pins(layout.wires())
    if layout.battery:
        _check_battery(layout, layout.battery.cells)


def _check_seats(pods: tuple[Pod, ...]) -> None:
    for pod in pods:
        if pod.seats not in _POD_SEATS:
            raise UserError(
                f"'{pod.seats[:20]}' cannot be a pod's seats; choose from {', '.join(_POD_SEATS)}"
            )
    served = "".join(pod.seats for pod in pods)
    for seat in SEATS:
        if served.count(seat) != 1:
            how_many = "more than one pod" if seat in served else "no pod"
            raise UserError(f"seat {seat} has {how_many}; each seat needs exactly one")
    places = [pod.seat for pod in pods]
    if places != sorted(places, key=SEATS.index):
        raise UserError(f"list the pods clockwise from N, not as {', '.join(places)}")


def _check_parts(pod: Pod) -> None:
    if isinstance(pod.keypad, Matrix) and not pod.display:
        raise UserError(f"{pod.seat}'s pod needs a display, since a matrix has only keys")
    for part in pod.parts():
        if not isinstance(part, Own):
            continue
        if not _CLASS_PATH.fullmatch(part.class_path):
            raise UserError(
                f"'{part.class_path[:40]}' is not a module and a class, such as myparts.Oled"
            )
        arguments = [*part.pins, *part.shared_pins, *part.options]
        for name in arguments:
            if not (name.isascii() and name.isidentifier()):
                raise UserError(f"'{name[:40]}' cannot be an argument of {part.class_path}")
            if arguments.count(name) > 1:
                raise UserError(f"{pod.seat}'s {part.class_path} is given {name} twice")


def _check_pins(wires: list[Wire]) -> None:
    first_on_pin: dict[int, Wire] = {}
    for wire in wires:
        if wire.gpio in RADIO_PINS:
            raise UserError(
                f"{wire} is on GP{wire.gpio}, which a W board needs for its radio, and which no"
                " Pico has on its header"
            )
        if wire.gpio not in HEADER_PINS:
            raise UserError(
                f"{wire} is on GP{wire.gpio}, which a Pico does not have. Give GP numbers, 0 to 22"
                " and 26 to 28, and not the pins' places on the header"
            )
        first = first_on_pin.setdefault(wire.gpio, wire)
        if first is not wire and not _may_share(first, wire):
            raise UserError(f"GP{wire.gpio} is used twice: for {first}, and for {wire}")


def _may_share(first: Wire, second: Wire) -> bool:
    built_in = first.part in ("matrix", "max7219") or second.part in ("matrix", "max7219")
    same_job = first.name == second.name and (first.part == second.part or not built_in)
    return first.shared and second.shared and same_job


def _check_battery(layout: Layout, cells: int) -> None:
    if cells not in ANALOGUE_PINS:
        raise UserError(f"battery cells is on GP{cells}, but only GP26 to GP28 measure a voltage")
    if any(isinstance(pod.display, MAX7219) for pod in layout.pods):
        raise UserError("a max7219 needs 5 V, so this layout runs on USB only; remove [battery]")
