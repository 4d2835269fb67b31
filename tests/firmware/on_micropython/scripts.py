"""Plays key scripts, entries and requests. CPython and MicroPython must print the same."""

import json
import sys

from euchre import SETTINGS, EuchreError, Game, apply
from euchre.rules import write_changes
from scorekeeper.links import wire
from sixfour.sim.table import Table
from tests.firmware.on_micropython.layouts import every_scenario
from tests.support.games import Dice
from tests.support.keying import key_in, logged
from tests.support.mangle import REQUESTS, mangle

ACTIONS = ("spades", "hearts", "no trump", "alone", "won", "all5", "renege", "deals", "+1", "-1")
MENU = (
    "N hold undo; +1 N spades; +1 N spades; +1 N spades; +1 N won; +1 N won; +1 N hearts; +1 N won"
)


def key_scripts(folder):
    scenarios = every_scenario()
    scripts = [scenarios[name][0] for name in sorted(scenarios)]
    scripts.append("rules slams=on points_to_win=2 loner_lead=loners_left; E all5; W alone")
    scripts += [MENU, "N hold undo; +1 N spades; +1 N won"]
    for number, steps in enumerate(scripts):
        table = Table(f"{folder}/{number}")
        status = key_in(table, steps)
        del status["log"]
        yield [status, logged(table)]


def random_entries():
    dice, game = Dice(1), Game()
    for _ in range(5000):
        entry = dice.choice("NESW") + " " + dice.choice(ACTIONS)
        if dice.percent(15):
            entry = dice.choice(("pass", "undo", "undo", "undo", "new"))
        elif dice.percent(5):
            rule = dice.choice(SETTINGS)
            entry = "rules " + write_changes({rule.name: dice.choice(rule.choices[:6])})
        try:
            yield [repr(apply(game, entry)), repr(game), game.snapshot(), game.leader()]
        except EuchreError as error:
            yield str(error)


def mangled_requests():
    dice = Dice(2)
    for _ in range(3000):
        try:
            yield wire.parse(mangle(dice.choice(REQUESTS), dice))
        except ValueError as error:
            yield str(error)


print(
    json.dumps([list(key_scripts(sys.argv[1])), list(random_entries()), list(mangled_requests())])
)
