"""Imports point the way that docs/architecture.md says, and the manual's links lead somewhere."""

import ast
import graphlib
import re
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
HOST_PACKAGES = ["cli", "web", "party", "hub", "history", "sim", "device", "practice"]
HOST_PACKAGES += ["text", "layouts", "inputs"]
LAYERS = [
    "sixfour.__main__",
    *(f"sixfour.{package}" for package in HOST_PACKAGES),
    "sixfour",
    "scorekeeper",
    "euchre",
]


@cache
def imports():
    """Each of our modules, with those of ours that it imports: late and for types too."""
    files = {
        ".".join(file.relative_to(ROOT / top).with_suffix("").parts).removesuffix(".__init__"): file
        for top in ("engine", "firmware", "host")
        for file in (ROOT / top).glob("*/**/*.py")
    }
    found = {module: set() for module in files}
    for module, file in files.items():
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                found[module] |= {each.name for each in node.names}
            elif isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{each.name}" for each in node.names]
                found[module] |= {name if name in files else node.module for name in names}
    return {module: used & set(files) for module, used in found.items()}


def layer(module):
    return next(at for at, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}."))


def test_imports_point_one_way():
    pairs = [(module, used) for module, uses in imports().items() for used in uses]
    assert len(pairs) > 500
    assert [(module, used) for module, used in pairs if layer(used) < layer(module)] == []


def test_no_imports_go_in_a_circle():
    assert len(list(graphlib.TopologicalSorter(imports()).static_order())) == len(imports())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manuals_links_lead_somewhere():
    listed = subprocess.check_output(["git", "ls-files", "*.md"], cwd=ROOT, text=True)
    links = [
        (page, target)
        for page in listed.splitlines()
        for target in re.findall(r'(?:\]\(|src=")([\w./#-]+)[)"]', (ROOT / page).read_text("utf-8"))
    ]
    broken = []
    for page, target in links:
        path, _, anchor = target.partition("#")
        file = (ROOT / page).parent / path if path else ROOT / page
        if not file.exists() or (anchor and anchor not in anchors(file)):
            broken.append((page, target))
    assert len(links) > 100 and broken == []
