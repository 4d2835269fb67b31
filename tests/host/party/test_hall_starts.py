"""Giving a table its round's game, and asking about a game that the night did not start."""

import asyncio
import time

import pytest

from sixfour import history
from sixfour.party.questions import open_questions
from sixfour.party.sheet import Score
from sixfour.sim.table import Table as Simulator
from tests.host.party.hall import (
    EW_MAKE,
    NORTH_ALONE,
    NS_MAKE,
    Hall,
    enter,
    finish_round_one,
)
from tests.host.web.phone.client import Client, new_table
from tests.support.hub import eventually

pytestmark = pytest.mark.usefixtures("hasty_charts")


def test_last_weeks_game_is_cleared_without_a_question(running):
    device = running.add_device()
    enter(device, *NS_MAKE)
    eventually(lambda: device.table.state.copied.last == 2)
    hall = Hall(running)
    eventually(lambda: hall.night.equipment)
    hall.start(1)
    assert device.ask("status")["scores"] == {"NS": 0, "EW": 0}
    assert open_questions(hall.night) == []


@pytest.mark.parametrize("days_ago", [0, 7])
def test_a_device_that_joins_in_mid_round_is_asked_about_only_todays_game(
    running, days_ago, tmp_path
):
    sim = Simulator(str(tmp_path))
    assert sim.ask("enter", entry="N won")["refused"] is None
    with history.Database(running.hub.database.path, lambda: time.time() - days_ago * 86400) as db:
        history.Syncer.greeted(db, sim.ask("hello")).sync(sim)
    hall = Hall(running)
    hall.start()
    hall.add_device(sim)
    eventually(lambda: hall.sheet().started if days_ago else hall.sheet().unclaimed)


def test_games_since_the_night_was_made_days_ago_are_not_asked_about(running, hall):
    device = hall.add_device()
    device.unplug()
    enter(device, *NS_MAKE)
    with history.Database(running.hub.database.path, lambda: time.time() - 3 * 86400) as db:
        history.Syncer.greeted(db, device.sim.ask("hello")).sync(device.sim)
    device.plug()
    hall.start()
    eventually(lambda: hall.sheet().started or hall.sheet().unclaimed)
    assert open_questions(hall.night) == []


def test_a_table_that_missed_rounds_has_each_game_counted_once(hall, device):
    device.unplug()
    for number, hands in enumerate([NS_MAKE * 2, EW_MAKE * 2, NORTH_ALONE + EW_MAKE]):
        enter(device, *hands)
        if number < 2:
            hall.type(*[(2, 0), (0, 2)][number])
            hall.start()
    device.plug()
    hall.answer("Round 3, table 1: it has a game", "yes")
    hall.wait_for("4–1")
    night = hall.night
    assert hall.points_in_all() == 2 * 9 and open_questions(night) == []
    assert hall.games() == list(
        zip(map(night.seated_at, night.sheets()), [(2, 0), (0, 2), (4, 1)], strict=True)
    )


def test_an_undo_at_the_start_of_a_round_does_not_bring_back_the_last_game(hall, device):
    finish_round_one(hall, device)
    hall.start(1)
    assert device.ask("enter", entry="undo")["refused"] == "there is nothing to undo"


@pytest.mark.parametrize(("entries", "counted"), [((), (2, 0)), (("undo", "E won"), (1, 2))])
def test_a_table_that_undoes_its_start_after_a_power_cut_is_started_again(
    hall, device, entries, counted
):
    finish_round_one(hall, device)
    hall.start(1)
    device.unplug()
    device.sim.power_cycle()
    while not device.ask("status")["winner"]:
        enter(device, "undo")
    enter(device, *entries)
    device.plug()
    eventually(lambda: not device.ask("status")["winner"])
    enter(device, *EW_MAKE, *EW_MAKE)
    hall.wait_for("0–2")
    assert hall.sheet(round=1).result == Score(*counted)
    assert [scores for _, scores in hall.games()] == [counted, (0, 2)]
    flags = [each.text for each in open_questions(hall.night)]
    assert ["an undo at the table has reopened" in text for text in flags] == [True] * bool(entries)


def test_after_totals_are_typed_over_an_unfinished_game_the_next_four_start_afresh(running):
    phone = Client(running, new_table(running))
    hall = Hall(running)
    hall.start(1)
    phone.play(*NORTH_ALONE)
    eventually(lambda: hall.sheet().opened)
    hall.type(4, 2)
    hall.start(1)
    phone.play(*EW_MAKE, *EW_MAKE)
    hall.wait_for("0–2")
    assert hall.sheet(round=1).result == Score(4, 2, "N") and open_questions(hall.night) == []
    assert [scores for _, scores in hall.games()] == [(4, 2), (0, 2)]


def test_a_ninth_hand_counts_in_neither_round(hall, device):
    finish_round_one(hall, device)
    enter(device, *NORTH_ALONE)
    hall.question("played on")
    hall.start()
    hall.answer("at 4–0", "no")
    eventually(lambda: hall.sheet().started)
    enter(device, *EW_MAKE, *EW_MAKE)
    hall.wait_for("0–2")
    assert hall.points_in_all() == 8


@pytest.mark.parametrize("played_early", [NORTH_ALONE[:1], NORTH_ALONE])
def test_a_game_begun_before_the_round_is_kept_if_the_organiser_says_so(hall, device, played_early):
    finish_round_one(hall, device)
    enter(device, *played_early)
    hall.start()
    hall.answer("not started from here", "yes")
    enter(device, *NORTH_ALONE[len(played_early) :], *EW_MAKE)
    hall.wait_for("4–1")
    assert hall.games()[-1] == (hall.night.seated_at(hall.sheet()), (4, 1))


def test_a_game_begun_before_round_one_gets_the_nights_rules(hall):
    device = hall.add_device()
    enter(device, *NS_MAKE)
    hall.start()
    hall.answer("not started from here", "yes")
    eventually(lambda: device.ask("status")["house_rules"] == "hands_per_game=2")
    enter(device, *NS_MAKE)
    hall.wait_for("2–0")


def test_tables_that_do_not_answer_keep_no_other_from_starting(running, monkeypatch):
    hall = Hall(running, players=12)
    silent = [hall.add_device().table for _ in range(2)]
    hall.add_device()
    for table in silent:
        monkeypatch.setattr(table, "ask", lambda cmd, **fields: asyncio.Event().wait())
    hall.start(3)
