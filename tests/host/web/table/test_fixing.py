"""A newcomer fixes a hand on the virtual table, in a real browser, from what the page says."""

import re

import pytest
from playwright.sync_api import expect

from tests.host.web.browsing import button
from tests.host.web.running import LAPTOP, PHONE, Simulator
from tests.support.axe import violations

pytestmark = pytest.mark.slow


class Newcomer:
    """Knows what happened with the cards, and nothing of the keys but what the guide names."""

    def __init__(self, page):
        self.page = page
        self.guide = page.locator("#guide")

    def press(self, seat, key, told):
        button(self.page, f"{seat} {key}").click()
        expect(self.guide).to_contain_text(re.compile(told))

    def do(self, seat, job, told):
        """Press the key that the guide lists for a job."""
        cap = self.guide.locator(".jobs li").filter(has_text=job).locator(".cap")
        self.press(seat, cap.get_attribute("class").rpartition("-")[2], told)

    def read(self, pattern):
        expect(self.guide).to_contain_text(re.compile(pattern))
        return re.search(pattern, self.guide.inner_text())[1].lower()

    def play(self, maker, suit, taker, all_five=False, alone=False):
        self.read(r"whoever name[sd] trump presses that (suit)")
        self.press(maker, suit, f"{maker} called {suit}")
        if alone:
            self.press(maker, self.read(r"no partner presses (\w+)"), f"{suit}, alone")
        key = self.read(r"tricks, or (ALL 5)" if all_five else r"presses (\w+) for three or four")
        self.press(taker, key, r"whoever names trump|new game")


@pytest.mark.parametrize("window", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_game_is_played_its_second_hand_fixed_and_the_game_finished(visit, window):
    with Simulator() as sim:
        page = visit(sim.url, window)
        player, scores = Newcomer(page), page.locator(".score")
        player.play("North", "hearts", "South")
        player.play("East", "spades", "North")  # really, East's side took it
        player.play("South", "clubs", "South")
        expect(scores).to_have_text(["4", "0"])

        word = player.read(r"fix a hand.*press the word “(\w+)”")
        player.press("West", word, "replaying the last hand")
        player.press("West", word, "already open")
        player.do("West", "fix a hand", "The hands")
        player.do("West", "earlier", "score after it was 3-0")
        expect(page.locator(".choices .current")).to_contain_text("Hand 2: East called spades")
        assert violations(page) == []
        player.do("West", "fix this hand", "are you sure")
        player.do("West", "yes", "Fixing hand 2")
        player.play("East", "spades", "East")
        expect(page.locator(".latest")).to_contain_text("Hand 2")
        expect(scores).to_have_text(["2", "1"])

        player.play("North", "diamonds", "North", all_five=True, alone=True)
        player.play("South", "hearts", "North", all_five=True, alone=True)
        expect(scores).to_have_text(["10", "1"])
        status = sim.ask("status")
        assert (status["winner"], status["hands_played"]) == ("NS", 5)
