"""The sheets of key and LED labels, at true size. Its units are millimetres."""

from collections.abc import Callable

from scorekeeper import wiring

from . import Point, module
from .svg import FAINT, GREEN, INK, RED, Canvas

PAGE = (210, 279)  # as wide as A4 and as tall as US Letter, so that it fits both
CORNERS = [(x, y) for y in (74, 176) for x in (20, 114)]  # of each module's outline
RULER = 100
SIDE, TOP, BOTTOM = 4, 15, 22  # of a bare module's label, round the module
KEY_STRIP = 18.4

SUITS = {  # outlines in a box one unit wide, and their colours
    "spades": (
        "M0 -.5C.15 -.25 .45 -.12 .45 .1C.45 .36 .1 .38 0 .14C-.1 .38 -.45 .36 -.45 .1"
        "C-.45 -.12 -.15 -.25 0 -.5Z M0 0L.2 .5H-.2Z",
        INK,
    ),
    "hearts": (
        "M0 .5C-.15 .25 -.48 .02 -.48 -.22C-.48 -.54 -.08 -.56 0 -.26C.08 -.56 .48 -.54 .48 -.22"
        "C.48 .02 .15 .25 0 .5Z",
        RED,
    ),
    "diamonds": ("M0 -.5L.4 0L0 .5L-.4 0Z", RED),
    "clubs": (
        "M0 -.5a.22 .22 0 1 0 .001 0Z M-.25 -.12a.22 .22 0 1 0 .001 0Z "
        "M.25 -.12a.22 .22 0 1 0 .001 0Z M0 -.2L-.15 .1H.15Z M0 0L-.2 .5H.2Z",
        INK,
    ),
}
# A key's legend, and how much it is narrowed to fit a column 7.66 mm wide.
KEY_WORDS = {
    "alone": ("ALONE", 0.52),
    "won": ("WON", 0.7),
    "all5": ("ALL 5", 0.62),
    "undo": ("UNDO", 0.6),
}
RESULT_KEYS = ("won", "all5")


def bare_sheet() -> Canvas:
    advice = "Cut round the grey outline. The middle strip goes below the digits."
    return _sheet("sixfour labels for bare modules", advice, draw_bare_label)


def case_sheet() -> Canvas:
    advice = "Cut out each pod's three strips, and glue them to its face."
    return _sheet("sixfour labels for printed cases", advice, _case_label)


def _sheet(title: str, advice: str, label: Callable[[Canvas], None]) -> Canvas:
    """Four labels, each measured like the module from the module's top left corner."""
    canvas = true_size_page(title, advice)
    for corner in CORNERS:
        with canvas.group(corner):
            label(canvas)
    return canvas


def true_size_page(title: str, advice: str) -> Canvas:
    """A page that is blank from 56 mm down, below its heading and its scale check."""
    canvas = Canvas(title, *PAGE, unit="mm")
    canvas.text((20, 16), title, 6, anchor="start", bold=True)
    scale = 'Print at 100% ("actual size"), not "fit to page". The ruler must measure 100 mm.'
    for number, line in enumerate((scale, advice)):
        canvas.text((20, 25 + 5.5 * number), line, 3.3, anchor="start")
    with canvas.group((20, 46)):
        _ruler(canvas)
    return canvas


def _ruler(canvas: Canvas) -> None:
    canvas.line([(0, 0), (RULER, 0)], INK, 0.2, **{"class": "ruler"})
    for mark in range(RULER + 1):
        canvas.line([(mark, 0), (mark, -3.5 if mark % 10 == 0 else -1.5)], INK, 0.15)
        if mark % 10 == 0:
            canvas.text((mark, -5.5), str(mark), 2.6)
    for inch in range(4):
        canvas.line([(inch * 25.4, 0), (inch * 25.4, 3.5)], INK, 0.15)
        canvas.text((inch * 25.4, 5.5), str(inch), 2.6)
    canvas.text((RULER + 4, -5.5), "mm", 2.6, anchor="start")
    canvas.text((RULER + 4, 5.5), "inches", 2.6, anchor="start")


def draw_bare_label(canvas: Canvas) -> None:
    width, height = module.point("module_size")
    outline = (width + 2 * SIDE, TOP + height + BOTTOM)
    canvas.rect((-SIDE, -TOP), *outline, "none", rx=4, stroke="#aaa", stroke_width=0.2)
    canvas.rect(
        (0, 0), width, height, "none", stroke=FAINT, stroke_width=0.15, stroke_dasharray=0.4
    )
    canvas.text((width / 2, 12), "the module goes here, keys toward you", 2.8, "#aaa")
    _leds(canvas, -10)  # any nearer, and the module would hide the names from its player
    draw_middle_strip(canvas)
    with canvas.group((0, height + 0.4)):
        _keys(canvas, "key")


