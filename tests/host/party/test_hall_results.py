"""Tables that report by themselves, and all the ways in which they slip."""

import json
import random
from contextlib import suppress
from functools import partial

import pytest

from sixfour import history
from sixfour.errors import UserError
from sixfour.history.edits.games import fix_hand, set_score
from sixfour.party.questions import open_questions
from sixfour.party.sheet import Score
from sixfour.party.standings import standings
from sixfour.web.party import director_of
from tests.host.party.hall import (
    EW_MAKE,
    NORTH_ALONE,
    NS_MAKE,
    Hall,
    enter,
    finish_round_one,
    screens,
)
from tests.host.web.phone.client import Client, new_table
from tests.support.hub import HubThread, eventually, request

pytestmark = pytest.mark.usefixtures("hasty_charts")


@pytest.mark.slow
def test_a_device_a_phone_and_paper_play_a_round(running):
    device = running.add_device()
    enter(device, "rules seats=NES", "N hearts", "N won")  # last week's, left unfinished
    eventually(lambda: device.table.state.copied.last == 3)
    hall = Hall(running, players=13, stick_the_dealer="on")
    eventually(lambda: hall.night.equipment)
    phone = Client(running, new_table(running))
    eventually(lambda: len(hall.night.equipment) == 2)
    assert "tAbLE 1" in screens(device, "W")
    hall.start(1, 2)
    assert device.ask("status")["house_rules"] == "hands_per_game=2 stick_the_dealer=on"
    eventually(lambda: device.table.state.saved.names == hall.night.seated_at(hall.sheet(1)))
    enter(device, *NORTH_ALONE, *EW_MAKE)
    phone.play(*EW_MAKE, *EW_MAKE)
    hall.wait_for("4–1", 1)
    hall.wait_for("0–2", 2)
    assert "table 3 has no result" in hall.do("next", round=2)["error"]
    hall.type(1, 1, table=3)
    night = hall.night
    assert hall.sheet(1).result == Score(4, 1, "N")
    wanted = [(night.seated_at(each), (each.result.ns, each.result.ew)) for each in night.sheets()]
    assert sorted(hall.games(), key=repr) == sorted(wanted, key=repr)
    for seat, player in zip("NESW", night.current.seating.tables[0], strict=True):
        place = night.next_round.place_of(player)
        told = (
            {f"tAbLE {place[0]}", ("north", "EASt", "South", "UUESt")[place[1]]}
            if place
            else {"bYE"}
        )
        eventually(lambda seat=seat, told=told: told <= screens(device, seat))
    moves = running.hub.tables[night.scorekeeper_of(2)].hosting.value.moves
    assert [move.name for move in moves] == list(night.seated_at(hall.sheet(2)).values())


def test_a_table_that_goes_three_handed_does_not_stop_the_night(hall, device):
    enter(device, "rules seats=NES", *NS_MAKE, *NS_MAKE)
    hall.question("other rules")
    assert hall.sheet().result is None
    hall.type(1, 1)
    hall.start()
    eventually(lambda: hall.sheet().started)
    assert device.ask("status")["scores"] == {"NS": 0, "EW": 0}


def test_an_unplugged_table_plays_on_and_catches_up(hall, device):
    device.unplug()
    enter(device, *NS_MAKE, *EW_MAKE)
    device.plug()
    hall.wait_for("1–1")
    assert open_questions(hall.night) == []


def test_an_undo_after_the_last_hand_reopens_the_round(hall, device):
    finish_round_one(hall, device)
    enter(device, "undo")
    hall.wait_for(None)
    assert "no result" in hall.do("next", round=2)["error"]
    enter(device, "E won")
    hall.wait_for("1–2")
    assert hall.points_in_all() == 6


def test_a_fix_at_the_table_or_in_the_history_reaches_the_television(running, hall, device):
    def on_television():
        return sum(
            row["points"] for row in json.loads(request(running.url, "/party/live")[1])["standings"]
        )

    finish_round_one(hall, device)
    record = device.ask("hands", **{"from": 0})["rows"][0]["record"]
    assert device.ask("fix", record=record, plays="N hearts/N all5")["refused"] is None
    eventually(lambda: on_television() == 6)
    hall.start(1)
    hall.read(lambda db: fix_hand(db, 1, 2, "N spades, N alone, N all5"))
    eventually(lambda: on_television() == 12)
    assert hall.sheet(round=1).result == Score(6, 0, "N") and open_questions(hall.night) == []


def test_a_game_that_is_finished_after_the_night_has_ended_does_not_count(hall, device):
    enter(device, *NS_MAKE)
    eventually(lambda: hall.sheet().opened)
    hall.do("end", insist="yes")
    enter(device, *NS_MAKE)
    eventually(hall.games)
    assert hall.points_in_all() == 0


def test_a_tie_that_a_table_reports_goes_to_the_side_that_scored_last(running):
    hall = Hall(running, players=8, movement="winners-up")
    device = hall.add_device()
    hall.start(1)
    enter(device, *NS_MAKE, *EW_MAKE)
    eventually(lambda: {"tAbLE 1", "South"} <= screens(device, "E"))
    assert {"tAbLE 2", "north"} <= screens(device, "N")
    assert "scored last" in device.table.hosting.value.message


