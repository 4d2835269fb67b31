"""What a party night needs of the history: its people, and the result of each of its games.

A night stores no name and no score. It stores a person's uid and a reference to each game, which
stay the same in every copy of the history, where ids and game numbers do not.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from euchre import SEATS
from sixfour.errors import UserError
from sixfour.history.edits import games as game_edits
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.corrections import NOTHING, Correction, check_lineup, correct
from sixfour.history.edits.kinds import (
    Dated,
    Deleted,
    Edit,
    EndsAfter,
    FinalScore,
    People,
    TypedGame,
)
from sixfour.history.edits.typed_games import paper_game
from sixfour.history.games.read import edition as edition
from sixfour.history.games.read import read_game
from sixfour.history.games.rebuild import number_for_key
from sixfour.history.games.stored import GameRef, game_number, known_game
from sixfour.history.logs.branches import PLAYED_AT_TABLE, find_source
from sixfour.history.model import Game, Scores
from sixfour.history.people import identities, seating
from sixfour.history.people.lineups import seated
from sixfour.history.people.players import people_for
from sixfour.history.store.database import Database
from sixfour.history.store.queries import from_json
from sixfour.inputs.names import clean_name
from sixfour.text.games import score_line


class Player(NamedTuple):
    id: int  # the same for people who have been merged
    name: str


class Result(NamedTuple):
    """The columns of a game that standings need. Its fields are as in `Game`."""

    number: int
    scores: Scores
    winner: str | None
    loners: str
    score_is_set: bool
    hands_scores: Scores | None
    hands_loners: str
    scored_last: str | None  # the side that scored its last hand
    players: dict[str, Player]  # by seat: those who finished it


def enrol(db: Database, name: str) -> str:
    """The uid of the player of that name, who is added if there is none."""
    if not (name := clean_name(name)):
        raise UserError("the name is empty")
    with db.writing():
        people, respellings = people_for(db, {"N": name})
        correct(db, None, respellings)
        return identities.uid_of(db, people["N"] or 0)


def find_person(db: Database, name: str) -> str | None:
    with db.reading():
        player = identities.lookup(db, clean_name(name))
        return identities.uid_of(db, player) if player else None


def read_players(db: Database, uids: Iterable[str]) -> dict[str, Player]:
    """A uid that the history does not know is left out."""
    with db.reading():
        rows = {uid: db.row("SELECT player, name FROM people WHERE uid = ?", uid) for uid in uids}
    return {uid: Player(*row) for uid, row in rows.items() if row}


def games_after(db: Database, log: str, device: str, record: int) -> list[Game]:
    """The table's games with any play or change of score after that record, oldest first."""
    sql = f"SELECT id FROM games WHERE {PLAYED_AT_TABLE} AND played_at > :4 ORDER BY +opened"
    with db.reading():
        source = find_source(db, log, device)
        numbers = db.column(sql, log, source.branch, source.id, record) if source else []
        return [read_game(db, number) for number in numbers]


def game_refs(db: Database, numbers: Iterable[int]) -> list[str | tuple[str, int]]:
    """Each game's key, or else its log and the record that opened it."""
    sql = """SELECT key, log, opened_at FROM numbers LEFT JOIN games ON id = game WHERE game = ?"""
    with db.reading():
        rows = filter(None, (db.row(sql, number) for number in numbers))
        return [key or (log, opened_at) for key, log, opened_at in rows]


