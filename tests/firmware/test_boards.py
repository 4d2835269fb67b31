"""Each board's profile, on the stand-in, which knows the chips' registers for itself."""

import pytest

from scorekeeper import boards
from sixfour.device.flash import install
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, firmware
from tests.support.unix_pico import MODELS, PLANT_FAULTS, QUIET, UnixPico


def test_a_board_is_known_by_what_micropython_calls_it():
    assert [boards.identify(MODELS[board]) for board in boards.BOARDS] == list(boards.BOARDS)
    assert boards.identify("Raspberry Pi Pico2 with RP2350-RISCV") is boards.PICO_2


@pytest.mark.slow
@pytest.mark.parametrize("board", boards.BOARDS[1:], ids=lambda board: board.name)
def test_a_board_is_flashed_plays_recovers_from_a_hang_and_stops_its_watchdog(board):
    with UnixPico(board=board) as pico:
        install.flash(firmware(), pico.port, QUIET)
        assert ask(pico, "hello")["board"] == board.name
        assert (ask(pico, "wifi")["state"] != "no radio") == board.radio
        ask(pico, "press", seat="E", key="all5")
        pico.write("/boot.py", PLANT_FAULTS)
        pico.power_cycle()
        pico.send(b'{"cmd":"press","seat":"W","key":"clubs"}\n')
        pico.hurry(12_000)
        assert "watchdog" in ask(pico, "crash")["crash"]
        assert ask(pico, "status")["scores"] == {"NS": 0, "EW": 2}
        pico.send(b"\x03\x01\x04")  # as mpremote takes over
        pico.hurry(500)
        restarts = pico.value("board.restarts")
        pico.hurry(10_000)
        assert pico.value("board.restarts") == restarts


@pytest.mark.slow
def test_a_wiped_device_is_itself_and_a_clone_is_not(pico, tmp_path):
    first = ask(pico, "hello")
    (tmp_path / "clone").write_bytes(pico.image())
    with UnixPico(tmp_path / "clone", unique_id="e6614c311b4d8f21") as clone:
        cloned = ask(clone, "hello")
    assert (cloned["log"], cloned["device"]) == (first["log"], "e6614c311b4d8f21")
    pico.run("os.rename('/sixfour', '/wiped')")
    pico.power_cycle()
    wiped = ask(pico, "hello")
    assert wiped["log"] != first["log"] and wiped["device"] == first["device"] != cloned["device"]
