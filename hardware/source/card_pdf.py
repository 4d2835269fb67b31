"""Sets the card for the table on the two sides of one sheet."""

import re
from html import escape
from io import BytesIO
from typing import Any

from reportlab import platypus
from reportlab.lib.colors import toColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from . import BuildError, card, tools
from .card_pictures import PodPicture, ScreenRow
from .svg import GREEN, INK, RED

PAGE = (210 * mm, 279 * mm)  # as wide as A4 and as tall as US Letter, so that it fits both
MARGIN = 9 * mm
WIDTH, HEIGHT = PAGE[0] - 2 * MARGIN, PAGE[1] - 2 * MARGIN
FONTS = {"Sans": "Liberation Sans", "Bold": "Liberation Sans:bold", "Pod": "Liberation Mono:bold"}

# In points.
TITLE, STEP, FRONT_TEXT, BACK_HEADING, BACK_TEXT = 24, 16, 14, 13, 10
ACROSS = 4  # screens, on the front
BACK_SCREEN = 25 * mm
GUTTER = 5 * mm
COLUMN = (WIDTH - GUTTER) / 2  # of the back


def pdf() -> bytes:
    for name, pattern in FONTS.items():
        pdfmetrics.registerFont(TTFont(name, tools.run("fc-match", "-f", "%{file}", pattern)))
    pdfmetrics.registerFontFamily("Sans", normal="Sans", bold="Bold")
    file = BytesIO()
    document = platypus.BaseDocTemplate(
        file, pagesize=PAGE, title="sixfour: the card for the table", author="", invariant=True
    )
    columns = [_frame(MARGIN, COLUMN), _frame(MARGIN + COLUMN + GUTTER, COLUMN)]
    document.addPageTemplates(
        [
            platypus.PageTemplate("front", [_frame(MARGIN, WIDTH)], autoNextPageTemplate="back"),
            platypus.PageTemplate("back", columns),
        ]
    )
    document.build([*_front(card.front()), platypus.PageBreak(), *_back(card.back())])
    if document.page != 2:
        raise BuildError("The card no longer fits its two sides. Lower the sizes in card_pdf.py.")
    return file.getvalue()


def _frame(left: float, width: float) -> platypus.Frame:
    return platypus.Frame(left, MARGIN, width, HEIGHT, 0, 0, 0, 0)


def _front(side: card.Front) -> list[platypus.Flowable]:
    story: list[platypus.Flowable] = [_paragraph(f"**{side.title}**", TITLE, GREEN, after=2)]
    story += [_paragraph(f"**{n}**  {step}", STEP) for n, step in enumerate(side.steps, 1)]
    hints = [_paragraph(hint, FRONT_TEXT) for hint in side.hints]
    beside = [PodPicture.WIDTH + 4 * mm, WIDTH - PodPicture.WIDTH - 4 * mm]
    story.append(platypus.Table([[PodPicture(), hints]], beside, style=_padding(0, 3)))
    story.append(_paragraph(f"**{side.screens.heading}.**", FRONT_TEXT, GREEN, after=1))
    pitch, gap = WIDTH / ACROSS, ("RIGHTPADDING", (0, 0), (-1, -1), 6)
    for line in _lines(side.screens.rows):
        cells = [
            [
                ScreenRow(row.screens, pitch - 6 * mm, pitch),
                _paragraph(row.meaning, FRONT_TEXT, after=0),
            ]
            for row in line
        ]
        widths = [pitch * len(row.screens) for row in line]
        story.append(platypus.Table([cells], widths, style=[*_padding(0, 3.2), gap]))
    return story


def _lines(rows: list[card.Row]) -> list[list[card.Row]]:
    """The rows, `ACROSS` screens to a line."""
    lines: list[list[card.Row]] = [[]]
    for row in rows:
        if sum(len(each.screens) for each in [*lines[-1], row]) > ACROSS:
            lines.append([])
        lines[-1].append(row)
    return lines


def _back(blocks: list[card.Screens]) -> list[platypus.Flowable]:
    story: list[platypus.Flowable] = []
    for block in blocks:
        rows = [
            [
                [ScreenRow((screen,), BACK_SCREEN, 0) for screen in row.screens],
                _paragraph(row.meaning, BACK_TEXT, after=0),
            ]
            for row in block.rows
        ]
        style = [*_padding(1, 1), ("ROWBACKGROUNDS", (0, 0), (-1, -1), ["white", "#eef3ef"])]
        widths = [BACK_SCREEN + 3 * mm, COLUMN - BACK_SCREEN - 3 * mm]
        story.append(_paragraph(f"**{block.heading}**", BACK_HEADING, GREEN, after=2))
        if block.note:
            story.append(_paragraph(block.note, BACK_TEXT))
        story.append(platypus.Table(rows, widths, style=style, spaceAfter=4))
    return story


def _padding(across: float, down: float) -> list[Any]:
    every = (0, 0), (-1, -1)
    sizes = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    return [("VALIGN", *every, "TOP"), *((f"{edge}PADDING", *every, sizes[edge]) for edge in sizes)]


def _paragraph(text: str, size: float, colour: str = INK, after: float = 4) -> platypus.Paragraph:
    marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text, quote=False))
    marked = re.sub(r"`(.+?)`", _as_on_a_pod, marked)
    style = ParagraphStyle(
        "",
        fontName="Sans",
        fontSize=size,
        leading=1.15 * size,
        textColor=toColor(colour),
        spaceAfter=after,
    )
    return platypus.Paragraph(marked, style)


def _as_on_a_pod(screen: re.Match[str]) -> str:
    return f'<font name="Pod" color="{RED}">{screen[1].replace(" ", "&nbsp;")}</font>'
