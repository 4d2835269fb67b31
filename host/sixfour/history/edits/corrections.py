"""Makes corrections, lists them and takes them back. None is ever deleted.

A correction is all the edits of one command or one save.
"""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from euchre import SEATS
from sixfour.errors import UserError
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import Edit, Merged, People
from sixfour.history.games import rebuild
from sixfour.history.model import Time
from sixfour.history.people import identities
from sixfour.history.store.database import Database
from sixfour.history.store.queries import clamped
from sixfour.history.times import time_text
from sixfour.seats import SEAT_NAMES

_LINEUPS = """SELECT game, north, east, south, west FROM lineups JOIN games ON id = game
    WHERE NOT deleted"""
_LISTED = "SELECT * FROM corrections WHERE summary IS NOT NULL"


class Correction(NamedTuple):
    """What was just done, and the number by which to take it back, or 0 if nothing changed."""

    number: int
    summary: str
    games: tuple[int, ...] = ()  # those whose result or players changed
    people: tuple[str, ...] = ()  # the uids of those who were renamed or merged

    def adding(self, *sentences: str) -> "Correction":
        return self._replace(summary=" ".join(filter(None, (self.summary, *sentences))))


NOTHING = Correction(0, "Nothing to change.")


class Stale(UserError):
    """The change was asked for from a view of the history that is out of date."""


class SeatedTwice(UserError):
    def __init__(self, name: str, seat: str, where: str) -> None:
        remedy = f"give {SEAT_NAMES[seat]} another name, or none"
        super().__init__(f"'{name}' would sit in two seats {where}; {remedy}")
        self.where = where


class ListedCorrection(TypedDict):
    number: int
    made: str | None
    summary: str
    taken_back: bool


def correct(db: Database, summary: str | None, edits: list[Edit]) -> Correction:
    """A correction with no `summary` is not listed, and cannot be taken back."""
    if not edits:
        return NOTHING
    with db.writing():
        number = add_correction(db, summary, edits)
        return Correction(number, summary or "", *_apply(db, edits))


def add_correction(
    db: Database, summary: str | None, edits: Iterable[Edit], takes_back: int | None = None
) -> int:
    """Store a correction after all the others, even if the clock has been set back."""
    latest = db.row("SELECT made, tick + 1 FROM corrections ORDER BY made DESC, tick DESC")
    made, tick = max((int(db.clock()), 0), tuple(latest or (0, 0)))
    columns = {"made": made, "tick": tick, "summary": summary, "takes_back": takes_back}
    number = db.insert("corrections", uid=secrets.token_hex(8), **columns)
    for edit in edits:
        stored_edits.add_edit(db, number, edit)
    return number


def standing_correction(db: Database, number: int | None) -> int:
    """That correction, or the latest, provided that it can be taken back."""
    if number is None:
        row = db.row(f"{_LISTED} AND NOT undone AND takes_back IS NULL ORDER BY id DESC")
    else:
        row = db.row(f"{_LISTED} AND id = ?", clamped(number))
    if not row:
        raise UserError(f"there is no correction {'to take back' if number is None else number}")
    if row["undone"]:
        raise Stale(f"correction {row['id']} has been taken back already")
    return int(row["id"])


def take_back(db: Database, number: int | None = None, edits: Sequence[Edit] = ()) -> Correction:
    """Undo that correction, or the latest that stands. Taking back an undo does the thing again.

    `edits` go with the undo. They reverse what the correction did outside the history.
    """
    with db.writing():
        chain = [db.row(f"{_LISTED} AND id = ?", standing_correction(db, number))]
        while chain[-1]["takes_back"]:
            chain.append(db.existing_row(f"{_LISTED} AND id = ?", chain[-1]["takes_back"]))
        is_undo = len(chain) % 2 == 1
        summary = f"{'Took back' if is_undo else 'Did again'}: {chain[-1]['summary']}"
        affected = [edit for row in chain for edit in stored_edits.of_correction(db, row["id"])]
        about_players = [edit for edit in affected if "player" in edit.people]
        players_before = identities.players_by_person(db) if about_players else {}
        undo = add_correction(db, summary, edits, takes_back=chain[0]["id"])
        refresh_undone(db)
        if about_players:
            _check_players_stay_apart(db, about_players, players_before, is_undo)
        return Correction(undo, summary, *_apply(db, [*affected, *edits]))


