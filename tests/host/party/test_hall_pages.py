"""Which night the hall's pages show, who may see them, and their printed codes."""

import re

import pytest

from sixfour import history
from sixfour.party.charts import make_chart, numbered
from sixfour.qr import WIFI_ADVICE
from sixfour.web.party import director_of
from tests.host.party.hall import NS_MAKE, Hall, enter
from tests.host.web.phone.client import Client, new_table
from tests.support.hub import HubThread, eventually, request

pytestmark = pytest.mark.usefixtures("hasty_charts")


def test_the_page_makes_the_chart_of_the_number_that_it_is_given(running):
    assert Hall(running, players=9, seed=5).night.chart() == make_chart(numbered(9, 3, seed=5))


def test_a_night_made_during_another_leaves_the_hall_with_the_one_in_play(running, hall, device):
    fields = {"name": "Next week", "roster": "Una\nVic\nWalt\nXena"}
    assert "?night=" in hall.post("/party/new", **fields)["go"]
    assert "Ann" in request(running.lan_url, "/party")[1]
    assert device.table.hosting.value.title == "Round 1 of 3, table 1"
    hall.post("/party/do/end", night=director_of(running.site).night.id, insist="yes")
    assert "Una" in request(running.lan_url, "/party")[1]


def test_a_players_link_stays_theirs_next_week(running, hall):
    (link,) = re.findall(r'href="(/party/player/\d+)"><bdi>Bob<', request(running.url, "/party")[1])
    Hall(running, roster="Una\nVic\nWalt\nBob")
    assert "<h1><bdi>Bob</bdi></h1>" in request(running.lan_url, link)[1]
    Hall(running, roster="Una\nVic\nWalt\nRobert")
    assert "not on tonight" in request(running.lan_url, link)[1]
    hall.read(lambda db: history.merge_players(db, "Bob", "Robert"))
    eventually(lambda: "<h1><bdi>Robert</bdi></h1>" in request(running.lan_url, link)[1])


def test_a_night_that_was_never_ended_lets_go_of_its_tables(data_folder):
    with HubThread(data_folder) as running:
        hall = Hall(running)
        device = hall.add_device()
        hall.start(1)

        def make_it_last_week(db):
            with db.writing():
                db.run("UPDATE notes SET made = made - 7 * 86400")

        hall.read(make_it_last_week)
    with HubThread(data_folder) as running:
        device = running.add_device(sim=device.sim)
        enter(device, *NS_MAKE, *NS_MAKE)
        eventually(lambda: device.table.state.copied.last == device.ask("status")["last"])
        running.call(director_of(running.site).tonight())
        assert Hall(running, players=0).sheet().result is None and not device.table.hosting.value
        assert "Ann" not in request(running.lan_url, "/party")[1]
        assert "was never ended" in request(running.url, "/party/run")[1]


def test_only_the_organiser_changes_a_table_during_the_night(running):
    phone = Client(running, new_table(running))
    hall = Hall(running)
    hall.start(1)
    phone.play(*NS_MAKE)
    assert phone.submit("rules", points_to_win="5")[0] == phone.name(N="Mal")[0] == 403
    assert phone.send("press", phone.prepare("new"))[0] == 403
    for path in ("run", "print/tents", "standings.csv", "season"):
        assert request(running.lan_url, f"/party/{path}")[0] == 404
    assert request(running.lan_url, "/party/do/end", b"insist=yes")[0] == 404
    for path in ("", "/tv", "/player/1"):
        status, text = request(running.lan_url, f"/party{path}")
        assert status == 200 and "/t/" not in text
    hall.do("end", insist="yes")
    assert phone.deliver(phone.prepare("new"))["refused"] is None


def test_a_change_of_address_since_printing_is_pointed_out(running, hall):
    printed = request(running.url, "/party/print/tents")[1]
    assert "address has changed" not in request(running.url, "/party/run")[1]
    running.call(lambda: running.site.lan.set("http://127.0.0.2:8064/"))
    assert request(running.url, "/party/print/tents")[1] != printed
    assert "address has changed" in request(running.url, "/party/run")[1]
    hall.do("printed", address="http://127.0.0.2:8064/")
    assert "address has changed" not in request(running.url, "/party/run")[1]


def test_a_tent_keeps_its_code_or_the_organiser_is_told(running, hall):
    hall.do("equip", table=1, keeper="phone")
    printed = request(running.url, "/party/print/tents")[1]
    assert hall.do("equip", table=1, keeper="phone") == {"said": "Saved."}
    assert "changes a tent's code" in hall.do("equip", table=1, keeper="paper")["said"]
    hall.do("equip", table=1, keeper="phone")
    assert request(running.url, "/party/print/tents")[1] == printed


def test_a_small_number_in_a_players_address_is_from_tonights_roster(running, hall):
    Hall(running, roster="Una\nVic\nWalt\nBob")
    assert "<h1><bdi>Vic</bdi></h1>" in request(running.lan_url, "/party/player/2")[1]
    assert "not on tonight" in request(running.lan_url, "/party/player/5")[1]


@pytest.mark.parametrize("page", ["tv", "print/tents", "print/cards"])
def test_each_code_has_the_advice_for_wifi_with_no_internet(running, hall, page):
    text = request(running.url, f"/party/{page}")[1]
    assert text.count(WIFI_ADVICE) == text.count('class="qr"') > 0


def test_someone_who_is_ticked_alone_splits_no_pair(running):
    fields = {"ticked": "Ann\tBob\nEli", "roster": "Flo\nCy & Dee", "partners": "fixed"}
    reading = Hall(running, players=0).post("/party/new/read", **fields)
    assert reading["names"] == ["Ann", "Bob", "Cy", "Dee", "Flo", "Eli"]
