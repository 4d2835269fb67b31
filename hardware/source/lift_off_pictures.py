"""The guide's pictures of the lift-off board itself, and of the variation with long cables."""

from . import Point, label, lift_off, module, pins, template
from .lift_off import SIZE, THICKNESS, WALL_HEIGHT, WALL_LENGTH, Box
from .svg import FAINT, GREEN, INK, RED, Canvas

BREADBOARD = Box(-27.5, -41, 55, 82)

_WOOD, _WALL, _BLUE = "#f0dfbd", "#c9a66b", "#1d4f91"


def tiles_picture() -> Canvas:
    canvas = Canvas("The nine tiles, taped together", 540, 700)
    with canvas.group((45, 30)):
        width, height = template.TILE
        for number in range(template.ROWS * template.COLUMNS):
            x, y = width * (number % template.COLUMNS), height * (number // template.COLUMNS)
            canvas.rect((x, y), width, height, "none", stroke=FAINT, stroke_dasharray="5 4")
            canvas.text((x + 16, y + 18), str(number + 1), 18, GREEN, bold=True)
        template.draw_plan(canvas, 1.8, 10)
    canvas.text((270, 656), "Cut the red lines. Prick through the corners of the blue ones.", 16)
    canvas.text((270, 680), "The grey diagonals must run straight across every join.", 16)
    return canvas


def walls_picture() -> Canvas:
    canvas = Canvas("The four walls, under the top", 640, 700)
    with canvas.group((320, 270)):
        _underside(canvas)
        canvas.text((0, -12), "Each wall's end meets the side of the next.", 16)
        canvas.text((0, 12), "Leave the same margin all round: about 10 mm.", 16)
    canvas.text((320, 560), "From the N side, the right way up", 16, bold=True)
    with canvas.group((320, 590)):
        outer = WALL_LENGTH + THICKNESS
        canvas.rect((-outer / 2, THICKNESS), outer, WALL_HEIGHT, _WALL, stroke=FAINT)
        canvas.rect((-SIZE / 2, 0), SIZE, THICKNESS, _WOOD, stroke=FAINT)
        width, height = lift_off.USB_NOTCH
        canvas.rect((-width / 2, THICKNESS + WALL_HEIGHT - height), width, height + 1, "white")
        canvas.text((0, 62), "The notch is on the edge that stands on the table.", 16)
    return canvas


def underside_picture() -> Canvas:
    canvas = Canvas("Everything in place under the board", 640, 560)
    with canvas.group((320, 270)):
        _underside(canvas)
        canvas.line([(0, -45), (0, -232)], INK, 3, stroke_dasharray="6 4")
        canvas.text((6, -120), "USB, if used", 13, anchor="start")
        for pod in pins.pods():
            route = cable_route(pod)
            canvas.line(route, INK, 8)
            canvas.line(route, "#f58a1f", 6, **{"class": "cable"})
            for x, y in route[1:-1]:
                canvas.rect((x - 9, y - 9), 18, 18, "#fffbe0", stroke=FAINT, opacity=0.85)
        (x, y), sound = _turned_over(lift_off.SWITCH_WINDOW).middle, lift_off.SOUND_HOLE
        canvas.line([(x + 50, y - 20), (-40, 80), (-20, 36)], RED, 3)
        canvas.rect((x - 14, y - 36), 69, 48, INK, rx=3)
        canvas.text((x + 20, y - 20), "3 × AA,", 13, "white")
        canvas.text((x + 20, y - 4), "lid outward", 12, "white")
        x, y = _turned_over(sound).middle
        canvas.line([(x, y), (20, 100), (-10, 36)], "#9b59b6", 3)
        canvas.circle((x, y), 8, INK)
        canvas.text((x, y + 20), "piezo", 13)
        canvas.rect(BREADBOARD[:2], *BREADBOARD[2:], "#fbfaf6", stroke=FAINT, rx=3)
        canvas.rect((-10.5, -40), 21, 51, GREEN, rx=1)
        canvas.rect((-4, -42), 8, 7, "#cfd3d6")
    canvas.text((320, 542), "Seen from below, so E is on the left. The pale squares are tape.", 16)
    return canvas


def cable_route(pod: pins.Pod) -> list[Point]:
    """From the breadboard to the pod's slot, seen from below."""
    side = -1 if pod.on_left else 1
    y = BREADBOARD.top + 2.54 * (1 + pins.row(pod.pins["CLK"]))
    end = _turned_over(lift_off.at_seat(pod.seat, lift_off.SLOT)).middle
    round_the_end = [(55 * side, 62)] if end[1] > 100 else []
    return [(20 * side, y), (55 * side, y), *round_the_end, (0.85 * end[0], 0.85 * end[1]), end]


def pod_picture() -> Canvas:
    canvas = Canvas("A pod on the board, before and after its hood", 980, 500)
    for left, hooded in ((110, False), (590, True)):
        with canvas.group((left, 95), (4.2, 4.2)):
            canvas.rect((-22, -18), 108, 98, _WOOD)
            outline = lift_off.label_box()
            canvas.rect(outline[:2], *outline[2:], "white", rx=4)
            label.draw_bare_label(canvas)
            module.draw_board(canvas)
            module.draw_parts(canvas)
            label.draw_middle_strip(canvas)
            slot = lift_off.SLOT
            canvas.rect(slot[:2], *slot[2:], "#3a3a3a")
            for place, (_, colour) in enumerate(module.WIRES.values()):
                x, y = module.header_pin(place)
                canvas.line([(slot.middle[0], y), (x, y)], colour, 1.5)
                canvas.rect((x - 1.2, y - 1.2), 2.4, 2.4, INK)
            if hooded:
                with canvas.group(lift_off.HOOD[:2]):
                    template.draw_hood_top(canvas, "S")
    canvas.text((245, 465), "The cable comes up through its slot,", 17)
    canvas.text((725, 465), "and the hood covers the slot and the plugs.", 17)
    return canvas


def _underside(canvas: Canvas) -> None:
    canvas.rect((-SIZE / 2, -SIZE / 2), SIZE, SIZE, _WOOD, stroke=FAINT)
    for _, box in lift_off.holes():
        hole = _turned_over(box)
        canvas.rect(hole[:2], *hole[2:], "white", stroke=INK)
    outer = (WALL_LENGTH + THICKNESS) / 2
    for seat, turn in lift_off.TURNS.items():
        with canvas.group((0, 0), angle=-turn):
            canvas.rect((-outer, outer - THICKNESS), WALL_LENGTH, THICKNESS, _WALL, stroke=INK)
            with canvas.group((0, SIZE / 2 + 18), angle=turn):
                canvas.text((0, 0), seat, 24, bold=True)
    width = lift_off.USB_NOTCH[0]
    canvas.rect((-width / 2, -outer), width, THICKNESS, "white", stroke=INK)


def _turned_over(box: Box) -> Box:
    """With N still at the top."""
    return box._replace(left=-box.left - box.width)


def table_picture() -> Canvas:
    canvas = Canvas("The pods round the table, seen from above", 560, 500)
    canvas.rect((90, 50), 380, 380, GREEN, rx=22)
    dashes = {"stroke_dasharray": "7 5"}
    for place, pod in enumerate(pins.pods()):
        with canvas.group((280, 240), angle=90 * place):
            canvas.line([(0, -30), (70, -100), (70, -190)], "white", 3, **dashes)
            canvas.line([(70, -190), (70, -198), (54, -198), (54, -150), (40, -150)], "#f58a1f", 4)
            canvas.rect((-40, -178), 80, 54, _BLUE, stroke="white", rx=4)
            canvas.rect((-32, -148), 64, 15, INK)
            for key in range(8):
                canvas.circle((-28 + 8 * key, -169), 2.8, "white")
            with canvas.group((0, -214), angle=-90 * place):
                canvas.text((0, 0), pod.seat, 28, bold=True)
    canvas.rect((235, 205), 90, 70, GREEN, stroke="white", stroke_width=2, **dashes)
    canvas.text((280, 230), "Pico,", 15, "white")
    canvas.text((280, 250), "underneath", 15, "white")
    canvas.text((280, 486), "Clockwise from above, with each pod's keys toward its player.", 16)
    return canvas
