"""The firmware's heap, under MicroPython for Unix."""

import itertools
import tempfile
from pathlib import Path

from sixfour.device.flash import bundle
from tests.bench.figure import Figure
from tests.support import games, micropython

WHERE = "real MicroPython, 64-bit Unix build"


def measure():
    entries = "\n".join(itertools.islice(games.entries(1), 40_000))
    with tempfile.TemporaryDirectory() as folder:
        for name, data in bundle.build().files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(data)
        program = Path(__file__).with_name("memory_on_micropython.py")
        printed = micropython.run(
            program, f"{folder}/flash", stdin=entries, path=[folder], heap="1M"
        )
    return map(int, printed.split())


def figures():
    code, after_100, after_1000, idle = measure()
    yield Figure(
        "growth of the live heap from 100 games to 1,000",
        WHERE,
        f"{after_1000 - after_100} bytes ({after_100:,} to {after_1000:,}; {code:,} is code)",
        "none",
        after_1000 <= after_100,
    )
    yield Figure("garbage from 1,000 idle passes", WHERE, f"{idle} bytes", "none", idle == 0)
