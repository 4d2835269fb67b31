"""Fingers and the demo's performer, on the virtual clock."""

import asyncio

import pytest

from sixfour.practice.demo import Press, next_presses
from sixfour.sim import performer
from sixfour.sim.fingers import Move
from sixfour.sim.table import Table
from tests.host.web.hand import Hand


@pytest.fixture
def table(tmp_path):
    return Table(str(tmp_path))


def entries(table):
    return (table.ask("history")["page"] or {"entries": []})["entries"]


def test_instant_clicks_each_count_once_and_in_order(table):
    Hand(table).tap("N hearts", "N alone", "E won", "W undo", "W undo", "S all5")
    assert entries(table) == ["N hearts", "N alone", "E won", "undo", "undo", "S all5"]


def test_a_flood_of_clicks_is_cut_short_and_leaves_no_key_down(table):
    started = table.now_ms()
    Hand(table).tap(*["N hearts", "N clubs"] * 5000)
    assert table.now_ms() - started < 10_000
    assert not table.chips["N"].switches


@pytest.mark.parametrize("down_ms", [0, 1500, 6000], ids=["a tap", "a hold", "set aside"])
@pytest.mark.parametrize("key", ["spades", "alone", "undo"])
def test_a_cancelled_press_does_nothing_and_the_next_one_counts(table, key, down_ms):
    hand = Hand(table)
    hand.move(f"E {key}", Move.DOWN)
    hand.wait(down_ms)
    hand.move(f"E {key}", Move.CANCEL)
    assert (entries(table), table.app.pods[1].dialog) == ([], None)
    hand.tap("E hearts")
    assert entries(table) == ["E hearts"]


def test_a_hold_that_waited_its_turn_is_still_a_hold(table):
    Hand(table).move("S all5", Move.DOWN, Move.UP_WHEN_HELD)
    assert entries(table) == ["S deals"]


def test_a_second_job_is_done_or_else_nothing_is(table):
    hand = Hand(table)
    for press in ("S all5", "N alone", "N spades"):
        hand.move(press, Move.SECOND_JOB)
    hand.tap("E hearts")
    for press in ("E alone", "W all5"):
        hand.move(press, Move.SECOND_JOB)
    assert entries(table) == ["S deals", "pass", "E hearts"]


class Stage:
    """`RealTime` without the wall clock. It notes each press that the firmware did not take."""

    def __init__(self, table):
        self.table, self.caption, self.presses, self.ignored = table, "", [], []

    def move_key(self, seat, key, move):
        last, down = self.table.app.journal.last, move is Move.DOWN
        self.table.set_key(seat, key, down)
        self.table.run(30)
        if not down:
            self.presses.append(key)
            self.ignored += [key] * (self.table.app.journal.last == last)


def perform(stage, monkeypatch, until, meddle=lambda: None):
    async def sleep(seconds):
        if until() or stage.table.now_ms() > 3_600_000:
            raise asyncio.CancelledError
        stage.table.wait(int(seconds * 1000))
        meddle()

    monkeypatch.setattr(performer, "sleep", sleep)
    with pytest.raises(asyncio.CancelledError):
        performer.perform(stage, first_seed=0).send(None)
    assert until()


def test_the_demo_plays_whole_games_with_no_press_refused(table, monkeypatch):
    table.ask("rules", set="points_to_win=5")
    stage, game = Stage(table), table.app.journal.game

    def with_a_throw_in(game, seed):  # which the computer players seldom have
        return [Press("N", "alone", True, "")] if seed == 1 else next_presses(game, seed)

    monkeypatch.setattr(performer, "next_presses", with_a_throw_in)
    perform(stage, monkeypatch, lambda: any(game.games_won.values()))
    assert "pass" in entries(table)
    assert stage.ignored == []


def test_the_demo_goes_on_from_a_watchers_undo(table, monkeypatch):
    stage, undone = Stage(table), []

    def meddle():
        if table.app.journal.game.maker and not undone:
            undone.append(table.ask("press", seat="N", key="undo"))

    perform(stage, monkeypatch, lambda: table.app.journal.game.hands_played, meddle)
    entries = table.ask("history")["page"]["entries"]
    assert entries[1] == "undo" and entries[2].split()[-1] not in ("won", "all5")
