"""Every schema opens whole."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sixfour.history import Database, Syncer, export_rows, game_hands, list_games, statistics
from sixfour.history.edits import corrections
from sixfour.history.transfer.importing import import_file
from tests.host.history.evening import SAMPLES

# name: games won, finished, calls, made, and points from calls.
PLAYERS = {
    "Ann": (2, 2, 3, 1, 4),
    "Bob": (1, 2, 4, 4, 7),
    "Cy": (1, 2, 3, 2, 5),
    "Zoë": (0, 2, 2, 1, 1),
}
GAMES = [
    (3, "abandoned", "Ann Cy Bob Zoë", 0, 1, 1),
    (2, "finished", "Ann Cy Bob Zoë", 10, 4, 5),
    (1, "finished", "Ann Bob Cy Zoë", 10, 5, 8),
]
LATER_SAMPLES = {
    "2": [(4, "Bobby", 7, 10), (2, "Raj", 10, 9), (1, "Bobby", 10, 2)],  # 1.1.0 played on to 12-2.
    "3": [(4, "Cy", 7, 5), (3, "Ann", 9, 4), (2, "Raj", 8, 2), (1, "Bobby", 0, 10)],
}
KILLED = """
import os, sys
from sixfour.history import Database
left, run = int(sys.argv[2]), Database.run
def run_until_killed(*arguments):
    global left
    left -= 1
    return run(*arguments) if left else os._exit(9)
Database.run = run_until_killed
Database(sys.argv[1])
"""


@pytest.fixture
def path(tmp_path):
    return copy_of("1", tmp_path / "history.sqlite3")


def copy_of(sample, path):
    return Path(shutil.copy(SAMPLES / f"schema-{sample}.sqlite3", path))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def check_figures(db):
    stats = statistics(db)
    assert (stats["games"], stats["hands"], stats["hands_without_trump"]) == (2, 14, 2)
    assert {
        each["name"]: (
            *(each["games_won"]["count"], each["games_won"]["of"], each["calls"]),
            *(each["made"]["count"], each["points_per_call"]["count"]),
        )
        for each in stats["players"]
    } == PLAYERS
    assert [
        (g["game"], g["state"], " ".join(g["names"].values()), *g["scores"].values(), g["hands"])
        for g in list_games(db)
    ] == GAMES


def test_the_sample_keeps_its_figures_and_a_copy_and_takes_more(path, desk):
    before = dump(path)
    with Database(path) as db:
        check_figures(db)
        assert [bool(game_hands(db, game)[0]["time"]) for game in (1, 2)] == [True, False]
        desk.play(1)
        Syncer(db).sync(desk)
        assert (list_games(db)[0]["game"], statistics(db)["games"]) == (4, 3)
    assert dump(path.with_name("history.schema-1.sqlite3")) == before


def test_a_schema_1_file_is_imported_and_left_as_it_is(path, db):
    before = path.read_bytes()
    assert import_file(db, path).games == [1, 2, 3]
    assert import_file(db, path).summary.startswith("Nothing new")
    check_figures(db)
    assert path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "statements"),
    [("1", 15), ("1", 150), ("1", 250), ("2-nights", 30), ("2-nights", 400), ("2-nights", 750)],
)
def test_a_migration_that_is_killed_loses_nothing(tmp_path, sample, statements):
    path, spare = (copy_of(sample, tmp_path / name) for name in ("killed", "spare"))
    before = dump(path)
    assert subprocess.run([sys.executable, "-c", KILLED, path, str(statements)]).returncode == 9
    assert dump(path) == before
    with Database(path) as db, Database(spare) as whole:
        assert (list_games(db), statistics(db)) == (list_games(whole), statistics(whole))


def same_so_far(now, was):
    """Whether `now` holds all that `was` did."""
    if isinstance(was, dict):
        return all(same_so_far(now[key], was[key]) for key in was)
    if isinstance(was, list):
        return len(now) == len(was) and all(map(same_so_far, now, was))
    return now == was


def test_a_history_with_every_kind_of_break_keeps_what_1_0_0_printed_of_it(tmp_path):
    printed = json.loads((SAMPLES / "schema-1-breaks.json").read_text("utf-8"))
    with Database(Path(shutil.copy(SAMPLES / "schema-1-breaks.sqlite3", tmp_path))) as db:
        assert same_so_far(list_games(db), printed["games"])
        assert same_so_far(statistics(db)["players"], printed["players"])
        assert len(export_rows(db)) == printed["rows"]


@pytest.mark.parametrize("schema", ["2", "3"])
def test_a_sample_with_corrections_opens_and_rebuilds(tmp_path, schema):
    with Database(copy_of(schema, tmp_path / "history")) as db:
        for _ in range(2):
            games = [(g["game"], g["names"]["E"], *g["scores"].values()) for g in list_games(db)]
            assert games == LATER_SAMPLES[schema]
            corrections.rebuild_history(db)


# What release 1.1.0 printed of its sample, and the games that the migration must change in it.
PRINTED = json.loads((SAMPLES / "schema-2-nights.json").read_text("utf-8"))
CHANGED = {
    1: {"scores": {"NS": 0, "EW": 10}, "winner": "EW", "hands": 4},  # A fix ends it sooner.
    5: {"names": {"N": "Bob", "E": "Di", "S": "Zoë", "W": "Edward"}},  # 1.1.0 split Ed in two.
    7: {"scores": {"NS": 7, "EW": 3}, "winner": "NS"},  # The rest disagreed with their night.
    8: {"names": {"N": "Edward", "E": "Di", "S": "Cy", "W": "Gus"}},
    9: {"deleted": False},
    11: {"date": "2026-10-23"},
}


@pytest.fixture
def nights(data_folder):
    data_folder.mkdir(exist_ok=True)
    return copy_of("2-nights", data_folder / "history.sqlite3")


def check_nights(run):
    games = json.loads(run("games", "--json"))["games"]
    assert same_so_far(games, [game | CHANGED.get(game["game"], {}) for game in PRINTED["games"]])
    for night, lines in PRINTED["standings"].items():
        renamed = [line | {"name": "Edward"} if line["name"] == "Ed" else line for line in lines]
        printed = run("party", "standings", "--json", "--party", night)
        assert same_so_far(json.loads(printed)["standings"], renamed)


def test_nights_keep_their_standings_and_the_changes_are_told_once(nights, run):
    before = dump(nights)
    told = run("players")
    assert "Friday, round 2, table 2, game 7: 7-3. The game had 2-9" in told
    assert "Game 1 has a fixed hand" in told and "0-10 to EW, where it was 12-10 to NS" in told
    assert told.count("sixfour: ") == 5 and "sixfour: " not in run("players")
    assert dump(nights.with_name("history.schema-2.sqlite3")) == before
    check_nights(run)
    run("games", "rebuild")
    check_nights(run)
    assert "Set the final score of game 7" in run("corrections")


def test_an_old_backup_brings_its_nights_and_undoes_no_later_correction(run, tmp_path):
    backup = copy_of("2-nights", tmp_path / "backup")
    assert "Kept the result of Friday" in run("import", backup)
    check_nights(run)
    run("games", "score", 7, 4, 4)
    assert run("import", backup).startswith("Nothing new")
    assert "4; tied" in run("games", 7)


def test_a_damaged_night_is_left_out_and_said(nights, run):
    with closing(sqlite3.connect(nights)) as old:
        old.executescript("UPDATE notes SET body = '[1, {' WHERE id = 5")
    assert "A party night was damaged" in run("players")
    assert run("party", "list").count("\n") == 1
