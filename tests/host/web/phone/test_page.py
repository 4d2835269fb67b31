"""The phone page in Chromium, under a finger, a keyboard and a failing network."""

import re

import pytest
from playwright.sync_api import expect

from euchre import SUITS
from sixfour.hub.hosting import Hosting, Move
from tests.host.web.phone.handset import Handset
from tests.support.hub import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def handset(browser, phone):
    with Handset(browser, phone.link) as opened:
        yield opened


class Fingers:
    """Touches that Playwright has no word for. Each carries its own time, so load cannot matter."""

    def __init__(self, handset):
        self._session = handset.context.new_cdp_session(handset.page)
        self._seconds = handset.now() / 1000

    def __call__(self, kind, *points, after_s=0.05):
        self._seconds += after_s
        touches = [{"x": at[0], "y": at[1], "id": n} for n, at in enumerate(points) if at]
        event = {"type": f"touch{kind}", "touchPoints": touches, "timestamp": self._seconds}
        self._session.send("Input.dispatchTouchEvent", event)


def presses_of(handset):
    sent = []
    handset.page.on("request", lambda it: it.post_data and sent.append(it.post_data_json["entry"]))
    return sent


def test_renege_dealer_adjust_and_new_game_by_the_phones_own_keys(handset):
    handset.tap("More", "Change dealer", "West deals")
    handset.says("West deals")
    handset.tap("North calls spades", "More", "Renege", "South reneged")
    handset.shows(NS=0, EW=2)
    handset.tap("North calls spades", "North goes alone", "More", "Renege", "West reneged")
    handset.shows(NS=4, EW=2)
    handset.tap("More", "Adjust score", "One point to North and South")
    handset.shows(NS=5)
    handset.tap("One point off East and West")
    handset.shows(EW=1)
    handset.tap("Back to the game", "More", "New game", "Play on")
    handset.tap("More", "New game", "Start a new game")
    handset.shows(NS=0, EW=0)
    handset.tap("Undo")
    handset.shows(NS=5, EW=1)
    handset.tap("More", "Score with no call", "East and West won, +1")
    handset.shows(NS=5, EW=2)


def test_a_hand_is_fixed_from_the_list_while_a_call_stands(handset, phone):
    phone.play("N hearts", "N won", "E spades", "N won", "S clubs", "S won", "W diamonds")
    handset.says("Diamonds are trump")
    hands = handset.page.get_by_role("listitem")
    handset.tap("Hands", "Fix hand 2", "East calls clubs", "Cancel")
    assert phone.view()["last"] == 7
    handset.tap(
        "Fix hand 2", "East calls spades", "East goes alone", "East and West took all 5, +4"
    )
    handset.shows(NS=2, EW=4)
    handset.says("Hand 2 was fixed")
    expect(hands).to_contain_text(["2-4", "East, lone march East & West +4, fixed1-4", "1-0"])
    handset.tap("Fix hand 1", "No call", "East and West won, +1")
    handset.shows(NS=1, EW=5)
    handset.tap("Fix hand 1", "North calls hearts", "Renege", "East reneged")
    handset.shows(NS=3, EW=4)
    handset.tap("Fix hand 3", "Take it out")
    expect(hands).to_have_count(2)
    handset.tap("Back to the game", "Undo")
    handset.says("Diamonds are trumpUndo took back the fix of hand 3.")
    handset.shows(NS=3, EW=4)


def test_a_players_own_side_comes_first_in_the_list_as_in_the_score(handset, phone):
    phone.play("N hearts", "N all5")
    handset.shows(NS=2)
    handset.tap(re.compile("choose whose keys"), "West", "Hands")
    expect(handset.page.locator(".score")).to_have_text(["0", "2"])
    expect(handset.page.locator(".hand-list b")).to_have_text("0-2")


