"""`games` and what corrects them, and `corrections`."""

import json
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from sixfour.cli.history import common
from sixfour.cli.history.common import (
    Evening,
    Since,
    TableSize,
    Until,
    open_history,
    show,
    show_done,
)
from sixfour.cli.options import Json, Port
from sixfour.errors import UserError

Game = Annotated[int, typer.Argument(metavar="GAME", help="Its number.")]
Hand = Annotated[int, typer.Argument(metavar="HAND", help="Its number, as `games GAME` shows it.")]
Numbers = Annotated[str | None, typer.Argument(metavar="NUMBERS", help="Such as 7 or 3-5,9.")]
Virtual = Annotated[bool, typer.Option("--virtual", help="All those of the virtual table.")]


class _ListsByDefault(TyperGroup):
    """`games` and `games 7 --json` are short for `games list ...`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and (args[0] in self.commands or args[0] == "--help")
        return super().parse_args(ctx, args if named else ["list", *args])


app = typer.Typer()
games_app = typer.Typer(cls=_ListsByDefault)
corrections_app = typer.Typer(cls=_ListsByDefault)
app.add_typer(
    games_app, name="games", help="List the games, show one by its number, or correct one."
)
app.add_typer(corrections_app, name="corrections", help="List the corrections, or take one back.")


@games_app.command("list")
def list_or_show(
    number: Annotated[int | None, typer.Argument(help="Show this game hand by hand.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only their games.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N.")] = None,
    evening: Evening = None,
    since: Since = None,
    until: Until = None,
    table_size: TableSize = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="The deleted ones instead.")] = False,
    as_json: Json = False,
) -> None:
    """List the games, or show one. `list` can be left out."""
    from sixfour.cli.history import reports
    from sixfour.history import list_breaks, list_games

    if number is not None:
        _show_game(number, as_json)
        return
    with common.checked_history() as db:
        chosen = common.selection(db, table_size, evening, since, until)
        found = list_games(db, limit, player=player, deleted=deleted, **chosen._asdict())[::-1]
        breaks = list_breaks(db)
    if as_json:
        print(json.dumps({"games": found, "breaks": breaks}))
        return
    none = "No such games." if any(chosen) or deleted else common.NO_GAMES
    show(reports.games_table(found) if found else none)
    common.warn([each["message"] for each in breaks[-3:]])
    common.warn([reports.who_played(game) for game in found if game["perhaps"]])


@games_app.command()
def delete(numbers: Numbers = None, virtual: Virtual = False) -> None:
    """Leave games out of every list, statistic and export."""
    _set_deleted(numbers, virtual, restore=False)


@games_app.command()
def restore(numbers: Numbers = None, virtual: Virtual = False) -> None:
    """Bring deleted games back."""
    _set_deleted(numbers, virtual, restore=True)


@games_app.command()
def fix(
    game: Game,
    hand: Hand,
    entries: Annotated[
        list[str], typer.Argument(metavar="ENTRIES", help="Such as: E hearts, E alone, W won")
    ],
    port: Port = None,
) -> None:
    """Enter a hand again, as it was really played. A table that has the game is told."""
    from sixfour.history.edits import at_table

    apart = "," if all(" " in entry for entry in entries) else " "  # each in quotes, or none
    with open_history() as db:
        show_done(db, at_table.fix_hand(db, common.reach(port), game, hand, apart.join(entries)))


@games_app.command()
def remove_hand(game: Game, hand: Hand, port: Port = None) -> None:
    """Take out a hand that was never played. A table that has the game is told."""
    from sixfour.history.edits import at_table

    with open_history() as db:
        show_done(db, at_table.fix_hand(db, common.reach(port), game, hand, None))


@games_app.command()
def score(
    game: Game,
    points: Annotated[
        list[int] | None,
        typer.Argument(metavar="POINTS...", help="For each side, from North's: 10 7."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Go by its hands again.")] = False,
) -> None:
    """Set a game's final score. The higher has won."""
    from sixfour.history import find_game
    from sixfour.history.edits import at_table

    if clear and points:
        raise UserError("give the points or --clear, but not both")
    with open_history() as db:
        scores = None if clear else _by_side(list(find_game(db, game)["scores"]), points or [])
        show_done(db, at_table.set_score(db, game, scores))


