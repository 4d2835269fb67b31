"""`sixfour play`: a table's QR code, from the hub that is running or else from one of its own."""

from sixfour.browser import open_browser
from sixfour.device.hubs import main_hub
from sixfour.errors import SixfourError
from sixfour.hub.hub import Hub
from sixfour.hub.running import run_until_stopped
from sixfour.qr import terminal_qr
from sixfour.text.terminal import console, printable
from sixfour.web.phone.routes import Invitation, PlayRequest, invite
from sixfour.web.serve import report_tables, running_site


def play(wanted: PlayRequest, web_port: int, browser: bool) -> None:
    if running := main_hub():
        _show(running.call("play", wanted, Invitation), browser)
        console().print("The sixfour that is already running keeps the score.")
    else:
        run_until_stopped(_host(wanted, web_port, browser))


async def _host(wanted: PlayRequest, web_port: int, browser: bool) -> None:
    async with running_site(Hub(main=True), web_port) as site:
        if not site.hub.is_main:
            raise SixfourError(
                f"cannot keep tables in {site.hub.folder}: it cannot be written to, or another"
                " sixfour has just started there"
            )
        _show(await invite(site, wanted), browser)
        console().print("Keep this computer awake. Ctrl-C stops it, and the game is kept.")
        report_tables(site.hub)
        await site.hub.wait()


def _show(invitation: Invitation, browser: bool) -> None:
    out = console()
    out.print(printable(f"{invitation.table}: scan this with a phone on the same Wi-Fi."))
    out.print(terminal_qr(invitation.link, out.options.ascii_only))
    out.print(f"Link:        {invitation.link}")
    out.print(f"Scoreboard:  {invitation.scoreboard}")
    if invitation.others:
        out.print(printable(f"For another table's code, add --table: {invitation.others}."))
    if browser:
        open_browser(invitation.qr_page)
