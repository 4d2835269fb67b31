"""Keys, start-up and heap on MicroPython's Pico W image, named by $UF2, with the link at work.

docs/programming/benchmarks.md gives the method, and what it leaves out.
"""

import itertools
import tempfile
from contextlib import closing
from pathlib import Path

from scorekeeper.boards import PICO_W
from scorekeeper.wifi.settings import Settings
from tests.bench.device import figures as report
from tests.bench.device.board import Board, find_image
from tests.bench.figure import Figure
from tests.emulate import images
from tests.emulate.restless_hub import RestlessHub
from tests.wifi.rig import NETWORK, PASSWORD, SECRET

TAPS = 18  # too few for archiving to fall behind, which emulated.py measures
FREE_HEAP_KB = 64
_WATCH_MS = 1500


def figures():
    if not (image := find_image(PICO_W)):
        yield report.not_measured(PICO_W)
        return
    slowest = Board(image, images.LONGEST_REPLAY)
    yield report.start(slowest, "with every rule on and the longest replay")
    with closing(RestlessHub()) as hub:
        files = {"/sixfour.wifi": _settings(hub.port)}
        yield from _linked(Board(image, images.JUST_ARCHIVED, files), hub)


def _linked(board, hub):
    pico = board.pico
    pico.radio.listener_port, pico.radio.on_relay = hub.port, hub.turn
    hub.requests = ({"cmd": "history", "after": 16 * page} for page in itertools.count())
    while not hub.connections:
        assert pico.ms < 30_000, "it did not dial the hub"
        board.wait_until(pico.ms + 300)
    # The radio's driver waits 50 ms as lwIP joins a multicast group, soon after each join.
    yield report.gap(board, "just after joining", _watch(board), has_goal=False)
    yield report.gap(board, "in a first sync over Wi-Fi", _watch(board))
    hub.requests = itertools.cycle([{"cmd": "status"}, {"cmd": "history", "after": 10**6}])
    began = board.released_at = pico.ms
    replies = hub.replies
    for number in range(TAPS):
        board.tap_after(100, 250)
        if number == TAPS - 4:
            assert hub.replies > replies + 5, "the link was not busy"
            hub.requests = iter(())  # so it stalls in the middle of a line
        elif number == TAPS - 2:
            hub.hang_up()
    when = ", with the link busy, then stalled, then cut"
    yield report.light(board, when)
    yield report.score(board, when)
    yield report.gap(board, "meanwhile", board.gaps(began))
    in_play, free = board.free_heap_kb()
    yield Figure(
        "heap free, after that play", report.where(PICO_W), f"{in_play:.1f} KB", None, True
    )
    name = "heap free, with the radio on and every module loaded"
    goal = f"{FREE_HEAP_KB} KB"
    yield Figure(name, report.where(PICO_W), f"{free:.1f} KB", goal, free >= FREE_HEAP_KB)


def _watch(board):
    began = board.pico.ms
    board.pico.run(_WATCH_MS)
    return board.gaps(began)


def _settings(port):
    secrets = {"key": SECRET.hex(), "network": NETWORK.hex(), "password": PASSWORD.hex()}
    with tempfile.TemporaryDirectory() as folder:
        Settings("on", "pico", hub="10.0.0.1", port=str(port), **secrets).save(f"{folder}/wifi")
        return Path(folder, "wifi").read_bytes()
