"""How the history's commands, its page and an idle sync bear a long history."""

import json
import os
import random
import statistics
import subprocess
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sixfour import history
from sixfour.history.store import notes
from sixfour.sim.table import Table
from tests.bench.figure import Figure
from tests.bench.long_history import fill_history
from tests.support.command import SIXFOUR
from tests.support.games import fill
from tests.support.hub import HubThread

RUNS = 5
ENTRIES_APART_S = 0.1
PAGE = ("api/edition", "api/stats", "api/games", "api/players", "api/corrections")
# A process's peak memory starts from its parent's, so a small one in between starts the command.
PEAK_MB = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6)
"""


def run(home, *command):
    """How long it took, and what it printed."""
    env = {**os.environ, "SIXFOUR_HOME": str(home)}
    start = time.perf_counter()
    done = subprocess.run(command, env=env, check=True, capture_output=True, encoding="utf-8")
    return time.perf_counter() - start, done.stdout


def stats_figure(home, games, players, goal_s):
    """The first run works out the ratings, and stores them."""
    runs = [run(home, *SIXFOUR, "stats") for _ in range(RUNS + 1)]
    assert all(printed.startswith(f"{games:,} finished games") for _, printed in runs)
    first, usual = runs[0][0], statistics.median(took for took, _ in runs[1:])
    return Figure(
        f"stats at {games:,} games, {players} players",
        "the whole command on this computer",
        f"{usual:.2f} s, median of {RUNS}; {first:.2f} s the first time, to rate every game",
        f"within {goal_s} s",
        usual <= goal_s,
    )


def export_figure(home, games):
    took, printed = run(home, SIXFOUR[0], "-c", PEAK_MB, *SIXFOUR, "export", "-o", home / "all.csv")
    with (home / "all.csv").open("rb") as exported:
        rows = sum(1 for _ in exported) - 1
    assert rows > 5 * games
    return Figure(
        f"export at {games:,} games",
        "the whole command on this computer",
        f"{float(printed):.0f} MB at its peak; {rows:,} rows in {took:.0f} s",
        "under 150 MB",
        float(printed) < 150,
    )


def page_figures(home, games):
    """No game has been rated yet, as after an upgrade or a merge."""
    sizes, drawn = [], []

    def fetch(path):
        with urllib.request.urlopen(hub.url + path, timeout=300) as reply:
            return reply.read()

    def load_page():
        with ThreadPoolExecutor(len(PAGE)) as browser:
            replies = [fetch(PAGE[0]), *browser.map(fetch, PAGE[1:])]
        drawn.append(time.perf_counter() - start)
        sizes.extend(map(len, replies))
        assert json.loads(replies[1])["games"] == games
        fetch("api/ratings")
        assert json.loads(fetch("api/stats"))["leaders"][0]["rating"]

    def time_to_show(entry):
        start, last = time.perf_counter(), device.ask("enter", entry=entry)["last"]
        while device.table.view.value.last != last:
            time.sleep(0.002)
        return time.perf_counter() - start

    with HubThread(home) as hub, ThreadPoolExecutor(1) as thread:
        device, delays = hub.add_device(), []
        hub.call(hub.hub.history.sync(device.table))  # A hub's first write checks the whole file.
        start = time.perf_counter()
        loading = thread.submit(load_page)
        while not loading.done():
            delays += [time_to_show("E deals"), time_to_show("N deals")]
            time.sleep(ENTRIES_APART_S)
        took = time.perf_counter() - start
        loading.result()
    where = "all that the page asks for as it opens, from a hub on this computer; no browser"
    yield Figure(
        f"statistics page at {games:,} games, but for its ratings",
        where,
        f"{drawn[0]:.1f} s; the ratings follow, {took:.0f} s after it opens",
        "within 2 s",
        drawn[0] <= 2,
    )
    yield Figure("its size", where, f"{sum(sizes) / 1000:.0f} kB", "under 200 kB", sum(sizes) < 2e5)
    yield Figure(
        "the live score meanwhile",
        "from a simulated device's entry to the hub's view",
        f"{max(delays) * 1000:.0f} ms, the worst of {len(delays)}",
        "within 500 ms",
        max(delays) <= 0.5,
    )


def merge_figure(home, backup, games):
    """This process stands in for a night, which writes a result every so often."""
    waits = []
    with ThreadPoolExecutor(1) as thread, history.Database(home / "history.sqlite3") as db:
        db.check()
        merging = thread.submit(run, home, *SIXFOUR, "import", backup)
        while not merging.done():
            start = time.perf_counter()
            notes.add_note(db, "bench", "a result")
            waits.append(time.perf_counter() - start)
            time.sleep(ENTRIES_APART_S)
        took, printed = merging.result()
    assert f"with {games:,} new games" in printed, printed
    return Figure(
        f"a write while a backup of {games:,} games is merged",
        "from another process on this computer",
        f"{max(waits) * 1000:.0f} ms, the worst of {len(waits)}; the merge took {took:.0f} s",
        "within 1 s",
        max(waits) <= 1,
    )


def second_sheet_figure(home, games):
    """The games have no dates, so that each has many in the first sheet to be told apart from."""
    dice, names = random.Random(games), [f"Player {number}" for number in range(40)]
    for sheet in ("first.csv", "second.csv"):
        rows = [f"{','.join(dice.sample(names, 4))},10,{dice.randrange(10)}" for _ in range(games)]
        (home / sheet).write_text("\n".join(["north,east,south,west,north_south,east_west", *rows]))
    first, second = (
        run(home, *SIXFOUR, "import", home / sheet)[0] for sheet in ("first.csv", "second.csv")
    )
    with history.Database(home / "history.sqlite3") as db:
        assert history.statistics(db)["games"] > 1.99 * games
    return Figure(
        f"a second paper sheet of {games:,} games",
        "the whole command on this computer",
        f"{second:.1f} s; the first took {first:.1f} s",
        "at most 1.5 times the first",
        second <= 1.5 * first,
    )


def idle_sync_figure(root):
    """Each sync opens the database afresh, as the command does."""
    tables = {}
    for games in (10, 1_000):
        fill(root / f"flash{games}", games)
        tables[games] = Table(str(root / f"flash{games}"))

    def time_sync(games):
        start = time.perf_counter()
        with history.Database(root / f"{games}.sqlite3") as db:
            synced = history.Syncer(db).sync(tables[games])
        return time.perf_counter() - start, synced.changed

    assert all(time_sync(games)[1] for games in tables)
    rounds = [[time_sync(games) for games in tables] for _ in range(200)]
    assert not any(changed for pair in rounds for _, changed in pair)
    few, many = (statistics.median(pair[side][0] for pair in rounds) for side in (0, 1))
    return Figure(
        "a sync with nothing new",
        "simulated device, median of 200",
        f"{few * 1000:.1f} ms at 10 games, {many * 1000:.1f} ms at 1,000",
        "no slower at 1,000, with 20% for noise",
        many <= few * 1.2,
    )


def figures():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for players, goal_s in ((12, 1), (500, 3)):
            home = root / str(players)
            fill_history(home, 10_000, players)
            yield stats_figure(home, 10_000, players, goal_s)
        home, other = root / "ours", root / "theirs"
        fill_history(home, 24_000, 500)
        fill_history(other, 26_000, 500)
        yield merge_figure(home, other / "history.sqlite3", 26_000)
        yield export_figure(home, 50_000)
        yield from page_figures(home, 50_000)
        yield second_sheet_figure(root, 3_000)
        yield idle_sync_figure(root)
