"""Some iPhones refuse or hang a WebSocket while HTTP works. Here the hub is made to do that."""

import asyncio
import re

import pytest
from aiohttp import web
from playwright.sync_api import expect

from sixfour.web import streams
from tests.host.web.phone.client import Client, new_table
from tests.host.web.phone.handset import USUAL
from tests.support.command import sixfour
from tests.support.firefox import Firefox
from tests.support.hub import HubThread, eventually

pytestmark = pytest.mark.slow

COUNT_SIGNS_OF_LIFE = """window.signs = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => data || signs++);
  }
};"""


@pytest.fixture(params=["failing", "hanging"])
def attempts(request, monkeypatch):
    """The paths at which pages have tried to open a socket."""
    paths = []

    async def never_opens(asked, *_):
        paths.append(asked.path)
        if request.param == "hanging":
            await asyncio.Event().wait()
        asked.transport.abort()
        return web.Response()

    monkeypatch.setattr(streams, "_serve_socket", never_opens)
    return paths


class Chromium:
    """What the test asks of `Firefox`."""

    def __init__(self, visit):
        self._visit = visit

    def new_window(self, url, viewport):
        self.page = self._visit(url, viewport, has_touch=True)
        return self.page

    def use(self, page):
        self.page = page

    def touch(self, selector):
        self.page.tap(selector)

    def until(self, expression):
        eventually(
            lambda: self.page.evaluate(f"() => {{ try {{ return {expression} }} catch {{}} }}")
        )


@pytest.fixture(params=["chromium", "firefox"])
def any_browser(request, tmp_path):
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("visit"))
    else:
        with Firefox(tmp_path / "profile") as firefox:
            yield firefox


def test_a_phone_plays_a_game_and_every_board_follows(attempts, any_browser, data_folder, tmp_path):
    browser, roster = any_browser, tmp_path / "roster.txt"
    roster.write_text("\n".join(f"Player {letter}" for letter in "ABCDEFGH"))

    def shows(window, selector, words):
        browser.use(window)
        browser.until(f"document.querySelector('{selector}').textContent.includes('{words}')")

    with HubThread(data_folder, view=True) as running:
        table, _ = new_table(running), new_table(running)
        new = ("new", "Club", "--roster", roster, "--rounds", "1", "--rule", "hands_per_game=3")
        for command in (new, ("next",)):
            done = sixfour("party", *command)
            assert done.returncode == 0, done.stderr
        eventually(lambda: table.state.game.rules.hands_per_game == 3)
        screen = {"width": 960, "height": 540}
        scoreboard = browser.new_window(f"{running.lan_url}scoreboard?table={table.id}", screen)
        board = browser.new_window(running.lan_url, screen)
        television = browser.new_window(running.lan_url + "party/tv", screen)
        phone = browser.new_window(Client(running, table).link, USUAL)
        for points in (4, 8, 12):
            browser.use(phone)
            for entry in ("E clubs", "E alone", "E all5"):
                browser.touch(f'#phone:not(.settling) [data-entry="{entry}"]:not([aria-disabled])')
            shows(phone, "[data-side=EW] .score", points)
            shows(scoreboard, "[data-side=EW] .score", points)
            shows(board, ".side-EW .score", points)
            shows(television, "main", points)
        shows(phone, "#status", " win")
        for window in (phone, scoreboard, board, television):
            browser.use(window)
            browser.until("!document.body.textContent.includes('No connection')")
    assert len(set(attempts)) == 4


def test_no_connection_is_said_only_when_http_fails_too(attempts, running, phone, visit):
    pages = visit(running.url), visit(phone.link)
    for page in pages:
        expect(page.locator(".score")).to_have_text(["0", "0"])
        page.route(re.compile("/live|/api/board"), lambda route: route.abort())
    for page in pages:
        expect(page.locator("main")).to_contain_text("No connection")
    phone.play("E hearts", "E won")
    for page in pages:
        page.unroute_all()
        expect(page.locator(".score")).to_have_text(["0", "1"])
        expect(page.locator("main")).not_to_contain_text("No connection")


@pytest.mark.parametrize("attempts", ["hanging"], indirect=True)
def test_a_socket_that_hung_is_tried_again_only_after_http_has_failed_too(
    attempts, phone, visit, monkeypatch
):
    monkeypatch.setattr(streams, "_SIGN_OF_LIFE_S", 0.3)
    page = visit(phone.link)
    for _ in range(20):  # 8 s of polls, in which the page gives up its socket and could try another
        page.wait_for_event("response", lambda it: it.url.endswith("/live"))
    assert len(attempts) == 1
    page.route("**/live", lambda route: route.abort(), times=1)
    eventually(lambda: page.title() and len(attempts) == 2)


@pytest.mark.parametrize("path", ["", "stats", "party/tv", "party", "phone"])
def test_a_page_opens_one_socket_and_then_stops_polling(running, phone, browser, path, monkeypatch):
    monkeypatch.setattr(streams, "_SIGN_OF_LIFE_S", 0.3)
    with browser.new_context() as context:
        context.add_init_script(COUNT_SIGNS_OF_LIFE)
        page, sockets, polls = context.new_page(), [], []
        page.on("websocket", lambda socket: sockets.append(socket.url))
        page.on("request", lambda it: "sixfour-seen" in it.headers and polls.append(it.url))
        page.goto(phone.link if path == "phone" else running.url + path)
        eventually(lambda: page.evaluate("signs") >= 2)
        before = len(polls)
        eventually(lambda: page.evaluate("signs") >= 5)
        assert (len(sockets), len(polls)) == (1, before)


@pytest.mark.parametrize(("path", "tables"), [("", 1), ("", 2), ("party/tv", 1)])
def test_a_television_with_no_wake_lock_plays_a_video(running, browser, path, tables):
    for _ in range(tables):
        new_table(running)
    with browser.new_context() as context:
        context.add_init_script("delete Navigator.prototype.wakeLock")  # as over plain HTTP
        page = context.new_page()
        page.goto(running.url + path)
        eventually(lambda: page.evaluate("document.querySelector('video')?.paused === false"))