def _case_label(canvas: Canvas) -> None:
    width, _ = module.point("module_size")
    _strip(canvas, (0, -10), width, 9.6)
    _leds(canvas, -4.8)
    draw_middle_strip(canvas)
    below_caps = module.point("cap_first")[1] + module.point("cap_size")[1] / 2 + 0.6
    with canvas.group((0, below_caps)):
        _strip(canvas, (-2.4, 0), width + 4.8, KEY_STRIP)
        _keys(canvas, "cap")


def _leds(canvas: Canvas, y: float) -> None:
    for name, (x, _) in zip(wiring.LEDS, module.centres("led"), strict=True):
        if name in SUITS:
            draw_suit(canvas, name, (x, y), 5.4)
        else:
            _stacked(canvas, (x, y), name, 3.4, 0.76)


def middle_strip() -> tuple[Point, Point]:
    """The corners of the strip that lies on the module, below its digits."""
    (left, _), (right, bottom) = module.point("display_from"), module.point("display_to")
    return (left, bottom + 1.2), (right, bottom + 15.8)


def draw_middle_strip(canvas: Canvas) -> None:
    (left, top), (right, bottom) = middle_strip()
    digit, middle = (right - left) / 8, (left + right) / 2
    _strip(canvas, (left, top), right - left, bottom - top)
    for x, word in ((left + digit, "US"), (middle, "TRUMP"), (right - digit, "THEM")):
        canvas.text((x, top + 3.2), word, 3.8, bold=True)
    canvas.text((middle, top + 8.2), "Called trump? Press its suit.", 2.8)
    canvas.text((middle, top + 12), "Took the hand? Press WON or ALL 5, once.", 2.8)


def _keys(canvas: Canvas, kind: str) -> None:
    """The names below the module's keys ("key") or the case's caps ("cap")."""
    places = {name: x for name, (x, _) in zip(wiring.KEYS, module.centres(kind), strict=True)}
    half = module.length(f"{kind}_pitch") / 2
    widen = 2 * half / 7.66
    for name, x in places.items():
        if name in SUITS:
            draw_suit(canvas, name, (x, 3.8), 6)
            continue
        result = name in RESULT_KEYS
        fill = GREEN if result else "#e6e6e6"
        canvas.rect((x - half + 0.2, 0.6), 2 * half - 0.4, 6.2, fill, rx=0.8)
        word, squeeze = KEY_WORDS[name]
        _narrow(canvas, (x, 3.5), word, 3.8, squeeze * widen, "white" if result else INK)
    middle = sum(places[name] for name in RESULT_KEYS) / 2
    canvas.rect((middle - 2 * half + 0.2, 5.4), 4 * half - 0.4, 6.4, GREEN, rx=0.8)
    _narrow(canvas, (middle, 7.5), "the HAND,", 3, 0.9, "white")
    _narrow(canvas, (middle, 10.2), "not a trick", 2.7, 0.95, "white")
    canvas.text((sum(places[suit] for suit in SUITS) / 4, 9.2), "call trump", 3)
    canvas.line([(min(places.values()) - 4, 12.3), (max(places.values()) + 4, 12.3)], FAINT, 0.15)
    first = min(places[name] for name in wiring.SECOND_JOBS)
    canvas.text((first - 6, 15.2), "hold for a second:", 2.7, anchor="end")
    for name, job in wiring.SECOND_JOBS.items():
        _stacked(canvas, (places[name], 15.1), job, 2.6, 0.9)


def _stacked(canvas: Canvas, at: Point, phrase: str, size: float, squeeze: float) -> None:
    """One word to a line, centred on `at`."""
    words = phrase.split()
    for number, word in enumerate(words):
        y = at[1] + size * (number - (len(words) - 1) / 2)
        _narrow(canvas, (at[0], y), word, size, squeeze)


def _strip(canvas: Canvas, at: Point, width: float, height: float) -> None:
    canvas.rect(
        at, width, height, "white", stroke=FAINT, stroke_width=0.15, stroke_dasharray="1.5 1"
    )


def draw_suit(canvas: Canvas, name: str, at: Point, size: float) -> None:
    outline, colour = SUITS[name]
    with canvas.group(at, (size, size)):
        canvas.path(outline, colour, **{"class": name})


def _narrow(
    canvas: Canvas, at: Point, words: str, size: float, squeeze: float, colour: str = INK
) -> None:
    with canvas.group(at, (squeeze, 1)):
        canvas.text((0, 0), words, size, colour, bold=True)
