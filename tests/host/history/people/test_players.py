import pytest

from sixfour.errors import UserError
from sixfour.history import (
    current_game,
    game_hands,
    list_games,
    list_players,
    merge_players,
    name_games,
    name_tonight,
    rename_player,
    tonight,
)
from sixfour.history.edits.corrections import take_back
from sixfour.history.edits.games import delete_games
from sixfour.history.games.live import NEXT_GAME, THIS_GAME, THIS_HAND, seat_players, table_state
from sixfour.history.games.read import edition
from sixfour.history.results import games_after
from tests.host.history.desk import lone_marches

GAME = lone_marches("N", 3)
WEEK = 7 * 24 * 3600


def norths(db):
    return [game["names"]["N"] for game in reversed(list_games(db))]


def players(db):
    return {player["name"]: player["games"] for player in list_players(db)}


@pytest.mark.parametrize(
    "spellings",
    [
        ["Ann", "ann", " ANN ", "\ufeffAnn\r\n", "\uff21nn", "An\u200bn"],
        ["Zoë", "Zoe\u0308", "ZOË"],
        ["Mary Ann", "mary\u00a0 ann"],
        ["O'Neil", "o’neil"],
        ["Strauß", "STRAUSS"],
    ],
)
def test_spellings_of_a_name_are_one_player(db, sync, spellings):
    sync(GAME * len(spellings))
    for game, spelling in enumerate(spellings, 1):
        name_games(db, [game], {"north": spelling})
    assert players(db) == {spellings[0]: len(spellings)}


@pytest.mark.parametrize(
    ("games", "names", "cause"),
    [
        ([1], {"N": "x" * 41}, "at most 40"),
        ([1], {"N": "\x1b[2J"}, "other than text"),
        ([1], {"N": "\udcff"}, "other than text"),
        ([1], {"X": "Ann"}, "not a seat"),
        ([1], {"N": "Ann", "north": "Bob"}, "named twice"),
        ([1], {"N": "Ann", "E": "ann"}, "two seats"),
        ([1, 2], {"E": "Ann"}, "nobody sat East in game 2"),
        ([1, 1 << 70], {"N": "Ann"}, "no game"),
    ],
)
def test_a_bad_seating_changes_nothing(db, sync, games, names, cause):
    sync(GAME + "rules seats=NS, N won")
    with pytest.raises(UserError, match=cause):
        name_games(db, games, names)
    assert players(db) == {}


def test_a_game_cannot_be_given_a_player_who_has_another_seat_at_its_table(db, sync):
    name_tonight(db, sync("N deals").log, {"W": "Ann"})
    sync(GAME)
    with pytest.raises(UserError, match="two seats in game 1"):
        name_games(db, [1], {"S": "Ann"})


def test_a_seat_given_in_the_game_outranks_the_table_s_names_that_come_later(db, sync):
    log = sync("N deals").log
    given = name_tonight(db, log, {"N": "Bob", "W": "Ann"})
    sync(GAME)
    undo = take_back(db, given.number)
    named = name_games(db, [1], {"S": "Ann"})
    take_back(db, undo.number)
    assert list_games(db)[0]["names"] == {"N": "Bob", "E": None, "S": "Ann", "W": None}
    take_back(db, named.number)
    assert list_games(db)[0]["names"] == {"N": "Bob", "E": None, "S": None, "W": "Ann"}


def test_seats_can_be_swapped_corrected_and_cleared(db, sync):
    sync(GAME)
    name_games(db, [1], {"N": "Ann", "E": "Bob", "S": "Cyy", "W": "Di"})
    name_games(db, [1], {"N": "Bob", "E": "Ann", "S": "Cy", "W": " "})
    assert list_games(db)[0]["names"] == {"N": "Bob", "E": "Ann", "S": "Cy", "W": None}
    assert players(db) == {"Ann": 1, "Bob": 1, "Cy": 1}


def test_rename_and_merge(db, sync):
    log = sync(GAME * 2).log
    name_games(db, [1], {"N": "ann", "E": "Bob"})
    name_games(db, [2], {"N": "Annie"})
    name_tonight(db, log, {"W": "Annie"})
    for change, first, second, cause in [
        (rename_player, "Annie", "ANN", "already a player"),
        (rename_player, "Annie", " ", "empty"),
        (rename_player, "Cy", "Si", "no player 'Cy'"),
        (merge_players, "Bob", "Ann", "both sat in game 1"),
        (merge_players, "Ann", "ann", "one player already"),
    ]:
        with pytest.raises(UserError, match=cause):
            change(db, first, second)
    rename_player(db, "ann", "Ann")
    merge_players(db, "annie", "ann")
    assert (players(db), tonight(db, log)) == ({"Ann": 2, "Bob": 1}, {"W": "Ann"})


