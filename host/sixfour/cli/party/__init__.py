"""`sixfour party`: with no command it serves the pages, and its commands do all that they do.

Each imports the night's code when it runs, so that other commands start without it.
"""

import sys
from typing import Annotated

import typer

from sixfour.cli.options import USUAL_WEB_PORT, LanAddress, WebPort
from sixfour.cli.party import nights, players, results, rounds
from sixfour.cli.party.common import Party
from sixfour.errors import UserError

app = typer.Typer()
party_app = typer.Typer()
app.add_typer(party_app, name="party")
for module in (nights, rounds, players, results):
    party_app.add_typer(module.app)


@party_app.callback(invoke_without_command=True)
def party(
    context: typer.Context,
    demo: Annotated[
        bool, typer.Option("--demo", help="Watch a made-up night, with no hardware.")
    ] = False,
    speed: Annotated[float, typer.Option(min=0.1, metavar="N", help="Of the demo.")] = 1,
    lan_address: LanAddress = None,
    web_port: WebPort = USUAL_WEB_PORT,
    browser: Annotated[
        bool, typer.Option(help="Open the organiser's page, when run at a terminal.")
    ] = True,
    party: Party = None,
) -> None:
    """Run a euchre night at many tables. With no command, serve its pages."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"party": party} if party else {}}
        return
    if party:
        raise UserError("--party goes with a command; the pages list every night under All nights")
    from sixfour.hub.running import run_until_stopped
    from sixfour.web.party import serve

    browser = browser and sys.stdout.isatty()
    if demo:
        run_until_stopped(serve.demo(web_port, lan_address, speed, browser))
    else:
        run_until_stopped(serve.serve(web_port, lan_address, browser))
