"""The tables' names and links, and the organiser's link: a page, and `sixfour tables`' requests."""

import msgspec
from aiohttp import web

from sixfour.errors import UserError
from sixfour.hub.table import Table
from sixfour.tables import KIND_WORDS
from sixfour.web.access import ORGANISER_COOKIE, Access, Refusal
from sixfour.web.pages import read_form, render
from sixfour.web.site import Site

_COOKIE_LIFE_S = 30 * 24 * 3600


class _WantedLink(msgspec.Struct):
    table: str | None  # None for the organiser's
    address: str | None


def install(site: Site) -> None:
    hub = site.hub

    def table_in(request: web.Request) -> Table:
        if table := hub.tables.get(request.match_info["table"]):
            return table
        raise Refusal(404, "there is no such table")

    async def show(request: web.Request) -> web.Response:
        """One link at a time, so that a camera cannot catch the wrong table's."""
        shown = request.query.get("link")
        return _unstored(
            render(request, "manage/tables.html", site=site, shown=shown, kinds=KIND_WORDS)
        )

    async def change(request: web.Request) -> web.Response:
        table, form = table_in(request), await read_form(request)
        if form.get("do") == "rename":
            hub.rename(table, form.get("name", ""))
            raise web.HTTPSeeOther(f"/tables#table-{table.id}")
        if form.get("do") == "replace":
            hub.replace_secret(table)
            raise web.HTTPSeeOther(f"/tables?link={table.id}#table-{table.id}")
        raise UserError("do must be rename or replace")

    async def open_table(request: web.Request) -> web.Response:
        """So that a page can link to a table's pages without holding its secret."""
        raise web.HTTPSeeOther(f"/t/{table_in(request).secret}/{request.match_info['page']}")

    async def add_slash(request: web.Request) -> web.Response:
        raise web.HTTPSeeOther(f"{request.path}/")

    async def open_to_network(request: web.Request) -> web.Response:
        await site.open_lan()
        raise web.HTTPSeeOther("/tables")

    async def show_organiser(request: web.Request) -> web.Response:
        return _unstored(render(request, "manage/organiser.html", site=site))

    async def replace_organiser(request: web.Request) -> web.Response:
        hub.organiser_secret(replace=True)
        raise web.HTTPSeeOther("/tables/organiser")

    async def become_organiser(request: web.Request) -> web.Response:
        secret = request.match_info["organiser"]
        if not site.access_control.is_organisers(secret):
            raise Refusal(404, "this link does not work, or has been replaced")
        welcome = web.Response(status=303, headers={"Location": "/tables"})
        welcome.set_cookie(
            ORGANISER_COOKIE, secret, max_age=_COOKIE_LIFE_S, httponly=True, samesite="Lax"
        )
        return _unstored(welcome)

    async def link(arguments: msgspec.Raw) -> str:
        wanted = msgspec.json.decode(arguments, type=_WantedLink)
        await site.open_lan(wanted.address)
        return site.table_link(hub.find(wanted.table)) if wanted.table else site.organiser_link()

    site.get("/tables", show, Access.ORGANISER)
    site.get("/tables/organiser", show_organiser, Access.LOCAL)
    site.post("/tables/organiser", replace_organiser, Access.LOCAL)
    site.post("/tables/network", open_to_network, Access.LOCAL)
    site.post("/tables/{table}", change, Access.ORGANISER)
    site.get("/open/{table}/{page:[a-z]*}", open_table, Access.ORGANISER)
    site.get("", add_slash, Access.TABLE)
    site.get("/o/{organiser}", become_organiser, Access.ANYONE)
    hub.control.commands["link"] = link


def _unstored(response: web.Response) -> web.Response:
    response.headers["Cache-Control"] = "no-store"
    return response
