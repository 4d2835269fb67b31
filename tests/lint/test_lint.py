"""The checks that keep the pages working on Chromium 85 do find what it lacks."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.micropython import ROOT
from tests.support.tools import missing, need

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
NEWER_JS = (
    "[].at(0);",
    "[].findLast(Boolean);",
    "Object.hasOwn({}, 'a');",
    "structuredClone(1);",
    "crypto.randomUUID();",
    "AbortSignal.timeout(1);",
    "document.body.replaceChildren();",
    "document.body.checkVisibility();",
    "document.body.inert = true;",
)
NEWER_CSS = (
    "a { inset: 0 }",
    "a { aspect-ratio: 1 }",
    "a { translate: 1px }",
    "a { padding-inline: 0 }",
    "a { height: 1dvh }",
    "a { width: 1cqw }",
    "a { overflow: clip }",
    "a { display: flex; justify-content: end }",
    "a:has(b) { top: 0 }",
    ":is(a) { top: 0 }",
    "a { & b { top: 0 } }",
    "@container (min-width: 1px) { a { top: 0 } }",
)


def report(tool, lines, *options):
    program = HERE / "node_modules" / ".bin" / tool
    if not program.exists():
        missing(f"{tool}: run `make lint`")
    command = [need("node"), program, "--config", HERE / f"{tool}.config.js", "--stdin", *options]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, cwd=ROOT)
    assert done.returncode
    return json.loads(done.stdout or done.stderr)[0]


@pytest.mark.parametrize("lines", [NEWER_JS, ["await 1;"]], ids=["library", "syntax"])
def test_eslint_finds_newer_javascript(lines):
    found = report("eslint", lines, "--stdin-filename=host/a.js", "--format=json")["messages"]
    assert {lines[each["line"] - 1] for each in found} == set(lines)


def test_stylelint_finds_newer_css():
    options = "--stdin-filename=host/a.css", "--formatter=json"
    found = report("stylelint", NEWER_CSS, *options)["warnings"]
    assert {NEWER_CSS[each["line"] - 1] for each in found} == set(NEWER_CSS)
