"""Looking back at a game's hands from a phone, and fixing one."""

from urllib.parse import urlencode

import pytest
from msgspec.structs import replace

from sixfour.hub.hosting import Hosting
from tests.host.web.phone.client import Client

THREE_HANDS = ("N hearts", "N won", "E spades", "N won", "S clubs", "S won")


def listed(phone):
    hands = phone.json("hands")["hands"]
    return [(hand["number"], hand["who"], hand["call"], hand["score"]) for hand in hands]


def draft(phone, record, plays=""):
    return phone.json("draft?" + urlencode({"record": record, "plays": plays}))


def test_each_hand_is_listed_under_the_name_of_whoever_played_it(phone):
    phone.name(E="Bob")
    phone.play("E hearts", "E won", "N +1")
    phone.name("hand", E="Raj")
    phone.play("E clubs", "E alone", "E all5")
    assert listed(phone) == [
        (1, "Bob", "hearts", "0-1"),
        (None, "North & South", "", "1-1"),
        (2, "Raj", "clubs alone", "1-5"),
    ]


def test_a_fix_is_announced_listed_and_undone_in_one_step(phone):
    phone.play(*THREE_HANDS)
    view = phone.fix(2, "E spades/E won")["view"]
    assert view["news"] == "Hand 2 was fixed: North and South 2, East and West 1."
    assert [hand[3] for hand in listed(phone)] == ["1-0", "1-1", "2-1"]
    view = phone.play("undo")
    assert view["news"] == "Undo took back the fix of hand 2."
    assert view["game"]["scores"] == {"NS": 4, "EW": 0}


def test_a_draft_has_the_keys_of_that_hands_own_rules_and_changes_nothing(phone):
    phone.submit("rules", set="no_trump=on")
    phone.play(*THREE_HANDS)
    last = phone.submit("rules", set="no_trump=off") and phone.view()["last"]
    record = phone.json("hands")["hands"][1]["record"]
    assert "E no trump" in [key["entry"] for key in draft(phone, record)["keys"]]
    alone = draft(phone, record, "E spades/E alone")
    points = {key["entry"]: key["points"] for key in alone["keys"]}
    assert (alone["game"]["dealer"], points["E all5"], phone.view()["last"]) == ("E", 4, last)


@pytest.mark.parametrize("query", ["", "record=x", "record=1", "record=2&plays=undo"])
def test_a_draft_of_no_hand_is_refused(phone, query):
    phone.play(*THREE_HANDS)
    assert phone.send("draft?" + query)[0] == 400


def test_a_fix_that_is_sent_again_counts_once_and_is_told_so(phone):
    phone.submit("rules", set="defend_any=on")
    phone.play(*THREE_HANDS)
    press = phone.prepare("E spades/N alone/E alone/E won") | {"fix": 5}
    replies = [phone.deliver(press), phone.deliver(press), phone.deliver(press | {"expires": 0})]
    assert [(reply["refused"], reply["view"]["last"]) for reply in replies] == [(None, 8)] * 3
    assert "score changed" in phone.deliver(press | {"entry": "out"})["refused"]


def test_a_fix_of_a_game_that_has_left_the_table_says_where_to_go(phone):
    phone.play(*THREE_HANDS, "new")
    reply = phone.deliver(phone.prepare("out") | {"fix": 2})
    assert "Fix it in the history" in reply["refused"]


def test_a_hand_can_be_fixed_after_its_round_is_over(running, table, phone):
    phone.play(*THREE_HANDS)
    running.call(lambda: table.hosting.set(Hosting("Round 1", closed=True)))
    assert phone.fix(1, "out")["view"]["game"]["scores"] == {"NS": 3, "EW": 0}


def test_a_phone_fixes_a_devices_hand(running):
    device = running.add_device()
    phone = Client(running, device.table)
    phone.play(*THREE_HANDS)
    phone.fix(2, "E spades/E won")
    assert device.ask("status")["scores"] == {"NS": 2, "EW": 1}


def test_older_firmware_has_its_hands_listed_from_the_history(running):
    table = running.add_device().table
    phone = Client(running, table)
    phone.play("E hearts", "E won", "S clubs")
    running.call(running.hub.history.sync(table))
    table.hello = replace(table.hello, fixes=False)
    assert (phone.json("hands")["can_fix"], listed(phone)) == (
        False,
        [(1, "East", "hearts", "0-1")],
    )
    assert "deals" not in [key["kind"] for key in phone.view()["keys"]]


def test_the_deal_moves_under_a_call(phone):
    phone.play("E hearts")
    game = phone.play("W dealt")["game"]
    assert (game["dealer"], game["trump"]) == ("W", "hearts")
