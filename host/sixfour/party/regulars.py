"""The people whom a club knows already: whom to expect, and new names that may be theirs."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from sixfour.history import Database, list_players, results
from sixfour.inputs.names import name_key
from sixfour.party import store
from sixfour.party.night import Night

_LIKENESS = 0.8  # "Anne" is 0.86 like "Ann", and "Rob" 0.67 like "Bob"


def expected_after(night: Night) -> list[tuple[str, ...]]:
    """All who came to the night: in their teams if partners were fixed, or else one by one."""
    played = {player for each in night.rounds for player in each.seating.seated()}
    came = [player for player in night.people if player in played or player in night.present]
    groups: Sequence[tuple[int, ...]] = [(player,) for player in came]
    if night.settings.fixed_partners:
        groups = [team for team in night.teams.founded if {*team} <= {*came}]
    return list(dict.fromkeys(tuple(map(night.name_of, group)) for group in groups))


def known_names(db: Database) -> list[str]:
    """Everyone who is in a game or a night, from A to Z."""
    with db.reading():
        people = {person for night in store.list_facts(db) for person in night.people.values()}
        names = {player.name for player in results.read_players(db, people).values()}
        return sorted(names | {player["name"] for player in list_players(db)}, key=name_key)


def near_misses(names: Sequence[str], known: Sequence[str]) -> dict[str, str]:
    """For each new name that may be a slip, the known name that is like it and is not listed."""
    listed, known_keys = {*map(name_key, names)}, {*map(name_key, known)}
    absent = {_plain(name): name for name in known if name_key(name) not in listed}
    found = {}
    for name in names:
        if name_key(name) not in known_keys:
            plain = _plain(name)
            first_name = plain.split()[0] if plain else ""
            by_first_name = [
                each for each in absent if each == first_name or each.startswith(f"{plain} ")
            ]
            for match in (get_close_matches(plain, absent, 1, _LIKENESS) or by_first_name)[:1]:
                found[name] = absent.pop(match)
    return found


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(name))
    return "".join(each for each in letters if not unicodedata.combining(each))
