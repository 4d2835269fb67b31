"""The journal's files: a header and pages, a checksummed line each.

See docs/programming/format.md.
"""

import binascii

from euchre.entries import NEWEST_FORMAT
from scorekeeper import const
from scorekeeper.storage.files import PIECE, Files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

FIRST_FORMAT = 1
FORMAT = NEWEST_FORMAT  # the newest that this firmware reads
HEAD = "head"


class Page:
    """The game after record `at`, and the entries that follow. A checkpoint has no entries.

    The entries stay as bytes until they are wanted, since new strings are slow on a board.
    """

    def __init__(self, at: int, snapshot: str, text: str = "") -> None:
        self.at = at
        self.snapshot = snapshot
        self.count = text.count(",") + 1 if text else 0
        self._data = text.encode()
        self._line = b""  # kept, since the head repeats a closed page until that is archived

    @property
    def entries(self) -> list[str]:
        return self._data.decode().split(",") if self.count else []

    def add(self, entry: str) -> None:
        self._data += b"," + entry.encode() if self.count else entry.encode()
        self._line = b""
        self.count += 1

    def end(self) -> int:
        return self.at + self.count

    def line(self) -> bytes:
        if not self._line:
            self._line = page_line(self.at, self.snapshot, self._data)
        return self._line


class LogFile:
    """The undamaged lines of one file. The header is read at once, and pages on demand."""

    def __init__(self, files: Files, name: str) -> None:
        self._files = files
        self._name = name
        self.format = 0  # while no header is sound
        self.header: list[str] = []
        self.damaged = False  # known once the pages have been read
        try:
            start = files.read(name)
        except OSError:
            start = b""
        self.exists = start is not None
        self._start = start or b""
        for text in self._sound_texts(start.partition(b"\n")[0]) if start else ():
            words = text.split(" ")
            if words[0] == "sixfour" and len(words) > 1 and is_number(words[1]):
                self.format = int(words[1])
                self.header = [] if self.is_newer() else words[2:]

    def is_newer(self) -> bool:
        return self.format > FORMAT

    def pages(self) -> "Iterator[Page]":
        found = False
        for line in () if self.is_newer() else self._lines():
            for text in self._sound_texts(line):
                fields = text.split("|")
                if len(fields) == 3 and is_number(fields[0]):
                    found = True
                    yield Page(int(fields[0]), fields[1], fields[2])
                elif found or not text.startswith("sixfour "):
                    self.damaged = True
        if self.exists and not (self.header and found):
            self.damaged = True

    def _lines(self) -> "Iterator[bytes]":
        data, read, rest = self._start, 0, b""
        while True:
            lines = (rest + data).split(b"\n")
            rest = lines.pop()
            yield from lines
            if len(data) < PIECE:
                break
            read += PIECE
            try:
                more = self._files.read(self._name, read)
            except OSError:
                more, self.damaged = b"", True
            if more is None:
                return  # it has been dropped to make room, since its first piece was read
            data = more
        if rest:
            self.damaged = True
            yield rest

    def _sound_texts(self, line: bytes) -> list[str]:
        """The line's text, if its checksum holds. A damaged newline joins two good lines."""
        parts = [line]
        if not _is_sealed(line):
            self.damaged = True
            for start in range(1, len(line) - 9):
                if line[start + 8] == 32 and _is_sealed(line[start:]):
                    parts = [line[: start - 1], line[start:]]
                    break
            parts = [part for part in parts if _is_sealed(part)]
        try:
            return [part[9:].decode() for part in parts]
        except ValueError:
            self.damaged = True
            return []


def seal(text: str) -> bytes:
    return _seal(text.encode())


def header(stored_format: int, log_id: str, brightness: int | None = None) -> bytes:
    data = b"sixfour %d %s" % (stored_format, log_id.encode())
    return _seal(data if brightness is None else b"%s %d" % (data, brightness))


def page_line(at: int, snapshot: str, entries: bytes = b"") -> bytes:
    return _seal(b"%d|%s|%s" % (at, snapshot.encode(), entries))


def is_number(text: str) -> bool:
    """Stricter than `isdigit`, which accepts some digits that `int` refuses."""
    return 0 < len(text) < 16 and not text.strip("0123456789")


def _seal(data: bytes) -> bytes:
    """Lines are built as bytes, which a board makes eight times as fast as strings."""
    return b"%08x %s\n" % (binascii.crc32(data), data)


def _is_sealed(line: bytes) -> bool:
    return line[:9] == b"%08x " % binascii.crc32(line[9:])
