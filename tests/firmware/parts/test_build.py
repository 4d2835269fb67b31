import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from scorekeeper import parts
from sixfour import layouts
from tests.support import micropython

LOADED = """
import json, sys
from sixfour.sim.table import Table
Table(sys.argv[1], layout=json.load(sys.stdin)).press("N", "won")
print(json.dumps([name for name in sys.modules if name.startswith("scorekeeper.p")]))
"""


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (None, {"tm1638"}),
        ("two-pods", {"tm1638", "beeper", "battery", "power"}),
        ("buttons", {"matrix", "max7219", "beeper"}),
    ],
)
def test_a_board_loads_only_its_layouts_parts(tmp_path, name, expected):
    layout = layouts.load(name).stored().decode() if name else "null"
    loaded = json.loads(micropython.run("-c", LOADED, tmp_path / "flash", stdin=layout))
    optional = [each for each in loaded if ".parts." in each or each.endswith(".power")]
    assert {each.rpartition(".")[2] for each in optional} == expected


@pytest.mark.parametrize("name", layouts.BUILT_IN)
def test_an_idle_pass_leaves_no_garbage_and_a_score_is_drawn_without_the_heap(tmp_path, name):
    program = Path(__file__).parents[1] / "on_micropython/idle.py"
    stored = layouts.load(name).stored().decode()
    assert micropython.run(program, tmp_path / "flash", stdin=stored).split() == ["0", "0"]


def test_a_builders_class_is_given_its_pins_and_options(monkeypatch):
    monkeypatch.setitem(sys.modules, "myparts", SimpleNamespace(Panel=dict))
    part = {"part": "own", "class": "myparts.Panel", "pins": {"ready": 6}}
    part |= {"shared_pins": {"sda": 0}, "options": {"address": 60}}
    [(seats, keypad, display)] = parts.build({"pod": [{"seats": "NS", "keypad": part}]}, 0, 0).pods
    assert (seats, keypad) == ("NS", {"ready": 6, "sda": 0, "address": 60}) and display is keypad


def test_a_part_from_a_later_release_is_named():
    with pytest.raises(ValueError, match="ht16k33"):
        parts.build({"pod": [{"seats": "N", "keypad": {"part": "ht16k33"}}]}, None, None)
