"""Whatever happens at a table, its pods, a phone, the scoreboard and the history agree."""

import json
import random
import re

import pytest

from euchre import SEATS, SUITS
from sixfour import history
from sixfour.history.edits import at_table
from tests.host.web.phone.client import Client
from tests.support.hub import eventually, request

STEPS = 30
RULES = ("points_to_win=5", "points_to_win=7 laps=on slams=on", "hands_per_game=4", "")


class Evening:
    """One device with a phone beside it. Each method is a thing that can happen."""

    def __init__(self, running, seed):
        self.running, self.dice = running, random.Random(seed)
        self.device = running.add_device()
        self.phone = Client(running, self.device.table)
        self.device.ask("rules", set=RULES[seed % len(RULES)])
        self.is_plugged = True

    def on_pods(self, *presses):
        """Each is a seat, a key and whether it is held. People take a second over each."""
        for press in presses:
            self.running.call(lambda press=press: self.device.sim.press(*press))
            self.wait(1000)

    def wait(self, ms):
        self.running.call(lambda: self.device.sim.wait(ms))

    def any_hand(self):
        maker, suit = self.dice.choice(SEATS), self.dice.choice(SUITS)
        alone = [(maker, "alone")] * (self.dice.random() < 0.3)
        return [(maker, suit), *alone, (self.dice.choice(SEATS), self.dice.choice(("won", "all5")))]

    def any_fix(self):
        return "out" if self.dice.random() < 0.2 else "/".join(map(" ".join, self.any_hand()))

    def hand_on_pods(self):
        self.on_pods(*self.any_hand())

    def hand_on_phone(self):
        self.plug_in()
        for play in self.any_hand():
            self.phone.deliver(self.phone.prepare(" ".join(play)))

    def call_alone(self):
        self.on_pods(self.any_hand()[0])

    def adjust(self):
        self.device.ask("enter", entry=f"{self.dice.choice(SEATS)} {self.dice.choice('+-')}1")

    def undo(self):
        self.on_pods(*[("N", "undo")] * self.dice.randint(1, 4))

    def fix_on_pods(self):
        """The power is sometimes cut part way."""
        if not self.device.ask("status")["hands_played"]:
            return
        back = [("W", "diamonds")] * self.dice.randint(1, 3)
        presses = [("W", "undo", True), *back, ("W", "won"), ("W", "alone"), *self.any_hand()]
        is_cut = self.dice.random() < 0.25
        self.on_pods(*presses[: self.dice.randrange(len(presses)) if is_cut else None])
        if is_cut:
            self.cut_power()

    def fix_on_phone(self):
        self.plug_in()
        if numbers := [
            hand["number"] for hand in self.phone.json("hands")["hands"] if hand["number"]
        ]:
            assert self.phone.fix(self.dice.choice(numbers), self.any_fix())["refused"] is None

    def fix_in_history(self):
        """As the statistics page does. The correction is sometimes taken back."""
        self.check()
        saved = self.device.table.state.saved
        if not (numbers := [hand["hand"] for hand in saved.hands if hand["hand"]]):
            return
        plays = self.any_fix()
        fix = (
            saved.game,
            self.dice.choice(numbers),
            None if plays == "out" else plays.replace("/", ","),
        )
        done = self.edit(lambda db, reach: at_table.fix_hand(db, reach, *fix))
        if done.number and self.dice.random() < 0.4:
            self.edit(lambda db, reach: at_table.take_back(db, reach, done.number))

    def edit(self, job):
        return self.running.call(self.running.hub.history.edit(job))

    def cut_power(self):
        self.unplug()
        self.running.call(self.device.sim.power_cycle)

    def unplug(self):
        if self.is_plugged:
            self.device.unplug()
        self.is_plugged = False

    def plug_in(self):
        if not self.is_plugged:
            self.device.plug()
        self.is_plugged = True
        last = self.device.ask("status")["last"]
        eventually(lambda: self.device.table.state.last == last)

    def check(self):
        self.plug_in()
        table, status = self.device.table, self.device.ask("status")
        self.running.call(self.running.hub.history.sync(table))
        truth = {name: status[name] for name in ("scores", "winner")}
        board = json.loads(request(self.running.url, "/api/board")[1])
        for view in (board, self.phone.view()):
            assert {name: view["game"][name] for name in truth} == truth
        assert self.scores_on_pods() == status["scores"]

        def told(hands):
            fields = ("who", "call", "points", "scorers", "score", "counted")
            return [
                [hand[name] for name in fields]
                for hand in hands
                if hand["number"] and hand["points"]
            ]

        assert told(self.phone.json("hands")["hands"]) == told(board["hands"])
        if number := table.state.saved.game:
            with history.Database() as db:
                stored = history.find_game(db, number)
            assert {name: stored[name] for name in truth} == truth
        else:
            assert not any(status["scores"].values())

    def scores_on_pods(self):
        """The digits come round again among a win's words."""
        for _ in range(100):
            shown = self.running.call(lambda: self.device.sim.shows("N"))
            if found := re.fullmatch(r" ?(\d+)\D.*?(\d+)", shown.replace("O", "0")):
                return {"NS": int(found[1]), "EW": int(found[2])}
            self.wait(500)
        raise AssertionError(f"the pod never shows a score: {shown}")


HAPPENINGS = {
    Evening.hand_on_pods: 5,
    Evening.hand_on_phone: 3,
    Evening.call_alone: 1,
    Evening.adjust: 1,
    Evening.undo: 2,
    Evening.fix_on_pods: 2,
    Evening.fix_on_phone: 3,
    Evening.fix_in_history: 2,
    Evening.cut_power: 1,
    Evening.unplug: 1,
}


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 16))]
)
def test_all_agree_after_play_fixes_undo_power_cuts_and_sync(running, seed):
    evening = Evening(running, seed)
    for happening in evening.dice.choices(list(HAPPENINGS), HAPPENINGS.values(), k=STEPS):
        happening(evening)
        evening.wait(90_000)  # until the pods have stopped guarding, and any menu has closed
        if evening.is_plugged and evening.dice.random() < 0.7:
            evening.check()
    evening.check()
