"""The beeper, heard through the model of the piezo."""

import pytest

from scorekeeper.parts import beeper
from scorekeeper.pods import messages
from scorekeeper.wiring import ENTRY
from sixfour import layouts
from sixfour.sim.parts.wiring import ChipError
from sixfour.sim.table import Table
from tests.support.keying import key_in, logged

TUNE = [1568, 2093, 2637, 3136, 2637, 3136]


@pytest.fixture
def table(tmp_path):
    return Table(str(tmp_path / "flash"), layout=layouts.load("four-pods").as_dict())


def heard(table, seat, key):
    table.circuit.piezo.notes.clear()
    table.press(seat, key)
    table.wait(2000)
    assert table.circuit.piezo.hertz == 0
    return [hertz for _, hertz, _ in table.circuit.piezo.notes]


def test_an_entry_a_refusal_and_a_win_each_have_their_sound(table):
    key_in(table, "rules points_to_win=2")
    assert heard(table, "E", "hearts") == [2093]
    assert heard(table, "S", "clubs") == [1047, 1047]
    assert heard(table, "W", "all5") == TUNE


def test_a_key_in_the_middle_of_the_tune_counts_and_no_pass_is_longer(table):
    key_in(table, "rules points_to_win=2; E hearts")
    table.press("W", "all5")
    for _ in range(40):
        started = table.now_ms()
        table.app.step()
        assert table.now_ms() - started <= 7
    assert table.circuit.piezo.hertz in TUNE
    table.press("N", "undo")
    assert logged(table)[-1] == "undo"


def test_switching_it_off_outlasts_the_power_and_so_does_switching_it_on(table):
    table.app.beeper.switch(False)
    table.power_cycle()
    assert heard(table, "E", "hearts") == []
    table.app.beeper.switch(True)
    table.power_cycle()
    assert heard(table, "E", "won") == [2093]


def test_the_stored_setting_of_version_1(table, tmp_path):
    (tmp_path / "flash/beeper").write_bytes(b"sixfour beeper 1 off\n")
    table.power_cycle()
    assert not table.app.beeper.on


def test_no_note_is_left_sounding_when_the_loop_stops(table):
    table.app.beeper.play(ENTRY)
    table.run(1)
    assert table.circuit.piezo.hertz
    table.app.show_everywhere(messages.USB)
    assert not table.circuit.piezo.hertz


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [("_HALF_DUTY", 0xFFFF, "steady voltage"), ("_SOUNDS", [[(100, 50)]], "not be heard")],
)
def test_the_model_refuses_a_wrong_driver(table, monkeypatch, name, value, complaint):
    monkeypatch.setattr(beeper, name, value)
    table.app.beeper.play(ENTRY)
    with pytest.raises(ChipError, match=complaint):
        table.run(1)