def test_a_partners_late_result_lands_on_no_suit(handset, phone):
    phone.play("E hearts")
    handset.page.clock.install()
    won, sent = "North and South won, +2", presses_of(handset)
    expect(handset.key(won)).to_be_enabled()
    handset.wait_until_ready()
    handset.page.clock.pause_at(handset.now() / 1000 + 1)
    spot = handset.middle_of(won)
    phone.play("S won")
    handset.shows(NS=2)
    for _ in range(4):  # 0.7 to 2.8 s late
        handset.page.clock.run_for(700)
        handset.page.touchscreen.tap(*spot)
    expect(handset.page.locator(".alert")).to_have_count(0)
    handset.page.touchscreen.tap(*handset.middle_of("Undo"))
    handset.shows(NS=0)
    assert sent == ["undo"]


def test_a_result_with_no_call_is_asked_about_until_play_moves_on(handset, phone):
    phone.play("E hearts", "E won", "N clubs", "undo", "N won")
    handset.says("scored with no call")
    phone.play("N clubs")
    handset.says("North called clubs")


def test_no_trump_a_lone_defender_and_the_leader(handset):
    handset.tap("More", "House rules")
    handset.page.get_by_label("No trump").tap()
    handset.page.get_by_label("Defend alone against anyone").tap()
    handset.page.get_by_label("Lead against a loner").select_option(label="loner’s left")
    handset.key("Save the rules").tap()
    handset.key(re.compile("The game")).tap()
    handset.tap("West calls no trump")
    roles = handset.page.locator(".roles")
    expect(roles).to_contain_text("LeadsEast")
    handset.tap("South defends alone")
    expect(roles).to_contain_text("DefendsSouthLeadsWest")
    handset.tap("North and South won, +4")
    handset.shows(NS=4, EW=0)


def test_a_slow_press_counts_and_a_palm_a_swipe_or_a_resting_finger_does_not(handset):
    sent, touch = presses_of(handset), Fingers(handset)
    spades, hearts, _, clubs = (handset.middle_of(f"East calls {suit}") for suit in SUITS)
    touch("Start", hearts)
    touch("Start", hearts, spades)
    touch("End", None, spades)
    touch("End")
    touch("Start", hearts)
    touch("Move", (hearts[0], hearts[1] + 80))
    touch("End")
    touch("Start", hearts)
    touch("End", after_s=6)
    touch("Start", clubs)
    touch("End", after_s=2)
    handset.says("Clubs are trump")
    assert sent == ["E clubs"]


def test_a_finger_meant_for_keys_that_have_since_changed_does_nothing(handset, phone):
    handset.page.clock.install()
    handset.page.clock.pause_at(handset.now() / 1000 + 1)
    sent, touch = presses_of(handset), Fingers(handset)
    clubs = handset.middle_of("West calls clubs")
    handset.page.touchscreen.tap(*clubs)
    handset.says("Clubs are trump")
    handset.page.touchscreen.tap(*clubs)  # a double tap, which now lands on All 5
    handset.page.clock.run_for(600)

    touch("Start", handset.middle_of("Undo"))
    phone.play("W alone")
    handset.says("alone")
    handset.page.clock.run_for(600)
    touch("End")
    handset.tap("North and South won, +2")
    handset.shows(NS=2, EW=0)
    assert sent == ["W clubs", "N won"]


def test_a_press_that_never_arrived_is_shown_as_not_sent_even_after_a_reload(handset, phone):
    handset.page.route("**/press", lambda route: route.abort())
    handset.tap("East calls hearts")
    handset.says("No answer")
    expect(handset.key("East calls clubs")).to_be_disabled()
    handset.page.reload()
    handset.page.wait_for_function("at => Date.now() > at + 3000", arg=handset.now())
    handset.page.unroute("**/press")
    handset.says(re.compile("Not sent.*East calls hearts"))
    assert phone.view()["last"] == 0
    handset.tap("East calls hearts")
    handset.says("Hearts are trump")


def test_a_clock_that_jumps_costs_one_press_and_not_the_evening(handset):
    handset.tap("East calls hearts")
    handset.says("Hearts are trump")
    # The jump comes with the tap, since a reply that arrived in between would put the time right.
    jump = "() => { const { now } = Date; Date.now = () => now() - 60000 }"
    handset.tap_after(lambda: handset.page.evaluate(jump), "East goes alone")
    handset.says("Not sent")
    handset.tap("East goes alone")
    handset.says("East called hearts, alone")


