"""The scoreboard of one table, and the board of all of them."""

from aiohttp import web

from sixfour.errors import DeviceError
from sixfour.hub.feed import status_fields
from sixfour.web.access import Access
from sixfour.web.pages import json_reply, render
from sixfour.web.site import Site
from sixfour.web.streams import stream


def install(site: Site) -> None:
    hub = site.hub

    async def page(request: web.Request) -> web.StreamResponse:
        if wanted := request.query.get("table"):
            hub.find(wanted)  # a socket cannot say why it was refused, and a page can
        several = not wanted and len(hub.on_show()) > 1
        return render(request, "scoreboard/tables.html" if several else "scoreboard/table.html")

    async def board(request: web.Request) -> web.StreamResponse:
        wanted = request.query.get("table")
        return await stream(request, hub.find(wanted).view if wanted else site.overview.chosen)

    async def all_tables(request: web.Request) -> web.StreamResponse:
        return await stream(request, site.overview.all)

    async def status(request: web.Request) -> web.Response:
        try:
            view = site.overview.only_table(request.query.get("table")).view.value
        except DeviceError:  # there is none yet, and this view says why
            view = site.overview.chosen.value
        return json_reply(status_fields(view))

    site.get("/", page, Access.VIEW)
    site.get("/scoreboard", page, Access.VIEW)
    site.get("/status.json", status, Access.VIEW)
    site.get("/api/board", board, Access.VIEW)
    site.get("/api/tables", all_tables, Access.VIEW)
