"""The routes of the form that names a table's seats, and says which of them play.

The organiser reaches them by a table's id, and a phone under its table's link.
"""

import secrets
from contextlib import suppress

import msgspec
from aiohttp import web
from msgspec.structs import replace

from euchre.cardplay import draw_partners, printed_suit, rank_of
from euchre.seats import ALL_SEATS, sides_of
from sixfour.errors import DeviceError, UserError
from sixfour.history.edits.corrections import Correction
from sixfour.history.games.live import NEXT_GAME, THIS_HAND, SavedGame
from sixfour.hub.table import Table
from sixfour.web.access import Access, table_of, visitor
from sixfour.web.pages import json_reply, read_body, render
from sixfour.web.site import Site


class _Seating(msgspec.Struct):
    """What the form is filled from."""

    saved: SavedGame
    seats: str  # those that play
    sides: tuple[str, ...]
    in_progress: bool
    away: bool


class _Change(msgspec.Struct):
    names: dict[str, str]  # only the seats that were edited
    applies: str | None = None  # as a bare `sixfour name`, if it is left out
    from_hand: int | None = None
    stamp: str | None = None
    seats: str | None = None  # those that are to play, which starts a new game
    clears_score: bool = False  # whether the form warned of that
    preview: bool = False  # say whose hands would change, and save nothing


def install(site: Site) -> None:
    history = site.hub.history

    def table_for(request: web.Request) -> Table:
        return visitor(request).table or site.overview.only_table(request.query.get("table"))

    async def page(request: web.Request) -> web.Response:
        return render(request, "phone/names.html", table=table_of(request))

    async def seating(request: web.Request) -> web.Response:
        table = table_for(request)
        with suppress(DeviceError):  # names can be given while the device is away
            await history.sync(table)
        game, saved, away = table.require_game(), table.state.saved, bool(table.state.gone)
        choices = tuple(each for each in saved.choices if not (away and each.applies == THIS_HAND))
        saved = replace(saved, choices=choices, hands=[])
        return json_reply(_Seating(saved, game.rules.seats, game.sides, game.in_progress(), away))

    async def save(request: web.Request) -> web.Response:
        change = await read_body(request, _Change)
        table = table_for(request)
        if change.seats not in (None, table.require_game().rules.seats):
            done = await change_players(table, change)
        else:
            done = await history.name_seats(
                table, change.names, change.applies, from_hand=change.from_hand,
                stamp=change.stamp, respell=True, preview=change.preview,
            )  # fmt: skip
        return json_reply({"number": done.number, "summary": done.summary})

    async def change_players(table: Table, change: _Change) -> Correction:
        """The names are checked first, so that a refused name does not cost the table its score."""
        game = table.require_game()
        seats = game.rules.replace(seats=change.seats or "").seats
        if game.in_progress() and not change.clears_score:
            raise UserError("a game has begun meanwhile; look again, and then save")
        checked = await history.name_seats(
            table, change.names, NEXT_GAME, stamp=change.stamp, preview=True
        )
        if change.preview:
            return checked
        await table.ask("rules", set=f"seats={seats}")
        return await history.name_seats(table, change.names, NEXT_GAME, respell=True)

    site.get("/names", page, Access.SETUP)
    for access in (Access.ORGANISER, Access.SETUP):
        site.get("/api/names", seating, access)
        site.post("/api/names", save, access)
        site.post("/api/draw", _draw, access)


async def _draw(request: web.Request) -> web.Response:
    """Propose seats: the two highest cards take the first side. Nothing is saved."""
    names = (await read_body(request, _Change)).names
    players = [name for name in names.values() if name.strip()]
    drawn = draw_partners(players, secrets.token_hex())
    seats = "".join(sides_of(ALL_SEATS))
    return web.json_response(
        {
            seat: {"name": name, "rank": rank_of(card), "suit": printed_suit(card)}
            for seat, (name, card) in zip(seats, drawn, strict=True)
        }
    )
