"""The party's pages in a real browser."""

import re
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.host.party.hall import NS_MAKE, Hall, enter, type_totals
from tests.host.web.running import LAPTOP, PHONE, TV
from tests.support.axe import violations
from tests.support.tools import need

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("hasty_charts")]

SHEETS = Path(__file__).parents[2] / "inputs" / "samples"
ROSTER = SHEETS / "roster.csv"
ORGANISERS = ["run", "players", "tables", "results", "settings", "print", "season", "new"]
PRINTED = ["print/chart", "print/cards", "print/tents", "print/standings"]
ALL_ON_SCREEN = "rows => rows.every((row) => row.getBoundingClientRect().bottom <= innerHeight)"
FIRSTS = "Ann Bob Christopher Geraldine Mary-Margaret Zoë Walt Raj Bartholomew Lou"
LASTS = "Lee Papadopoulos Roy Smith Vandenberg-Schwartzkopf Marsh Patel Ng Cruz Day"
FULL_NAMES = [f"{first} {last}" for first in FIRSTS.split() for last in LASTS.split()]
LONG = "<b>Bartholomew</b> Featherstonehaugh-Wye"


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(viewport=LAPTOP) as context:
        it = context.new_page()
        it.on("pageerror", lambda error: errors.append(error))
        yield it
    assert errors == []


def test_every_page_passes_axe_and_fits_a_phone(running, page):
    hall = Hall(running, players=14)
    device = hall.add_device()
    hall.do("player", player=1, name=LONG)
    hall.start(1)
    enter(device, *NS_MAKE, "E +1")
    hall.type(1, 1, table=2)
    hall.question("adjusted")
    for path in ("", "/tv", "/player/1", *(f"/{each}" for each in ORGANISERS + PRINTED)):
        page.set_viewport_size(TV if path == "/tv" else LAPTOP if "print/" in path else PHONE)
        page.goto(f"{running.url}party{path}")
        page.wait_for_selector("main li" if path == "/tv" else "main")
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert page.locator("b", has_text="Bartholomew").filter(has_not_text="<b>").count() == 0


def test_a_sheet_is_loaded_and_paper_is_typed_from_the_keyboard(running, page, tmp_path):
    saved_by_excel = tmp_path / "sheet.csv"
    saved_by_excel.write_bytes(
        ROSTER.read_text(encoding="utf-8").replace(",", ";").encode("cp1252")
    )
    page.goto(running.url + "party/run")
    page.get_by_label("Or load a file").set_input_files(saved_by_excel)
    expect(page.locator("#reading")).to_contain_text("Not read: 'Paid'")
    page.get_by_role("button", name="Make the night").click()
    page.get_by_role("button", name="Start round 1").click()
    expect(page.locator(".standings")).to_contain_text("Zoë Roy")
    expect(page.locator("#sheet-1-1 [name=ns]")).to_be_focused()
    page.get_by_role("link", name="2", exact=True).click()
    expect(page.locator("#sheet-1-2 [name=ns]")).to_be_focused()
    page.get_by_role("link", name="1", exact=True).click()
    type_totals(page, 75, 5)
    expect(page.get_by_role("dialog")).to_contain_text("75–5 is too many points for 8 hands")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_have_text("Nothing was changed.")
    page.keyboard.press("Shift+Tab")
    type_totals(page, 7, 5)
    expect(page.locator("#sheet-1-2 [name=ns]")).to_be_focused()
    type_totals(page, 9, 4, then=None)
    hall = Hall(running, players=0)
    hall.type(8, 5)  # from another page, in the middle of the typing
    expect(page.locator("#sheet-1-1 [name=ns]")).to_have_value("8")
    expect(page.locator("[data-unsaved]")).to_have_id("sheet-1-2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Start round 2")).to_be_focused()
    expect(page.locator("[data-unsaved]")).to_have_count(0)
    assert str(hall.sheet(2).result) == "9–4"


FOUR = ["Ann Lee", "Bob Marsh", "Cy Olsen", "Dee Roy"]


def read_names(page):
    return page.locator("#reading li")


