"""The names that the scoreboard shows are the names that the game is stored under."""

import time

import pytest
from playwright.sync_api import expect

from sixfour.history import (
    Database,
    Syncer,
    find_game,
    game_hands,
    list_games,
    list_players,
    name_tonight,
    record_of,
)
from sixfour.seats import SEAT_NAMES
from tests.host.history.desk import lone_marches
from tests.host.web.history.browsing import button, save, seat, type_names
from tests.support.axe import violations
from tests.support.hub import eventually, request

pytestmark = pytest.mark.slow

FIRST = {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Di"}
SECOND = {"N": "Ann", "E": "Cy", "S": "Bob", "W": "Di"}
GUESTS = {"N": "Ed", "E": "Flo", "S": "Gus", "W": "Hal"}
NOBODY = dict.fromkeys("NESW")
WIN = lone_marches("N", 3)


@pytest.fixture
def table(hub, db, visit):
    return Table(hub.add_device(), db, visit("scoreboard"))


class Table:
    def __init__(self, device, db, page):
        self.device, self.db, self.page = device, db, page

    def play(self, entries, heard=True):
        for entry in filter(str.strip, entries.split(",")):
            last = self.device.ask("enter", entry=entry.strip())["last"]
        if heard:
            eventually(lambda: self.device.table.state.copied.last == last)

    def shows_and_stores(self, game, names):
        shown = [names[seat] or SEAT_NAMES[seat] for seat in "NSEW"]
        expect(self.page.locator("[data-side] .players bdi")).to_have_text(shown)
        assert find_game(self.db, game)["names"] == names


def test_the_next_round_s_names_typed_during_hand_8(table):
    seat(table.page, FIRST)
    table.play("rules hands_per_game=8," + "N clubs, N won," * 7)
    button(table.page, "Players").click()
    type_names(table.page, GUESTS)
    button(table.page, "Save").click()  # with the question unanswered
    assert violations(table.page) == []
    table.page.get_by_role("radio", name="From the next game").check()
    table.play("E clubs, E won")  # the round ends while the dialog is open
    save(table.page)
    table.shows_and_stores(1, FIRST)
    table.play("E hearts")
    table.shows_and_stores(2, GUESTS)


def test_a_substitute_inherits_no_calls(table):
    seat(table.page, FIRST)
    table.play("E clubs, E won, E hearts, N won")
    seat(table.page, {"E": "Raj"}, "From this hand on (hand 3)")
    table.play("E spades, E all5")
    table.shows_and_stores(1, FIRST | {"E": "Raj"})
    expect(table.page.locator(".hands li")).to_contain_text(["Bob", "Bob", "Raj"])
    assert [hand["names"]["E"] for hand in game_hands(table.db, 1)] == ["Bob", "Bob", "Raj"]
    assert [record_of(table.db, [name])["calls"] for name in ("Bob", "Raj")] == [2, 1]


def test_names_saved_while_it_is_unplugged_are_asked_about(table):
    page = table.page
    seat(page, FIRST)
    table.play("N won")
    table.device.unplug()
    table.play(WIN + WIN, heard=False)
    seat(page, SECOND, "From the next game")
    table.device.plug()
    expect(page.get_by_role("link", name="Who played game 2?")).to_be_visible()
    table.shows_and_stores(2, NOBODY)
    table.play("E clubs")
    table.shows_and_stores(3, SECOND)
    page.get_by_role("link", name="Who played game 2?").click()
    expect(button(page, "Ann & Bob against Cy & Di")).to_be_visible()
    button(page, "Ann & Cy against Bob & Di").click()
    expect(page.locator("#questions li")).to_have_count(0)
    assert [game["names"] for game in list_games(table.db)] == [SECOND, FIRST, FIRST]


@pytest.mark.parametrize(
    ("answer", "winners"), [("For the whole of this game", GUESTS), ("From the next game", FIRST)]
)
def test_names_saved_over_last_week_s_unfinished_game(table, answer, winners):
    table.play("S deals")
    with Database(clock=lambda: time.time() - 7 * 86400) as last_week:
        table.device.unplug()
        name_tonight(last_week, table.device.table.state.log, FIRST)
        table.play("N all5", heard=False)
        Syncer(last_week).sync(table.device)
    table.device.plug()
    table.shows_and_stores(1, FIRST)
    seat(table.page, GUESTS, answer)
    table.shows_and_stores(1, winners)
    table.play(lone_marches("N", 2))
    expect(table.page.locator(".call")).to_contain_text(f"{winners['N']} and {winners['S']} win")
    table.shows_and_stores(1, winners)


@pytest.mark.parametrize(
    ("answer", "winners"), [("the game that just ended", FIRST), ("From the next game", NOBODY)]
)
def test_names_typed_just_after_an_unnamed_game(table, answer, winners):
    table.play(WIN)
    seat(table.page, FIRST, answer)
    table.shows_and_stores(1, winners)
    table.play("N won")
    table.shows_and_stores(2, FIRST)


def test_after_a_win_save_shows_and_an_undo_keeps_the_old_names(table):
    page = table.page
    seat(page, FIRST)
    table.play(WIN)  # West deals next
    seat(page, GUESTS, "From the next game")
    expect(page.locator("#board")).to_contain_text("Next game: Ed")
    expect(page.locator(".call")).to_contain_text("Hal deals")
    expect(page.locator(".players .dealer")).to_have_count(0)
    table.play("E clubs, undo")  # a brushed key
    table.shows_and_stores(1, FIRST)
    table.play("undo")
    expect(page.locator(".hands li")).to_contain_text(["Ann", "Ann"])
    table.shows_and_stores(1, FIRST)
    table.play("N all5, N won")
    table.shows_and_stores(2, GUESTS)
    assert find_game(table.db, 1)["names"] == FIRST


def test_the_games_won_beside_a_name_are_that_person_s(table):
    seat(table.page, FIRST)
    table.play(WIN)
    seat(table.page, {"N": "Bob", "E": "Ann", "S": "Di", "W": "Cy"}, "From the next game")
    table.play("N clubs")
    expect(table.page.locator("[data-side] .games")).to_have_text(["0 games won", "1 game won"])
    assert [record_of(table.db, [name])["games_won"]["count"] for name in ("Bob", "Ann")] == [0, 1]


def test_only_the_capitals_can_be_corrected(table):
    seat(table.page, FIRST | {"N": "ann"})
    table.play("N won")
    seat(table.page, {"N": "Ann"}, "For the whole of this game")
    table.shows_and_stores(1, FIRST)


def test_a_stale_tab_cannot_undo_another_s_change(table, visit):
    seat(table.page, FIRST)
    button(table.page, "Players").click()
    type_names(table.page, {"W": "Zoë"})
    seat(visit("scoreboard"), {"N": "Raj"})
    button(table.page, "Save").click()
    expect(table.page.locator("dialog .error")).to_contain_text("changed meanwhile")
    expect(table.page.get_by_label("North", exact=True)).to_have_value("Raj")
    save(table.page)
    table.play("N won")
    table.shows_and_stores(1, FIRST | {"N": "Raj", "W": "Zoë"})


def test_partners_are_drawn_and_mistakes_are_told_in_the_dialog(table):
    page, names = table.page, {"N": "<b>x</b>", "E": "Zoë", "S": "O'Neil", "W": "=1+1"}
    button(page, "Players").click()
    type_names(page, names)
    button(page, "Draw partners").click()
    expect(page.locator(".drawn svg")).to_have_count(4)
    drawn = [field.input_value() for field in page.locator("dialog input").all()]
    ranks = ["910JQKA".index(rank) for rank in page.locator(".drawn").all_inner_texts()]
    assert sorted(drawn) == sorted(names.values()) and min(ranks[::2]) > max(ranks[1::2])
    for west, complaint in (("zoë", "two seats"), ("\u3164", "would show as a blank")):
        type_names(page, names | {"W": west})
        page.keyboard.press("Enter")
        expect(page.locator("dialog .error")).to_contain_text(complaint)
    assert list_players(table.db) == []
    type_names(page, names)
    save(page)
    expect(button(page, "Players")).to_be_focused()
    table.play("N won")
    table.shows_and_stores(1, names)


@pytest.mark.parametrize("away", [False, True])
def test_names_posted_with_no_answer_join_the_game_at_its_next_play(table, hub, away):
    table.play("N won")
    if away:
        table.device.unplug()
    assert request(hub.url, "/api/names", {"names": FIRST})[0] == 200
    if away:
        table.device.plug()
        hub.call(hub.hub.history.sync(table.device.table))
    table.shows_and_stores(1, NOBODY)
    table.play("E clubs")
    table.shows_and_stores(1, FIRST)
