"""The wiring diagram of a layout with a matrix of buttons and MAX7219 displays."""

from scorekeeper import wiring
from sixfour import layouts

from . import BuildError, Point, jumpers, pins
from .svg import FAINT, GREEN, INK, RED, Canvas

BUFFER = "74AHCT245"
STEP = 28
PICO_EDGE, BUFFER_LEFT, BUFFER_RIGHT = 190, 330, 530
DISPLAY_TOP, MATRIX_TOP = 250, 590

_SIGNAL, _GROUND = "#2f5fc4", "#333333"
_LINE_COLOURS = {"clk": "#2ba84a", "din": "#c98a00", "load": "#9b59b6"}
_NOTES = (
    "Lines join only at dots. Join every point marked 5 V, and every point marked GND.",
    "5 V goes to the buffer and the displays, and never to a button or a GP pin.",
    "Use each display's input end, marked DIN. Its CS pin is the layout's load.",
)

Pods = list[tuple[str, layouts.Matrix, layouts.MAX7219]]


def wiring_picture(name: str) -> Canvas:
    layout = pins.layout(name)
    pods = [
        (pod.seat, pod.keypad, pod.display)
        for pod in layout.pods
        if isinstance(pod.keypad, layouts.Matrix) and isinstance(pod.display, layouts.MAX7219)
    ]
    shared = {(keys.columns, display.clk, display.din) for _, keys, display in pods}
    if len(shared) != 1 or not layout.beeper:
        raise BuildError(f"The drawing of {name} expects shared lines and a beeper.")
    canvas = Canvas(f"sixfour wiring: {name}", 1240, 1270)
    canvas.text((620, 26), f"sixfour wiring: {name}", 22, bold=True)
    canvas.rect((30, 60), PICO_EDGE - 30, 1100, GREEN, rx=8)
    with canvas.group((52, 610), angle=-90):
        canvas.text((0, 0), "Raspberry Pi Pico, powered by USB", 19, "white")
    for place, (pin, rail) in enumerate(((pins.VBUS, "5 V"), (pins.GROUNDS[-1], "GND"))):
        _rail(canvas, _pico_pin(canvas, pin, 84 + STEP * place), (30, 0), rail)
    _displays(canvas, pods)
    _matrix(canvas, pods)
    _beeper(canvas, layout.beeper.pin, 1130)
    for number, note in enumerate(_NOTES):
        canvas.text((30, 1192 + 25 * number), note, 17, RED if number == 1 else INK, "start")
    return canvas


def _displays(canvas: Canvas, pods: Pods) -> None:
    first = pods[0][2]
    lines = [("clk", first.clk), ("din", first.din), *(("load", pod[2].load) for pod in pods)]
    outputs = _buffer(canvas, lines)
    for place, (seat, _, _) in enumerate(pods):
        left, top = 640 + 148 * place, 70
        canvas.rect((left, top), 140, 110, "#1d4f91", rx=6)
        canvas.text((left + 70, top + 22), f"{seat} display", 17, "white", bold=True)
        canvas.text((left + 70, top + 54), "8.8.8.8.8.8.8.8.", 17, "#ff8a80")
        sources = {"DIN": ("din", 1), "CS": ("load", 2 + place), "CLK": ("clk", 0)}
        for number, name in enumerate(("VCC", "GND", "DIN", "CS", "CLK")):
            x = left + 16 + 27 * number
            canvas.text((x, top + 98), name, 10.5, "white")
            if name not in sources:
                _rail(canvas, (x, top + 110), (0, 16), "5 V" if name == "VCC" else "GND", 11)
                continue
            kind, output = sources[name]
            corner = (x, outputs[output][1])
            _wire(canvas, [outputs[output], corner, (x, top + 110)], _LINE_COLOURS[kind])
            canvas.circle(corner, 4.5, _LINE_COLOURS[kind])


