"""`sixfour flash --micropython`: made-up images, a folder for the drive, and a stand-in board."""

import contextlib
import struct
import threading
import time

import pytest
from typer.testing import CliRunner

from scorekeeper import boards
from sixfour import history
from sixfour.cli import app
from sixfour.device.flash import bootsel, install, micropython, uf2
from sixfour.errors import DeviceError, UserError
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, await_restart, firmware, plug_in
from tests.support.unix_pico import MODELS, QUIET, UnixPico

FAMILIES = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59, "absolute": 0xE48BFF57, "nRF52": 0xADA52840}
BOOTSEL = {"RP2040": ("0003", "RPI-RP2"), "RP2350": ("000f", "RP2350")}


def blocks(program, family):
    parts = [program[at : at + 256] for at in range(0, len(program), 256)]
    return b"".join(
        struct.pack(
            "<8I476sI", 0x0A324655, 0x9E5D5157, 0x2000, 0x10000000 + 256 * number, 256, number,
            len(parts), FAMILIES[family], part, 0x0AB16F30,
        )
        for number, part in enumerate(parts)
    )  # fmt: skip


def image_of(board, version="1.26.1"):
    """The strings that name the board lie across two blocks, as they may in a real image."""
    program = bytes(240) + f"; {MODELS[board]}\0MicroPython v{version} on 2025-09-11\0".encode()
    erratum = blocks(b"\xef" * 256, "absolute") if board.chip is boards.RP2350 else b""
    return erratum + blocks(program + bytes(600), board.chip.name)


@pytest.fixture
def image(tmp_path):
    def write(data):
        (tmp_path / "my image.uf2").write_bytes(data)
        return str(tmp_path / "my image.uf2")

    return write


