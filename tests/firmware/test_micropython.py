"""The engine and the firmware under real MicroPython, and the journal on real littlefs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.firmware.on_micropython.layouts import every_scenario
from tests.support import micropython
from tests.support.tools import sample

PROGRAMS = Path(__file__).with_name("on_micropython")


@pytest.mark.slow
def test_both_pythons_give_the_same_results(tmp_path):
    for name in ("micro", "c"):
        (tmp_path / name).mkdir()
    micro = json.loads(micropython.run(PROGRAMS / "scripts.py", tmp_path / "micro", heap="64M"))
    command = [sys.executable, "-m", "tests.firmware.on_micropython.scripts", tmp_path / "c"]
    reference = json.loads(subprocess.check_output(command, cwd=micropython.ROOT))
    assert [len(part) for part in reference] == [len(every_scenario()) + 3, 5000, 3000]
    assert micro == reference


@pytest.mark.slow
def test_a_power_cut_at_any_write_loses_nothing_that_was_shown():
    arguments = sample((400, 17), (800, 1))
    tried = json.loads(micropython.run(PROGRAMS / "power_cuts.py", *arguments, heap="64M"))
    print(f"{sum(tried.values())} cuts: {tried}")
    assert set(tried) == {
        "first start", "entry", "undo", "game end", "setting", "archiving", "checkpoint", "pruning",
        "recovery", "repair", "new format", "fix",
    }  # fmt: skip
