"""Layouts: which parts a table is built from, and on which pins. See docs/building/layouts.md."""

from sixfour.layouts.reading import BUILT_IN, built_in_text, from_stored, load, parse
from sixfour.layouts.schema import (
    MAX7219,
    TM1638,
    Battery,
    Beeper,
    Layout,
    Matrix,
    Own,
    Pod,
    Wire,
)

__all__ = [
    "BUILT_IN",
    "MAX7219",
    "TM1638",
    "Battery",
    "Beeper",
    "Layout",
    "Matrix",
    "Own",
    "Pod",
    "Wire",
    "built_in_text",
    "from_stored",
    "load",
    "parse",
]
