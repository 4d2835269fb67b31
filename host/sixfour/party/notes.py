"""A night's facts as notes in the history's database, so that its backup carries them.

Each note holds the checksum of the note before it. If a night went on in two copies of a history
that were then merged, its notes fork, and every copy follows the same one of the courses.
"""

from typing import NamedTuple
from zlib import crc32

import msgspec

from sixfour.errors import SixfourError, UserError
from sixfour.history import Database
from sixfour.history.store import notes
from sixfour.party import facts
from sixfour.party.night import Night

_TOPIC = "party/"


class UnreadableNight(SixfourError):
    pass


class _Note(msgspec.Struct, array_like=True):
    after: int | None  # 0 for the first. The migration's notes have None, and are on every course
    fact: facts.Fact


class _Course(NamedTuple):
    """A night's facts up to one of them. The greatest course is the one that is followed."""

    migrations: int
    rounds: int
    length: int
    checksum: int
    before: int
    made: int
    fact: facts.Fact | None


_NOTE = msgspec.json.Decoder(_Note)


def night_ids(db: Database) -> list[str]:
    return [topic.removeprefix(_TOPIC) for topic in notes.list_topics(db, _TOPIC)]


def read_facts(db: Database, id: str) -> Night:
    """The night with no names or results yet."""
    stored = notes.read_notes(db, _TOPIC + id)
    if not stored:
        raise UserError("there is no such night")
    night = Night(id, db.clock())
    night.last_note = max(each.id for each in stored)
    try:
        _replay(night, stored)
    except (msgspec.DecodeError, LookupError, ValueError) as error:
        raise UnreadableNight(
            f"a night in {db.path} is damaged ({error}); restore a backup"
        ) from error
    return night


def has_new_facts(db: Database, night: Night) -> bool:
    return bool(notes.read_notes(db, _TOPIC + night.id, after=night.last_note))


def add_fact(db: Database, night: Night, fact: facts.Fact) -> None:
    body = msgspec.json.encode(_Note(night.checksum, fact))
    person = fact.person if isinstance(fact, facts.Identified) else None
    night.last_note = notes.add_note(db, _TOPIC + night.id, body.decode(), person=person)
    night.checksum = crc32(body)


def _replay(night: Night, stored: list[notes.Note]) -> None:
    decoded = [(each, _decode(each.body)) for each in sorted(stored, key=lambda each: each.id)]
    migration = [note.fact for _, note in decoded if note.after is None]
    migrated = {fact.checksum for fact in migration if isinstance(fact, facts.Migrated)}
    courses = {0: _Course(0, 0, 0, 0, 0, 0, None)}
    for each, note in decoded:
        if note.after is not None and (before := courses.get(note.after)):
            checksum = crc32(each.body.encode())
            courses[checksum] = _Course(
                migrations=before.migrations + (checksum in migrated),
                rounds=before.rounds + isinstance(note.fact, facts.Started),
                length=before.length + 1,
                checksum=checksum,
                before=before.checksum,
                made=each.made,
                fact=note.fact,
            )
    steps = [max(courses.values())]
    while steps[-1].before:
        steps.append(courses[steps[-1].before])
    for step in reversed(steps):
        for fact in (step.fact, *(migration if step.checksum in migrated else ())):
            if fact:
                night.apply(fact, step.made)
    night.checksum = steps[0].checksum
    if not (night.name and all(night.people.values())):
        raise ValueError("some of its facts are missing")


def _decode(body: str) -> _Note:
    note = _NOTE.decode(body)
    if isinstance(note.fact, facts.Opened) and note.fact.format > facts.FORMAT:
        raise UnreadableNight(f"{note.fact.name} was run by a newer sixfour; update this one")
    return note
