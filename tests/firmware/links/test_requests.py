"""The requests that spare a program the menu, and requests that are sent twice."""

import json

import pytest

from scorekeeper.guards import HAND_JUST_ENDED, STALE
from tests.support.keying import key_in, logged, screens, summary, tap


def send(link, **fields):
    return json.loads(link.answer(json.dumps(fields).encode()))


def test_an_entry_is_made_directly(table):
    tap(table, "N", "undo!")
    for entry in ("n WON", "N won", " W  renege ", "E +1"):
        assert table.ask("enter", entry=entry)["refused"] is None
    assert logged(table) == ["N won", "N won", "W renege", "E +1"]
    assert "not an entry" in table.ask("enter", entry="N wins")["error"]


def test_an_entry_by_someone_meets_the_guards(table):
    table.ask("enter", entry="N won", by="N")
    assert table.ask("enter", entry="S won", by="S")["refused"] == HAND_JUST_ENDED


@pytest.mark.parametrize(
    ("cmd", "fields"),
    [("enter", {"entry": "undo"}), ("press", {"seat": "N", "key": "undo"}), ("new_game", {})],
)
def test_a_request_against_an_old_score_is_refused(table, cmd, fields):
    key_in(table, "N won; N won")
    assert table.ask(cmd, last=1, **fields) == {"refused": STALE, "last": 2}
    assert table.ask(cmd, last=2, **fields) == {"refused": None, "last": 3}


def test_a_new_game_under_exactly_these_rules(table):
    key_in(table, "rules win_by_two=on; N all5; E clubs")
    assert "no rule" in table.ask("new_game", rules="hands=8")["error"]
    assert table.ask("new_game", rules="seats=NS", dealer="E")["refused"]
    table.ask("new_game", rules="hands_per_game=8", dealer="n")
    assert logged(table)[3:] == ["new", "rules win_by_two=off hands_per_game=8", "N deals"]
    assert summary(table.ask("status")) == "0-0, N deals"


def test_a_notice_repeats_until_a_key_on_that_pod_or_an_entry(table):
    table.wait(2000)
    table.ask("show", N="tAbLE 3|SEAt E", E="bYE", S="bYE")
    assert screens(table, "N", 4500) == ["tAbLE 3", "SEAt E", "0 __  0", "tAbLE 3"]
    tap(table, "E", "undo")
    assert "bYE" not in screens(table, "E") and "bYE" in screens(table, "S")
    tap(table, "W", "clubs")
    assert "bYE" not in screens(table, "S")
    assert "up to 8" in table.ask("show", N="WEST")["error"]


def test_a_resent_rules_request_is_not_applied_again(table):
    link, request = table.app.open_link(), {"id": 1, "cmd": "rules", "set": "points_to_win=11"}
    send(link, **request)
    send(link, id=2, cmd="rules", set="points_to_win=5")
    assert send(link, **request)["id"] == 1
    assert table.ask("status")["house_rules"] == "points_to_win=5"


def test_a_resent_selftest_request_is_not_applied_again(table):
    link = table.app.open_link()
    send(link, id=1, cmd="selftest", start=True)
    send(link, id=2, cmd="selftest", stop=True)
    assert send(link, id=1, cmd="selftest", start=True)["state"] == "stopped"


@pytest.mark.parametrize(
    ("client", "others", "elsewhere"), [(None, 15, False), ("hub", 99, False), (None, 99, True)]
)
def test_others_changes_do_not_make_it_forget(table, client, others, elsewhere):
    link = table.app.open_link()
    busy = table.app.open_link() if elsewhere else link
    request = {"id": 1, "cmd": "enter", "entry": "N +1", "client": client}
    first = send(link, **request)
    for number in range(others):
        send(busy, id=number, cmd="enter", entry="E +1", client=f"other {number % 7}")
    assert send(link, **request) == first
    assert table.ask("status")["scores"]["NS"] == 1


def test_the_memory_of_repeats_is_bounded(table):
    link = table.app.open_link()
    for number in range(100):
        send(link, id=1, cmd="enter", entry="N deals", client=str(number))
    assert len(link._changes) == 16
