"""The outside programs that the build needs, and how to get each."""

import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from . import HARDWARE, BuildError

SYSTEM_PYTHON = os.environ.get("KICAD_PYTHON", "/usr/bin/python3")
FOOTPRINTS = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))


class Tool(NamedTuple):
    name: str
    install: str
    is_installed: Callable[[], object]


def run(*command: str | Path, folder: Path = HARDWARE.parent) -> str:
    """Runs a program, and gives all that it printed."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def kicad(*arguments: str | Path) -> str:
    return run(SYSTEM_PYTHON, "-m", "hardware.source.kicad", *arguments)


def eeschema(schematic: Path) -> str:
    # A screen resets whenever its last program leaves, which could shut out KiCad as it starts.
    screen = ("xvfb-run", "-a", "-s", "-screen 0 1280x1024x24 -noreset")
    return run(*screen, sys.executable, "-m", "hardware.source.eeschema", schematic)


def _prints(expected: str, *command: str) -> bool:
    try:
        return expected in run(*command)
    except (BuildError, OSError):
        return False


def _program(name: str, packages: str) -> Tool:
    return Tool(name, f"sudo apt install {packages}", lambda: shutil.which(name))


def _library(name: str) -> Tool:
    install = ".venv/bin/pip install --group hardware"
    return Tool(name, install, lambda: importlib.util.find_spec(name))


KICAD = Tool(
    f"KiCad 6, importable as pcbnew in {SYSTEM_PYTHON}",
    "sudo apt install kicad (Debian 12 and Ubuntu 22.04 have version 6)",
    lambda: _prints("v6.", SYSTEM_PYTHON, "-c", "import pcbnew; print('v' + pcbnew.Version())"),
)
KICAD_FOOTPRINTS = Tool(
    f"KiCad's footprints in {FOOTPRINTS}", "sudo apt install kicad-footprints", FOOTPRINTS.is_dir
)
FONT = Tool(
    "the Liberation Sans font",
    "sudo apt install fontconfig fonts-liberation",
    lambda: _prints("Liberation Sans", "fc-list", "Liberation Sans"),
)
OPENSCAD = _program("openscad", "openscad")
XVFB = _program("xvfb-run", "xvfb xauth libgl1-mesa-dri")
XDOTOOL = _program("xdotool", "xdotool")
RSVG = _program("rsvg-convert", "librsvg2-bin")
CAIROSVG = _program("cairosvg", "cairosvg")
GERBONARA = _library("gerbonara")
PILLOW = _library("PIL")
PYPDF = _library("pypdf")
POVRAY = _program("povray", "povray")
REPORTLAB = _library("reportlab")
TRIMESH = _library("trimesh")
