"""Remakes every picture of a page in docs/images: `python -m tests.host.web.screenshots [SCENE]...`

Each scene fills a scratch data folder, and a real browser looks at its pages.
"""

import base64
import io
import itertools
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from scorekeeper.guards import SETTLE_MS
from sixfour.history import Database, Syncer, name_tonight
from sixfour.practice.demo import next_presses
from sixfour.sim.table import Table
from tests.host.web.party import pictures as party_pictures
from tests.host.web.phone.client import Client, new_table
from tests.host.web.phone.handset import Handset
from tests.host.web.running import PHONE, Simulator, chromium
from tests.support.hub import HubThread

IMAGES = Path(__file__).parents[3] / "docs" / "images"
SEATINGS = (("Ann Zoë Raj Walt", 2), ("Ann Raj Zoë Walt", 2))  # and how many games each plays
HALL = (
    "Ann", "Zoë", "Raj", "Walt", "Bea", "Cy", "Dolores", "Ed", "Fran", "Gus", "Hattie", "Ivan",
    "Jo", "Kwame", "Lena", "Mo", "Nils", "Opal", "Pete", "Quinn", "Rosa", "Sam", "Tess", "Uma",
)  # fmt: skip
SMALL_TV = {"width": 1280, "height": 720}
# name, path, window, and whether to scroll to the end
PICTURES = (
    ("table", "", {"width": 1440, "height": 880}, False),
    ("scoreboard-tv", "scoreboard", SMALL_TV, False),
    ("scoreboard-phone", "scoreboard", PHONE, False),
    ("statistics", "stats", {"width": 1280, "height": 900}, True),
)
LAST_GAME = (
    "E clubs", "W won", "S hearts", "N all5", "W spades", "S won", "N diamonds", "N won",
    "E spades", "E all5", "S clubs", "S all5", "S hearts",
)  # fmt: skip


def play_an_evening(home):
    flash = home / "sim" / "1"
    flash.mkdir(parents=True)
    table, seeds = Table(str(flash)), itertools.count(40)
    with Database(home / "history.sqlite3") as db:
        for names, games in SEATINGS:
            log = Syncer(db).sync(table).log
            name_tonight(db, log, dict(zip("NESW", names.split(), strict=True)))
            goal = games_won(table) + games
            while games_won(table) < goal:
                table.wait(SETTLE_MS)
                for press in next_presses(table.app.journal.game, next(seeds)):
                    table.press(press.seat, press.key, press.hold)
        Syncer(db).sync(table)


def games_won(table):
    return sum(table.app.journal.game.games_won.values())


def save(page, name, whole=False):
    """With 255 colours, a picture takes a fraction of the bytes."""
    picture = Image.open(io.BytesIO(page.screenshot(full_page=whole))).convert("RGB")
    picture.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2).save(
        IMAGES / f"{name}.png", optimize=True
    )
    page.close()


def one_table():
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        play_an_evening(Path(home))
        with Simulator(home=home) as sim:
            sim.ask("rules", set="stick_the_dealer=on")
            sim.press(*LAST_GAME)
            for name, path, window, whole in PICTURES:
                page = browser.new_page(viewport=window, reduced_motion="reduce")
                page.goto(sim.url + path)
                expect(page.get_by_text("Walt").first).to_be_attached()
                if not path:  # the pods' announcements pass first
                    expect(page.get_by_label("North shows 7^HE^ 3")).to_be_visible()
                page.wait_for_timeout(3000)
                save(page, name, whole)


def a_hall():
    with tempfile.TemporaryDirectory() as home, HubThread(home) as running, chromium() as browser:
        for number in range(len(HALL) // 4):
            table = new_table(running)
            names = dict(zip("NESW", HALL[number * 4 :], strict=False))
            running.call(running.hub.history.name_seats(table, names))
            for press in LAST_GAME[number % 3 * 2 : 7 + number]:
                running.call(table.ask("enter", entry=press))
        page = browser.new_page(viewport=SMALL_TV)
        page.goto(running.url)
        expect(page.get_by_text(HALL[-1])).to_be_visible()
        save(page, "tables-tv")


def a_phone():
    with tempfile.TemporaryDirectory() as home, HubThread(home) as running, chromium() as browser:
        phone = Client(running, new_table(running, "Kitchen"))
        phone.name(N="Ann", E="Bob", S="Cy", W="Zoë", applies="next")
        phone.play("E hearts", "E won", "S clubs", "S alone", "S all5", "W spades", "W all5")
        with Handset(browser, phone.link) as handset:
            screens = [screen_of(handset, "Zoë deals")]
            handset.tap("Ann calls diamonds")
            screens.append(screen_of(handset, "Diamonds are trump"))
            handset.tap("Bob and Zoë won, +2", "Hands")
            screens.append(screen_of(handset, "Newest first"))
        sheet = browser.new_page()
        sheet.set_content(f'<p style="display: inline-flex; gap: 24px">{"".join(screens)}')
        sheet.locator("p").screenshot(path=IMAGES / "phone.png", omit_background=True)


def screen_of(handset, words):
    handset.says(words)
    handset.wait_until_ready()
    data = base64.b64encode(handset.page.screenshot(animations="disabled")).decode()
    return f'<img style="border-radius: 12px" src="data:image/png;base64,{data}">'


SCENES = {"table": one_table, "hall": a_hall, "phone": a_phone, "party": party_pictures.main}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SCENES):
        sys.exit(f"there is no scene {unknown.pop()}; choose from {', '.join(SCENES)}")
    for scene in sys.argv[1:] or SCENES:
        SCENES[scene]()
