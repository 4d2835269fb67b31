"""A press counts once or not at all, and only at its own table."""

import pytest

from scorekeeper.storage.journal import Journal
from sixfour import history
from sixfour.hub.hosting import Hosting
from tests.host.web.phone.client import Client, new_table
from tests.support.hub import HubThread, eventually, request


def test_a_press_that_is_sent_again_counts_once_and_is_told_so(phone):
    press = phone.prepare("N +1")
    replies = [phone.deliver(press), phone.deliver(press)]
    phone.play("E hearts")
    replies.append(phone.deliver(press | {"expires": 0}))
    assert [reply["refused"] for reply in replies] == [None] * 3
    assert phone.view()["game"]["scores"] == {"NS": 1, "EW": 0}


@pytest.mark.parametrize("meanwhile", [["W clubs"], ["W clubs", "undo"]])
def test_a_press_against_an_old_score_is_never_applied(phone, meanwhile):
    press = phone.prepare("N all5")
    before = phone.play(*meanwhile)
    reply = phone.deliver(press)
    assert "score changed" in reply["refused"]
    assert reply["view"]["last"] == before["last"]


def test_a_press_that_was_held_up_is_not_sent(phone):
    reply = phone.deliver(phone.prepare("N all5", life_ms=-1))
    assert (reply["expired"], reply["view"]["last"]) == (True, 0)


def test_a_press_for_another_log_does_nothing(phone):
    reply = phone.deliver(phone.prepare("N all5") | {"log": "wiped"})
    assert reply["refused"] and reply["view"]["last"] == 0


def test_the_game_the_link_and_the_fate_of_a_press_outlast_the_hub(tmp_path):
    with HubThread(tmp_path) as first:
        table = new_table(first)
        phone = Client(first, table)
        phone.play("E hearts")
        press = phone.prepare("E all5")
        phone.deliver(press)
    with HubThread(tmp_path) as second:
        phone = Client(second, table)
        eventually(lambda: phone.view()["game"])
        assert phone.deliver(press)["refused"] is None
        assert phone.view()["game"]["scores"] == {"NS": 0, "EW": 2}
        assert phone.play("undo")["game"]["trump"] == "hearts"


def test_two_phones_cannot_both_undo(running, table, phone):
    other = Client(running, table, by="phone2")
    phone.play("E hearts", "E won", "undo")
    assert "Someone else" in other.deliver(other.prepare("undo"))["refused"]
    assert phone.play("undo")["game"]["trump"] is None


def test_partners_who_press_the_same_result_both_see_it_counted(running, table, phone):
    partner = Client(running, table, by="phone2")
    phone.play("E hearts")
    presses = phone.prepare("E won"), partner.prepare("W won"), partner.prepare("N won")
    replies = [phone.deliver(presses[0]), *map(partner.deliver, presses[1:])]
    assert [bool(reply["refused"]) for reply in replies] == [False, False, True]
    assert phone.view()["game"]["scores"] == {"NS": 0, "EW": 1}


def test_a_partners_late_result_that_lands_on_a_suit_is_no_call(running, table, phone):
    partner = Client(running, table, by="phone2")
    phone.play("E hearts", "E won")
    assert "already entered" in partner.deliver(partner.prepare("W clubs"))["refused"]
    assert phone.view()["game"]["trump"] is None


@pytest.mark.parametrize("saw_it", [False, True])
def test_two_phones_that_adjust_at_once_count_once(running, table, phone, saw_it):
    other = Client(running, table, by="phone2")
    early = other.prepare("N +1")
    phone.play("N +1")
    reply = other.deliver(other.prepare("N +1") if saw_it else early)
    assert (reply["refused"], reply["view"]["game"]["scores"]["NS"]) == (None, 1)


def test_a_hand_passed_just_after_another_is_told_to_wait(phone):
    phone.play("E hearts", "E won")
    assert "try again in 15 seconds" in phone.deliver(phone.prepare("pass"))["refused"]


