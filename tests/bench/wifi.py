"""A hall of simulated Wi-Fi devices on one hub, and one device's heap as it dials for ever."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp

from scorekeeper.app import PASS_MS
from sixfour.sim import radio
from sixfour.sim.table import TAP_MS, Table
from tests.bench.figure import Figure
from tests.host.web.running import Running
from tests.wifi import rig

DEVICES = 50
PRESSES_EACH = 6
GOAL_MS = 250
RECONNECTIONS = 1000


def figures():
    delays = hall_delays()
    yield Figure(
        f"key up to the board of all tables, with {DEVICES} Wi-Fi devices",
        "simulated devices on loopback, `sixfour serve`, the board's WebSocket",
        f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms of {len(delays)}",
        f"worst {GOAL_MS} ms",
        max(delays) <= GOAL_MS,
    )
    before, after = heap_around_reconnections()
    yield Figure(
        f"growth of the live heap over {RECONNECTIONS:,} reconnections",
        "real MicroPython, 64-bit Unix build, real sockets",
        f"{after - before} bytes",
        "none",
        after <= before,
    )


class Unwired:
    """A pod's driver without its wires: clocking 200 chips bit by bit would take several cores."""

    def __init__(self, chip):
        self._chip = chip

    def read_keys(self):
        return self._chip.switches

    def show(self, digits, lights, level):
        pass


def hall_delays():
    with tempfile.TemporaryDirectory() as folder:
        home, port, tables = Path(folder), rig.free_port(), []
        for number in range(DEVICES):
            table = Table(str(home / f"flash-{number}"), radio.network())
            for pod in table.app.pods:
                pod.keypad = pod.display = Unwired(table.chips[pod.seat])
            rig.pair_with_hub(home, table.device_id, port)
            table.ask("wifi", **rig.settings_for(table, port))
            tables.append(table)
        with Running("serve", "--web-port", "0", home=home) as serve:
            try:
                return asyncio.run(_play(serve.prints(r"Scoreboard: +(http://[\d.:]+)"), tables))
            finally:
                for table in tables:
                    table.power_off()


async def _play(url, tables):
    """Each table presses a key every 1 to 3 s."""
    dice, shown, delays = random.Random(1), {}, []
    changed = asyncio.Condition()

    async def run_firmware():
        while True:
            began = time.monotonic()
            for table in tables:
                table.run(1)
            await asyncio.sleep(began + PASS_MS / 1000 - time.monotonic())

    async def watch(board):
        async for message in board:
            for view in json.loads(message.data)["tables"] if message.data else ():
                if not view["gone"]:
                    shown[view["table"]["id"]] = view["last"]
            async with changed:
                changed.notify_all()

    async def until(condition):
        async with asyncio.timeout(rig.PATIENCE_S), changed:
            await changed.wait_for(condition)

    async def play(table, table_id):
        for turn in range(PRESSES_EACH):
            await asyncio.sleep(dice.uniform(1, 3))
            key = ("hearts", "won")[turn % 2]
            table.set_key("E", key, True)
            up_at = table.now_ms() + TAP_MS
            while table.now_ms() < up_at:
                await asyncio.sleep(0.01)
            table.set_key("E", key, False)
            released = time.monotonic()
            await until(lambda: shown[table_id] == turn + 1)  # noqa: B023
            delays.append((time.monotonic() - released) * 1000)

    async with aiohttp.ClientSession() as web, web.ws_connect(f"{url}/api/tables") as board:
        jobs = [asyncio.create_task(job) for job in (run_firmware(), watch(board))]
        await until(lambda: len(shown) == len(tables))
        ids = _table_ids(Path(tables[0].folder).parent)
        await asyncio.gather(*(play(table, ids[table.device_id]) for table in tables))
        for job in jobs:
            job.cancel()
    return delays


def _table_ids(home):
    stored = json.loads((home / "hub" / "tables.json").read_text())
    return {table["identity"]["device"]: table["id"] for table in stored["tables"]}


def heap_around_reconnections():
    """Connections end in turn by a hang-up, half a line, a wrong tag and silence."""
    with (
        tempfile.TemporaryDirectory() as folder,
        rig.MicroPythonTable(Path(folder, "flash")) as table,
        rig.HandWorkedHub(table) as hub,
    ):
        hub.pair()
        readings = []
        for count in (20, RECONNECTIONS):
            for number in range(count):
                assert hub.link() and hub.ask("status", client=str(number))
                if number % 4 == 1:
                    hub.connection.send(b"half a line")
                elif number % 4 == 2:
                    hub.send(b"a wrong tag")
                    assert hub.reply() is None
                elif number % 4 == 3:
                    table.skip(8000)
                    assert hub.reply() is None
            hub.link()
            table.wait(3000)  # for the pods to finish what they are saying
            table.wait(3000)
            readings.append(table.live_heap())
        return readings
