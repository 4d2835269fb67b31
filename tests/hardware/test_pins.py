"""Follows every wire in every place that shows one, and compares the circuit with its layout."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from scorekeeper import wiring
from sixfour import layouts
from tests.hardware import circuits, reading
from tests.hardware.circuits import HEADER, PICO
from tests.hardware.reading import BOARD, HARDWARE, Board, drawing, nearest

STEPS = re.findall(
    r"\((power|pods|beeper|sensing|cells)\.svg\)",
    (HARDWARE / "lift-off/README.md").read_text(encoding="utf-8"),
)


def diagram(name):
    svg = drawing(f"layouts/{name}.svg")
    return (circuits.of_buttons_diagram if name == "buttons" else circuits.on_breadboard)(svg)


def guide(_):
    return circuits.on_breadboard(*(drawing(f"lift-off/{step}.svg") for step in STEPS))


def carrier(_):
    return circuits.on_carrier(Board(BOARD.read_text(encoding="utf-8")))


PLACES = [
    *((diagram, name) for name in layouts.BUILT_IN),
    (guide, "four-pods"),
    (carrier, "four-pods"),
]


@pytest.mark.parametrize(("place", "name"), PLACES)
def test_every_wire_agrees_with_the_layout_and_a_moved_pin_is_noticed(place, name):
    drawn = place(name)
    assert drawn == circuits.of_layout(layouts.load(name))
    moved = re.sub(r"(stb|load) = \d+", r"\1 = 0", layouts.built_in_text(name), count=1)
    [(part, *_)] = set(circuits.of_layout(layouts.parse(moved))) - set(drawn)
    assert part in ("N pod", "N display")


def test_a_diode_that_is_drawn_backward_is_noticed():
    text = (HARDWARE / "layouts/four-pods.svg").read_text(encoding="utf-8")
    backward = re.sub(
        r'points="\d+(\S+) \d+(\S+" fill="none" class="stripe")', r'points="500\1 500\2', text
    )
    assert ("1N5817", "VSYS", "cells") in circuits.on_breadboard(ElementTree.fromstring(backward))


def test_two_pins_swapped_on_the_carrier_are_noticed():
    swap = {'"/E_STB")': '"/E_CLK")', '"/E_CLK")': '"/E_STB")'}
    text = BOARD.read_text(encoding="utf-8")
    start = text.index('reference "J2"')
    connector = re.sub(r'"/E_(STB|CLK)"\)', lambda match: swap[match[0]], text[start:], count=2)
    found = circuits.on_carrier(Board(text[:start] + connector))
    assert ("E pod", "3V3", "GND", "GP7", "GP6", "GP8") in found


def test_the_guides_check_of_the_diode_uses_the_holes_that_are_drawn():
    page = (HARDWARE / "lift-off/README.md").read_text(encoding="utf-8")
    drawn = {text.words for text in reading.texts(drawing("lift-off/cells.svg"))}
    assert {"1N5817: d28 to g28", "jumper: j2 to j28"} <= drawn
    assert "from `j2` to `c28`" in page and "from `c28` to `j28`" in page


def test_the_pin_table_agrees_with_the_layout_and_with_a_device_that_has_none():
    layout = layouts.load("four-pods")
    page = (HARDWARE / "README.md").read_text(encoding="utf-8")
    assert all(PICO[int(pin)] == name for name, pin in re.findall(r"(\w+), pin (\d+)", page))
    table = [
        (f"{row['Seat']} pod", *(row[name].split(",")[0] for name in HEADER))
        for row in reading.table("README.md", "Seat")
    ]
    assert sorted(table) == [part for part in circuits.of_layout(layout) if "pod" in part[0]]
    assert [row[3:] for row in table] == [
        tuple(f"GP{gpio}" for gpio in gpios) for gpios in wiring.POD_PINS.values()
    ]
    sentence = r"beeper is on GP(\d+).*?GP(\d+).*?senses the cells.*?GP(\d+).*?senses USB"
    gpios = tuple(map(int, re.search(sentence, page).groups()))
    assert gpios == (layout.beeper.pin, layout.battery.cells, layout.battery.usb)


@pytest.mark.parametrize("name", layouts.BUILT_IN)
def test_a_layouts_parts_list_has_all_that_its_diagram_shows(name):
    drawn = Counter(re.sub(r"^[NESW] ", "", kind) for kind, *_ in diagram(name))
    drawn += Counter(kind for kind in ("pod", "display") if kind in drawn)  # a spare
    names = {
        "pod": "TM1638",
        "display": "MAX7219",
        "button": "Push button",
        "10 kΩ": "10k",
        "220 Ω": "220 ohm",
        "holder": "Holder",
    }
    listed = reading.parts(f"layouts/{name}.csv")

    def quantity(words):
        return sum(int(row["quantity"]) for row in listed if words in row["part"])

    for kind in {*names, *drawn}:
        assert quantity(names.get(kind, kind)) == drawn[kind], kind
    assert quantity("74AHCT245") == (name == "buttons")
    assert quantity("Jumper wire") >= len(reading.lines(drawing(f"layouts/{name}.svg"), "jumper"))


def test_the_diagram_names_the_picos_pins_as_its_datasheet_does():
    texts = reading.texts(drawing("layouts/four-pods.svg"))
    (first,), (last,) = ([text for text in texts if text.words == name] for name in ("GP0", "GP15"))
    (vbus,) = (text for text in texts if text.words == "VBUS")
    for pin, name in PICO.items():
        x, row = (first.x, pin) if pin <= 20 else (vbus.x, 41 - pin)
        assert nearest(texts, (x, first.y + (last.y - first.y) * (row - 1) / 19), ".*") == name


def test_the_cable_is_soldered_in_the_connectors_order():
    (row,) = reading.table("finished/README.md", "Plug's pin")
    assert tuple(row[str(pin)] for pin in range(1, 6)) == HEADER
