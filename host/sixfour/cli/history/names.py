"""`sync`, `name` and `players`."""

import dataclasses
import json
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.cli.history.common import (
    checked_history,
    game_numbers,
    open_history,
    show,
    show_done,
    warn,
)
from sixfour.cli.options import Json, Port, Table
from sixfour.device.discovery import connect
from sixfour.errors import UserError

if TYPE_CHECKING:
    from sixfour.history import Database, Synced

app = typer.Typer()
players_app = typer.Typer()
app.add_typer(players_app, name="players")


@app.command()
def sync(port: Port = None, table: Table = None, as_json: Json = False) -> None:
    """Copy new games from the scorekeeper into this computer's history."""
    from sixfour.cli.history import reports
    from sixfour.history import find_game, list_games
    from sixfour.history.games.read import unsure_games

    with open_history() as db:
        newest = max((game["game"] for game in list_games(db, limit=1)), default=0)
        synced, _ = _sync(db, port, table)
        added = list_games(db, after=newest)
        warn([reports.who_played(find_game(db, each)) for each in unsure_games(db, synced.log)])
    if as_json:
        print(json.dumps(dataclasses.asdict(synced) | {"new_games": len(added)}))
    else:
        show(reports.sync_summary(synced.records, added))


@app.command()
def name(
    seats: Annotated[
        list[str],
        typer.Argument(metavar="SEAT=NAME...", help="Such as N=Ann E=Bob. N= clears a seat."),
    ],
    next_game: Annotated[
        bool, typer.Option("--next", help="From the next game; this one keeps its names.")
    ] = False,
    this_hand: Annotated[
        bool, typer.Option("--this-hand", help="From the hand in play, as for a substitute.")
    ] = False,
    this_game: Annotated[
        bool, typer.Option("--this-game", help="From the start of the game on the pods.")
    ] = False,
    past: Annotated[
        str | None,
        typer.Option("--games", metavar="NUMBERS", help="Such as 7 or 3-5,9, instead of tonight."),
    ] = None,
    from_hand: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="With --games or --this-hand: from hand N."),
    ] = None,
    port: Port = None,
    table: Table = None,
) -> None:
    """Say who sits where, for tonight or for past games."""
    from sixfour.history import read_seating
    from sixfour.history.games import live

    names = read_seating(seats)
    flags = {live.NEXT_GAME: next_game, live.THIS_HAND: this_hand, live.THIS_GAME: this_game}
    chosen = [applies for applies, given in flags.items() if given]
    if len(chosen) + (past is not None) > 1:
        raise UserError("give only one of --next, --this-hand, --this-game and --games")
    if from_hand and past is None and not this_hand:
        raise UserError("--from-hand goes with --games, or with --this-hand for the game in play")
    with open_history() as db:
        if past is not None:
            _name_games(db, game_numbers(db, past), names, from_hand or 1)
            return
        synced, device = _sync(db, port, table)  # to tell games already played from those to come
        if chosen:
            done = live.seat_players(
                db, synced.log, names, chosen[0], table=device, from_hand=from_hand
            )
            show_done(db, done)
        else:
            _name_tonight(db, synced.log, device, names)


@players_app.callback(invoke_without_command=True)
def players(context: typer.Context, as_json: Json = False) -> None:
    """List the players, or rename or merge them."""
    if context.invoked_subcommand:
        return
    from sixfour.cli.history import reports
    from sixfour.history import list_players

    with checked_history() as db:
        found = list_players(db)
    if as_json:
        print(json.dumps({"players": found}))
    else:
        show(reports.players_table(found) if found else "No players yet. See `sixfour name`.")


@players_app.command()
def rename(old: str, new: str) -> None:
    """Change a player's name in every game."""
    from sixfour.history import rename_player

    with open_history() as db:
        show_done(db, rename_player(db, old, new))


@players_app.command()
def merge(name: str, into: str) -> None:
    """Give all of one player's games to another, who keeps their name."""
    from sixfour.history import merge_players

    with open_history() as db:
        show_done(db, merge_players(db, name, into))


def _sync(db: "Database", port: str | None, table: str | None) -> tuple["Synced", str]:
    """Also gives the table's lasting id."""
    from sixfour.history import Syncer

    with connect(port, table) as link:
        syncer = Syncer.greeted(db, link.hello)
        synced = syncer.sync(link)
    warn(synced.notices)
    return synced, syncer.table


def _name_games(db: "Database", games: list[int], names: dict[str, str], from_hand: int) -> None:
    """For a single game, this also says whose hands go to someone else."""
    from sixfour.history import name_games
    from sixfour.history.people import substitutes
    from sixfour.text.english import plural

    before = substitutes.credit(db, games[0]) if len(games) == 1 else None
    done = name_games(db, games, names, from_hand=from_hand)
    done = done._replace(summary=f"Named {plural(len(games), 'game')}.")
    if before:
        done = done.adding(substitutes.whose_hands_changed(db, games[0], before))
    show_done(db, done)


def _name_tonight(db: "Database", log: str, device: str, names: dict[str, str]) -> None:
    """Also says what becomes of the game on the pods, which may not be what was meant."""
    from sixfour.history import find_game, name_tonight
    from sixfour.history.games import live
    from sixfour.history.people import seating
    from sixfour.history.people.lineups import TONIGHT_HOURS
    from sixfour.text.games import score_line, seating_in_words

    done = name_tonight(db, log, names, table=device)
    state = live.table_state(db, log, device)
    print(f"For the next {TONIGHT_HOURS} hours: {seating_in_words(state.next_names) or 'no names'}")
    if not state.game or state.names == state.next_names or (state.finished and state.names):
        return
    game = find_game(db, state.game)
    whose = f"Game {state.game} ({score_line(game['names'], game['scores'])})"
    if state.game == seating.game_waiting_for_names(db, seating.synced_source(db, log, device)):
        print(f"{whose} is renamed too, from its first hand, as soon as play goes on.")
        print(f"To take that back: sixfour corrections undo {done.number}")
        print("Then add --next for new partners, or --this-hand for a substitute.")
    else:
        flags = "--this-game" if state.finished else "--this-game or --this-hand"
        print(f"{whose} is left as it was. To give it these names, add {flags}.")
