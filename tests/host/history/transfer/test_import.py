import sqlite3
import sys
from contextlib import closing
from datetime import date

import pytest

from sixfour.history import (
    Database,
    Syncer,
    csv_text,
    export_rows,
    game_hands,
    list_games,
    name_games,
    name_tonight,
    rename_player,
    statistics,
)
from sixfour.history.edits.games import delete_games, fix_hand, set_date, set_score
from sixfour.history.edits.typed_games import add_game
from sixfour.history.store.notes import add_note, read_notes
from sixfour.history.transfer.importing import import_file
from tests.host.history.evening import PAPER_GAMES, play_evening

SHEET = PAPER_GAMES.read_text("utf-8")
GAMES = [
    ("2026-10-16", "Ann", "Bob", "Cy", "Zoë", 10, 7),
    ("2026-10-16", "Ann", "Cy", "Bob", "Zoë", 4, 11),
    ("2026-10-23", "Raj", "Ann", "Mary Ann", "O'Neil", 10, 0),
    ("2026-11-27", "Zoë", "Raj", "Bob", "Cy", 9, 10),
]


def stored(db):
    games = reversed(list_games(db))
    return [(game["date"], *game["names"].values(), *game["scores"].values()) for game in games]


def with_dates(form):
    text = SHEET
    for day, *_ in GAMES:
        text = text.replace(day, date.fromisoformat(day).strftime(form))
    return text


@pytest.fixture
def load(run, tmp_path):
    def import_text(text, *flags, status=0):
        (tmp_path / "sheet").write_bytes(text if isinstance(text, bytes) else text.encode())
        return run("import", tmp_path / "sheet", *flags, status=status)

    return import_text