def mount_drive(tmp_path, chip, name="media drive"):
    drive = tmp_path / name
    drive.mkdir()
    (drive / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {BOOTSEL[chip.name][1]}\n")
    with (tmp_path / "mounts").open("a") as mounts:
        escaped = str(drive).replace(" ", "\\040")
        mounts.write(f"/dev/sda1 {escaped} vfat rw 0 0\n")
    return drive


def show_usb_id(tmp_path, chip):
    (tmp_path / "usb" / "1-2").mkdir(parents=True)
    (tmp_path / "usb" / "1-2" / "idVendor").write_text("2e8a\n")
    (tmp_path / "usb" / "1-2" / "idProduct").write_text(BOOTSEL[chip.name][0] + "\n")


@contextlib.contextmanager
def meanwhile(*steps):
    """Plays the board's part: each step is a condition, and what to do once it holds."""
    over = threading.Event()

    def play():
        for ready, act in steps:
            while not ready():
                if over.is_set():
                    return
                time.sleep(0.02)
            act()

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def flash(*arguments):
    return CliRunner().invoke(app, ["flash", *arguments], catch_exceptions=False).output


@pytest.mark.parametrize("board", boards.BOARDS, ids=lambda board: board.name)
def test_an_image_names_its_board(image, board):
    found = uf2.read(image(image_of(board)))
    assert (found.board, found.version) == (board, (1, 26, 1))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"<!DOCTYPE html>", "not a UF2 image"),
        (b"", "not a UF2 image"),
        (image_of(boards.PICO)[:-512], "cut short"),
        (image_of(boards.PICO)[:-5], "cut short"),
        (image_of(boards.PICO)[:-4] + b"????", "damaged"),
        (blocks(b"blink", "RP2040"), "not MicroPython"),
        (blocks(b"MicroPython v1.26.0", "nRF52"), "another chip"),
        (image_of(boards.PICO, "1.24.1"), "needs 1.25"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_use_is_refused_by_name(image, data, complaint):
    with pytest.raises(UserError, match=f"my image.uf2.*{complaint}"):
        micropython.read_image(image(data))


@pytest.mark.slow
@pytest.mark.parametrize("board", [boards.PICO_W, boards.PICO_2], ids=lambda board: board.name)
def test_a_blank_board_is_taken_all_the_way(image, tmp_path, monkeypatch, board):
    plug_in(monkeypatch, "another")
    copy = mount_drive(tmp_path, board.chip) / "micropython.uf2"
    with (
        UnixPico(board=board) as pico,
        meanwhile((copy.exists, lambda: plug_in(monkeypatch, "another", pico.port))),
    ):
        said = flash("--micropython", image(image_of(board)))
        assert said.index("will erase them") < said.index("Copying") and firmware().name in said
        assert copy.read_bytes() == image_of(board)
        assert (pico.shows("N"), ask(pico, "hello")["board"]) == (" 0 __  0", board.name)


@pytest.mark.parametrize("chip", boards.CHIPS, ids=lambda chip: chip.name)
@pytest.mark.parametrize("seen_by", [mount_drive, show_usb_id])
def test_a_blank_board_is_told_of_its_chips_images_and_given_no_other(
    image, tmp_path, monkeypatch, chip, seen_by
):
    plug_in(monkeypatch)
    seen_by(tmp_path, chip)
    with pytest.raises(DeviceError, match="waiting for MicroPython") as refusal:
        install.flash(firmware(), None, QUIET)
    for board in boards.BOARDS:
        assert (f"/{board.image}/" in str(refusal.value)) == (board.chip is chip)
        if board.chip is not chip:
            with pytest.raises(UserError, match=f"this board has an {chip.name}"):
                micropython.load(uf2.read(image(image_of(board))), None, QUIET)
    assert not list(tmp_path.glob("*/micropython.uf2"))


def test_a_drive_that_is_not_mounted_or_not_alone_is_explained(image, tmp_path, monkeypatch):
    monkeypatch.setattr(micropython, "_DRIVE_WAIT_S", 0)
    plain = uf2.read(image(image_of(boards.PICO)))
    show_usb_id(tmp_path, boards.RP2040)
    with pytest.raises(DeviceError, match=r"udisksctl mount.*RPI-RP2"):
        micropython.load(plain, None, QUIET)
    for name in ("one", "two"):
        mount_drive(tmp_path, boards.RP2040, name)
    with pytest.raises(DeviceError, match="several boards"):
        micropython.load(plain, None, QUIET)


def test_a_board_that_does_not_start_is_not_called_a_success(
    image, tmp_path, monkeypatch, impatient
):
    plug_in(monkeypatch)
    mount_drive(tmp_path, boards.RP2040)
    with pytest.raises(DeviceError, match="did not start"):
        micropython.load(uf2.read(image(image_of(boards.PICO))), None, QUIET)


@pytest.mark.parametrize(
    ("board", "complaint"), [(boards.PICO_W, "add --yes"), (boards.PICO_2, "has an RP2040")]
)
def test_a_running_board_is_not_given_another_boards_image(image, pico, board, complaint):
    with pytest.raises(UserError, match=complaint):
        flash("--micropython", image(image_of(board)), "--port", pico.port)
    await_restart(pico)
    assert not pico.value("board.in_bootsel")
    assert_same_game(pico)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "flags"), [(boards.PICO, []), (boards.PICO_W, ["--yes"])])
def test_a_running_board_is_synced_and_updated_with_no_button(image, pico, tmp_path, board, flags):
    copy = tmp_path / "media drive" / "micropython.uf2"
    with meanwhile(
        (lambda: pico.value("board.in_bootsel"), lambda: mount_drive(tmp_path, board.chip)),
        (copy.exists, pico.power_cycle),
    ):
        said = flash("--micropython", image(image_of(board)), "--port", pico.port, *flags)
    assert ("erase every file" in said) == bool(flags) and copy.read_bytes() == image_of(board)
    with history.Database() as db:
        assert [game["scores"] for game in history.list_games(db)] == [{"NS": 0, "EW": 2}]
    assert_same_game(pico)


def test_on_macos_a_drive_is_found_by_its_info_file_whatever_its_name(tmp_path, monkeypatch):
    volumes = tmp_path / "Volumes"
    volumes.mkdir()
    (volumes / "RPI-RP2").mkdir()  # a memory stick with the same name
    drive = mount_drive(volumes, boards.RP2350, "NO NAME")
    monkeypatch.setattr(bootsel.sys, "platform", "darwin")
    monkeypatch.setattr(bootsel, "_VOLUMES", volumes)
    assert bootsel.drives() == [(drive, boards.RP2350)]
