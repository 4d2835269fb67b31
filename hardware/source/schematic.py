"""The carrier's schematic: its symbols, and where each of the board's parts is drawn."""

import itertools

from . import Point, carrier, pins
from .sheet import LIBRARY, Pin, Sheet, Symbol, box, line, ring

LIBRARY_TABLE = f"""\
(sym_lib_table
  (lib (name "{LIBRARY}")(type "KiCad")(uri "${{KIPRJMOD}}/{LIBRARY}.kicad_sym")(options "")(descr ""))
)
"""  # noqa: E501

NOTES = (
    "J5 and J6 take a Pico, Pico W, Pico 2 or Pico 2 W. Its pin numbers are in brackets.",
    "Power comes from the Pico's USB socket, or from three AA cells. D1 keeps USB from the cells.",
    "Pods take 3.3 V, never 5 V.",
    "R1 to R12 damp ringing on 1 m of cable. Each pod has its own pull-ups.",
)

_ENDS = [Pin("1", (-2, 0), 0), Pin("2", (2, 0), 180)]
_LEGS = [Pin("1", (0, -1.5), 270), Pin("2", (0, 1.5), 90)]
_PLATES = [
    *(line((-0.8, y), (0.8, y)) for y in (-0.3, 0.3)),
    *(line((0, y * 0.3), (0, y * 0.5)) for y in (-1, 1)),
]
_PLUS = [line((-0.9, -0.8), (-0.5, -0.8)), line((-0.7, -1), (-0.7, -0.6))]
_SCHOTTKY = [
    line((-1, 0), (1, 0)),
    line((0.5, -0.5), (0.5, 0.5), (-0.5, 0), (0.5, -0.5)),
    line((-0.7, -0.3), (-0.7, -0.5), (-0.5, -0.5), (-0.5, 0.5), (-0.3, 0.5), (-0.3, 0.3)),
]

SYMBOLS = {
    carrier.RESISTOR: Symbol("R", "R", [box((-1, -0.4), (1, 0.4))], _ENDS),
    carrier.CERAMIC: Symbol("C", "C", _PLATES, _LEGS),
    carrier.ELECTROLYTIC: Symbol("C_Polarized", "C", _PLATES + _PLUS, _LEGS),
    carrier.DIODE: Symbol(
        "D_Schottky", "D", _SCHOTTKY, [Pin("K", (-2, 0), 0), Pin("A", (2, 0), 180)]
    ),
    carrier.PIEZO: Symbol(
        "Piezo",
        "BZ",
        [ring(1), line((-0.5, -0.5), (-0.5, 0.5)), line((0.5, -0.5), (0.5, 0.5))],
        _ENDS,
    ),
    carrier.TERMINAL: Symbol(
        "Cells",
        "J",
        [box((1, -1), (4, 3))],
        [Pin("+", (0, 0), 0), Pin("-", (0, 2), 0)],
        shows_pins=True,
    ),
    carrier.HOLE: Symbol("MountingHole", "H", [ring(0.5)], []),
    carrier.PLUG: Symbol(
        "Pod",
        "J",
        [box((1, -1), (5, 9))],
        [Pin(name, (0, 2 * row), 0) for row, name in enumerate(pins.HEADER)],
        shows_pins=True,
    ),
}
_ARROW = [line((0, 0), (0, -1)), line((-0.3, -0.5), (0, -1), (0.3, -0.5))]
_TRIANGLE = [line((0, 0), (0, 0.4), (0.4, 0.4), (0, 1), (-0.4, 0.4), (0, 0.4))]
SUPPLIES = {
    name: Symbol(name, "#PWR", shapes, [Pin(name, (0, 0), 90, "power_in")])
    for name, shapes in (("3V3", _ARROW), ("GND", _TRIANGLE))
}
LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
ANGLES: dict[Point, int] = {UP: 0, LEFT: 90, DOWN: 180, RIGHT: 270}


def sheet() -> Sheet:
    return _Schematic().sheet


