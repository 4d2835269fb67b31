"""A night in the history: edits, backups, the clock and older formats."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from sixfour import history
from sixfour.history.store import notes
from sixfour.party import facts, store
from tests.host.party.commands import asked, new, party, points, run
from tests.host.party.nights import Organiser

SAMPLES = Path(__file__).parent / "samples"
SCHEMA_2 = Path(__file__).parents[1] / "history" / "samples" / "schema-2.sqlite3"
pytestmark = pytest.mark.usefixtures("hasty_charts")


def test_a_backup_carries_the_night(data_folder, tmp_path):
    new()
    party("next")
    party("score", 1, 9, 4)
    before = asked("standings"), asked("chart")
    run("backup", tmp_path / "copy")
    shutil.rmtree(data_folder)
    run("import", tmp_path / "copy")
    assert (asked("standings"), asked("chart")) == before


def test_a_night_that_went_on_in_two_copies_follows_the_longer_course_in_both(
    data_folder, tmp_path, monkeypatch
):
    new()
    party("next")
    shutil.copytree(data_folder, tmp_path / "other")
    party("score", 1, 7, 3)
    run("backup", tmp_path / "ours")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("SIXFOUR_HOME", str(tmp_path / "other"))
        party("score", 1, 2, 9)
        party("score", 2, 5, 5)
        party("next")
        run("backup", tmp_path / "theirs")
        run("import", tmp_path / "ours")
        theirs = party("status").stdout, points()
    run("import", tmp_path / "theirs")
    assert (party("status").stdout, points()) == theirs and "round 2" in theirs[0]


def test_a_rename_in_the_history_outlasts_a_correction_in_the_night():
    new()
    north = asked("next")["tables"][0]["N"]
    party("score", 1, 9, 4)
    run("players", "rename", north, "Vic")
    party("score", 1, 8, 4)
    assert points()["Vic"] == 8 and north not in run("players").stdout


def test_an_edit_in_the_history_reaches_the_standings_and_says_so():
    new()
    north = asked("next")["tables"][0]["N"]
    party("score", 1, 9, 4)
    assert "changes the standings of Friday night of" in run("games", "score", 1, 2, 9).stdout
    party("rename", north, "Vic")
    assert points()["Vic"] == 2
    run("corrections", "undo")
    run("corrections", "undo")
    assert points()[north] == 9


def test_a_player_can_be_someone_else_for_one_night():
    for name in ("March", "April"):
        new(name, "--bye-points", 5)
        party("next")
        party("score", 1, 5, 5)
        party("score", 2, 5, 5)
    party("rename", "Bob", "Bob Day", "--this-night")
    party("rename", "Raj", "Raja")
    nights = {row["name"]: row["nights"] for row in asked("season")["standings"]}
    assert [nights[name] for name in ("Bob Marsh", "Bob Day", "Raja")] == [1, 1, 2]


def test_the_hall_and_the_commands_agree_on_the_night_after_the_clock_goes_back(db):
    db.clock = lambda: time.time() + 3600
    Organiser.open(db, 4, name="Fast", rounds=1).play()
    db.clock = time.time
    new("Right")
    for command in ("status", "next"):
        party(command)
        assert store.night_in_play(store.list_facts(db), time.time()).name == "Right"
        assert party("status").stdout.startswith("Right")


def test_a_night_keeps_its_evening_past_five_in_the_morning_and_in_another_time_zone(
    db, monkeypatch
):
    db.clock = lambda: time.mktime((2026, 10, 17, 4, 0, 0, 0, 0, -1))
    friday = Organiser.open(db, 4, rounds=2)
    friday.play()
    db.clock = lambda: time.mktime((2026, 10, 17, 6, 0, 0, 0, 0, -1))
    friday.play()
    try:
        with monkeypatch.context() as abroad:
            abroad.setenv("TZ", "NZST-12")
            time.tzset()
            days = {str(friday.reload().day), *(game["date"] for game in history.list_games(db))}
    finally:
        time.tzset()
    assert days == {"2026-10-16"}


def add_notes(lines):
    with history.Database() as db:
        for line in lines:
            notes.add_note(db, "party/sample", line)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f'[0,{{"is":"opened","format":{facts.FORMAT + 1},"name":"X","time":0}}]', "newer sixfour"),
        ("[1,{", "damaged"),
        ('[0,{"is":"left","player":9}]', "damaged"),
    ],
)
def test_a_night_that_cannot_be_read_says_so_and_blocks_no_other(line, why):
    add_notes([line])
    new()
    assert why in party("standings").stderr and len(points()) == 9


def test_a_night_in_format_1_keeps_its_standings(data_folder):
    data_folder.mkdir()
    file = shutil.copy(SCHEMA_2, data_folder / "history.sqlite3")
    lines = (SAMPLES / "night-1.jsonl").read_text(encoding="utf-8").splitlines()
    with closing(sqlite3.connect(file)) as old, old:
        sql = "INSERT INTO notes VALUES (NULL, ?, 'party/sample', 1790000000, ?)"
        old.executemany(sql, enumerate(lines))
    # The night knew Bobby as Bob, and the history had renamed him.
    assert points() == {"Bobby": 16, "Ann": 14, "Zoë": 13, "Cy": 8, "Dee": 7}
