"""`sixfour doctor`, against real MicroPython."""

import os
import threading
import tty

from sixfour.device import doctor
from sixfour.device.doctor import Verdict
from sixfour.device.link import Link
from tests.support.command import sixfour
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, await_restart, firmware

CRASH = b"sixfour crash 1\nTraceback:\nValueError: \x1b[2J[bold]\n"


def examine(port, **options):
    return {each.subject: (each.verdict, each.detail) for each in doctor.examine(port, **options)}


def test_a_sound_board_passes_and_is_not_interrupted(pico):
    found = examine(pico.port)
    assert list(found) == ["port", "board", "MicroPython", "firmware", "storage", "last crash"]
    assert {verdict for verdict, _ in found.values()} == {Verdict.OK}
    assert firmware().name in found["firmware"][1]
    assert found["MicroPython"][1] in ask(pico, "hello")["runtime"]
    assert pico.value("board.restarts") == 0


def test_the_last_crash_is_shown_as_text_until_it_is_cleared(pico):
    pico.write("/sixfour/crash", CRASH)
    assert examine(pico.port)["last crash"][0] is Verdict.NOTE
    done = sixfour("doctor", "--port", pico.port, "--clear-crash")
    assert done.returncode == 0 and r"ValueError: \x1b[2J[bold]" in done.stdout
    assert examine(pico.port)["last crash"] == (Verdict.OK, "none")


def test_a_failing_flash_is_a_fault(pico):
    ask(pico, "hello")
    pico.run("board.flash.failing = True")
    ask(pico, "press", seat="N", key="won")
    done = sixfour("doctor", "--port", pico.port)
    assert done.returncode == 1 and "not being saved" in done.stdout
    advice = sixfour("status", "--port", pico.port).stdout.splitlines()[-1]
    assert "replace the Pico" in advice and advice in done.stdout


def test_files_set_aside_and_another_release_are_noted(pico, monkeypatch):
    ask(pico, "hello")
    pico.write("/sixfour/aside/log-0-12345678", b"?")
    monkeypatch.setattr(doctor, "VERSION", "9.9.9")
    found = examine(pico.port)
    assert found["storage"][0] is found["firmware"][0] is Verdict.NOTE
    assert "aside: 1" in found["storage"][1] and "installs 9.9.9" in found["firmware"][1]


def test_a_pico_with_only_micropython_is_told_to_flash(new_pico, impatient):
    found = examine(new_pico.port)
    assert found["MicroPython"][0] is Verdict.OK
    assert found["firmware"] == (Verdict.FAULT, "not installed; run `sixfour flash`")


def test_a_firmware_that_is_not_running_gives_up_its_crash_and_is_restarted(pico, impatient):
    pico.write("/sixfour/crash", CRASH)
    pico.send(b"\x03\x01\x04\x02")  # as mpremote leaves it
    found = examine(pico.port)
    assert found["firmware"][0] is Verdict.FAULT and "was not running" in found["firmware"][1]
    assert found["last crash"][1].startswith("Traceback")
    await_restart(pico)
    pico.hurry(100)
    assert pico.shows("N") == " 0_HE_ 2"


def test_a_board_whose_port_comes_and_goes_still_gives_up_its_crash(pico, tmp_path):
    pico.write("/sixfour/crash", CRASH)
    board_end, first_port = os.openpty()
    tty.setraw(first_port)
    port = tmp_path / "port"
    port.symlink_to(os.ttyname(first_port))

    def restart_on_hello():
        os.read(board_end, 1)
        port.unlink()
        os.close(board_end)
        threading.Timer(0.2, port.symlink_to, [pico.port]).start()

    threading.Thread(target=restart_on_hello, daemon=True).start()
    assert examine(str(port))["last crash"][1].startswith("Traceback")
    os.close(first_port)


def test_a_missing_or_busy_port_is_the_only_finding(pico, tmp_path):
    [(verdict, detail)] = examine(str(tmp_path / "absent")).values()
    assert verdict is Verdict.FAULT and "there is no port" in detail
    with Link(pico.port):
        [(verdict, detail)] = examine(pico.port).values()
    assert verdict is Verdict.FAULT and "busy" in detail
