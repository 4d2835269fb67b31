"""Runs the host's tests on the newest Python, and on the oldest libraries that we allow."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support import conda, micropython

PROJECT = tomllib.loads((micropython.ROOT / "pyproject.toml").read_text())["project"]
HOME = Path(sys.prefix) / "others"
# Flashing, watching and installing lean most on the libraries, so their slow tests run too.
COMMAND_TESTS = sorted((micropython.ROOT / "tests/host").glob("test_*.py"))
SELECTIONS = [["-m", "not slow", "tests/host"], ["-m", "slow", *COMMAND_TESTS]]


def newest_python():
    prefix = HOME / "newest-python"
    if not prefix.exists():
        conda.install(["python>=3.15"], prefix)
    return prefix / "bin" / "python"


def lowest(requirement):
    return re.sub(r">=([\w.]+)[^;]*", r"==\1", requirement, count=1)


def run_tests(name, python, pins, selections):
    scripts = HOME / name / "bin"
    subprocess.run([python, "-m", "venv", "--clear", scripts.parent], check=True)
    pip = [scripts / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "pip>=25.1"], check=True)  # for dependency groups
    subprocess.run([*pip, "-e", ".", "--group", "slow-host-tests", *pins], check=True)
    version = subprocess.check_output([scripts / "python", "-V"], text=True).strip()
    print(f"The host's tests on {version}, with the {name} libraries", flush=True)
    # At the end, since that folder has a Python of its own.
    path = os.environ["PATH"] + os.pathsep + str(Path(micropython.executable()).parent)
    pytest = [scripts / "pytest", "-q", "-n", "auto", "--dist", "worksteal"]
    environment = {**os.environ, "PATH": path}
    # A killed run has a negative status, which must not lose to a pass.
    return max(abs(subprocess.call([*pytest, *each], env=environment)) for each in selections)


def main(arguments):
    pins = [lowest(requirement) for requirement in PROJECT["dependencies"]]
    selections = [["-m", "not slow", *arguments]] if arguments else SELECTIONS
    return max(
        run_tests("newest", newest_python(), [], selections),
        run_tests("lowest", sys.executable, pins, selections),
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
