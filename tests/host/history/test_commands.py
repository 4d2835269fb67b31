import json
import re
import time

import pytest

from sixfour.inputs.dates import evening_of
from tests.host.history.desk import lone_marches
from tests.host.history.evening import play_evening, read_csv

AWKWARD = ["Zoë", "O'Neil", "<b>x</b>", "[red]", "=1+1", 'a,"b"', ":smile:", "'; DROP TABLE x"]


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_an_evening_from_the_command_line(run, desk):
    for command in ("games", "stats", "players"):
        assert " yet." in run(command)
    desk.enter(lone_marches("N", 6))
    assert "Copied 18 records, with 2 new games.\nTo say who played: sixfour name --games 1-2" in (
        run("sync")
    )
    assert run("sync") == "Nothing new.\n"
    assert run("name", "--games", "1-2", "N=Ann", "s=Cy").startswith("Named 2 games.\n")
    assert run("name", "east=ann", "W=Bob") == "For the next 12 hours: East: Ann, West: Bob\n"
    desk.enter(lone_marches("E", 3))
    assert json.loads(run("sync", "--json"))["new_games"] == 1
    run("players", "rename", "bob", "Rob")
    run("players", "merge", "cy", "rob")
    assert lines(run("players")) == ["player games", "Ann 3", "Rob 3"]
    listed = lines(run("games", "--limit", 1))[1]
    assert listed == f"3 by {evening_of(time.time())} Ann & Rob 12, North & South 0 finished"
    assert "1 South Ann: spades alone lone march Ann & Rob +4 0 4" in lines(run("games", 3))
    assert "Ann & Rob 3/3 100% 9 9/9 100% 9/9 100% 0/9 0% 9/9 100% 4.00" in lines(run("stats"))
    assert "spades 9 9/9 100% 9/9 100% 0/9 0% 9/9 100% 4.00" in lines(run("stats", "ann"))
    assert len(json.loads(run("games", "--json", "--player", "rob"))["games"]) == 3
    assert json.loads(run("stats", "--json"))["games"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("name Ann", "write SEAT=NAME"),
        ("name N=Ann n=Bob", "named twice"),
        ("name --games 1-99999999999 N=Ann", "no game 99999999999"),
        ("name --games last N=Ann", "not a game's number"),
        ("games 7", "no game 7"),
        ("games --player Nobody", "no player"),
        ("stats Nobody", "no player"),
        ("export -o .", "cannot write"),
        ("backup .", "cannot write"),
        ("name N=\u2800", "would show as a blank"),
        ("name --next --this-game N=Ann", "only one of"),
        ("name --games 1 --from-hand 3 N=Ann", "no hand 3"),
        ("games delete", "give the games' numbers"),
        ("games fix 1 1 N hearts", "and then its result"),
        ("games fix 1 1 N no trump, N won", "no trump is not played here"),
        ("games score 1 10", "give 2 scores"),
        ("games score 1 10 1000", "from 0 to 999"),
        ("games date 1 3/4/2026", "could be 3 April or 4 March"),
        ("games date 1 2150-01-01", "still to come"),
        ("games add N=Ann E=ann 10 3", "two seats"),
        ("stats --since 2026-02-30", "not a date"),
        ("stats --since 2026-02-02 --until 2026-02-01", "is after"),
        ("corrections undo", "no correction"),
        ("import nowhere.csv", "cannot read"),
    ],
)
def test_mistakes_are_explained(run, sync, arguments, cause):
    sync("N won")
    assert cause in run(*arguments.split(), status=2)


@pytest.mark.parametrize("command", ["stats", "games", "games 1", "players", "export"])
def test_damage_on_any_page_is_all_that_is_printed(run, db, desk, command):
    play_evening(db, desk)
    db.close()
    sound = db.path.read_bytes()
    for start in range(len(command) % 5 * 4096, len(sound), 5 * 4096):  # each takes other pages
        spoiled = sound[:start] + b"\xff" * 4096 + sound[start + 4096 :]
        db.path.write_bytes(spoiled)
        (line,) = run(*command.split(), status=1).splitlines()
        assert "is damaged" in line
        assert db.path.read_bytes() == spoiled


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(run, sync, name):
    sync("N clubs, N won")
    run("name", "--games", 1, f"N={name}")
    for command in (["players"], ["games"], ["games", 1], ["stats"], ["stats", name]):
        assert name in run(*command)
    assert json.loads(run("export", "--json"))[0]["north"] == name
    assert read_csv(run("export"))[0]["maker_name"] == ("'=1+1" if name == "=1+1" else name)


