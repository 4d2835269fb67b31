"""The host's memory of every game: SQLite, players, statistics and export.

    with Database() as db:                     # history.sqlite3 in the data folder
        syncer = Syncer(db)
        synced = syncer.sync(device, watching=True, max_pages=8)
        name_tonight(db, synced.log, {"N": "Ann", "E": "Bob"})
        current_game(db, synced.log)

Any number of processes may have the database open. One `Database` serves one call at a time, from
any thread; `db.revision()` differs whenever anything has been written, by anyone. Bad names, seats
and game numbers raise `UserError`, and an unusable file `SixfourError`.

    Syncer(db).sync(device, watching=False, max_pages=None) -> Synced
    current_game(db, log)           {"names": tonight's, "game": GAME or None, "hands": [HAND]}
    tonight(db, log)                {seat: name}
    name_tonight(db, log, names)    `names` is {seat: name}: a blank clears a seat, and a seat left
    name_games(db, games, names)        out keeps its player. Sync just before `name_tonight`
    read_seating(["N=Ann"])         {seat: name}
    list_players(db)                [{"name", "games"}]
    rename_player(db, old, new)
    merge_players(db, name, into)
    list_games(db, limit=None, before=None, player=None, after=0)    [GAME], newest first
    find_game(db, game)             GAME
    game_hands(db, game)            [HAND]; `adjustments=True` adds the lines that are not hands
    list_breaks(db)                 [{"log", "kind", "first", "last", "message"}]
    statistics(db, table_size=None) STATISTICS
    record_of(db, names, table_size=None)    RECORD, for one name or two partners
    export_rows(db)                 a dict a hand, with the keys in EXPORT_COLUMNS
    csv_text(rows)                  starts with a byte order mark: send it as UTF-8

`list_games`, `statistics`, `record_of` and `export_rows` also take `since=` and `until=`, as dates.
Everything returned is ready for JSON. shapes.py lists the fields of GAME (`GameFields`), HAND
(`HandFields`), STATISTICS and RECORD. The modules in this package are internal.
"""

from sixfour.history.games.live import current_game
from sixfour.history.games.read import find_game, game_hands, list_games
from sixfour.history.logs.breaks import list_breaks
from sixfour.history.logs.sync import Device, Synced, Syncer
from sixfour.history.people.players import list_players, merge_players, rename_player
from sixfour.history.people.seating import name_games, name_tonight, tonight
from sixfour.history.stats.figures import record_of, statistics
from sixfour.history.store.database import Database
from sixfour.history.transfer.export import EXPORT_COLUMNS, csv_text, export_rows
from sixfour.inputs.names import read_seating

__all__ = [
    "EXPORT_COLUMNS", "Database", "Device", "Synced", "Syncer", "csv_text", "current_game",
    "export_rows", "find_game", "game_hands", "list_breaks", "list_games", "list_players",
    "merge_players", "name_games", "name_tonight", "read_seating", "record_of", "rename_player",
    "statistics", "tonight",
]  # fmt: skip
