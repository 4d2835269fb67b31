"""What rendering.pov needs to draw the lift-off board: its figures, and pictures for its surfaces.

The figures are the template's, and the pods show what the firmware shows on the simulated table.
"""

import tempfile

from sixfour.sim.table import Table

from . import Point, label, lift_off, module, pins, template
from .lift_off import Box
from .svg import INK, RED, Canvas

# North and South lead six to four, and South has called hearts.
ENTRIES = ["N clubs", "N all5", "E spades", "E all5"] * 2 + ["S spades", "S all5", "S hearts"]
TRICK = {"S": ("J", "hearts"), "W": ("10", "hearts"), "N": ("9", "spades"), "E": ("A", "hearts")}
CARD = (63, 88)
SIZE = (1800, 800)
VIEWS = ((0, 1090), (1100, 700))  # the left edge and width of the whole board, and of one pod

# The ends of segments a to g, in a digit that is 1 wide and 2 tall.
_SEGMENTS = [
    ((0, 0), (1, 0)), ((1, 0), (1, 1)), ((1, 1), (1, 2)), ((0, 2), (1, 2)),
    ((0, 1), (0, 2)), ((0, 0), (0, 1)), ((0, 1), (1, 1)),
]  # fmt: skip
_SIDE_PIPS = [(x, y) for x in (-12, 12) for y in (-27, -9, 9, 27)]
_PIPS = {"9": [*_SIDE_PIPS, (0, 0)], "10": [*_SIDE_PIPS, (0, -18), (0, 18)]}


def files() -> dict[str, str]:
    """By name. Each SVG becomes a PNG beside the scene."""
    lit = _what_is_lit()
    pictures = {"label": _label(), "strip": _strip(), "back": _card_back()}
    for seat in lift_off.seats():
        pictures[f"digits-{seat}"] = _digits(lit[seat]["digits"])
        pictures[f"hood-{seat}"] = _hood(seat)
        pictures[f"card-{seat}"] = _card(*TRICK[seat])
    drawings = {f"{name}.svg": str(picture) for name, picture in pictures.items()}
    return drawings | {"figures.inc": _figures({seat: lit[seat]["leds"] for seat in lit})}


def _what_is_lit() -> dict[str, dict[str, list[int]]]:
    with tempfile.TemporaryDirectory() as folder:
        table = Table(folder, layout=pins.layout().as_dict())
        for entry in ENTRIES:
            table.ask("enter", entry=entry)
        table.wait(30_000)  # until the announcements are over
        return table.pods()


def _figures(leds: dict[str, list[int]]) -> str:
    def vector(values: tuple[float, ...]) -> str:
        return "<" + ", ".join(f"{round(value, 3) + 0:g}" for value in values) + ">"

    def array(items: list[str]) -> str:
        return f"array[{len(items)}] {{{', '.join(items)}}}"

    def between(start: Point, end: Point) -> Box:
        return Box(*start, end[0] - start[0], end[1] - start[1])

    seats = lift_off.seats()
    boxes = {
        "Module": Box(0, 0, *module.point("module_size")),
        "Display": between(module.point("display_from"), module.point("display_to")),
        "Strip": between(*label.middle_strip()),
        "Label": lift_off.label_box(),
        "Hood": lift_off.HOOD,
        "Switch": lift_off.SWITCH_WINDOW,
    }
    figures = {name: vector(box) for name, box in boxes.items()} | {
        "Size": lift_off.SIZE,
        "Felt": lift_off.FELT,
        "Thickness": lift_off.THICKNESS,
        "WallLength": lift_off.WALL_LENGTH,
        "WallHeight": lift_off.WALL_HEIGHT,
        "HoodHeight": lift_off.HOOD_HEIGHT,
        "Card": vector(CARD),
        "ModuleCorner": vector(lift_off.module_corner()),
        "FirstScrewHole": vector(module.point("hole_first")),
        "ScrewHoleSpan": vector(module.point("hole_span")),
        "Holes": array([vector(box) for _, box in lift_off.holes()]),
        "Keys": array([vector(at) for at in module.centres("key")]),
        "Leds": array([vector(at) for at in module.centres("led")]),
        "Seats": array([f'"{seat}"' for seat in seats]),
        "Turns": array([str(lift_off.TURNS[seat]) for seat in seats]),
        "IsLit": array([str(led) for seat in seats for led in leds[seat]]),
    }
    return "".join(f"#declare {name} = {value};\n" for name, value in figures.items())


def _label() -> Canvas:
    box = lift_off.label_box()
    canvas = Canvas("label", box.width, box.height)
    with canvas.group((-box.left, -box.top)):
        label.draw_bare_label(canvas)
    return canvas


def _strip() -> Canvas:
    (left, top), (right, bottom) = label.middle_strip()
    canvas = Canvas("strip", right - left - 0.4, bottom - top - 0.4)
    with canvas.group((-left - 0.2, -top - 0.2)):
        label.draw_middle_strip(canvas)
    return canvas


def _hood(seat: str) -> Canvas:
    canvas = Canvas("hood", lift_off.HOOD.width, lift_off.HOOD.height)
    template.draw_hood_top(canvas, seat)
    return canvas


def _digits(digits: list[int]) -> Canvas:
    canvas = Canvas("digits", 61.2, 14.4, paper="#0d0b0b")
    for place, segments in enumerate(digits):
        for bit, (start, end) in enumerate(_SEGMENTS):
            ends = [
                (start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along)
                for along in (0.2, 0.8)
            ]
            points = [(2.2 + 7.65 * place + 4.2 * x - 0.6 * y, 2.7 + 4.5 * y) for x, y in ends]
            if segments >> bit & 1:
                for width in (3.2, 2.4, 1.7):  # a glow
                    canvas.line(points, "#ff2010", width, stroke_linecap="round", opacity=0.14)
            colour = "#ff4a38" if segments >> bit & 1 else "#211d1d"
            canvas.line(points, colour, 1.1, stroke_linecap="round")
    return canvas


def _card(rank: str, suit: str) -> Canvas:
    canvas, colour = Canvas("card", *CARD), label.SUITS[suit][1]
    with canvas.group((CARD[0] / 2, CARD[1] / 2)):
        for turn in (0, 180):
            with canvas.group((0, 0), angle=turn):
                canvas.text((-25, -36), rank, 9, colour, bold=True)
                label.draw_suit(canvas, suit, (-25, -27), 7)
                if rank == "J":
                    label.draw_suit(canvas, suit, (-9, -23), 13)
        if rank == "J":
            canvas.rect((-19, -33), 38, 66, "none", stroke=INK, stroke_width=0.4, rx=2)
            canvas.text((0, 0), rank, 34, colour, bold=True)
        if rank == "A":
            label.draw_suit(canvas, suit, (0, 0), 32)
        for x, y in _PIPS.get(rank, []):
            with canvas.group((x, y), angle=180 * (y > 0)):
                label.draw_suit(canvas, suit, (0, 0), 13)
    return canvas


def _card_back() -> Canvas:
    canvas, (width, height) = Canvas("back", *CARD), CARD
    canvas.rect((4, 4), width - 8, height - 8, RED, rx=2)
    with canvas.clipped((6, 6), width - 12, height - 12):
        for x in range(-height, width + height, 5):
            for slant in (-height, height):
                canvas.line([(x, 0), (x + slant, height)], "white", 0.5)
    return canvas
