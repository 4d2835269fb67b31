"""MicroPython's raw REPL, through mpremote, with a limit on every wait."""

import contextlib
import hashlib
import io
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mpremote.transport import (  # type: ignore[import-untyped]
    TransportError,
    TransportExecError,
)
from mpremote.transport_serial import SerialTransport  # type: ignore[import-untyped]

from scorekeeper.boards import Board, identify
from sixfour.device.flash.advice import OLDEST_MICROPYTHON, get_micropython, too_old
from sixfour.device.flash.locate import check_port
from sixfour.device.ports import PORT_ERRORS
from sixfour.errors import DeviceError

_WAIT_S = 4
_CHUNK = 1024
_STAGING = "/firmware/incoming"
_RESTART = "import machine, time; time.sleep_ms(100); machine.{}()"
# mpremote unpacks and parses whatever a read returned, even if that read timed out.
_LINE_ERRORS = (TransportError, struct.error, SyntaxError, ValueError, *PORT_ERRORS)


class BoardError(DeviceError):
    """Code that was sent to the board raised an exception there. The message is its last line."""

    def __init__(self, traceback: str) -> None:
        self.traceback = traceback.replace("\r", "").strip()
        super().__init__(self.traceback.split("\n")[-1])


class Runtime(NamedTuple):
    board: Board
    version: tuple[int, ...]  # MicroPython's

    @property
    def version_text(self) -> str:
        return ".".join(map(str, self.version))


class Repl:
    """A board whose own program has been stopped."""

    def __init__(self, port: str, transport: SerialTransport) -> None:
        self.port = port
        self.restart_in_bootsel = False
        self._transport = transport

    def run(self, code: str) -> None:
        with self._explained():
            self._transport.exec(code)

    def follow(self, code: str, show: Callable[[bytes], None]) -> None:
        """Run code for as long as it takes, and pass on what it prints."""
        with self._explained(silent=False):
            self._transport.exec_raw_no_follow(code)
            _, error = self._transport.follow(timeout=None, data_consumer=show)
        if error:
            raise BoardError(error.decode(errors="replace"))

    @contextlib.contextmanager
    def mounted(self, folder: Path) -> Iterator[str]:
        """`mpremote mount`. Yields the path at which the board sees this computer's folder."""
        with self._explained():
            self._transport.mount_local(str(folder))
        try:
            yield self._transport.fs_hook_mount
        finally:
            with self._explained():
                try:
                    self._transport.umount_local()
                finally:
                    serial = self._transport.serial  # still wrapped, if the board has gone
                    self._transport.serial = getattr(serial, "orig_serial", serial)

    def value(self, expression: str) -> Any:
        with self._explained():
            return self._transport.eval(expression)

    def read(self, path: str) -> bytes | None:
        """A file's contents, or None if there is no such file."""
        with self._explained():
            if not self._transport.fs_exists(path):
                return None
            return bytes(self._transport.fs_readfile(path, _CHUNK))

    def write(self, path: str, data: bytes, copied: Callable[[int], None]) -> None:
        """Not atomic: a cut may leave the file empty. `copied` is given each number of bytes."""

        def progress(done: int, total: int) -> None:
            copied((done - 1) % _CHUNK + 1)

        with self._explained():
            self._transport.fs_writefile(path, data, _CHUNK, progress)

    def write_checked(
        self, path: str, data: bytes, copied: Callable[[int], None] = lambda count: None
    ) -> None:
        self.write(path, data, copied)
        if self.sha256(path) != hashlib.sha256(data).digest():
            raise BoardError(f"{path} does not read back as it was written")

    def replace(
        self, path: str, data: bytes, copied: Callable[[int], None] = lambda count: None
    ) -> None:
        """A cut leaves the old file or the new one."""
        self.write_checked(_STAGING, data, copied)
        self.rename(_STAGING, path)

    def rename(self, old: str, new: str) -> None:
        self.run(f"import os; os.rename({old!r}, {new!r})")

    def is_folder(self, path: str) -> bool:
        with self._explained():
            return bool(self._transport.fs_isdir(path))

    def sha256(self, path: str) -> bytes:
        with self._explained():
            return bytes(self._transport.fs_hashfile(path, "sha256", _CHUNK))

    def make_folder(self, path: str) -> None:
        with self._explained():
            if not self._transport.fs_isdir(path):
                self._transport.fs_mkdir(path)

    def sizes_in(self, folder: str) -> dict[str, int]:
        """The size of each thing in a folder, which need not exist."""
        with self._explained():
            if not self._transport.fs_isdir(folder):
                return {}
            return {each.name: each.st_size for each in self._transport.fs_listdir(folder)}

    def remove(self, path: str) -> None:
        """A file, or a folder and all that is in it."""
        with self._explained():
            is_folder = self._transport.fs_isdir(path)
            for name in self.sizes_in(path) if is_folder else ():
                self.remove(f"{path}/{name}")
            (self._transport.fs_rmdir if is_folder else self._transport.fs_rmfile)(path)

    def import_build(self, folder: str, modules: list[str], at_once: bool) -> None:
        """Import as main.py does. Source is slow to compile, so it goes a module at a time."""
        self.run("import gc, sys; gc.threshold(32_000)")
        self.run(f"sys.path[:] = [{folder!r}]\nimport loader\nloader.mount({folder!r})")
        for names in [", ".join(modules)] if at_once else modules:
            self.run("import " + names)

    def runtime(self) -> Runtime:
        self.run("import os, sys")
        version, machine = self.value("(sys.implementation.version[:3], os.uname().machine)")
        try:
            return Runtime(identify(machine), version)
        except ValueError as error:
            raise DeviceError(f"the board on {self.port} is no Pico: {error}") from error

    def check_micropython(self) -> Runtime:
        """What it runs, if the firmware can run on that."""
        runtime = self.runtime()
        if runtime.version < OLDEST_MICROPYTHON:
            raise DeviceError(too_old(runtime.board, runtime.version_text))
        return runtime

    @contextlib.contextmanager
    def _explained(self, silent: bool = True) -> Iterator[None]:
        try:
            with _silence_output() if silent else contextlib.nullcontext():
                yield
        except _LINE_ERRORS as error:
            for cause in (error, error.__context__):  # for a file, mpremote wraps it in an OSError
                if isinstance(cause, TransportExecError):
                    raise BoardError(cause.error_output) from error
            raise DeviceError(f"lost the board on {self.port}; is it unplugged?") from error


