"""Draws the breadboard: at each step of the guide, and whole for each layout of TM1638 pods."""

from . import Point, jumpers, pins
from .jumpers import Hole, Link
from .module import WIRES
from .svg import FAINT, GREEN, INK, RED, Canvas

PITCH, ROWS = 26, 30
MIDDLE, TOP = 520, 120  # of the breadboard's centre line and its row 1

# Holes from the centre line. On the usual breadboard each red strip is left of its blue one.
LETTERS = dict(
    zip("abcdefghij", (-5.5, -4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5, 5.5), strict=True)
)
COLUMNS = LETTERS | {"+L": -9.5, "-L": -8.5, "+R": 8.5, "-R": 9.5}

_TITLES = {
    "power": "3.3 V from the Pico to both red strips",
    "pods": "Each pod's five wires",
    "beeper": "The beeper",
    "sensing": "Four resistors, through which the Pico senses USB and the cells",
    "cells": "The cells reach pin 39 only through the diode",
}
# By the hole that it ends in: a long jumper's colour, the lane that it runs down, and the row that
# it then runs along.
_LONG_JUMPERS = {
    Hole("j", 24): ("#9b59b6", 6.2, 24),
    Hole("h", 26): ("#19a7a0", 6.6, 25),
    Hole("h", 30): ("#e86fb0", 7.0, 29),
    Hole("j", 28): ("#8a5a2b", 7.4, 28),
    Hole("b", 26): ("#b9b9b9", 7.8, 27),
}
_BANDS = {
    jumpers.DIVIDER: ("#6b3d17", INK, "#f07d18"),
    jumpers.BEEPER_SERIES: (RED, RED, "#6b3d17"),
}
_BLACK, _BLUE = "#333333", "#2f5fc4"


def pico_picture() -> Canvas:
    canvas = _breadboard("The Pico on the breadboard", ROWS)
    _note(canvas, True, 1, "The USB socket goes", "at the row 1 end.")
    _note(canvas, True, 10, "The left pins go in", "column c, rows 1 to 20.")
    _note(canvas, False, 10, "The right pins go in", "column h, rows 1 to 20.")
    return canvas


def step_picture(step: str) -> Canvas:
    """Only what this step adds, so that nothing else hides it."""
    canvas = _breadboard(_TITLES[step], ROWS + 5 * (step == "cells"))
    links = [link for link in jumpers.links(pins.USUAL_LAYOUT) if link.step == step]
    _draw(canvas, links, pins.pods() if step == "pods" else [])
    if step == "cells":
        warning = ("Pin 39 is in row 2.", "In row 3, this jumper", "would short the cells.")
        _note(canvas, False, 8, *warning, colour=RED)
        _note(canvas, True, 25, "The diode's stripe", "is on the right.", colour=RED)
    elif step in ("power", "pods"):
        for pin in (pins.VBUS, pins.VSYS):
            for column in "ij":
                canvas.text(_hole(Hole(column, pins.row(pin))), "×", 30, RED, bold=True)
        _note(canvas, False, 8, "Rows 1 and 2 carry 5 V.", "No pod goes there.", colour=RED)
    return canvas


def wiring_picture(layout: str) -> Canvas:
    canvas = _breadboard(f"sixfour wiring: {layout}", ROWS + 5)
    _draw(canvas, jumpers.links(layout), pins.pods(layout))
    return canvas


def _draw(canvas: Canvas, links: list[Link], pods: list[pins.Pod]) -> None:
    for pod in pods:
        _pod(canvas, pod)
    wired = {jumpers.PIEZO: _piezo, jumpers.CELLS: _holder, jumpers.JUMPER: _jumper}
    for link in sorted(links, key=lambda link: link.part not in wired):  # parts lie on top
        wired.get(link.part, _axial_part)(canvas, link)
    for number, link in enumerate(links):
        words = f"{link.part}: {link.start} to {link.end}"
        canvas.text(_at(11.3, 0.8 * number), words, 15, anchor="start")


