"""People are names as they were first typed. Renames and merges make players of them.

Edits, lineups and nights refer to people, so a merge changes no game and can be taken back.
"""

import secrets
from collections.abc import Mapping

from sixfour.errors import UserError
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import Merged, Renamed
from sixfour.history.store.queries import Queries
from sixfour.inputs.names import clean_name, name_key
from sixfour.seats import SEAT_NAMES

# A condition on `lineups`, for the player in the statement's first parameter.
IN_LINEUP = " OR ".join(
    f"{seat} IN (SELECT id FROM people WHERE player = :1)"
    for seat in ("north", "east", "south", "west")
)


def lookup(db: Queries, name: str) -> int | None:
    """The player of that name. A player's id is the id of one of their people."""
    player: int | None = db.value("SELECT player FROM people WHERE key = ?", name_key(name))
    return player


def find_player(db: Queries, typed: str) -> int:
    name = clean_name(typed, even_blank=True)  # Schema 1 took such names.
    player = lookup(db, name)
    if player is None:
        raise UserError(f"there is no player '{name}'")
    return player


def add_person(db: Queries, name: str, uid: str = "") -> int:
    person = (db.value("SELECT max(id) FROM people") or 0) + 1
    columns = {"typed": name, "player": person, "name": name, "key": name_key(name)}
    return db.insert("people", id=person, uid=uid or secrets.token_hex(8), **columns)


def name_of(db: Queries, person: int) -> str:
    return str(db.existing_row("SELECT name FROM people WHERE id = ?", person)[0])


def uid_of(db: Queries, person: int) -> str:
    return str(db.existing_row("SELECT uid FROM people WHERE id = ?", person)[0])


def first_and_present_name(db: Queries, person: int) -> tuple[str, str]:
    typed, name = db.existing_row("SELECT typed, name FROM people WHERE id = ?", person)
    return typed, name


def player_of(db: Queries, person: int) -> int | None:
    """None if there is no such person."""
    player: int | None = db.value("SELECT player FROM people WHERE id = ?", person)
    return player


def players_by_person(db: Queries) -> dict[int, int]:
    return dict(db.checked_rows(tuple[int, int], "SELECT id, player FROM people"))


def names_of(db: Queries, lineup: Mapping[str, int | None]) -> dict[str, str]:
    """The names of the seated people, in the order of the seats."""
    return {seat: name_of(db, person) for seat in SEAT_NAMES if (person := lineup.get(seat))}


def same_player(db: Queries, person: int) -> list[int]:
    return db.column("SELECT id FROM people WHERE player = ?", player_of(db, person))


def namesakes(db: Queries, player: int) -> list[int]:
    """The people who are `player` by their name alone. There are several once histories merge."""
    edits = stored_edits.of_players(db)
    merged = {edit.people["player"] for edit in edits if isinstance(edit.detail, Merged)}
    everyone = same_player(db, player)
    return [person for person in everyone if person not in merged] or everyone


def is_in_use(db: Queries, player: int) -> bool:
    """Whether the player is in a game that has not been deleted, at a table, or in a night."""
    sql = f"SELECT 1 FROM lineups JOIN games ON id = game WHERE NOT deleted AND ({IN_LINEUP})"
    return bool(db.row(sql, player)) or player in at_tables(db) | in_nights(db)


def at_tables(db: Queries) -> set[int | None]:
    seatings = [edit.people for _, edit in stored_edits.latest_seatings(db)]
    return {player_of(db, person) for people in seatings for person in people.values() if person}


def in_nights(db: Queries) -> set[int]:
    return set(db.column("SELECT player FROM people WHERE uid IN (SELECT person FROM notes)"))


def work_out_players(db: Queries, without: str = "") -> tuple[dict[int, int], dict[int, str]]:
    """Each person's player, and each player's name, from the renames and merges that stand.

    `without` is the uid of a correction to leave out.
    """
    names = dict(db.run("SELECT id, typed FROM people ORDER BY id"))
    merged_into: dict[int, int] = {}

    def survivor(person: int) -> int:
        while person in merged_into:
            person = merged_into[person]
        return person

    for edit in stored_edits.of_players(db):
        person = edit.people["player"] or 0
        if edit.order.correction_uid == without:
            continue
        if isinstance(edit.detail, Renamed):
            names[person] = edit.detail.name
        elif survivor(person) != (other := survivor(edit.people["into"] or 0)):
            merged_into[survivor(person)] = other
    by_key: dict[str, int] = {}
    survivors = {person: survivor(person) for person in names}
    players = {
        person: by_key.setdefault(name_key(names[kept]), kept) for person, kept in survivors.items()
    }
    return players, names


def refresh_people(db: Queries) -> None:
    players, names = work_out_players(db)
    for person, was, name in db.run("SELECT id, player, name FROM people").fetchall():
        player = players[person]
        if (was, name) != (player, names[player]):
            sql = "UPDATE people SET player = ?, name = ?, key = ? WHERE id = ?"
            db.run(sql, player, names[player], name_key(names[player]), person)
        if was != player:
            db.run("DELETE FROM ratings")
