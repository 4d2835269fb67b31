"""Crashes, hangs and Ctrl-C: main.py and pico.py, compiled and run by real MicroPython."""

import subprocess
import sys
import time

import pytest

from sixfour.device.flash.repl import take_over
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, await_restart
from tests.support.unix_pico import PLANT_FAULTS

GAME_AT_NORTH = " 0_HE_ 2"
FILL_THE_PORT = """
import select
port = select.poll()
port.register(sys.stdout, select.POLLOUT)
while port.poll(50):
    sys.stdout.write("?")
"""


def restarts(pico):
    return pico.value("board.restarts")


def plant(pico, boot_py):
    pico.write("/boot.py", boot_py)
    pico.power_cycle()
    return restarts(pico)


def test_a_healthy_loop_is_never_restarted(pico):
    pico.hurry(8500)
    assert restarts(pico) == 0
    assert ask(pico, "crash")["crash"] is None


def test_an_uncaught_error_restarts_at_once_into_the_same_game_and_is_kept(pico):
    before = plant(pico, PLANT_FAULTS)
    pico.hurry(3000)
    pico.tap("W", "spades")
    assert restarts(pico) == before + 1
    assert_same_game(pico)
    pico.power_cycle()
    report = ask(pico, "crash")["crash"]
    assert 'File "scorekeeper.app", line' in report
    assert report.strip().endswith("ZeroDivisionError: planted")


def test_a_hung_loop_restarts_into_the_same_game_and_says_so(pico):
    before = plant(pico, PLANT_FAULTS)
    pico.tap("W", "clubs")
    pico.hurry(7000)
    assert restarts(pico) == before
    await_restart(pico, before + 1)  # the first one only notes the hang, and lets a tool in
    assert_same_game(pico)
    assert "watchdog" in ask(pico, "crash")["crash"]


def test_running_out_of_memory_is_a_crash_like_any_other(pico):
    hog = b"panel.hog = []\n        while True: panel.hog.append(bytearray(1 << 16))"
    plant(pico, PLANT_FAULTS.replace(b'raise ZeroDivisionError("planted")', hog))
    pico.tap("W", "spades")
    pico.hurry(3100)
    assert "MemoryError" in ask(pico, "crash")["crash"]
    assert_same_game(pico)


def test_a_crash_that_cannot_be_saved_still_restarts(pico):
    spoil = b"from scorekeeper.storage import crashlog\ncrashlog.save = None\n"
    before = plant(pico, PLANT_FAULTS.replace(b"vfs.umount", spoil + b"vfs.umount"))
    pico.tap("W", "spades")
    await_restart(pico, before)
    assert_same_game(pico)


def test_losing_power_is_not_taken_for_a_hang(pico):
    pico.power_cycle()
    assert ask(pico, "crash")["crash"] is None


@pytest.mark.parametrize("typed", [b"\x03", b"\x03\x03\r\n", b"\x03\x01"])
def test_a_stray_ctrl_c_does_not_leave_the_table_dead(pico, typed):
    pico.send(typed)
    pico.hurry(200)
    assert pico.shows("N").strip() == "USb"
    pico.hurry(3000)
    assert pico.shows("N") == GAME_AT_NORTH
    assert_same_game(pico)
    assert ask(pico, "crash")["crash"] is None


def test_plain_mpremote_gets_in_and_a_slow_copy_is_not_rebooted(pico, tmp_path):
    source = tmp_path / "notes.txt"
    source.write_text("left bower\n" * 100)
    wait = "import time; time.sleep_ms(30_000)"
    steps = ["cp", source, ":first", "+", "exec", wait, "+", "cp", source, ":second"]
    command = [sys.executable, "-m", "mpremote", "connect", pico.port, *steps]
    with subprocess.Popen(command) as mpremote:
        while mpremote.poll() is None and "first" not in pico.value("os.listdir('/')"):
            time.sleep(0.01)
        while mpremote.poll() is None and not restarts(pico):
            pico.hurry(5000)
        mpremote.kill()  # after a reboot it would wait for ever
    assert restarts(pico) == 0 and mpremote.returncode == 0
    assert pico.files()["/second"] == source.read_bytes()


@pytest.mark.parametrize("fault", ["1 / 0", "time.sleep_ms(60_000)"])
def test_a_tool_gets_in_when_every_start_fails(pico, fault):
    before = plant(pico, PLANT_FAULTS + f"App.step = lambda app: {fault}\n".encode())
    await_restart(pico, before)
    pico.hurry(1500)  # a computer takes a moment to offer the port again
    assert restarts(pico) == before + 1
    with take_over(pico.port) as board:
        board.run("import os; os.remove('/boot.py')")
    await_restart(pico, before + 1)
    assert_same_game(pico)


def test_a_reply_that_nobody_reads_does_not_stop_the_keys(pico):
    pico.run(FILL_THE_PORT)
    pico.send(b'{"cmd":"status"}\n' * 30)
    pico.hurry(1500)
    pico.tap("N", "won")
    assert pico.shows("N") == " 1*^^  2"
