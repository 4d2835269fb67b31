"""Checks the way from this computer to the saved games, and stops where it is blocked."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from scorekeeper import VERSION
from scorekeeper.boards import BOARDS
from sixfour.device import discovery, wifi
from sixfour.device.flash import bundle, layout
from sixfour.device.flash.advice import OLDEST_MICROPYTHON, get_micropython, too_old
from sixfour.device.flash.locate import check_port, find_pico, greet
from sixfour.device.flash.repl import BoardError, Repl, take_over
from sixfour.device.link import Link
from sixfour.errors import DeviceError, SixfourError, UserError
from sixfour.text import status as reports

_CRASH_FILE = "/sixfour/crash"

_EXTRAS = {
    "failed": "/extras.py was stopped by an error. See the last crash",
    "left out": "/extras.py was left out after a hang or a crash, until the power is next cut",
}


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    detail: str


def examine(port: str | None, clear_crash: bool = False) -> Iterator[Finding]:
    subject = "port"
    try:
        port = _find(port)
        check_port(port)
        yield Finding(Verdict.OK, "port", f"{port} is free, and you have permission to use it")
        subject = "firmware"
        if link := greet(port):
            with link:
                yield from _examine_scorekeeper(link, clear_crash)
        else:
            subject = "MicroPython"
            yield from _examine_through_repl(port)
    except DeviceError as error:
        yield Finding(Verdict.FAULT, subject, str(error))


def _find(port: str | None) -> str:
    try:
        return find_pico(port)
    except DeviceError:
        if not discovery.pico_ports() and (simulator := discovery.simulator_port()):
            return simulator
        raise


def _examine_scorekeeper(link: Link, clear_crash: bool) -> Iterator[Finding]:
    board = link.hello.get("board")  # release 1.0.0 does not say
    if board:
        yield Finding(Verdict.OK, "board", f"{board}, with the id {link.hello.get('device')}")
    yield _runtime(str(link.hello.get("runtime")), board)
    firmware, build = link.hello.get("firmware"), link.hello.get("build")
    detail = f"{firmware}, build {build}" if build else str(firmware)
    if firmware == VERSION:
        yield Finding(Verdict.OK, "firmware", detail)
    else:
        yield Finding(Verdict.NOTE, "firmware", f"{detail}; `sixfour flash` installs {VERSION}")
    if name := link.hello.get("layout"):
        yield Finding(Verdict.OK, "layout", str(name))
    yield from _own_files([str(name) for name in link.hello.get("own_files", [])])
    if state := link.hello.get("extras"):
        problem = _EXTRAS.get(state)
        yield Finding(Verdict.FAULT if problem else Verdict.OK, "extras", problem or str(state))
    yield _storage(link)
    yield from _wifi(link)
    yield _crash(link.ask("crash", clear=clear_crash).get("crash"))


def _examine_through_repl(port: str) -> Iterator[Finding]:
    """With no firmware answering, MicroPython itself may say why."""
    with take_over(port) as board:
        runtime = board.check_micropython()
        installed = board.read("/firmware/current")
        crash = board.read(_CRASH_FILE) or b""
        causes = list(_why_it_cannot_start(board, installed)) if installed else []
    yield Finding(Verdict.OK, "board", runtime.board.name)
    yield Finding(Verdict.OK, "MicroPython", runtime.version_text)
    if installed is None:
        detail = "not installed; run `sixfour flash`"
    else:
        detail = (
            f"build {installed.decode(errors='replace')} is installed, but was not running. The"
            " board has now been restarted; if this comes up again, run `sixfour flash`"
        )
    yield Finding(Verdict.FAULT, "firmware", detail)
    yield from causes
    yield _crash(crash.partition(b"\n")[2].decode(errors="replace"))


def _why_it_cannot_start(board: Repl, build: bytes) -> Iterator[Finding]:
    """An error in an edited module comes before the firmware can save a crash report."""
    try:
        layout.read(board)
    except UserError as error:
        yield Finding(Verdict.FAULT, "layout", str(error))
    if edited := [name for name in bundle.ROOTS if board.is_folder("/" + name)]:
        yield from _own_files(edited)
        try:
            folder = "/firmware/" + build.decode(errors="replace")
            board.import_build(folder, ["euchre", "scorekeeper.pico"], at_once=False)
        except BoardError as error:
            yield Finding(Verdict.FAULT, "import", error.traceback)


def _own_files(names: list[str]) -> Iterator[Finding]:
    """`names` are those of a builder's own code, at the top of the board's flash."""
    if not names:
        return
    notes = [f"files in /{name} replace the build's own" for name in names if name in bundle.ROOTS]
    module_paths = bundle.sources()
    for name in names:
        stem = name.partition(".")[0]
        places = [f":{path}" for path in module_paths if path.endswith(f"/{stem}.py")]
        if places and stem != "extras":
            notes.append(f"/{name} replaces nothing. To do so, it must be {' or '.join(places)}")
    detail = "\n".join([", ".join(names), *notes])
    yield Finding(Verdict.NOTE if notes else Verdict.OK, "own files", detail)


def _runtime(runtime: str, board_name: object) -> Finding:
    name, _, version = runtime.partition(" ")
    if name != "micropython":
        return Finding(Verdict.OK, "MicroPython", f"none: this is the simulator, on {runtime}")
    if tuple(map(int, re.findall(r"\d{1,4}", version))) < OLDEST_MICROPYTHON:
        advice = [too_old(board, version) for board in BOARDS if board.name == board_name]
        advice.append(f"{version} is too old. {get_micropython()}")
        return Finding(Verdict.FAULT, "MicroPython", advice[0])
    return Finding(Verdict.OK, "MicroPython", version)


def _storage(link: Link) -> Finding:
    status = link.ask("status")
    lines = reports.storage_warnings(status)  # the advice that `sixfour status` gives
    if status["storage"] != "ok":
        return Finding(Verdict.FAULT, "storage", "\n".join(lines) or str(status["storage"]))
    detail = "\n".join([f"saving, at record {status['last']}", *lines])
    return Finding(Verdict.NOTE if lines else Verdict.OK, "storage", detail)


def _wifi(link: Link) -> Iterator[Finding]:
    try:
        state, problems = wifi.summary(link), wifi.findings(link)
    except SixfourError as error:
        yield Finding(Verdict.FAULT, "Wi-Fi", str(error))
        return
    if state:
        detail = "\n".join([state, *problems])
        yield Finding(Verdict.FAULT if problems else Verdict.OK, "Wi-Fi", detail)


def _crash(report: object) -> Finding:
    if not report:
        return Finding(Verdict.OK, "last crash", "none")
    return Finding(Verdict.NOTE, "last crash", str(report).strip())
