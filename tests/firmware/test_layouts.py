"""Every scenario on every built-in layout, through its pins."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sixfour import layouts
from sixfour.sim.table import Table
from tests.firmware.on_micropython.layouts import every_scenario, play
from tests.support import micropython
from tests.support.keying import key_in, logged

SCENARIOS = every_scenario()
# In these, one partner works the menu while the other plays on, so each needs a pod.
NEED_FOUR_PODS = (
    "a slow UNDO, spades and WON",
    "only the opener takes a hand out",
    "a fix closes another pod's menu",
)


def on_cpython(folder, layout):
    command = [sys.executable, "-m", "tests.firmware.on_micropython.layouts", folder]
    return subprocess.check_output(command, input=layout, text=True, cwd=micropython.ROOT)


def on_micropython(folder, layout):
    program = Path(__file__).with_name("on_micropython") / "layouts.py"
    return micropython.run(program, folder, stdin=layout, heap="64M")


@pytest.mark.slow
@pytest.mark.parametrize("run", [on_cpython, on_micropython])
@pytest.mark.parametrize("name", layouts.BUILT_IN)
def test_every_scenario_that_a_layout_has_the_seats_for(tmp_path, name, run):
    results = json.loads(run(tmp_path, layouts.load(name).stored().decode()))
    expected = {scenario: ending for scenario, (_, ending) in SCENARIOS.items()}
    if name == "two-pods":
        for scenario, (steps, _) in SCENARIOS.items():
            is_refused = "seats=" in steps and "seats=NE;" not in steps
            assert is_refused == ("has no pod at" in results[scenario]), scenario
            if is_refused or scenario in NEED_FOUR_PODS:
                del results[scenario], expected[scenario]
    assert len(results) > 130 and results == expected


@pytest.mark.parametrize("scenario", ["a lone march", "a hand went to the wrong side"])
@pytest.mark.parametrize("name", layouts.BUILT_IN)
def test_a_few_of_them_quickly(tmp_path, name, scenario):
    steps, expected = SCENARIOS[scenario]
    assert play(str(tmp_path), layouts.load(name).as_dict(), steps) == expected


def test_on_two_pods_a_far_partners_loner_is_credited_to_that_partner(tmp_path):
    table = Table(str(tmp_path), layout=layouts.load("two-pods").as_dict())
    key_in(table, "E clubs; +1 E clubs; +1 E alone")
    game = table.app.journal.game
    assert (game.maker, game.alone, list(game.sitting_out())) == ("W", True, ["E"])
    assert table.shows("E") == " 0-CL- 0"  # the player beside the pod sits out
    assert key_in(table, "E all5")["scores"] == {"NS": 0, "EW": 4}
    assert logged(table)[-3:] == ["W clubs", "W alone", "W all5"]


def test_on_buttons_a_key_that_is_down_shows_even_where_its_light_was_lit(tmp_path):
    table = Table(str(tmp_path), layout=layouts.load("buttons").as_dict())
    lit = key_in(table, "E hearts")["pods"]["S"]["leds"]
    for key, place in (("hearts", 1), ("clubs", 3)):
        table.set_key("S", key, True)
        table.run(30)
        assert table.displays["S"].leds() == [on ^ (at == place) for at, on in enumerate(lit)]
        table.set_key("S", key, False)
        table.wait(10_000)