@games_app.command("date")
def set_date(
    numbers: Annotated[str, typer.Argument(metavar="NUMBERS", help="Such as 7 or 3-5,9.")],
    day: Annotated[str, typer.Argument(metavar="DATE", help="Such as 2026-10-16, or yesterday.")],
) -> None:
    """Say on which evening games were played."""
    from sixfour.history.edits import games as game_edits

    with open_history() as db:
        games = common.game_numbers(db, numbers)
        show_done(db, game_edits.set_date(db, games, common.typed_day(db, day)))


@games_app.command()
def add(
    typed: Annotated[
        list[str],
        typer.Argument(metavar="SEAT=NAME... POINTS...", help="Such as N=Ann E=Bob S=Cy W=Di 10 7"),
    ],
    day: Annotated[str, typer.Option("--date", metavar="DATE", help="Its evening.")] = "tonight",
) -> None:
    """Type in a game that was kept on paper. The points are for each side, from North's."""
    from euchre.seats import ALL_SEATS, sides_of
    from sixfour.history import read_seating
    from sixfour.history.edits import typed_games

    points = [int(word) for word in typed if word.isascii() and word.isdigit() and len(word) < 9]
    names = read_seating(word for word in typed if not word.isdigit())
    seats = "".join(seat for seat in ALL_SEATS if seat in names)
    if len(seats) < 2:
        raise UserError("name each seat that played, such as N=Ann E=Bob S=Cy W=Di; W= is no name")
    scores = _by_side(list(sides_of(seats)), points)
    with open_history() as db:
        show_done(db, typed_games.add_game(db, names, scores, common.typed_day(db, day)))


@games_app.command()
def rebuild() -> None:
    """Work every game out again from the records and corrections. Each keeps its number."""
    from sixfour.history.edits import corrections

    with open_history() as db:
        corrections.rebuild_history(db)
    print("Rebuilt.")


@corrections_app.command("list")
def list_corrections(
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Only the last N.")] = 20,
    as_json: Json = False,
) -> None:
    """List the latest corrections, with their numbers. `list` can be left out."""
    from sixfour.cli.history import reports
    from sixfour.history.edits import corrections

    with common.checked_history() as db:
        found = corrections.list_corrections(db, limit)[::-1]
    if as_json:
        print(json.dumps({"corrections": found}))
    else:
        show(reports.corrections_table(found) if found else "No corrections yet.")


@corrections_app.command()
def undo(
    number: Annotated[int | None, typer.Argument(help="The latest, if it is left out.")] = None,
    port: Port = None,
) -> None:
    """Take a correction back: names, a deletion, a fix, a merge or an imported sheet."""
    from sixfour.history.edits import at_table

    with open_history() as db:
        print(common.summary_of(db, at_table.take_back(db, common.reach(port), number)))


def _show_game(number: int, as_json: bool) -> None:
    from sixfour.cli.history import reports
    from sixfour.history import find_game, game_hands

    with common.checked_history() as db, db.reading():
        game, hands = find_game(db, number), game_hands(db, number)
        lines = game_hands(db, number, adjustments=True)
    if as_json:
        print(json.dumps({"game": game, "hands": hands, "lines": lines}))
    else:
        show(reports.game_summary(game), reports.hands_table(game, lines) if lines else "")


def _set_deleted(numbers: str | None, virtual: bool, restore: bool) -> None:
    from sixfour.history.edits import games as game_edits

    if (numbers is None) != virtual:
        raise UserError("give the games' numbers, such as 7 or 3-5,9, or else --virtual")
    with open_history() as db:
        if numbers is None:
            games = game_edits.virtual_games(db, deleted=restore)
        else:
            games = common.game_numbers(db, numbers, deleted=restore)
        show_done(db, (game_edits.restore_games if restore else game_edits.delete_games)(db, games))


def _by_side(sides: list[str], points: list[int]) -> dict[str, int]:
    if len(points) != len(sides):
        raise UserError(f"give {len(sides)} scores, for {' and then '.join(sides)}")
    return dict(zip(sides, points, strict=True))
