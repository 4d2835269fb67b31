"""`sixfour party` and its demo."""

import tempfile
from pathlib import Path

from sixfour.browser import open_browser
from sixfour.device.hubs import main_hub
from sixfour.errors import SixfourError
from sixfour.hub.hub import Hub
from sixfour.listening import other_addresses_advice
from sixfour.text.terminal import console
from sixfour.web.party import director_of
from sixfour.web.serve import running_site
from sixfour.web.site import Site


async def serve(web_port: int, lan_address: str | None, browser: bool) -> None:
    if other := main_hub():
        console().print(f"sixfour is running already. The organiser's page is {other.url}party/run")
        return
    async with running_site(Hub(main=True), web_port) as site:
        if not site.hub.is_main:
            raise SixfourError(f"another sixfour is using {site.hub.folder}, or it is read-only")
        try:
            await site.open_lan(lan_address)
        except SixfourError as error:
            if lan_address is not None:
                raise
            console().print(f"No network ({error}). Devices on USB and paper tables work without.")
        _say_where(site, browser)
        await site.hub.wait()


async def demo(web_port: int, lan_address: str | None, speed: float, browser: bool) -> None:
    """In a folder of its own, so that the real history gets none of it."""
    from sixfour.party.demo import Demo

    with tempfile.TemporaryDirectory(prefix="sixfour-demo-", ignore_cleanup_errors=True) as folder:
        hub = Hub(Path(folder), main=True)
        async with running_site(hub, web_port, devices=False) as site:
            if lan_address is not None:
                await site.open_lan(lan_address)
            _say_where(site, browser)
            await Demo(director_of(site), speed, hub.say).play()
            hub.say("The night is over. Its pages stay up until Ctrl-C.")
            await hub.wait()


def _say_where(site: Site, browser: bool) -> None:
    out = console()
    out.print(f"Organiser:  {site.url}party/run")
    out.print(f"TV:         {site.public_url}party/tv")
    out.print(f"Players:    {site.public_url}party")
    if advice := site.lan_url and other_addresses_advice(site.lan_url):
        out.print(advice)
    out.print("Ctrl-C stops it.")
    if browser:
        open_browser(f"{site.url}party/run")
