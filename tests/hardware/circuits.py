"""Traces the circuit in a diagram or on the carrier, with none of the code that drew it.

A circuit is a sorted list of (part, what each of its leads is joined to).
"""

import itertools
import math
import re

import pytest

from tests.hardware import reading
from tests.hardware.reading import nearest

# From the Pico's datasheet, and on purpose not from hardware.source.pins.
GPIO_PINS = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
PICO = {pin: f"GP{gpio}" for gpio, pin in enumerate(GPIO_PINS)}
PICO |= {31: "GP26", 32: "GP27", 34: "GP28", 36: "3V3", 39: "VSYS", 40: "VBUS"}
PICO |= dict.fromkeys((3, 8, 13, 18, 23, 28, 38), "GND")
HEADER = ("VCC", "GND", "STB", "CLK", "DIO")

_EITHER_WAY_ROUND = ("10 kΩ", "220 Ω", "piezo", "button")


def tidy(parts):
    return sorted(
        (kind, *(sorted(leads) if kind in _EITHER_WAY_ROUND else leads)) for kind, *leads in parts
    )


def of_layout(layout):
    """What the layout asks for. A diode's leads are its anode and then its cathode."""
    parts = []
    for pod in layout.pods:
        keys, display = pod.keypad, pod.display
        if keys.kind == "tm1638":
            signals = (f"GP{gpio}" for gpio in (keys.stb, keys.clk, keys.dio))
            parts.append((f"{pod.seat} pod", "3V3", "GND", *signals))
        else:
            parts += [("button", f"GP{keys.row}", f"GP{column}") for column in keys.columns]
            signals = (f"buffered GP{gpio}" for gpio in (display.din, display.load, display.clk))
            parts.append((f"{pod.seat} display", "VBUS", "GND", *signals))
    parts += [("220 Ω", f"GP{layout.beeper.pin}", "piezo"), ("piezo", "piezo", "GND")]
    if battery := layout.battery:
        parts += [("holder", "cells", "GND"), ("1N5817", "cells", "VSYS")]
        for supply, gpio in (("cells", battery.cells), ("VBUS", battery.usb)):
            parts += [("10 kΩ", supply, f"GP{gpio}"), ("10 kΩ", f"GP{gpio}", "GND")]
    return tidy(parts)


class Nets:
    """Points that are joined. A point that is a plain string also names its net."""

    def __init__(self):
        self._nets = {}

    def join(self, *points):
        net = set().union(*(self._nets.get(point, {point}) for point in points))
        self._nets |= dict.fromkeys(net, net)

    def name(self, point):
        """Two names, such as "3V3 VBUS", show a short circuit."""
        net = self._nets.get(point, {point})
        return " ".join(sorted(each for each in net if isinstance(each, str)))

    def circuit(self, parts):
        for kind, *leads in parts:
            for lead in leads:
                if kind in ("holder", "piezo") and not self.name(lead):
                    self.join(lead, "cells" if kind == "holder" else kind)
        return tidy((kind, *map(self.name, leads)) for kind, *leads in parts)


def on_breadboard(*pictures):
    nets, parts, used = Nets(), [], []
    for pin, name in PICO.items():
        nets.join(name, ("left", pin) if pin <= 20 else ("right", 41 - pin))
    for svg in pictures:
        parts += _read_breadboard(svg, nets, used)
    assert len(used) == len(set(used)), "two leads share a hole"
    return nets.circuit(parts)


def _read_breadboard(svg, nets, used):
    texts = reading.texts(svg)
    top = min(text.y for text in texts if text.words == "a")
    headings = [text for text in texts if text.y == top]
    middle = sum(text.x for text in headings if text.words in "ef") / 2
    rows = [text for text in texts if text.x == min(t.x for t in texts if t.words == "1")]

    def hole(point):
        column = nearest(headings, (point[0], top), "[a-j+−]")
        row, side = int(nearest(rows, point, r"\d+")), "left" if point[0] < middle else "right"
        assert row > 20 or column not in "cdefgh", "that hole is under the Pico"
        used.append((side, column, row))
        return side, column if column in "+−" else row

    def ends(kind):
        return [(line[0], line[-1]) for line in reading.lines(svg, kind)]

    for start, end in ends("jumper"):
        nets.join(hole(start), hole(end))
    parts = [(kind, *map(hole, each)) for kind in ("10 kΩ", "220 Ω") for each in ends(kind)]
    for leads, (stripe, _) in zip(ends("1N5817"), ends("stripe"), strict=True):
        parts.append(("1N5817", *map(hole, sorted(leads, key=lambda at: -math.dist(at, stripe)))))
    for kind, leads in (
        ("piezo", ends("piezo")),
        ("holder", ends("red lead") + ends("black lead")),
    ):
        parts += [(kind, *(hole(start) for start, _ in leads))] if leads else []
    pods = {}
    for pod_end, board_end in ends("cable"):
        pod = pods.setdefault(nearest(texts, pod_end, ". pod"), {})
        pod[nearest(texts, pod_end, "|".join(HEADER))] = hole(board_end)
        _, column, row = used[-1]
        assert nearest(texts, pod_end, r"[a-j]\d+|\+") in ("+", f"{column}{row}"), "a wrong tag"
    return parts + [(name, *map(pod.get, HEADER)) for name, pod in pods.items()]