def _breadboard(title: str, rows: int) -> Canvas:
    canvas = Canvas(title, 2 * MIDDLE, TOP + (rows + 1.5) * PITCH)
    canvas.text((MIDDLE, 26), title, 22, bold=True)
    canvas.rect(_at(-10.8, -0.5), 21.6 * PITCH, (ROWS + 1.6) * PITCH, "#f3f0e8", rx=8, stroke=FAINT)
    canvas.rect(_at(-0.3, -0.45), 0.6 * PITCH, (ROWS + 1.5) * PITCH, "#dedacf")
    for red in (COLUMNS["+L"], COLUMNS["+R"]):
        for x, colour, sign in ((red - 0.6, RED, "+"), (red + 1.6, _BLUE, "−")):
            canvas.line([_at(x, 0.7), _at(x, ROWS + 0.3)], colour, 2.5)
            canvas.text(_at(x, 0.1), sign, 20, colour, bold=True)
    for x in COLUMNS.values():
        holes = [_at(x, 1 - 0.12), _at(x, ROWS + 0.13)]
        canvas.line(holes, "#a9a59a", 6, stroke_dasharray=f"6 {PITCH - 6}")
    for letter, x in LETTERS.items():
        for row in (0.1, ROWS + 0.7):
            canvas.text(_at(x, row), letter, 14, FAINT)
    for row in range(1, ROWS + 1):
        for x in (-6.7, 6.7):
            canvas.text(_at(x, row), str(row), 13, FAINT)
    _pico(canvas)
    return canvas


def _pico(canvas: Canvas) -> None:
    canvas.rect(_at(-4.1, 0.45), 8.2 * PITCH, 20.1 * PITCH, GREEN, rx=5)
    canvas.rect(_at(-1.3, -0.3), 2.6 * PITCH, 2.1 * PITCH, "#cfd3d6", stroke=FAINT, rx=3)
    canvas.text(_at(0, 0.7), "USB", 15, bold=True)
    with canvas.group(_at(0, 11), angle=-90):
        canvas.text((0, 0), "Raspberry Pi Pico", 19, "white")
    for pin, name in pins.PICO.items():
        side, row = (-1 if pins.on_left(pin) else 1), pins.row(pin)
        five_volts = pin in (pins.VBUS, pins.VSYS)
        canvas.circle(_at(3.5 * side, row), 10, RED if five_volts else "#e8c867")
        canvas.text(_at(3.5 * side, row), str(pin), 11, "white" if five_volts else INK)
        canvas.text(_at(2.95 * side, row), name, 12, "white", "end" if side > 0 else "start")


def _pod(canvas: Canvas, pod: pins.Pod) -> None:
    side, holes = -1 if pod.on_left else 1, jumpers.pod_holes(pod)
    top, left = min(hole.row for hole in holes.values()), min(13 * side, 19.4 * side)
    canvas.rect(_at(left, top - 0.42), 6.4 * PITCH, 4.84 * PITCH, "#1d4f91", rx=6)
    canvas.text(_at(17.4 * side, top + 2), f"{pod.seat} pod", 24, "white", bold=True)
    for name, hole in holes.items():
        _wire(canvas, [_at(13.4 * side, hole.row), _hole(hole)], WIRES[name][1], "cable")
        canvas.text(_at(14.6 * side, hole.row), name, 14, "white", bold=True)
        _tag(canvas, _at(11.8 * side, hole.row), "+" if name == "VCC" else str(hole))


def _jumper(canvas: Canvas, link: Link) -> None:
    start, end = _hole(link.start), _hole(link.end)
    if link.end not in _LONG_JUMPERS:
        colours = {"+R": WIRES["VCC"][1], "-R": _BLACK}
        _wire(canvas, [start, end], colours.get(link.end.column, "#8a5a2b"), "jumper")
        return
    colour, lane, last_row = _LONG_JUMPERS[link.end]
    corners = [(lane, link.start.row), (lane, last_row), (COLUMNS[link.end.column], last_row)]
    _wire(canvas, [start, *(_at(*corner) for corner in corners), end], colour, "jumper")