SAVED_AS = {
    "as it is": SHEET,
    "Excel in Europe": ("sep=;\n" + with_dates("%d.%m.%Y").replace(",", ";")).encode("cp1252"),
    "Unicode text": SHEET.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "an old Mac": with_dates("%m/%d/%y").replace("\n", "\r").encode("mac_roman"),
    "with a title": "\ufeffFriday club,,\n\n"
    + SHEET.replace("north_south", "North/South")
    + ",,\n",
    "with totals": SHEET.replace(",11", ",1.1E+01") + "Total,,,,,33,28",
    "written out": with_dates('"%A, %B %d, %Y"').replace(",10", ", 10.0"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_sheet_gives_the_same_games_however_it_was_saved_and_only_once(load, db, form):
    assert "Imported games 1-4." in load(SAVED_AS[form])
    assert "Nothing new" in load(SHEET)
    assert stored(db) == GAMES


def test_a_sheet_that_has_grown_adds_its_new_rows_even_if_they_are_alike(load, run, db):
    load(SHEET)
    rename_player(db, "Ann", "Anne")
    delete_games(db, [2])
    assert "Imported game 5. The history had 4" in load(SHEET + SHEET.splitlines()[1])
    run("corrections", "undo")
    assert [game["game"] for game in list_games(db)] == [4, 3, 1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2026-11-31,A,B,C,D,10,2", "line 6: '2026-11-31' is not a date"),
        ("2026-11-30,A,B,C,D,ten,2", "line 6: 'north_south' is 'ten'"),
        ("2026-11-30,A,B,C,D,10", "line 6: 'east_west' is empty"),
        ("2026-11-30,A,B,C,a,10,2", "would sit in two seats"),
        ("2026-11-30,A,B,C,Smith, D,10,2", "line 6 has more cells"),
        ("2190-11-30,A,B,C,D,10,2", "line 6: 2190-11-30 is still to come"),
        ("3/4/2026,A,B,C,D,10,2", "line 6, '3/4/2026' could be 3 April or 4 March"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(load, db, row, cause):
    assert cause in load(SHEET + row, status=2)
    assert (stored(db), db.value("SELECT count(*) FROM people")) == ([], 0)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "save it as CSV"),
        (b"", "no heading"),
        (SHEET.replace("east_west", "them"), "which column holds each side's score"),
        (b'[{"game": 1', "not an export's JSON"),
    ],
)
def test_a_file_of_something_else_is_refused(load, data, cause):
    assert cause in load(data, status=2)


def test_a_database_of_something_else_is_refused_as_a_backup(run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "is not a sixfour backup" in run("import", tmp_path / "other", status=2)


def test_rows_with_no_date_are_pointed_out(load):
    assert "The file has no date for game 5." in load(SHEET + ",A,B,C,D,10,2")


def test_a_date_that_reads_two_ways_is_asked_about(load, db, monkeypatch):
    heading = SHEET.splitlines()[0]
    load(f"{heading}\n3/4/2026,A,B,C,D,10,2", "--dates", "day-first")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: False)
    assert "could be 3 April or 4 March" in load(f"{heading}\n3/4/2026,A,B,C,D,10,2")
    assert [game[0] for game in stored(db)] == ["2026-04-03", "2026-03-04"]


@pytest.mark.parametrize("flags", ["--all", "--all --semicolons", "--all --json", ""])
def test_an_export_is_imported_whole_and_never_counted_twice(
    run, db, desk, sync, clock, tmp_path, flags
):
    clock.now = 1_700_000_000
    play_evening(db, desk)
    sync("new, rules laps=on points_to_win=3, E +1, N clubs, N alone, N all5, E won, E +1, E +1")
    name_games(db, [1], {"N": "=1+1", "E": "a;=1"}, from_hand=4)
    if flags:
        add_game(db, {"N": "May 5"}, {"NS": 3, "EW": 10}, date(2023, 1, 9))
    exported = tmp_path / "export"
    run("export", *flags.split(), "-o", exported)
    assert "Nothing new" in run("import", exported)
    with Database(tmp_path / "other", clock) as other:
        import_file(other, exported)
        assert import_file(other, exported).games == []
        assert statistics(other) == statistics(db)
        if flags:
            assert export_rows(other, everything=True) == export_rows(db, everything=True)
        Syncer(other).sync(desk)
        assert statistics(other)["games"] == statistics(db)["games"]


@pytest.mark.parametrize(
    ("was", "saved_as", "cause"),
    [
        (",0,,made,,1,", ",0.00,,Made,,1.0,", None),
        (",0,,made,", ",FALSE,,made,", None),
        ("finished", "FINISHED", None),
        (",made,,1,", ",made,,one,", "line 2: points is 'one', which it never is in an export"),
        ("finished", "", "line 2: game_state is empty"),
        (",made,,1,EW", ",made,,1,", "line 2: scored_by is empty"),
    ],
)
def test_an_export_that_was_saved_again_reads_the_same_or_names_the_cell(
    load, db, desk, clock, tmp_path, was, saved_as, cause
):
    clock.now = 1_700_000_000
    with Database(tmp_path / "other", clock) as other:
        play_evening(other, desk)
        rows = export_rows(other)
    assert was in csv_text(rows)
    edits = load(csv_text(rows).replace(was, saved_as), status=2 if cause else 0)
    assert (cause or "Imported") in edits
    assert export_rows(db) == ([] if cause else rows)


def test_an_exported_paper_game_is_known_after_corrections_and_not_by_its_number(load, run, db):
    load(SHEET)
    exported = run("export", "--all")
    set_score(db, 1, {"NS": 10, "EW": 8})
    set_date(db, [2], date(2026, 1, 9))
    rename_player(db, "Raj", "Rajesh")
    assert "Nothing new" in load(exported)
    assert "Imported game 5." in load(exported.replace("Zoë,Raj,Bob,Cy", "Ed,Flo,Gus,Hal"))


def test_a_backup_merges_two_histories(run, db, desk, sync, clock, tmp_path):
    log = sync().log
    name_tonight(db, log, {"N": "Ann", "E": "Bob"})
    desk.play(2)
    sync()
    fix_hand(db, 1, 1, "N clubs, N alone, N all5")
    add_note(db, "night", "first round")
    run("backup", tmp_path / "backup")

    clock.now += 7 * 86400
    with Database(tmp_path / "other", clock) as other:
        add_game(other, {"N": "ANN", "E": "Raj"}, {"NS": 10, "EW": 1}, date(2026, 1, 9))
        desk.play(1)
        Syncer(other).sync(desk)  # the same table, a week later
        assert import_file(other, tmp_path / "backup").games == []
        assert [game[1:3] for game in stored(other)] == [
            ("ANN", "Raj"),
            ("ANN", "Bob"),
            ("ANN", "Bob"),
            (None, None),
        ]
        assert stored(other)[1][5:] == stored(db)[0][5:]
        assert [note.body for note in read_notes(other, "night")] == ["first round"]
        other.copy_to(tmp_path / "backup")
        figures = [each["points"] for each in statistics(other)["players"]]
    assert "with 2 new games" in run("import", tmp_path / "backup")
    assert [each["points"] for each in statistics(db)["players"]] == figures
    assert sync().records == 0


@pytest.mark.parametrize("into_the_later", [False, True])
def test_a_history_that_missed_the_start_merges_with_one_that_has_it(
    db, desk, sync, tmp_path, into_the_later
):
    desk.play(12)
    sync()
    desk.play(2)
    (desk.folder / "log" / "0").unlink()
    with Database(tmp_path / "later") as later:
        Syncer(later).sync(desk)
        kept, merged = (later, db) if into_the_later else (db, later)
        merged.copy_to(tmp_path / "backup")
        import_file(kept, tmp_path / "backup")
        assert (statistics(kept)["games"], Syncer(kept).sync(desk).records) == (14, 0)
        assert import_file(kept, tmp_path / "backup").summary.startswith("Nothing new")


def test_a_backup_holds_one_moment_while_another_writes(run, db, sync, tmp_path):
    sync("N all5")
    with db.writing():
        delete_games(db, [1])
        run("backup", tmp_path / "backup")
    assert [each.name for each in tmp_path.glob("backup*")] == ["backup"]
    with Database(tmp_path / "backup") as copy:
        assert len(list_games(copy)) == 1


def test_a_game_dated_by_a_fast_clock_does_not_spoil_an_export(run, db, sync, clock, tmp_path):
    clock.now = 4_000_000_000
    sync("rules points_to_win=2, N clubs, N all5", watching=True)
    (tmp_path / "export").write_text(csv_text(export_rows(db)), encoding="utf-8")
    clock.now = 1_700_000_000
    with Database(tmp_path / "other", clock) as other:
        assert import_file(other, tmp_path / "export").games == [1]
        assert list_games(other)[0]["date"].startswith("2096")


@pytest.mark.parametrize("has_lap_column", [True, False])
def test_a_lap_stays_a_lap(db, sync, clock, tmp_path, has_lap_column):
    sync("rules laps=on points_to_win=3, N clubs, N alone, N all5, N hearts, E +1, N all5")
    if has_lap_column:
        delete_games(db, [1])
    lines = csv_text(export_rows(db)).splitlines()
    lines = lines if has_lap_column else [line.rpartition(",")[0] for line in lines]
    (tmp_path / "export").write_text("\n".join(lines), encoding="utf-8")
    with Database(tmp_path / "other", clock) as other:
        rows = game_hands(
            other, import_file(other, tmp_path / "export").games[-1], adjustments=True
        )
    assert [(row["result"], row["points"]) for row in rows] == [
        ("lap", 1), ("adjustment", 1), ("march", 2),
    ]  # fmt: skip
