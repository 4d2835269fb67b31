"""Timelines of one pod's contacts, scanned at several rates."""

import pytest

from scorekeeper.pods import keys
from scorekeeper.wiring import NOISE, UNPLUGGED

A, B = 1 << 2, 1 << 5
BOUNCE = [(A, 1), (0, 2), (A, 2), (0, 1)] * 2


def gestures(timeline, period, start=((0, 200),)):
    """The timeline is (reading, ms) pairs. A long silence follows it."""
    readings = [reading for reading, ms in (*start, *timeline, (0, 8000)) for _ in range(ms)]
    keypad, found = keys.Keys(), []
    for reading in readings[::period]:
        gesture = keypad.update(reading, period)
        if gesture in (keys.TAP, keys.HOLD):
            found.append(("tap" if gesture == keys.TAP else "hold", keypad.key))
    assert not keypad.lit
    return found


@pytest.mark.parametrize("period", [5, 6, 7, 9, 13])
@pytest.mark.parametrize(
    ("timeline", "expected"),
    [
        ([(A, 30)], [("tap", 2)]),
        ([(A, 950)], [("tap", 2)]),
        ([(A, 1050)], [("hold", 2)]),
        ([(A, 4900)], [("hold", 2)]),
        ([(A, 5100)], []),
        ([*BOUNCE, (A, 60), *BOUNCE], [("tap", 2)]),
        ([(A, 600), (0, 10), (A, 600)], [("hold", 2)]),
        ([(A, 80), (0, 30), (A, 15)], [("tap", 2)]),
        ([(A, 60), (0, 110), (A, 60)], [("tap", 2), ("tap", 2)]),
        ([(A, 80), (B, 120)], [("tap", 2), ("tap", 5)]),
        ([(A, 5)], []),
        ([(A, 50), (A | B, 5), (A, 50)], [("tap", 2)]),
        ([(A, 50), (NOISE, 15), (A, 50)], [("tap", 2)]),
        ([(A, 80), (A | B, 80), (B, 80)], []),
        ([(A, 1500), (A | B, 80), (A, 80)], []),
        ([(0xFF, 300)], []),
        ([(A | B, 300), (0, 30), (A, 15)], []),
        ([(A, 6000), (0, 30), (A, 15)], []),
        ([(A, 6000), (A | B, 80), (A, 500)], [("tap", 5)]),
        ([(A, 6000), (0, 100), (A, 80)], [("tap", 2)]),
        ([(A, 80), (UNPLUGGED, 500)], []),
        ([(UNPLUGGED, 500), (0, 5), (A, 300)], []),
        ([(UNPLUGGED, 500), (0, 200), (A, 80)], [("tap", 2)]),
    ],
)
def test_timeline(timeline, expected, period):
    assert gestures(timeline, period) == expected


def test_a_key_down_at_power_up_is_set_aside_and_the_others_work():
    timeline = [(A, 300), (A | B, 80), (A, 300), (0, 100), (A, 80)]
    assert gestures(timeline, 5, start=()) == [("tap", 5), ("tap", 2)]


@pytest.mark.parametrize(
    ("gaps_ms", "expected"),
    [([3000], keys.TAP), ([9000], keys.TAP), ([400, 400], keys.TAP), ([400] * 3, keys.HOLD)],
)
def test_a_stall_between_scans_counts_for_little_since_it_may_hide_a_release(gaps_ms, expected):
    scans = [(0, 6)] * 10 + [(A, 6)] * 3 + [(A, ms) for ms in gaps_ms] + [(0, 6)] * 3
    keypad = keys.Keys()
    assert [keypad.update(*scan) for scan in scans][-1] == expected
