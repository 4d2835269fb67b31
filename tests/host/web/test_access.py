"""Who may do what. The sweeps take the site's own list of routes, so a new one is covered."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from urllib.parse import urlencode, urlsplit

import aiohttp
import pytest

from sixfour.hub.hosting import Hosting
from sixfour.web.access import ORGANISER_COOKIE, Access, table_of
from sixfour.web.pages import json_reply
from sixfour.web.streams import stream
from tests.support.hub import PATIENCE_S, UPGRADE, HubThread, eventually, request

AT_A_TABLE = (Access.TABLE, Access.SETUP)


def probes(site):
    """Routes that do nothing but press a key at the link's table."""

    async def press(request):
        return json_reply(await table_of(request).ask("press", seat="N", key="hearts"))

    async def live(request):
        return await stream(request, table_of(request).view)

    site.post("/probe/press", press, Access.TABLE)
    site.post("/probe/setup", press, Access.SETUP)
    site.get("/probe/live", live, Access.TABLE)


@pytest.fixture
def hall(data_folder, request):
    """Two devices, each with a hand in the history. Its parameter is `--lan`."""
    with HubThread(data_folder, getattr(request, "param", False), [probes]) as hall:
        hall.devices = hall.add_device(), hall.add_device()
        for device, name in zip(hall.devices, ("Ann", "Bob"), strict=True):
            hall.call(hall.hub.history.name_seats(device.table, {"N": name}))
            device.press("E hearts", "W all5")
            hall.call(device.table.refresh())
            hall.call(hall.hub.history.sync(device.table))
        hall.call(hall.hub.organiser_secret)
        yield hall


def everything(hall):
    """All that a request could change."""
    with closing(sqlite3.connect(hall.hub.database.path)) as db:
        stored = list(db.iterdump())
    games = [device.ask("status") for device in hall.devices]
    return games, stored, hall.hub.registry.path.read_bytes()


def path_of(route, **parts):
    parts = {"kind": "csv"} | parts
    return re.sub(r"\{(\w+)(:[^}]*)?\}", lambda part: parts.get(part[1], "1"), route.path)


def bodies(table):
    """Between them, something that each route would act on."""
    fields = {"table": table.id, "names": {"N": "Eve"}, "game": 1, "name": "Bob", "to": "Eve"}
    fields |= {"seat": "N", "key": "hearts", "applies": "game", "games": [1], "id": 1, "last": 2}
    form = {"do": "replace", "table": table.id, "points_to_win": 5, "N": "Eve"}
    return json.dumps(fields).encode(), urlencode(form).encode()


def statuses(hall, route, headers=(), **parts):
    theirs = hall.devices[1].table
    path = path_of(route, table=theirs.id, **parts) + f"?table={theirs.id}"
    sent = bodies(theirs) if route.method == "POST" else [None]
    return {request(hall.lan_url, path, body, headers)[0] for body in sent}


def as_organiser(hall):
    return {"Cookie": f"{ORGANISER_COOKIE}={hall.hub.registry.organiser_secret}"}


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    monkeypatch.setattr("sixfour.web.limits.REQUESTS_AT_ONCE", 10_000)


@pytest.mark.parametrize("hall", [False, True], ids=["play", "--lan"], indirect=True)
def test_with_no_link_or_a_wrong_one_nothing_changes(hall):
    before, table = everything(hall), hall.devices[0].table
    open_to_all = (
        {Access.ANYONE, Access.VIEW} if hall.site.access_control.lan_may_view else {Access.ANYONE}
    )
    guarded = [route for route in hall.site.routes if route.access not in open_to_all]
    assert {route.access for route in guarded} == set(Access) - open_to_all
    assert all(route in guarded for route in hall.site.routes if route.method != "GET")
    for route in hall.site.routes:
        if route not in guarded:
            assert 500 not in statuses(hall, route), route.path
            continue
        # A table's secret is no organiser's, and the organiser's is no table's.
        cookie = {"Cookie": f"{ORGANISER_COOKIE}={table.secret}"}
        assert statuses(hall, route, cookie) == {404}, route.path
        if route.access in AT_A_TABLE:
            for wrong in (table.secret[:-1], table.id, hall.hub.registry.organiser_secret):
                assert statuses(hall, route, secret=wrong) == {404}, route.path
    assert everything(hall) == before


def test_a_link_changes_its_own_table_and_no_other(hall):
    mine, theirs = hall.devices
    before = theirs.ask("status"), theirs.table.secret, theirs.table.view.value
    for route in hall.site.routes:
        if route.access in AT_A_TABLE:
            assert 500 not in statuses(hall, route, secret=mine.table.secret), route.path
    assert mine.ask("status")["last"] > 2
    hall.call(hall.hub.history.look_for_changes())
    hall.call(hall.hub.history.sync(theirs.table))
    assert (theirs.ask("status"), theirs.table.secret, theirs.table.view.value) == before


