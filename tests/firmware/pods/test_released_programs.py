"""A program that presses keys, the menu's too, gets the replies that its release gave it."""

import os
import subprocess
import sys

import pytest

from tests.support import released

PROGRAM = """
import random, sys
from scorekeeper import VERSION
from sixfour.sim.table import Table

print(VERSION)
keys = "spades hearts hearts hearts diamonds clubs alone won won won all5 undo undo".split()
for seed in range(30):
    dice, table, seat = random.Random(seed), Table(f"{sys.argv[1]}-{seed}"), "N"
    for _ in range(60):
        seat = dice.choice("NESW") if dice.random() < 0.2 else seat
        key = dice.choice(keys)
        hold = dice.random() < (0.6 if key == "undo" else 0.2)
        table.clock.sleep_ms(dice.choice([0, 0, 0, 0, 1000, 4000, 16_000]))
        table.run(1)
        reply = table.ask("press", seat=seat, key=key, hold=hold)
        print(seed, seat, key, hold, reply, table.app.journal.game.snapshot())
"""

# Short errands in the menu, with play between them. Each starts after a script's usual pause.
SCRIPTS = """
import random, sys
from scorekeeper import VERSION
from sixfour.sim import script
from sixfour.sim.table import Table

print(VERSION)
errands = ["", "hearts won", "hearts hearts won", "spades spades won hearts won"]
errands += ["hearts hearts hearts won " + "hearts " * n + "won" for n in range(4)]
errands += ["hearts " * 5 + "won " + "hearts " * n + "won hearts won" for n in range(4)]
for seed in range(40):
    dice, lines = random.Random(seed), []
    for _ in range(12):
        seat = dice.choice("NE")
        if dice.random() < 0.3:
            lines.append(f"{seat} hold undo")
            lines += [f"+1 {seat} {key}" for key in dice.choice(errands).split()]
        else:
            lines.append(f"{seat} {dice.choice('spades hearts clubs won won all5 undo'.split())}")
    status = script.play(Table(f"{sys.argv[1]}-{seed}"), script.parse("\\n".join(lines)))
    print(lines, status["snapshot"], status["last"], status["brightness"])
"""


def replies(folder, path=(), program=PROGRAM):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))}
    command = [sys.executable, "-c", program, folder]
    return subprocess.check_output(command, env=env, text=True).splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_random_presses_get_the_same_replies(tmp_path, release):
    old_version, *old = replies(tmp_path / "old", released.sources(release))
    _, *new = replies(tmp_path / "new")
    assert old_version == release
    assert new == old


@pytest.mark.slow
def test_key_scripts_with_the_usual_pause_give_the_same_results(tmp_path):
    old_version, *old = replies(tmp_path / "old", released.sources("1.1.0"), SCRIPTS)
    _, *new = replies(tmp_path / "new", program=SCRIPTS)
    assert old_version == "1.1.0"
    assert new == old
