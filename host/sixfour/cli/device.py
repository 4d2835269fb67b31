"""Commands that talk to a running scorekeeper."""

import json
import time
from typing import Annotated

import typer

from euchre import Game, Rules
from euchre.presets import PRESETS, changes_between, with_preset
from euchre.rules import read_changes, write_changes
from sixfour.cli.options import Json, Port, Table
from sixfour.device.discovery import connect
from sixfour.errors import SixfourError, UserError
from sixfour.text import english
from sixfour.text import status as status_text
from sixfour.text.rules import consequences, rule_changes
from sixfour.text.terminal import console, printable

app = typer.Typer()

_PRESET_NAMES = ", ".join(name for name, _, _ in PRESETS)


@app.command()
def status(port: Port = None, table: Table = None, as_json: Json = False) -> None:
    """Show the score, trump and dealer."""
    with connect(port, table) as link:
        reply = link.ask("status")
    print(json.dumps(reply) if as_json else printable(status_text.status(reply)))


@app.command()
def rules(
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Start from a preset: {_PRESET_NAMES}.")
    ] = None,
    port: Port = None,
    table: Table = None,
    as_json: Json = False,
) -> None:
    """List the house rules with their meanings, or change some."""
    wanted = write_changes(read_changes(" ".join(changes or [])))
    if preset is not None:
        with_preset(Rules(), preset)  # a wrong name is refused before any device is looked for
    with connect(port, table) as link:
        game = Game.restore(link.ask("status")["snapshot"])
        if preset is not None:
            wanted = changes_between(game.rules, with_preset(game.rules, preset).amend(wanted))
        _check_known(wanted, link.ask("rules")["rules"])
        values = link.ask("rules", set=wanted)["rules"]
        warnings = status_text.storage_warnings(link.ask("status"))
    new = game.rules.amend(wanted)
    if as_json:
        print(json.dumps(values))
    else:
        console().print(status_text.rules_table(values), soft_wrap=False)
        if changes or preset is not None:
            changed = rule_changes(game.rules, new) or ["Nothing changed."]
            print(*changed, *consequences(game, new, {}), sep="\n")
    for warning in warnings:
        console(stderr=True).print(warning)


def _check_known(changes: str, known: dict[str, object]) -> None:
    for name in read_changes(changes):
        if name not in known:
            raise UserError(f"this scorekeeper's firmware has no {name}; run `sixfour flash` first")


@app.command()
def press(
    seat: Annotated[str, typer.Argument(metavar="SEAT", help="N, E, S or W.")],
    key: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY", help="spades, hearts, diamonds, clubs, alone, won, all5, undo."
        ),
    ],
    hold: Annotated[bool, typer.Option("--hold", help="Hold the key, for its second job.")] = False,
    port: Port = None,
    table: Table = None,
) -> None:
    """Press a key on a pod, as a player would."""
    from sixfour.sim.script import parse_press

    seat, name, held = parse_press([seat, *key])
    with connect(port, table) as link:
        refused = link.ask("press", seat=seat, key=name, hold=hold or held)["refused"]
        if refused:
            raise SixfourError(f"refused: {refused}")
        reply = link.ask("status")
    if undone := reply.get("undone") if name == "undo" and not (hold or held) else None:
        game = Game.restore(reply["snapshot"])
        event = english.undo_event(game, undone)
        print(english.taken_back(event, game, status_text.LETTERS))
    print(printable(status_text.status(reply)))


@app.command()
def selftest(port: Port = None, table: Table = None) -> None:
    """Check each pod's lights and keys, and their order round the table."""
    with connect(port, table) as link:
        layout = link.ask("hello").get("layout")
        report, asked = link.ask("selftest", start=True), None
        try:
            while report["state"] == "running":
                if report["asking"] != asked:
                    asked = report["asking"]
                    print(status_text.selftest_prompt(asked), flush=True)
                time.sleep(0.1)
                report = link.ask("selftest")
        except KeyboardInterrupt:
            report = link.ask("selftest", stop=True)
    for fault in report["faults"]:
        print(printable(status_text.selftest_fault(fault, layout)))
    if report["state"] != "done":
        raise SixfourError("the self-test was stopped before its end")
    if report["faults"]:
        raise typer.Exit(1)
    print("All the pods work, and they sit in the right order.")
