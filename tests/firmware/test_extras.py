"""A builder's own /extras.py, on real MicroPython: it hears everything, and can spoil nothing."""

import pytest

from sixfour.device.doctor import Verdict, examine
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, await_restart

LISTENER = b"""
import notebook
def on_event(event, game):
    notebook.heard.append([event.entry.text, game.scores["NS"]])
"""


def install(pico, extras):
    pico.write("/extras.py", extras)
    pico.power_cycle()
    return pico.value("board.restarts")


def findings(pico):
    return {each.subject: (each.verdict, each.detail) for each in examine(pico.port)}


def test_extras_hear_keys_and_requests_and_import_from_lib(pico):
    pico.run("os.mkdir('/lib'); os.mkdir('/lib/euchre')")
    pico.write("/lib/notebook.py", b"heard = []")
    pico.write("/lib/euchre/__init__.py", b"raise ImportError('not the firmware own engine')")
    install(pico, LISTENER)
    pico.tap("N", "won")
    ask(pico, "enter", entry="undo")
    pico.hurry(20)
    assert pico.value("sys.modules['notebook'].heard") == [["N won", 1], ["undo", 0]]
    assert pico.value("sys.path[-1]") == "/lib"
    assert findings(pico)["extras"] == (Verdict.OK, "running")


@pytest.mark.parametrize(
    ("extras", "cause"),
    [
        (b"def on_event(event, game):\n    1 / 0", 'extras.py", line 2'),
        (b"def on_event(event, game)\n", "SyntaxError"),
        (b"def onevent(event, game): pass", "on_event"),
        (b"import sys; sys.exit()", "SystemExit"),
    ],
)
def test_an_error_stops_only_the_extras_and_the_doctor_reports_it(pico, extras, cause):
    restarts = install(pico, extras)
    pico.tap("N", "won")
    assert ask(pico, "status")["scores"] == {"NS": 1, "EW": 2}
    assert pico.value("board.restarts") == restarts
    found = findings(pico)
    assert found["extras"][0] is Verdict.FAULT and cause in found["last crash"][1]


def test_after_a_hang_the_board_starts_without_them_until_the_power_is_cut(pico):
    restarts = install(pico, b"import time\nwhile True: time.sleep_ms(1000)")
    await_restart(pico, restarts + 1)  # the first restart only notes the hang
    assert_same_game(pico)
    verdict, detail = findings(pico)["extras"]
    assert verdict is Verdict.FAULT and "left out" in detail
    install(pico, b"def on_event(event, game): pass")
    assert ask(pico, "hello")["extras"] == "running"


def test_extras_that_crash_the_loop_are_left_out_too(pico):
    spoil = b"from scorekeeper.app import App\nApp.step = None\ndef on_event(event, game): pass"
    await_restart(pico, install(pico, spoil))
    assert_same_game(pico)
    assert ask(pico, "hello")["extras"] == "left out"
