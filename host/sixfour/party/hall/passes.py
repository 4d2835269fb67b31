"""One pass over the night in play: the part of the director's work that needs the database."""

from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from sixfour.history import Database
from sixfour.party import facts, games, store
from sixfour.party.facts import Source
from sixfour.party.hall import tables
from sixfour.party.hall.linking import link_games
from sixfour.party.hall.tables import SyncedTable
from sixfour.party.night import Night
from sixfour.party.sheet import Sheet


@dataclass
class Pass:
    """What the event loop knows at the start of a pass, for the database's thread to act on."""

    started: list[tuple[float, facts.GameStarted]]  # each with the time of its round
    tables: dict[str, SyncedTable] = field(default_factory=dict)
    most_starts: int = 0
    is_visited: bool = False
    previous: Night | None = None  # as the last pass left it
    synced: set[Source] | None = None  # the logs that have grown since then. None is all

    def make(
        self, db: Database, id: str, is_edited: bool = True
    ) -> tuple[Night, list[tuple[Sheet, SyncedTable]]]:
        """Returns the night, and the tables that need a fresh game.

        Unless the history `is_edited`, nothing but the synced logs has changed since the last pass.
        Reading only those is what keeps a hall of a hundred tables quick.
        """
        previous, synced = self.previous, self.synced
        if not previous or previous.id != id or self._is_idle(db, previous):
            synced = None  # no log was being read
        elif previous.is_ended and is_edited:
            synced = None  # it may go on, with the games that were played meanwhile
        if previous and synced is not None and not is_edited:
            night = store.reload_games(db, previous, synced)
        else:
            night = store.load(db, id)
        if self._is_idle(db, night):
            return night, []
        if previous and synced is not None:
            starts = {sheet.started for sheet in night.sheets()}
            starts -= {sheet.started for sheet in previous.sheets()}
            starts.update(fact for _, fact in self.started)
            synced = synced | {start.after.source for start in starts if start}
        night, _ = store.change(db, night, partial(self._link, db, synced), synced)
        return store.change(db, night, partial(self._direct_tables, db))

    def _is_idle(self, db: Database, night: Night) -> bool:
        return bool(night.current) and night.is_idle_at(db.clock()) and not self.is_visited

    def _link(self, db: Database, sources: set[Source] | None, night: Night) -> None:
        current = night.current
        for round_time, fact in self.started:
            if current and (fact.round, round_time) == (current.number, current.time):
                night.record(fact)  # otherwise the round has been taken back meanwhile
                games.seat_next_game(night, current.sheets[fact.table - 1])
        link_games(db, night, sources)

    def _direct_tables(self, db: Database, night: Night) -> list[tuple[Sheet, SyncedTable]]:
        if not night.is_over:
            tables.equip_newcomers(night, list(self.tables.values()))
        for sheet in night.sheets():
            if sheet.paper_game and sheet.logged_game and not night.is_ended:
                games.replace_paper_game(night, sheet)
        in_reach = list(tables.in_reach(night, self.tables))
        earlier = self.previous.current if self.previous else None
        playing = earlier.waiting_for() if earlier else []  # at the last pass
        for sheet, table in in_reach:
            if not sheet.result or (sheet.table in playing and not sheet.is_typed):
                tables.call_time(night, sheet, table)
        waiting = (each for each in in_reach if tables.needs_fresh_game(db, night, *each))
        return list(islice(waiting, self.most_starts))
