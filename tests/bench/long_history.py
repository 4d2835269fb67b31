"""Makes a long history. Syncing that many games would take minutes, so most are copies.

A thousand games come through the history's own sync, from a log that is only in memory. Their rows
are then copied as other logs, each with later dates and with the players shuffled.
"""

import random

from euchre import Game, apply
from sixfour.history import Database, Syncer, name_games
from tests.host.history.desk import Clock
from tests.support.games import entries

GAMES_AN_EVENING = 50
GAMES_A_LOG = 1000
_DAYS_A_LOG = GAMES_A_LOG // GAMES_AN_EVENING
# The columns that refer to rows of each table, and must be shifted in a copy.
_IDS = {
    "sources": "sources.id records.source games.source",
    "branches": "branches.id sources.branch numbers.branch games.branch",
    "records": "records.id records.parent records.step sources.record branches.tip numbers.record"
    " games.first games.opened games.changed games.closed",
    "corrections": "corrections.id edits.correction",
    "edits": "edits.id",
    "games": "games.id numbers.game edits.game lineups.game hands.game",
}
_SEATS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Evenings:
    """A device whose pages each hold a whole evening, to spare thousands of requests."""

    def __init__(self, seed):
        self._log, self._source, self._game = f"evenings{seed}", entries(seed), Game()
        self._page = {"at": 0, "entries": []}

    def play(self):
        self._page = {"at": self._last(), "snapshot": self._game.snapshot(), "entries": []}
        goal = sum(self._game.games_won.values()) + GAMES_AN_EVENING
        while sum(self._game.games_won.values()) < goal:
            if apply(self._game, entry := next(self._source)).changed:
                self._page["entries"].append(entry)

    def ask(self, cmd, after=0):
        page = self._page if after < self._last() else None
        reply = {"page": page} if cmd == "history" else {"snapshot": self._game.snapshot()}
        return {"log": self._log, "last": self._last(), **reply}

    def _last(self):
        return self._page["at"] + len(self._page["entries"])


def fill_history(home, games, players):
    """A new history of that many games, each with four of the players drawn afresh."""
    dice, names = random.Random(games), [f"Player {number}" for number in range(players)]
    device, clock = Evenings(games), Clock()
    with Database(home / "history.sqlite3", clock) as db:
        syncer = Syncer(db)
        for first in range(1, GAMES_A_LOG + 1, GAMES_AN_EVENING):
            clock.now = 1_600_000_000 + first // GAMES_AN_EVENING * 86400
            device.play()
            with db.writing():
                assert not syncer.sync(device).notices
                for game in range(first, first + GAMES_AN_EVENING):
                    name_games(db, [game], dict(zip("NESW", dice.sample(names, 4), strict=True)))
        last_ids = {table: db.value(f"SELECT max(id) FROM {table}") for table in _IDS}
        db.run("PRAGMA foreign_keys = OFF")  # deferred instead, they make each insert scan a table
        with db.writing():
            for copy in range(1, games // GAMES_A_LOG):
                _copy_first_log(db, copy, last_ids, dice)
        assert not db.column("PRAGMA foreign_key_check")


def _copy_first_log(db, copy, last_ids, dice):
    people = db.column("SELECT id FROM people")
    shuffled = dict(zip(people, dice.sample(people, len(people)), strict=True))
    db._sql.create_function("shuffled", 1, shuffled.get)
    days = copy * _DAYS_A_LOG
    seats = ", ".join(f"'{seat}', shuffled(json_extract(people, '$.{seat}'))" for seat in _SEATS)
    changes = {
        "log": f"log || 'copy{copy}'",
        "uid": f"uid || 'copy{copy}'",
        "synced": f"synced + {days * 86400}",
        "evening": f"date(evening, '+{days} days')",
        "people": f"json_object({seats})",
        **{column: f"shuffled({column})" for column in _SEATS.values()},
    }
    ids = {column: last_ids[table] for table in _IDS for column in _IDS[table].split()}
    for table in dict.fromkeys(column.partition(".")[0] for column in ids):
        columns = db.column("SELECT name FROM pragma_table_info(?)", table)
        values = [
            f"{name} + {copy * ids[f'{table}.{name}']}"
            if f"{table}.{name}" in ids
            else changes.get(name, name)
            for name in columns
        ]
        original = f"{columns[0]} <= {ids[f'{table}.{columns[0]}']}"
        db.run(f"INSERT INTO {table} SELECT {', '.join(values)} FROM {table} WHERE {original}")
