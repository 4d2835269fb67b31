"""What was written against a release still works: its commands, JSON fields and web addresses.

Each release's own code is asked what it offered, so no list here can fall behind it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.host.web.running import Running
from tests.support import released
from tests.support.command import sixfour
from tests.support.hub import eventually, request

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
LINK = "/t/sample-secret-table001/"
PAGES = (
    "/", "/scoreboard", "/scoreboard?table=1", "/scoreboard?table=4e5f6a7b", "/tables", "/stats",
    "/party", "/party/tv", "/party/run", LINK, LINK + "rules",
)  # fmt: skip
JSON_COMMANDS = (
    "tables", "status", "rules", "sync", "players", "games", "games 1", "stats", "corrections",
    "export", "party standings", "party chart", "party season",
)  # fmt: skip

# Each command, with every spelling of its options and whether each takes a value.
_LIST_COMMANDS = """
import json
from typer.main import get_command
from sixfour.cli import app

def walk(command, path):
    options = [each for each in command.params if each.param_type_name == "option"]
    arguments = [each for each in command.params if each not in options]
    yield path, {
        "offers": [
            *(f"{name}{'' if each.is_flag else ' VALUE'}"
              for each in options for name in each.opts + each.secondary_opts),
            *(f"argument {place}" for place, _ in enumerate(arguments)),
        ],
        "requires": sum(each.required for each in command.params),
    }
    for name, inner in getattr(command, "commands", {}).items():
        yield from walk(inner, f"{path} {name}")

print(json.dumps(dict(walk(get_command(app), "sixfour"))))
"""


def code_of(release):
    """The environment that runs a release. Its archive leaves out the pages' static files."""
    sources = released.sources(release)
    (sources[-1] / "sixfour" / "web" / "static").mkdir(exist_ok=True)
    return {"PYTHONPATH": os.pathsep.join(map(str, sources))}


def commands(env):
    listing = [sys.executable, "-c", _LIST_COMMANDS]
    return json.loads(subprocess.check_output(listing, env=os.environ | env))


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_every_command_and_option_is_still_there(release):
    then, now = commands(code_of(release)), commands({})
    assert then != now
    for name, was in then.items():
        if name == "sixfour games" and was["offers"]:  # it is now short for this
            name = "sixfour games list"
        assert set(was["offers"]) <= set(now[name]["offers"]), name
        assert now[name]["requires"] <= was["requires"], name


def fields(value, path=""):
    """Every path into a JSON value, with the type that it leads to. Null says nothing of a type."""
    if isinstance(value, dict):
        return {each for name, inner in value.items() for each in fields(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {path} | {each for inner in value for each in fields(inner, f"{path}[]")}
    return {path} if value is None else {path, f"{path}: {type(value).__name__}"}


def serve_the_samples(home, env):
    """A hub on a history and a `tables.json` that release 1.1.0 wrote."""
    (home / "hub").mkdir(parents=True)
    shutil.copy(HERE / "history/samples/schema-2-nights.sqlite3", home / "history.sqlite3")
    shutil.copy(HERE / "hub/samples/tables-1.json", home / "hub/tables.json")
    return Running("serve", "--web-port", "0", home=home, env=env)


def answers(url, home, env):
    """What programs and printed cards rely on, by the command or the address that gives it."""
    env = env | {"SIXFOUR_HOME": str(home)}

    def get(path):
        status, text = request(url, path)
        assert status == 200, path
        return text

    def run(command):
        done = sixfour(*command.split(), "--json", env=env)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    eventually(lambda: request(url, "/party/player/1")[0] == 200)
    found = {command: fields(run(command)) for command in JSON_COMMANDS}
    found["/export.json"] = fields(json.loads(get("/export.json")))
    for path in ("/export.csv", "/export.csv?semicolons=true&all=true"):
        found[path] = set(enumerate(re.split("([,;])", get(path).splitlines()[0])))
    for path in (f"/party/player/{number}" for number in range(1, 5)):
        found[path] = set(re.findall("<h1><bdi>(.+?)<", get(path)))
    return found


def test_the_addresses_and_json_fields_of_1_1_0_are_still_there(tmp_path):
    old, new, old_code = tmp_path / "old", tmp_path / "new", code_of("1.1.0")
    with serve_the_samples(old, old_code) as hub:
        then = answers(hub.prints(r"Scoreboard: +(\S+)"), old, old_code)
    with serve_the_samples(new, {}) as hub:
        url = hub.prints(r"Scoreboard: +(\S+)")
        now = answers(url, new, {})
        assert [path for path in PAGES if request(url, path)[0] != 200] == []
    assert all(then.values())
    assert {name: lost for name in then if (lost := then[name] - now[name])} == {}
