"""The simulator's command."""

import json
from typing import Annotated

import typer

from sixfour.cli.options import USUAL_WEB_PORT, WebPort
from sixfour.errors import UserError
from sixfour.text.terminal import console

app = typer.Typer()


@app.command()
def sim(
    script: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Play a key script and stop; - is standard input."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="With --script: print one JSON object.")
    ] = False,
    demo: Annotated[
        bool, typer.Option("--demo", help="Watch the computer play. Nothing is kept.")
    ] = False,
    layout: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="The parts and pins: see `sixfour layout`."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="With --script: its encoding, such as cp1250."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in a browser.")] = True,
    web_port: WebPort = USUAL_WEB_PORT,
) -> None:
    """Run the firmware on a virtual table, with no hardware."""
    from sixfour import layouts

    chosen = None if layout is None else layouts.load(layout)
    if script is not None:
        if demo:
            raise UserError("--script and --demo both press the keys; choose one")
        from sixfour.sim.report import describe, play_file

        result = play_file(script, encoding, chosen)
        console().print(json.dumps(result) if as_json else describe(result))
    elif as_json:
        raise UserError("--json needs --script. For a running table, use `sixfour status --json`")
    elif encoding:
        raise UserError("--encoding needs --script")
    elif demo and chosen and len(chosen.pods) < 4:
        raise UserError(f"--demo needs a pod at every seat, and {chosen.name} has fewer")
    else:
        from sixfour.hub.running import run_until_stopped
        from sixfour.web.table.simulate import simulate

        run_until_stopped(simulate(web_port, browser, demo, chosen or layouts.load("four-pods")))
