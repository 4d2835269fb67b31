"""Plain copies of the firmware's modules, in /scorekeeper and /euchre on the board.

The board's loader uses such a file in place of the build's own module. `--source` installs a copy
of every module, and a builder may copy one with mpremote.
"""

import hashlib
import itertools
from collections.abc import Callable
from pathlib import PurePosixPath

import msgspec

from sixfour.device.flash.bundle import ROOTS
from sixfour.device.flash.repl import Repl

_RECORD = "copies.json"  # in the build's folder


class _Record(msgspec.Struct):
    """The SHA-256 of each copy as it was installed, which tells an edited copy from the rest."""

    version: int = 1
    digests: dict[str, str] = {}


def install(
    board: Repl, build_folder: str, files: dict[str, bytes], copied: Callable[[int], None]
) -> None:
    """The copies match the build that is installed, so a cut between two of them does no harm."""
    digests = {"/" + path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
    board.replace(f"{build_folder}/{_RECORD}", msgspec.json.encode(_Record(digests=digests)))
    for folder in sorted({PurePosixPath("/", path).parent for path in files}):
        board.make_folder(str(folder))
    for path, data in files.items():
        board.replace("/" + path, data, copied)


def set_aside(board: Repl, build_folder: str) -> str | None:
    """Clear the way for a new build, which would not work with another version's modules.

    Returns the folder to which the edited copies were moved, if there were any.
    """
    names = board.sizes_in("/")
    packages = [name for name in ROOTS if name in names and board.is_folder("/" + name)]
    installed = _installed_digests(board, build_folder) if packages else {}
    edited = [name for name in packages if _remove_unedited(board, "/" + name, installed)]
    if not edited:
        return None
    kept = next(f"/edited-{n}" for n in itertools.count(1) if f"edited-{n}" not in names)
    board.make_folder(kept)
    for name in edited:
        board.rename("/" + name, f"{kept}/{name}")
    return kept


def _installed_digests(board: Repl, build_folder: str) -> dict[str, str]:
    try:
        record = msgspec.json.decode(board.read(f"{build_folder}/{_RECORD}") or b"", type=_Record)
    except msgspec.DecodeError:
        return {}  # so every copy counts as edited, and is kept
    return record.digests if record.version == 1 else {}


def _remove_unedited(board: Repl, path: str, installed: dict[str, str]) -> bool:
    """Returns whether anything is left at `path`."""
    if path.endswith("/__pycache__"):
        is_left = False
    elif board.is_folder(path):
        left = [_remove_unedited(board, f"{path}/{n}", installed) for n in board.sizes_in(path)]
        is_left = any(left)
    else:
        is_left = board.sha256(path).hex() != installed.get(path)
    if not is_left:
        board.remove(path)
    return is_left
