import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sixfour.errors import SixfourError
from sixfour.history import Database, Syncer, list_games, name_games, statistics
from sixfour.history.store import database
from tests.host.history.evening import SAMPLES

SAMPLE = SAMPLES / "schema-1.sqlite3"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def alter(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def shape(path):
    """Every column, foreign key, index and view."""
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
        found = []
        for kind, name, text in connection.execute(sql).fetchall():
            pragmas = ("table_xinfo", "foreign_key_list") if kind == "table" else ("index_xinfo",)
            found += [name, text and kind != "table" and " ".join(text.split())]
            found += [connection.execute(f"PRAGMA {each}({name})").fetchall() for each in pragmas]
        return found


@pytest.mark.parametrize("schema", range(1, database.SCHEMA + 1))
def test_a_changed_schema_has_a_new_version(db, tmp_path, schema):
    sample = Path(shutil.copy(SAMPLES / f"schema-{schema}.sqlite3", tmp_path))
    Database(sample).close()
    assert shape(sample) == shape(db.path)


@pytest.mark.parametrize(
    ("was", "changed"),
    [
        (" ON DELETE CASCADE", ""),
        ("REFERENCES corrections,", "REFERENCES notes,"),
        ("ON games (branch, opened)", "ON games (opened, branch)"),
        (" WHERE source IS NOT NULL", ""),
    ],
)
def test_the_schema_s_test_notices_a_foreign_key_or_an_index(db, tmp_path, was, changed):
    schema = Path(database.__file__).with_name("schema.sql").read_text("utf-8")
    alter(tmp_path / "same", schema)
    alter(tmp_path / "changed", schema.replace(was, changed))
    assert shape(tmp_path / "same") == shape(db.path) != shape(tmp_path / "changed")


def overwrite_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:12288] + b"\xff" * 4096 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: alter(path, "PRAGMA user_version = 4"), "newer sixfour"),
        (lambda path: alter(path, "PRAGMA application_id = 0"), "not a sixfour history"),
        (lambda path: path.write_text(json.dumps({"games": []})), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (overwrite_a_page, "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_untouched(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(SixfourError, match=cause), Database(path) as db:
        name_games(db, [1], {"N": "Di"})
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_explained(path):
    with pytest.raises(SixfourError, match="cannot use"):
        Database(path / "history.sqlite3")


def test_many_can_create_and_sync_at_once(desk, tmp_path):
    desk.play(10)

    def sync(_):
        with Database(tmp_path / "shared") as db:
            return Syncer(db).sync(desk).records, statistics(db)["games"]

    with ThreadPoolExecutor(4) as pool:
        records, games = zip(*pool.map(sync, range(4)), strict=True)
    assert (sum(records), games) == (desk.journal.last, (10,) * 4)


def test_a_reader_holds_up_no_writer_and_learns_of_the_change(db, sync):
    with Database(db.path) as reader:
        revision = reader.revision()
        with reader.reading():
            assert reader.value("SELECT count(*) FROM games") == 0
            sync("N won")
        assert reader.revision() != revision


def test_a_write_that_is_refused_inside_another_leaves_nothing(db, sync):
    sync("N won")
    with db.writing():
        name_games(db, [1], {"N": "Ann"})
        with pytest.raises(SixfourError, match="two seats"):
            name_games(db, [1], {"E": "Ann", "S": "Cy"})
    assert list_games(db)[0]["names"] == {"N": "Ann", "E": None, "S": None, "W": None}