@contextlib.contextmanager
def take_over(port: str) -> Iterator[Repl]:
    """Stop the board's program. On the way out, whatever happened, restart the board."""
    transport = _enter(port) or _enter(port)  # the first try may fall in a restart
    if not transport:
        raise DeviceError(
            f"MicroPython does not answer on {port}. Unplug the board, plug it in and try again."
            f" It may have no MicroPython yet. {get_micropython()}"
        )
    board = Repl(port, transport)
    try:
        yield board
    finally:
        with contextlib.suppress(*_LINE_ERRORS), _silence_output():
            # Afresh, since a command may have been left half sent. A soft reset would skip main.py.
            transport.enter_raw_repl(soft_reset=False, timeout_overall=_WAIT_S)
            transport.exec_raw_no_follow(
                _RESTART.format("bootloader" if board.restart_in_bootsel else "reset")
            )
        _close(transport)


def _enter(port: str) -> SerialTransport | None:
    check_port(port, _WAIT_S)
    transport = None
    with contextlib.suppress(*_LINE_ERRORS), _silence_output():
        transport = SerialTransport(port, timeout=_WAIT_S)
        transport.serial.write_timeout = _WAIT_S
        transport.enter_raw_repl(soft_reset=True, timeout_overall=_WAIT_S)
        return transport
    if transport:
        _close(transport)
    return None


def _silence_output() -> contextlib.AbstractContextManager[object]:
    """When it gives up, mpremote prints the bytes that it last read."""
    return contextlib.redirect_stdout(io.StringIO())


def _close(transport: SerialTransport) -> None:
    with contextlib.suppress(*PORT_ERRORS):
        transport.serial.reset_output_buffer()  # or closing waits for a board that is not reading
    with contextlib.suppress(*PORT_ERRORS):
        transport.serial.close()
