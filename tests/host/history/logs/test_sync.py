import random
from contextlib import suppress

import pytest

from euchre import SEATS, SUITS, EuchreError, Game, enter
from sixfour.errors import DeviceError
from sixfour.history import (
    Database,
    Syncer,
    current_game,
    export_rows,
    game_hands,
    list_games,
    statistics,
)
from sixfour.sim.table import Table
from tests.host.history.desk import Desk, lone_marches
from tests.support.tools import sample


def results(db):
    return [(game["state"], *game["scores"].values()) for game in reversed(list_games(db))]


def times(db):
    return [bool(row["time"]) for row in export_rows(db)]


def test_presses_on_the_simulated_table_arrive(db, tmp_path):
    table = Table(str(tmp_path / "table"))
    for seat, key in (("E", "hearts"), ("E", "alone"), ("W", "all5")):
        table.press(seat, key)
    now = current_game(db, Syncer(db).sync(table).log)
    assert now["game"]["scores"] == {"NS": 0, "EW": 4}
    assert [(h["maker"], h["trump"], h["result"]) for h in now["hands"]] == [
        ("E", "hearts", "lone march")
    ]


@pytest.mark.parametrize("watching", [False, True])
def test_nothing_new_is_one_request_and_no_write(db, desk, sync, watching):
    desk.play(3)
    assert sync().records == desk.journal.last
    revision, desk.requests = db.revision(), []
    synced = Syncer(db).sync(desk), sync(watching=watching)
    assert [(each.records, each.changed) for each in synced] == [(0, False)] * 2
    assert (desk.requests, db.revision()) == (["history"] * 2, revision)


def test_a_first_sync_can_be_spread_over_calls(db, desk, sync):
    desk.play(4)
    first = sync(watching=True, max_pages=2)
    assert (first.records, first.behind) == (32, desk.journal.last - 32)
    while sync(watching=True, max_pages=1).behind:
        pass
    assert statistics(db)["games"] == 4
    assert not any(times(db))


