"""Plays a key script from a file, and says how the table ended up."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from scorekeeper.wiring import LEDS
from sixfour.inputs import text
from sixfour.layouts import Layout
from sixfour.sim import script
from sixfour.sim.table import Table, read_digits
from sixfour.text.status import status

LARGEST_SCRIPT = 1_000_000


def play_file(
    name: str, encoding: str | None = None, layout: Layout | None = None
) -> dict[str, Any]:
    """Play a script on an empty flash. `-` is standard input."""
    decoded = text.decode(text.read_file(Path(name), LARGEST_SCRIPT), encoding)
    for note in decoded.notes:
        print(note, file=sys.stderr)  # standard output may be JSON
    steps = script.parse(decoded.text)
    with tempfile.TemporaryDirectory(prefix="sixfour-") as flash:
        return script.play(Table(flash, layout=layout.as_dict() if layout else None), steps)


def describe(result: dict[str, Any]) -> str:
    lines = [status(result)]
    for seat, pod in result["pods"].items():
        lit = ", ".join(name for name, on in zip(LEDS, pod["leds"]) if on)
        lines.append(f"pod {seat} [{read_digits(pod['digits'])}] {lit}".rstrip())
    return "\n".join(lines)
