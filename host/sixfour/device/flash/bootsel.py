"""Finds a board in BOOTSEL mode, in which it is a drive that takes a UF2 image."""

import contextlib
import re
import string
import sys
from pathlib import Path
from typing import NamedTuple

from scorekeeper.boards import CHIPS, Chip

_USB_DEVICES = Path("/sys/bus/usb/devices")
_MOUNTS = Path("/proc/mounts")
_VOLUMES = Path("/Volumes")
_RASPBERRY_PI = 0x2E8A


class Drive(NamedTuple):
    path: Path
    chip: Chip


def drives() -> list[Drive]:
    found = []
    for path in _mount_points():
        with contextlib.suppress(OSError):
            info = (path / "INFO_UF2.TXT").read_text(errors="replace")
            found += [Drive(path, chip) for chip in CHIPS if f"Board-ID: {chip.drive}" in info]
    return found


def waiting_chip() -> Chip | None:
    """Linux knows by the USB id, even with the drive unmounted. Elsewhere, look for the drive."""
    for device in _USB_DEVICES.glob("*"):
        with contextlib.suppress(OSError, ValueError):
            usb_id = [int((device / name).read_text(), 16) for name in ("idVendor", "idProduct")]
            for chip in CHIPS:
                if usb_id == [_RASPBERRY_PI, chip.usb_product]:
                    return chip
    return next((drive.chip for drive in drives()), None)


def _mount_points() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    if sys.platform == "darwin":
        # macOS may call the drive "NO NAME", so every volume is a candidate.
        return sorted(_VOLUMES.glob("*"))
    try:
        mounts = [line.split() for line in _MOUNTS.read_text(errors="surrogateescape").splitlines()]
    except OSError:
        return []
    # The kernel writes a space in a name as \040.
    names = [fields[1] for fields in mounts if fields[2:3] in (["vfat"], ["msdos"])]
    return [Path(re.sub(r"\\([0-7]{3})", lambda m: chr(int(m[1], 8)), name)) for name in names]