def read_results(db: Database, refs: Sequence[GameRef]) -> list[Result | None]:
    """None for a game that is missing or deleted. No game is replayed."""
    sql = """SELECT id, scores, winner, loners, score_is_set, hands_scores, hands_loners,
        scored_last, north, east, south, west FROM games JOIN lineups ON game = id
        WHERE id = ? AND last AND NOT deleted"""
    with db.reading():
        rows = [db.row(sql, game_number(db, ref)) for ref in refs]
        sql = "SELECT player, name FROM people WHERE id = ?"
        people = {person for row in rows if row for person in row[8:] if person}
        players = {person: Player(*db.existing_row(sql, person)) for person in people}
        return [
            Result(
                number=row["id"],
                scores=from_json(row["scores"], Scores),
                winner=row["winner"],
                loners=row["loners"],
                score_is_set=bool(row["score_is_set"]),
                hands_scores=row["hands_scores"] and from_json(row["hands_scores"], Scores),
                hands_loners=row["hands_loners"],
                scored_last=row["scored_last"],
                players={seat: players[at] for seat, at in zip(SEATS, row[8:], strict=True) if at},
            )
            if row
            else None
            for row in rows
        ]


def seat_table(
    db: Database, log: str, device: str, after: int, people: Mapping[str, str], evening: date
) -> None:
    """Name and date the games that the table begins after that record."""
    with db.writing():
        source, lineup = seating.synced_source(db, log, device), seated(_people(db, people))
        if not seating.seating_unchanged(db, source, lineup, after):
            edit = seating.seating_edit(
                db, source, lineup, after=after, evening=evening.isoformat()
            )
            correct(db, None, [edit])


def seat_game(db: Database, number: int, people: Mapping[str, str], evening: date) -> None:
    """Name and date one stored game. Only what differs is written."""
    with db.writing():
        game = read_game(db, number)
        lineup = {seat: who for seat, who in _people(db, people).items() if seat in game.seats}
        edits = seating.names_edit(db, number, lineup, 1)
        if game.evening != evening.isoformat():
            edits.append(Edit(Dated(evening.isoformat()), game=number))
        correct(db, None, edits)


def set_result(
    db: Database, number: int, scores: Mapping[str, int] | None, loners: str | None = None
) -> Correction:
    """Set the final score, or clear it with None. With no `loners`, those in its hands count."""
    return game_edits.set_score_and_loners(db, number, scores, loners)


def add_result(
    db: Database,
    key: str,
    people: Mapping[str, str],
    scores: Mapping[str, int],
    loners: str,
    evening: date,
    rules: str,
) -> Correction:
    """Store a game that was kept on paper. If `key` has a game already, only set its result."""
    with db.writing():
        known = game_number(db, key)
        stored = read_game(db, known) if known else None
        if stored and not stored.deleted:
            is_same = (stored.scores, stored.loners) == (scores, loners)
            return NOTHING if is_same else set_result(db, stored.number, scores, loners)
        number, lineup = number_for_key(db, key), _people(db, people)
        check_lineup(db, lineup, "in one game")
        game = paper_game(scores, evening, rules)
        game.loners = loners
        edits = [Edit(TypedGame(game), lineup, game=number)]
        if stored_edits.of_game(db, number):  # It was dropped, and nothing of it may carry over.
            afresh = Deleted(False), FinalScore(None), Dated(game.evening)
            edits += [Edit(detail, game=number) for detail in afresh]
        score = score_line(identities.names_of(db, lineup), game.scores)
        return correct(db, f"Typed in game {number}, of {game.evening}: {score}.", edits)


def drop_result(db: Database, key: str) -> Correction:
    with db.writing():
        return game_edits.delete_games(db, filter(None, [game_number(db, key)]))


def end_after(db: Database, number: int, hands: int | None) -> None:
    """The leader has won once the game has that many hands, and later ones do not count."""
    with db.writing():
        details = [edit.detail for edit in stored_edits.of_game(db, known_game(db, number))]
        limits = [None, *(each.hands for each in details if isinstance(each, EndsAfter))]
        if limits[-1] != hands:
            correct(db, None, [Edit(EndsAfter(hands), game=number)])


def _people(db: Database, uids: Mapping[str, str]) -> People:
    sql = "SELECT id FROM people WHERE uid = ?"
    return {seat: db.existing_row(sql, uid)[0] for seat, uid in uids.items()}
