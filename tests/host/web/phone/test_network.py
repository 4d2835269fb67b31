"""`sixfour play` as it is typed, with real browsers in network namespaces of their own."""

import json
import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.host.web.phone.client import printed_link
from tests.host.web.phone.handset import USUAL, Handset
from tests.host.web.running import PATIENCE_S, Running
from tests.support.command import SIXFOUR, sixfour
from tests.support.firefox import Firefox
from tests.support.network import Network
from tests.support.tools import need

pytestmark = pytest.mark.slow

PLAY = ("play", "--no-browser")


@pytest.fixture
def network():
    with Network() as made:
        yield made


@pytest.fixture
def browser_on(tmp_path):
    """Starts a Chromium on a machine. Playwright turns its background networking off."""
    program = need("chromium", "chromium-browser")
    expect.set_options(timeout=2 * PATIENCE_S * 1000)
    with sync_playwright() as playwright, ExitStack() as browsers:
        yield lambda machine: browsers.enter_context(
            playwright.chromium.launch(executable_path=machine.launcher(program, tmp_path))
        )


def start_play(network):
    with network.laptop.inside():
        return Running(*PLAY)


def stored_games():
    return json.loads(sixfour("games", "--json").stdout)["games"]


def test_a_phone_follows_the_code_and_plays_to_ten(network, browser_on, tmp_path):
    with start_play(network) as play:
        link = printed_link(play, tmp_path)
        assert link.startswith(f"http://{network.laptop.address}:8064/t/")
        with Handset(browser_on(network.add_phone()), link) as phone:
            assert not phone.page.evaluate("isSecureContext")
            phone.tap("Add names")
            for seat, name in {"North": "Ann", "East": "Bob", "South": "Cy", "West": "Zoë"}.items():
                phone.page.get_by_label(seat).fill(name)
            phone.key("Save the names").tap()
            phone.tap("Bob calls hearts", "Bob and Zoë won, +1")
            phone.tap("All passed", "Ann calls clubs", "Ann and Cy took all 5, +2")
            phone.tap("Cy calls spades", "Cy goes alone")
            phone.page.reload()
            phone.tap("Ann and Cy took all 5, +4", "Zoë calls diamonds", "Ann and Cy won, +2")
            phone.shows(NS=8, EW=1)
            phone.tap("Ann calls hearts", "Ann and Cy took all 5, +2")
            phone.says("Ann and Cy win")
            phone.page.wait_for_function("() => !document.querySelector('video').paused")
            for page in ("stats", "export.csv", "api/players", "scoreboard"):
                assert phone.page.goto(link.partition("t/")[0] + page).status == 404
    (game,) = stored_games()
    assert (game["scores"], game["names"]["W"]) == ({"NS": 10, "EW": 1}, "Zoë")


def test_four_phones_play_through_a_dropped_link_and_a_killed_hub(network, browser_on):
    machines = [network.add_phone() for _ in range(4)]
    with network.laptop.inside():
        first = subprocess.Popen([*SIXFOUR, *PLAY], stdout=subprocess.PIPE, encoding="utf-8")
    with ExitStack() as stack:
        stack.enter_context(first)
        stack.callback(first.kill)
        link = next(line for line in first.stdout if line.startswith("Link:")).split()[1]
        phones = [stack.enter_context(Handset(browser_on(each), link)) for each in machines]
        for phone, seat in zip(phones, ("North", "East", "South", "West"), strict=True):
            phone.tap(re.compile("choose whose keys"), seat)
        north, east, south, west = phones

        def all_show(**scores):
            for phone in phones:
                phone.shows(**scores)

        east.tap("East calls hearts")
        west.tap("East and West took all 5, +2")
        all_show(EW=2)
        north.tap("North calls clubs")

        # South presses out of range, while the others score that hand and start the next.
        south.wait_until_ready()
        south.says("Clubs are trump")
        south.tap_after(lambda: network.drop(machines[2]), "North and South took all 5, +2")
        south.says("No answer")
        north.tap("North and South won, +1")
        west.tap("West calls spades")
        network.restore(machines[2])
        south.says("Not counted")
        all_show(NS=1, EW=2)

        # The hub is killed with a press shown, and another is made while it is down.
        west.tap("West goes alone", "East and West took all 5, +4")
        west.shows(EW=6)
        east.tap_after(lambda: (first.kill(), first.wait()), "East calls diamonds")
        north.says("No connection")
        east.says(re.compile("No connection|No answer"))
        east.page.wait_for_function("at => Date.now() > at + 3000", arg=east.now())
        stack.enter_context(start_play(network)).prints("Link:")
        all_show(NS=1, EW=6)
        for phone in phones:
            phone.wait_until_ready()
        north.says("West deals")

        east.tap("East calls diamonds", "East goes alone")
        west.tap("East and West took all 5, +4")
        all_show(NS=1, EW=10)
    (game,) = stored_games()
    assert (game["scores"], game["hands"]) == ({"NS": 1, "EW": 10}, 4)


def test_firefox_plays_the_main_path(network, tmp_path):
    machine = network.add_phone()
    with start_play(network) as play, machine.inside(), Firefox(tmp_path / "profile") as firefox:

        def press(*entries):
            for entry in entries:
                firefox.touch(f'#phone:not(.settling) [data-entry="{entry}"]:not([aria-disabled])')

        def shows(selector, words):
            firefox.until(f"document.querySelector('{selector}').textContent.includes('{words}')")

        link = printed_link(play, tmp_path)
        firefox.open(link + "rules", USUAL)
        firefox.touch("[value=michigan]")
        shows("[role=status]", "Stick the dealer: on")
        firefox.touch(".home")
        press("E hearts", "E won", "undo", "E all5")
        shows("[data-side=EW] .score", "2")
        for _ in range(2):
            press("W clubs", "W alone", "E all5")
        shows("#status", "East and West win")
        assert firefox.evaluate("document.documentElement.scrollHeight <= innerHeight")
    (game,) = stored_games()
    assert game["scores"] == {"NS": 0, "EW": 10}


def test_with_no_network_it_says_so_and_adds_no_table(network):
    network.laptop.ip("link delete wifi")
    with network.laptop.inside():
        done = sixfour(*PLAY)
        assert (done.returncode, "no network" in done.stderr) == (1, True)
        assert "Table 1" not in sixfour("tables").stdout
