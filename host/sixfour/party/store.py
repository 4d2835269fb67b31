"""Finding, loading and changing nights."""

import secrets
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from sixfour.errors import UserError
from sixfour.history import Database
from sixfour.inputs.dates import evening_of
from sixfour.inputs.names import clean_name, name_key
from sixfour.party import facts, games, movements, notes
from sixfour.party.facts import Source
from sixfour.party.night import Night

Result = TypeVar("Result")


def list_facts(db: Database, on_unreadable: Callable[[str], None] | None = None) -> list[Night]:
    """Oldest first, with no names or results. A night that cannot be read blocks no other."""
    nights = []
    with db.reading():
        for id in notes.night_ids(db):
            try:
                nights.append(notes.read_facts(db, id))
            except notes.UnreadableNight as error:
                if on_unreadable:
                    on_unreadable(str(error))
    kept = (night for night in nights if not night.is_discarded)
    return sorted(kept, key=lambda night: (night.opening.time, night.id))


def list_nights(db: Database, on_unreadable: Callable[[str], None] | None = None) -> list[Night]:
    """Oldest first."""
    with db.reading():
        return [_complete(db, night) for night in list_facts(db, on_unreadable)]


def find_night(nights: list[Night], typed: str | None = None) -> Night:
    """The newest of these, or the newest with this name or number."""
    if not nights:
        raise UserError("there is no night yet; `sixfour party new` makes one")
    if typed is not None:
        name = clean_name(typed)
        named = [each for each in nights if name_key(each.name) == name_key(name)]
        nights = named or [each for at, each in enumerate(nights, 1) if str(at) == name]
        if not nights:
            raise UserError(f"there is no night '{name}'; `sixfour party list` shows them")
    return nights[-1]


def night_in_play(nights: Iterable[Night], now: float) -> Night | None:
    """The night that the tables and the TV follow: the last to be made or to start a round.

    A night that was made while another was being played waits until that one is ended or idle.
    """
    kept = [night for night in nights if not night.is_discarded]
    busy = {night.id for night in kept if not (night.is_ended or night.is_idle_at(now))}
    ready = (night for night in kept if night.rounds or night.opening.waits_for not in busy)
    return max(ready, key=lambda night: (night.last_used, night.id), default=None)


def load(db: Database, id: str) -> Night:
    with db.reading():
        return _complete(db, notes.read_facts(db, id))


def reload_games(db: Database, night: Night, sources: Collection[Source]) -> Night:
    """As `load`, but quicker, for a night in which only the games in these logs have changed."""
    with db.reading():
        return _complete(db, night.for_next_pass(db.clock()), sources)


def draft(db: Database, name: str) -> Night:
    """A night with no players, which is not stored until it is saved."""
    if not (name := clean_name(name)):
        raise UserError("the night needs a name")
    night, others = Night(secrets.token_hex(8), db.clock()), list_facts(db)
    other = night_in_play(others, night.now)
    is_busy = other and other.rounds and not other.is_idle and not _complete(db, other).is_over
    waits_for = other.id if other and is_busy else None
    time, day = _later_than(others, night.now), evening_of(night.now)
    night.record(facts.Opened(facts.FORMAT, name, time, day, waits_for))
    return night


def change(
    db: Database,
    night: Night,
    action: Callable[[Night], Result],
    sources: Collection[Source] | None = None,
) -> tuple[Night, Result]:
    """Store all that `action` does to a night that was just loaded, or none of it.

    Planning a chart takes a second, so the action runs with the database unlocked. If the action
    changes only the games in some logs, naming those `sources` saves reading the others again.
    """
    return save(db, night, action, action(night), sources)


def save(
    db: Database,
    night: Night,
    action: Callable[[Night], Result],
    result: Result,
    sources: Collection[Source] | None = None,
) -> tuple[Night, Result]:
    """The second half of `change`. The action runs again if someone else has added a fact."""
    if not night.unsaved:
        return night, result
    with db.writing():
        if notes.has_new_facts(db, night):
            night = load(db, night.id)
            result = action(night)
        unsaved, night.unsaved = night.unsaved, []
        for each in unsaved:
            if isinstance(each, facts.Started):
                night.rounds[-1].time = time = _later_than(list_facts(db), night.now)
                notes.add_fact(db, night, replace(each, time=time))
            elif not callable(each):
                notes.add_fact(db, night, each)
            elif fact := each(db):
                night.apply(fact, night.now)
                notes.add_fact(db, night, fact)
        return _complete(db, night, sources), result


def _complete(db: Database, night: Night, sources: Collection[Source] | None = None) -> Night:
    games.read_history(db, night, sources)
    night.coming = movements.of(night).rounds_to_come(night)
    return night


def _later_than(nights: list[Night], now: float) -> float:
    """Nights are put in order by these times, so they must not go back when the clock does."""
    return max([now, *(night.last_used + 0.001 for night in nights)])
