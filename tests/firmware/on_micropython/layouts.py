"""Plays the scenarios on a layout, through its pins. It runs on CPython and on MicroPython."""

import json
import sys

from euchre import SUITS, entries
from sixfour.errors import UserError
from sixfour.sim import script
from sixfour.sim.table import Table
from tests.firmware import scenarios
from tests.support.keying import summary


def every_scenario():
    """By name: the steps, and where they leave the game."""
    found = {}
    for group in ("STANDARD", "REGIONAL", "SLIPS", "POD_SLIPS", "MENDING"):
        found.update(getattr(scenarios, group))
    for name, (rules, steps, expected, _) in scenarios.HOUSE_RULES.items():
        found[name] = (f"rules {rules}; power-cycle; {steps}", expected)
    for name, fix in scenarios.FIXES.items():
        found[name] = (scenarios.fix_script(name), fix[-2])
    return found


class SharedPods(Table):
    """A player with no pod reaches for the partner's, and presses again if it names the partner."""

    def __init__(self, folder, layout):
        super().__init__(folder, layout=layout)
        self.seats = list("NESW")
        self._pod_of = {seat: pod["seats"][0] for pod in layout["pod"] for seat in pod["seats"]}

    def pods(self):
        return {}

    def set_key(self, seat, key, down):
        pod = self._pod_of[seat]
        Table.set_key(self, pod, key, down)
        if down:
            self._down_at = self.now_ms()
        elif pod != seat and self._credits_the_partner(pod, key):
            held_ms = self.now_ms() - self._down_at
            self.wait(500)
            Table.set_key(self, pod, key, True)
            self.wait(held_ms)
            Table.set_key(self, pod, key, False)

    def _credits_the_partner(self, pod, key):
        """Let the release act, and see whether it gave the call or the deal to the pod's seat."""
        scorer, events, call = self.app.scorer, [], self._call()
        scorer.listeners.append(events.append)
        self.run(40)
        scorer.listeners.pop()
        if key in SUITS:
            return self._call() != call and self._call()[0] == pod
        return any(event.kind == entries.DEALS and event.seat == pod for event in events)

    def _call(self):
        scorer = self.app.scorer
        game = scorer.draft.game if scorer.draft else scorer.game
        return game.maker, game.trump


def play(folder, layout, steps):
    """Where the steps leave the game, or the refusal if the layout cannot seat them."""
    table = SharedPods(folder, layout) if len(layout["pod"]) < 4 else Table(folder, layout=layout)
    try:
        return summary(script.play(table, script.parse(steps.replace(";", "\n"))))
    except UserError as refusal:
        return str(refusal)


if __name__ == "__main__":
    chosen, results = json.load(sys.stdin), {}
    for number, (name, (steps, _)) in enumerate(every_scenario().items()):
        results[name] = play(f"{sys.argv[1]}/{number}", chosen, steps)
    print(json.dumps(results))