def list_corrections(db: Database, limit: int, before: int | None = None) -> list[ListedCorrection]:
    """Newest first, from the one before that number."""
    sql = """SELECT id, made, summary, undone FROM corrections WHERE summary IS NOT NULL
        AND id < ? ORDER BY id DESC LIMIT ?"""
    with db.reading():
        rows = db.checked_rows(tuple[int, Time, str, int], sql, clamped(before), clamped(limit))
    return [
        {"number": number, "made": time_text(made), "summary": summary, "taken_back": bool(undone)}
        for number, made, summary, undone in rows
    ]


def last_correction(db: Database) -> int:
    """A number that changes whenever anyone names, corrects, imports or merges anything."""
    sql = "SELECT merges + (SELECT coalesce(max(id), 0) FROM corrections) FROM edition"
    with db.reading():
        return int(db.value(sql))


def rebuild_history(db: Database) -> None:
    """Make everything that follows from the facts again. Every game keeps its number."""
    with db.writing():
        refresh_undone(db)
        identities.refresh_people(db)
        rebuild.rebuild_games(db)


def refresh_undone(db: Database) -> None:
    undone: set[int] = set()
    for number, target in db.run(
        "SELECT id, takes_back FROM corrections WHERE takes_back ORDER BY id DESC"
    ):
        if number not in undone:
            undone.add(target)
    db.run("UPDATE corrections SET undone = 0 WHERE undone")
    for number in undone:
        db.run("UPDATE corrections SET undone = 1 WHERE id = ?", number)


def check_lineup(db: Database, lineup: People, where: str) -> None:
    seats: dict[int | None, str] = {}
    for seat, person in lineup.items():
        if person and (other := seats.setdefault(identities.player_of(db, person), seat)) != seat:
            raise SeatedTwice(identities.name_of(db, person), other, where)


def _apply(db: Database, edits: list[Edit]) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Recompute everything that the edits affect. Returns a `Correction`'s games and people."""
    games = dict.fromkeys(edit.game for edit in edits if edit.game)
    before = {game: _result(db, game) for game in games}
    people = [person for edit in edits if (person := edit.people.get("player"))]
    if people:
        identities.refresh_people(db)
    for edit in edits:
        if edit.source and edit.record:
            sql = """SELECT branches.id FROM branches JOIN sources USING (log)
                WHERE sources.id = ? AND tip > ?"""
            for branch in db.column(sql, edit.source, edit.record):
                rebuild.refresh_branch(db, branch, since=edit.record)
    for game in games:
        rebuild.refresh_game(db, game)
        _check_games(db, db.run(f"{_LINEUPS} AND game = ?", game))
    for player in {identities.player_of(db, person) for person in people}:
        _check_games(db, db.run(f"{_LINEUPS} AND ({identities.IN_LINEUP})", player))
    changed = tuple(game for game in games if _result(db, game) != before[game])
    return changed, tuple(identities.uid_of(db, person) for person in people)


def _result(db: Database, game: int) -> tuple[object, ...]:
    sql = """SELECT scores, winner, loners, deleted, north, east, south, west
        FROM games JOIN lineups ON game = id WHERE id = ? AND last"""
    return tuple(db.row(sql, game) or ())


def _check_games(db: Database, lineups: Iterable[tuple[int, ...]]) -> None:
    for game, *seated in lineups:
        check_lineup(db, dict(zip(SEATS, seated, strict=True)), f"in game {game}")


def _check_players_stay_apart(
    db: Database, edits: list[Edit], players_before: dict[int, int], is_undo: bool
) -> None:
    """People of one name are one player, so bringing an old name back can join two by accident."""
    players, names = identities.work_out_players(db)
    merges = [edit.people for edit in edits if isinstance(edit.detail, Merged)]
    pairs = [(merge["player"] or 0, merge["into"] or 0) for merge in merges]
    joined = [one for one, other in pairs if is_undo and players[one] == players[other]]
    meant_to_join = {players_before[one] for one, _ in pairs if not is_undo}
    came_from: dict[int, set[int]] = {}
    for person, player in players.items():
        came_from.setdefault(player, set()).add(players_before[person])
    for player, earlier in came_from.items():
        if len(earlier) > 1:
            in_use = [each for each in earlier - meant_to_join if identities.is_in_use(db, each)]
            joined += [player] if len(in_use) > 1 else []
    if joined:
        name = names[players[joined[0]]]
        raise UserError(
            f"two people would then be one player, as both would be called '{name}'; rename the"
            f" player who is '{name}' now, and then take it back"
        )
