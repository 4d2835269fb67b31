"""Charts for a party night, beside the best that counting allows, and what a change moves."""

import json
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from msgspec.structs import replace

from sixfour.history import Database
from sixfour.party.charts.aims import bounds
from sixfour.party.planning import choose, join, leave, notices, swap_next
from tests.bench.figure import Figure
from tests.host.party.charts.changes import seats_moved, swapped
from tests.host.party.counting import count
from tests.host.party.nights import Organiser
from tests.support.command import sixfour

SIZES = [*((players, 8) for players in range(8, 41)), (100, 10), (400, 10)]

CHANGED_SIZES = (12, 14, 23, 40)


def figures():
    yield from _new_charts()
    for players in CHANGED_SIZES:
        yield from _changes(players)


def _changes(players):
    """Each change is made, and not saved, in a night that has played two rounds of eight."""
    with tempfile.TemporaryDirectory() as home, Database(Path(home) / "history.sqlite3") as db:
        organiser = Organiser.open(db, [f"Player {number + 1}" for number in range(players)])
        organiser.play()
        organiser.play()
        for kind, must_move_none, change in _kinds_of_change(organiser.night):
            night = organiser.reload()
            before, began = night.planned, time.perf_counter()
            change(night)
            seconds = time.perf_counter() - began
            for swap in night.swaps:
                before = swapped(before, swap.one, swap.other)
            moved, places = seats_moved(before, night.planned), players * min(6, len(night.planned))
            yield Figure(
                f"{players} players, after round 2: {kind}",
                "the organiser's action; a swap's own two seats are not counted",
                " ".join([f"{moved} of {places} seats move, {seconds:.1f} s.", *notices(night)]),
                "none move" if must_move_none else None,
                not (must_move_none and moved),
            )


def _kinds_of_change(night):
    """Each with whether it must move nobody."""
    (north, _, south, _), (stranger, *_) = night.next_round.tables[:2]
    shorter, longer = (replace(night.settings, rounds=rounds) for rounds in (6, 9))
    return [
        ("two partners swap chairs", True, lambda it: swap_next(it, north, south)),
        ("one leaves and comes back", True, lambda it: (leave(it, 1), join(it, "Player 1"))),
        ("8 rounds are cut to 6", True, lambda it: choose(it, shorter)),
        ("8 rounds become 9", False, lambda it: choose(it, longer)),
        ("two swap tables", False, lambda it: swap_next(it, north, stranger)),
        ("one joins", False, lambda it: join(it, "Newcomer")),
        ("one leaves", False, lambda it: leave(it, 1)),
    ]


def _new_charts():
    for players, rounds in SIZES:
        began = time.perf_counter()
        done = sixfour("party", "chart", "--players", players, "--rounds", rounds, "--json")
        seconds, limit = time.perf_counter() - began, 2 if players <= 40 else 10
        chart = [
            SimpleNamespace(
                tables=[[*table.values()] for table in each["tables"]], byes=each["byes"]
            )
            for each in json.loads(done.stdout)["rounds"]
        ]
        got, best = count(chart, range(1, players + 1)), bounds(players, rounds)
        aims = (1, 0, best.most_partnered, max(2, best.most_opposed))
        reached = (got.bye_spread, got.byes_running, got.most_partnered, got.most_opposed)
        yield Figure(
            f"chart for {players} players, {rounds} rounds",
            "the whole command",
            f"byes within {got.bye_spread},"
            f" partners {got.most_partnered} (bound {best.most_partnered}),"
            f" opponents {got.most_opposed} ({best.most_opposed}),"
            f" {got.pairs_met} pairs meet ({best.pairs_met}), {seconds:.1f} s",
            f"byes within 1 and none running, partners {aims[2]}, opponents {aims[3]}, {limit} s",
            all(map(int.__le__, reached, aims)) and seconds <= limit,
        )
