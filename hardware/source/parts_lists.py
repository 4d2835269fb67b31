"""The parts lists. Quantities come from the layouts, and prices are estimates in US dollars."""

import csv
import io
import math
from collections import Counter
from typing import NamedTuple

from . import buttons, jumpers, lift_off, pins

HEADINGS = ("part", "quantity", "estimated_usd_for_all", "search_for", "avoid", "note")


class Item(NamedTuple):
    part: str
    usd_each: float
    search_for: str
    avoid: str = ""
    note: str = ""


_OWNED = "You may own this"
PICO = Item(
    "Raspberry Pi Pico with headers",
    5,
    "Raspberry Pi Pico H",
    "A Pico without headers (its pins need soldering); clones with another pin order",
    "A Pico 2 works too. For Wi-Fi buy a Pico WH or a Pico 2 W with headers: $2 to $3 more",
)
BREADBOARD = Item(
    "Half-size breadboard", 2, "400 point solderless breadboard", "170-point mini boards"
)
USB_CABLE = Item("Micro-USB data cable", 3, "micro USB data cable 2m", "Charge-only cables", _OWNED)
TM1638 = Item(
    "TM1638 LED&KEY module with red digits",
    1.8,
    "TM1638 LED&KEY 8 keys 8 LEDs 8 digits",
    "The 16-key QYF-TM1638 and the HCW-13 (other key and digit maps); TM1637 displays; blue digits"
    " (they need more than 3.3 V)",
    "One is a spare: dead modules are common",
)
SHORT_RIBBON = Item(
    "Jumper ribbon, male to female, 40 wires, 40 cm",
    4,
    "Dupont jumper ribbon male female 40cm 40 pin",
    "The usual 20 cm length; wires fixed in one wide plug",
    "For long cables buy 1 m, and no longer",
)
ON_THE_BREADBOARD = {
    jumpers.JUMPER: Item("Jumper wire, male to male, 15 cm", 0.1, "Dupont jumper male male 15cm"),
    jumpers.BEEPER_SERIES: Item("Resistor, 220 ohm, 1/4 W", 0.1, "220 ohm through hole resistor"),
    jumpers.PIEZO: Item(
        "Passive piezo, 12 mm",
        1,
        "TDK PS1240 piezo",
        "Active buzzers (one note only); magnetic buzzers (they draw too much)",
    ),
    jumpers.DIVIDER: Item("Resistor, 10k, 1/4 W", 0.1, "10k 1% through hole resistor"),
    jumpers.DIODE: Item(
        "Schottky diode, 1N5817", 0.3, "1N5817 diode", "1N4001 and the like (they waste the cells)"
    ),
    jumpers.CELLS: Item(
        "Holder for 3 AA cells, with a switch and jumper pins",
        2.5,
        "3 AA battery holder switch cover Dupont male",
        "Holders for 4 cells; bare stranded leads, which fray and short",
    ),
}
AA_CELL = Item("Alkaline AA cell", 0.5, "AA alkaline", "3.7 V lithium cells of the same size")
BUTTON = Item(
    "Push button, 30 mm, normally open",
    0.6,
    "30mm arcade button",
    "Latching buttons",
    "Buy them with push-on leads, or solder them",
)
MAX7219 = Item(
    "MAX7219 module, 8 digits, with header pins",
    2,
    "MAX7219 8 digit 7 segment module",
    "Dot-matrix modules",
    "One is a spare",
)
FOR_MAX7219 = (
    Item(f"{buttons.BUFFER} buffer, DIP-20", 1.5, "SN74AHCT245N", "74HC245 and 74AHC245 (no T)"),
    Item("Ceramic capacitor, 100 nF", 0.1, "100nF 104 ceramic capacitor"),
    Item("USB wall charger, 5 V, 1 A or more", 5, "5V 1A USB charger", "", _OWNED),
)
LONG_RIBBON = Item(
    "Jumper ribbon, male to female, 40 wires, 1 m", 8, "Dupont jumper ribbon male female 100cm"
)
LONG_BREADBOARD = Item("Full-size breadboard", 3, "830 point solderless breadboard")
MATERIALS = {
    Item(
        "Foam board or plywood, 3 to 5 mm, 45 x 60 cm or more",
        5,
        "5mm foam board 20 x 30 inch",
        "Foam board in a laser cutter",
    ): 1,
    Item(f"Self-adhesive felt, {lift_off.FELT // 10} cm square", 2, "adhesive green felt sheet"): 1,
    Item("PVA glue", 1.5, "PVA wood glue", "Solvent glues, which melt foam", _OWNED): 1,
    Item("Double-sided foam tape", 2, "double sided foam mounting tape", "", _OWNED): 1,
    Item("Masking tape", 1, "masking tape 19mm", "", _OWNED): 1,
    Item("Thin card, A4 or Letter", 0.25, "cardstock 200gsm", "", "Labels, hoods and the card"): 3,
    Item("Printed page, in colour", 0.15, "colour printing"): 13,
}


def electronics(name: str) -> Counter[Item]:
    layout = pins.layout(name)
    kinds = Counter(part.kind for pod in layout.pods for part in pod.parts())
    if kinds["tm1638"]:
        items = Counter({PICO: 1, TM1638: kinds["tm1638"] + 1, BREADBOARD: 1, SHORT_RIBBON: 1})
        items.update(ON_THE_BREADBOARD[link.part] for link in jumpers.links(name))
        return items + Counter({AA_CELL: 3, USB_CABLE: 1})
    cable_wires = sum(bool(wire.seat) for wire in layout.wires()) + 2 * kinds["max7219"]
    return Counter(
        {
            PICO: 1,
            BUTTON: 8 * kinds["matrix"],
            MAX7219: kinds["max7219"] + 1,
            **dict.fromkeys(FOR_MAX7219, 1),
            LONG_BREADBOARD: 1,
            LONG_RIBBON: math.ceil(cable_wires / 40),
            ON_THE_BREADBOARD[jumpers.JUMPER]: 40,
            ON_THE_BREADBOARD[jumpers.BEEPER_SERIES]: 1,
            ON_THE_BREADBOARD[jumpers.PIEZO]: 1,
            USB_CABLE: 1,
        }
    )


def for_layout(name: str) -> str:
    return _as_csv(electronics(name))


def for_lift_off_board() -> str:
    return _as_csv(electronics(pins.USUAL_LAYOUT) + Counter(MATERIALS))


def _as_csv(items: Counter[Item]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(HEADINGS)
    for item, count in items.items():
        cost = f"{count * item.usd_each:.2f}"
        writer.writerow([item.part, count, cost, item.search_for, item.avoid, item.note])
    return text.getvalue()
