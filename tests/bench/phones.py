"""A hall of phone tables on one `sixfour play`, with four connections to each."""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp
import psutil

from sixfour.device.hubs import running_hubs
from sixfour.web.phone.routes import Invitation, PlayRequest
from tests.bench.figure import Figure
from tests.host.web.running import Running

TABLES = 100
PHONES = 4
PRESSES = 20  # at each table: ten hands, so that every table ends a game
PAUSE_S = 4  # between a table's presses, on average. People take ten times as long
GUARD_S = 3.1  # a call that comes sooner after a result is refused, as a partner's late press
IDLE_S = 20
GOAL_MS, GOAL_IDLE_PERCENT, GOAL_MB = 100, 5, 300


def figures(tables=TABLES, presses=PRESSES):
    where = f"{tables} phone tables, {tables * PHONES} WebSockets from a script, on loopback"
    arguments = ("--no-browser", "--lan-address", "127.0.0.1", "--web-port", "0")
    with tempfile.TemporaryDirectory() as home, Running("play", *arguments, home=home) as play:
        links = [play.prints(r"Link: +(\S+)")]
        (hub,) = running_hubs(Path(home))
        for number in range(2, tables + 1):
            wanted = PlayRequest(None, f"Table {number}", None, False)
            links.append(hub.call("play", wanted, Invitation).link)
        delays, idle, megabytes = asyncio.run(_hall(links, presses, psutil.Process(hub.process)))
    high = statistics.quantiles(delays, n=20)[-1]
    measured = f"median {statistics.median(delays):.0f} ms, 95th percentile {high:.0f} ms,"
    measured += f" worst {max(delays):.0f} ms of {len(delays):,} presses"
    goal = f"95th percentile {GOAL_MS} ms"
    yield Figure("press to the table's other phones", where, measured, goal, high <= GOAL_MS)
    goal = f"under {GOAL_IDLE_PERCENT}%"
    yield Figure("idle hub", where, f"{idle:.1f}% of a core", goal, idle < GOAL_IDLE_PERCENT)
    goal = f"under {GOAL_MB} MB"
    yield Figure("hub's memory", where, f"{megabytes:.0f} MB at most", goal, megabytes < GOAL_MB)


class _Phone:
    """It reads all the time, as a page does, and so answers the hub's pings."""

    def __init__(self, socket):
        self.views = asyncio.Queue()
        self.reading = asyncio.create_task(self._read(socket))

    async def time_of(self, record):
        while True:
            arrived, view = await asyncio.wait_for(self.views.get(), 30)
            if view["last"] >= record:
                return arrived

    async def _read(self, socket):
        async for message in socket:
            if message.data:
                self.views.put_nowait((time.perf_counter(), message.json()))


async def _hall(links, presses, hub):
    sizes = []

    async def note_sizes():
        while True:
            sizes.append(hub.memory_info().rss / 1e6)
            await asyncio.sleep(0.25)

    noting = asyncio.create_task(note_sizes())
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        seated = [
            [_Phone(await session.ws_connect(link + "live")) for _ in range(PHONES)]
            for link in links
        ]
        games = [
            _play(session, link, phones, presses, random.Random(number))
            for number, (link, phones) in enumerate(zip(links, seated, strict=True))
        ]
        delays = [delay for game in await asyncio.gather(*games) for delay in game]
        await asyncio.sleep(2)  # the last games reach the history
        hub.cpu_percent()
        await asyncio.sleep(IDLE_S)
        idle = hub.cpu_percent()
        assert not any(phone.reading.done() for phones in seated for phone in phones)
    noting.cancel()
    return delays, idle, max(sizes)


async def _play(session, link, phones, presses, chance):
    """The time from sending each press until the last of the other three phones has it."""
    async with session.get(link + "live") as response:
        view = await response.json()
    delays = []
    for number in range(presses):
        shortest = GUARD_S if number and not number % 2 else 0
        await asyncio.sleep(chance.uniform(shortest, 2 * PAUSE_S - shortest))
        seat = chance.choice("NESW")
        action = "all5" if number % 2 else chance.choice(("spades", "hearts", "diamonds", "clubs"))
        press = {"entry": f"{seat} {action}", "by": seat, "log": view["log"], "last": view["last"]}
        press["expires"] = time.time() * 1000 + 3000
        sent = time.perf_counter()
        async with session.post(link + "press", json=press) as response:
            reply = await response.json()
        assert reply["refused"] is None, reply["refused"]
        view = reply["view"]
        others = [phone for phone, its in zip(phones, "NESW", strict=True) if its != seat]
        delays.append((max([await phone.time_of(view["last"]) for phone in others]) - sent) * 1000)
    return delays