def test_an_interrupted_sync_loses_nothing(db, desk, clock, tmp_path, monkeypatch):
    desk.play(2)
    with Database(tmp_path / "whole", clock) as whole:
        Syncer(whole).sync(desk)
        expected = export_rows(whole)
    run, cuts = db.run, 0

    def run_until_cut(*arguments):
        if next(countdown, None) == 0:
            raise KeyboardInterrupt
        return run(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(db, "run", run_until_cut)
        while True:
            countdown = iter(range(cuts * 12, -1, -1))
            with suppress(KeyboardInterrupt):
                Syncer(db).sync(desk)
                break
            cuts += 1
    assert cuts > 20
    assert export_rows(db) == expected


def test_a_win_undone_after_it_was_synced_is_corrected(db, sync):
    sync(lone_marches("N", 3) + "pass, E clubs, E won")
    assert results(db) == [("finished", 12, 0), ("unfinished", 0, 1)]
    assert [hand["result"] for hand in game_hands(db, 2)] == ["thrown in", "made"]
    sync("undo, undo, undo, undo")
    assert (results(db), statistics(db)["games"]) == ([("unfinished", 8, 0)], 0)
    sync("E won")
    assert [hand["points"] for hand in game_hands(db, 1)] == [4, 4, 2]


def test_an_adjustment_can_win_a_game_or_reopen_it(db, sync):
    sync("rules points_to_win=2, N won, N +1")
    assert results(db) == [("finished", 2, 0)]
    sync("N -1, E all5")
    assert results(db) == [("finished", 1, 2)]


def test_a_new_game_or_new_seats_abandon_a_game(db, sync):
    sync("N clubs, new, N won, new, undo, N won, rules seats=NS, S all5")
    assert results(db) == [("abandoned", 2, 0), ("unfinished", 0, 2)]


def test_two_devices_keep_their_own_games(db, desk, sync, tmp_path):
    other = Desk(tmp_path / "other")
    sync("N won")
    other.enter("E all5, E all5")
    Syncer(db).sync(other)
    sync("undo, S all5")
    assert sorted(results(db)) == [("unfinished", 0, 4), ("unfinished", 2, 0)]


def test_a_wiped_device_overwrites_nothing(db, desk, sync):
    first = sync(lone_marches("N", 3))
    desk.roll_back({})
    second = sync(lone_marches("E", 3))
    assert (second.log != first.log, second.notices) == (True, [])
    assert results(db) == [("finished", 12, 0), ("finished", 0, 12)]


def test_only_entries_seen_live_get_a_time(db, sync, clock):
    sync("N won", watching=True)  # played before the view began
    sync("N won", watching=True)
    clock.now += 3600  # the laptop slept
    sync("N won", watching=True)
    sync("N won", watching=False)
    assert times(db) == [False, True, False, False]


def test_entries_made_while_the_device_was_away_get_no_time(db, desk, sync, monkeypatch):
    sync(watching=True)
    with monkeypatch.context() as patch, pytest.raises(DeviceError):
        patch.setattr(desk, "ask", lambda *_, **__: {})
        sync(watching=True)
    sync("N won", watching=True)
    assert times(db) == [False]


def test_a_stale_reply_is_not_taken_for_a_rollback(db, desk, sync, monkeypatch):
    sync("N won")
    ask = desk.ask

    def ask_and_be_overtaken(cmd, **fields):
        reply = ask(cmd, **fields)
        monkeypatch.setattr(desk, "ask", ask)
        desk.enter("N won")
        with Database(db.path) as other:
            Syncer(other).sync(desk)
        return reply

    monkeypatch.setattr(desk, "ask", ask_and_be_overtaken)
    assert sync("N won").notices == []
    assert results(db) == [("unfinished", 3, 0)]


@pytest.mark.parametrize(
    "change",
    [
        {"log": None},
        {"last": -1},
        {"last": 1 << 70},
        {"page": {"at": 0}},
        {"page": {"at": 0, "snapshot": "?", "entries": ["pass"]}},
        {"page": {"at": 0, "snapshot": Game().snapshot(), "entries": [7]}},
        {"page": None, "last": 5},
    ],
)
def test_a_garbled_reply_is_refused(db, desk, sync, monkeypatch, change):
    ask = desk.ask
    monkeypatch.setattr(desk, "ask", lambda cmd, **f: ask(cmd, **f) | (change if f else {}))
    with pytest.raises(DeviceError, match="cannot read"):
        sync("N won")
    assert list_games(db) == []


RULES = ["points_to_win=3", "points_to_win=5", "hands_per_game=2", "hands_per_game=0"]
ACTIONS = [*SUITS, "won", "won", "all5", "all5", "alone", "renege", "deals", "+1", "-1"]


@pytest.mark.parametrize("seed", range(sample(10, 300)))
def test_any_play_leaves_the_hands_and_wins_that_were_not_undone(db, desk, sync, seed):
    dice, game, steps = random.Random(seed), Game(), []
    for _ in range(150):
        entry = dice.choices(
            [
                f"{dice.choice(SEATS)} {dice.choice(ACTIONS)}",
                dice.choice(["undo", "undo", "undo", "undo", "pass", "new"]),
                "rules " + dice.choice([*RULES, "seats=NES", "seats=EW", "seats=NESW"]),
            ],
            [16, 6, 1],
        )[0]
        before, was_won = game.snapshot(), game.winner
        try:
            outcome = enter(game, entry)
        except EuchreError:
            continue
        desk.journal.enter(entry)
        if entry == "undo":
            steps.pop()
        elif game.snapshot() != before and not entry.startswith("rules"):
            adjusted = entry[-2:] in ("+1", "-1")
            wins = bool(game.winner) - bool(was_won) if adjusted else bool(outcome and game.winner)
            steps.append((outcome, wins))
        if dice.random() < 0.2:
            assert not sync().notices
    synced = sync()
    scored = [(row["result"], row["points"]) for row in export_rows(db) if row["hand"]]
    assert scored == [(outcome.kind, outcome.points) for outcome, _ in steps if outcome]
    assert statistics(db)["games"] == sum(wins for _, wins in steps)
    if game.in_progress():
        assert current_game(db, synced.log)["game"]["scores"] == game.scores
