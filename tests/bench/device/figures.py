"""The device's goals, and the figures that both boards report against them."""

import math
import statistics

from tests.bench.device.board import RELEASE, TAP_MS
from tests.bench.figure import Figure

LIGHT_MS, WORST_LIGHT_MS = 20, 40
MEDIAN_SCORE_MS, SCORE_MS = 35, 45
GAP_MS = 30
START_MS = 1000


def where(board):
    return f"emulated {board.name}" + (f", release {RELEASE}" if RELEASE else "")


def not_measured(board):
    return Figure("the device", where(board), f"set UF2 to a {board.name} image", "all", False)


def ninety_five(times):
    return sorted(times)[math.ceil(len(times) * 0.95) - 1]


def light(board, when=""):
    most = ninety_five([span.ms for span in board.lights])
    worst = max(span.besides_erases for span in board.lights)
    return Figure(
        "key down to a light" + when,
        where(board.pico.board),
        f"95% within {most:.1f} ms; worst {worst:.1f} besides erases; of {len(board.lights)} taps"
        f" of {TAP_MS} ms, with {board.lost} more lost",
        f"95% within {LIGHT_MS} ms; worst {WORST_LIGHT_MS}; none lost",
        most <= LIGHT_MS and worst <= WORST_LIGHT_MS and not board.lost,
    )


def score(board, when=""):
    spans = board.scores
    median = statistics.median(span.ms for span in spans)
    most = ninety_five([span.besides_erases for span in spans])
    erased = sum(span.erasing_ms > 0 for span in spans)
    return Figure(
        "key up to the saved score on all four pods" + when,
        where(board.pico.board),
        f"median {median:.1f} ms; 95% within {most:.1f} besides erases; {erased} of {len(spans)}"
        f" results met an erase, and the slowest took {max(span.ms for span in spans):.0f} in all",
        f"median {MEDIAN_SCORE_MS} ms; 95% within {SCORE_MS}",
        median <= MEDIAN_SCORE_MS and most <= SCORE_MS,
    )


def gap(board, when, spans, has_goal=True):
    times = [span.besides_erases for span in spans]
    return Figure(
        f"longest time between two scans, {when}",
        where(board.pico.board),
        f"{max(times):.1f} ms besides erases, and {max(span.ms for span in spans):.0f} with them;"
        f" {sum(ms > GAP_MS for ms in times)} over {GAP_MS}",
        f"{GAP_MS} ms" if has_goal else None,
        max(times) <= GAP_MS or not has_goal,
    )


def start(board, case):
    ms = board.start.ms
    name = f"start of main.py to the score, {case}"
    return Figure(name, where(board.pico.board), f"{ms:.0f} ms", "1 s", ms <= START_MS)
