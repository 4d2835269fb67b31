import json
import subprocess
from datetime import date
from xml.etree import ElementTree

import pytest

from sixfour.history import EXPORT_COLUMNS, export_rows, list_games, name_games
from sixfour.history.edits.typed_games import add_game
from sixfour.history.transfer import export
from tests.host.history.desk import lone_marches
from tests.host.history.evening import play_evening, read_csv
from tests.support.command import sixfour
from tests.support.tools import need


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("+A1", "'+A1"),
        ("-x", "'-x"),
        ("@x", "'@x"),
        ("a;=1", "a;'=1"),
        ("007", "'007"),
        ("May 5", "'May 5"),
        ("true", "'true"),
        ("2Pac",) * 2,
        ("May",) * 2,
        ("Player 1",) * 2,
    ],
)
def test_no_name_becomes_a_formula_or_a_number(run, sync, name, cell):
    sync("N won")
    run("name", "--games", 1, f"N={name}")
    assert read_csv(run("export"))[0]["north"] == cell


def test_the_csv_is_utf_8_whatever_the_terminal_is(db, desk):
    play_evening(db, desk)
    text = sixfour("export", env={"PYTHONIOENCODING": "cp1252", "TZ": "UTC"}).stdout
    assert text.startswith("\ufeffgame,hand,time,")
    assert len(read_csv(text)) == 15
    assert text.splitlines()[5] == (
        "1,4,2027-01-15T08:00:00+00:00,Ann,Bob,Cy,Zoë,N,S,Cy,diamonds,,1,,lone march,,4,NS,4,5,4,5,"
        f"finished,NS,,{desk.journal.log_id},2027-01-15,0,10,5,10,5,"
    )


def test_rows_for_adjustments_and_paper_games_come_only_on_request(db, sync):
    sync("N all5," * 4 + "N won, E all5, E all5, N +1")
    add_game(db, {"N": "Ann"}, {"NS": 3, "EW": 10}, date(2026, 1, 9))

    def ends(rows):
        return [(row["result"], row["north_score"], row["north_final"]) for row in rows[6:]]

    assert ends(export_rows(db)) == [("uncalled", 9, 10)]
    assert ends(export_rows(db, everything=True))[1:] == [("adjustment", 10, 10), (None, 3, 3)]
    assert EXPORT_COLUMNS[-5:-1] == ("north_final", "east_final", "south_final", "west_final")


def test_a_repeated_game_is_not_exported(db, desk, sync):
    desk.enter(lone_marches("N", 2))
    earlier = desk.copy_flash()
    sync(lone_marches("N", 1))
    desk.roll_back(earlier)
    sync(lone_marches("S", 1))
    assert [(game["repeat"], game["hands"]) for game in list_games(db)] == [(True, 1), (False, 3)]
    assert {row["game"] for row in export_rows(db, everything=True)} == {1}


def test_a_long_export_comes_in_pieces_that_join_up(run, db, desk, monkeypatch):
    assert run("export", "--json") == "[]\n"
    play_evening(db, desk)
    monkeypatch.setattr(export, "_ROWS_AT_ONCE", 4)
    assert json.loads(run("export", "--json")) == export_rows(db)
    assert run("export", "--semicolons").replace(";", ",") == run("export")
    assert len(read_csv(run("export"))) == 15


@pytest.mark.parametrize("command", ["export -o", "backup"])
@pytest.mark.parametrize("ending", ["", "-wal", "-shm", "-journal"])
def test_nothing_overwrites_the_history_s_own_files(run, db, command, ending):
    assert "the history itself" in run(*command.split(), f"{db.path}{ending}", status=2)


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "delimiter"), [([], 44), (["--semicolons"], 59)])
def test_libreoffice_reads_every_name_as_text(run, db, sync, tmp_path, flags, delimiter):
    names = ["May 5", "TRUE", "=1+1", "Zoë", "5 PM", "1/2", "007", "3-Mar", "a,=1", "1e5", "50%"]
    sync("N won, new," * len(names))
    for game, name in enumerate(names, 1):
        name_games(db, [game], {"N": name})
    run("export", *flags, "-o", tmp_path / "games.csv")
    eager = f"CSV:{delimiter},34,76,1,,1033,false,true"  # it looks for dates and formulas
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", f"--infilter={eager}", "--convert-to", "fods", "games.csv"]
    subprocess.run([need("soffice"), profile, *convert], cwd=tmp_path, check=True, timeout=300)
    rows = ElementTree.parse(tmp_path / "games.fods").findall(".//{*}table-row")[1:]
    cells = [cells_of(row)[EXPORT_COLUMNS.index("north")] for row in rows[: len(names)]]
    assert [cell.findtext("{*}p").replace("'", "") for cell in cells] == names
    for cell in cells:
        assert about(cell)["value-type"] == "string" and "formula" not in about(cell)


def about(cell):
    return {key.split("}")[1]: value for key, value in cell.attrib.items()}


def cells_of(row):
    return [cell for cell in row for _ in range(int(about(cell).get("number-columns-repeated", 1)))]
