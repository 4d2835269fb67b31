"""A fixed game has one score, whether the fix is made at the table or in the history."""

import random
from contextlib import nullcontext, suppress

import pytest

from euchre import EuchreError
from scorekeeper.scorer import Scorer
from sixfour.errors import DeviceError, UserError
from sixfour.history import find_game, game_hands, name_games, record_of, statistics
from sixfour.history.edits import at_table, corrections
from sixfour.history.edits import games as game_edits
from sixfour.history.games.live import THIS_HAND, seat_players, table_state
from tests.host.history.desk import lone_marches
from tests.support.games import entries
from tests.support.tools import sample

# East reaches 9, and North then wins 13-9. Hand 4 is the point that decides it.
CLOSE_GAME = lone_marches("E", 2) + "E hearts, E won, N clubs, N won," + lone_marches("N", 3)


@pytest.fixture
def reach(desk):
    return lambda log, device: nullcontext(desk)


def unplugged(log, device):
    raise DeviceError("its table cannot be reached")


def result(db, game=1):
    stored = find_game(db, game)
    return *stored["scores"].values(), stored["winner"]


def on_table(desk):
    return *desk.journal.game.scores.values(), desk.journal.game.winner


@pytest.mark.parametrize("is_sent", [True, False])
def test_a_game_ends_at_the_first_hand_that_wins_it(db, desk, sync, reach, is_sent):
    sync(CLOSE_GAME)
    done = at_table.fix_hand(db, reach if is_sent else unplugged, 1, 4, "E clubs, E won")
    assert "3 later hands no longer count" in done.summary and done.games == (1,)
    assert ("keeps its own score" in done.summary) != is_sent
    assert result(db) == (0, 10, "EW")
    assert on_table(desk) == ((0, 10, "EW") if is_sent else (13, 9, "NS"))
    assert [hand["counted"] for hand in game_hands(db, 1, adjustments=True)] == [1] * 4 + [0] * 3
    assert (statistics(db)["hands"], record_of(db, ["north"])["calls"]) == (4, 0)

    at_table.fix_hand(db, reach if is_sent else unplugged, 1, 7, "W clubs, W won")
    assert result(db) == (0, 10, "EW")
    at_table.take_back(db, reach, done.number)
    assert result(db) == (9, 10, "EW") and len(game_hands(db, 1)) == 7


def test_a_fix_is_taken_back_and_done_again_at_the_table(db, desk, sync, reach):
    sync("N clubs, N won, E hearts, E all5, S spades")
    done = at_table.fix_hand(db, reach, 1, 1, None)
    assert result(db) == on_table(desk) == (0, 2, None)
    undo = at_table.take_back(db, reach)
    assert result(db) == on_table(desk) == (1, 2, None)
    redo = at_table.take_back(db, reach, undo.number)
    assert redo.summary.startswith("Did again: Removed hand 1")
    assert result(db) == on_table(desk) == (0, 2, None)
    at_table.take_back(db, reach, done.number)
    assert result(db) == on_table(desk) == (1, 2, None)
    assert desk.journal.game.trump == "spades"


@pytest.mark.parametrize("entries", [None, "E clubs, E won"])
@pytest.mark.parametrize("later", ["", "new, N won"], ids=["unplugged", "the game has left"])
def test_a_table_s_fix_is_taken_back_in_the_history_if_need_be(db, sync, reach, entries, later):
    sync("N clubs, N all5, S hearts, S won")
    before = game_hands(db, 1)
    done = at_table.fix_hand(db, reach, 1, 1, entries)
    fixed = result(db)
    sync(later)
    undo = at_table.take_back(db, reach if later else unplugged, done.number)
    assert ("keeps its own score" in undo.summary) == (not later)
    assert [hand["scores"] for hand in game_hands(db, 1)] == [hand["scores"] for hand in before]
    assert [hand["hand"] for hand in game_hands(db, 1)] == [1, 2]
    at_table.take_back(db, reach, undo.number)
    assert result(db) == fixed


@pytest.mark.parametrize("is_sent", [True, False])
def test_taking_back_a_fix_does_not_lose_a_later_one(db, desk, sync, reach, is_sent):
    sync("N clubs, N won, E hearts, E won")
    first = at_table.fix_hand(db, reach, 1, 1, "N clubs, N all5")
    later = at_table.fix_hand(db, reach if is_sent else unplugged, 1, 1, "N clubs, E won")
    at_table.fix_hand(db, reach, 1, 2, "E hearts, E all5")
    with pytest.raises(UserError, match=f"correction {later.number} has fixed that hand since"):
        at_table.take_back(db, reach, first.number)
    assert result(db) == (0, 4, None)
    at_table.take_back(db, reach, later.number)
    at_table.take_back(db, reach, first.number)
    assert result(db) == on_table(desk) == (1, 2, None)


def test_a_fix_that_is_sent_days_later_leaves_the_game_on_its_evening(db, sync, reach, clock):
    sync()
    sync(CLOSE_GAME, watching=True)
    dates = [find_game(db, 1)[field] for field in ("date", "dated", "ended")]
    clock.now += 3 * 86400
    at_table.fix_hand(db, reach, 1, 4, "E clubs, E won")
    assert [find_game(db, 1)[field] for field in ("date", "dated", "ended")] == dates


def test_older_firmware_keeps_its_own_score(db, desk, sync, reach, monkeypatch):
    sync("N clubs, N won")
    ask = desk.ask
    monkeypatch.setattr(desk, "ask", lambda cmd, **more: ask(cmd, **more) | {"fixes": False})
    done = at_table.fix_hand(db, reach, 1, 1, "N clubs, N all5")
    assert done.summary.endswith("older firmware, so the table keeps its own score.")
    assert (result(db), on_table(desk)) == ((2, 0, None), (1, 0, None))