@pytest.mark.parametrize(
    ("sheet", "names"),
    [
        ("member-cell.csv", [*FOUR, "Eve Hart"]),
        ("google-forms.csv", FOUR),
        ("ms-forms.csv", FOUR),
        ("buyer-and-attendee.csv", FOUR),
        ("name-of-partner.csv", ["Ann Lee & Cy Olsen", "Bob Marsh & Dee Roy"]),
        ("two-lists.txt", ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo"]),
        ("cp1252-lf.csv", ["Dee Roy–Hart", *FOUR[:3]]),
    ],
)
def test_the_page_shows_what_it_read_from_a_sheet(running, page, sheet, names):
    page.goto(running.url + "party/new")
    if "partner" in sheet:
        page.get_by_label("stay together").check()
    page.get_by_label("Or load a file").set_input_files(SHEETS / sheet)
    expect(read_names(page)).to_have_text(names)


def test_columns_and_an_encoding_are_picked_and_typed_names_join_a_files(running, page):
    page.goto(running.url + "party/new")
    page.get_by_label("Or load a file").set_input_files(SHEETS / "cp1250.csv")
    expect(page.locator("#reading")).to_contain_text("encoding")
    page.get_by_label("Encoding").select_option("cp1250")
    expect(read_names(page)).to_have_text(["Łucja Wąs", "Jiří Černý", *FOUR[:2]])
    page.get_by_label("Or load a file").set_input_files(SHEETS / "roster.xlsx")
    page.get_by_label("Last name").select_option("")
    expect(page.locator("#reading")).to_contain_text("Ann is on lines")
    page.get_by_label("Last name").select_option("name")
    page.get_by_label("Players: paste").fill("Vic")
    expect(read_names(page)).to_have_count(10)
    assert violations(page) == []
    page.get_by_role("button", name="Make the night").click()
    page.wait_for_url("**/party/run")
    night = Hall(running, players=0).night
    assert [night.name_of(each) for each in (1, 10)] == ["Ann Lee", "Vic"]


def test_a_pasted_sheet_whose_headings_do_not_say_is_asked_about(running, page):
    page.goto(running.url + "party/new")
    rows = [("Who", "Brings"), *zip(FOUR, ("Cake", "Tea", "Cups", "Milk"), strict=True)]
    page.get_by_label("Players: paste").fill("\n".join(map("\t".join, rows)))
    expect(page.locator("#reading")).to_contain_text("does not say which columns hold the names")
    page.locator("#columns").get_by_label("Who").select_option("name")
    expect(read_names(page)).to_have_text(FOUR)


def test_a_second_weeks_night_is_made_with_no_name_retyped(running, page):
    Hall(running, roster="Walt Day\nUna\nVic\nXena")
    hall = Hall(running, roster="\n".join(FULL_NAMES[:6]), bye_points=7, stick_the_dealer="on")
    last_week = hall.night
    page.goto(running.url + "party/new")
    expect(page.get_by_label("Name of the night")).to_have_value("Friday")
    page.get_by_role("button", name="Tick everyone").click()
    page.get_by_label(FULL_NAMES[1]).uncheck()
    assert page.locator("#known option[value='Walt Day']").count() == 1
    page.get_by_label("Someone else").fill("Walt Dey")
    page.keyboard.press("Enter")
    expect(page.locator(".question")).to_contain_text("Is Walt Dey the same person as Walt Day")
    page.get_by_role("button", name="Make the night").click()
    expect(page.locator("#said")).to_contain_text("Say whether Walt Dey is Walt Day")
    page.get_by_role("button", name="Yes, Walt Day").click()
    expect(read_names(page).last).to_have_text("Walt Day")
    page.get_by_role("button", name="Make the night").click()
    page.get_by_role("link", name="Players", exact=True).click()
    page.get_by_label("Another player").fill("Xenia")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="It is Xena").click()
    expect(page.locator("#said")).to_contain_text("Xena plays from round 1")
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_label("Name of the night").fill("Harvest")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Harvest")
    night = hall.night
    assert night.id != last_week.id
    assert replace(night.settings, seed=1) == last_week.settings
    assert {*map(night.name_of, night.present)} == {*FULL_NAMES[:6], "Walt Day", "Xena"} - {
        FULL_NAMES[1]
    }


def test_fixed_partners_are_offered_a_round_robin_ranked_by_wins(running, page):
    page.goto(running.url + "party/new")
    page.get_by_label("Players: paste").fill("\n".join(FULL_NAMES[:12]))
    page.get_by_label("stay together").check()
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("5")
    expect(page.get_by_label("wins, then points")).to_be_checked()
    page.get_by_role("button", name="Make the night").click()
    page.get_by_role("button", name="Start round 1").click()
    expect(page.locator(".standings tbody tr")).to_have_count(6)


