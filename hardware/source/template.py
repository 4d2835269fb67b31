"""The lift-off board's cutting plan at true size: whole for a laser, and in tiles for a printer."""

from . import Point, label, lift_off, pins
from .lift_off import SIZE, WALL_HEIGHT, WALL_LENGTH, Box
from .svg import FAINT, GREEN, INK, Canvas

SHEET = (450, 600)
TILE = (150, 200)
TILE_AT = (30, 64)  # on its page
COLUMNS, ROWS = SHEET[0] // TILE[0], SHEET[1] // TILE[1]
CUT, MARK = "#ff0000", "#0000ff"  # the colours that laser services ask for

_WALL_GAP = 2
_WALL_LEFT = (SIZE - WALL_LENGTH) / 2


def laser_file() -> Canvas:
    canvas = Canvas("sixfour lift-off board: cut red, score blue", *SHEET, unit="mm", paper="")
    _draw_lines(canvas, 0.025)
    return canvas


def pages() -> list[Canvas]:
    return [_tile(column, row) for row in range(ROWS) for column in range(COLUMNS)] + [_hoods()]


def draw_plan(canvas: Canvas, line_width: float, text_size: float) -> None:
    """The sheet with its names. The long diagonals show whether neighbouring tiles line up."""
    for start in range(-SHEET[1] + 25, SHEET[0], 100):
        with canvas.clipped((0, 0), *SHEET):
            canvas.line([(start, 0), (start + SHEET[1], SHEET[1])], "#d0d0d0", line_width / 2)
    _draw_lines(canvas, line_width)
    optional = set(lift_off.seats()) - {pod.seat for pod in pins.layout("two-pods").pods}
    for seat in lift_off.seats():
        x, y = _on_sheet(lift_off.at_seat(seat, lift_off.label_box())).middle
        canvas.text((x, y - text_size), f"{seat} label", 1.5 * text_size, MARK)
        if seat in optional:
            canvas.text((x, y + text_size), "not on two-pods", text_size, MARK)
    for name, box in lift_off.holes():
        x, _ = (hole := _on_sheet(box)).middle
        if not name.endswith("cable"):
            canvas.text((x, hole.top - text_size), name, text_size, INK)
    canvas.text((SIZE / 2, SIZE / 2), "felt", 1.5 * text_size, MARK)
    for number in range(4):
        words = "wall" if number else "N wall, with the notch for USB"
        canvas.text((SIZE / 2, _wall_top(number) + 12), words, text_size, INK)


def _draw_lines(canvas: Canvas, width: float) -> None:
    half = lift_off.FELT / 2
    marks = [lift_off.at_seat(seat, lift_off.label_box()) for seat in lift_off.seats()]
    marks.append(Box(-half, -half, lift_off.FELT, lift_off.FELT))
    # The holes come before the outlines, since a piece may shift once it has been cut free.
    cuts = [_on_sheet(box).corners() for _, box in lift_off.holes()]
    cuts += [Box(0, 0, SIZE, SIZE).corners(), *map(_wall, range(4))]
    for colour, outlines in ((MARK, [_on_sheet(box).corners() for box in marks]), (CUT, cuts)):
        for outline in outlines:
            kind = {"class": "cut" if colour == CUT else "mark"}
            canvas.line([*outline, outline[0]], colour, width, **kind)


def _wall(number: int) -> list[Point]:
    corners = Box(_WALL_LEFT, _wall_top(number), WALL_LENGTH, WALL_HEIGHT).corners()
    if number == 0:
        width, height = lift_off.USB_NOTCH
        notch = Box((SIZE - width) / 2, corners[2][1] - height, width, height).corners()
        corners[3:3] = [notch[2], notch[1], notch[0], notch[3]]
    return corners


def _wall_top(number: int) -> float:
    return SIZE + _WALL_GAP + number * (WALL_HEIGHT + _WALL_GAP)


def _on_sheet(box: Box) -> Box:
    return box._replace(left=box.left + SIZE / 2, top=box.top + SIZE / 2)


def _tile(column: int, row: int) -> Canvas:
    title = f"sixfour template: tile {row * COLUMNS + column + 1} of {ROWS * COLUMNS}"
    advice = f"The frame must measure {TILE[0]} × {TILE[1]} mm. Cut the page along the frame."
    canvas = label.true_size_page(title, advice)
    for other in range(ROWS * COLUMNS):
        place = (other % COLUMNS, other // COLUMNS)
        fill = GREEN if place == (column, row) else "white"
        at = (160 + 6.5 * place[0], 34 + 8.5 * place[1])
        canvas.rect(at, 6.5, 8.5, fill, stroke=FAINT, stroke_width=0.2)
    canvas.rect(TILE_AT, *TILE, "none", stroke=INK, stroke_width=0.15, stroke_dasharray="2 1")
    origin = (TILE_AT[0] - column * TILE[0], TILE_AT[1] - row * TILE[1])
    # The plan runs 1 mm past the frame, so that a line on the frame prints whole.
    bleed = ((TILE_AT[0] - 1, TILE_AT[1] - 1), TILE[0] + 2, TILE[1] + 2)
    with canvas.clipped(*bleed), canvas.group(origin):
        draw_plan(canvas, 0.5, 4)
    return canvas


def _hoods() -> Canvas:
    advice = "Print on card. Cut round each cross, fold its four sides down, and tape the corners."
    canvas = label.true_size_page("sixfour template: hoods for the plugs", advice)
    for place, seat in enumerate(lift_off.seats()):
        with canvas.group((50 + 90 * (place % 2), 105 + 95 * (place // 2))):
            draw_hood_top(canvas, seat)
            _draw_hood_sides(canvas)
    return canvas


def draw_hood_top(canvas: Canvas, seat: str) -> None:
    hood = lift_off.HOOD
    canvas.rect((0, 0), hood.width, hood.height, GREEN)
    canvas.text((hood.width / 2, hood.height / 2), seat, 13, "white", bold=True)


def _draw_hood_sides(canvas: Canvas) -> None:
    """The right side is short, and the front and back are notched, since they stand on a module."""
    width, depth, height = lift_off.HOOD.width, lift_off.HOOD.height, lift_off.HOOD_HEIGHT
    edge, short = -lift_off.HOOD.left - 0.5, height - 7
    back = [(0, 0), (0, -height), (edge, -height), (edge, -short), (width, -short), (width, 0)]
    right = [(width, 0), (width + short, 0), (width + short, depth), (width, depth)]
    left = [(0, 0), (-height, 0), (-height, depth), (0, depth)]
    for side in (back, [(x, depth - y) for x, y in back], right, left):
        outline = "M" + "L".join(f"{x:g} {y:g}" for x, y in side) + "Z"
        canvas.path(outline, GREEN, stroke="white", stroke_width=0.25)
