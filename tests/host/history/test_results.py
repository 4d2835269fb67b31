"""What a party night asks of the history."""

import time
from datetime import date

import pytest

from sixfour.errors import UserError
from sixfour.history import find_game, list_players, merge_players, rename_player, results
from sixfour.history.edits import games as game_edits
from sixfour.history.store import notes
from tests.host.history.desk import lone_marches

DAY = date(2027, 1, 14)
KEY = "party/x/1/1"


@pytest.fixture
def four(db):
    return {seat: results.enrol(db, name) for seat, name in zip("NESW", "ABCD", strict=True)}


def read(db, ref=KEY):
    (result,) = results.read_results(db, [ref])
    return result and (*result.scores.values(), result.loners)


def test_a_person_keeps_their_uid_through_a_rename_and_a_merge(db, four):
    for uid in four.values():
        notes.add_note(db, "party/x", "joined", person=uid)
    assert len(list_players(db)) == 4
    with pytest.raises(UserError, match="already a player"):
        rename_player(db, "A", "B")
    assert rename_player(db, "A", "Ann").people == (four["N"],)
    merge_players(db, "B", "Ann")
    players = results.read_players(db, [four["N"], four["E"], "nobody"])
    assert list(players.values()) == [(1, "Ann")] * 2
    assert (results.enrol(db, " ann "), results.find_person(db, "B")) == (four["N"], None)


def test_a_typed_result_is_one_game_however_often_it_is_corrected(db, four):
    def type_in(ns, loners=""):
        return results.add_result(db, KEY, four, {"NS": ns, "EW": 3}, loners, DAY, "")

    assert type_in(7, "N").games == (1,)
    rename_player(db, "A", "Ann")
    assert not type_in(7, "N").number
    type_in(8, "NS")
    game_edits.set_score(db, 1, {"NS": 9, "EW": 3})
    assert (read(db), find_game(db, 1)["names"]["N"]) == ((9, 3, "NS"), "Ann")
    results.drop_result(db, KEY)
    assert read(db) is None
    four["N"], four["E"] = four["E"], four["N"]
    type_in(5)
    assert (read(db), find_game(db, 1)["names"]["E"]) == ((5, 3, ""), "Ann")


def test_a_game_ends_when_time_is_called_and_fixes_still_reach_it(db, sync):
    ref = sync(lone_marches("S", 1)).log, "", 1
    results.end_after(db, 1, 2)
    assert results.read_results(db, [ref])[0].winner is None
    sync("E won, E all5")
    (result,) = results.read_results(db, [ref])
    assert (read(db, ref), result.winner, result.scored_last) == ((4, 1, "S"), "NS", "EW")
    game_edits.fix_hand(db, 1, 1, "E won")
    results.set_result(db, 1, {"NS": 5, "EW": 5}, "W")
    (result,) = results.read_results(db, [ref])
    assert (read(db, ref), result.winner) == ((5, 5, "W"), "tie")
    assert (result.hands_scores, result.hands_loners) == ({"NS": 0, "EW": 2}, "")
    assert results.game_refs(db, [1]) == [(ref[0], 1)]


def test_a_night_that_runs_past_five_is_one_evening(db, sync, clock, four):
    clock.now = time.mktime((2027, 1, 15, 4, 50, 0, 0, 0, -1))
    results.seat_table(db, sync().log, "", 0, four, DAY)
    for hours in (0.5, 4):
        clock.now += hours * 3600
        sync(lone_marches("N", 3))
    assert [find_game(db, game)["date"] for game in (1, 2)] == ["2027-01-14", "2027-01-15"]
    results.seat_game(db, 2, four, DAY)
    assert find_game(db, 2)["date"] == "2027-01-14"
