"""Commands that set up and check the board."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.cli.options import Port, Table
from sixfour.errors import DeviceError, SixfourError, UserError
from sixfour.text.terminal import console, printable

if TYPE_CHECKING:
    from sixfour.device.flash.install import Reporter

app = typer.Typer()


@app.command()
def flash(
    port: Port = None,
    table: Table = None,
    image_file: Annotated[
        str | None,
        typer.Option(
            "--micropython",
            metavar="FILE.uf2",
            help="Load this MicroPython first: on a blank board in BOOTSEL mode, or as an update.",
        ),
    ] = None,
    layout_name: Annotated[
        str | None,
        typer.Option(
            "--layout",
            metavar="NAME|FILE",
            help="Install this layout. See `sixfour layout`. Without it, the board keeps its own.",
        ),
    ] = None,
    source: Annotated[
        bool, typer.Option("--source", help="Also install plain files, which Thonny can edit.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Go on after a warning, without asking.")
    ] = False,
) -> None:
    """Install the firmware on a Pico. Its games are synced first, and kept."""
    from rich.progress import Progress

    from sixfour import layouts
    from sixfour.device.discovery import port_of
    from sixfour.device.flash import bundle, install, micropython, origin
    from sixfour.device.hubs import borrowed_ports

    image = None if image_file is None else micropython.read_image(image_file)
    layout = None if layout_name is None else layouts.load(layout_name)
    port = port if table is None else port_of(table)
    out, firmware = console(), bundle.build(editable=source)
    out.print(printable("\n".join(origin.describe())))
    if firmware.compiled:
        out.print(
            f"Compiled {len(firmware.files)} modules. The board gets {firmware.size // 1024} KB."
        )
    else:
        out.print(
            f"mpy-cross does not run on this computer, so the board gets {firmware.size // 1024} KB"
            " of source. It will work the same, but take some seconds to start."
        )
    progress = Progress(console=out, transient=True, disable=not out.is_terminal)
    copying = progress.add_task("Copying", total=firmware.size)

    def copied(count: int) -> None:
        progress.start()  # not sooner, since it would draw over a question
        progress.advance(copying, count)

    report = install.Reporter(
        say=lambda text: out.print(printable(text)),
        copied=copied,
        confirm=lambda warning, usual: _confirm(warning, usual, yes),
    )
    with borrowed_ports(port):
        synced = False
        if not (image and micropython.in_bootsel(port)):
            port = install.board_port(port)
            synced = _sync_first(port, report)
        if image:
            port = micropython.load(image, port, report, synced)
        try:
            build = install.flash(firmware, port, report, synced, layout)
        finally:
            progress.stop()
    out.print(f"The scorekeeper is running build {build}.")
    if source:
        out.print("Its modules are in /scorekeeper and /euchre. Edit one, and restart the board.")


@app.command(hidden=True)
def dev(port: Port = None) -> None:
    """Run this firmware on a Pico without installing it. This is `make dev`."""
    from sixfour.device.flash import install, mount
    from sixfour.device.hubs import borrowed_ports

    out = console()

    def show(printed: bytes) -> None:
        text = printed.translate(None, b"\r\x04").decode("ascii", "backslashreplace")
        print(printable(text), end="", flush=True)

    with borrowed_ports(port):
        try:
            mount.run(install.board_port(port), lambda text: out.print(printable(text)), show)
        except KeyboardInterrupt:
            out.print("Stopped. The board is restarting into its installed firmware.")


def _sync_first(port: str, report: "Reporter") -> bool:
    """Returns whether this computer now has the board's games. Flashing goes on either way."""
    from scorekeeper.storage.logfiles import FORMAT
    from sixfour import history
    from sixfour.device.flash.locate import greet

    stored_format = FORMAT
    try:
        if not (link := greet(port)):
            return False
        with link, history.Database() as db:
            stored_format = link.hello.get("format", FORMAT)
            report.say("Syncing its games to the history.")
            for notice in history.Syncer.greeted(db, link.hello).sync(link).notices:
                report.say(f"Note: {notice}.")
        synced = True
    except SixfourError as error:
        report.say(f"Its games could not be synced: {error}")
        synced = False
    warning = "A later release wrote the board's log. This one will set it aside, and start at 0-0."
    if stored_format > FORMAT and not report.confirm(warning, False):
        raise UserError("nothing was changed. To install this older release, add --yes")
    return synced


def _confirm(warning: str, usual: bool, yes: bool) -> bool:
    console(stderr=True).print(f"Warning: {printable(warning)}")
    if yes or not (sys.stdin and sys.stdin.isatty()):
        return yes or usual
    return typer.confirm("Go on?", default=usual)


@app.command()
def doctor(
    port: Port = None,
    table: Table = None,
    clear_crash: Annotated[
        bool, typer.Option("--clear-crash", help="Forget the last crash, after showing it.")
    ] = False,
) -> None:
    """Check the port, permissions, versions, storage, Wi-Fi and extras, and show the last crash."""
    from rich.text import Text

    from sixfour.device.discovery import port_of
    from sixfour.device.doctor import Verdict, examine
    from sixfour.device.hubs import borrowed_ports

    port = port if table is None else port_of(table)
    out = console()
    styles = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAULT: "bold red"}
    faults = 0
    with borrowed_ports(port):
        for finding in examine(port, clear_crash):
            faults += finding.verdict is Verdict.FAULT
            detail = printable(finding.detail).replace("\n", "\n" + " " * 20)
            verdict = Text(f"{finding.verdict.value:7}", styles[finding.verdict])
            out.print(Text.assemble(verdict, f"{finding.subject:13}{detail}"))
    if faults:
        raise typer.Exit(DeviceError.exit_status)
