"""A hub follows a device and copies its games, against the firmware on a virtual clock."""

import asyncio
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from sixfour.device.discovery import connect_to_log
from sixfour.errors import DeviceError
from sixfour.history import (
    Database,
    Syncer,
    game_hands,
    list_games,
    name_tonight,
    read_seating,
)
from sixfour.hub import saving
from sixfour.hub.links import polling
from sixfour.sim.table import Table
from tests.support.hub import PATIENCE_S, HubThread, eventually, request


def shows(device, check):
    """The first view that passes."""
    return eventually(lambda: (view := device.table.view.value).game and check(view) and view)


def scores(north_south, east_west):
    return lambda view: view.game.scores == {"NS": north_south, "EW": east_west}


def test_an_idle_table_is_asked_only_the_short_question(running):
    device = running.add_device()
    device.press("E hearts", "N won")
    view = shows(device, lambda view: view.hands)
    assert [(hand.who, hand.result, hand.score) for hand in view.hands] == [
        ("East", "euchred", "2-0")
    ]
    eventually(lambda: device.asked[-5:] == ["history"] * 5)


def test_what_a_request_did_is_on_show_when_it_returns(running):
    table = running.add_device().table

    async def press():
        await table.ask("press", seat="E", key="hearts")
        return table.state.last, table.view.value.game.headline

    assert running.call(press) == (1, "Hearts are trump")


def test_a_refused_database_does_not_stop_the_score(data_folder):
    data_folder.mkdir()
    (data_folder / "history.sqlite3").write_bytes(b"not a database" * 100)
    with HubThread(data_folder) as running:
        device = running.add_device()
        assert "damaged" in shows(device, lambda view: view.warning).warning
        device.press("E hearts", "W all5")
        shows(device, scores(0, 2))
        assert (data_folder / "history.sqlite3").read_bytes() == b"not a database" * 100
        (data_folder / "history.sqlite3").unlink()
        shows(device, lambda view: view.hands and not view.warning)


