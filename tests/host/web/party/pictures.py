"""Remakes the pictures in docs/club/night.md, for `make screenshots`."""

import random
import tempfile

from tests.host.party.hall import EW_MAKE, NORTH_ALONE, NS_MAKE, Hall, enter
from tests.host.party.nights import NAMES
from tests.host.web.phone.client import Client
from tests.host.web.running import chromium
from tests.support.hub import HubThread
from tests.support.micropython import ROOT

PICTURES = [  # the page, the part of it, and the window's height
    ("organiser", "run", None, 520),
    ("tv", "tv", None, 720),
    ("card", "print/cards", ".card", 720),
    ("tent", "print/tents", ".tent:nth-child(2)", 720),
]


def reach_round_three(running):
    hall = Hall(running, len(NAMES), name="Friday euchre", rounds=8, hands=8, minutes=25)
    device, luck = hall.add_device(), random.Random(1)
    hall.do("equip", table=2, keeper="phone")
    phone = Client(running, running.hub.tables[hall.night.scorekeeper_of(2)])
    for _ in range(2):
        hall.start(1, 2)
        for table in (1, 2, 3):
            hall.type(luck.randint(4, 11), luck.randint(4, 9), table)
    hall.start(1, 2)
    enter(device, *NORTH_ALONE, *EW_MAKE * 4, *NS_MAKE * 3)
    phone.play(*NS_MAKE * 2, *EW_MAKE * 3, "E +1")
    hall.wait_for("7–4")
    hall.question("adjusted")


def main():
    with tempfile.TemporaryDirectory() as home, HubThread(home) as running, chromium() as browser:
        reach_round_three(running)
        for name, path, part, height in PICTURES:
            page = browser.new_page(viewport={"width": 1280, "height": height})
            page.goto(f"{running.url}party/{path}", wait_until="networkidle")
            shown = page.locator(part).first if part else page
            shown.screenshot(path=ROOT / "docs" / "images" / f"party-{name}.png")
