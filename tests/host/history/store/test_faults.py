"""Full and read-only disks, damaged rows, and a history that goes while it is in use."""

import errno
import json
import resource
import shutil
import sqlite3
import subprocess
from contextlib import suppress

import pytest

from sixfour.cli.history import reports
from sixfour.errors import SixfourError
from sixfour.history import (
    Database,
    Syncer,
    export_rows,
    game_hands,
    list_games,
    list_players,
    statistics,
)
from sixfour.history.people import identities
from sixfour.history.transfer import export
from tests.host.history.evening import SAMPLES, play_evening
from tests.support.command import SIXFOUR
from tests.support.tools import missing, need


def on_a_full_disk(*arguments):
    """No file can grow, or be made with anything in it."""

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    return subprocess.run(
        [*SIXFOUR, *arguments], preexec_fn=fill, capture_output=True, encoding="utf-8"
    )


@pytest.mark.slow
@pytest.mark.parametrize("schema", [1, 2])
def test_a_full_disk_stops_only_writing(db, desk, schema):
    play_evening(db, desk)
    db.close()
    if schema == 1:
        shutil.copy(SAMPLES / "schema-1.sqlite3", db.path)
    assert "2 finished games and 14 hands" in on_a_full_disk("stats").stdout
    assert "is the disk full or read-only?" in on_a_full_disk("games", "delete", "1").stderr


@pytest.mark.slow
@pytest.mark.parametrize("left", ["", "-wal", "-wal -shm"], ids=lambda left: left or "closed")
def test_a_read_only_disk_is_read(db, desk, tmp_path, left):
    """With the files that a killed scoreboard leaves, the games are only in those."""
    play_evening(db, desk)
    if not left:
        db.close()
    (disk := tmp_path / "disk").mkdir()
    for ending in ("", *left.split()):
        shutil.copy(f"{db.path}{ending}", disk)
    unshare = [need("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"]).returncode:
        missing("a mount namespace")
    script = 'mount -o bind,ro "$0" "$0" && ! touch "$0/x" && SIXFOUR_HOME="$0" "$@" stats'
    done = subprocess.run([*unshare, "sh", "-c", script, disk, *SIXFOUR], capture_output=True)
    assert b"2 finished games and 14 hands" in done.stdout, done.stderr


def test_a_failed_export_leaves_the_old_file(run, db, desk, tmp_path, monkeypatch):
    def fail_half_way(rows, delimiter):
        yield "game,hand\n"
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder := tmp_path / "exports").mkdir()
    (folder / "games.csv").write_text("last week")
    monkeypatch.setattr(export, "_csv_pieces", fail_half_way)
    assert "No space left" in run("export", "-o", folder / "games.csv", status=2)
    assert [each.read_text() for each in folder.iterdir()] == ["last week"]


@pytest.mark.parametrize("junk", ["'x'", "-7", "x'ff'"])
def test_a_damaged_row_gives_an_error_and_a_rebuild_mends_it(run, db, desk, junk):
    play_evening(db, desk)
    sound = statistics(db)
    failures = 0
    for table in ("games", "lineups", "hands"):
        for _, column, *_ in db.run(f"PRAGMA table_info({table})").fetchall()[1:]:
            try:
                with db.writing(keep=False):
                    with suppress(sqlite3.IntegrityError):
                        db.run(f"UPDATE {table} SET {column} = {junk}")
                    assert all(isinstance(text, str) for text in reports_of(db))
            except SixfourError as error:
                failures += "is damaged" in str(error)
    assert failures >= 10
    db.run(f"UPDATE hands SET lines = {junk}")
    assert "sixfour games rebuild" in run("games", 1, status=1)
    run("games", "rebuild")
    assert statistics(db) == sound and "lone march" in run("games", 1)


@pytest.mark.parametrize("calls", ["x'00ff'", "'no bars'", "'|||not a call,'"])
def test_damaged_calls_are_reported_as_damage_by_the_statistics(run, db, desk, calls):
    play_evening(db, desk)
    db.run(f"UPDATE lineups SET calls = {calls}")
    assert "sixfour games rebuild" in run("stats", status=1)


def reports_of(db):
    games, figures = list_games(db), statistics(db)
    yield from map(json.dumps, (games, figures, list_players(db), export_rows(db)))
    yield reports.games_table(games)
    yield reports.calls_table("", figures["players"])
    for game in games:
        yield reports.game_summary(game)
        yield reports.hands_table(game, game_hands(db, game["game"], adjustments=True))


def test_a_deleted_history_is_noticed_and_a_new_one_takes_its_place(db, desk, sync):
    sync("N won")
    db.path.unlink()
    with pytest.raises(SixfourError, match="deleted or replaced"):
        sync()
    with Database() as new:
        Syncer(new).sync(desk)
        db.close()
    with Database() as new:
        assert len(list_games(new)) == 1


def test_a_mistake_in_the_code_is_not_called_damage(db, sync, monkeypatch):
    sync("N won")
    monkeypatch.setattr(identities, "names_of", lambda db, lineup: {}["N"])
    with pytest.raises(KeyError):
        list_games(db)
