"""Lists, renames and merges players."""

from collections import Counter
from collections.abc import Mapping
from typing import TypedDict

from sixfour.errors import UserError
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.corrections import (
    NOTHING,
    Correction,
    SeatedTwice,
    check_lineup,
    correct,
)
from sixfour.history.edits.kinds import Edit, Merged, People, Renamed
from sixfour.history.people import identities
from sixfour.history.people.lineups import has_lapsed
from sixfour.history.store.database import Database
from sixfour.inputs.names import clean_name, name_key


class ListedPlayer(TypedDict):
    name: str
    games: int


def list_players(db: Database) -> list[ListedPlayer]:
    """Only those in a game, at a table or in a night, so a mistyped name goes once mended."""
    with db.reading():
        sql = """SELECT player, count(DISTINCT game) FROM lineups JOIN games ON games.id = game
            CROSS JOIN people ON people.id IN (north, east, south, west)
            WHERE listed AND NOT deleted GROUP BY player"""
        games = Counter(dict(db.run(sql).fetchall()))
        known = set(games) | identities.at_tables(db) | identities.in_nights(db)
        rows = db.run("SELECT id, name FROM people WHERE id = player ORDER BY key")
        return [{"name": name, "games": games[player]} for player, name in rows if player in known]


def rename_player(db: Database, old: str, new: str) -> Correction:
    name = clean_name(new)
    if not name:
        raise UserError("the new name is empty")
    with db.writing():
        player = identities.find_player(db, old)
        other = identities.lookup(db, name)
        if other and other != player and identities.is_in_use(db, other):
            raise UserError(f"there is already a player '{name}'; if they are one person, merge")
        if (was := identities.name_of(db, player)) == name:
            return NOTHING
        renamed = [edit for each in {player, other or player} for edit in renaming(db, each, name)]
        return correct(db, f"Renamed {was} to {name}.", renamed)


def merge_players(db: Database, name: str, into: str) -> Correction:
    """Give every game of `name` to `into`."""
    with db.writing():
        gone, kept = identities.find_player(db, name), identities.find_player(db, into)
        name, into = identities.name_of(db, gone), identities.name_of(db, kept)
        if gone == kept:
            raise UserError(f"'{name}' and '{into}' are one player already")
        edits = [
            Edit(Merged(), {"player": each, "into": kept})
            for each in identities.namesakes(db, gone)
        ]
        try:
            merged = correct(db, f"Merged {name} into {into}.", edits)
            for seating, edit in stored_edits.latest_seatings(db):
                if not has_lapsed(seating, db.clock()):
                    check_lineup(db, edit.people, "at a table tonight")
        except SeatedTwice as error:
            raise UserError(
                f"'{name}' and '{into}' both sat {error.where}; name those seats again first"
            ) from None
        return merged


def renaming(db: Database, player: int, name: str) -> list[Edit]:
    return [Edit(Renamed(name), {"player": person}) for person in identities.namesakes(db, player)]


def people_for(
    db: Database, names: Mapping[str, str], shown: Mapping[str, str] | None = None
) -> tuple[People, list[Edit]]:
    """A person for each clean name, added if need be, and the edits that respell names.

    A name is respelled if nobody else goes by it, or if it was typed over itself in `shown`.
    """
    seated: People = {}
    respelled: list[Edit] = []
    for seat, name in names.items():
        player = identities.lookup(db, name) if name else None
        if player and identities.name_of(db, player) != name:
            retyped = name_key((shown or {}).get(seat, "")) == name_key(name)
            if retyped or not (player in seated.values() or identities.is_in_use(db, player)):
                respelled += renaming(db, player, name)
        seated[seat] = player or (identities.add_person(db, name) if name else None)
    return seated, respelled
