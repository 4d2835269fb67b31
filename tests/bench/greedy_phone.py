"""Presses at one phone table, while a phone at another asks for all that it can."""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import aiohttp

from sixfour.device.hubs import running_hubs
from sixfour.history import Database, Syncer
from sixfour.sim.table import Table
from sixfour.web.phone.routes import Invitation, PlayRequest
from tests.bench.figure import Figure
from tests.host.web.running import Running

GAMES = 300
CONNECTIONS = 60
PRESSES = 200
GOAL_MS = 100


def figures():
    where = f"`serve --lan` on loopback, {GAMES} games, {CONNECTIONS} connections that never rest"
    with tempfile.TemporaryDirectory() as home:
        _fill_history(Path(home))
        with Running("serve", "--lan-address", "127.0.0.1", "--web-port", "0", home=home) as serve:
            site = serve.prints(r"Read-only: +(\S+)")
            (hub,) = running_hubs(Path(home))
            polite, greedy = (
                hub.call("play", PlayRequest(None, name, None, False), Invitation).link
                for name in "AB"
            )
            wanted = [site + "export.csv", site + "api/stats", greedy + "live"]
            delays = asyncio.run(_beside(polite, wanted))
    high = statistics.quantiles(delays, n=20)[-1]
    measured = f"median {statistics.median(delays):.0f} ms, 95th percentile {high:.0f} ms"
    goal = f"95th percentile {GOAL_MS} ms"
    yield Figure("a press's reply, beside a greedy phone", where, measured, goal, high <= GOAL_MS)


def _fill_history(home):
    table = Table(str(home / "flash"))
    for entry in ["E hearts", "E won"] * 10 * GAMES:
        table.app.journal.enter(entry)
    with Database(home / "history.sqlite3") as db:
        Syncer(db).sync(table)


async def _beside(link, wanted):
    async with aiohttp.ClientSession() as phone, aiohttp.ClientSession() as greedy:
        floods = [
            asyncio.create_task(_flood(greedy, wanted[number % len(wanted)]))
            for number in range(CONNECTIONS)
        ]
        try:
            return await _presses(phone, link)
        finally:
            for flood in floods:
                flood.cancel()


async def _flood(session, url):
    while True:
        with suppress(aiohttp.ClientError):
            async with session.get(url) as response:
                await response.read()


async def _presses(session, link):
    async with session.get(link + "live") as response:
        view = await response.json()
    delays, pauses = [], random.Random(0)
    for number in range(PRESSES):
        await asyncio.sleep(pauses.uniform(0.05, 0.15))
        entry = ("N +1", "N -1")[number % 2]
        press = {"entry": entry, "by": "N", "log": view["log"], "last": view["last"]}
        press["expires"] = time.time() * 1000 + 3000
        sent = time.perf_counter()
        async with session.post(link + "press", json=press) as response:
            reply = await response.json()
        delays.append((time.perf_counter() - sent) * 1000)
        assert reply["refused"] is None, reply
        view = reply["view"]
    return delays
