"""Commands that follow a game as it is played: serve and watch."""

import sys
from typing import Annotated

import typer

from sixfour.cli.options import USUAL_WEB_PORT, Lan, Port, Table, WebPort

app = typer.Typer()


@app.command()
def serve(
    port: Port = None,
    lan: Lan = False,
    lan_address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="As --lan, on this one of the computer's addresses."),
    ] = None,
    web_port: WebPort = USUAL_WEB_PORT,
    browser: Annotated[
        bool, typer.Option(help="Open the scoreboard in a browser, when run at a terminal.")
    ] = True,
) -> None:
    """Show every table's scoreboard and the statistics in a browser, and keep the games."""
    from sixfour.hub.running import run_until_stopped
    from sixfour.web import serve

    lan, browser = lan or lan_address is not None, browser and sys.stdout.isatty()
    run_until_stopped(serve.serve(port, web_port, lan, lan_address, browser))


@app.command()
def watch(
    port: Port = None,
    table: Table = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each change.")
    ] = False,
) -> None:
    """Show the scoreboard in this terminal, and keep the games."""
    from sixfour.hub import screen
    from sixfour.hub.running import run_until_stopped

    run_until_stopped(screen.watch(None if table else port, table, as_json))
