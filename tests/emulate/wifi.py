"""A Pico W is paired over USB, and plays to a real hub that goes away. Then it goes deaf."""

import asyncio
import atexit
import os
import re
import subprocess
import tempfile
from pathlib import Path

import aiohttp
from msgspec.structs import replace

from sixfour.device import pairings
from sixfour.listening import LOOPBACK
from tests.emulate import images
from tests.emulate.pico import Pico
from tests.emulate.steps import NEW_GAME, expect, idle, report, sixfour
from tests.wifi.rig import copied, free_port

GATEWAY = "10.0.0.1"
NETWORK, PASSWORD = 'Zoë\'s "hall"', "right \\ bower"
WATCHED, UNWATCHED = ["E hearts", "W won"], ["N clubs", "S all5", "W spades"]
UNHEARD = ["E won"]


def tour(image):
    if not image.board.radio:
        return None
    pico = Pico(image.path, images.flashed(image.board))
    evening = Evening(pico)
    return pico, [
        evening.pair_over_usb,
        evening.start_the_hub,
        evening.show_a_hand,
        evening.lose_the_hub_and_play_on,
        evening.catch_up,
        evening.go_deaf_until_the_chip_is_restarted,
    ]


class Evening:
    def __init__(self, pico):
        self._folder = tempfile.TemporaryDirectory()
        self._home = Path(self._folder.name)
        self._port = pico.radio.listener_port = free_port()

    def pair_over_usb(self, pico):
        expect(pico, NEW_GAME)
        hub, answers = f"{GATEWAY}:{self._port}", f"{NETWORK}\n{PASSWORD}\n"
        printed = sixfour(pico, "wifi", "--hub", hub, stdin=answers, home=self._home)
        assert f"joined '{NETWORK}' as 10.0.0.2" in printed and PASSWORD not in printed
        # The bridge brings the device to loopback, so the hub need listen nowhere else.
        ((device, pairing),) = pairings.load(self._home).items()
        pairings.save(self._home, device, replace(pairing, address=LOOPBACK))

    def start_the_hub(self, pico):
        self._serve(pico)
        expect(pico, dict.fromkeys("NESW", " Hub on "))
        pico.run(1000)  # an entry gets a time only once the hub's first sync is over

    def show_a_hand(self, pico):
        self._play(pico, WATCHED)
        self._expect_scoreboard(pico, WATCHED, {"NS": 0, "EW": 1})
        assert copied(self._home)[-1][1], "the hand has no time"

    def lose_the_hub_and_play_on(self, pico):
        self._hub.kill()
        self._hub.wait()
        pico.radio.datagrams.clear()
        self._play(pico, UNWATCHED)
        assert any(each.startswith(b"sixfour-wifi 1 ") for each in pico.radio.datagrams)
        assert len(copied(self._home)) == len(WATCHED)

    def catch_up(self, pico):
        self._serve(pico)
        self._expect_scoreboard(pico, WATCHED + UNWATCHED, {"NS": 2, "EW": 1})
        assert set(pico.radio.dialled) == {(GATEWAY, self._port)} and pico.restarts == 0

    def go_deaf_until_the_chip_is_restarted(self, pico):
        pico.radio.is_deaf = True
        self._play(pico, UNHEARD)
        began, starting = pico.ms, dict.fromkeys("NESW", " rAdIO  ")
        while pico.screens() != starting:
            assert pico.ms - began < 90_000, "the chip was not restarted"
            idle(pico, 500, step_ms=500)
        report(pico, f"{(pico.ms - began) / 1000:.0f} s on")
        pico.radio.is_deaf = False
        self._expect_scoreboard(pico, WATCHED + UNWATCHED + UNHEARD, {"NS": 2, "EW": 2})
        assert pico.restarts == 0
        self._hub.kill()

    def _serve(self, pico):
        output = self._home / "output"
        with output.open("w") as file:
            self._hub = subprocess.Popen(
                [*pico.sixfour, "serve", "--web-port", "0"],
                stdout=file,
                env={**os.environ, "SIXFOUR_HOME": str(self._home), "PYTHONUNBUFFERED": "1"},
            )
        atexit.register(self._hub.kill)
        announced = re.compile(r"Scoreboard: +(http://[\d.:]+)\S*\n")
        pico.until(lambda: announced.search(output.read_text()), 10_000, step_ms=10)
        self._url = announced.search(output.read_text())[1]

    def _play(self, pico, entries):
        for entry in entries:
            pico.press(*entry.split())
            report(pico, entry)

    def _expect_scoreboard(self, pico, entries, scores):
        def has_caught_up():
            board = asyncio.run(self._board())
            if board["last"] != len(entries) or len(copied(self._home)) < len(entries):
                return False
            return len(board["hands"]) == len(entries) // 2

        waited = pico.until(has_caught_up, 10_000, step_ms=50)
        board = asyncio.run(self._board())
        assert board["table"]["kind"] == "wifi" and not board["gone"]
        assert board["game"]["scores"] == scores
        assert [entry for entry, _ in copied(self._home)] == entries
        print(f"  the scoreboard has {scores} and the history each entry once, {waited:.0f} ms on")

    async def _board(self):
        """What the scoreboard's page is sent."""
        async with aiohttp.ClientSession() as web, web.ws_connect(f"{self._url}/api/board") as page:
            return await page.receive_json()
