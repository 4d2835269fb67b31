"""Runs a hub with its pages. `sixfour serve` is that, and nothing more."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager, suppress

from sixfour.browser import open_browser
from sixfour.device.hubs import main_hub
from sixfour.hub.hub import LOOKING, Hub
from sixfour.hub.links.plugging import PortFollower
from sixfour.hub.table import Table
from sixfour.qr import terminal_qr
from sixfour.tables import Kind
from sixfour.text.terminal import console, printable
from sixfour.web.features import FEATURES
from sixfour.web.site import Site

Feature = Callable[[Site], None]


@asynccontextmanager
async def running_site(
    hub: Hub,
    web_port: int,
    port: str | None = None,
    extra: Sequence[Feature] = (),
    devices: bool = True,
) -> AsyncIterator[Site]:
    """With `devices` the hub follows the scorekeeper on `port`, or else all that it can find."""
    async with hub, aclosing(Site(hub)) as site:
        hub.on_notice.append(_print_notice)
        for install in dict.fromkeys((*extra, *FEATURES)):
            install(site)
        if devices:
            hub.spawn(PortFollower(hub, port).run())
        await site.open(web_port)
        yield site


def _print_notice(notice: str) -> None:
    with suppress(OSError):  # the tables play on, even if nobody reads the output any more
        console().print(printable(notice))


async def serve(
    port: str | None, web_port: int, lan: bool, lan_address: str | None, browser: bool
) -> None:
    out = console()
    async with running_site(Hub(main=not port), web_port, port) as site:
        if lan:
            await site.open_lan(lan_address, view=True)
        out.print(f"Scoreboard:  {site.url}")
        if site.lan_url:
            out.print(f"Read-only:   {site.lan_url}")
            out.print(terminal_qr(site.lan_url, out.options.ascii_only))
        if not (port or site.hub.is_main) and (other := main_hub()):
            out.print(f"Phone tables and Wi-Fi stay with the sixfour at {other.url}")
        out.print("Ctrl-C stops it.")
        if browser:
            open_browser(site.url)
        report_tables(site.hub)
        await site.hub.wait()


def report_tables(hub: Hub) -> None:
    """Say in the terminal when a device comes or goes, and why there is none."""
    reported: dict[str, str | None] = {}

    def report(table: Table) -> None:
        gone = table.state.gone
        if table.state.game and table.kind is not Kind.PHONE and reported.get(table.id, "") != gone:
            reported[table.id] = gone
            where = f" at {table.name}" if len(hub.on_show()) > 1 else ""
            hub.say(f"No scorekeeper{where}: {gone}" if gone else f"Following the game{where}.")

    async def report_absence() -> None:
        async for absence in hub.absence.follow():
            if absence != LOOKING and not hub.on_show():
                hub.say(f"No scorekeeper: {absence}")

    hub.on_change.append(report)
    for table in hub.on_show():
        report(table)
    hub.spawn(report_absence())
