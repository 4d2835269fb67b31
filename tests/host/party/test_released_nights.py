"""Nights that release 1.1.0 ran keep their standings and charts, and can go on."""

import json
import os
import subprocess
import sys

import pytest

from tests.host.party.commands import asked, party
from tests.support import released

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("hasty_charts")]

# The release runs its own commands at random, and then prints what it says of each night.
_CLUB = """
import contextlib, io, json, random, sys
from typer.main import get_command
from sixfour.cli import app
from sixfour.errors import UserError
from sixfour.party import charts

charts._WORK, commands, luck = 20_000, get_command(app), random.Random(int(sys.argv[1]))
names = [f"Player {letter}" for letter in "ABCDEFGHIJKLMN"]

def run(*words):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(UserError):
        commands.main(list(map(str, words)), standalone_mode=False)
    return out.getvalue()

def score(table, *more):
    totals = luck.randint(4, 9), luck.randint(4, 9)
    run("party", "score", table, *totals, *more)

for night, options in enumerate([["--bye-points", 7], ["--fixed-partners"], ["--loner-bonus", 1]]):
    with open("roster", "w") as file:
        file.write("\\n".join(luck.sample(names, 10)))
    run("party", "new", night, "--roster", "roster", "--rounds", 5, *options)
    for round in range(luck.randint(2, 5)):
        started = run("party", "next", "--json")
        for table in json.loads(started)["tables"] if started else ():
            if round < 2 or luck.random() < 0.8:
                score(table["table"], *["--loner", table["E"]] * luck.randrange(2))
        one, other = luck.sample(names, 2)
        for words in luck.sample([
            ("party", "join", one), ("party", "leave", one), ("party", "penalty", one, 2),
            ("party", "swap", one, other, "--played"), ("party", "rename", one, f"{one} {night}"),
            ("games", "score", luck.randint(1, 9), 2, 9), ("games", "delete", luck.randint(1, 9)),
        ], 3):
            run(*words)
    if luck.random() < 0.5:
        run("party", "end")
print(json.dumps([
    [json.loads(run("party", what, "--json", "--party", night)) for what in ("standings", "chart")]
    for night in range(3)
]))
"""


@pytest.mark.parametrize("seed", range(4))
def test_each_night_reads_as_it_did(tmp_path, seed):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, released.sources("1.1.0")))}
    command = [sys.executable, "-c", _CLUB, str(seed)]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for night, was in enumerate(json.loads(done.stdout)):
        assert [asked(what, "--party", night) for what in ("standings", "chart")] == was
    party("end", "--undo")
    party("join", "Vic")
    assert "Vic" in [row["name"] for row in asked("standings")["standings"]]
