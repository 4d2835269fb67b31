"""Runs `sixfour party` in the test's own process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

from typer.main import get_command

from sixfour.cli import app

SHEETS = Path(__file__).parents[1] / "inputs" / "samples"
COMMANDS = get_command(app)


def run(*words):
    """In this process, and with the commands built once, which is most of the time of each."""
    out, errors = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors):
        COMMANDS.main(list(map(str, words)), standalone_mode=False)
    return SimpleNamespace(
        stdout=out.buffer.getvalue().decode("utf-8-sig"), stderr=errors.getvalue()
    )


def party(*words):
    return run("party", *words)


def asked(*words):
    return json.loads(party(*words, "--json").stdout)


def new(name="Friday night", *options):
    party("new", name, "--roster", SHEETS / "roster.csv", "--rounds", 3, *options)


def points():
    return {line["name"]: line["points"] for line in asked("standings")["standings"]}
