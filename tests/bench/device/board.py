"""An emulated board with a long history, watched only through its pins."""

import bisect
import itertools
import json
import os
import random
from contextlib import suppress
from typing import NamedTuple

from euchre import SEATS, SUITS, Game, enter
from euchre.seats import left_of
from scorekeeper.app import PASS_MS
from scorekeeper.pods import glyphs
from scorekeeper.wiring import KEYS
from sixfour import layouts
from sixfour.errors import UserError
from sixfour.sim.parts.tm1638 import KEY_SCAN_NS
from tests.emulate import images
from tests.emulate.pico import Pico

GAMES = 1000
TAP_MS = 80
RELEASE = os.environ.get("RELEASE") or None  # a release's firmware, in place of the checkout's

_LONGEST_SKIP_MS = 600
_RUN_UP_MS = 3 * PASS_MS  # never skipped, before a key goes down
_RUN_OUT_MS = 80  # nor after it comes up
_STEP_MS = 0.1
_PATIENCE_MS = 1500

# MicroPython runs boot.py just before main.py, so one spare pin can mark the start. Raising another
# makes the running firmware collect its garbage and print what is free, from the second time on
# after running /probe.
_START_PIN, _HEAP_PIN = 21, 22
_BOOT_PY = f"""
import gc
from machine import Pin
reports = []
def report(_):
    if reports:
        exec(open("/probe").read(), {{}})
    reports.append(1)
    gc.collect()
    print("free", gc.mem_free())
Pin({_HEAP_PIN}, Pin.IN).irq(report, Pin.IRQ_RISING)
Pin({_START_PIN}, Pin.OUT, value=1)
"""
# It imports every module in the index of the installed build.
_PROBE = """
with open("/firmware/" + open("/firmware/current").read() + "/modules", "rb") as file:
    index = file.read(int(file.readline().split()[-1])).replace(b'"', b"\\n")  # 1.1.0 has JSON
for line in index.split(b"\\n"):
    if b".mpy" in line:
        __import__(line.decode()[1:].split(".")[0].replace("/__init__", "").replace("/", "."))
"""


class Span(NamedTuple):
    """Two times in milliseconds, and how long the flash spent erasing between them."""

    start: float
    end: float
    erasing_ms: float

    @property
    def ms(self):
        return self.end - self.start

    @property
    def besides_erases(self):
        return self.ms - self.erasing_ms


def find_image(board):
    with suppress(UserError):
        return next(
            (i for i in images.micropython(os.environ.get("UF2")) if i.board is board), None
        )
    return None


