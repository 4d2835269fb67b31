"""A hub's routes, served to this computer and, once that is asked for, to the network."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

from aiohttp import web

from sixfour.errors import SixfourError
from sixfour.hub.hub import Hub
from sixfour.hub.overview import Overview
from sixfour.hub.table import Table
from sixfour.latest import Latest
from sixfour.listening import LOOPBACK, is_own_address, lan_address, listening_socket
from sixfour.web import limits
from sixfour.web.access import (
    ACCESS_CONTROL,
    IS_LOCAL,
    TABLE_PREFIX,
    Access,
    AccessControl,
    require,
    visitor,
)
from sixfour.web.frame import ACCESS_BY_PATH
from sixfour.web.guards import VIEWING_TURNS, guarded_app
from sixfour.web.pages import render, static_file

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

ADDRESS_CHECK_S = 5
_READ_ONLY = (Access.ANYONE, Access.VIEW)


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler
    access: Access
    largest: int

    async def answer(self, request: web.Request) -> web.StreamResponse:
        require(request, self.access)
        if self.largest != limits.LARGEST_REQUEST:
            request = request.clone(client_max_size=self.largest)
        if self.access is not Access.VIEW or visitor(request).organiser:
            return await self.handler(request)
        turns = request.app[VIEWING_TURNS]
        await turns.begin()
        try:
            return await self.handler(request)
        finally:
            turns.end()


class _Listener(NamedTuple):
    address: str
    port: int
    closing: AsyncExitStack

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}/"


class Site:
    """Add the routes, then `open`. Of two routes with one path, the first that was added wins."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.overview = Overview(hub)
        self.access_control = AccessControl(hub)
        self.routes: list[Route] = []
        self.url = ""
        self.lan: Latest[str | None] = Latest(None)  # `lan_url`, for those who follow it
        self._port = 0
        self._local: _Listener | None = None
        self._network: _Listener | None = None
        self._opening = asyncio.Lock()
        self.get("/static/{name:.+}", _send_static, Access.ANYONE)

    def get(self, path: str, handler: Handler, access: Access) -> None:
        self._add(Route("GET", path, handler, access, limits.LARGEST_REQUEST))

    def post(
        self, path: str, handler: Handler, access: Access, largest: int = limits.LARGEST_REQUEST
    ) -> None:
        if access in _READ_ONLY:
            raise ValueError(f"{path} would let the network change something with no link")
        self._add(Route("POST", path, handler, access, largest))

    def page(self, path: str, template: str, access: Access) -> None:
        """Serve a template that needs no values."""

        async def send(request: web.Request) -> web.StreamResponse:
            return render(request, template)

        self.get(path, send, access)

    @property
    def lan_url(self) -> str | None:
        return self.lan.value

    @property
    def public_url(self) -> str:
        """The address to give to others."""
        return self.lan_url or self.url

    def table_link(self, table: Table) -> str:
        return f"{self.public_url}t/{table.secret}/"

    def organiser_link(self) -> str:
        return f"{self.public_url}o/{self.hub.organiser_secret()}"

    async def open(self, port: int) -> None:
        self._local = await self._listen(LOOPBACK, port, local=True)
        self._port, self.url = port, self._local.url
        self.hub.control.advertise(self.url)

    async def open_lan(self, address: str | None = None, view: bool = False) -> None:
        """Links work on the network from now on, and with `view` anyone there sees the scores."""
        async with self._opening:
            if address is not None or not self._network:
                await self._move_to(lan_address(address))
                if address is None:
                    self.hub.spawn(self._follow_address())
        self.access_control.lan_may_view |= view

    async def aclose(self) -> None:
        for listener in filter(None, (self._network, self._local)):
            await listener.closing.aclose()

    def _add(self, route: Route) -> None:
        if route.access in (Access.TABLE, Access.SETUP):
            route = route._replace(path=TABLE_PREFIX + route.path)
        if not any(route[:2] == earlier[:2] for earlier in self.routes):
            self.routes.append(route)

    async def _move_to(self, address: str) -> None:
        old = self._network
        if not old or old.address != address:
            self._network = await self._listen(address, self._port, local=False)
            self.lan.set(self._network.url)
            if old:
                await old.closing.aclose()

    async def _follow_address(self) -> None:
        """Move only once the address is lost. A VPN changes the route, and no phone is on it."""
        while True:
            await asyncio.sleep(ADDRESS_CHECK_S)
            async with self._opening:
                if self._network and not is_own_address(self._network.address):
                    with suppress(SixfourError):  # it is on no network just now
                        await self._move_to(lan_address(None))
                        self.hub.say(f"Now at {self.lan_url}, so phones need new QR codes.")

    async def _listen(self, address: str, port: int, local: bool) -> _Listener:
        app = guarded_app(address)
        app[ACCESS_CONTROL], app[IS_LOCAL] = self.access_control, local
        app[ACCESS_BY_PATH] = {each.path: each.access for each in self.routes}
        app.add_routes(web.route(each.method, each.path, each.answer) for each in self.routes)
        runner = web.AppRunner(
            app,
            access_log=None,  # it would hold the links
            auto_decompress=False,
            keepalive_timeout=limits.IDLE_S,
            lingering_time=1,
            shutdown_timeout=0.1,
        )
        async with AsyncExitStack() as closing:
            listener = closing.enter_context(listening_socket(address, port))
            await runner.setup()
            closing.push_async_callback(runner.cleanup)
            assert runner.server
            accept = runner.server if local else limits.ConnectionLimit(runner.server)
            server = await asyncio.get_running_loop().create_server(
                accept, sock=listener, backlog=limits.MOST_CONNECTIONS
            )
            closing.callback(server.close)
            return _Listener(address, listener.getsockname()[1], closing.pop_all())


async def _send_static(request: web.Request) -> web.StreamResponse:
    return static_file(request.match_info["name"])
