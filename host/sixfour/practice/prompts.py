"""Talking to one player in a terminal."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from rich.text import Text

from sixfour.text.terminal import console, printable

INTERRUPTED = 130  # the shell's status for Ctrl-C

_CARD = re.compile(r"\b(7|8|9|10|J|Q|K|A)([SHDC])\b")
_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Quit(Exception):
    """The player typed `quit`, or the input ended."""


def say(line: str = "", style: str = "") -> None:
    """Print a line. Its cards get their signs and colours, where the terminal has them."""
    terminal = console()
    line = printable(line)
    if terminal.encoding.startswith("utf"):
        line = _CARD.sub(lambda card: card[1] + _SIGNS[card[2]], line)
    text = Text(line.encode(terminal.encoding, "replace").decode(terminal.encoding), style)
    text.highlight_regex(r"\w+[♥♦]", "bold red")
    text.highlight_regex(r"\w+[♠♣]", "bold")
    terminal.print(text, soft_wrap=not terminal.is_terminal)


def ask() -> str:
    """The player's next line, in lower case."""
    try:
        answer = " ".join(input("> ").replace("\ufeff", "").lower().split())
    except (EOFError, RuntimeError):  # the second if there is no standard input at all
        say()
        raise Quit from None
    if answer in ("q", "quit", "exit"):
        raise Quit
    return answer


@contextmanager
def until_quit() -> Iterator[None]:
    """Let the player leave at any time."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        yield
    except Quit:
        pass
    except KeyboardInterrupt:
        say()
        raise typer.Exit(INTERRUPTED) from None
