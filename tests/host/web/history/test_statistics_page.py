import re
import time
from datetime import date

import pytest
from playwright.sync_api import expect

from sixfour.history import (
    Syncer,
    find_game,
    game_hands,
    list_games,
    list_players,
    name_games,
    rename_player,
)
from sixfour.history.edits.corrections import list_corrections
from sixfour.history.edits.games import set_date, set_score
from sixfour.history.edits.typed_games import add_game
from sixfour.web.history import statistics
from tests.host.history.desk import Desk, lone_marches
from tests.host.history.evening import play_evening
from tests.host.web.history.browsing import button, save, type_names
from tests.host.web.running import PHONE
from tests.support.axe import violations

pytestmark = pytest.mark.slow


@pytest.fixture
def evening(db, desk):
    play_evening(db, desk)


def names_in_order(page):
    return page.locator(".rates").get_by_role("rowheader")


def open_game(page, number):
    game = page.locator(f"#game-{number}")
    game.locator("summary").click()
    expect(button(game, "Name the players")).to_be_visible()
    return game


def test_figures_sort_and_the_filter_reaches_the_list_and_the_export(evening, db, visit):
    set_date(db, [1], date(2026, 1, 9))
    page = visit("stats")
    expect(page.locator("#totals")).to_contain_text("2 games, 14 handsMost wins: Ann (2)")
    expect(page.get_by_role("img", name=re.compile("From 1"))).to_be_visible()
    button(page, "Made").focus()
    page.keyboard.press("Enter")
    expect(names_in_order(page)).to_have_text(["Bob", "Cy", "Ann", "Zoë"])
    page.keyboard.press("Enter")  # the focus has outlived the table
    expect(names_in_order(page)).to_have_text(["Ann", "Zoë", "Cy", "Bob"])
    assert violations(page) == []

    page.get_by_label("When").select_option("9 Jan 2026")
    expect(page.locator("#totals")).to_contain_text("1 game, 8 handsMost wins: Ann, Cy (1)")
    expect(page.locator("#games details")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV with semicolons").click()
    rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert [row[:2] for row in rows[1:]] == ["1;"] * 9
    page.get_by_label("Size of table").select_option("Two-handed")
    expect(page.locator("#games")).to_have_text("No such games.")


def test_a_game_reads_in_words_and_the_page_keeps_up(db, sync, visit):
    sync("rules points_to_win=4 no_trump=on defend_any=on, E no trump, E won, W hearts, N renege")
    name_games(db, [1], {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Di"})
    page = visit("stats#game-1")
    rows = page.locator("#game-1 tbody tr")
    expect(rows.nth(0)).to_contain_text("no trumpmadeBob & Di +10-1")
    expect(rows.nth(1)).to_contain_text("heartsAnn renegedBob & Di +20-3")
    expect(rows.locator(".dealer")).to_contain_text(["Ann", "Bob"])
    sync("E +1")
    expect(rows.nth(2)).to_have_text("score adjustedBob & Di +10-4")
    expect(page.locator("#totals")).to_contain_text("1 game")
    rename_player(db, "Di", "Diana")
    expect(rows.nth(2)).to_contain_text("Bob & Diana")


def test_a_game_is_corrected_and_each_correction_taken_back(evening, db, visit):
    page, before = visit("stats"), (list_games(db), game_hands(db, 1))
    game = open_game(page, 1)
    button(game, "Fix hand 1").click()
    assert violations(page) == []
    page.get_by_label("Result").select_option("3 or 4 tricks to Ann & Cy")
    save(page)
    expect(game.locator(".team b")).to_have_text(["10", "4"])
    expect(game.locator(".uncounted")).to_have_count(1)
    expect(button(game, "Fix hand 1")).to_be_focused()
    button(game, "Fix hand 2").click()
    save(page, "Remove the hand")
    expect(game.locator(".team b")).to_have_text(["10", "2"])
    button(game, "Set the score").click()
    page.get_by_role("dialog").get_by_label("Bob & Zoë").fill("13")
    save(page)
    expect(game.locator(".winner")).to_have_text("13Bob & Zoë")
    button(game, "Set the date").click()
    page.get_by_label("Date", exact=True).fill("2026-01-09")
    save(page)
    expect(game).to_contain_text("9 Jan 2026")
    button(game, "Name the players").click()
    type_names(page, {"W": "Raj"})
    page.get_by_role("dialog").get_by_label("From").select_option("Hand 6")
    save(page)
    expect(game.locator(".winner")).to_have_text("13Bob & Raj")
    assert [hand["names"]["W"] for hand in game_hands(db, 1)][-3:] == ["Zoë", "Raj", "Raj"]
    button(game, "Delete").click()
    expect(game).to_have_count(0)
    assert violations(page) == []
    for did in ("Deleted", "Named game 1", "Set the date", "Set the final", "Removed", "Fixed"):
        page.get_by_role("button", name=f"Take back: {did}").click()
        expect(page.locator(".news")).to_contain_text(f"Took back: {did}")
    assert (list_games(db), game_hands(db, 1)) == before


def test_a_hand_is_fixed_while_play_goes_on_and_keeps_what_was_not_changed(db, sync, visit):
    sync("rules super_euchre=on no_trump=on, N clubs, E all5")
    page = visit("stats#game-1")
    expect(page.locator("#game-1")).to_contain_text("House rules: Super euchre · No trump allowed")
    button(page, "Fix hand 1").click()
    page.get_by_role("dialog").get_by_label("Trump").select_option("no trump")
    sync("E hearts, E won")
    save(page)
    calls = [(hand["trump"], hand["points"]) for hand in game_hands(db, 1)]
    assert calls == [("no trump", 4), ("hearts", 1)]


def test_a_stale_dialog_is_refused(evening, db, visit):
    page = visit("stats")
    button(open_game(page, 1), "Name the players").click()
    name_games(db, [1], {"N": "Raj"})
    type_names(page, {"N": "Anne"})
    button(page, "Save").click()
    expect(page.locator("dialog .error")).to_contain_text("Game 1 has changed meanwhile")
    assert find_game(db, 1)["names"]["N"] == "Raj"


def test_a_merge_names_both_preselects_nobody_and_is_taken_back(evening, db, visit):
    name_games(db, [2], {"W": "Zoe"})
    page, before = visit("stats"), list_players(db)
    button(page, "Merge Zoe").click()
    expect(page.get_by_label("Into")).to_have_value("")
    page.get_by_label("Into").select_option("Zoë (2 games)")
    expect(page.get_by_role("dialog")).to_contain_text("Zoë will have the 1 game of Zoe.")
    save(page, "Merge")
    expect(button(page, "Merge Zoe")).to_have_count(0)
    button(page, "Take back").click()
    expect(button(page, "Merge Zoe")).to_be_visible()
    assert list_players(db) == before
    button(page, "Rename Zoë").click()
    page.get_by_label("Name", exact=True).fill("ZOË")
    save(page, "Rename")
    page.get_by_label("Figures for").select_option("Partnerships")
    expect(names_in_order(page).filter(has_text="Bob & ZOË")).to_be_visible()


def test_games_are_typed_in_and_left_out(db, visit, tmp_path):
    virtual = Desk(tmp_path / "virtual", board="simulator")
    virtual.enter(lone_marches("N", 6))
    Syncer.greeted(db, virtual.hello).sync(virtual)
    page = visit("stats")
    button(page, "Leave out the virtual table’s 2 games").click()
    expect(page.locator("#totals")).to_have_text("0 games, 0 hands")
    button(page, "Type in a game").click()
    type_names(page, {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Di"})
    page.get_by_label("North & South").fill("7")
    page.get_by_label("East & West").fill("10")
    save(page)
    expect(page.locator("#totals")).to_contain_text("Most wins: Bob, Di (1)")

    page.get_by_label("Deleted ones").check()
    button(open_game(page, 2), "Restore").click()
    expect(page.locator("#totals")).to_contain_text("2 games")


def test_on_a_phone_the_names_stay_in_sight_and_only_a_page_is_sent(evening, db, hub, visit):
    for number in range(30):
        names = {seat: f"Bartholomew Featherstonehaugh {seat}{number}" for seat in "NESW"}
        add_game(db, names, {"NS": 10, "EW": 3}, date(2026, 1, 9))
    page = visit("stats#game-1", PHONE, hub.lan_url, has_touch=True)
    expect(page.locator("#game-1 tbody tr")).to_have_count(9)
    expect(page.locator("#games details")).to_have_count(20)
    expect(names_in_order(page)).to_have_count(25)
    cut_short = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".chart bdi, .rates tbody button").evaluate_all(cut_short) == 0
    button(page, "Net a call").tap()
    expect(names_in_order(page).first).to_have_text("Bob")
    expect(button(page, "Net a call")).to_be_in_viewport()
    assert 0 <= names_in_order(page).first.bounding_box()["x"] < 40
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    button(page, "Earlier games").tap()
    expect(page.locator("#games details")).to_have_count(13)
    expect(page.get_by_role("button", name=re.compile("Fix|Delete|Rename|Import"))).to_have_count(0)
    assert violations(page) == []


def test_games_go_by_date_and_the_filter_outlives_a_reload(db, sync, visit):
    sync(lone_marches("N", 3))
    last_year = date.fromisoformat(find_game(db, 1)["date"]).year - 1
    add_game(db, {"N": "Zoë", "E": "Bob"}, {"NS": 10, "EW": 3}, date(last_year, 6, 1))
    page = visit("stats")
    expect(page.locator("#games .when")).to_contain_text(["Game 1", "Game 2"])
    page.get_by_label("Find a player").fill("zoe")
    expect(page.locator("#players bdi")).to_contain_text(["Zoë"])
    for period, game in (("This year", "Game 1"), ("Last year", "Game 2")):
        page.get_by_label("When").select_option(period)
        expect(page.locator("#games .when")).to_have_text([re.compile(game)])
    page.reload()
    expect(page.get_by_label("When")).to_have_value("last-year")
    expect(page.locator("#games .when")).to_have_text([re.compile("Game 2")])
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert "Zoë" in download.value.path().read_text("utf-8-sig")

    page.get_by_label("When").select_option("Between dates")
    refusals = []
    page.on("response", lambda response: response.status < 400 or refusals.append(response.url))
    page.locator("#since").press_sequentially(f"0101{last_year + 1}", delay=50)
    expect(page.locator("#games .when")).to_have_text([re.compile("Game 1")])
    page.reload()
    expect(page.locator("#since")).to_have_value(f"{last_year + 1}-01-01")
    assert refusals == []


def test_an_old_correction_is_reached_and_a_double_click_acts_once(db, visit):
    for day in range(1, 15):
        add_game(db, {"N": "Ann"}, {"NS": 10, "EW": 3}, date(2026, 1, day))
    page = visit("stats")
    expect(page.locator("#corrections li").first).to_contain_text(re.compile(r"\d{4}, \d\d:\d\d"))
    button(page, "Earlier corrections").click()
    page.get_by_role("button", name="Take back: Typed in game 1,").dblclick()
    expect(page.locator(".news")).to_contain_text("Took back: Typed in game 1,")
    button(page.locator(".news"), "Take back").dblclick(delay=300)
    expect(page.locator(".news")).to_contain_text("Did again")
    button(open_game(page, 14), "Delete").dblclick(delay=300)
    expect(page.locator("#game-14")).to_have_count(0)
    assert [each["summary"][:9] for each in list_corrections(db, 4)] == [
        "Deleted g", "Did again", "Took back", "Typed in ",
    ]  # fmt: skip


def test_a_substitute_is_put_in_sooner_and_a_set_score_is_cleared(db, sync, visit):
    sync("N won," * 4)
    name_games(db, [1], {"N": "Ann", "E": "Bob"})
    name_games(db, [1], {"N": "Raj"}, from_hand=4)
    set_score(db, 1, {"NS": 1, "EW": 10})
    page = visit("stats#game-1")
    button(page, "Name the players").click()
    page.get_by_role("dialog").get_by_label("From").select_option("Hand 2")
    type_names(page, {"N": "Raj"})
    save(page)
    expect(page.locator(".news")).to_contain_text("hands 2-3 go from Ann to Raj")
    button(page, "Set the score").click()
    save(page, "Clear the set score")
    expect(page.locator("#game-1 .team b")).to_have_text(["4", "0"])


def test_a_correction_is_announced_only_once_the_page_shows_it(sync, visit, monkeypatch):
    sync("N won," * 4)
    page = visit("stats#game-1")
    button(page, "Set the score").click()
    page.get_by_role("dialog").get_by_label("East & West").fill("10")
    reading = statistics._stats
    monkeypatch.setattr(statistics, "_stats", lambda *given: time.sleep(0.5) or reading(*given))
    for press, did, scores in (
        (button(page, "Save"), "Set the final score", ["4", "10"]),
        (button(page, "Take back"), "Took back", ["4", "0"]),
    ):
        press.click()
        expect(page.locator(".news")).to_contain_text(did)
        assert page.locator("#game-1 .team b").all_inner_texts() == scores


def test_the_focus_goes_to_the_news_when_a_correction_removes_its_button(evening, visit):
    page = visit("stats")
    button(open_game(page, 1), "Delete").press("Enter")
    expect(button(page, "Take back")).to_be_focused()
    button(page, "Rename Zoë").press("Enter")
    page.get_by_label("Name", exact=True).fill("Zed")
    save(page, "Rename")
    expect(button(page, "Take back")).to_be_focused()


def test_a_slow_press_counts_though_a_hand_is_scored_meanwhile(sync, visit):
    sync("N won")
    page = visit("stats#game-1")
    button(page, "Set the date").hover()
    page.mouse.down()
    with page.expect_response("**/api/game?*"):
        sync("N won")
    page.wait_for_timeout(500)  # time enough to draw the reply, which the page must not do yet
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator("#game-1 .team b")).to_have_text(["2", "0"])


def test_a_fix_goes_to_the_table_that_has_the_game(hub, visit):
    device = hub.add_device()
    for entry in ("N clubs", "N won", "E hearts", "E won"):
        device.ask("enter", entry=entry)
    page = visit("stats#game-1")
    button(page, "Fix hand 1").click()
    save(page, "Remove the hand")
    expect(page.locator(".news")).to_contain_text("The table has the same score.")
    assert device.ask("status")["scores"] == {"NS": 0, "EW": 1}
    button(page, "Take back").click()
    expect(page.locator("#game-1 .team b")).to_have_text(["1", "1"])
    assert device.ask("status")["scores"] == {"NS": 1, "EW": 1}


def test_what_an_upgrade_changed_is_shown_until_it_is_dismissed(db, visit):
    db.insert("notices", text="Game 7 now ends sooner.")
    page = visit("stats")
    expect(page.locator("#notices")).to_contain_text("Game 7 now ends sooner.")
    button(page, "OK").click()
    expect(page.locator("#notices")).to_be_empty()


def test_ratings_follow_the_rest_of_the_page(evening, visit, monkeypatch):
    monkeypatch.setattr(statistics, "_MOST_TO_RATE", 1)
    page = visit("stats")
    expect(page.locator("#totals")).to_contain_text("The ratings are still being worked out.")
    expect(page.get_by_role("img", name=re.compile("From 1"))).to_be_visible(timeout=15_000)
    expect(page.locator("#totals")).not_to_contain_text("ratings")
