"""Taps on simulated pins, with the keys scanned at the times that the emulated board scanned them.

The emulator is too slow for 1,000 taps. Whether a tap counts depends only on when the scans fall,
on the chip's own scan and on the debounce, so only those need to run. A replay is no kinder than
the board, which would put off its next slow step once it had seen the key.
"""

import bisect
import itertools
import random
import tempfile
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.pods import keys
from sixfour.sim.parts.tm1638 import KEY_SCAN_NS
from sixfour.sim.table import Table
from tests.bench.device.board import TAP_MS

_LEAD_IN_MS = 20
_FOLLOW_MS = 40  # time for the scans that see the key up again


class Tap(NamedTuple):
    """Both times are on the emulator's clock. `lit_at` is the scan that lit the key, if one did."""

    down_at: float
    lit_at: float | None


@contextmanager
def replayer(scans):
    """A function that makes a tap at a given time among `scans`."""
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        table = Table(folder + "/flash")
        clock, chip, keypad = table.clock, table.chips["N"], table.app.pods[0].keypad

        def tap(down_at):
            debounce, lit_at = keys.Keys(), None
            for _ in range(8):  # a pod's first scans are not believed
                debounce.update(0, 6)
            origin_ns = clock.ns + 10**9 + dice.randrange(KEY_SCAN_NS)
            first = bisect.bisect(scans, down_at - _LEAD_IN_MS)
            last = bisect.bisect(scans, down_at + TAP_MS + _FOLLOW_MS)
            events = [(down_at, 1), (down_at + TAP_MS, 0)] + [
                (at, None) for at in scans[first:last]
            ]
            for at, switches in sorted(events, key=lambda event: event[0]):
                clock.ns = max(clock.ns, origin_ns + int((at - down_at) * 1e6))
                if switches is not None:
                    chip.switches = switches
                else:
                    debounce.update(keypad.read_keys(), 6)
                    lit_at = lit_at or (at if debounce.lit else None)
            return Tap(down_at, lit_at)

        yield tap


def random_times(pauses, count, least_ms, most_ms):
    """Times that follow an entry by that much, each in a pause long enough to hold the tap.

    They are spread evenly on a logarithmic scale, since most stalls come soon after an entry.
    """
    dice = random.Random(1)
    for _ in range(count):
        delay = least_ms * (most_ms / least_ms) ** dice.random()
        start, _ = dice.choice([p for p in pauses if p[1] - p[0] > delay + TAP_MS + _FOLLOW_MS])
        yield start + delay


def worst_times(scans, pauses, least_ms):
    """In each pause, the earliest time, and times just before each stall."""
    for start, end in pauses:
        earliest, latest = start + least_ms, end - TAP_MS - _FOLLOW_MS
        stalls = [at for at, later in itertools.pairwise(scans) if later - at > 12]
        times = [earliest] + [at - before for at in stalls for before in (0, 2, 4, 8)]
        yield from (at for at in times if earliest <= at < latest)