def test_games_reach_the_history_under_the_names(running, table, phone):
    phone.name(N="Ann", E="Bob", S="Cy", W="Di", applies="next")
    phone.play(*["E hearts", "E all5"] * 5)
    running.call(running.hub.history.sync(table))
    (game,) = running.call(running.hub.database.run(history.list_games))
    assert (game["scores"], game["winner"]) == ({"NS": 0, "EW": 10}, "EW")
    assert game["names"] == {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Di"}


def test_no_link_or_another_tables_changes_nothing(running, table, phone):
    other = Client(running, new_table(running))
    press = phone.prepare("N all5")
    for prefix in ("/", "/t/", "/t/x/", f"/t/{table.id}/", f"/t/{table.secret[:-1]}/"):
        for page, body in (
            ("press", press),
            ("rules", b"preset=party"),
            ("api/names", {"names": {"N": "Eve"}}),
        ):
            assert request(running.lan_url, prefix + page, body)[0] in (404, 405)
    assert other.deliver(press)["refused"]
    other.play("N all5")
    view = phone.view()
    assert (view["last"], view["named"]) == (0, False)


@pytest.mark.parametrize(
    "change",
    [
        {"entry": "rules seats=NS"},
        {"entry": "N cheats"},
        {"entry": ""},
        {"by": '"'},
        {"by": ""},
        {"last": -1},
        {"last": 10**30},
        {"expires": "soon"},
    ],
)
def test_a_bad_press_is_refused(phone, change):
    status, text = phone.send("press", phone.prepare("N won") | change)
    assert (status, phone.view()["last"]) == (400, 0), text


def test_during_a_night_only_the_organiser_sets_the_table_up(running, table, phone):
    phone.play("N +1")
    running.call(lambda: table.hosting.set(Hosting("Round 1")))
    assert phone.send("press", phone.prepare("new"))[0] == 403
    assert phone.submit("rules", preset="party")[0] == 403
    assert phone.name(N="Eve")[0] == 403
    assert "Save" not in phone.send("rules")[1].partition("<main")[2]
    assert phone.play("E hearts", "E won")["game"]["scores"] == {"NS": 1, "EW": 1}
    assert Client(running, table, local=True).play("new")["game"]["scores"] == {"NS": 0, "EW": 0}


def test_a_round_that_is_over_takes_only_undo(running, table, phone):
    phone.play("E hearts", "E won")
    running.call(lambda: table.hosting.set(Hosting("Round 1", closed=True)))
    assert [key["entry"] for key in phone.view()["keys"]] == ["undo"]
    assert phone.deliver(phone.prepare("N clubs"))["refused"] == "This round is over."
    assert phone.play("undo")["game"]["trump"] == "hearts"


def test_once_time_is_called_and_the_last_hand_is_in_no_other_is_asked_for(running, table, phone):
    partner = Client(running, table, by="phone2")
    phone.play("E hearts")
    late = partner.prepare("W won")
    phone.play("E won")
    running.call(lambda: table.hosting.set(Hosting("Round 1", closed=True)))
    game = phone.view()["game"]
    assert (game["headline"], game["progress"]) == ("Round over", "Round over")
    assert partner.deliver(late)["refused"] is None


def test_undo_at_the_start_of_a_round_does_not_bring_back_the_last(running, table, phone):
    phone.play("E hearts", "E won")
    running.call(table.ask("new_game", final=True))
    running.call(lambda: table.hosting.set(Hosting("Round 2")))
    phone.play("N clubs", "undo")
    assert "undo" not in [key["entry"] for key in phone.view()["keys"]]
    assert "nothing to undo" in phone.deliver(phone.prepare("undo"))["refused"]
    assert phone.view()["game"]["scores"] == {"NS": 0, "EW": 0}


def test_a_phone_beside_a_device_follows_it_and_keeps_score_too(running):
    device = running.add_device()
    phone = Client(running, device.table)
    phone.view()
    device.press("E hearts")
    eventually(lambda: phone.view()["news"] == "East called hearts.")
    phone.play("W all5")
    assert device.ask("status")["scores"] == {"NS": 0, "EW": 2}
    press = phone.prepare("undo")
    device.unplug()
    assert phone.send("press", press)[0] == 503
    assert phone.view()["gone"]


def break_the_disk(running, table):
    """Returns what mends it."""
    folder = running.hub.folder / "phones" / table.id
    moved = folder.rename(folder.with_name("moved"))
    return lambda: moved.rename(folder)


def test_a_disk_that_is_cleared_is_saved_to_with_no_further_press(
    running, table, phone, monkeypatch
):
    monkeypatch.setattr("sixfour.hub.phones.table.SAVE_RETRY_S", 0.02)
    mend = break_the_disk(running, table)
    assert "cannot save" in phone.play(*["N +1", "N -1"] * 20, "E hearts")["warning"]
    mend()
    eventually(lambda: not phone.view()["warning"])
    journal = Journal(str(running.hub.folder / "phones" / table.id))
    assert (journal.last, journal.game.trump, journal.page_after(0).at) == (41, "hearts", 0)


@pytest.mark.parametrize("is_cleared", [True, False])
def test_a_disk_that_was_full_is_tried_again_as_the_hub_stops(tmp_path, monkeypatch, is_cleared):
    monkeypatch.setattr("sixfour.hub.phones.table.SAVE_RETRY_S", 3600)
    notices = []
    with HubThread(tmp_path) as running:
        running.hub.on_notice.append(notices.append)
        table = new_table(running)
        mend = break_the_disk(running, table)
        Client(running, table).play("E hearts", "E won")
        if is_cleared:
            mend()
    assert Journal(str(tmp_path / "phones" / table.id)).last == (2 if is_cleared else 0)
    assert ("could not be saved" in "".join(notices)) != is_cleared
