"""Settles the conflicts that a merge can cause: a game stored twice, or a player in two seats."""

from collections import defaultdict
from collections.abc import Generator
from itertools import product

from euchre import SEATS
from sixfour.history.edits import corrections
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import (
    Edit,
    Names,
    People,
    Superseded,
)
from sixfour.history.games import rebuild
from sixfour.history.games.stored import stored_game
from sixfour.history.model import Game
from sixfour.history.people import identities
from sixfour.history.store.database import Database
from sixfour.history.transfer.versions import versions_of
from sixfour.inputs.names import name_key
from sixfour.seats import SEAT_NAMES

_IMPORTED = """SELECT id, key FROM games JOIN numbers ON game = id
    WHERE key LIKE 'export/%' OR key LIKE 'sheet/%' ORDER BY key DESC"""


def drop_imported_copies(
    db: Database, only_ours: set[int], only_theirs: set[int]
) -> Generator[None, None, int]:
    """A game that one history imported from the other's export gives way to its original.

    Returns how many copies there were.
    """
    imported = dict(db.run(_IMPORTED))
    stored, dropped = set(db.column("SELECT id FROM games")), set[int]()
    for games, originals in ((only_ours, only_theirs), (only_theirs, only_ours)):
        if not (copies := [game for game in imported if game in games]):
            continue
        by_fingerprint: dict[object, list[int]] = defaultdict(list)
        for game in sorted(originals & stored - dropped, reverse=True):
            for fingerprint in _fingerprints(db, game):
                by_fingerprint[fingerprint].append(game)
            yield
        matched: set[int] = set()
        for copy in copies:
            alike = [game for each in _fingerprints(db, copy) for game in by_fingerprint[each]]
            # Of two imported games, every history keeps the one with the lower key.
            free = [g for g in alike if g not in matched and imported.get(g, "") < imported[copy]]
            if free:
                matched.add(free[0])
                dropped.add(copy)
                corrections.correct(db, None, [Edit(Superseded(), game=copy)])
            yield
    return len(dropped)


def part_doubled_players(db: Database) -> list[str]:
    """Nobody can sit in two seats of one game. Returns a sentence for each thing that was done."""
    news = []
    while doubled := _first_doubled(db):
        game, seats = doubled
        one, other = seats.values()
        where = f"{identities.name_of(db, one or 0)} in two seats of game {game}"
        if cause := _joining_correction(db, one or 0, other or 0):
            summary = db.value("SELECT summary FROM corrections WHERE id = ?", cause)
            corrections.add_correction(db, f"Took back: {summary}", [], takes_back=cause)
            corrections.refresh_undone(db)
            identities.refresh_people(db)
            news.append(f"Took back '{summary}', which put {where}.")
        else:
            seat = list(seats)[-1]
            summary = f"Cleared {SEAT_NAMES[seat]}, as a merge put {where}."
            corrections.add_correction(db, summary, [Edit(Names(), {seat: None}, game=game)])
            rebuild.refresh_game(db, game)
            news.append(f"{summary} Say who sat there: sixfour name --games {game} {seat}=NAME")
    return news


def _fingerprints(db: Database, number: int) -> list[object]:
    """Values by which any export that was ever made of the game can be recognised."""
    game = stored_game(db, number)
    if not game.hands():
        evenings, scores, names = versions_of(db, number)
        return list(product(evenings, [frozenset(each.items()) for each in scores], names))
    original = rebuild.uncorrected(db, number)
    return [game.signature(), original.signature(), *_openings(original)]


def _openings(game: Game) -> list[object]:
    """A game that was exported while it was under way has only its original's first hands."""
    hands = [(hand.dealer, hand.maker, hand.trump, *hand.scores.values()) for hand in game.hands()]
    lengths = range(1, len(hands) + 1) if game.opened_at else [] if game.winner else [len(hands)]
    return [(game.log, *hands[:length]) for length in lengths]


def _first_doubled(db: Database) -> tuple[int, People] | None:
    """A game, and two of its seats that one player has."""
    players = identities.players_by_person(db)
    sql = """SELECT game, north, east, south, west FROM lineups JOIN games ON id = game
        WHERE NOT deleted ORDER BY game"""
    for game, *people in db.run(sql).fetchall():
        seats: dict[int, tuple[str, int]] = {}
        for seat, person in zip(SEATS, people, strict=True):
            if person and (first := seats.setdefault(players[person], (seat, person)))[0] != seat:
                return game, dict([first, (seat, person)])
    return None


def _joining_correction(db: Database, one: int, other: int) -> int | None:
    """The latest rename or merge that could have made these two people one player."""
    typed = {name_key(identities.first_and_present_name(db, each)[0]) for each in (one, other)}
    everyone = identities.same_player(db, one)
    edits = [edit for edit in stored_edits.of_players(db) if edit.people["player"] in everyone]
    for edit in reversed(edits) if len(typed) > 1 else ():
        correction = stored_edits.correction_of(db, edit)
        players, _ = identities.work_out_players(db, without=edit.order.correction_uid)
        is_listed = db.value("SELECT summary FROM corrections WHERE id = ?", correction)
        if is_listed and players[one] != players[other]:
            return correction
    return None
