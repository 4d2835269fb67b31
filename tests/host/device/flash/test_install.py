"""`sixfour flash`, through the real mpremote to real MicroPython on littlefs."""

import dataclasses
import errno
import os
import re
import socket
import sys
import tty

import pytest
import serial

from scorekeeper import boards
from sixfour.device.flash import bundle, install, locate, repl
from sixfour.device.link import Link
from sixfour.errors import DeviceError
from tests.support.command import sixfour
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, await_restart, firmware, plug_in
from tests.support.unix_pico import QUIET, UnixPico


def flash(port, build=None):
    return install.flash(build or firmware(), port, QUIET)


@pytest.mark.slow
def test_a_new_pico_gets_the_firmware_and_runs_it(new_pico):
    done = sixfour("flash", "--port", new_pico.port)
    assert done.returncode == 0, done.stderr
    assert f"running build {firmware().name}." in done.stdout
    assert new_pico.shows("N") == " 0 __  0"
    assert ask(new_pico, "hello")["build"] == firmware().name
    assert ask(new_pico, "selftest", start=True)["state"] == "running"  # imported only when used


def test_the_board_gets_only_compiled_modules_that_it_uses():
    names = set(firmware().files)
    assert {
        "euchre/game.mpy",
        "scorekeeper/pods/menu.mpy",
        "scorekeeper/pods/selftest.mpy",
    } <= names
    assert not [name for name in names if "cardplay" in name or "meanings" in name]
    assert "scorekeeper/ports.mpy" not in names
    assert all(data.startswith(b"M\x06") for data in firmware().files.values())


def test_flashing_again_keeps_the_game_and_other_files_and_leaves_one_build(pico, monkeypatch):
    pico.run("os.mkdir('/firmware/mine')")
    pico.write("/firmware/mine/notes", b"not sixfour's")
    before = pico.files()
    plug_in(monkeypatch, pico.port)
    sizes = []
    build = install.flash(firmware(), None, dataclasses.replace(QUIET, copied=sizes.append))
    assert sum(sizes) == sum(map(len, firmware().on_board.values())) and len(sizes) > 10
    assert build == firmware().name + "b"
    moved = {path.replace(firmware().name, build): data for path, data in before.items()}
    assert pico.files() == {**moved, "/firmware/current": build.encode()}
    assert_same_game(pico)


@pytest.mark.slow
def test_someone_elses_main_py_is_kept_and_named(new_pico):
    theirs = b"print('blink')\n"
    new_pico.write("/main.py", theirs)
    said = []
    install.flash(firmware(), new_pico.port, dataclasses.replace(QUIET, say=said.append))
    [kept] = [path for path, data in new_pico.files().items() if data == theirs]
    assert kept != "/main.py" and kept in "".join(said)


@pytest.mark.slow
def test_a_build_that_this_micropython_cannot_load_is_not_switched_to(pico):
    before, files = pico.files(), dict(firmware().files)
    files["scorekeeper/pods/menu.mpy"] = b"M\x07" + files["scorekeeper/pods/menu.mpy"][2:]
    with pytest.raises(DeviceError, match=r"incompatible \.mpy"):
        flash(pico.port, dataclasses.replace(firmware(), files=files))
    assert pico.files() == before
    await_restart(pico)
    assert_same_game(pico)


def test_a_file_that_arrives_changed_is_not_switched_to(pico, monkeypatch):
    before, write = pico.files(), repl.Repl.write
    monkeypatch.setattr(
        repl.Repl, "write", lambda b, path, data, told: write(b, path, data[1:], told)
    )
    with pytest.raises(DeviceError, match="does not read back"):
        flash(pico.port)
    assert pico.files() == before


def test_a_full_flash_is_named_and_left_as_it_was(pico):
    blocks = pico.value("os.statvfs('/')[3]") - 8
    pico.run(
        f"with open('/big', 'wb') as file:\n for _ in range({blocks}): file.write(bytes(4096))"
    )
    with pytest.raises(DeviceError, match="flash is full"):
        flash(pico.port)
    assert sorted(pico.value("os.listdir('/firmware')")) == [firmware().name, "current"]
    await_restart(pico)
    assert_same_game(pico)


def test_an_unplug_in_the_copy_is_reported(pico):
    report = dataclasses.replace(QUIET, copied=lambda size: pico.unplug())
    with pytest.raises(DeviceError, match=r"(?s)unplugged.*sixfour flash` again"):
        install.flash(firmware(), pico.port, report)


