"""A small SVG canvas. The same calls always give the same text, so tests can compare files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape

from . import Point

INK, FAINT, RED, GREEN = "#1c1c1c", "#6b6b6b", "#c81e1e", "#14663c"
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"  # all three have the same widths

Style = str | float


class Canvas:
    def __init__(
        self, title: str, width: float, height: float, unit: str = "", paper: str = "white"
    ) -> None:
        self._lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}{unit}" '
            f'height="{height:g}{unit}" viewBox="0 0 {width:g} {height:g}" font-family="{FONT}">',
            f"<title>{escape(title)}</title>",
        ]
        if paper:
            self.rect((0, 0), width, height, paper)  # for pages with a dark background

    def __str__(self) -> str:
        return "\n".join([*self._lines, "</svg>", ""])

    @contextmanager
    def group(self, at: Point, scale: Point = (1, 1), angle: float = 0) -> Iterator[None]:
        transform = f"translate({_pair(at)}) rotate({angle:g}) scale({_pair(scale)})"
        self._lines.append(f'<g transform="{transform}">')
        yield
        self._lines.append("</g>")

    @contextmanager
    def clipped(self, at: Point, width: float, height: float) -> Iterator[None]:
        name = f"clip{len(self._lines)}"
        box = _attributes(x=at[0], y=at[1], width=width, height=height)
        self._lines.append(f'<clipPath id="{name}"><rect {box}/></clipPath>')
        self._lines.append(f'<g clip-path="url(#{name})">')
        yield
        self._lines.append("</g>")

    def rect(self, at: Point, width: float, height: float, fill: str, **style: Style) -> None:
        self._add("rect", x=at[0], y=at[1], width=width, height=height, fill=fill, **style)

    def circle(self, at: Point, radius: float, fill: str, **style: Style) -> None:
        self._add("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **style)

    def path(self, outline: str, fill: str, **style: Style) -> None:
        self._add("path", d=outline, fill=fill, **style)

    def line(self, points: Sequence[Point], colour: str, width: float, **style: Style) -> None:
        style |= {"stroke": colour, "stroke_width": width, "stroke_linejoin": "round"}
        self._add("polyline", points=" ".join(map(_pair, points)), fill="none", **style)

    def text(
        self,
        at: Point,
        words: str,
        size: float,
        colour: str = INK,
        anchor: str = "middle",
        bold: bool = False,
    ) -> None:
        """Writes one line, with `at` halfway up its capitals."""
        place = _attributes(x=at[0], y=at[1] + 0.35 * size, font_size=size, text_anchor=anchor)
        weight = ' font-weight="bold"' if bold else ""
        self._lines.append(f'<text {place} fill="{colour}"{weight}>{escape(words)}</text>')

    def _add(self, tag: str, **attributes: Style) -> None:
        self._lines.append(f"<{tag} {_attributes(**attributes)}/>")


def _attributes(**attributes: Style) -> str:
    return " ".join(
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in attributes.items()
    )


def _pair(point: Point) -> str:
    return ",".join(map(_number, point))


def _number(value: float) -> str:
    return f"{round(value, 3):g}"
