"""Runs each example in docs/building/tinkering.md, with the real mpremote on real MicroPython."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from scorekeeper import boards
from sixfour.device.doctor import Verdict, examine
from sixfour.device.flash import bundle, install
from tests.support.command import sixfour
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, await_restart, firmware
from tests.support.micropython import ROOT
from tests.support.unix_pico import QUIET, UnixPico

PAGE = (ROOT / "docs/building/tinkering.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"Save this as `(\S+)`.*?```\w+\n(.*?)```", PAGE, re.DOTALL))
EXTRAS, OWN_KEYPAD, DEV, SOURCE, ONE_MODULE, ENGINE = re.findall(
    r"```sh\n(.*?)```", PAGE, re.DOTALL
)
WORDS = "firmware/scorekeeper/pods/words.py"
EDIT = "\nWAS_EDITED = True\n"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    for name in ("engine", "firmware"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder


def run(example, pico, folder):
    """Returns what the last command printed."""
    for program, *arguments in map(shlex.split, example.splitlines()):
        if program == "mpremote":
            printed = pico.mpremote(*arguments, cwd=folder)
        else:
            paths = [folder / word if word in FILES else word for word in arguments]
            done = sixfour(*map(str, paths), "--port", pico.port)
            assert done.returncode == 0, done.stderr
            printed = done.stdout
    return printed


def findings(pico):
    return {each.subject: (each.verdict, each.detail) for each in examine(pico.port)}


def is_edited(pico):
    ask(pico, "hello")
    return pico.value("hasattr(sys.modules['scorekeeper.pods.words'], 'WAS_EDITED')")


def test_the_lamp_lights_at_a_win(pico, checkout):
    run(EXTRAS, pico, checkout)
    await_restart(pico)
    lamp = []
    for entry in ["E +1"] * 8 + ["undo"]:
        ask(pico, "enter", entry=entry)
        pico.hurry(20)
        lamp.append(pico.value("board.spare_pins[0].level"))
    assert lamp == [0] * 7 + [1, 0]


@pytest.mark.slow
def test_a_builders_own_keypad_scores(pico, checkout):
    run(OWN_KEYPAD, pico, checkout)
    pico.hurry(100)
    for level in (0, 1):
        pico.run(f"board.spare_pins[15].level = {level}")  # the sixth key, WON
        pico.hurry(100)
    assert ask(pico, "status")["scores"] == {"NS": 1, "EW": 2}


@pytest.mark.slow
def test_one_copied_module_is_used_and_an_upgrade_keeps_it_aside(pico, checkout):
    with open(checkout / WORDS, "a") as words:
        words.write(EDIT)
    run(ONE_MODULE, pico, checkout)
    await_restart(pico)
    assert is_edited(pico)
    assert "/scorekeeper replace" in findings(pico)["own files"][1]

    assert "/edited-1" in run("sixfour flash", pico, checkout)
    assert not is_edited(pico)
    assert pico.files()["/edited-1/scorekeeper/pods/words.py"].endswith(EDIT.encode())
    assert_same_game(pico)


@pytest.mark.slow
def test_source_fits_a_pico_w_twice_and_only_the_edited_file_is_kept(checkout):
    with UnixPico(board=boards.PICO_W) as pico:
        run(SOURCE, pico, checkout)
        path = "/" + WORDS.removeprefix("firmware/")
        assert pico.files()[path] == (ROOT / WORDS).read_bytes()
        pico.write(path, pico.files()[path] + EDIT.encode())
        pico.power_cycle()
        assert is_edited(pico)

        run(SOURCE, pico, checkout)
        assert not is_edited(pico)
        install.flash(firmware(), pico.port, QUIET)
        assert [name for name in pico.files() if name.endswith(".py")] == [
            "/edited-1" + path,
            "/main.py",
        ]


def test_the_doctor_names_the_line_of_an_edit_that_stops_the_start(pico, impatient):
    pico.run("os.mkdir('/euchre')")
    pico.write("/euchre/suits.py", b"SUITS = 4\nSPADES = = 1\n")
    pico.power_cycle()
    verdict, detail = findings(pico)["import"]
    assert verdict is Verdict.FAULT and re.search(r'euchre/suits.py", line 2\nSyntaxError', detail)


def test_the_doctor_says_where_a_module_in_the_wrong_folder_belongs(pico):
    pico.write("/words.py", b"")
    pico.power_cycle()
    verdict, detail = findings(pico)["own files"]
    assert verdict is Verdict.NOTE and ":scorekeeper/pods/words.py" in detail


def start_dev(pico, checkout):
    assert DEV == "make dev\n"
    path = os.pathsep.join(map(str, [checkout / "engine", checkout / "firmware", ROOT / "host"]))
    return subprocess.Popen(
        [sys.executable, "-u", "-m", "sixfour", "dev", "--port", pico.port],
        env={**os.environ, "PYTHONPATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


@pytest.mark.slow
def test_make_dev_runs_the_checkout_and_ctrl_c_returns_to_the_installed_game(pico, checkout):
    with open(checkout / WORDS, "a") as words:
        words.write(EDIT)
    pico.write("/extras.py", b"print('up')\ndef on_event(event, game): print(event.entry.text)")
    with start_dev(pico, checkout) as dev:
        give_up = threading.Timer(120, dev.kill)  # or a missing line would be awaited for ever
        give_up.start()
        try:
            assert "up\n" in iter(dev.stdout.readline, "")
            assert pico.value("sys.modules['scorekeeper.pods.words'].WAS_EDITED")
            pico.hurry(9000)  # longer than the watchdog allows
            pico.tap("S", "won")
            assert dev.stdout.readline() == "S won\n"
            assert pico.value("board.restarts") == 0
        finally:
            give_up.cancel()
            dev.send_signal(signal.SIGINT)
        assert "Stopped" in dev.communicate(timeout=60)[0] and dev.returncode == 0
    await_restart(pico)
    assert not is_edited(pico)
    assert_same_game(pico)


@pytest.mark.slow
def test_make_dev_shows_where_an_import_fails(pico, checkout):
    (checkout / WORDS).write_text("import dataclasses\n")
    with start_dev(pico, checkout) as dev:
        printed = dev.communicate(timeout=120)[0]
    assert dev.returncode == 1 and 'pods/words.py", line 1' in printed
    await_restart(pico)
    assert_same_game(pico)


@pytest.mark.slow
def test_mip_installs_an_engine_that_scores(new_pico, checkout):
    assert run(ENGINE, new_pico, checkout).strip() == "1"
    assert all(path.startswith("/lib/euchre/") for path in new_pico.files())


def test_mips_package_has_every_scoring_module():
    package = json.loads((ROOT / "engine/package.json").read_text())
    paths = sorted(f"euchre/{path.name}" for path in (ROOT / "engine/euchre").glob("*.py"))
    assert package["urls"] == [[path, path] for path in paths], "list it in engine/package.json"
    assert {path for path in bundle.sources() if path.startswith("euchre/")} <= set(paths)
