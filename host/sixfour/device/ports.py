"""Opens serial ports, and says what to do when one will not open."""

import contextlib
import errno
import hashlib
import os
import re
import sys
from pathlib import Path

import serial

from sixfour.errors import DeviceError, UserError
from sixfour.paths import data_folder

READ_WAIT_S = 0.05
PORT_ERRORS: tuple[type[Exception], ...] = (serial.SerialException, OSError)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)  # raised after an unplug, and not an OSError


def open_port(port: str) -> serial.Serial:
    """Open a device or a `socket://` URL, for this process alone if it is a device."""
    if is_socket(port):
        socket_address(port)
    try:
        opened = serial.serial_for_url(
            port, 115200, timeout=READ_WAIT_S, write_timeout=1, exclusive=True
        )
    except ValueError as error:
        raise UserError(f"'{port}' is not a port: {error}") from error
    except PORT_ERRORS as error:
        raise DeviceError(explain_failure(port, error)) from error
    if "://" not in port:
        _note_holder(port)
    return opened


def is_socket(port: str) -> bool:
    return port.startswith("socket://")


def socket_address(port: str) -> tuple[str, int]:
    address = re.fullmatch(r"socket://\[?(\S+?)\]?:(\d{1,5})/?", port)
    if not address or int(address[2]) > 65535:
        raise UserError(f"'{port}' is not a port: write socket://HOST:PORT")
    return address[1], int(address[2])


def same_port(one: str, other: str) -> bool:
    return _canonical_name(one) == _canonical_name(other)


def _canonical_name(port: str) -> str:
    """A port may be named through a symbolic link, and on Windows as `com3` or `\\\\.\\COM3`."""
    if sys.platform == "win32":  # where `realpath` would open the port, or stall on an absent one
        return port.upper().removeprefix("\\\\.\\")
    return os.path.realpath(port)


def forget_holder(port: str) -> None:
    with contextlib.suppress(OSError):
        _holder_file(port).unlink()


def explain_failure(port: str, error: Exception) -> str:
    if is_socket(port):
        return f"nothing answers at {port}; start `sixfour sim` and use the address that it prints"
    number = getattr(error, "errno", None)
    denied_on_windows = sys.platform == "win32" and "PermissionError" in str(error)
    if number in (errno.EAGAIN, errno.EBUSY) or denied_on_windows:
        return f"{port} is busy: {_holder(port)}"
    if number in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {port}. Run `sudo usermod -aG {_group(port)} $USER`,"
            " then log out and in again"
        )
    if number == errno.ENOENT:
        return f"there is no port {port}; check the name, or leave out --port to search"
    return f"cannot open {port} as a serial port: {error}"


def _group(port: str) -> str:
    try:
        group = Path(port).group()
    except (OSError, KeyError, NotImplementedError):
        group = "root"
    return "dialout" if group == "root" else group


def _holder_file(port: str) -> Path:
    name = hashlib.sha256(os.fsencode(_canonical_name(port))).hexdigest()[:16]
    return data_folder() / "ports" / name


def _note_holder(port: str) -> None:
    command = " ".join(["sixfour", *sys.argv[1:2]])
    with contextlib.suppress(OSError):  # the note is a courtesy
        _holder_file(port).parent.mkdir(parents=True, exist_ok=True)
        _holder_file(port).write_text(f"{os.getpid()} {command}", encoding="utf-8")


def _holder(port: str) -> str:
    with contextlib.suppress(OSError, ValueError):
        pid, command = _holder_file(port).read_text(encoding="utf-8").split(" ", 1)
        if sys.platform != "win32":
            os.kill(int(pid), 0)  # raises if the note has outlived its process
        return f"`{command}` (process {pid}) holds it. Stop that, and try again"
    return (
        "another program holds it. Close Thonny, mpremote or any serial monitor. On Linux,"
        " ModemManager can hold a new port for 10 s"
    )