@pytest.mark.slow
def test_a_build_that_does_not_start_is_not_called_a_success(new_pico, impatient):
    with pytest.raises(DeviceError, match="did not answer after the restart"):
        flash(new_pico.port, dataclasses.replace(firmware(), main=b"pass"))


def test_a_board_that_comes_back_under_another_name_is_found(pico, monkeypatch, tmp_path):
    plug_in(monkeypatch, pico.port)
    with locate.await_restart(str(tmp_path / "gone"), other_ports=[]) as link:
        assert link.port == pico.port
    monkeypatch.setattr(locate, "_RESTART_WAIT_S", 0.1)
    assert locate.await_restart(str(tmp_path / "gone"), other_ports=[pico.port]) is None


@pytest.mark.parametrize("board", boards.BOARDS, ids=lambda board: board.name)
def test_an_old_micropython_is_told_its_own_boards_image(board):
    boot_py = b"""
import sys
class Old:
    class implementation:
        version = (1, 24, 1, "")
sys.modules["sys"] = Old
"""
    with UnixPico(board=board) as pico:
        pico.write("/boot.py", boot_py)
        with pytest.raises(DeviceError, match=r"has MicroPython 1\.24\.1.*1\.25") as refusal:
            flash(pico.port)
        assert re.findall(r"download/(\w+)", str(refusal.value)) == [board.image]
        assert list(pico.files()) == ["/boot.py"]


@pytest.mark.slow
def test_another_makers_board_is_flashed_only_if_its_chip_is_known(new_pico):
    new_pico.run("board.model = 'Generic ESP32 module with ESP32'")
    with pytest.raises(DeviceError, match=r"is no Pico.*ESP32"):
        flash(new_pico.port)
    assert not new_pico.files()
    await_restart(new_pico)
    new_pico.run("board.model = 'Waveshare RP2040-Plus with RP2040'")
    flash(new_pico.port)
    assert ask(new_pico, "hello")["board"] == "Waveshare RP2040-Plus"


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["not installed", "does not run"])
def test_with_no_mpy_cross_the_board_gets_source(pico, monkeypatch, tmp_path, trouble):
    if trouble == "not installed":
        monkeypatch.setitem(sys.modules, "mpy_cross", None)
    else:
        monkeypatch.setattr("mpy_cross.mpy_cross", str(tmp_path / "absent"))
    source = bundle.build()
    assert not source.compiled and source.modules == firmware().modules
    if trouble == "not installed":
        assert flash(pico.port, source) == source.name
        assert_same_game(pico)


def test_no_pico_and_other_makes_of_board(monkeypatch, tmp_path):
    plug_in(monkeypatch, str(tmp_path / "arduino"), usb_id=(0x2341, 0x0043))
    with pytest.raises(DeviceError, match=r"(?s)no Pico with MicroPython.*RPI_PICO2_W"):
        flash(None)


def test_two_picos_are_not_guessed_between(monkeypatch):
    plug_in(monkeypatch, "first", "second")
    with pytest.raises(DeviceError, match=r"first and second.*--port"):
        flash(None)


def test_a_busy_port_names_its_holder(pico):
    with Link(pico.port), pytest.raises(DeviceError, match=rf"busy.*process {os.getpid()}"):
        flash(pico.port)


def test_no_permission_names_the_cure(monkeypatch, tmp_path):
    def refuse(port, *_, **__):
        raise serial.SerialException(errno.EACCES, "Permission denied")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(DeviceError, match="usermod -aG"):
        flash(str(tmp_path / "port"))


def test_a_silent_port_does_not_hang(monkeypatch, capsys):
    monkeypatch.setattr(repl, "_WAIT_S", 0.1)
    theirs, ours = os.openpty()
    tty.setraw(ours)
    with pytest.raises(DeviceError, match="MicroPython does not answer"):
        flash(os.ttyname(ours))
    assert capsys.readouterr().out == ""
    os.close(theirs)
    os.close(ours)


def test_the_simulator_is_not_flashed():
    with socket.create_server(("127.0.0.1", 0)) as server:
        done = sixfour("flash", "--port", f"socket://127.0.0.1:{server.getsockname()[1]}")
    assert done.returncode == 2 and "simulator needs no flashing" in done.stderr