def _buffer(canvas: Canvas, lines: list[tuple[str, int]]) -> list[Point]:
    """Draws the chip and its inputs, and returns the places of its outputs."""
    top = DISPLAY_TOP - 3 * STEP
    canvas.rect((BUFFER_LEFT, top), BUFFER_RIGHT - BUFFER_LEFT, 12.8 * STEP, INK, rx=6)
    canvas.text((430, top + 12 * STEP), BUFFER, 18, "white", bold=True)
    outputs: list[Point] = []
    for channel in range(8):
        y = DISPLAY_TOP + STEP * channel
        inward = _buffer_pin(canvas, f"A{channel + 1}", 2 + channel, y)
        outputs.append(_buffer_pin(canvas, f"B{channel + 1}", 18 - channel, y))
        if channel < len(lines):
            kind, gpio = lines[channel]
            _wire(canvas, [_pico_pin(canvas, pins.of_gpio(gpio), y), inward], _LINE_COLOURS[kind])
        else:
            _rail(canvas, inward, (-30, 0), "GND")  # an unused input must not float
    for name, pin, row, rail in (
        ("DIR", 1, -1, "5 V"),
        ("GND", 10, 8, "GND"),
        ("VCC", 20, -2, "5 V"),
        ("OE", 19, -1, "GND"),
    ):
        at = _buffer_pin(canvas, name, pin, DISPLAY_TOP + STEP * row)
        _rail(canvas, at, (-30 if pin <= 10 else 30, 0), rail)
    canvas.text((430, top + 13.4 * STEP), "Put 100 nF across pins 20 and 10.", 15)
    return outputs


def _buffer_pin(canvas: Canvas, name: str, pin: int, y: float) -> Point:
    x, inset, anchor = (BUFFER_LEFT, 8, "start") if pin <= 10 else (BUFFER_RIGHT, -8, "end")
    canvas.text((x + inset, y), f"{name} ({pin})", 14, "white", anchor)
    return x, y


def _matrix(canvas: Canvas, pods: Pods) -> None:
    rows = [MATRIX_TOP + 8 * STEP + 60 + 66 * place for place in range(len(pods))]
    for (seat, keys, _), y in zip(pods, rows, strict=True):
        _wire(canvas, [_pico_pin(canvas, pins.of_gpio(keys.row), y), (1160, y)], "#c2410c")
        canvas.text((1172, y), f"{seat} row", 17, anchor="start", bold=True)
    for place, (key, gpio) in enumerate(zip(wiring.KEYS, pods[0][1].columns, strict=True)):
        x, y = 300 + 113 * place, MATRIX_TOP + STEP * (7 - place)
        start = _pico_pin(canvas, pins.of_gpio(gpio), y)
        _wire(canvas, [start, (x, y), (x, rows[-1] - 30)], _SIGNAL)
        canvas.text((x + 42, rows[0] - 62), key, 15, bold=True)
        for row in rows:
            ends = [(x, row - 30), (x + 42, row - 30), (x + 42, row)]
            canvas.line(ends, FAINT, 2.5, **{"class": "button"})
            canvas.circle(ends[0], 4.5, _SIGNAL)
            canvas.circle(ends[2], 4.5, "#c2410c")
            canvas.circle(ends[1], 17, "#d9d9d9", stroke=INK)
            canvas.circle(ends[1], 12, RED if key in ("hearts", "diamonds") else "white")


def _beeper(canvas: Canvas, gpio: int, y: float) -> None:
    _wire(canvas, [_pico_pin(canvas, pins.of_gpio(gpio), y), (300, y)], _SIGNAL)
    _wire(canvas, [(380, y), (440, y)], _SIGNAL)
    for left, name in ((300, jumpers.BEEPER_SERIES), (440, jumpers.PIEZO)):
        canvas.line([(left, y), (left + 80, y)], INK, 1, **{"class": name})
        canvas.rect((left, y - 14), 80, 28, "#f3f0e8", stroke=INK, rx=4)
        canvas.text((left + 40, y), name, 15)
    _rail(canvas, (520, y), (30, 0), "GND")


def _pico_pin(canvas: Canvas, pin: int, y: float) -> Point:
    canvas.text((PICO_EDGE - 8, y), f"{pins.PICO[pin]}, pin {pin}", 14, "white", "end")
    return PICO_EDGE, y


def _rail(canvas: Canvas, at: Point, stub: Point, name: str, size: float = 14) -> None:
    colour = _GROUND if name == "GND" else RED
    canvas.line([at, (at[0] + stub[0], at[1] + stub[1])], colour, 3, **{"class": name})
    canvas.text((at[0] + 1.65 * stub[0], at[1] + 1.65 * stub[1]), name, size, colour, bold=True)


def _wire(canvas: Canvas, points: list[Point], colour: str) -> None:
    canvas.line(points, colour, 3, **{"class": "wire"})
