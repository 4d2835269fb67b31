"""The `sixfour` command. Each module here holds a few related commands, one function each."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from euchre import EuchreError
from sixfour import __version__
from sixfour.cli import board, cards, device, history, layout, live, party, play, sim, tables, wifi
from sixfour.errors import SixfourError, UserError
from sixfour.text.terminal import printable

app = typer.Typer(
    help="Keep score at euchre: set up, simulate and read the sixfour scorekeeper.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (play, sim, device, board, layout, wifi, live, tables, history, party, cards):
    app.add_typer(module.app)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"sixfour {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.freeze()  # what is imported is never garbage, and searching it slows a short command
    if not sys.stdout:
        sys.exit("sixfour: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for a name that the terminal cannot show
    try:
        try:
            app(prog_name="sixfour")
        finally:
            sys.stdout.flush()  # so that a full disk is reported like any other failure
    except (SixfourError, EuchreError) as error:
        print(f"sixfour: {printable(str(error))}", file=sys.stderr)
        sys.exit(getattr(error, "exit_status", UserError.exit_status))
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # `| head` has simply seen enough
            print(f"sixfour: {printable(str(error))}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would retry the output at exit
        sys.exit(SixfourError.exit_status)