@pytest.mark.parametrize(("word", "counted"), [("keep", (0, 2)), ("table", (2, 0))])
def test_a_typed_result_that_disagrees_with_the_device_is_asked_about(hall, device, word, counted):
    device.unplug()
    enter(device, *NS_MAKE, *NS_MAKE)
    hall.type(0, 2)
    device.plug()
    hall.answer("you typed 0–2, but the table now says 2–0", word)
    assert (hall.sheet().result, open_questions(hall.night)) == (Score(*counted), [])
    assert [scores for _, scores in hall.games()] == [counted]


def test_typing_over_a_report_is_confirmed_and_can_be_taken_back(hall, device):
    finish_round_one(hall, device)
    assert "reported 2–0" in hall.do("score", round=1, table=1, ns=1, ew=1)["confirm"]
    hall.type(1, 1)
    assert [scores for _, scores in hall.games()] == [(1, 1)]
    hall.do("clear", round=1, table=1)
    assert [scores for _, scores in hall.games()] == [(2, 0)] and hall.points_in_all() == 4


def test_restarts_adjustments_and_other_rules_are_flagged(hall, device):
    enter(device, *NORTH_ALONE, "new")
    hall.question("restarted at 4–0")
    enter(device, *NS_MAKE, "E +1", "rules super_euchre=on", *NS_MAKE)
    hall.wait_for("2–1")
    for words in ("restarted", "adjusted: EW +1", "other rules"):
        hall.answer(words, "ok")
    assert open_questions(hall.night) == []


def test_on_the_clock_a_round_ends_with_the_hand_in_play(running):
    hall = Hall(running, hands=8, minutes=20)
    device = hall.add_device()
    hall.start(1)
    enter(device, *NS_MAKE, "E clubs")
    eventually(lambda: hall.sheet().opened and device.table.state.saved.hands)
    hall.do("clock", minutes=0)
    eventually(lambda: "LASt" in screens(device, "N"))
    enter(device, "E won", *NORTH_ALONE)
    hall.wait_for("1–1")
    hall.start(1)
    assert [scores for _, scores in hall.games()] == [(1, 1)] and open_questions(hall.night) == []


def test_once_time_is_called_and_the_last_hand_is_in_a_phone_asks_for_no_other(running):
    phone = Client(running, new_table(running))
    hall = Hall(running, hands=8)
    hall.start(1)
    hall.do("clock", minutes=0)
    eventually(lambda: hall.sheet().last_hand)
    phone.play(*NS_MAKE)
    eventually(lambda: phone.view()["game"]["headline"] == "Round over")


def test_a_night_that_goes_on_after_its_end_counts_what_was_played_meanwhile(running, hall, device):
    hall.do("end", insist="yes")
    enter(device, *NS_MAKE, *NS_MAKE)
    eventually(lambda: device.table.state.copied.last == device.ask("status")["last"])
    running.call(director_of(running.site).tonight())
    hall.do("reopen")
    hall.wait_for("2–0")


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_the_night_that_the_hub_holds_is_the_one_that_is_stored(running, seed):
    """The hub reads again only what it thinks has changed, so every kind of change is tried."""
    hall, luck = Hall(running, players=9, rounds=9), random.Random(seed)
    devices, director = [hall.add_device(), hall.add_device()], director_of(running.site)
    hall.start(1, 2)

    def enter_anywhere(*entries):
        device = luck.choice(devices)
        for entry in entries:
            device.ask("enter", entry=entry)
        eventually(lambda: device.table.state.copied.last == device.ask("status")["last"])

    def edit(job):
        """On the hub's own connection, or on another as a command would."""
        with suppress(UserError):
            luck.choice([hall.read, lambda job: running.call(running.hub.database.run(job))])(job)

    def any_name():
        return hall.night.name_of(luck.randint(1, 9))

    def state(night):
        return night.players, night.chart(), list(night.sheets()), standings(night)

    changes = [
        *[lambda: enter_anywhere(*luck.choice([NS_MAKE, EW_MAKE, NORTH_ALONE]))] * 4,
        lambda: enter_anywhere("undo"),
        lambda: hall.type(2, 1, table=luck.randint(1, 2)),
        lambda: hall.do("next", round=len(hall.night.rounds) + 1),
        lambda: hall.do("swap", player=1, other=luck.randint(2, 9), insist="yes"),
        lambda: edit(partial(history.rename_player, old=any_name(), new=f"P{luck.random():.6}")),
        lambda: edit(lambda db: set_score(db, luck.randint(1, 2), {"NS": 4, "EW": 4})),
    ]
    for change in luck.sample(changes, len(changes)) + luck.choices(changes, k=20 * bool(seed)):
        change()
        eventually(lambda: state(director.night) == state(hall.night))


def test_swapped_players_and_a_corrected_name_reach_the_history(hall, device):
    enter(device, *NS_MAKE)
    north, east, _, _ = hall.night.current.seating.tables[0]
    hall.do("swap", player=north, other=east)
    enter(device, *NS_MAKE)
    hall.wait_for("2–0")
    hall.do("player", player=east, name="Vic")
    ((names, _),) = hall.games()
    assert (names["N"], names["E"]) == ("Vic", hall.night.name_of(north))


def test_a_new_hub_goes_on_where_the_last_stopped(data_folder):
    with HubThread(data_folder) as running:
        hall = Hall(running)
        device = hall.add_device()
        hall.start(1)
        enter(device, *NS_MAKE)
    assert device.sim.ask("enter", entry="E all5")["refused"] is None
    with HubThread(data_folder) as running:
        hall = Hall(running, players=0)
        running.add_device(sim=device.sim)
        hall.wait_for("1–2")
        hall.start(1)
        assert open_questions(hall.night) == []
