"""Keys, stalls and start-up on MicroPython's Pico image, named by $UF2.

docs/programming/benchmarks.md gives the method, and what it leaves out.
"""

import bisect
import random
from pathlib import Path
from unittest import mock

from scorekeeper.boards import PICO
from sixfour.sim.parts import tm1638
from tests.bench.device import figures as report
from tests.bench.device import replay
from tests.bench.device.board import RELEASE, TAP_MS, Board, find_image
from tests.bench.figure import Figure
from tests.emulate import images

TAPS = 80
REPLAYED_TAPS = 1000
SOONEST_MS, LATEST_MS = 100, 3000
LONG_PAUSE_MS = 8000
SYNCED_PAGES = 6
WHERE_REPLAYED = f"simulated pins, scanned at the times of an {report.where(PICO)}"


def figures():
    if not (image := find_image(PICO)):
        yield report.not_measured(PICO)
        return
    yield report.start(Board(image, images.MOSTLY_UNDO), "from a segment that is mostly undo")
    board = Board(image)
    yield report.start(board, "with a segment all but full")
    yield from play(board)
    yield first_sync(board)
    if not RELEASE:
        yield driver(board.pico)


def play(board):
    """The first tap ends a segment. No pause is long until the last, so archiving falls behind."""
    board.wait_until(board.pico.ms + 1000)  # a key that is down at power-up is set aside
    began = board.released_at = board.pico.ms
    for number in range(TAPS):
        # The board is left alone after the segment's end, so that all of that time can be replayed.
        board.tap_after(LATEST_MS if number == 1 else SOONEST_MS, LATEST_MS)
    board.pause(LONG_PAUSE_MS)
    yield report.light(board)
    yield report.score(board)
    gaps = board.gaps(began)
    pressing = {span for span in gaps if board.is_in_a_press(span)}
    yield report.gap(board, "in a press", pressing)
    yield report.gap(board, "between presses, which is when it archives", set(gaps) - pressing)
    yield from replayed(board)


def replayed(board):
    pauses = board.pauses[1:]  # the first follows no entry
    with replay.replayer(board.scans) as tap:
        times = replay.random_times(pauses, REPLAYED_TAPS, SOONEST_MS, LATEST_MS)
        lost = sum(tap(at).lit_at is None for at in times)
        soon = [(start, min(end, start + LATEST_MS)) for start, end in pauses]
        later = [(start + LATEST_MS, end) for start, end in pauses]
        aimed = {
            "0.1 to 3 s after an entry": replay.worst_times(board.scans, soon, SOONEST_MS),
            "in a longer pause": replay.worst_times(board.scans, later, 0),
        }
        aimed = {when: [tap(at) for at in times] for when, times in aimed.items()}
    yield Figure(
        f"taps of {TAP_MS} ms lost, in {REPLAYED_TAPS:,} that follow an entry by 0.1 to 3 s",
        WHERE_REPLAYED,
        str(lost),
        "none",
        not lost,
    )
    # The longest that the emulated board took from a scan to the light that it caused.
    scans = board.scans
    drawing = max(s.end - scans[bisect.bisect(scans, s.end) - 1] for s in board.lights)
    for when, taps in aimed.items():
        lit = [board.span(t.down_at, t.lit_at).besides_erases + drawing for t in taps if t.lit_at]
        yield Figure(
            f"key down to a light, for taps aimed at every stall {when}",
            WHERE_REPLAYED,
            f"worst {max(lit):.1f} ms besides erases; {len(taps) - len(lit)} of {len(taps)} lost",
            f"worst {report.WORST_LIGHT_MS} ms; none lost",
            max(lit) <= report.WORST_LIGHT_MS and len(lit) == len(taps),
        )


def first_sync(board):
    """The host's first request also has the protocol's modules loaded."""
    began, after = board.pico.ms, 0
    board.ask(cmd="hello")
    board.ask(cmd="status")
    for _ in range(SYNCED_PAGES):
        page = board.ask(cmd="history", after=after)["page"]
        after = page["at"] + len(page["entries"])
    return report.gap(board, "in a first sync over USB", board.gaps(began - 10))


def driver(pico):
    scan, redraw = time_driver(pico, False)
    # The baseline reads too fast for a metre of cable, so it is held only to the chip's own limit.
    with mock.patch.object(tm1638, "READ_HALF_PERIOD_NS", tm1638.MIN_PULSE_NS):
        plain_scan, plain_redraw = time_driver(pico, True)
    return Figure(
        "scan four pods; redraw four pods",
        report.where(PICO),
        f"{scan:.2f} ms against the baseline's {plain_scan:.2f};"
        f" {redraw:.2f} ms against {plain_redraw:.2f}",
        "2.5 ms and 3.5 ms",
        scan <= 2.5 and redraw <= 3.5,
    )


def time_driver(pico, plain):
    """Milliseconds for a scan and a redraw. Both drivers must really read and draw."""
    digits, switches = random.Random(plain).randbytes(8), [0x01, 0x82, 0x24, 0x58]
    chips = [chip for _, chip in sorted(pico.keypads.items())]
    for chip, down in zip(chips, switches, strict=True):
        chip.switches = down
    source = Path(__file__).with_name("pin_driver.py").read_text()
    scan, redraw, keys = pico.evaluate(f"measure({plain}, {digits!r})", after=source)
    assert keys == switches and all(bytes(chip.digits()) == digits for chip in chips)
    return scan / 1000, redraw / 1000
