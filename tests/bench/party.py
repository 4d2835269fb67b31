"""From a table's last press to the standings on the television's socket, in a hall of 100."""

import asyncio
import json
import re
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp

from sixfour.history import Database
from sixfour.history.edits.games import set_score
from tests.bench.figure import Figure
from tests.host.web.running import PATIENCE_S, Running

TABLES, ROUNDS = 100, 8
GOAL_MS, FIRST_MOMENT_GOAL_MS, EDIT_GOAL_MS = 250, 500, 1000


def figures():
    with (
        tempfile.TemporaryDirectory() as home,
        Running("party", "--web-port", "0", "--lan-address", "127.0.0.1", home=home) as hub,
    ):
        url = hub.prints(r"Organiser: +(\S+)/party/run")
        early, later, edits, ready_s = asyncio.run(_delays(url, Path(home)))
    where = f"`sixfour party`, {TABLES} phone tables, round {ROUNDS}, clients on this computer"
    yield _figure("result to standings, as a round starts", where, early, FIRST_MOMENT_GOAL_MS)
    yield _figure("result to standings, once it has", where, later, GOAL_MS)
    yield _figure("an edit in the history to standings", where, edits, EDIT_GOAL_MS)
    yield Figure("a round's start, to every table ready", where, f"{ready_s:.1f} s", None, True)


def _figure(name, where, delays, goal_ms):
    measured = f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"
    measured += f" of {len(delays)}"
    return Figure(name, where, measured, f"worst {goal_ms} ms", max(delays) <= goal_ms)


async def _delays(url, home):
    """A round is one hand. In the last, the tables finish one after another, ten a second.

    They begin as soon as table 1 has its game, while the others are still being started.
    """
    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        hall = _Hall(session)
        await hall.open()
        for round in range(1, ROUNDS):
            began = time.perf_counter()
            await hall.do("next", round=round)
            await hall.until(lambda view: not _waiting(view), round)
            ready_s = time.perf_counter() - began
            for link in hall.links:
                await session.post(link + "press", json=await hall.prepare_press(link))
            await hall.until(lambda view, round=round: _points(view) == 2 * TABLES * round)
        early, later = [], []
        await hall.do("next", round=ROUNDS)
        for number, link in enumerate(hall.links, 1):
            await hall.until(lambda view, number=number: number not in _waiting(view), ROUNDS)
            delays = early if _waiting(hall.view) else later
            press, points = await hall.prepare_press(link), 2 * (TABLES * (ROUNDS - 1) + number)
            began = time.perf_counter()
            await session.post(link + "press", json=press)
            await hall.until(lambda view, points=points: _points(view) == points)
            delays.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(max(0, 0.1 - delays[-1] / 1000))
        return early, later, await _edit_delays(hall, home), ready_s


async def _edit_delays(hall, home):
    """As a command would, this process sets a score in the history: 3-0 where it was 1-0."""
    delays = []
    with Database(home / "history.sqlite3") as db:
        for game in range(1, 11):
            points = _points(hall.view) + 4
            set_score(db, game, {"NS": 3, "EW": 0})
            began = time.perf_counter()
            await hall.until(lambda view, points=points: _points(view) == points)
            delays.append(1000 * (time.perf_counter() - began))
    return delays


def _waiting(view):
    return [table["table"] for table in view["tables"] if table["state"] == "waiting"]


def _points(view):
    return sum(line["points"] for line in view["standings"])


class _Hall:
    def __init__(self, session):
        self._session = session

    async def open(self):
        roster = "\n".join(f"Player {number}" for number in range(1, 4 * TABLES + 1))
        form = {"name": "Bench", "roster": roster, "rounds": ROUNDS, "hands": 1, "seed": 1}
        await self._session.post("/party/new", data=form)
        self._night = re.search(r'name="night" value="(\w+)"', await self._text("/party/tables"))[1]
        await self.do("equip", keeper="phone")
        opening = re.findall(r'href="(/open/\w+/)"', await self._text("/party/tables"))
        self.links = [(await self._session.get(each)).url.path for each in opening]
        self.view, self._news = None, asyncio.Event()
        self._watching = asyncio.create_task(self._watch())

    async def _watch(self):
        """All the time, as a television does. The hub drops a socket that answers no ping."""
        async for message in await self._session.ws_connect("/party/live"):
            if message.data:
                self.view = json.loads(message.data)
                self._news.set()

    async def do(self, action, **fields):
        await self._session.post(f"/party/do/{action}", data={"night": self._night, **fields})

    async def prepare_press(self, link):
        view = json.loads(await self._text(link + "live"))
        seen = {name: view[name] for name in ("log", "last")}
        return {"entry": "N won", "by": "bench", "expires": 1000 * (time.time() + 60), **seen}

    async def until(self, is_so, round=None):
        async with asyncio.timeout(4 * PATIENCE_S):
            while not (self.view and is_so(self.view) and self._is_in(round)):
                self._news.clear()
                await self._news.wait()

    def _is_in(self, round):
        return round is None or self.view["heading"] == f"Round {round} of {ROUNDS}"

    async def _text(self, path):
        return await (await self._session.get(path)).text()
