"""The dialog that imports games, which shows what it read before it adds anything."""

from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sixfour.history import Database, list_games
from sixfour.history.edits.typed_games import add_game
from tests.host.history.evening import play_evening
from tests.host.web.history.browsing import button, save
from tests.host.web.running import PHONE
from tests.support.axe import violations
from tests.support.hub import request

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[2] / "inputs" / "samples"


def open_dialog(page):
    button(page, "Import games").click()
    return page.get_by_role("dialog")


def choose(page, file):
    with page.expect_file_chooser() as chooser:
        page.get_by_label("File").click()
    with page.expect_response("**/preview"):
        chooser.value.set_files(file)


def pick(page, key, option):
    """Returns once the picker has been drawn again, so that the next pick is not lost."""
    old = page.locator(f"[data-key={key}]").element_handle()
    old.select_option(label=option)
    old.wait_for_element_state("hidden")


def stored(db):
    return [(game["date"], *game["names"].values(), game["winner"]) for game in list_games(db)]


def test_winners_and_losers_are_shown_and_imported_once(db, visit):
    page = visit("stats")
    for kind, news in (("xlsx", "Imported game 1."), ("csv", "Nothing new in 1 game.")):
        dialog = open_dialog(page)
        choose(page, SAMPLES / f"winners-losers.{kind}")
        expect(dialog).to_contain_text("one side from 'Winner 1' and 'Winner 2'")
        expect(dialog).to_contain_text("2026-10-16: Ann & Cy 10, Bob & Dee 7")
        assert len(list_games(db)) == (kind == "csv")
        save(page, "Import")
        expect(page.locator(".news")).to_contain_text(news)
    assert stored(db) == [("2026-10-16", "Ann", "Bob", "Cy", "Dee", "NS")]


def test_columns_dates_and_encoding_are_settled_on_a_phone(db, visit, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Jesień\nKiedy;My;Oni;Wynik\n3/4/2026;Łucja & Cy;Bob & Di;7:10\n", "cp1250")
    page = visit("stats", PHONE, has_touch=True)
    dialog = open_dialog(page)
    choose(page, sheet)
    expect(dialog).to_contain_text("does not say which columns")
    roles = ("Date", "Side 1: name", "Side 2: name", "Side 1: score")
    for column, role in zip("ABCD", roles, strict=True):
        pick(page, f"column-{column}", role)
    expect(dialog).to_contain_text("could be 3 April or 4 March")
    pick(page, "encoding", "Central European")
    page.get_by_label("The month comes first").tap()
    expect(dialog).to_contain_text("2026-03-04: Bob & Di 10, Łucja & Cy 7")
    expect(dialog).to_contain_text("the other side from 'Oni'; both scores from 'Wynik'.")
    expect(dialog).to_contain_text("Left out line 1, 'Jesień'")
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    assert violations(page) == [] and list_games(db) == []
    save(page, "Import")
    assert stored(db) == [("2026-03-04", "Łucja", "Bob", "Cy", "Di", "EW")]


def test_a_bad_row_adds_nothing_and_the_mended_file_is_chosen_again(db, visit, tmp_path):
    sheet, rows = tmp_path / "sheet.csv", "Winners,Losers,Score\nA & B,C & D,10-4\nA & B,C & D,"
    sheet.write_text(rows + "4-10")
    page = visit("stats")
    dialog = open_dialog(page)
    choose(page, sheet)
    expect(dialog.get_by_role("status")).to_contain_text("Line 3: the winners have 4 points")
    button(dialog, "Import").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Line 3")
    assert list_games(db) == []
    sheet.write_text(rows + "10-5")
    choose(page, sheet)
    expect(dialog).to_contain_text("Found 2 games.")
    expect(dialog.get_by_role("alert")).to_be_hidden()
    save(page, "Import")
    assert len(list_games(db)) == 2


def test_a_backup_is_saved_and_imported(db, desk, hub, visit, tmp_path):
    play_evening(db, desk)
    page = visit("stats")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a backup").click()
    download.value.save_as(tmp_path / "backup")
    with Database(tmp_path / "backup") as copy:
        assert list_games(copy) == list_games(db)
        add_game(copy, {"N": "Raj"}, {"NS": 10, "EW": 3}, date(2026, 1, 9))
    dialog = open_dialog(page)
    choose(page, tmp_path / "backup")
    expect(dialog).to_contain_text("This is a backup.")
    save(page, "Import")
    expect(page.locator("#game-4")).to_contain_text("Raj")
    assert request(hub.lan_url, "/backup.sqlite3")[0] in (403, 404)
