"""Which sound each thing makes, and the menu's switch."""

import pytest

from scorekeeper.wiring import ENTRY, QUESTION, WIN
from tests.firmware.pods.unwired import UnwiredTable
from tests.firmware.scenarios import begin_fix
from tests.support.keying import key_in, tap


@pytest.fixture
def table(tmp_path):
    return UnwiredTable(tmp_path / "flash", "four-pods")


@pytest.mark.parametrize(
    ("before", "steps", "sounds"),
    [
        ("", "E hearts; E won; E undo", [ENTRY] * 3),
        ("", "N undo", [QUESTION]),
        ("E hearts", "S clubs; +5 E won", [QUESTION] * 2),
        ("E hearts; E won", "E won", [QUESTION]),
        ("rules points_to_win=2", "N all5; +0.2 S all5", [WIN]),
        ("E won", begin_fix("N", 1) + "; +3 N clubs; +1 N won", [QUESTION] * 2 + [ENTRY] * 2),
        ("", "N hold undo; +1 N hearts; +1 N undo", []),
    ],
)
def test_each_thing_has_its_sound(table, monkeypatch, before, steps, sounds):
    key_in(table, before)
    played = []
    monkeypatch.setattr(table.app.beeper, "play", played.append)
    key_in(table, steps)
    assert played == sounds


def test_the_menu_turns_it_off_for_good_and_on_again(table):
    for on in (False, True):
        tap(table, "N", "undo! spades hearts")
        assert table.shows("N").strip() == "SOUnd"
        tap(table, "N", "won hearts won")
        table.power_cycle()
        table.circuit.piezo.notes.clear()
        key_in(table, "E won")
        assert bool(table.circuit.piezo.notes) is on


def test_a_programs_menu_has_no_such_item(table):
    for key in ("undo", "spades", "hearts"):
        table.ask("press", seat="N", key=key, hold=key == "undo")
    assert table.shows("N").strip() == "rEStArt"
