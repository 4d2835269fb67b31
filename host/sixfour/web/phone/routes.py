"""The pages behind a table's link: the phone page and its presses, sharing and help."""

import msgspec
from aiohttp import web

from euchre import entries
from sixfour.hub.phones.hands import draft_view, list_hands
from sixfour.hub.phones.presses import EXPIRED, Press, RecordNumber, make_press
from sixfour.hub.phones.table import add_phone_table, open_phone_table, phone_tables
from sixfour.hub.phones.view import PhoneFeed, PhoneView
from sixfour.hub.table import Table
from sixfour.listening import other_addresses_advice
from sixfour.tables import list_names
from sixfour.text import english
from sixfour.web.access import Access, require_setup, table_of, visitor
from sixfour.web.pages import json_reply, read_body, read_query, render
from sixfour.web.site import Site
from sixfour.web.streams import stream


class PlayRequest(msgspec.Struct):
    """What `sixfour play` was asked for."""

    table: str | None
    new: str | None
    address: str | None
    view: bool


class Invitation(msgspec.Struct):
    table: str
    link: str
    qr_page: str
    scoreboard: str
    others: str  # the names of the other tables


class _DraftQuery(msgspec.Struct):
    record: RecordNumber
    plays: str = ""


class PressReply(msgspec.Struct):
    view: PhoneView
    refused: str | None = None
    expired: bool = False


def install(site: Site) -> None:
    hub = site.hub
    feeds: dict[Table, PhoneFeed] = {}

    def feed_of(request: web.Request) -> PhoneFeed:
        table = table_of(request)
        if table not in feeds:
            feeds[table] = PhoneFeed(table)
            hub.spawn(feeds[table].run())
        return feeds[table]

    async def live(request: web.Request) -> web.StreamResponse:
        feed = feed_of(request)
        await feed.refresh()
        return await stream(request, feed.view)

    async def press(request: web.Request) -> web.Response:
        table, pressed = table_of(request), await read_body(request, Press)
        if pressed.entry == entries.NEW:
            require_setup(request)
        reason = await make_press(table, pressed)
        reply = PressReply(await feed_of(request).refresh())
        if reason and table.state.game:
            reply.refused = english.explain(reason, table.state.game, reply.view.names)
            reply.expired = reason == EXPIRED
        return json_reply(reply)

    async def hands(request: web.Request) -> web.Response:
        return json_reply(await list_hands(table_of(request)))

    async def draft(request: web.Request) -> web.Response:
        query = read_query(request, _DraftQuery)
        plays = query.plays.split("/") if query.plays else []
        return json_reply(await draft_view(table_of(request), query.record, plays))

    async def share(request: web.Request) -> web.Response:
        table = table_of(request)
        link = site.table_link(table) if site.lan_url else None
        advice = other_addresses_advice(link) if link and visitor(request).local else ""
        return render(request, "phone/share.html", table=table, link=link, other_addresses=advice)

    async def help_page(request: web.Request) -> web.Response:
        return render(request, "phone/help.html", table=table_of(request))

    async def play(arguments: msgspec.Raw) -> Invitation:
        return await invite(site, msgspec.json.decode(arguments, type=PlayRequest))

    site.page("/", "phone/keys.html", Access.TABLE)
    site.get("/live", live, Access.TABLE)
    site.post("/press", press, Access.TABLE)
    site.get("/hands", hands, Access.TABLE)
    site.get("/draft", draft, Access.TABLE)
    site.get("/share", share, Access.TABLE)
    site.get("/help", help_page, Access.TABLE)
    if hub.is_main:
        for table in phone_tables(hub):
            hub.spawn(open_phone_table(hub, table))
        hub.control.commands["play"] = play


async def invite(site: Site, wanted: PlayRequest) -> Invitation:
    """With no table named, it is the same phone table every evening."""
    hub = site.hub
    table = None if wanted.table is None else hub.find(wanted.table)
    await site.open_lan(wanted.address, wanted.view)  # first, so that a failure leaves no new table
    if not table:
        known = phone_tables(hub) if wanted.new is None else []
        table = known[0] if known else await add_phone_table(hub, wanted.new)
    return Invitation(
        table.name,
        site.table_link(table),
        f"{site.url}open/{table.id}/share",
        f"{site.url}scoreboard?table={table.id}",
        list_names(each for each in hub.tables.values() if each is not table),
    )
