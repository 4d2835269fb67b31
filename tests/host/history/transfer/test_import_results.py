"""Sheets of results that are not laid out by the points of the compass."""

import shutil
from pathlib import Path

import pytest

from sixfour.errors import UserError
from sixfour.history.transfer.sheets import read_games

SAMPLES = Path(__file__).parents[2] / "inputs" / "samples"
SEATS = {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Dee"}
UNKNOWN = "Wann,Heim,Gast,Punkte\n16.10.2026,Ann & Cy,Bob & Dee,10:7\n"


def only_game(data):
    ((_, game, names, _),) = read_games(data if isinstance(data, bytes) else data.encode()).games
    return game.evening, names[1], game.scores


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_winners_and_losers(kind):
    game = only_game((SAMPLES / f"winners-losers.{kind}").read_bytes())
    assert game == ("2026-10-16", SEATS, {"NS": 10, "EW": 7})


@pytest.mark.parametrize(
    "text",
    [
        "Winners,Losers,Score\nAnn & Cy,Bob/Dee,10-7",
        "Loser 2,Loser 1,Winner 2,Winner 1,Loser's points,Winner's points\nDee,Bob,Cy,Ann,7,10",
        "Partner,Player,Opponent 1,Opponent 2,Score,Opponents' score\nCy,Ann,Bob,Dee,10,7",
        "Us,Them,Points for,Points against\nAnn and Cy,Bob and Dee,10,7",
        "Team 1,Team 2,Team 1 score,Team 2 score,Winner\nAnn + Cy,Bob + Dee,10,7,Team 1",
        "N,E,S,W,NS,EW,Winner\nAnn,Bob,Cy,Dee,10,7,NS",
    ],
)
def test_other_layouts_need_no_date(text):
    assert only_game(text) == ("", SEATS, {"NS": 10, "EW": 7})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Winners,Losers,Score\nAnn & Cy,Bob & Dee,7-10", "line 2: the winners have 7 points"),
        ("Winners,Losers,Score\nAnn & Cy,Bob & Dee,2026-10-07", "give each score a column"),
        ("Winners,Losers,Score\nThe Aces,Bob & Dee,10-7", "'Winners' is 'The Aces'; write two"),
        ("Player 1,Player 2,Player 3,Player 4,Score\nA,B,C,D,10-7", "each side's names"),
        ("Winner 1,Winner 2,Loser 1,Loser 2\nA,B,C,D", "each side's score"),
    ],
)
def test_what_cannot_be_known_is_not_guessed(text, cause):
    with pytest.raises(UserError, match=cause):
        only_game(text)


def test_a_missing_name_is_pointed_out():
    notes = read_games(b"N,E,S,W,NS,EW\nAnn,Bob,Cy,Dee,10,7\nAnn,Bob,,Dee,10,7").notes
    assert notes[-1].startswith("A name is missing in 1 game, first on line 3.")


def test_the_choices_that_a_preview_shows_read_the_sheet_in_the_same_way():
    data = b"W,S,E,N,NS,EW\nDee,Cy,Bob,Ann,10,7"
    first = read_games(data)
    assert read_games(data, choices=first.preview.choices).games == first.games


def test_importing(transcript, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "winners-losers.xlsx", tmp_path)
    Path("club.csv").write_text(f"Herbst\n{UNKNOWN}23.10.2026,Zoë & Cy,Bob & Dee,3:10\n", "cp1252")
    transcript.run("import", "winners-losers.xlsx")
    transcript.run("import", "club.csv")
    columns = "--side-column Heim --other-side-column gast --score-column D --date-column Wann"
    transcript.run("import", "club.csv", *columns.split())
    transcript.run("import", "missing.csv")
    transcript.run("export", "--all", "--since", "2026-10-20")
    transcript.run("backup", "copy.sqlite3")
    transcript.run("import", "copy.sqlite3")
    transcript.check()


def test_a_terminal_asks_for_the_columns(transcript, tmp_path, monkeypatch):
    (tmp_path / "club.csv").write_text(UNKNOWN)
    answers = iter(["b", "d", "c", "", "a"])
    monkeypatch.setattr("sixfour.cli.sheets.can_ask", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: next(answers))
    printed = transcript.run("import", tmp_path / "club.csv")
    assert "B  Heim | Ann & Cy" in printed and "Imported game 1." in printed
