"""Reads a file that a user names, and turns its bytes into text."""

import sys
from pathlib import Path
from typing import NamedTuple

from sixfour.errors import UserError

# Excel and Notepad save in one of the UTFs, or else in the computer's own code page.
_CODE_PAGES = ("cp1252", "mac-roman")
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    *_CODE_PAGES,
)  # fmt: skip


class Decoded(NamedTuple):
    text: str
    notes: list[str]  # for the user to read: one sentence if the encoding was a guess


def read_file(path: Path, largest: int) -> bytes:
    """The file's bytes, or standard input's for `-`. `largest` is the limit, in bytes."""
    if path == Path("-") and not sys.stdin:
        raise UserError("standard input is closed")
    try:
        with sys.stdin.buffer if path == Path("-") else path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > largest:
        limit = f"{largest // 1_000_000} MB" if largest >= 1_000_000 else f"{largest // 1000} KB"
        raise UserError(f"{path} is too large: the limit is {limit}")
    return data


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """`encoding` is the one that the user gave, if any."""
    import chardet  # It is slow to import, and most commands read no file.

    data = data.rstrip(b"\x1a")  # Old Windows programs end a file with Ctrl-Z.
    name = encoding or chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    ).get("encoding")
    if not name:
        raise UserError("that file is not text; save it as UTF-8")
    try:
        text = data.decode(name)
    except LookupError as error:
        raise UserError(f"'{name[:40]}' is not an encoding, such as utf-8 or cp1250") from error
    except ValueError as error:
        raise UserError(f"that file is not {name} text; save it as UTF-8") from error
    notes = []
    if not encoding and name in _CODE_PAGES and not text.isascii():
        notes.append(
            f"The file does not say its encoding, so {name} was assumed. If a letter is wrong,"
            " give the encoding, such as cp1250."
        )
    return Decoded(text.replace("\ufeff", ""), notes)  # Joined files have several byte order marks.