def _axial_part(canvas: Canvas, link: Link) -> None:
    start, end = _hole(link.start), _hole(link.end)
    canvas.line([start, end], "#808080", 3.5, **{"class": link.part})
    for lead in (start, end):
        canvas.circle(lead, 5, "#555555")
    x, y = (start[0] + end[0]) / 2, start[1]
    if link.part == jumpers.DIODE:
        canvas.rect((x - 30, y - 12), 60, 24, INK, rx=4)
        toward_cathode = 1 if end[0] > start[0] else -1
        canvas.line(
            [(x + 20 * toward_cathode, y + step) for step in (-12, 12)],
            "#e6e6e6",
            8,
            **{"class": "stripe"},
        )
        canvas.text((x - 7 * toward_cathode, y), link.part, 11, "white")
        return
    canvas.rect((x - 27, y - 10), 54, 20, "#e3c796", rx=8, stroke=FAINT)
    for offset, colour in zip((-18, -9, 0, 14), (*_BANDS[link.part], "#b8962e"), strict=True):
        canvas.rect((x + offset, y - 10), 5, 20, colour)


def _piezo(canvas: Canvas, link: Link) -> None:
    middle = (link.start.row + link.end.row) / 2
    for hole, side in ((link.start, 0.5), (link.end, -0.5)):
        corners = [(-12, hole.row), (-12, middle + side), (-14, middle + side)]
        _wire(canvas, [_hole(hole), *(_at(*corner) for corner in corners)], "#9b59b6", "piezo")
    canvas.circle(_at(-15.9, middle), 44, INK)
    canvas.circle(_at(-15.9, middle), 6, FAINT)
    canvas.text(_at(-15.9, middle + 2.3), "piezo, either way round", 15)


def _holder(canvas: Canvas, link: Link) -> None:
    row = ROWS + 3.6
    canvas.rect(_at(-5, row - 1.8), 10 * PITCH, 3.6 * PITCH, INK, rx=8)
    canvas.text(_at(0, row - 0.5), "3 × AA, with a switch", 19, "white", bold=True)
    canvas.text(_at(0, row + 0.6), "red lead on the left, black on the right", 13, "white")
    for hole, side, colour, name in ((link.start, -1, RED, "red"), (link.end, 1, _BLACK, "black")):
        corners = [(11.5 * side, hole.row), (11.5 * side, row), (5 * side, row)]
        _wire(canvas, [_hole(hole), *(_at(*each) for each in corners)], colour, f"{name} lead")


def _wire(canvas: Canvas, points: list[Point], colour: str, kind: str) -> None:
    canvas.line(points, INK, 8)
    canvas.line(points, colour, 6, **{"class": kind})
    for x, y in (points[0], points[-1]):
        canvas.rect((x - 8, y - 8), 16, 16, INK, rx=2, stroke="white")


def _tag(canvas: Canvas, at: Point, hole: str) -> None:
    canvas.rect((at[0] - 18, at[1] - 10), 36, 20, "white", stroke=INK, rx=5)
    canvas.text(at, hole, 14, bold=True)


def _note(canvas: Canvas, on_left: bool, row: int, *lines: str, colour: str = INK) -> None:
    x, anchor = (-11.3, "end") if on_left else (11.3, "start")
    for number, line in enumerate(lines):
        canvas.text(_at(x, row + 0.9 * number), line, 17, colour, anchor, bold=colour == RED)


def _hole(hole: Hole) -> Point:
    return _at(COLUMNS[hole.column], hole.row)


def _at(x: float, row: float) -> Point:
    return MIDDLE + x * PITCH, TOP + (row - 1) * PITCH
