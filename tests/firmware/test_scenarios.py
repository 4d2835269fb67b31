import pytest

from euchre import SETTINGS
from scorekeeper.wiring import LEDS
from tests.firmware.pods.unwired import UnwiredTable
from tests.firmware.scenarios import (
    FIXES,
    HOUSE_RULES,
    MENDING,
    POD_SLIPS,
    REGIONAL,
    SHOWN_ELSEWHERE,
    SLIPS,
    STANDARD,
    fix_script,
)
from tests.support.keying import key_in, summary

# These go through the pins where the two Pythons are compared.
OTHERS = REGIONAL | SLIPS | POD_SLIPS | MENDING
ON_THE_PODS = [each.name for each in SETTINGS if each.label and each.name not in SHOWN_ELSEWHERE]


@pytest.mark.parametrize("name", STANDARD)
def test_through_the_pins(table, name):
    steps, expected = STANDARD[name]
    assert summary(key_in(table, steps)) == expected


@pytest.mark.parametrize("name", OTHERS)
def test_a_rarer_game_or_a_slip(tmp_path, name):
    steps, expected = OTHERS[name]
    assert summary(key_in(UnwiredTable(tmp_path / "flash"), steps)) == expected


@pytest.mark.parametrize("name", FIXES)
def test_a_fix_through_the_pins(table, name):
    status = key_in(table, fix_script(name))
    games = "-".join(str(status["games_won"][side]) for side in table.app.scorer.game.sides)
    assert (summary(status), games) == FIXES[name][-2:]


@pytest.mark.parametrize("name", ON_THE_PODS)
def test_each_setting_changes_the_game_and_survives_power_loss(tmp_path, name):
    rules, steps, expected, when_ignored = HOUSE_RULES[name]
    others = " ".join(rule for rule in rules.split() if not rule.startswith(name))
    status = key_in(UnwiredTable(tmp_path / "on"), f"rules {rules}; power-cycle; {steps}")
    plain = key_in(UnwiredTable(tmp_path / "off"), f"rules {others or 'seats=NESW'}; {steps}")
    assert (summary(status), summary(plain)) == (expected, when_ignored)
    assert expected != when_ignored


def test_the_second_suit_may_come_late(table):
    assert key_in(table, "rules two_suit=on; S clubs; S hearts")["second_trump"] == "hearts"


@pytest.mark.parametrize(
    ("steps", "games"),
    [
        ("E all5", 2),
        ("E all5; power-cycle; E undo", 0),
        ("N won; E all5", 1),
        ("E all5; rules slams=off; power-cycle; E undo", 0),
    ],
)
def test_a_slam_counts_twice(table, steps, games):
    assert key_in(table, "rules slams=on points_to_win=2; " + steps)["games_won"]["EW"] == games


@pytest.mark.parametrize(("rule", "leader"), [("dealers_left", "S"), ("loners_left", "N")])
def test_the_lead_light_against_a_loner(table, rule, leader):
    pods = key_in(table, f"rules loner_lead={rule}; W clubs; +1 W alone")["pods"]
    assert [seat for seat in pods if pods[seat]["leds"][LEDS.index("your lead")]] == [leader]