def test_tonight_is_neither_earlier_games_nor_next_week(db, desk, sync, clock):
    desk.enter(GAME * 4)
    log = sync(max_pages=1).log  # the earlier games are not even copied yet
    name_tonight(db, log, {"N": "Ann"})
    clock.now += 4 * 3600
    sync(GAME * 2)
    clock.now += WEEK
    sync(GAME)
    assert norths(db) == [None] * 4 + ["Ann", "Ann", None]
    assert current_game(db, log)["names"] == {}


def test_the_game_under_way_takes_the_names_if_it_goes_on(db, sync):
    log = sync("N won").log
    name_tonight(db, log, {"N": "Anne"})
    sync("N won")
    name_tonight(db, log, {"N": "An"})
    name_tonight(db, log, {"N": "Ann"})
    sync("N won")
    name_tonight(db, log, {"N": "Bob"})
    sync("new, N won")
    assert norths(db) == ["Ann", "Bob"]


def test_last_week_s_unfinished_game_keeps_its_names(db, sync, clock):
    log = sync().log
    name_tonight(db, log, {"N": "Ann", "E": "Cy"})
    sync("N won")
    clock.now += WEEK
    name_tonight(db, log, {"N": "Bob"})
    sync("N clubs, undo, new, N won")
    assert (norths(db), tonight(db, log)) == (["Ann", "Bob"], {"N": "Bob"})


@pytest.mark.parametrize("correction", ["undo, N all5", "E clubs, undo, undo, N all5", "N -1," * 3])
def test_correcting_a_win_after_partners_change_keeps_the_old_partners(db, sync, correction):
    log = sync().log
    name_tonight(db, log, {"N": "Ann"})
    sync(GAME)
    name_tonight(db, log, {"N": "Bob"})
    sync(correction + ", N won, N won")
    assert norths(db) == ["Ann", "Bob"]


def test_a_brushed_key_that_is_undone_leaves_no_names_on_an_old_game(db, sync):
    log = sync("N won").log
    name_tonight(db, log, {"N": "Ann"})
    sync("E clubs")
    assert norths(db) == ["Ann"]
    sync("undo")
    assert (norths(db), table_state(db, log).names) == ([None], {})


def test_a_substitute_who_never_plays_is_in_no_game(db, sync):
    log = sync().log
    name_tonight(db, log, {"N": "Ann"})
    sync("N won")
    seat_players(db, log, {"N": "Raj"}, THIS_HAND)
    assert table_state(db, log).names == {"N": "Raj"}
    sync("new")
    assert norths(db) == ["Ann"]


def test_a_merge_is_taken_back_even_after_a_rename(db, sync):
    sync(GAME * 2)
    name_games(db, [1], {"N": "Ann"})
    name_games(db, [2], {"N": "Annie"})
    merged = merge_players(db, "Annie", "Ann")
    rename_player(db, "Ann", "Anne")
    assert players(db) == {"Anne": 2}
    undo = take_back(db, merged.number)
    assert norths(db) == ["Anne", "Annie"]
    with pytest.raises(UserError, match="taken back already"):
        take_back(db, merged.number)
    take_back(db, undo.number)
    assert players(db) == {"Anne": 2}


def test_a_table_is_seated_from_a_record_whether_or_not_that_is_synced(db, desk, sync):
    log = sync(GAME * 2).log
    assert seat_players(db, log, {"N": "Ann"}, NEXT_GAME, after=9).number
    assert seat_players(db, log, {"N": "Bob"}, NEXT_GAME, after=27).number
    sync(GAME * 2)
    assert norths(db) == [None, "Ann", "Ann", "Bob"]
    assert not seat_players(db, log, {"N": "Ann"}, NEXT_GAME, after=9).number
    assert [game.opened_at for game in games_after(db, log, "", 18)] == [19, 28]


def test_names_given_while_the_table_is_away_join_the_game_that_goes_on_after(db, desk, sync):
    log = sync("N won").log
    name_tonight(db, log, {"N": "Ann"}, away=True)
    sync("N won")  # which may have been played before they were given
    assert list_games(db)[0]["names"]["N"] is None
    sync("N won")
    assert list_games(db)[0]["names"]["N"] == "Ann"