def test_a_later_fix_at_the_table_replaces_one_in_the_history(db, desk, sync, reach):
    sync("N clubs, N won")
    at_table.fix_hand(db, unplugged, 1, 1, "E clubs, E all5")
    at_table.fix_hand(db, reach, 1, 1, "N clubs, N won")  # as the table has had it all along
    assert result(db) == on_table(desk) == (1, 0, None)
    at_table.fix_hand(db, unplugged, 1, 1, "E clubs, E all5")
    desk.ask("fix", record=2, plays="S hearts/S won")
    sync()
    assert (result(db), game_hands(db, 1)[0]["maker"]) == ((1, 0, None), "S")


def test_a_hand_that_changed_at_the_table_meanwhile_is_not_fixed(db, desk, sync, reach):
    sync("N clubs, N won")
    desk.enter("undo, E won")
    with pytest.raises(corrections.Stale, match="changed at the table"):
        at_table.fix_hand(db, reach, 1, 1, None)
    assert result(db) == on_table(desk) == (0, 2, None)


def test_a_game_that_has_left_the_table_since_the_last_sync_is_the_history_s(db, desk, sync, reach):
    sync(lone_marches("N", 3))
    desk.enter("E won")
    assert "table" not in at_table.fix_hand(db, reach, 1, 1, "N clubs, N all5").summary
    assert (result(db), on_table(desk)) == ((10, 0, "NS"), (0, 1, None))


def test_a_substitute_keeps_their_hands_when_the_table_removes_an_earlier_one(db, sync, reach):
    log = sync("N clubs, N won," * 3).log
    name_games(db, [1], {"N": "Ann"})
    seat_players(db, log, {"N": "Raj"}, THIS_HAND)
    sync("N hearts, N won")
    at_table.fix_hand(db, reach, 1, 1, None)
    seat_players(db, log, {"N": "Flo"}, THIS_HAND)
    sync("N spades, N won")
    hands = [(hand["hand"], hand["names"]["N"]) for hand in game_hands(db, 1)]
    assert hands == [(1, "Ann"), (2, "Ann"), (3, "Raj"), (4, "Flo")]
    assert table_state(db, log).substitutes == {"N": 4}


def test_each_hand_is_scored_and_judged_under_its_own_rules(db, sync):
    sync("rules points_to_win=5 super_euchre=on, N clubs, N all5, N clubs, N won")
    sync("rules points_to_win=10 super_euchre=off," + lone_marches("N", 2) + "new")
    game_edits.fix_hand(db, 1, 2, "E clubs, N all5")
    assert result(db) == (6, 0, "NS")


def test_a_lap_and_adjustments_stay_and_no_score_goes_below_zero(db, sync):
    sync("rules laps=on," + lone_marches("N", 3) + "E clubs, E won, E -1, N clubs, N won, new")
    game_edits.fix_hand(db, 2, 1, None)
    scores = [tuple(row["scores"].values()) for row in game_hands(db, 2, adjustments=True)]
    assert scores == [(2, 0), (2, 0), (3, 0)]


def test_an_adjustment_still_counts_after_a_fix_in_the_history(db, sync):
    sync("N clubs, N won, E +1, N clubs, N won")
    game_edits.fix_hand(db, 1, 1, "N clubs, N all5")
    assert result(db) == (3, 1, None)


def test_an_adjustment_to_a_won_game_is_listed_before_the_uncounted_hands(db, sync, reach):
    sync(CLOSE_GAME)
    at_table.fix_hand(db, reach, 1, 4, "E clubs, E won")
    sync("N +1")
    results = [row["result"] for row in game_hands(db, 1, adjustments=True)]
    assert results[3:] == ["made", "adjustment"] + ["lone march"] * 3
    assert result(db) == (1, 10, "EW")


def test_a_set_score_says_that_it_overrides_a_fix_and_can_be_cleared(db, sync):
    sync("N clubs, N won")
    assert "keeps its own score" in at_table.set_score(db, 1, {"NS": 10, "EW": 4}).summary
    assert "games score 1 --clear" in game_edits.fix_hand(db, 1, 1, "N clubs, N all5").summary
    assert result(db) == (10, 4, "NS")
    at_table.set_score(db, 1, None)
    assert result(db) == (2, 0, None)


@pytest.mark.parametrize("seed", range(sample(3, 200)))
def test_the_history_follows_a_table_through_fixes_and_undo(db, desk, sync, seed):
    dice, source = random.Random(seed), entries(seed)
    desk.enter(dice.choice(["rules points_to_win=5 laps=on", "rules hands_per_game=4"]))
    for _ in range(40):
        for _ in range(dice.randint(0, 3)):
            odd = dice.choice(["undo", "undo", "N +1", "E -1", "N -1", "pass", "S dealt"])
            with suppress(EuchreError):
                desk.journal.enter(odd if dice.random() < 0.4 else next(source))
        plays = dice.choice(["out", "N won", "E clubs/E alone/E all5", "S hearts/S alone/S all5"])
        rows = Scorer(desk.journal).scoresheet().rows
        if rows:
            desk.ask("fix", record=dice.choice(rows).record, plays=plays)
        state = table_state(db, sync().log)
        listed = Scorer(desk.journal).scoresheet().hands()
        if state.game:
            assert result(db, state.game) == on_table(desk)
        assert [
            (hand["hand"], hand["record"], hand["counted"], hand["scores"])
            for hand in state.hands
            if hand["hand"]
        ] == [(row.number, row.record, row.counted, row.scores) for row in listed]
