"""What a game with no hands has ever been, by which an old export of it is recognised."""

from typing import NamedTuple

from euchre import SEATS
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import Dated, FinalScore, Names, People, TypedGame
from sixfour.history.games.stored import last_lineup, stored_game
from sixfour.history.model import Scores
from sixfour.history.people import identities
from sixfour.history.store.queries import Queries
from sixfour.inputs.names import name_key


class Versions(NamedTuple):
    evenings: list[str]
    scores: list[Scores]
    names: list[tuple[str, ...]]  # For each lineup, the key of the name at each seat.


def versions_of(db: Queries, number: int) -> Versions:
    """Each lineup comes twice: by the names as they were first typed, and as they are now."""
    game = stored_game(db, number)
    evenings, scores = [game.evening], [game.scores]
    lineups: list[People] = [dict(last_lineup(db, number))]
    for edit in stored_edits.of_game(db, number):
        match edit.detail:
            case TypedGame(typed):
                evenings.append(typed.evening)
                scores.append(typed.scores)
                lineups.append(edit.people)
            case Names():
                lineups.append(lineups[-1] | edit.people)
            case Dated(evening):
                evenings.append(evening)
            case FinalScore(dict(final)):
                scores.append(final)
    names: set[tuple[str, ...]] = set()
    for lineup in lineups:
        people = map(lineup.get, SEATS)
        both = [
            identities.first_and_present_name(db, each) if each else ("", "") for each in people
        ]
        names.update(tuple(map(name_key, seats)) for seats in zip(*both, strict=True))
    return Versions(evenings, scores, sorted(names))
