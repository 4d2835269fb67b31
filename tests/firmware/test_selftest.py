import pytest

from sixfour import layouts
from sixfour.sim.table import Table
from tests.support.builder import Builder
from tests.support.keying import key_in, screens, tap


def run(table, **faults):
    builder = Builder(table, **faults)
    table.ask("selftest", start=True)
    for _ in range(200):
        report = table.ask("selftest")
        if report["state"] != "running":
            return report["faults"]
        builder.act()
    raise AssertionError("the self-test never ended")


def test_a_sound_table_passes_and_its_game_is_untouched(table):
    before = key_in(table, "E all5; N hearts")
    assert run(table) == []
    assert table.shows("W") == "ALL Good"
    tap(table, "W", "won")
    assert key_in(table, "") == before


def test_it_starts_from_a_pod_and_lights_one_pod_at_a_time(table):
    tap(table, "S", "undo! spades won")
    assert table.pods()["N"] == {"digits": [0xFF] * 8, "leds": [1] * 8}
    assert all(table.pods()[seat] == {"digits": [0] * 8, "leds": [0] * 8} for seat in "ESW")
    assert screens(table, "N", 5000) == ["88888888", "SEAt n", "PrESS 1"]
    tap(table, "E", "undo!")
    assert (table.shows("N"), table.ask("selftest")["state"]) == (" 0 __  0", "stopped")


def test_no_pod(table):
    table.plug("E", False)
    assert run(table) == [{"seat": "E", "fault": "missing"}]
    assert table.shows("N") == "E no Pod"


def test_a_stuck_key_and_a_dead_one(table):
    table.set_key("S", "diamonds", True)
    assert run(table, dead=[("W", "undo")]) == [
        {"seat": "S", "fault": "stuck", "key": "diamonds"},
        {"seat": "W", "fault": "dead", "key": "undo"},
    ]
    assert screens(table, "N", 5000) == ["5 3 HELd", "UU8 dEAd"]


def test_a_noisy_cable(table):
    table.chips["N"].glitches = [b"\x02\0\0\0", b"\0\0\0\0"] * 30
    assert run(table) == [{"seat": "N", "fault": "noise"}]


@pytest.mark.parametrize(
    ("clockwise", "seat", "found"), [("NWSE", "N", "W"), ("NEWS", "E", "W"), ("NSEW", "N", "S")]
)
def test_pods_in_the_wrong_order(table, clockwise, seat, found):
    assert run(table, clockwise=clockwise) == [{"seat": seat, "fault": "order", "found": found}]
    assert table.shows("N").strip() == "ordEr"


def test_it_says_how_to_leave_and_ends_when_left_alone(table):
    tap(table, "S", "undo! spades won")
    table.wait(3000)
    assert {"HoLd", "Undo to", "StoP"} <= set(screens(table, "S", 4000))
    table.wait(40_000)
    assert (table.shows("N"), table.ask("selftest")["state"]) == (" 0 __  0", "stopped")


def built(tmp_path, name):
    return Table(str(tmp_path / name), layout=layouts.load(name).as_dict())


@pytest.mark.parametrize("name", layouts.BUILT_IN)
def test_each_layout_passes_and_sounds_its_beeper(tmp_path, name):
    table = built(tmp_path, name)
    assert run(table) == []
    assert table.shows("E") == "ALL Good"
    assert table.circuit.piezo.notes[-1][1] == 3136


def test_a_dead_button_and_a_stuck_one(tmp_path):
    table = built(tmp_path, "buttons")
    table.set_key("W", "undo", True)
    assert run(table, dead=[("E", "won")]) == [
        {"seat": "E", "fault": "dead", "key": "won"},
        {"seat": "W", "fault": "stuck", "key": "undo"},
    ]


def test_it_shows_what_the_supplys_pins_read(tmp_path):
    table = built(tmp_path, "two-pods")
    table.circuit.supply.usb, table.circuit.supply.cells_mv = False, 4380
    table.ask("selftest", start=True)
    while table.ask("selftest")["asking"]:
        Builder(table).act()
    assert screens(table, "N", 7000) == ["bEEP", "USb oFF", "CELLS 44"]
    assert [digit >> 7 for digit in table.displays["N"].digits()] == [0, 0, 0, 0, 0, 0, 1, 0]
