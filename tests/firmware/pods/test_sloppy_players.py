"""Whole games, in which any press may come slow, doubled, late or twice.

After each one, the game must be as the players meant, or the pods must have refused or asked.
"""

import random
from collections import Counter

import pytest

from euchre import SEATS, SUITS, Entry, Game, Rules, enter
from euchre.seats import partner_of
from scorekeeper.scorer import keys_for
from tests.support.keying import screens, tap
from tests.support.tools import sample

RULES = ["", "", "defend_alone=on", "hands_per_game=8", "defend_any=on laps=on slams=on"]
HAND_MS = 60_000


class Players:
    def __init__(self, table, seed):
        self.table = table
        self.dice = random.Random(seed)
        rules = RULES[seed % len(RULES)]
        self.meant = Game(Rules().amend(rules))
        self.slips = Counter()
        table.ask("rules", set=rules)

    def play_a_game(self):
        while not self.meant.winner:
            self.table.wait(self.dice.randrange(20_000, 40_000))  # the deal and the bidding
            if self.chance(0.1):
                self.make("pass")
            elif self.chance(0.05):
                self.make(f"{self.dice.choice(SEATS)} deals")
            else:
                self.play_a_hand()

    def play_a_hand(self):
        maker = self.dice.choice(SEATS)
        call = [f"{maker} {self.dice.choice(SUITS)}"] + [f"{maker} alone"] * self.chance(0.3)
        self.dice.shuffle(call)
        if self.chance(0.1):
            self.make(f"{self.dice.choice(SEATS)} {self.dice.choice(SUITS)}")  # the wrong call
            self.make("undo")
        for entry in call:
            late = self.chance(0.15)  # remembered only as the hand ends
            self.slips["late"] += late
            self.table.wait(HAND_MS if late else 1000)
            self.make(entry)
        self.table.wait(HAND_MS)
        if self.chance(0.15):
            self.call_the_next_hand_first()
        self.make(self.result())
        if self.chance(0.15):
            self.table.wait(3000)
            self.make("undo")
            self.make(self.result())

    def result(self):
        return f"{self.dice.choice(SEATS)} {self.dice.choice(('won', 'all5'))}"

    def call_the_next_hand_first(self):
        """The result is so late that the next hand's call gets in before it."""
        self.slips["unscored"] += 1
        seat, keys = self.dice.choice(SEATS), [self.dice.choice(SUITS), "alone"]
        self.dice.shuffle(keys)
        tap(self.table, seat, " ".join(keys))
        assert "SCorE?" in screens(self.table, seat, 6000)
        assert self.as_meant()

    def make(self, entry):
        seat, key, hold = keys_for(Entry(entry))
        seat = seat or self.dice.choice(SEATS)
        slip = self.dice.choice(self.possible_slips(entry, hold))
        self.slips[slip] += 1
        enter(self.meant, entry)
        self.table.press(seat, key, hold or slip == "slow")
        if slip == "doubled":
            self.table.wait(self.dice.randrange(0, 250))
            self.table.press(seat, key)
        if slip in ("partner", "slow partner"):
            longest = 2500 if slip == "slow partner" else 12_000
            self.table.wait(self.dice.randrange(0, longest))
            self.table.press(partner_of(seat), key, hold or slip == "slow partner")
        self.table.wait(1000)
        if slip in ("slow", "slow partner") and key == "undo":
            self.leave_the_menu(seat if slip == "slow" else partner_of(seat))
            if slip == "slow":
                tap(self.table, seat, "undo")
        elif slip == "slow" and key == "alone" and not self.meant.trump:
            self.answer_the_question(seat)
        assert self.as_meant(), (entry, slip)

    def possible_slips(self, entry, hold):
        """No device can tell a doubled UNDO from two, or which partner meant to deal."""
        slips = ["none", "none"] + ["slow"] * (not hold) + ["doubled"] * (entry != "undo")
        return slips + ["partner", "slow partner"] * (not entry.endswith("deals"))

    def leave_the_menu(self, seat):
        """Not noticing it, they may first press a suit, play a hand, and press WON."""
        before = self.table.app.journal.last
        if self.chance(0.6):
            tap(self.table, seat, self.dice.choice(("hearts", "spades", "hearts hearts")))
            self.table.wait(self.dice.randrange(20_000, 55_000))
            tap(self.table, seat, self.dice.choice(("won", "won won")))
            assert "SUrE?" in screens(self.table, seat, 4000)
        else:
            assert "OPtIonS" in screens(self.table, seat, 12_000)
        tap(self.table, seat, "undo")
        self.table.wait(1000)
        assert self.table.app.journal.last == before

    def answer_the_question(self, seat):
        """A slow ALONE before the suit is "all passed", until the suit follows it."""
        tap(self.table, seat, "clubs")
        assert "ALonE?" in screens(self.table, seat, 3000)
        tap(self.table, seat, "undo undo alone")

    def as_meant(self):
        return self.table.app.scorer.game.as_dict() == self.meant.as_dict()

    def chance(self, probability):
        return self.dice.random() < probability


@pytest.mark.parametrize("seed", range(sample(10, 500)))
def test_the_score_comes_out_as_meant(table, seed):
    players = Players(table, seed)
    players.play_a_game()
    status = table.ask("status")
    assert (status["scores"], status["winner"]) == (players.meant.scores, players.meant.winner)
    assert players.slips.total() > players.slips["none"]
