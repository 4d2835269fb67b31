"""The scoreboard in a terminal, for `sixfour watch`."""

import json

from rich.align import Align
from rich.console import Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from scorekeeper.pods import glyphs
from sixfour.hub.feed import status_fields
from sixfour.hub.hub import Hub
from sixfour.hub.links.plugging import PortFollower
from sixfour.hub.overview import Overview
from sixfour.hub.running import together
from sixfour.hub.view import BoardView, GameView
from sixfour.latest import Latest
from sixfour.text import english
from sixfour.text.hands import HandLine
from sixfour.text.terminal import console, printable

_COLOURS = ("yellow", "cyan", "magenta")
# Which of a pod's segments, a to g, fill each cell of a big digit.
_BIG_DIGIT = (
    ("af", "a", "ab"),
    ("f", "", "b"),
    ("feg", "g", "bcg"),
    ("e", "", "c"),
    ("ed", "d", "cd"),
)
_ROWS_ABOVE_HANDS = 19


async def watch(port: str | None, table: str | None, as_json: bool) -> None:
    async with Hub() as hub:
        hub.spawn(PortFollower(hub, port, one_table=True, name=table).run())
        views = Overview(hub, name=table).chosen
        show = _print_json if as_json else _redraw if console().is_terminal else _print_lines
        await together(hub.wait(), show(views))


async def _redraw(views: Latest[BoardView]) -> None:
    terminal = console()
    terminal.soft_wrap = False
    with Live(console=terminal, screen=True, refresh_per_second=1) as live:
        async for view in views.follow():
            room = max(1, terminal.height - _ROWS_ABOVE_HANDS)
            live.update(draw(view, room, terminal.options.ascii_only), refresh=True)


async def _print_json(views: Latest[BoardView]) -> None:
    printed = None
    async for view in views.follow():
        if (line := json.dumps(status_fields(view))) != printed:
            print(printed := line, flush=True)


async def _print_lines(views: Latest[BoardView]) -> None:
    """Into a pipe or a file: a line for each change."""
    printed = None
    async for view in views.follow():
        if (line := summary(view)) != printed:
            console().print(printed := line)


def summary(view: BoardView) -> str:
    if view.gone or not view.game:
        return printable(f"No scorekeeper: {view.gone}")
    game = view.game
    scores = ", ".join(
        f"{english.side(side, view.players)} {game.scores[side]}" for side in game.sides
    )
    parts = (scores, f"{game.headline}: {game.detail}", view.warning)
    return printable(". ".join(filter(None, parts)))


def draw(view: BoardView, most_hands: int, ascii_only: bool = False) -> RenderableType:
    parts: list[RenderableType] = []
    if view.gone:
        parts.append(Panel(_text(view.gone), title="No scorekeeper", style="bold white on red"))
    if game := view.game:
        sides = Table.grid(expand=True)
        for _ in game.sides:
            sides.add_column(ratio=1)
        block = "##" if ascii_only else "██"
        sides.add_row(*(_side(view, game, place, block) for place in range(len(game.sides))))
        parts += [_text(game.headline, "bold"), _text(game.detail), sides]
        notes = (view.next_game, ". ".join(game.house_rules))
        parts += [_text(note, "dim") for note in notes if note]
        parts.append(Align.center(_hands(view.hands[-most_hands:], game.sides)))
    if view.warning:
        parts.append(_text(view.warning, "red"))
    return Group(*parts)


def _side(view: BoardView, game: GameView, place: int, block: str) -> Panel:
    side, colour = game.sides[place], "dim" if view.gone else _COLOURS[place]
    players = [
        _text(
            english.player(seat, view.players) + "".join(f" ({role})" for role in game.roles[seat]),
            "bold",
        )
        for seat in side
    ]
    score = Align.center(Text(f"\n{_big(game.scores[side], block)}\n", colour))
    won = _text(f"score {game.scores[side]}, {view.won[side]}")
    return Panel(Group(*players, score, won), border_style=colour)


def _big(number: int, block: str) -> str:
    digits = [glyphs.SEGMENTS[glyphs.CHARACTERS.index(digit)] for digit in str(number)]
    lit = [{name for bit, name in enumerate("abcdefg") if digit >> bit & 1} for digit in digits]
    return "\n".join(
        "  ".join("".join(block if on & set(cell) else "  " for cell in row) for on in lit)
        for row in _BIG_DIGIT
    )


def _hands(hands: list[HandLine], sides: list[str]) -> Table:
    table, colours = Table.grid(padding=(0, 2)), dict(zip(sides, _COLOURS, strict=False))
    for hand in hands:
        gain = f"{hand.points:+}" if hand.points else ""
        if not hand.counted:
            gain = "not counted"
        cells = (hand.who, " and ".join(hand.suits), hand.result, gain, hand.score)
        colour = colours.get(" ".join(hand.scorers))
        table.add_row(*(Text(printable(cell)) for cell in cells), style=colour)
    return table


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style, justify="center")
