"""Nights in a database, with no hub or table."""

import pytest

from sixfour.party import charts, planning, rounds, store, typed
from sixfour.party.facts import Settings
from sixfour.party.sheet import Score
from sixfour.party.standings import player_standings

NAMES = [
    "Ann", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Joe", "Kay", "Lou", "Mia", "Ned",
    "Oz",
]  # fmt: skip


@pytest.fixture
def hasty_charts(monkeypatch):
    """Most tests need a sound chart, and not the last few meetings that a second's search finds."""
    monkeypatch.setattr(charts, "_WORK", 40_000)
    monkeypatch.setattr(charts, "_REPAIR_WORK", 6000)


class Organiser:
    """Runs one night. `night` is as it stood after the last thing that was done."""

    def __init__(self, db, night):
        self.db, self.night = db, night

    @classmethod
    def open(cls, db, players, name="Friday", **settings):
        """`players` is their names, or how many."""
        roster = NAMES[:players] if isinstance(players, int) else players
        draft = store.draft(db, name)
        night, _ = store.change(
            db, draft, lambda it: planning.open_night(it, roster, Settings(**settings))
        )
        return cls(db, night)

    def do(self, action, *arguments, **options):
        self.night, said = store.change(
            self.db, self.reload(), lambda night: action(night, *arguments, **options)
        )
        return said

    def reload(self):
        self.night = store.load(self.db, self.night.id)
        return self.night

    def start(self):
        self.do(rounds.start_round)
        return self.night.current.seating

    def type(self, table, *score, round=None, insist=False):
        return self.do(
            lambda it: typed.type_result(it, it.find_sheet(table, round), Score(*score), insist)
        )

    def finish(self, *scores):
        """The tables that are given no score finish 6-4."""
        for table in self.night.current.waiting_for():
            self.type(table, *(scores[table - 1 :] or [(6, 4)])[0])

    def play(self, *scores):
        seating = self.start()
        self.finish(*scores)
        return seating

    def row_of(self, player):
        person = self.night.players[player].id
        return next((row for row in player_standings(self.night) if person in row.people), None)