def test_the_history_reaches_the_network_only_under_lan(hall):
    paths = ("/", "/stats", "/api/stats", "/api/games", "/export.csv", "/export.json")
    assert {request(hall.lan_url, path)[0] for path in paths} == {404}
    assert request(hall.lan_url, "/api/tables", headers=UPGRADE)[0] == 404
    assert "scan your table" in request(hall.lan_url, "/", headers={"Accept": "text/html"})[1]
    assert {request(hall.url, path)[0] for path in paths} == {200}
    hall.call(hall.site.open_lan(view=True))
    assert {request(hall.lan_url, path)[0] for path in paths} == {200}


def test_the_organisers_link_opens_all_but_its_own_page(hall):
    async def visit():
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as phone:
            landed = await phone.get(hall.site.organiser_link())
            assert hall.hub.registry.organiser_secret not in str(landed.url) + await landed.text()
            pages = ("tables", "export.csv", "tables/organiser")
            return [(await phone.get(hall.lan_url + page)).status for page in pages]

    assert asyncio.run(visit()) == [200, 200, 404]
    table, cookie = hall.devices[1].table, as_organiser(hall)
    request(hall.lan_url, f"/tables/{table.id}", b"do=rename&name=Porch", cookie)
    assert table.name == "Porch"
    assert request(hall.url, "/tables/organiser", b"")[0] == 303
    assert request(hall.lan_url, "/tables", headers=cookie)[0] == 404


def test_until_there_is_an_organisers_link_an_empty_one_is_not_it(running):
    assert request(running.lan_url, "/tables", headers={"Cookie": f"{ORGANISER_COOKIE}="})[0] == 404


def test_during_a_party_set_up_needs_the_organiser(hall):
    table = hall.devices[0].table
    hall.call(lambda: table.hosting.set(Hosting("Round 1")))
    status, text = request(hall.lan_url, f"/t/{table.secret}/probe/setup", b"")
    assert (status, "only the organiser" in text, table.state.game.trump) == (403, True, None)
    assert request(hall.lan_url, f"/t/{table.secret}/probe/press", b"")[0] == 200
    assert (
        request(hall.lan_url, f"/t/{table.secret}/probe/setup", b"", as_organiser(hall))[0] == 200
    )


def test_replacing_a_link_shuts_out_a_phone_that_is_already_there(hall):
    mine, theirs = (device.table for device in hall.devices)
    old = hall.site.table_link(mine)

    async def follow():
        async with aiohttp.ClientSession() as phone, asyncio.timeout(PATIENCE_S):
            socket = await phone.ws_connect(old + "probe/live")
            other = await phone.ws_connect(hall.site.table_link(theirs) + "probe/live")
            await phone.post(f"{hall.url}tables/{mine.id}", data={"do": "replace"})
            async for _ in socket:
                pass
            assert socket.close_code == aiohttp.WSCloseCode.POLICY_VIOLATION
            hall.devices[1].press("N clubs")
            while "Clubs" not in await other.receive_str():
                pass

    asyncio.run(follow())
    assert request(hall.lan_url, urlsplit(old).path + "probe/press", b"")[0] == 404
    assert request(hall.lan_url, f"/t/{mine.secret}/probe/press", b"")[0] == 200


@pytest.mark.parametrize("hall", [True], indirect=True)
def test_no_secret_is_in_the_read_only_view_the_history_a_log_or_a_referrer(hall, caplog):
    caplog.set_level("DEBUG")
    table = hall.devices[0].table
    eventually(lambda: len(hall.site.overview.all.value.tables) == 2)

    async def read_everything():
        seen = []
        async with aiohttp.ClientSession(hall.lan_url) as phone:
            for route in hall.site.routes:
                if route.method == "GET":
                    async with phone.get(path_of(route, table=table.id)) as response:
                        seen += [str(response.headers), str(response.url), await response.text()]
            for path in ("/api/board", "/api/tables"):
                async with phone.ws_connect(path) as socket:
                    seen.append(await socket.receive_str())
            async with phone.post(f"/t/{table.secret}/probe/press") as response:
                assert response.headers["Referrer-Policy"] == "strict-origin"
        return "".join(seen)

    shown = asyncio.run(read_everything()) + caplog.text + str(everything(hall)[1])
    assert "Ann" in shown and table.id in shown
    secrets = [each.secret for each in hall.hub.tables.values()]
    secrets += [hall.hub.registry.organiser_secret, hall.hub.control.key]
    assert not [secret for secret in secrets if secret in shown]


def test_a_route_that_changes_something_cannot_be_opened_to_viewers(running):
    with pytest.raises(ValueError, match="no link"):
        running.site.post("/careless", None, Access.VIEW)
