"""The routes of the dialog that imports games. It shows what it read before it adds anything."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec
from aiohttp import web

from sixfour.history import Database
from sixfour.history.transfer import importing, sheets
from sixfour.history.transfer.cells import SheetGame
from sixfour.inputs.columns import ColumnsNeeded, SheetChoices
from sixfour.inputs.dates import AmbiguousDate
from sixfour.text.english import plural
from sixfour.text.games import score_line
from sixfour.web.access import Access
from sixfour.web.pages import json_reply, read_body
from sixfour.web.site import Site

LARGEST_UPLOAD = 8_000_000  # bytes of JSON, which hold a file of 6 MB
_GAMES_SHOWN = 3


class _Upload(msgspec.Struct):
    file: bytes
    order: Literal["day-first", "month-first"] | None = None
    choices: SheetChoices | None = None

    async def games(self) -> sheets.SheetOfGames:
        return await asyncio.to_thread(sheets.read_games, self.file, self.order, self.choices)


def install(site: Site) -> None:
    async def upload(request: web.Request) -> web.Response:
        body, edit = await read_body(request, _Upload), site.hub.history.edit
        if importing.is_backup(body.file):
            done = await edit(lambda db, _: _import_backup(db, body.file))
        else:
            try:
                sheet = await body.games()
            except AmbiguousDate as error:
                return json_reply({"question": error.question})
            done = await edit(lambda db, _: importing.import_games(db, sheet))
        return json_reply({"number": done.correction, "summary": done.summary})

    site.post("/api/import", upload, Access.ORGANISER, largest=LARGEST_UPLOAD)
    site.post("/api/import/preview", _preview, Access.ORGANISER, largest=LARGEST_UPLOAD)


async def _preview(request: web.Request) -> web.Response:
    body = await read_body(request, _Upload)
    if importing.is_backup(body.file):
        return json_reply(
            {"notes": ["This is a backup. Its games, names and nights are merged in."]}
        )
    try:
        sheet = await body.games()
    except sheets.DateOrderNeeded as error:
        return json_reply({"question": error.question, "preview": error.preview})
    except AmbiguousDate as error:  # in an export, which has no columns to pick
        return json_reply({"question": error.question})
    except (ColumnsNeeded, sheets.BadRow) as error:
        return json_reply({"problem": str(error), "preview": error.preview})
    return json_reply(
        {
            "preview": sheet.preview,
            "notes": [f"Found {plural(len(sheet.games), 'game')}.", *sheet.notes],
            "games": [_described(game) for game in sheet.games[:_GAMES_SHOWN]],
        }
    )


def _import_backup(db: Database, data: bytes) -> importing.Imported:
    """SQLite reads only files."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(data)
        return importing.import_file(db, path)


def _described(game: SheetGame) -> str:
    names = next(iter(game.names.values()), {})
    return f"{game.played.evening or 'No date'}: {score_line(names, game.played.scores)}"