def test_a_locked_database_does_not_stop_the_score_and_catches_up(running):
    with Database() as db:
        path = db.path
    device = running.add_device()
    with closing(sqlite3.connect(path, timeout=30)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        device.press("E hearts", "W all5")
        shows(device, scores(0, 2))
        device.press("N clubs", "N won")
        assert shows(device, scores(1, 2)).hands == []
    shows(device, lambda view: len(view.hands) == 2)


def test_the_score_shows_before_a_long_first_sync_ends(running, tmp_path):
    sim, views = Table(str(tmp_path)), []
    for entry in ["E hearts", "E all5"] * 5 * 20 + ["N won"]:
        sim.app.journal.enter(entry)
    running.hub.on_change.append(lambda table: views.append(table.view.value))
    shows(running.add_device(sim=sim), lambda view: len(view.hands) == 1 and not view.warning)
    copying = [view for view in views if "Copying" in (view.warning or "")]
    assert copying and all(scores(1, 0)(view) and view.hands == [] for view in copying)
    with Database() as db:
        assert len(list_games(db)) == 21


def test_a_device_that_goes_keeps_its_last_score_until_it_is_back(running):
    device = running.add_device()
    device.press("E won")
    shows(device, scores(0, 1))
    device.unplug()
    assert scores(0, 1)(shows(device, lambda view: view.gone == "unplugged"))
    device.plug()
    assert running.hub.on_show() == [device.table] and not device.table.state.gone


def test_only_a_hand_that_was_watched_gets_a_time(running):
    device = running.add_device()
    running.call(running.hub.history.sync(device.table))
    device.press("E won")
    shows(device, lambda view: view.hands)
    device.unplug()
    device.press("N clubs", "N won")
    device.plug()
    shows(device, lambda view: len(view.hands) == 2)
    with Database() as db:
        assert [bool(hand["time"]) for hand in game_hands(db, 1)] == [True, False]


def test_new_partners_do_not_get_the_credit_for_the_game_on_show(running):
    device = running.add_device()
    device.ask("rules", set="points_to_win=2")

    def name(*seats):
        with Database() as db:
            name_tonight(db, Syncer(db).sync(device).log, read_seating(seats))

    name("N=Ann", "E=Bob", "S=Cy", "W=Di")
    device.press("S hearts", "N all5")
    shows(device, lambda view: view.game.winner and view.hands)
    name("E=Cy", "S=Bob")
    view = shows(device, lambda view: view.game.detail == "Cy deals the next game")
    assert (view.game.headline, view.hands[0].who) == ("Ann and Cy win", "Cy")
    assert (view.next_game, view.game.roles["E"]) == ("Next game: Ann & Bob against Cy & Di", [])
    device.press("S clubs")
    view = shows(device, lambda view: view.won["NS"] == "Games won: Ann 1, Bob 0")
    assert (view.game.detail, view.next_game) == ("Bob called it", None)


def test_names_for_the_next_game_leave_this_one_to_its_players(running):
    device = running.add_device()
    running.call(running.hub.history.name_seats(device.table, {"N": "Ann"}, "next"))
    device.press("E won")
    running.call(running.hub.history.name_seats(device.table, {"E": "Bob"}, "next"))
    view = device.table.view.value
    assert (view.players, view.names) == ({"N": "Ann"}, {"N": "Ann"})
    assert view.next_game == "Next game: Ann & South against Bob & West"


def test_a_history_that_is_deleted_is_filled_again(running, data_folder):
    device = running.add_device()
    device.press("E won")
    shows(device, lambda view: view.hands)
    path = data_folder / "history.sqlite3"
    for file in sorted(data_folder.glob("history.sqlite3*"), reverse=True):
        file.unlink()
    eventually(path.exists)
    eventually(lambda: running.call(running.hub.database.run(list_games)))


def test_the_database_file_is_whole_while_a_hub_has_it_open(running, data_folder, tmp_path):
    device = running.add_device()
    device.press("E won")
    shows(device, lambda view: view.hands)

    def games_in_a_copy():
        shutil.copy(data_folder / "history.sqlite3", tmp_path / "copy")
        with closing(sqlite3.connect(tmp_path / "copy")) as copy:
            try:
                return copy.execute("SELECT count(*) FROM games").fetchone() == (1,)
            except sqlite3.DatabaseError:  # caught in the middle of being brought up to date
                return False

    eventually(games_in_a_copy)


def test_a_silent_table_holds_up_no_other_tables_history(running):
    silent, other = running.add_device(), running.add_device()
    running.call(running.hub.history.sync(silent.table))
    waiting = threading.Event()

    async def never_answers(cmd, **fields):
        waiting.set()
        await asyncio.Event().wait()

    silent.table.ask = never_answers
    silent.press("N won")
    assert waiting.wait(PATIENCE_S)
    other.press("E won")
    shows(other, lambda view: view.hands)


def test_a_hand_played_while_the_laptop_slept_gets_no_time(running, monkeypatch):
    device = running.add_device()
    running.call(running.hub.history.sync(device.table))

    def sleep_for_an_hour():
        device.sim.ask("press", seat="E", key="won")
        monkeypatch.setattr(polling, "time", SimpleNamespace(time=lambda: time.time() + 3600))

    running.call(sleep_for_an_hour)
    shows(device, lambda view: view.hands)
    with Database() as db:
        assert [hand["time"] for hand in game_hands(db, 1)] == [None]


def test_an_older_status_cannot_overwrite_a_newer(running):
    device = running.add_device()
    table = device.table

    async def overtake():
        older, may_answer = device.sim.ask("status"), asyncio.Event()

        async def answer_late(cmd):
            await may_answer.wait()
            return older

        slow = asyncio.create_task(table.refresh(SimpleNamespace(ask=answer_late)))
        await asyncio.sleep(0)
        await table.ask("press", seat="E", key="hearts")
        may_answer.set()
        await slow
        return table.state.last, table.view.value.game.trump

    assert running.call(overtake) == (1, "hearts")


def test_a_deleted_game_is_no_win_on_the_board(running, table, phone):
    phone.name(N="Ann", E="Bob", S="Cy", W="Di")
    phone.play(*["E hearts", "E all5"] * 10, "N clubs")
    running.call(running.hub.history.sync(table))
    assert table.view.value.won["EW"] == "2 games won"
    assert request(running.url, "/api/delete", {"game": 1, "deleted": True})[0] == 200
    eventually(lambda: table.view.value.won["EW"] == "1 game won")


def test_a_job_reaches_the_table_that_keeps_a_log_and_no_other(running, table):
    device = running.add_device()

    def adjust(reach, log, device_id):
        with reach(log, device_id) as found:
            return found.ask("enter", entry="N +1")["last"]

    def from_a_route(*whose):
        return running.call(running.hub.history.edit(lambda db, reach: adjust(reach, *whose)))

    assert from_a_route(table.state.log, table.device) == 1
    assert adjust(connect_to_log, table.state.log, "") == 2
    device.unplug()
    for whose in ((table.state.log, "another"), (device.table.state.log, "")):
        for send in (from_a_route, partial(adjust, connect_to_log)):
            with pytest.raises(DeviceError, match="cannot be reached"):
                send(*whose)
    assert table.state.last == 2


def test_a_cable_that_comes_out_during_a_copy_and_goes_back_is_no_fault(running, monkeypatch):
    monkeypatch.setattr(saving, "RETRY_S", 1.0)  # the cable is back before the copy is tried again
    device, warnings, cuts = running.add_device(), [], []
    running.hub.on_change.append(lambda table: warnings.append(table.state.history_warning))
    ask = device.table.ask

    async def ask_as_the_cable_comes_out(cmd, **fields):
        if cmd == "history" and not cuts:
            cuts.append(cmd)
            raise DeviceError("unplugged")
        return await ask(cmd, **fields)

    monkeypatch.setattr(device.table, "ask", ask_as_the_cable_comes_out)
    device.press("E hearts", "W won")
    eventually(lambda: cuts)
    device.unplug()
    device.plug()
    shows(device, lambda view: view.hands)
    assert not any(warnings)


def test_a_table_that_stays_but_will_not_give_its_log_is_reported(running, monkeypatch):
    device = running.add_device()

    async def refuse(cmd, **fields):
        raise DeviceError("no reply")

    monkeypatch.setattr(device.table, "ask", refuse)
    device.press("E hearts")
    assert shows(device, lambda view: view.warning).warning == "Not saving games: no reply"
