"""The scoreboard and the board of all tables, in a real browser."""

import pytest
from playwright.sync_api import expect

from sixfour.hub.phones.table import add_phone_table
from tests.host.web.browsing import LONG_NAMES, button, illegible, resize
from tests.host.web.running import PHONE, TV
from tests.support.axe import violations
from tests.support.hub import HubThread

pytestmark = pytest.mark.slow

WINDOWS = ((1920, 1080), (1280, 720), (960, 540), (768, 1024), (390, 844), (320, 568), (844, 390))

# How many of the markers' pips are on top, for each score from 0 to 12.
COUNT_PIPS = """async () => {
  const { Markers } = await import("/static/scoreboard/markers.js");
  const markers = new Markers("spades");
  const live = [...document.body.children];
  document.body.replaceChildren(markers.element);
  const share = (pip) => {
    const points = [[0, -9], [-8, 3], [8, 3], [0, 9]].map(([x, y]) =>
      new DOMPoint(x, y).matrixTransform(pip.getScreenCTM()));
    return points.filter(({ x, y }) => document.elementFromPoint(x, y) === pip).length / 4;
  };
  const counts = Array.from({ length: 13 }, (_, score) => {
    markers.show(score);
    const pips = [...document.querySelectorAll(".pip")].map(share).reduce((a, b) => a + b);
    return [pips, markers.chip.style.display ? "" : markers.chip.textContent];
  });
  document.body.replaceChildren(...live); // the page may still have an update to draw
  return counts;
}"""


@pytest.fixture
def running(tmp_path):
    with HubThread(tmp_path, view=True) as hub:
        yield hub


def new_table(running, names=None):
    table = running.call(add_phone_table(running.hub))
    if names:
        running.call(running.hub.history.name_seats(table, names))
    return table


def enter(running, table, *entries):
    for entry in entries:
        assert running.call(table.ask("enter", entry=entry))["refused"] is None, entry


def test_long_names_lose_no_letter_and_no_verb_at_any_size(running, visit):
    table = new_table(running, LONG_NAMES)
    page = visit(running.url)
    for entries, says in (
        (["rules defend_any=on laps=on slams=on", "W deals"], "welch deals"),
        (["N hearts", "N alone", "W alone"], "defends alone"),
        (["S all5", *["N alone", "N all5"] * 2], "III win"),
        (["rules seats=NSW", "W clubs"], "called it"),
    ):
        enter(running, table, *entries)
        expect(page.locator(".call")).to_contain_text(says)
        for window in WINDOWS:
            resize(page, *window)
            assert illegible(page, ".call, .side, .rules", 10) == [], (says, window)
            assert illegible(page, ".badges", 11) == [], (says, window)
    resize(page, 960, 540)
    assert illegible(page, ".score", 100) == []
    for window in (TV, PHONE):
        resize(page, **window)
        assert violations(page) == []


def test_regional_rules_are_shown_rightly(running, visit):
    table = new_table(running, {"N": "<b>x</b>"})
    page = visit(running.lan_url, TV)
    enter(running, table, "rules no_trump=on defend_any=on laps=on slams=on points_to_win=5")
    enter(running, table, "E no trump", "N alone")
    expect(page.locator(".rules")).to_contain_text("Game to 5 · No trump allowed")
    expect(page.locator(".call")).to_have_text(
        "NTNo trumpEast called it, and <b>x</b> defends alone"
    )
    expect(page.locator(".side-NS .players li")).to_have_text(["<b>x</b>alonedealer", "Southout"])
    enter(running, table, "N won", "S alone", "S all5")
    expect(page.locator(".call")).to_contain_text("A slam, which counts as two games. 3 points")
    expect(page.locator(".games")).to_have_text(["2 games won", "0 games won"])
    expect(page.locator(".hands li").first).to_contain_text("<b>x</b> defended alone+4")
    expect(page.locator(".hands li").first.get_by_role("img")).to_have_accessible_name("no trump")
    enter(running, table, "E clubs", "N -1")
    expect(page.locator(".score")).to_have_text(["2", "0"])
    expect(page.locator(".hands li")).to_contain_text(["carried over+3", "adjusted−1"])
    expect(page.locator("header nav > *")).to_have_text(["Scoreboard", "Statistics"])


def test_the_six_and_the_four_show_as_many_pips_as_the_score(running, visit):
    new_table(running)
    page = visit(running.url, PHONE)
    expect(page.locator(".score")).to_have_count(2)
    counted = [[pips, ""] for pips in range(11)] + [[10, "+1"], [10, "+2"]]
    assert page.evaluate(COUNT_PIPS) == counted


def test_the_page_follows_the_number_of_tables_and_leads_to_each(running, visit):
    first = new_table(running)
    page = visit(running.url, TV)
    expect(page.locator(".board .score")).to_have_count(2)
    second = new_table(running, {"E": "Zoë"})
    expect(page.locator(".tile")).to_have_count(2)
    tile = page.get_by_role("link", name="Table 2")
    tile.focus()
    enter(running, second, "E hearts", "E all5", "S clubs")
    expect(tile).to_have_accessible_name("Table 2 Clubs are trump North South 0 Zoë West 2")
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator(".rules")).to_have_text("Table 2")
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_label("Who is playing")).to_contain_text("Zoë")
    page.goto(running.url)
    expect(page.locator(".tile")).to_have_count(2)
    running.call(lambda: running.hub.forget(first))
    expect(page.locator(".board .score")).to_have_text(["0", "2"])
    page.goto(f"{running.url}scoreboard?table={first.id}")
    expect(page.locator("main")).to_contain_text("No table called")


def test_a_hall_pages_by_itself_on_a_television_and_scrolls_on_a_phone(running, visit):
    tables = [new_table(running, LONG_NAMES if number == 0 else None) for number in range(100)]
    enter(running, tables[0], *["N alone", "N all5"] * 3)
    enter(running, tables[1], "rules seats=NES two_suit=on", "N diamonds", "N spades")
    page = visit(running.url, TV, clock=True)
    place, titles = page.locator("#place"), page.locator(".tile h2")
    expect(page.locator(".winner")).to_have_count(1)
    button(page, "Pause").click()
    while not place.inner_text().startswith("Page 1 "):
        button(page, "Back").click()
    for window in ((1280, 720), (960, 540), (1920, 1080)):
        resize(page, *window)
        assert illegible(page, ".tile", 10) == [], window
    assert illegible(page, ".tile h2, .score", 26) == []
    assert violations(page) == []

    def let_a_page_pass():
        for _ in range(4):  # in steps, or the page would take the server for silent
            page.clock.fast_forward(2500)
            page.evaluate("dispatchEvent(new Event('online'))")

    let_a_page_pass()
    expect(place).to_contain_text("Page 1 ")
    button(page, "Resume").click()
    seen = set()
    for _ in range(2 * int(place.inner_text().split()[-1])):
        seen.update(titles.all_inner_texts())
        let_a_page_pass()
    assert seen == {table.name for table in tables}
    resize(page, **PHONE)
    expect(titles).to_have_count(100)
    expect(page.locator("#pager")).to_be_hidden()