class Board:
    """It is running once it has been made. `start` is how long the score took to show."""

    def __init__(self, image, then="", files=None):
        files = {"/boot.py": _BOOT_PY.encode(), "/probe": _PROBE.encode(), **(files or {})}
        littlefs, snapshot = images.with_games(GAMES, files, image.board, then, RELEASE)
        self.pico = pico = Pico(image.path, littlefs, layouts.load(images.LAYOUT).as_dict())
        self.game = Game.restore(snapshot)
        self.scans = []  # when North's keys were read
        self.lights, self.scores = [], []  # a span for each tap, and for each result
        self.lost = 0
        self.released_at = 0
        self.pauses = []  # from each release to the next press
        self._dice = random.Random(1)
        for chip in pico.keypads.values():
            chip.scan_offset_ns = self._dice.randrange(KEY_SCAN_NS)
        pico.wiring.on_key_scan = self._on_key_scan
        started = []
        pico.mcu.gpio[_START_PIN].add_listener(lambda *_: started.append(pico.ms))
        pico.until(self._shows_score, 5000)
        self.start = self.span(started[0], pico.ms)

    def span(self, start_ms, end_ms):
        return Span(start_ms, end_ms, self.pico.flash.erasing_ms(start_ms, end_ms))

    def gaps(self, since_ms):
        """The spans between North's scans."""
        scans = [at for at in self.scans if at >= since_ms]
        return [self.span(*pair) for pair in itertools.pairwise(scans)]

    def is_in_a_press(self, span):
        """Whether the span falls between a key's light and the saving of its entry."""
        programmed_at = self.pico.flash.programmed_at
        for light in self.lights:
            saved_at = programmed_at[bisect.bisect(programmed_at, light.start + TAP_MS)]
            if light.end <= span.end and span.start < saved_at:
                return True
        return False

    def wait_until(self, ms):
        """Run, but skip ahead whenever the loop's last two passes had time to spare.

        The passes that are skipped count as scans on time.
        """
        pico, scans = self.pico, self.scans
        pico.run(max(0, min(ms, self.released_at + _RUN_OUT_MS) - pico.ms))
        while ms - pico.ms > 2 * _RUN_UP_MS:
            count = len(scans) + 2
            pico.until(lambda: len(scans) >= count, _PATIENCE_MS, 0.5)  # noqa: B023
            pico.run(PASS_MS - 2)
            is_idle = len(scans) == count and scans[-1] - scans[-2] < PASS_MS + 1
            passes = int(min(_LONGEST_SKIP_MS, ms - pico.ms - _RUN_UP_MS) / PASS_MS)
            if is_idle and pico.mcu.core.waiting and passes > 0:
                scans += [scans[-1] + PASS_MS * number for number in range(1, passes + 1)]
                pico.skip(passes * PASS_MS)
        pico.run(max(0, ms - pico.ms))

    def pause(self, ms):
        self.pauses.append((self.released_at, self.released_at + ms))
        self.wait_until(self.released_at + ms)

    def tap_after(self, least_ms, most_ms):
        """Make the game's next entry, with a tap at a random time after the last one's release."""
        pico, game, dice = self.pico, self.game, self._dice
        seat = dice.choice(SEATS)
        key = dice.choice(("won", "won", "all5") if game.maker else SUITS)
        down = max(self.released_at + dice.uniform(least_ms, most_ms), pico.ms)
        self.pauses.append((self.released_at, down))
        up = down + TAP_MS
        pico.at(down, lambda: pico.set_key(seat, key, True))
        pico.at(up, lambda: pico.set_key(seat, key, False))
        self.wait_until(down)
        self.released_at = up
        display, place = pico.displays[seat], KEYS.index(key)
        point = display.digits()[place] & glyphs.POINT  # its LED may be lit already

        def is_lit():
            return display.leds()[place] and display.digits()[place] & glyphs.POINT != point

        pico.until(lambda: is_lit() or pico.ms > up + 4 * TAP_MS, _PATIENCE_MS, _STEP_MS)
        if not is_lit():
            self.lost += 1
            return
        self.lights.append(self.span(down, pico.ms))
        pico.run(max(0, up - pico.ms))
        if enter(game, f"{seat} {key}"):
            pico.until(self._shows_score, _PATIENCE_MS, _STEP_MS)
            self.scores.append(self.span(up, pico.ms))

    def ask(self, **request):
        """Send a request over USB, and return the reply."""
        pico = self.pico
        pico.heard = b""
        pico.send(json.dumps(request).encode() + b"\n")
        pico.until(lambda: pico.heard.endswith(b"\n"), 5000)
        reply = json.loads(pico.heard)
        assert "error" not in reply, reply
        return reply

    def free_heap_kb(self):
        """As it is now, and again once everything has been used and every module is imported."""
        now = self._free_heap_kb()
        self.ask(cmd="press", seat="N", key="undo", hold=True)
        self.ask(cmd="selftest", start=True, stop=True)
        return now, self._free_heap_kb()

    def _free_heap_kb(self):
        pico = self.pico
        pico.heard = b""
        for level in (False, True):
            pico.mcu.gpio[_HEAP_PIN].set_input_value(level)
        pico.until(lambda: pico.heard.endswith(b"\n"), 5000)
        return int(pico.heard.removeprefix(b"free")) / 1024

    def _on_key_scan(self, chip):
        if chip is self.pico.keypads["N"]:
            self.scans.append(self.pico.ms)

    def _shows_score(self):
        game = self.game
        for seat, display in self.pico.displays.items():
            ours, theirs = (game.scores[game.side_of(each)] for each in (seat, left_of(seat)))
            digits = [digit & ~glyphs.POINT for digit in display.digits()]
            if digits[:2] + digits[-2:] != [_segments(c) for c in f"{ours:2}{theirs:2}"]:
                return False
        return True


def _segments(character):
    return glyphs.SEGMENTS[glyphs.CHARACTERS.index(character)]