class _Schematic:
    def __init__(self) -> None:
        self.sheet = Sheet("sixfour carrier", carrier.REVISION)
        self._parts = carrier.parts()
        self._supply_numbers = itertools.count(1)
        self._pico((24, 13))
        for place, pod in enumerate(pins.pods()):
            self._seat(pod, (66 + 34 * (place % 2), 15 + 18 * (place // 2)))
        self._accessories((54, 48))
        self._supply_and_holes((10, 59))
        for row, note in enumerate(NOTES):
            self.sheet.note((8, 66 + 2 * row), note)

    def _pico(self, at: Point) -> None:
        self.sheet.note((at[0] - 6, at[1] - 5), "Raspberry Pi Pico, USB at the top", 1.8)
        for reference, first, side in (("J5", 1, LEFT), ("J6", 21, RIGHT)):
            captions: list[Point] = [(4.5 * side[0], -2), (4.5 * side[0], 40)]
            ends = self._place(reference, at, captions, _socket(first, side[0]))
            for end, net in zip(ends, self._parts[reference].nets, strict=True):
                self._join(end, net, side)

    def _seat(self, pod: pins.Pod, at: Point) -> None:
        self.sheet.note((at[0] - 15, at[1] - 2), f"{pod.seat} pod", 2.5)
        plug = carrier.connector_name(pod.seat)
        ends = self._place(plug, at, [(3, -2), (3, 10)])
        for name, end, net in zip(pins.HEADER, ends, self._parts[plug].nets, strict=True):
            if name not in pins.SIGNALS:
                self._join(end, net, LEFT)
                continue
            resistor = carrier.resistor_name(pod.seat, name)
            near, far = self._place(resistor, (end[0] - 9, end[1]), [(-1, -0.9), (1, -0.9)])
            self._join(near, self._parts[resistor].nets[0], LEFT)
            self.sheet.wire(far, end)
            self.sheet.label((far[0] + 1, far[1]), net.removeprefix("/"), leftward=False)

    def _accessories(self, at: Point) -> None:
        x, y = at
        groups = {
            "Cells": ("D1",),
            "Sensing": ("R13", "R14", "R15", "R16"),
            "Beeper": ("R17", "BZ1"),
        }
        for column, (title, references) in enumerate(groups.items()):
            self.sheet.note((x + 22 * column - 3, y - 1), title, 2.5)
            for row, reference in enumerate(references):
                place = (x + 22 * column + 3, y + 2 + 4 * row)
                ends = self._place(reference, place, [(-1.2, -1.5), (1.4, -1.5)])
                for end, net, way in zip(
                    ends, self._parts[reference].nets, (LEFT, RIGHT), strict=True
                ):
                    self._join(end, net, way, length=3.5)
        ends = self._place("J7", (x + 1, y + 8), [(2.5, -2), (2.5, 4)])
        for end, net in zip(ends, self._parts["J7"].nets, strict=True):
            self._join(end, net, LEFT, length=3.5)

    def _supply_and_holes(self, at: Point) -> None:
        x, y = at
        for place, reference in enumerate(("C1", "C2")):
            ends = self._place(reference, (x + 10 * place, y), [(2.5, -0.5), (2.5, 0.5)])
            for end, net, way in zip(ends, self._parts[reference].nets, (UP, DOWN), strict=True):
                self._join(end, net, way, length=1)
        holes = [name for name, part in self._parts.items() if part.footprint == carrier.HOLE]
        for place, reference in enumerate(holes):
            self._place(reference, (x + 18 + 4 * place, y), [(0, -1.5), (0, 1.5)])

    def _place(
        self, reference: str, at: Point, captions: list[Point], symbol: Symbol | None = None
    ) -> list[Point]:
        part = self._parts[reference]
        fields = (reference, part.value, part.footprint)
        return self.sheet.place(symbol or SYMBOLS[part.footprint], at, fields, captions)

    def _join(self, pin: Point, net: str, way: Point, length: float = 3) -> None:
        """Ends a pin in a cross, or in a short wire to a supply's symbol or a net's name."""
        if not net:
            self.sheet.unused(pin)
            return
        end = (pin[0] + way[0] * length, pin[1] + way[1] * length)
        self.sheet.wire(pin, end)
        if net not in SUPPLIES:
            self.sheet.label(end, net.removeprefix("/"), leftward=way == RIGHT)
            return
        angle = ANGLES[way] + (180 if net == "GND" else 0)
        fields = (f"#PWR{next(self._supply_numbers):02}", net, "")
        caption = (2.2 * way[0], 1.7 * way[1])
        self.sheet.place(SUPPLIES[net], end, fields, [caption, caption], angle % 360)


def _socket(first: int, side: float) -> Symbol:
    """Half of the Pico. Its pins are numbered as the socket's, and named as the Pico's."""
    sources = (pins.POWER, pins.GROUNDS[-1])  # which tell KiCad's rule check what feeds a supply
    return Symbol(
        f"Pico_{first}-{first + 19}",
        "J",
        [box((side * 0.5, -1), (side * 8, 39))],
        [
            Pin(
                f"{pins.PICO[pin]}({pin})",
                (side * 9, 2 * (pins.row(pin) - 1)),
                0 if side < 0 else 180,
                "power_out" if pin in sources else "passive",
            )
            for pin in range(first, first + 20)
        ],
        shows_pins=True,
    )
