"""The things that a circuit board is made of. KiCad's own Python imports this, and no library."""

from typing import NamedTuple

from . import Point


class Part(NamedTuple):
    reference: str
    value: str
    footprint: str
    at: Point  # of its first pad
    angle: int  # degrees anticlockwise
    nets: list[str]  # in pad order; "" for a pad that is joined to nothing


class Track(NamedTuple):
    net: str
    width: float
    points: list[Point]


class Lettering(NamedTuple):
    text: str
    at: Point
    size: float = 1.0
    angle: int = 0


class KeepOut(NamedTuple):
    """A rectangle with no copper on either side."""

    name: str
    start: Point
    end: Point


Item = Part | Track | Lettering | KeepOut


class Design(NamedTuple):
    width: float
    height: float
    items: list[Item]
