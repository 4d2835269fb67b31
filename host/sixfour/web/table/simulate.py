"""`sixfour sim`: the firmware, its serial port and the pages, for as long as it runs."""

import random
import tempfile
from functools import partial
from pathlib import Path

from sixfour.browser import open_browser
from sixfour.hub.hub import LOOKING, Hub
from sixfour.hub.running import together
from sixfour.layouts import Layout
from sixfour.sim import radio
from sixfour.sim.flashes import kept_flash
from sixfour.sim.performer import perform
from sixfour.sim.realtime import RealTime
from sixfour.sim.socket_port import socket_port
from sixfour.sim.table import Table
from sixfour.text.terminal import console, printable
from sixfour.web.serve import running_site
from sixfour.web.site import Site
from sixfour.web.table import routes as table


async def simulate(web_port: int, browser: bool, demo: bool, layout: Layout) -> None:
    """A demo has a data folder of its own, so other commands neither find it nor keep its games."""
    with tempfile.TemporaryDirectory(prefix="sixfour-") if demo else kept_flash() as folder:
        flash = Path(folder, "flash") if demo else Path(folder)
        flash.mkdir(exist_ok=True)
        live = RealTime(Table(str(flash), None if demo else radio.network(), layout.as_dict()))
        hub, pods = Hub(Path(folder) if demo else None), partial(table.install, live=live)
        async with socket_port(live) as port, running_site(hub, web_port, port, [pods]) as site:
            hub.spawn(live.run())
            await together(hub.wait(), _until_followed(site))
            console().print(f"Virtual table:  {site.url}")
            console().print(f"Serial port:    {port}")
            console().print(f"Flash:          {'not kept' if demo else printable(str(flash))}")
            found = "need it as --port" if demo else "find it, unless a real device is plugged in"
            console().print(f"Other commands {found}. Ctrl-C stops.")
            if browser:
                open_browser(site.url)
            if demo:
                hub.spawn(perform(live, random.randrange(1 << 30)))
            await hub.wait()


async def _until_followed(site: Site) -> None:
    async for view in site.overview.chosen.follow():
        if view.gone != LOOKING:
            return
