"""Sends the history as a file: an export, or a backup."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from sixfour.errors import SixfourError
from sixfour.history import Database
from sixfour.web.site import Site

_PATIENCE_S = 60  # for whoever downloads a file to take its next piece
_PIECE_BYTES = 1 << 18
_MEDIA = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".sqlite3": "application/vnd.sqlite3",
}

Pieces = AbstractContextManager[Iterator[bytes]]


async def send_file(
    site: Site, request: web.Request, name: str, pieces_of: Callable[[Database], Pieces]
) -> web.StreamResponse:
    """Each piece is made only when the last has been taken, so a slow reader costs no memory."""
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Type": _MEDIA[Path(name).suffix],
    }
    response, loop = web.StreamResponse(headers=headers), asyncio.get_running_loop()

    async def send(piece: bytes) -> None:
        await response.prepare(request)  # not sooner, so that an early failure can be told
        await asyncio.wait_for(response.write(piece), _PATIENCE_S)

    def write(db: Database) -> None:
        with pieces_of(db) as pieces:
            for piece in pieces:
                asyncio.run_coroutine_threadsafe(send(piece), loop).result()

    try:
        await site.hub.database.run_long(write)
    except (SixfourError, ConnectionError, TimeoutError):
        if not response.prepared:
            raise
        if request.transport:
            request.transport.abort()  # so that half a file is not taken for a whole one
    return response


@contextmanager
def backup_pieces(db: Database) -> Iterator[Iterator[bytes]]:
    db.check()
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "backup"
        db.copy_to(copy)
        with copy.open("rb") as file:
            yield iter(partial(file.read, _PIECE_BYTES), b"")
