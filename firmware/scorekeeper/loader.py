"""Lets `import` find a build's modules in one file. It is installed beside that file, as `loader`.

In files of their own they would take a flash block each, and finding them would slow every start.

The file `modules` is the line `sixfour modules 2 N`, an index of N bytes, and then the modules. The
index has a line for each path: `PATH START,SIZE` for a module, and `PATH -` for a folder. It is
kept as bytes, since making a str of every path would hold up the keys.

A file that someone has copied to `/scorekeeper` or `/euchre` replaces the build's own module.
"""

import io
import os
import sys

import vfs


class Modules:
    """As much of a read-only file system as `import` uses."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._file: io.BufferedReader | None = None
        self._index: dict[bytes, bytes] = {}
        self._started = False
        self._has_copies = _exists("/scorekeeper") or _exists("/euchre")

    def started(self) -> None:
        """From now on imports are rare, so the file and its index do not stay in memory."""
        self._started = True
        self.umount()

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._index = None, {}

    def ilistdir(self, path: str) -> object:
        return iter(())

    def stat(self, path: str) -> tuple[int, ...]:
        if self._has_copies and _exists(path):
            return tuple(os.stat(path))
        self._load()
        place = self._index.get(path.encode())
        if place is None:
            raise OSError(2)  # ENOENT
        return (0x4000 if place == b"-" else 0x8000,) + (0,) * 9  # a folder, or a file

    def open(self, path: str, mode: str) -> object:
        if self._has_copies and _exists(path):
            return open(path, "rb")
        file = self._load()
        start, size = map(int, self._index[path.encode()].split(b","))
        file.seek(self._start + start)
        data = file.read(size)
        if self._started:
            self.umount()
        return io.BytesIO(data)

    def _load(self) -> "io.BufferedReader":
        if not self._file:
            self._file = file = open(self._path, "rb")  # noqa: SIM115
            words = file.read(int(file.readline().split()[-1])).split()
            self._index = {words[at]: words[at + 1] for at in range(0, len(words), 2)}
            self._start = file.tell()
        return self._file


def mount(folder: str) -> Modules:
    modules = Modules(folder + "/modules")
    vfs.mount(modules, "/modules")
    sys.path[:] = ["/modules"]
    return modules


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
