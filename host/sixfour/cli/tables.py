"""Commands for the tables that this computer knows: their names and their links."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.cli.options import Json, LanAddress
from sixfour.errors import SixfourError
from sixfour.paths import data_folder
from sixfour.tables import KIND_WORDS, table_named
from sixfour.text.terminal import console, printable

if TYPE_CHECKING:
    from sixfour.hub.registry import Registry

app = typer.Typer()
tables_app = typer.Typer()
app.add_typer(tables_app, name="tables")

Name = Annotated[str, typer.Argument(metavar="TABLE", help="Its name, or 3 for 'Table 3'.")]
Replace = Annotated[
    bool, typer.Option("--replace", help="Make a new link. The old one stops working at once.")
]


@tables_app.callback(invoke_without_command=True)
def tables(context: typer.Context, as_json: Json = False) -> None:
    """List the tables, rename one, or show or replace a link."""
    if context.invoked_subcommand:
        return
    from rich.table import Table

    from sixfour.device.hubs import offered_tables, running_hubs

    followed = {table.id for table in offered_tables(running_hubs())}
    records = _registry().tables
    if as_json:
        rows = [
            {"id": each.id, "name": each.name, "kind": each.kind, "connected": each.id in followed}
            for each in records
        ]
        print(json.dumps({"tables": rows}))
    elif records:
        listing = Table("table", "kind", "now", box=None, pad_edge=False)
        for each in records:
            now = "connected" if each.id in followed else "not connected"
            listing.add_row(printable(each.name), KIND_WORDS[each.kind], now)
        console().print(listing, soft_wrap=False)
    else:
        print("No tables yet. `sixfour serve` finds devices; `sixfour play` makes a phone table.")


@tables_app.command()
def rename(table: Name, name: str) -> None:
    """Give a table another name."""
    registry = _registry()
    registry.rename(table_named(table, registry.tables).id, name)
    _tell_hubs()
    print("Renamed.")


@tables_app.command()
def forget(table: Name) -> None:
    """Drop a table's name and link. Its games stay in the history."""
    registry = _registry()
    registry.forget(table_named(table, registry.tables).id)
    _tell_hubs()
    print("Forgotten.")


@tables_app.command()
def link(table: Name, replace: Replace = False, lan_address: LanAddress = None) -> None:
    """Show the link that puts a phone at a table."""
    registry = _registry()
    table_id = table_named(table, registry.tables).id
    if replace:
        registry.replace_secret(table_id)
    _show_link(table_id, replace, lan_address)


@tables_app.command()
def organiser(replace: Replace = False, lan_address: LanAddress = None) -> None:
    """Show the link that lets a phone change every table, and correct the history."""
    if replace:
        _registry().replace_organiser_secret()
    _show_link(None, replace, lan_address)


def _registry() -> "Registry":
    from sixfour.hub.registry import Registry

    return Registry(data_folder())


def _tell_hubs() -> None:
    """Each would notice within a second, but the next command may come sooner."""
    from contextlib import suppress

    from sixfour.device.hubs import HubGone, running_hubs

    for hub in running_hubs():
        with suppress(HubGone):
            hub.call("reload", None, type(None))


def _show_link(table_id: str | None, replaced: bool, address: str | None) -> None:
    from sixfour.device.hubs import offered_tables, running_hubs
    from sixfour.qr import terminal_qr

    _tell_hubs()
    if replaced:
        print("The old link no longer works.")
    with_pages = [hub for hub in running_hubs() if hub.url]
    if not with_pages:
        if replaced:
            return
        raise SixfourError("links need a running hub: start `sixfour serve` first")
    holders = {table.id: hub for table, hub in offered_tables(with_pages).items()}
    hub = holders.get(table_id or "", with_pages[0])
    url = hub.call("link", {"table": table_id, "address": address}, str)
    out = console()
    out.print(url)
    out.print(terminal_qr(url, out.options.ascii_only))
