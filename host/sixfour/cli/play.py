"""The command that lets phones keep score."""

from typing import Annotated

import typer

from sixfour.cli.options import USUAL_WEB_PORT, Lan, LanAddress, Table, WebPort
from sixfour.errors import UserError

app = typer.Typer()


@app.command()
def play(
    table: Table = None,
    new: Annotated[
        str | None, typer.Option(metavar="NAME", help="Add a phone table of this name.")
    ] = None,
    lan: Lan = False,
    lan_address: LanAddress = None,
    web_port: WebPort = USUAL_WEB_PORT,
    browser: Annotated[bool, typer.Option(help="Show the QR code in a browser too.")] = True,
) -> None:
    """Keep score from phones: show a QR code for a phone table, or for a device's."""
    from sixfour.web.phone import play
    from sixfour.web.phone.routes import PlayRequest

    if table is not None and new is not None:
        raise UserError("give --table for a table that exists, or --new for another, not both")
    play.play(PlayRequest(table, new, lan_address, lan), web_port, browser)
