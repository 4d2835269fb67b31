"""`sixfour party`: the commands about who plays, and where."""

from typing import Annotated

import typer

from sixfour.cli.history.common import open_history
from sixfour.cli.party.common import Name, Party, Undo, near_miss, replan, tell, warn
from sixfour.errors import UserError

app = typer.Typer()


@app.command()
def join(name: Name, party: Party = None) -> None:
    """Add a player from the next round, or bring one back."""
    from sixfour.party import planning, regulars

    with open_history() as db:
        known = regulars.known_names(db)
    night = replan(party, lambda night: planning.join(night, name))
    misses = regulars.near_misses([*map(night.name_of, night.people)], known)
    warn(*(near_miss(*each) for each in misses.items()))


@app.command()
def leave(name: Name, party: Party = None) -> None:
    """Take a player out from the next round. Their points stay in the standings."""
    from sixfour.party import planning

    replan(party, lambda night: planning.leave(night, night.find_player(name)))


@app.command()
def swap(
    name: Name,
    other: str,
    in_next: Annotated[
        bool, typer.Option("--next", help="In the next round, though one is being played.")
    ] = False,
    played: Annotated[
        bool, typer.Option("--played", help="In the newest round, though it has their results.")
    ] = False,
    party: Party = None,
) -> None:
    """Swap two players, in the round being played or else the next. One may have a bye."""
    from sixfour.party import planning
    from sixfour.party.night import Night
    from sixfour.party.questions import ConfirmationNeeded

    def change_places(night: Night) -> str:
        both = night.find_player(name), night.find_player(other)
        if played or (night.current and night.current.waiting_for() and not in_next):
            return planning.swap_now(night, *both, insist=played)
        return planning.swap_next(night, *both)

    if played and in_next:
        raise UserError("give --played or --next, not both")
    try:
        replan(party, change_places)
    except ConfirmationNeeded as why:
        raise UserError(f"{why}. If that is right, add --played; or else --next") from why


@app.command()
def keep(
    name: Name,
    table: Annotated[int | None, typer.Argument()] = None,
    undo: Undo = False,
    party: Party = None,
) -> None:
    """Keep a player at one table."""
    from sixfour.party.planning import keep_at_table

    if (table is None) != undo:
        raise UserError("give a table's number, or else --undo")
    replan(party, lambda night: keep_at_table(night, night.find_player(name), table))


@app.command()
def apart(name: Name, other: str, undo: Undo = False, party: Party = None) -> None:
    """Keep two players from sharing a table."""
    from sixfour.party.planning import keep_apart

    replan(
        party,
        lambda night: keep_apart(
            night, night.find_player(name), night.find_player(other), not undo
        ),
    )


@app.command()
def rename(
    name: Name,
    new: str,
    tonight_only: Annotated[
        bool, typer.Option("--this-night", help="The player is not who had this name before.")
    ] = False,
    party: Party = None,
) -> None:
    """Correct a player's name, in every night and game."""
    from sixfour.party import planning

    tell(party, lambda night: planning.rename(night, night.find_player(name), new, tonight_only))


@app.command()
def penalty(
    name: Name,
    points: Annotated[int, typer.Argument(min=1)],
    undo: Undo = False,
    party: Party = None,
) -> None:
    """Take points off one player."""
    from sixfour.party.night import Night
    from sixfour.party.typed import penalise

    def add(night: Night) -> str:
        player = night.find_player(name)
        return penalise(
            night, player, night.penalties.get(player, 0) + (-points if undo else points)
        )

    tell(party, add)
