"""Writes a file whole, or not at all."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Windows refuses to replace a file while another program, such as a virus scanner, has it open.
_REPLACE_WAITS_S = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """Gives a draft to write, which takes the place of `path` only if the block succeeds.

    Only its owner may read a `private` file. Any other file keeps the permissions that it had.
    """
    path = Path(os.path.realpath(path))  # A symbolic link goes on pointing at the new file.
    draft = path.with_name(f".sixfour-{secrets.token_hex(4)}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        if not private:
            with suppress(OSError):
                shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def replace(source: str | Path, target: str | Path) -> None:
    """`os.replace`, which waits up to two seconds for another program to close either file."""
    for wait_s in _REPLACE_WAITS_S:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(wait_s)
    return os.replace(source, target)


def private_folder(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_private(path: Path, data: bytes) -> None:
    """Writes a file that holds secrets."""
    private_folder(path.parent)
    with replacing(path, private=True) as draft:
        draft.write_bytes(data)
