"""The one seating form, on a phone's page and in the Players dialog."""

import time

import pytest
from playwright.sync_api import expect

from sixfour import history
from sixfour.seats import SEAT_NAMES
from tests.host.web.browsing import button
from tests.host.web.phone.handset import Handset
from tests.support.axe import violations

pytestmark = pytest.mark.slow

FOUR = {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Zoë"}
A_GAME = ["E hearts", "E all5"] * 5


def field(page, seat):
    return page.get_by_label(SEAT_NAMES[seat], exact=True)


def type_names(page, **names):
    for seat, name in names.items():
        field(page, seat).fill(name)


def shows(page, names):
    for seat, name in names.items():
        expect(field(page, seat)).to_have_value(name)


@pytest.fixture
def handset(browser, phone):
    with Handset(browser, phone.link) as opened:
        yield opened


@pytest.fixture
def open_dialog(running, table, visit):
    def opened():
        page = visit(running.url)
        button(page, "Players").click()
        return page

    return opened


def test_three_names_make_a_game_for_three_and_a_fourth_can_join(handset, phone):
    page = handset.page
    handset.tap("Add names")
    type_names(page, N="Ann", E="Bob", S="Cy")
    assert violations(page) == []
    handset.key("Save the names").tap()
    expect(page.locator(".players")).to_have_text(["Ann", "Bob", "Cy"])
    phone.play("E hearts", "E won")
    handset.shows(E=1)
    handset.tap("More", "Names")
    type_names(page, W="Zoë")
    expect(page.locator("form")).to_contain_text("Saving starts a game for four")
    field(page, "W").press("Enter")  # with the keyboard over the warning
    expect(page.get_by_label("Clear the score so far")).to_be_focused()
    assert phone.view()["game"]["scores"]["E"] == 1
    page.get_by_label("Clear the score so far").tap()
    handset.key("Save the names").tap()
    expect(page.locator(".players")).to_have_text(["Ann Cy", "Bob Zoë"])


def test_two_names_may_be_two_players_or_half_of_four(handset):
    handset.tap("Add names")
    type_names(handset.page, N="Ann", E="Bob")
    handset.key("Save the names").tap()  # with the question unanswered
    handset.page.get_by_label("Four players, two of them unnamed").tap()
    handset.key("Save the names").tap()
    expect(handset.page.locator(".players")).to_have_text(["Ann South", "Bob West"])


def test_names_saved_for_the_next_game_stay_in_the_form(handset, phone):
    phone.name(**FOUR)
    phone.play("E hearts", "E won")
    handset.shows(EW=1)
    handset.tap("More", "Names")
    type_names(handset.page, N="Di")
    handset.page.get_by_label("From the next game").tap()
    handset.key("Save the names").tap()
    expect(handset.page.locator("#saved")).to_contain_text("From the next game on")
    handset.page.reload()
    shows(handset.page, FOUR | {"N": "Di"})
    handset.page.get_by_label("For the whole of this game").tap()
    shows(handset.page, FOUR)


def test_a_phone_shows_whose_hands_will_change_above_its_save_button(handset, phone):
    phone.name(**FOUR | {"E": "Bbo"})
    phone.play("E hearts", "E won")
    handset.shows(EW=1)
    handset.tap("More", "Names")
    type_names(handset.page, E="Bob")
    handset.page.get_by_label("For the whole of this game").tap()
    preview = handset.page.locator(".preview")
    expect(preview).to_contain_text("from Bbo to Bob")
    box, buttons = preview.bounding_box(), handset.page.locator(".actions").bounding_box()
    assert box["y"] + box["height"] <= buttons["y"]


def test_a_refused_name_stays_as_it_was_typed(handset):
    handset.tap("Add names")
    type_names(handset.page, E="x" * 41)
    handset.key("Save the names").tap()
    expect(handset.page.get_by_role("alert")).to_contain_text("at most 40")
    shows(handset.page, {"E": "x" * 41})


def test_a_phone_on_its_side_shows_all_four_seats(browser, phone):
    with Handset(browser, phone.link, {"width": 568, "height": 260}) as handset:
        handset.tap("Add names")
        for seat in FOUR:
            expect(field(handset.page, seat)).to_be_in_viewport(ratio=1)
            field(handset.page, seat).tap(trial=True)  # which fails if something covers it


def test_next_week_it_offers_the_last_games_names(running, table, handset, phone):
    phone.name(**FOUR)
    phone.play(*A_GAME)
    running.call(running.hub.history.sync(table))
    next_week = time.time() + 7 * 86400
    running.call(running.hub.database.run(lambda db: setattr(db, "clock", lambda: next_week)))
    handset.shows(EW=10)
    handset.tap("More", "Names")
    shows(handset.page, FOUR)
    assert not phone.view()["named"]
    handset.key("Save the names").tap()
    handset.wait_until_ready()
    assert phone.view()["names"] == FOUR


def test_mending_one_name_after_partners_changed_moves_no_other_win(phone, open_dialog):
    phone.name(**FOUR | {"E": "Bbo"})
    phone.play(*A_GAME)
    phone.name(E="Cy", S="Bbo")
    page = open_dialog()
    type_names(page, S="Bob")
    page.get_by_label("For the game that just ended too").check()
    shows(page, FOUR)
    expect(page.locator(".preview")).to_contain_text("from Bbo to Bob")
    button(page, "Save").click()
    expect(page.locator(".news")).to_contain_text("from Bbo to Bob")
    with history.Database() as db:
        assert history.find_game(db, 1)["names"] == FOUR
    assert phone.view()["names"] == FOUR | {"E": "Cy", "S": "Bob"}


def test_a_substitute_is_moved_to_an_earlier_hand(phone, open_dialog):
    phone.name(**FOUR)
    phone.play(*["E hearts", "E won"] * 3)
    phone.name("hand", E="Raj")
    phone.play("E hearts", "E won")
    page = open_dialog()
    page.get_by_label("From this hand on").check()
    page.get_by_label("Came in at").select_option("Hand 2")
    expect(page.locator(".preview")).to_contain_text("from Bob to Raj")
    assert violations(page) == []
    button(page, "Save").click()
    expect(page.locator(".hands .maker")).to_have_text(["Bob", "Raj", "Raj", "Raj"])