@pytest.mark.parametrize(("last_week", "offered"), [(5, "3"), (2, "2")])
def test_next_weeks_round_robin_fits_its_teams_unless_a_length_was_chosen(
    running, page, last_week, offered
):
    Hall(running, players=12, partners="fixed", rounds=last_week)
    page.goto(running.url + "party/new")
    for team in ("Ann & Bob", "Cy & Dee", "Eli & Flo", "Gus & Hal"):
        page.get_by_label(team).check()
    expect(page.locator("#suggestion")).to_contain_text("In 3 rounds")
    expect(read_names(page).last).to_have_text("Gus & Hal")
    expect(page.get_by_label("Rounds", exact=True)).to_have_value(offered)


def test_cards_that_a_change_spoils_are_offered_for_reprinting(running, page):
    hall = Hall(running, players=12, rounds=2)
    page.goto(running.url + "party/print/cards")
    hall.do("join", name="Vic")
    page.goto(running.url + "party/run")
    page.get_by_role("link", name="Reprint those cards").click()
    expect(page.locator(".card h2").last).to_have_text("Vic")
    assert page.locator(".card").count() < 13
    page.wait_for_load_state()  # the cards are there before the script that hears of printing
    with page.expect_request("**/party/do/printed"):
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.goto(running.url + "party/run")
    expect(page.get_by_role("link", name="Reprint those cards")).to_have_count(0)


def test_a_result_typed_while_the_program_is_stopped_does_not_look_saved(running, page):
    hall = Hall(running, players=8)
    hall.start()
    page.goto(running.url + "party/run")
    page.route("**/party/do/score", lambda route: route.abort())
    page.locator("#sheet-1-1 [name=ns]").focus()
    type_totals(page, 1, 1)
    expect(page.locator("#said")).to_contain_text("was not saved")
    page.unroute("**/party/do/score")
    hall.type(2, 0, table=2)
    expect(page.locator("#sheet-1-2 [name=ns]")).to_have_value("2")
    expect(page.locator("#sheet-1-1").get_by_text("Not saved")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#sheet-1-1").get_by_text("Not saved")).to_be_hidden()
    assert str(hall.sheet().result) == "1–1"


def test_a_player_finds_their_seat_and_sees_it_change(running, page):
    hall = Hall(running, players=8)
    hall.start()
    night, player = hall.night, hall.night.current.seating.tables[1][1]
    page.goto(running.lan_url + "party")
    page.get_by_role("link", name=night.name_of(player)).click()
    expect(page.locator(".where").first).to_contain_text("Round 1 Table 2, East")
    hall.type(0, 3, table=2)
    expect(page.locator(".where").first).to_contain_text(
        f"Round 2 Table {night.next_round.place_of(player)[0]}"
    )
    expect(page.locator(".where").last).to_contain_text("Place 1 of 8, with 3 points")


def test_the_television_shows_a_hundred_players_in_forty_seconds(running, page):
    hall = Hall(running, roster="\n".join(FULL_NAMES), minutes=20)
    hall.start()
    hall.type(1, 1)
    page.set_viewport_size(TV)
    page.clock.install()
    page.goto(running.lan_url + "party/tv")
    expect(page.locator("#clock")).to_contain_text(re.compile(r"^(20|1\d):"))
    seen = {"#standings .name": set(), "#seats .name": set(), "#tables .title": set()}
    for _ in range(5):
        for rows, texts in seen.items():
            texts.update(page.locator(rows).all_inner_texts())
        assert page.locator("li").evaluate_all(ALL_ON_SCREEN)
        page.clock.fast_forward(8000)
        page.wait_for_selector("#clock:not(.away)")
    assert list(seen.values()) == [*[set(FULL_NAMES)] * 2, {f"Table {n}" for n in range(1, 26)}]


def test_printed_pages_break_where_they_should_and_a_tent_scans(running, page, tmp_path):
    hall = Hall(running, roster="\n".join(FULL_NAMES[34:48]), rounds=12)
    hall.do("equip", table=1, keeper="phone")
    for paper in ("Letter", "A4"):
        for what, sheets in (("cards", 4), ("tents", 3)):
            page.goto(f"{running.url}party/print/{what}")
            page.pdf(path=tmp_path / "out.pdf", format=paper)
            about = subprocess.check_output([need("pdfinfo"), tmp_path / "out.pdf"], text=True)
            assert f"Pages: {sheets} " in " ".join(about.split()), (paper, what)
    subprocess.run(
        [need("pdftoppm"), "-singlefile", "-r", "60", tmp_path / "out.pdf", tmp_path / "tent"],
        check=True,
    )
    scan = [need("zbarimg"), "--quiet", "--raw", "--nodbus", tmp_path / "tent.ppm"]
    link = running.site.table_link(running.hub.tables[hall.night.scorekeeper_of(1)])
    assert set(subprocess.check_output(scan, text=True).split()) == {link}