def names_of(run, game):
    """As the command shows them, which must be as they are stored."""
    stored = json.loads(run("games", game, "--json"))["game"]["names"]
    assert all(name in run("games", game) for name in stored.values() if name)
    return " ".join(name or "-" for name in stored.values())


@pytest.mark.parametrize(
    ("flag", "first", "callers"),
    [
        ("--next", "Ann Bob - -", ["Bob", "Bob"]),
        ("--this-hand", "Ann Raj - -", ["Bob", "Raj"]),
        ("--this-game", "Ann Raj - -", ["Raj", "Raj"]),
    ],
)
def test_new_names_apply_from_where_they_are_told_to(run, desk, flag, first, callers):
    run("name", "N=Ann", "E=Bob")
    desk.enter("E clubs, E won")
    run("name", flag, "E=Raj")
    desk.enter("E clubs, E won, new, N won")
    run("sync")
    assert (names_of(run, 1), names_of(run, 2)) == (first, "Ann Raj - -")
    assert [row["maker_name"] for row in read_csv(run("export"))[:2]] == callers


def test_a_bare_name_says_whose_game_it_renames_and_how_to_take_that_back(run, desk):
    run("name", "N=Ann", "S=Cy")
    desk.enter("N all5")
    printed = run("name", "N=Raj")
    assert "Game 1 (Ann & Cy 2, East & West 0) is renamed too" in printed
    desk.enter("N won")
    run("sync")
    assert names_of(run, 1) == "Raj - Cy -"
    run(*re.search("To take that back: sixfour (.*)", printed)[1].split())
    assert names_of(run, 1) == "Ann - Cy -"


def test_a_bare_name_says_when_the_game_on_the_pods_is_left_alone(run, desk):
    desk.enter(lone_marches("N", 3))
    assert "left as it was. To give it these names, add --this-game." in run("name", "N=Ann")
    assert names_of(run, 1) == "- - - -"


def test_games_are_corrected_and_the_corrections_survive_a_sync(run, desk):
    desk.enter(lone_marches("N", 6) + "E clubs, E won")
    run("sync")
    before = run("games", "--json")
    run("games", "delete", 1)
    assert "North & South 8, East & West 2. Nobody has won it" in run(
        "games", "fix", 2, 1, "n", "Spades,", "east", "WON"
    )
    run("games", "remove-hand", 2, 2)
    run("games", "score", 2, 10, 2)
    run("games", "date", "2-3", "16 Oct 2026")
    run("games", "add", "N=Ann", "E=Bob", "S=Cy", 3, 11, 5, "--date", "2026-01-09")
    desk.enter("undo, E all5")
    run("sync")
    run("games", "rebuild")
    assert lines(run("games"))[1:] == [
        "2 2026-10-16 North & South 10, East & West 2 finished, corrected",
        "3 2026-10-16 East & West 2, North & South 0 unfinished",
        "4 2026-01-09 Bob 11, Cy 5, Ann 3 finished, typed in",
    ]
    assert lines(run("games", 2))[3:] == [
        "1 West North: spades euchred (fixed) East & West +2 0 2",
        "3 East North: spades alone lone march North & South +4 4 2",
        "final score set 10 2",
    ]
    assert len(lines(run("games", "--evening", "last"))) == 3
    assert "1 finished game" in run("stats", "--since", "2026-01-09", "--until", "2026-10-15")
    assert lines(run("export", "--evening", "2026-01-09"))[1:] == [
        "sixfour: left out 1 game with no hands; see --all"
    ]
    assert "1 by" in lines(run("games", "--deleted"))[1]
    for _ in range(5):
        run("corrections", "undo")
    run("games", "restore", 1)
    assert json.loads(run("games", "--json"))["games"][:2] == json.loads(before)["games"][:2]
    assert run("corrections").count("(taken back)") == 5


def test_the_virtual_table_s_games_are_marked_and_left_out_at_once(run, desk):
    desk.enter(lone_marches("E", 3))
    run("sync")
    desk.hello["board"] = "simulator"
    desk.roll_back({})
    desk.enter(lone_marches("N", 6))
    run("sync")
    assert run("games").count("finished, virtual") == 2
    assert "Deleted games 2-3." in run("games", "delete", "--virtual")
    assert "1 finished game" in run("stats")
    assert "Restored games 2-3." in run("games", "restore", "--virtual")


def test_names_for_past_games_say_how_to_take_them_back(run, sync):
    sync("N won")
    printed = run("name", "--games", 1, "N=Ann")
    run(*re.search("To take it back: sixfour (.*)", printed)[1].split())
    assert names_of(run, 1) == "- - - -"