def of_buttons_diagram(svg):
    texts, nets = reading.texts(svg), Nets()
    wires = reading.lines(svg, "wire")
    dots = [
        (float(dot.get("cx")), float(dot.get("cy"))) for dot in svg.findall("{*}circle[@r='4.5']")
    ]
    for wire in wires:
        nets.join(*wire, *(dot for dot in dots if _lies_on(dot, wire)))
    rails = {name: reading.lines(svg, name) for name in ("5 V", "GND")}
    for name, stubs in rails.items():
        nets.join(("rail", name), *(start for start, _ in stubs))
    ends = {line[end] for line in (*wires, *rails["5 V"], *rails["GND"]) for end in (0, -1)}

    def terminal(text):
        return min(ends, key=lambda end: math.dist(end, text[:2]))

    chip = {}
    for text in texts:
        if found := re.fullmatch(r"(\w+), pin (\d+)", text.words):
            assert PICO[int(found[2])] == found[1]
            nets.join(found[1], terminal(text))
        elif (found := re.fullmatch(r"\w+ \((\d+)\)", text.words)) and (
            math.dist(terminal(text), text[:2]) < 10
        ):
            chip[int(found[1])] = terminal(text)
    # From the 74AHCT245's datasheet: with pin 1 high and pin 19 low, pin n drives pin 20 - n.
    assert [nets.name(chip[pin]) for pin in (1, 20, 10, 19)] == ["VBUS", "VBUS", "GND", "GND"]
    for pin in range(2, 10):
        assert nets.name(chip[pin]), "an input floats"
        if 20 - pin in chip:
            nets.join(chip[20 - pin], f"buffered {nets.name(chip[pin])}")
    kinds = ("button", "220 Ω", "piezo")
    parts = [(kind, line[0], line[-1]) for kind in kinds for line in reading.lines(svg, kind)]
    for title in (text for text in texts if re.fullmatch(". display", text.words)):
        header = {
            text.words: terminal(text)
            for text in texts
            if abs(text.x - title.x) < 70 and 0 < text.y - title.y < 90
        }
        parts.append((title.words, *map(header.get, ("VCC", "GND", "DIN", "CS", "CLK"))))
    return nets.circuit(parts)


def _lies_on(point, line):
    return any(
        math.isclose(math.dist(start, point) + math.dist(point, end), math.dist(start, end))
        for start, end in itertools.pairwise(line)
    )


def on_carrier(board):
    """Goes by where the pads are and what is lettered beside them, not by the nets' names."""
    left, right = sorted((board.parts["J5"], board.parts["J6"]))
    assert right[0].x - left[0].x == pytest.approx(17.78)
    (usb,) = (text for text in board.lettering if text.words == "USB")
    assert all(pad.y < usb.y for pad in left + right)
    sockets = sorted(left, key=lambda pad: -pad.y) + sorted(right, key=lambda pad: pad.y)
    nets, parts = Nets(), []
    for pin, pad in enumerate(sockets, start=1):
        if pad.net:
            nets.join(PICO[pin], (pad.net,))
    kinds = {"10k": "10 kΩ", "220R": "220 Ω", "piezo": "piezo"}
    for reference, pads in board.parts.items():
        value, leads = board.identities[reference].value, [(pad.net,) for pad in pads]
        if value == "33R":
            nets.join(*leads)
        elif value in kinds:
            parts.append((kinds[value], *leads))
        elif value == "1N5817":
            parts.append((value, *leads[::-1]))  # the stripe is printed at a diode's first pad
        elif value == "3 x AA":
            signs = [nearest(board.lettering, pad[:2], "[+-]") for pad in pads]
            parts.append(("holder", *(leads[signs.index(sign)] for sign in "+-")))
        elif len(pads) == len(HEADER):
            names = tuple(nearest(board.lettering, pad[:2], "|".join(HEADER)) for pad in pads)
            assert names == HEADER
            assert not {pad.net for pad in pads[2:]} & {pad.net for pad in sockets}, "no resistor"
            parts.append((nearest(board.lettering, pads[0][:2], "[NESW]") + " pod", *leads))
    return nets.circuit(parts)
