"""Every screen of the phone, from 320 px up, with long names and every rule that adds keys."""

import re

import pytest
from playwright.sync_api import expect

from sixfour.hub.hosting import Hosting, Move
from tests.host.web.phone.handset import SMALLEST, USUAL, Handset
from tests.support.axe import violations

pytestmark = pytest.mark.slow

SCREENS = [SMALLEST, {"width": 568, "height": 260}, USUAL, {"width": 844, "height": 340}]
NAMES = {
    "N": "Bartholomew Featherstonehaugh",
    "E": "Wolfeschlegelsteinhausenbergerdorff",
    "S": "Mary Jane Smithson-Jones",
    "W": "Mary Jane <i>Wu</i>",
}

# What is off the screen, cut short, or too small for a finger.
FAULTS = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const faults = [];
  for (const element of document.querySelectorAll("#phone *:not(svg *)")) {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const note = (fault) => faults.push(`${fault}: ${element.outerHTML.slice(0, 120)}`);
    const scrolls = element.closest(".hand-list li") && right <= innerWidth;
    const isOut = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    if (isOut && !scrolls) note("outside");
    if (element.matches(".key") && Math.min(width, height) < 40) note("small");
    const cut = element.scrollWidth > element.clientWidth + 1
      || element.scrollHeight > element.clientHeight + 2;
    if (cut && element.matches(".fit, .key, .message")) note("cut");
  }
  return faults;
}"""


def every_screen(running, table, phone, handset):
    """Yields a name whenever the page shows another."""
    yield "first sight"
    phone.name(applies="next", **NAMES)
    phone.submit("rules", set="no_trump=on two_suit=on defend_any=on laps=on slams=on")
    handset.says("Bartholomew deals")
    yield "calls"
    for panel in ("Renege", "Change dealer", "Adjust score", "Score with no call"):
        handset.tap("More", panel)
        yield panel
        handset.tap("Back to the game")
    steps = {
        "still to come": ["E hearts"],
        "hearts and clubs": ["E clubs"],
        "defends alone": ["E alone", "S alone"],
        "took all five, alone": ["E all5"],
        "deals the next game": [*["E no trump", "E all5"] * 2, "W spades", "W alone", "W all5"],
    }
    for news, entries in steps.items():
        phone.play(*entries)
        handset.says(news)
        yield news
    for key in (
        "Hands",
        "Fix hand 2",
        "Bartholomew calls hearts",
        "Renege",
        "Cancel",
        "Back to the game",
    ):
        handset.tap(key)
        expect(handset.page.get_by_text("Asking the table")).to_have_count(0)
        yield key
    for key in ("More", "New game", "Play on", re.compile("choose whose keys"), "Mary Jane S."):
        handset.tap(key)
        yield key
    phone.name(applies="next", **NAMES | {"N": NAMES["E"], "E": NAMES["N"]})
    phone.play("N clubs", "N alone", "N all5")
    handset.says("took all five")
    yield "new partners"
    phone.submit("rules", set="points_to_win=2")
    handset.says("already have")
    yield "the longest news"
    phone.submit("rules", set="points_to_win=10")
    phone.submit("rules", set="seats=NES", agreed_at=table.state.last)
    phone.play("N no trump")
    handset.says("No trump")
    yield "three players"
    moves = tuple(Move(name, "Table 100, North, with Christabella") for name in NAMES.values())
    night = Hosting("Round 10 of 12, table 100", "The round is over.", moves, True, "/party")
    running.call(lambda: table.hosting.set(night))
    handset.says("round is over")
    yield "where to go"
    running.call(lambda: running.hub.replace_secret(table))
    handset.says("no longer works")
    yield "an alert"


def test_each_screen_fits_and_passes_axe(browser, running, table, phone):
    faults = []
    with Handset(browser, phone.link) as handset:
        for name in every_screen(running, table, phone, handset):
            for screen in SCREENS:
                handset.page.set_viewport_size(screen)
                faults += [(name, screen, fault) for fault in handset.page.evaluate(FAULTS)]
            handset.page.wait_for_selector("#phone:not(.settling)")
            faults += [(name, fault) for fault in violations(handset.page)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("page", ["rules?was=points_to_win=11", "names", "share", "help"])
def test_the_other_pages_fit_the_width_and_pass_axe(browser, phone, page):
    phone.name(applies="next", **NAMES)
    phone.play("E all5")
    with Handset(browser, phone.link, SMALLEST) as handset:
        handset.page.goto(phone.link + page, wait_until="networkidle")
        assert handset.page.evaluate("document.documentElement.scrollWidth") == SMALLEST["width"]
        assert violations(handset.page) == []
