"""Files that change whole or not at all, on a board's littlefs or on a computer's disk."""

import binascii
import errno
import os
import sys
import time

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

BLOCK = const(4096)
PIECE = const(1024)  # read at once: a board's heap may have no larger gap
ENOSPC = const(28)  # MicroPython's errno has no name for it

# littlefs commits a file as it is closed. A computer empties it as it is opened, and then writes.
_ON_LITTLEFS = sys.implementation.name == "micropython"
DISK_BLOCKS = 320  # a disk has no useful limit, so a log there gets about a Pico's room
_REPLACE_TRIES = const(10)


class Files:
    """`scratch` is the name that a file has until it is whole."""

    def __init__(self, folder: str, scratch: str = "new") -> None:
        self._folder = folder + "/"
        self._scratch = self._folder + scratch

    def make_folder(self, name: str = "") -> None:
        if not self.exists(name):
            os.mkdir((self._folder + name).rstrip("/"))

    def exists(self, name: str) -> bool:
        try:
            os.stat(self._folder + name)
        except OSError:
            return False
        return True

    def names_in(self, folder: str) -> list[str]:
        try:
            return list(os.listdir(self._folder + folder))
        except OSError:
            return []

    def each_name_in(self, folder: str) -> "Iterator[str]":
        """`names_in`, a name at a time, since a board takes long to list a large folder."""
        if _ON_LITTLEFS and self.exists(folder):
            for found in os.ilistdir(self._folder + folder):
                yield found[0]
        else:
            yield from self.names_in(folder)

    def blocks_of(self, name: str) -> int:
        return int(os.stat(self._folder + name)[6] + BLOCK - 1) // BLOCK

    def free_blocks(self, folder: str) -> int:
        """How many more blocks the files in `folder` may take."""
        if _ON_LITTLEFS:
            return free_in(os.statvfs(self._folder))
        names = self.names_in(folder)
        return DISK_BLOCKS - sum([self.blocks_of(f"{folder}/{name}") for name in names])

    def read(self, name: str, start: int = 0) -> bytes | None:
        """Up to a piece of a file, or None if there is no such file."""
        try:
            with open(self._folder + name, "rb") as file:
                file.seek(start)
                data: bytes = file.read(PIECE)
                return data
        except OSError as error:
            if error.args[0] == errno.ENOENT:
                return None
            raise

    def pieces(self, name: str) -> "Iterator[bytes]":
        """All of a file, which may be too long to hold in a board's memory."""
        start = 0
        while data := self.read(name, start):
            yield data
            if len(data) < PIECE:
                return
            start += PIECE

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        """Create or replace a file. It appears by a rename, so it is never seen in part."""
        with open(self._scratch, "wb") as file:
            for data in pieces:
                file.write(data)
        _replace(self._scratch, self._folder + name)

    def rewrite(self, name: str, data: bytes) -> None:
        """`write`, for a file that exists. On littlefs this is quicker, and seldom erases."""
        if _ON_LITTLEFS:
            with open(self._folder + name, "wb") as file:
                file.write(data)
        else:
            self.write(name, [data])

    def append(self, name: str, data: bytes) -> None:
        if _ON_LITTLEFS:
            with open(self._folder + name, "ab") as file:
                file.write(data)
        else:
            self.write(name, list(self.pieces(name)) + [data])

    def remove(self, name: str) -> None:
        if self.exists(name):
            os.remove(self._folder + name)

    def copy_aside(self, name: str) -> None:
        """Keep a copy of a damaged file. Doing it twice keeps one copy."""
        checksum = 0
        try:
            for data in self.pieces(name):
                checksum = binascii.crc32(data, checksum)
        except OSError:
            self.move_aside(name)
            return
        self.write(_aside(name, f"{checksum:08x}"), self.pieces(name))

    def move_aside(self, name: str) -> None:
        os.rename(self._folder + name, self._folder + _aside(name, random_id()))


def free_in(statvfs: tuple[int, ...]) -> int:
    """MicroPython counts each folder's blocks twice, so on a full flash its figure wraps round."""
    return statvfs[3] if 0 <= statvfs[3] <= statvfs[2] else 0


def random_id() -> str:
    return str(binascii.hexlify(os.urandom(6)).decode())


def _aside(name: str, mark: str) -> str:
    return f"aside/{name.replace('/', '-')}-{mark}"


def _replace(source: str, target: str) -> None:
    replace = getattr(os, "replace", os.rename)  # Windows does not rename over a file
    for _ in range(_REPLACE_TRIES - 1):
        try:
            replace(source, target)
            return
        except OSError as error:
            if error.args[0] != errno.EACCES:
                raise
            time.sleep(0.01)  # nor replace one while a virus scanner has it open
    replace(source, target)
