"""Two pods, at N and E, each of which speaks for the far partner too."""

import pytest

from sixfour import layouts
from sixfour.sim.table import Table
from tests.firmware.pods.unwired import UnwiredTable
from tests.firmware.scenarios import begin_fix
from tests.support.keying import key_in, screens, summary, tap

PLAYERS = "undo! hearts hearts hearts hearts won"


@pytest.fixture
def table(tmp_path):
    return UnwiredTable(tmp_path / "flash", "two-pods")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("E hearts", "0-0, N deals, E hearts"),
        ("E hearts; +1 E hearts", "0-0, N deals, W hearts"),
        ("E hearts; +1 E hearts; +14 E hearts", "0-0, N deals, E hearts"),
        ("E hearts; +0.2 E hearts", "0-0, N deals, E hearts"),
        ("E hearts; +16 E hearts; +1 E hearts", "0-0, N deals, E hearts"),
        ("E hearts; +1 E hearts; +1 E clubs", "0-0, N deals, W clubs"),
        ("E hearts; +1 E clubs; +1 E clubs", "0-0, N deals, W clubs"),
        ("E hearts; +1 N hearts; +1 N hearts", "0-0, N deals, E hearts"),
        ("E hearts; +1 E hearts; +1 E alone", "0-0, N deals, W hearts alone"),
        ("E hearts; +1 E alone; +1 E hearts", "0-0, N deals, W hearts alone"),
        ("E alone; +1 E hearts; +1 E hearts", "0-0, N deals, W hearts alone"),
        ("E won; E hearts; +1 E hearts; +1 E undo", "0-1, E deals"),
        ("E hearts; +1 E undo; +1 E hearts", "0-0, N deals, E hearts"),
        ("E hearts; +1 E won; +1 E hearts", "0-1, E deals, E hearts"),
        ("E hearts; +1 E hearts; power-cycle", "0-0, N deals, W hearts"),
        ("rules no_trump=on; N hold clubs; +1 N hold clubs", "0-0, N deals, S no trump"),
        ("rules two_suit=on; N clubs; +1 N hearts; +1 N hearts", "0-0, N deals, S clubs hearts"),
        ("rules seats=NE; N clubs; +1 N clubs", "0-0, N deals, N clubs"),
        ("E hold all5", "0-0, E deals"),
        ("E hold all5; +1 E hold all5", "0-0, W deals"),
        ("E hold all5; +1 E hold all5; +1 E hold all5", "0-0, E deals"),
        ("E hold all5; E hold all5", "0-0, E deals"),
        ("N hold all5; +1 N hold all5", "0-0, S deals"),
    ],
)
def test_the_same_press_again_is_the_partners(table, steps, expected):
    assert summary(key_in(table, steps)) == expected


def test_a_loner_by_the_far_partner_sits_the_near_one_out_and_is_credited(tmp_path):
    table = Table(str(tmp_path / "wired"), layout=layouts.load("two-pods").as_dict())
    tap(table, "E", "hearts hearts alone")
    assert screens(table, "E") == ["PArd HE", "ALonE", "SIt out", "0-HE- 0"]
    assert table.shows("N") == " 0 HE= 0"
    tap(table, "E", "all5")
    assert [hand.plays() for hand in table.app.scorer.scoresheet().hands()] == [
        "W hearts/W alone/W all5"
    ]


def test_a_loner_by_the_near_partner_tells_the_far_one_to_sit_out(table):
    tap(table, "E", "hearts alone")
    assert screens(table, "E") == ["YOU HE", "ALonE", "PArd", "SIt out", "0_HE_ 0"]


def test_the_far_partner_can_defend_alone(table):
    steps = "rules defend_any=on; E hearts; +1 N alone; +1 N alone"
    status = key_in(table, steps)
    assert (status["maker"], status["lone_defender"]) == ("E", "S")


def test_a_fix_can_give_the_call_to_the_far_partner(table):
    key_in(table, f"E hearts; E won; {begin_fix('N', 1)}; +3 E clubs; +1 E clubs; +1 E won")
    assert table.app.scorer.scoresheet().hands()[0].maker == "W"


def test_a_program_names_the_seat_itself(table):
    for _ in range(2):
        table.ask("press", seat="W", key="clubs")
    assert summary(table.ask("status")) == "0-0, N deals, W clubs"


@pytest.mark.parametrize(("seats", "missing"), [("NS", "S"), ("NEW", "W")])
def test_seats_with_no_pod_are_refused_by_name(table, seats, missing):
    assert f"no pod at {missing}" in table.ask("rules", set="seats=" + seats)["error"]


@pytest.mark.parametrize(
    ("presses", "seats", "told"),
    [
        ("N clubs, E clubs, N won", "NE", "2 PLAY"),
        ("N clubs, E clubs, E clubs, N won", "NESW", "no Pod"),
        ("N clubs, E clubs, E clubs, N clubs", "NESW", "4 PLAY"),
    ],
)
def test_the_menu_seats_two_or_four(table, presses, seats, told):
    tap(table, "N", PLAYERS)
    for press in presses.split(", "):
        table.wait(500)
        tap(table, *press.split())
    assert (table.app.scorer.game.rules.seats, table.shows("E").strip()) == (seats, told)


def test_a_notice_for_the_far_partner_follows_the_pods_own(table):
    table.wait(2000)
    table.ask("show", N="tAbLE 1", S="tAbLE 2")
    assert screens(table, "N", 4500) == ["tAbLE 1", "PArd", "tAbLE 2", "0 __  0"]
