"""Puts a new build beside the running one, checks it, and switches to it by one rename."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.storage.archive import SEGMENT_RECORDS
from scorekeeper.storage.files import BLOCK, free_in
from sixfour.device import discovery
from sixfour.device.flash import copies, layout
from sixfour.device.flash.bundle import Bundle
from sixfour.device.flash.locate import await_restart, check_port, find_pico
from sixfour.device.flash.repl import BoardError, Repl, take_over
from sixfour.errors import DeviceError, UserError
from sixfour.layouts import Layout

_FOLDER = "/firmware"
_CURRENT = "/firmware/current"
_MAIN = "/main.py"
_BUILD_NAME = re.compile(r"\d+\.\d+\.\d+[\w.]*-[0-9a-f]{8}b?")  # nothing else is ever removed
_EARLIER_MAINS = ("38438932",)  # release 1.0.0's, by digest
_LOG = "/sixfour/log"
_FULL = "the board's flash is full. See what else is on it with `mpremote ls`"
_WORKING_BLOCKS = 4  # for main.py, for /firmware, and for littlefs to move a directory


@dataclass(frozen=True)
class Reporter:
    say: Callable[[str], None]
    copied: Callable[[int], None]  # is given each number of bytes
    # Is given a warning and the usual answer, and returns whether to go on.
    confirm: Callable[[str, bool], bool] = lambda warning, usual: usual


def board_port(port: str | None) -> str:
    """The port of the board to flash, once it is known to open."""
    port = find_pico(port)
    if "://" in port:
        raise UserError(
            f"{port} is not a board's serial port. The simulator needs no flashing: it runs the"
            " firmware straight from this package"
        )
    check_port(port)
    return port


def flash(
    bundle: Bundle,
    port: str | None,
    report: Reporter,
    synced: bool = False,
    new_layout: Layout | None = None,
) -> str:
    """Install, restart and confirm. Returns the build that is now running.

    `synced` says that this computer has the board's games, so the oldest may go if room is short.
    Without a `new_layout`, the board keeps the layout that it has.
    """
    port = board_port(port)
    other_ports = discovery.pico_ports()
    with take_over(port) as board:
        runtime = board.check_micropython()
        report.say(
            f"Found a {runtime.board.name} with MicroPython {runtime.version_text} on {port}."
        )
        kept_layout = None if new_layout else layout.read(board)
        if used_layout := new_layout or kept_layout:
            layout.check_own_files(board, used_layout)
            report.say(
                f"{'Keeping' if kept_layout else 'Installing'} the layout {used_layout.name}."
            )
        build = _install(bundle, used_layout, board, report, synced)
        report.say("Restarting the board.")
    link = await_restart(port, other_ports)
    if not link:
        raise DeviceError(
            f"build {build} is installed, but did not answer after the restart. Unplug and replug"
            " the board, then run `sixfour doctor`"
        )
    with link:
        if link.hello.get("build") != build:
            raise DeviceError(
                f"build {build} is installed, but the board runs '{link.hello.get('build')}'."
                " Does a boot.py on it start another copy?"
            )
    return build


def _install(
    bundle: Bundle, used_layout: Layout | None, board: Repl, report: Reporter, synced: bool
) -> str:
    try:
        running = (board.read(_CURRENT) or b"").decode(errors="replace")
        _remove_builds_except(board, running)
        if kept := copies.set_aside(board, f"{_FOLDER}/{running}"):
            report.say(f"The board had edited modules. They are kept there in {kept}, unused.")
        blocks = bundle.blocks + _WORKING_BLOCKS
        if bundle.editable and running:  # the running build goes before the plain copies come
            blocks -= sum(board.sizes_in(f"{_FOLDER}/{running}").values()) // BLOCK
        _make_room(board, blocks, report, synced)
        build = bundle.name + ("b" if bundle.name == running else "")
        try:
            _copy(bundle, board, f"{_FOLDER}/{build}", report)
            if used_layout:
                layout.import_own_classes(board, used_layout)
        except (BoardError, UserError):
            _remove_builds_except(board, running)  # the games may need the room
            raise
        # The layout comes before the switch, so that the new build never drives the wrong pins.
        if used_layout and board.read(layout.PATH) != used_layout.stored():
            board.replace(layout.PATH, used_layout.stored())
        # This main.py starts any release's build, but it must never start with no build at all.
        if running:
            _install_main(bundle.main, board, report)
        board.replace(_CURRENT, build.encode())
        if not running:
            _install_main(bundle.main, board, report)
        _remove_builds_except(board, build)
        if bundle.editable:
            copies.install(board, f"{_FOLDER}/{build}", bundle.editable, report.copied)
    except DeviceError as error:
        raise DeviceError(
            f"{_cause(error)}\nSaved games are safe, and any firmware on the board is whole."
            " Run `sixfour flash` again"
        ) from error
    return build


def _make_room(board: Repl, blocks: int, report: Reporter, synced: bool) -> None:
    """The firmware leaves room for a compiled build. Source needs more, and 1.0.0 left none."""
    short = blocks - free_in(board.value("os.statvfs('/')"))
    sizes = board.sizes_in(_LOG) if short > 0 else {}
    oldest = []
    for name in sorted(filter(str.isdecimal, sizes), key=int)[:-2]:  # a start may read two
        if short > 0:
            oldest.append(name)
            short -= -(-sizes[name] // BLOCK)
    if short > 0:
        raise DeviceError(_FULL)
    if not oldest:
        return
    what = f"the oldest {len(oldest) * SEGMENT_RECORDS:,} records of its history"
    if synced:
        report.say(f"The board is full. Dropping {what}, which this computer has.")
    elif not report.confirm(
        f"The board is full, and {what} must go. They could not be synced.", False
    ):
        raise UserError("nothing was changed. To drop those games, add --yes")
    for name in oldest:
        board.remove(f"{_LOG}/{name}")


def _copy(bundle: Bundle, board: Repl, folder: str, report: Reporter) -> None:
    board.make_folder(_FOLDER)
    board.make_folder(folder)
    for name, data in bundle.on_board.items():
        board.write_checked(f"{folder}/{name}", data, report.copied)
    # Sound files can still be no use to this MicroPython, and only importing them shows it.
    board.import_build(folder, bundle.modules, at_once=bundle.compiled)


def _install_main(main: bytes, board: Repl, report: Reporter) -> None:
    old = board.read(_MAIN)
    if old == main:
        return
    if old is not None and (digest := hashlib.sha256(old).hexdigest()[:8]) not in _EARLIER_MAINS:
        kept = f"/main-{digest}.py"
        board.replace(kept, old)
        report.say(f"The board had another main.py. It is kept there as {kept}.")
    board.replace(_MAIN, main)


def _remove_builds_except(board: Repl, kept: str) -> None:
    for name in board.sizes_in(_FOLDER):
        if name != kept and _BUILD_NAME.fullmatch(name):
            board.remove(f"{_FOLDER}/{name}")


def _cause(error: DeviceError) -> str:
    if not isinstance(error, BoardError):
        return str(error)
    if re.search(r"OSError: (28|.*ENOSPC)", str(error)):
        return _FULL
    return f"the board refused the firmware: {error}"