def test_a_press_whose_answer_was_lost_counts_once(handset, phone):
    handset.page.route("**/press", lambda route: (route.fetch(), route.abort()), times=1)
    handset.tap("More", "Adjust score", "One point to East and West")
    handset.shows(EW=1)
    expect(handset.key("One point to East and West")).to_be_enabled()
    expect(handset.page.locator(".alert")).to_have_count(0)
    assert phone.view()["last"] == 1


def test_a_slow_answer_does_not_hide_what_followed_the_press(running, table, handset):
    answers = []
    handset.page.route("**/press", lambda route: answers.append((route, route.fetch())), times=1)
    handset.tap("East calls hearts")
    eventually(lambda: handset.now() and answers)
    running.call(lambda: table.hosting.set(Hosting("Round 2")))
    expect(handset.page.locator("h1")).to_have_text("Round 2")
    route, answer = answers[0]
    route.fulfill(response=answer)
    expect(handset.key("Undo")).to_be_enabled()
    assert handset.page.inner_text("h1") == "Round 2"


def test_a_phone_that_wakes_has_no_keys_until_it_has_the_score(browser, phone):
    with Handset(browser, phone.link) as handset:
        asked = []
        handset.page.route("**/live", lambda route: asked.append(route))
        handset.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(handset.key("East calls hearts")).to_be_disabled()
        eventually(lambda: handset.now() and asked)
        handset.page.unroute("**/live")
        expect(handset.key("East calls hearts")).to_be_enabled()


def test_a_replaced_link_says_so(running, table, handset):
    running.call(lambda: running.hub.replace_secret(table))
    handset.says("This link no longer works")
    expect(handset.key("East calls hearts")).to_be_disabled()


def test_a_seat_is_remembered_and_back_closes_a_panel(handset):
    handset.tap(re.compile("choose whose keys"), "West")
    handset.page.reload()
    handset.tap("Someone else called")
    expect(handset.key("East calls hearts")).to_be_visible()
    handset.page.go_back()
    expect(handset.key("East calls hearts")).to_have_count(0)
    handset.tap("West calls hearts")
    handset.says("West called hearts")


def test_a_players_phone_follows_them_to_another_seat(handset, phone):
    chooser = handset.key(re.compile("choose whose keys"))
    handset.tap(re.compile("choose whose keys"), "West")
    phone.name(N="Ann", E="Bob", S="Cy", W="Zoë", applies="next")
    expect(chooser).to_have_text("Zoë")
    phone.name(N="Ann", E="Bob", S="Zoë", W="Cy", applies="next")
    expect(handset.page.locator("[data-side=NS]")).to_contain_text("Zoë")
    handset.tap("Zoë calls clubs")
    eventually(lambda: handset.now() and phone.view()["game"]["maker"] == "S")
    phone.name(S="Zoey", applies="game")
    expect(chooser).to_have_text("Zoey")
    phone.name(N="Ed", E="Flo", S="Di", W="Cy", applies="game")
    expect(chooser).to_have_text("Everyone")


def test_a_hand_by_keyboard(handset):
    for name in ("North calls spades", "North and South won, +1"):
        expect(handset.key(name)).to_be_enabled()
        handset.wait_until_ready()
        for _ in range(6):
            if handset.page.evaluate("document.activeElement.ariaLabel") != name:
                handset.page.keyboard.press("Tab")
        handset.page.keyboard.press("Enter")
    handset.shows(NS=1)


def test_a_party_night_shows_where_to_go_and_keeps_the_set_up(running, table, handset):
    running.call(lambda: table.hosting.set(Hosting("Round 1, table 3", link="/party")))
    expect(handset.page.locator("h1")).to_have_text("Round 1, table 3")
    handset.tap("More")
    expect(handset.key("Standings")).to_be_visible()
    expect(handset.key(re.compile("[Nn]ames|New game"))).to_have_count(0)
    moves = (Move("<b>Ann</b>", "Table 5, East"),)
    running.call(lambda: table.hosting.set(Hosting("Round 1", "Well played.", moves, closed=True)))
    expect(handset.page.locator("h1")).to_have_text("Round 1")
    handset.tap("Back to the game")
    expect(handset.page.get_by_role("listitem")).to_have_text("<b>Ann</b> Table 5, East")
    handset.says("Well played.")
