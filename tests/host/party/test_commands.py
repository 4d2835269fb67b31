"""`sixfour party` as it is typed, with no hub running."""

import csv
import json
import shlex

import pytest

from sixfour import history
from sixfour.errors import UserError
from tests.host.party.commands import SHEETS, asked, new, party, points

DAY = r"\d{4}-\d\d-\d\d"
FOUR = "Ann Lee, Bob Marsh, Cy Olsen, Dee Roy"
pytestmark = pytest.mark.usefixtures("hasty_charts")


def test_a_chart_by_numbers():
    done = party("chart", "--players", 5, "--rounds", 6, "--seed", 3, "--json")
    rounds = json.loads(done.stdout)["rounds"]
    assert len(rounds) == 6 and "partner each other twice" in done.stderr
    for each in rounds:
        assert list(each) == ["tables", "byes"] and list(each["tables"][0]) == list("NESW")
        assert sorted([*each["tables"][0].values(), *each["byes"]]) == [1, 2, 3, 4, 5]


def test_a_night_from_the_command_line():
    new("Friday night", "--bye-points", 7)
    started = asked("next")
    first, second = started["tables"]
    assert (list(started), started["round"]) == (["round", "tables", "byes"], 1)
    assert (list(second), second["table"]) == (["table", *"NESW"], 2)
    party("score", 1, 10, 4, "--loner", first["S"].upper(), "--loner", first["S"])
    with pytest.raises(UserError, match="table 2 has no result for round 1"):
        party("next")
    party("score", 2, 5, 5)
    party("join", "Vic")
    party("leave", first["N"])
    lines = asked("standings")["standings"]
    assert list(lines[0]) == ["place", "name", "points", "loners", "rounds_won", "byes"]
    assert {tuple(line.values()) for line in lines[:3]} == {
        (1, first["N"], 10, 0, 1, 0),
        (1, first["S"], 10, 2, 1, 0),
        (3, started["byes"][0], 7, 0, 0, 1),
    }
    seated = {name for table in asked("next")["tables"] for name in table.values()}
    assert "Vic" in seated and first["N"] not in seated
    assert "in place of 10–4" in party("score", 1, 3, 9, "--round", 1).stdout
    played = {e["name"]: e["points"] - 7 * e["byes"] for e in asked("standings")["standings"]}
    assert (played[first["N"]], played[first["E"]]) == (3, 9)
    with history.Database() as db:
        games = [(game["names"], game["scores"]) for game in history.list_games(db)]
    assert len(games) == 2 and ({seat: first[seat] for seat in "NESW"}, {"NS": 3, "EW": 9}) in games


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("score", 3, 5, 5), "no table 3"),
        (("score", 1, 5, 5, "--round", 2), "round 2 has not started"),
        (("score", 1, 75, 5), "too many points for 8 hands. If it is right, add --force"),
        (("score", 1, 5, 5, "--loner", "Nobody"), "there is no 'Nobody'"),
        (("join", "ann  lee"), "Ann Lee is playing already"),
        (("leave", "Ann"), "could be Ann Lee or Ann Weber"),
        (("keep", "Bob", 3), "no table 3"),
        (("set", "--bye-points", "lots"), "must be a whole number"),
        (("set", "--rule", "seats=NES"), "four seats"),
        (("answer", 1, "yes"), "no question 1"),
        (("standings", "--party", "Monday"), "no night 'Monday'"),
        (("new", "x"), "--roster FILE, or else with --like"),
        (("new", "x", "--like", "Monday"), "no night 'Monday'"),
        (("new", "x", "--roster", "missing.csv"), "cannot read missing.csv"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(words, why):
    new()
    party("next")
    before = asked("chart"), asked("standings")
    with pytest.raises(UserError, match=why):
        party(*words)
    assert (asked("chart"), asked("standings")) == before


def test_a_short_round_counts_but_is_questioned():
    new()
    north = asked("next")["tables"][0]["N"]
    assert "too few points for 8 hands" in party("score", 1, 3, 2).stderr
    assert points()[north] == 3


def test_two_who_sat_in_each_others_seats_are_swapped_after_the_result():
    new()
    table = asked("next")["tables"][0]
    north, east = table["N"], table["E"]
    party("score", 1, 9, 4)
    with pytest.raises(UserError, match="add --played"):
        party("swap", north, east)
    party("swap", north, east, "--played")
    assert (points()[north], points()[east]) == (4, 9)
    with history.Database() as db:
        (game,) = history.list_games(db)
    assert (game["names"]["N"], game["names"]["E"]) == (east, north)


def test_nights_are_kept_apart_and_add_up_to_a_season():
    for name in ("March", "Trial", "April"):
        new(name, "--bye-points", 5)
        party("next")
        party("score", 1, 5, 5)
        party("score", 2, 5, 5)
    party("penalty", "Zoë", 1, "--party", "march")
    party("--party", "march", "penalty", "Zoë", 1)
    party("delete", "2")
    assert points()["Zoë Roy"] == 5
    last = asked("season")["standings"][-1]
    assert (last["place"], last["name"], last["points"], last["nights"]) == (9, "Zoë Roy", 8, 2)
    assert {line["points"] for line in asked("season", "--named", "apr")["standings"]} == {5}
    assert asked("season", "--until", "1 Jan 2001") == {"standings": []}
    with history.Database() as db:
        assert len(history.list_games(db)) == 4


def test_csv_keeps_a_name_as_text():
    new()
    party("rename", "Bob", "=1+1")
    party("next")
    party("score", 1, 5, 5)
    rows = list(csv.DictReader(party("standings", "--csv").stdout.splitlines()))
    assert "'=1+1" in [row["name"] for row in rows]
    assert (rows[0]["points"], rows[0]["round_1"]) == ("5", "5")


def test_next_week_is_like_the_last():
    new("March", "--bye-points", 5, "--movement", "winners-up")
    party("keep", "Walt", 2)
    party("leave", "Bob")
    party("join", "Vic")
    first, names = asked("next"), set(points())
    assert "A bye scores 5. Winners move up" in party("new", "April", "--like", "march").stdout
    second = asked("next")
    assert set(points()) == names and second != first
    assert "Walt Kowalski" in [second["tables"][1]["N"], *second["byes"]]


@pytest.mark.parametrize(
    ("sheet", "options", "names"),
    [
        ("member-cell.csv", (), "Ann Lee, Bob Marsh, Cy Olsen, Dee Roy, Eve Hart"),
        ("google-forms.csv", (), FOUR),
        ("ms-forms.csv", (), FOUR),
        ("buyer-and-attendee.csv", (), FOUR),
        ("name-of-partner.csv", ["--fixed-partners"], "Ann Lee & Cy Olsen, Bob Marsh & Dee Roy"),
        ("cp1250.csv", ("--encoding", "cp1250"), "Łucja Wąs, Jiří Černý, Ann Lee, Bob Marsh"),
        ("member-cell.csv", ("--name-column", "Last name"), "Lee, Marsh, Olsen, Roy, Hart"),
    ],
)
def test_a_sheets_options_are_passed_on(sheet, options, names):
    done = party("new", "Friday", "--roster", SHEETS / sheet, "--rounds", 1, *options)
    assert done.stdout.splitlines()[1] == names and "Read names from" in done.stderr


def test_a_roster_that_does_not_say_where_its_names_are_is_asked_about(tmp_path, monkeypatch):
    roster = tmp_path / "roster.csv"
    roster.write_text("Who,Brings\n" + "".join(f"{name},Cake\n" for name in FOUR.split(", ")))
    with pytest.raises(UserError, match=r"(?s)A  Who \| Ann Lee.*Give --name-column"):
        party("new", "Friday", "--roster", roster)
    answers = iter(["a", ""])
    monkeypatch.setattr("sixfour.cli.sheets.can_ask", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: next(answers))
    assert FOUR in party("new", "Friday", "--roster", roster, "--rounds", 1).stdout.splitlines()


def test_what_each_command_prints(transcript):
    transcript.mask(DAY, "DAY")
    transcript.mask(str(SHEETS), "SHEETS")
    script = """
        list
        chart --players 5 --rounds 2
        new Friday --roster {roster} --rounds 2 --bye-points 5
        chart
        set --name 'Friday euchre' --loner-bonus 1
        keep Walt 1
        apart Bob Raj
        next
        next --undo
        next --json
        swap Bob Raj --next
        clock 10
        score 1 75 5
        score 1 9 4 --loner Walt
        score 2 3 2
        clear 2
        status
        score 2 5 5
        join Vic
        leave Lou
        rename Cy Cyril
        penalty Vic 1
        answer 1 ok
        next
        score 1 6 4
        end
        end --undo
        score 2 7 3
        standings
        standings --json
        standings --csv
        new Pairs --like 1 --fixed-partners --rank-by wins --movement winners-up --rounds 2
        next
        join 'Lou Smyth'
        score 1 5 5
        score 2 8 2
        end
        standings
        season
        list
        delete Pairs
    """
    for line in script.format(roster=SHEETS / "roster.csv").strip().splitlines():
        transcript.run("party", *shlex.split(line))
    transcript.check()
