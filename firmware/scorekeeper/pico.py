"""Runs the app on a Pico, and keeps it running. The only file that imports `machine`."""

import binascii
import gc
import io
import os
import select
import sys
import time

import machine

from scorekeeper import boards, const, layout, parts
from scorekeeper.app import App
from scorekeeper.pods import messages
from scorekeeper.storage import crashlog

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from scorekeeper.extras import Extras
    from scorekeeper.links.protocol import Fields
    from scorekeeper.ports import Serial
    from scorekeeper.wifi.ports import Network

FOLDER = "/sixfour"
BOARD = boards.identify(os.uname().machine)

_WATCHDOG_MS = const(8000)
_TOOL_GRACE_MS = const(3000)
_STARTING_MS = const(3000)
_BYTES_A_PASS = const(64)
_CTRL_C = const(3)
_MOST_NAMES = const(12)  # keeps the reply to `hello` short
_MOST_GARBAGE_AT_START = const(64_000)  # bytes; `housekeeping` says why there is a limit

# MicroPython has no call that stops the watchdog. Every chip lays its registers out alike.
_WATCHDOG_CTRL_CLEAR = BOARD.chip.watchdog + 0x3000
_WATCHDOG_ENABLE = const(1 << 30)
# Survives a reset but not a loss of power. `machine.reset` uses the watchdog too, so the reset's
# cause alone cannot tell a hang from a restart.
_WATCHDOG_SCRATCH0 = BOARD.chip.watchdog + 0x0C
_STOPPED = const(0)
_RUNNING = const(0x6404)
_FAILED = const(0x6405)  # the loop hung or crashed, so the next start leaves out the extras

_restart = machine.Timer(-1)  # held here, since collecting a timer cancels it


class UsbSerial:
    """A byte at a time, since a poll promises no more, and a larger read or write would wait."""

    def __init__(self) -> None:
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output = select.poll()
        self._output.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._received = bytearray(_BYTES_A_PASS)

    def read(self) -> bytes:
        count = 0
        while count < _BYTES_A_PASS and _is_ready(self._input):
            sys.stdin.buffer.readinto(self._byte)
            if self._byte[0] == _CTRL_C:
                # Raised here, between passes: inside a save it would commit a half-written file.
                raise KeyboardInterrupt
            self._received[count] = self._byte[0]
            count += 1
        return bytes(self._received[:count]) if count else b""

    def write(self, data: bytes) -> int:
        count, most = 0, min(len(data), _BYTES_A_PASS)
        while count < most and _is_ready(self._output):
            self._byte[0] = data[count]
            sys.stdout.buffer.write(self._byte)
            count += 1
        return count


class CtrlCOnly(UsbSerial):
    """A port that carries no requests."""

    def read(self) -> bytes:
        super().read()
        return b""


def run(build: str) -> None:
    """Returns only to let a tool in. Anything else that stops the loop restarts the board."""
    started = time.ticks_ms()
    last_run = machine.mem32[_WATCHDOG_SCRATCH0]
    try:
        if last_run == _RUNNING and machine.reset_cause() == machine.WDT_RESET:
            crashlog.save(FOLDER, "The loop hung, and the watchdog restarted it.")
            # A hung loop reads no Ctrl-C, and it may hang again.
            _schedule_restart(_TOOL_GRACE_MS, _FAILED)
        else:
            _play(build, with_extras=last_run != _FAILED)
    except KeyboardInterrupt:
        _schedule_restart(_TOOL_GRACE_MS, _STOPPED)
    except Exception as error:
        # If it crashes at every start, a tool needs time to find the port and get in.
        at_start = 0 <= time.ticks_diff(time.ticks_ms(), started) < _STARTING_MS
        try:
            crashlog.save(FOLDER, _traceback(error))
        finally:
            _schedule_restart(_TOOL_GRACE_MS if at_start else 1, _FAILED)


def run_for_developer() -> None:
    """For `make dev`: no watchdog, protocol or radio, and errors go to the terminal.

    The games go in a folder of their own, so that an untried change cannot spoil the real ones.
    """
    own_files = _put_own_files_on_path()
    app = _build_app(CtrlCOnly(), FOLDER + "-dev", "dev", None)
    extras = None
    if "extras.py" in own_files:
        from scorekeeper.extras import Extras

        extras = Extras(app, sys.print_exception)
    _loop(app, extras, lambda: None)


def _play(build: str, with_extras: bool) -> None:
    machine.mem32[_WATCHDOG_SCRATCH0] = _RUNNING
    watchdog = machine.WDT(timeout=_WATCHDOG_MS)
    own_files = _put_own_files_on_path()
    app = _build_app(UsbSerial(), FOLDER, build, _network())
    extras = None
    if own_files:
        app.about["own_files"] = own_files[:_MOST_NAMES]
    if "extras.py" in own_files and with_extras:
        from scorekeeper.extras import Extras

        extras = Extras(app, _save_error_in_extras)
    elif "extras.py" in own_files:
        app.about["extras"] = "left out"
    _loop(app, extras, watchdog.feed)


def _build_app(serial: "Serial", folder: str, build: str, network: "Network | None") -> App:
    gc.threshold(_MOST_GARBAGE_AT_START)
    about: Fields = {"device": _device_id(), "board": BOARD.name}
    table_parts = parts.build(layout.load(FOLDER + ".layout"), machine, time)
    return App(table_parts, time, serial, folder, build, about, network)


def _loop(app: App, extras: "Extras | None", feed_watchdog: "Callable[[], None]") -> None:
    gc.threshold(-1)  # it would collect in the middle of an entry, where housekeeping never does
    app.housekeeping.heap = gc
    try:
        while True:
            feed_watchdog()
            app.step()
            if extras:
                extras.step()
    except KeyboardInterrupt:
        app.show_everywhere(messages.USB)
        raise


def _put_own_files_on_path() -> list[str]:
    """Returns the names of the builder's own code at the top of the flash.

    A board with none keeps a short path, since each folder on it slows every import of `os`.
    """
    names = [
        name
        for name in sorted(os.listdir("/"))
        if name in ("euchre", "scorekeeper", "lib")
        or (name.endswith((".py", ".mpy")) and not name.startswith(("main.", "main-", "boot.")))
    ]
    if names:
        sys.path.extend(["", "/lib"])
    return names


def _save_error_in_extras(error: BaseException) -> None:
    crashlog.save(FOLDER, _traceback(error) + "This stopped /extras.py, and play went on.")


def _traceback(error: BaseException) -> str:
    gc.collect()  # the error may have been a lack of memory
    report = io.StringIO()
    sys.print_exception(error, report)
    return str(report.getvalue())


def _device_id() -> str:
    """From the hardware, so that a wiped device is still itself and a cloned one is not."""
    return str(binascii.hexlify(machine.unique_id()).decode())


def _network() -> "Network | None":
    if not BOARD.radio:
        return None
    import socket

    import network

    return network, socket


def _schedule_restart(grace_ms: int, outcome: int) -> None:
    """Restart soon, unless a tool takes over: its soft reset cancels the timer."""
    machine.mem32[_WATCHDOG_SCRATCH0] = outcome
    _restart.init(mode=machine.Timer.ONE_SHOT, period=grace_ms, callback=lambda _: machine.reset())
    machine.mem32[_WATCHDOG_CTRL_CLEAR] = _WATCHDOG_ENABLE  # it would outlive the soft reset


def _is_ready(poller: "select.poll") -> bool:
    for _ in poller.ipoll(0):  # `poll` would allocate a list
        return True
    return False
