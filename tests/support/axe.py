"""Checks a page with axe-core, which `make test-all` installs."""

from tests.support.micropython import ROOT
from tests.support.tools import missing

AXE = ROOT / "tests" / "lint" / "node_modules" / "axe-core" / "axe.min.js"


def violations(page):
    """What axe finds wrong with a Playwright page as it is now: a line for each element."""
    if not AXE.exists():
        missing("axe-core: run `make lint`")
    page.evaluate(AXE.read_text(encoding="utf-8") + ";0")  # the pages allow no script to be added
    found = page.evaluate("axe.run()")["violations"]
    return [
        f"{rule['id']}: {node['html'][:150]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
