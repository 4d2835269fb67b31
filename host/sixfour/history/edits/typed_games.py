"""Games that were kept on paper, or anywhere else than on a table that is synced."""

import secrets
from collections.abc import Mapping
from datetime import date

from euchre import EuchreError, Rules
from sixfour.errors import UserError
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.apply import leader
from sixfour.history.edits.corrections import Correction, check_lineup, correct
from sixfour.history.edits.games import checked_evening, checked_scores
from sixfour.history.edits.kinds import Edit, Names, TypedGame
from sixfour.history.games.rebuild import number_for_key
from sixfour.history.model import Game
from sixfour.history.people.players import people_for
from sixfour.history.store.database import Database
from sixfour.inputs.dates import SET
from sixfour.inputs.names import read_names
from sixfour.seats import SEAT_NAMES
from sixfour.text.games import score_line

NamesByHand = dict[int, dict[str, str]]  # The names by seat, from each of those hands on.


def add_game(
    db: Database, names: Mapping[str, str], scores: Mapping[str, int], day: date
) -> Correction:
    """`scores` is by side, and the higher has won."""
    lineup = read_names(names.items())
    with db.writing():
        checked_evening(db, day)
        game, key = paper_game(scores, day), f"typed/{secrets.token_hex(8)}"
        edits, score = game_edits(db, key, game, {1: lineup}), score_line(lineup, game.scores)
        return correct(db, f"Typed in game {edits[0].game}, of {game.evening}: {score}.", edits)


def paper_game(scores: Mapping[str, int], day: date, rules: str = "") -> Game:
    """The sides in `scores` say which seats played."""
    try:
        house = Rules().amend(rules).replace(seats="".join(scores))
    except EuchreError as error:
        raise UserError(str(error)) from error
    final = checked_scores(scores, house.seats)
    return Game(house.seats, str(house), final, leader(final), evening=day.isoformat(), dated=SET)


def game_edits(db: Database, key: str, game: Game, names: NamesByHand) -> list[Edit]:
    """The edits that store the game under `key`. There are none if nothing would change."""
    number, edits = number_for_key(db, key), list[Edit]()
    for hand, lineup in names.items():
        for seat in lineup:
            if lineup[seat] and seat not in game.seats:
                raise UserError(f"{SEAT_NAMES[seat]} has a name, but no score")
        people, respellings = people_for(db, {seat: lineup.get(seat, "") for seat in game.seats})
        check_lineup(db, people, "in one game")
        edits += [
            Edit(Names(hand) if edits else TypedGame(game), people, game=number),
            *respellings,
        ]
    stored = stored_edits.of_game(db, number)
    earlier = [edit for edit in stored if isinstance(edit.detail, TypedGame)]
    return [] if earlier and earlier[-1][:2] == edits[0][:2] else edits
