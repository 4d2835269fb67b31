"""Reads the hardware's files as a builder or a fabricator would, with none of their generators."""

import csv
import math
import re
from collections import namedtuple
from pathlib import Path
from xml.etree import ElementTree

HARDWARE = Path(__file__).parents[2] / "hardware"
BOARD = HARDWARE / "finished/carrier/carrier.kicad_pcb"

NETLIST = BOARD.with_suffix(".net")

Pad = namedtuple("Pad", "x y net drill")
Identity = namedtuple("Identity", "value footprint symbol")
Text = namedtuple("Text", "x y words")


def table(page, heading):
    """The rows of the Markdown table whose first column has this heading."""
    text = (HARDWARE / page).read_text(encoding="utf-8")
    block = re.search(rf"^\| {re.escape(heading)} \|.*\n(\|.*\n)+", text, re.MULTILINE)[0]
    head, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in block.splitlines()
    )
    return [dict(zip(head, row, strict=True)) for row in rows]


def parts(name):
    with open(HARDWARE / name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, strict=True))


def drawing(name):
    return ElementTree.parse(HARDWARE / name).getroot()


def texts(svg):
    """The text outside any group, each at the height of its middle."""
    return [
        Text(float(t.get("x")), float(t.get("y")) - 0.35 * float(t.get("font-size")), t.text)
        for t in svg.findall("{*}text")
    ]


def lines(svg, kind):
    return [
        [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        for line in svg.findall(f".//{{*}}polyline[@class='{kind}']")
    ]


def nearest(candidates, point, pattern):
    """The words closest to a point, of those that match a pattern."""
    matching = [text for text in candidates if re.fullmatch(pattern, text.words)]
    return min(matching, key=lambda text: math.dist(text[:2], point)).words


class Board:
    """A KiCad board's pads by part, and its lettering, in mm from the bottom left with y up."""

    def __init__(self, text):
        root = _parse(text)
        self._origin = _numbers(_one(_one(root, "setup"), "aux_axis_origin"))
        self.parts = dict(map(self._part, _all(root, "footprint")))
        self.identities = {
            _one(node, "fp_text")[2]: Identity(
                _all(node, "fp_text")[1][2], node[1], _one(node, "path")[1].lstrip("/")
            )
            for node in _all(root, "footprint")
        }
        self.nets = {
            (reference, number): pad.net
            for reference, pads in self.parts.items()
            for number, pad in enumerate(pads, start=1)
            if pad.net
        }
        self.lettering = [
            Text(*self._place(*_numbers(_one(node, "at"))[:2]), node[1])
            for node in _all(root, "gr_text")
        ]

    def _part(self, footprint):
        x, y, angle, *_ = [*_numbers(_one(footprint, "at")), 0]
        turn = complex(math.cos(math.radians(angle)), -math.sin(math.radians(angle)))
        pads = []
        for pad in sorted(_all(footprint, "pad"), key=lambda pad: int(pad[1] or 0)):
            at = complex(x, y) + turn * complex(*_numbers(_one(pad, "at"))[:2])
            net = next((node[2] for node in _all(pad, "net")), None)
            pads.append(Pad(*self._place(at.real, at.imag), net, *_numbers(_one(pad, "drill"))))
        return _one(footprint, "fp_text")[2], pads

    def _place(self, x, y):
        return round(x - self._origin[0], 3), round(self._origin[1] - y, 3)


class Netlist:
    """What KiCad read in the schematic. `nets` and `pin_names` go by (reference, pin number)."""

    def __init__(self, text):
        root = _parse(text)
        self.identities = {
            _one(node, "ref")[1]: Identity(
                *(_one(node, name)[1] for name in ("value", "footprint", "tstamps"))
            )
            for node in _all(_one(root, "components"), "comp")
        }
        self.nets, self.pin_names = {}, {}
        for net in _all(_one(root, "nets"), "net"):
            for node in _all(net, "node"):
                pin = _one(node, "ref")[1], int(_one(node, "pin")[1])
                self.pin_names[pin] = _one(node, "pinfunction")[1]
                if not _one(net, "name")[1].startswith("unconnected-"):
                    self.nets[pin] = _one(net, "name")[1]


def _parse(text):
    stack = [[]]
    for token in re.findall(r'"[^"]*"|[()]|[^\s()]+', text):
        if token == "(":
            stack.append([])
        elif token == ")":
            stack[-2].append(stack[-1])
            stack.pop()
        else:
            stack[-1].append(token.strip('"'))
    return stack[0][0]


def _all(node, name):
    return [child for child in node if isinstance(child, list) and child[0] == name]


def _one(node, name):
    return _all(node, name)[0]


def _numbers(node):
    return [float(word) for word in node[1:]]
