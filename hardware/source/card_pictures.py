"""The card's pictures: a screen in the firmware's own segments, and a pod."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from scorekeeper import wiring
from scorekeeper.pods import glyphs

from . import card
from .svg import GREEN, INK, RED

LIT, UNLIT, GLASS = "#c01010", "#f3f0ed", "#fffdfb"  # dark on light, to save ink
ASPECT = 0.205  # a screen's height over its width
# The ends of segments a to g, in a digit that is one wide and two high.
SEGMENT_ENDS = (
    (0, 2, 1, 2), (1, 2, 1, 1), (1, 1, 1, 0), (0, 0, 1, 0),
    (0, 0, 0, 1), (0, 1, 0, 2), (0, 1, 1, 1),
)  # fmt: skip
SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
KEY_WORDS = {"alone": "ALONE", "won": "WON", "all5": "ALL 5", "undo": "UNDO"}


class ScreenRow(Flowable):
    """Screens in the order that they show, `pitch` apart."""

    def __init__(self, screens: tuple[str, ...], width: float, pitch: float) -> None:
        super().__init__()
        self.screens, self.screen_width, self.pitch = screens, width, pitch
        self.width, self.height = pitch * (len(screens) - 1) + width, width * ASPECT

    def draw(self) -> None:
        for place, screen in enumerate(self.screens):
            left = place * self.pitch
            draw_screen(self.canv, left, 0, self.screen_width, screen)
            if place:
                self.canv.setFont("Sans", 14)
                gap = self.pitch - self.screen_width
                self.canv.drawCentredString(left - gap / 2, self.height / 2 - 3, "→")


class PodPicture(Flowable):
    WIDTH = 116 * mm
    _COLUMN = 14 * mm

    def __init__(self) -> None:
        super().__init__()
        self.width, self.height = self.WIDTH, 57 * mm

    def draw(self) -> None:
        canvas, left = self.canv, 2 * mm
        canvas.setFillColor("#eef3ef")
        canvas.setStrokeColor(GREEN)
        canvas.roundRect(0, 0, self.width, self.height, 3 * mm, fill=1)
        draw_screen(canvas, 14 * mm, 24.5 * mm, 88 * mm, card.POD_DIGITS)
        for middle, text in ((25, "your score"), (57, "who called, trump"), (92, "their score")):
            self._text(middle * mm, 20 * mm, text, 12)
        for place, (led, key) in enumerate(zip(wiring.LEDS, wiring.KEYS, strict=True)):
            x = left + (place + 0.5) * self._COLUMN
            self._led(x, led)
            self._key(x, key)

    def _led(self, x: float, name: str) -> None:
        self.canv.setFillColor(LIT if name in card.POD_LEDS else "white")
        self.canv.circle(x, 45.6 * mm, 1.7 * mm, fill=1)
        if name in SUITS:
            self._text(x, 49.5 * mm, SUITS[name], 16, _ink(name))
        for line, word in enumerate(reversed(name.split()) if name not in SUITS else ()):
            self._text(x, (48.8 + 3.7 * line) * mm, word, 11)

    def _key(self, x: float, name: str) -> None:
        self.canv.setFillColor("white")
        self.canv.roundRect(x - 6.6 * mm, 7 * mm, 13.2 * mm, 10.5 * mm, 1.5 * mm, fill=1)
        if name in SUITS:
            self._text(x, 9.5 * mm, SUITS[name], 24, _ink(name))
        else:
            self._text(x, 11 * mm, KEY_WORDS[name], 10, font="Bold")
        if job := wiring.SECOND_JOBS.get(name):
            self._text(x, 2.6 * mm, job, 9.5)
        elif name == "diamonds":
            self._text(x, 2.6 * mm, "held for a second:", 9.5)

    def _text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, font: str = "Sans"
    ) -> None:
        self.canv.setFillColor(colour)
        self.canv.setFont(font, size)
        self.canv.drawCentredString(x, y, text)


def draw_screen(canvas: Canvas, x: float, y: float, width: float, text: str) -> None:
    digits = bytearray(8)
    glyphs.draw(digits, text)
    height, pitch = width * ASPECT, width / 8.3
    across, up, stroke = 0.56 * pitch, 0.34 * height, 0.17 * pitch
    canvas.saveState()
    canvas.translate(x, y)
    canvas.setLineWidth(0.5)
    canvas.setStrokeColor("#8a8580")
    canvas.setFillColor(GLASS)
    canvas.roundRect(0, 0, width, height, 0.1 * height, fill=1)
    canvas.setLineWidth(stroke)
    canvas.setLineCap(1)
    for lit in (False, True):
        canvas.setStrokeColor(LIT if lit else UNLIT)
        for place, digit in enumerate(digits):
            left, bottom = (place + 0.37) * pitch, height / 2 - up
            for bit, (x1, y1, x2, y2) in enumerate(SEGMENT_ENDS):
                if bool(digit >> bit & 1) == lit:
                    # Each stops short of its corners, as a real segment does.
                    dx, dy = 0.62 * stroke * (x2 - x1), 0.62 * stroke * (y2 - y1)
                    start = left + x1 * across + dx, bottom + y1 * up + dy
                    canvas.line(*start, left + x2 * across - dx, bottom + y2 * up - dy)
    # Unseen, for a search or a screen reader.
    words = canvas.beginText(0, height / 3)
    words.setFont("Pod", height / 2)
    words.setTextRenderMode(3)
    words.textOut(text.strip() + " ")
    canvas.drawText(words)
    canvas.restoreState()


def _ink(suit: str) -> str:
    return RED if suit in ("hearts", "diamonds") else INK
