"""The command that lists, prints and checks layouts."""

from typing import Annotated

import typer

from sixfour.text.terminal import console

app = typer.Typer()


@app.command()
def layout(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME|FILE]", help="A built-in one to print, or a file to check."),
    ] = None,
) -> None:
    """List the built-in layouts of parts and pins, print one to edit, or check a file."""
    from sixfour import layouts

    if name is None:
        for each in layouts.BUILT_IN:
            summary = layouts.built_in_text(each).splitlines()[0].removeprefix("# ")
            console().print(f"{each:11}{summary}")
        console().print("To make your own: sixfour layout four-pods > mine.toml")
    elif name.lower() in layouts.BUILT_IN:
        print(layouts.built_in_text(name.lower()), end="")
    else:
        checked = layouts.load(name)
        console().print(f"{checked.name} is a valid layout, with these pins:")
        for wire in sorted(checked.wires(), key=lambda wire: wire.gpio):
            console().print(f"  GP{wire.gpio:<3}{wire}")
