"""The LED&KEY module: its figures, read from case/dimensions.scad, and its picture."""

import json
import re

from scorekeeper import wiring

from . import SOURCE, BuildError, Point, pins
from .svg import INK, RED, Canvas

DIMENSIONS = SOURCE / "case" / "dimensions.scad"

# Five neighbours in a rainbow ribbon, which repeats every ten wires: four strips come out alike.
WIRES = {
    "VCC": ("red", "#e02424"),
    "GND": ("orange", "#f58a1f"),
    "STB": ("yellow", "#f5d90a"),
    "CLK": ("green", "#2ba84a"),
    "DIO": ("blue", "#2f7de1"),
}

_NUMBER = r"\s*(\d*\.?\d+)\s*"


def length(name: str) -> float:
    return _figure(name, _NUMBER, "7.5")[0]


def point(name: str) -> Point:
    x, y = _figure(name, rf"\s*\[{_NUMBER},{_NUMBER}\]\s*", "[7.5, 4]")
    return x, y


def centres(kind: str) -> list[Point]:
    """The centres of the eight of a kind, "key", "led" or "cap", from the left."""
    x, y = point(f"{kind}_first")
    row = [(x + place * length(f"{kind}_pitch"), y) for place in range(8)]
    if kind == "cap":
        row[-1] = (row[-1][0] + length("last_cap_gap"), y)
    return row


def key_names_for_openscad() -> str:
    return (
        "// Made from wiring.py by `make hardware`. Change that file, not this one.\n"
        f"key_names = {json.dumps(wiring.KEYS)};\n"
    )


def plug_picture() -> Canvas:
    canvas = Canvas("The five wires on a module's header", 860, 450)
    left, top, scale = 300, 30, 7
    with canvas.group((left, top), (scale, scale)):
        draw_board(canvas)
        draw_parts(canvas)
    for place, name in enumerate(pins.HEADER):
        colour, ink = WIRES[name]
        pin = (left + header_pin(place)[0] * scale, top + header_pin(place)[1] * scale)
        y = 190 + 30 * place
        route = [(150, y), (210, y), (270, pin[1]), pin]
        canvas.line(route, INK, 9)
        canvas.line(route, ink, 7)
        canvas.rect((pin[0] - 8, pin[1] - 8), 16, 16, INK, stroke="white")
        canvas.text((pin[0] + 16, pin[1]), name, 15, "white", "start", bold=True)
        canvas.text((140, y), f"{colour} to {name}", 16, anchor="end")
    canvas.text((430, 402), "Go by the names printed beside the pins, not by their places.", 17)
    warning = "VCC takes 3.3 V here, even if the module or its seller says 5 V."
    canvas.text((430, 428), warning, 17, RED, bold=True)
    return canvas


def solder_picture() -> Canvas:
    canvas = Canvas("A cable soldered to the back of a module", 860, 430)
    left, top, scale = 30, 20, 7
    right = left + point("module_size")[0] * scale
    with canvas.group((right, top), (-scale, scale)):
        draw_board(canvas)
    canvas.text((300, 70), "The module's back, with its keys at the bottom", 17, "white")
    for place, name in enumerate(pins.HEADER):
        x, y = right - header_pin(place)[0] * scale, top + header_pin(place)[1] * scale
        canvas.line([(x, y), (x - 90, y), (x - 190, 240 + 6 * (place - 2))], "#d0d0d0", 5)
        canvas.circle((x, y), 7, "silver", stroke=INK)
        canvas.text((right + 12, y), f"{name}: pin {place + 1} of the plug", 15, anchor="start")
    canvas.line([(right - 200, 240), (150, 240)], INK, 34)
    canvas.text((250, 240), "cable to the carrier", 15, "white")
    canvas.text((430, 402), "Check each stub against the name printed on the front.", 17)
    return canvas


def _figure(name: str, form: str, example: str) -> list[float]:
    found = re.search(rf"^\s*{name}\s*={form};", DIMENSIONS.read_text("utf-8"), re.MULTILINE)
    if not found:
        raise BuildError(f"dimensions.scad needs plain numbers, as in `{name} = {example};`.")
    return [float(number) for number in found.groups()]


def header_pin(place: int) -> Point:
    return 3.3, 26.3 + 2.54 * place


def draw_board(canvas: Canvas) -> None:
    canvas.rect((0, 0), *point("module_size"), "#1d4f91", rx=1)
    (x, y), (across, down) = point("hole_first"), point("hole_span")
    for hole in ((x, y), (x + across, y), (x, y + down), (x + across, y + down)):
        canvas.circle(hole, 1.5, "white")


def draw_parts(canvas: Canvas) -> None:
    (left, top), (right, bottom) = point("display_from"), point("display_to")
    canvas.rect((left, top), right - left, bottom - top, INK)
    canvas.rect((30, 27), 18, 7.5, INK)
    canvas.text((39, 30.75), "TM1638", 2.4, "white")
    canvas.text((60, 30.75), "LED&KEY", 2.8, "white")
    for place, (led, key) in enumerate(zip(centres("led"), centres("key"), strict=True)):
        canvas.circle(led, 1.5, "#ff5a4d")
        canvas.text((left + (right - left) * (place + 0.5) / 8, 15.4), "8", 11, "#ff5a4d")
        canvas.rect((key[0] - 3, key[1] - 3), 6, 6, "#d0d0d0")
        canvas.circle(key, 1.75, INK)