def test_names_given_while_the_table_is_away_take_no_game_that_it_finished(db, desk, sync):
    log = sync().log
    name_tonight(db, log, {"N": "Ann"})
    sync("N won")
    name_tonight(db, log, {"N": "Raj"}, away=True)
    sync(GAME)
    sync("N won")
    assert [game["names"]["N"] for game in list_games(db)] == ["Raj", "Ann"]


@pytest.mark.parametrize("entries", ["E clubs", "undo, undo, S hearts, S won", "pass"])
def test_an_open_page_learns_of_a_change_that_moves_no_score(db, sync, entries):
    log = sync("N clubs, N won").log
    if entries == "E clubs":
        name_tonight(db, log, {"N": "Ann"})
    before = edition(db)
    sync(entries)
    assert edition(db) != before


def test_a_name_that_is_only_in_a_deleted_game_blocks_no_rename(db, sync):
    sync(GAME * 2)
    name_games(db, [1], {"N": "Anne"})
    name_games(db, [2], {"N": "Ann"})
    delete_games(db, [1])
    renamed = rename_player(db, "Ann", "Anne")
    assert players(db) == {"Anne": 1}
    take_back(db, renamed.number)
    assert players(db) == {"Ann": 1}


@pytest.mark.parametrize("since", ["a newcomer has the name", "the survivor has the name"])
@pytest.mark.parametrize("change", [rename_player, merge_players])
def test_taking_back_never_leaves_two_people_as_one(db, sync, change, since):
    sync(GAME * 3)
    name_games(db, [1], {"N": "Bob"})
    name_games(db, [2], {"N": "Rob" if change is merge_players else "Cy"})
    done = change(db, "Bob", "Rob")
    if since == "a newcomer has the name":
        name_games(db, [3], {"N": "Bob"})
    else:
        rename_player(db, "Rob" if change is merge_players else "Cy", "Bob")
    before = norths(db)
    with pytest.raises(UserError, match="both would be called 'Bob'"):
        take_back(db, done.number)
    assert norths(db) == before
    rename_player(db, "Bob", "Bobby")
    take_back(db, done.number)
    assert norths(db)[0] == "Bob" and players(db)["Bob"] == 1


FOUR = {"N": "Ann", "E": "Bbo", "S": "Cy", "W": "Di"}


def test_mending_one_name_moves_no_win_and_follows_the_person_to_their_next_seat(db, sync):
    log = sync().log
    name_tonight(db, log, FOUR)
    sync(GAME)
    seat_players(db, log, {"E": "Cy", "S": "Bbo"}, NEXT_GAME)
    preview = seat_players(db, log, {"E": "Bob"}, THIS_GAME, preview=True)
    assert "In game 1, hands 1-3 and the result go from Bbo to Bob." in preview.summary
    assert (preview.number, table_state(db, log).names, len(players(db))) == (0, FOUR, 4)
    assert seat_players(db, log, {"E": "Bob"}, THIS_GAME).summary == preview.summary
    state = table_state(db, log)
    assert state.names == FOUR | {"E": "Bob"}
    assert state.next_names == FOUR | {"E": "Cy", "S": "Bob"}


@pytest.mark.parametrize(
    ("hand", "told"),
    [(1, "hands 1-2 go from Ann to Raj"), (2, "hand 2 goes from Ann"), (4, "hand 3 goes from Raj")],
)
def test_a_substitute_is_moved_to_another_hand(db, sync, hand, told):
    log = sync().log
    name_tonight(db, log, FOUR)
    sync("N won, N won")
    seat_players(db, log, {"N": "Raj"}, THIS_HAND)
    sync("N won, N won")
    assert table_state(db, log).substitutes == {"N": 3}
    assert told in seat_players(db, log, {}, THIS_HAND, from_hand=hand).summary
    names = [each["names"]["N"] for each in game_hands(db, 1)]
    assert names == ["Ann"] * (hand - 1) + ["Raj"] * (5 - hand)
    with pytest.raises(UserError, match="no hand 6"):
        seat_players(db, log, {}, THIS_HAND, from_hand=6)


def test_the_wins_beside_a_name_are_this_evening_s_games_that_count(db, sync, clock):
    log = sync(GAME).log
    name_games(db, [1], FOUR)
    clock.now += WEEK
    name_tonight(db, log, FOUR)
    sync(GAME * 3 + "N won")
    delete_games(db, [2])
    assert table_state(db, log).wins == {"N": 2, "E": 0, "S": 2, "W": 0}
