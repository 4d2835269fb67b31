"""Reads the layout that `sixfour flash` has checked and stored. See docs/building/layouts.md."""

import json

from euchre import SEATS
from scorekeeper import const
from scorekeeper.wiring import POD_PINS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Layout: TypeAlias = dict[str, Any]

VERSION = 1

_ENOENT = const(2)


def load(path: str) -> "Layout":
    """A layout that cannot be read is an error, since other pins could be wired to anything."""
    try:
        with open(path) as file:
            layout: Layout = json.loads(file.read())
    except OSError as error:
        if error.args[0] != _ENOENT:
            raise
        return default()
    except ValueError:
        layout = {}
    if not isinstance(layout, dict) or layout.get("version") != VERSION:
        raise ValueError("the layout is damaged or too new; run `sixfour flash --layout` again")
    return layout


def default() -> "Layout":
    """A device with no layout has a TM1638 at each seat, and nothing else."""
    pods = []
    for seat in SEATS:
        stb, clk, dio = POD_PINS[seat]
        pods.append(
            {"seats": seat, "keypad": {"part": "tm1638", "stb": stb, "clk": clk, "dio": dio}}
        )
    return {"version": VERSION, "pod": pods}
