"""Adds the games in a file to the history, all or none, and none twice."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec

from euchre import SEATS
from sixfour.history.edits.corrections import correct
from sixfour.history.edits.games import checked_evening
from sixfour.history.edits.kinds import Edit
from sixfour.history.edits.typed_games import game_edits
from sixfour.history.games import read as games
from sixfour.history.games.stored import game_number, stored_rows
from sixfour.history.store.database import Database
from sixfour.history.transfer import merging, sheets
from sixfour.history.transfer.cells import SheetGame
from sixfour.history.transfer.versions import versions_of
from sixfour.inputs.columns import SheetChoices
from sixfour.inputs.names import name_key
from sixfour.inputs.text import read_file
from sixfour.text.english import plural
from sixfour.text.games import games_named

LARGEST_SHEET = 100_000_000  # bytes. A backup may be larger.

_SQLITE = b"SQLite format 3\0"

_Result = tuple[str, str, tuple[str, ...]]  # A game's evening, its scores, and its names' keys.


class Imported(NamedTuple):
    summary: str
    games: list[int]  # those that were added
    correction: int = 0  # its number, if it can be taken back as one
    notes: Sequence[str] = ()  # how the sheet was read


def import_file(
    db: Database, path: Path, order: str | None = None, choices: SheetChoices | None = None
) -> Imported:
    """A sheet of paper games, an export or a backup. `order` is as `dates.read_date` takes it."""
    if _starts_as_a_backup(path):
        return Imported(*merging.import_backup(db, path))
    return import_games(db, sheets.read_games(read_file(path, LARGEST_SHEET), order, choices))


def is_backup(data: bytes) -> bool:
    return data.startswith(_SQLITE)


def _starts_as_a_backup(path: Path) -> bool:
    with suppress(OSError):  # `read_file` says what is wrong with the path.
        if path.is_file():  # Reading from a pipe would lose its first bytes.
            with path.open("rb") as file:
                return is_backup(file.read(len(_SQLITE)))
    return False


def import_games(db: Database, sheet: sheets.SheetOfGames) -> Imported:
    found = sheet.games
    edits: list[Edit] = []
    undated: list[int] = []
    alike: Counter[str] = Counter()
    with db.writing():
        results = _results_without_hands(db)
        for game in found:
            content = _content(game)
            alike[content] += 1
            with sheets.blaming(game.line):
                # An export's dates are a history's own, even if a fast clock gave them.
                if game.played.evening and not game.number:
                    checked_evening(db, date.fromisoformat(game.played.evening))
                key = _key(game, f"{content}/{alike[content]}")
                if not _is_stored(db, game, key, alike[content], results):
                    new = game_edits(db, key, game.played, game.names)
                    edits += new
                    if new and new[0].game and not game.played.evening:
                        undated.append(new[0].game)
        added = list(dict.fromkeys(edit.game for edit in edits if edit.game))
        done = correct(db, f"Imported {games_named(added)}.", edits)
    if not added:
        return Imported(f"Nothing new in {plural(len(found), 'game')}.", [], 0, sheet.notes)
    news = [done.summary]
    if known := len(found) - len(added):
        news.append(f"The history had {known:,} more already.")
    if undated:
        news.append(f"The file has no date for {games_named(undated)}.")
    return Imported(" ".join(news), added, done.number, sheet.notes)


def _content(game: SheetGame) -> str:
    """A hash of the game. For a game with no hands, it covers the date and the names too."""
    played = game.played
    facts: list[object] = [played.signature()]
    if not played.hands():
        facts += [played.evening, [name_key(name) for name in game.names[1].values()]]
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:24]


def _key(game: SheetGame, content: str) -> str:
    """An exported game keeps its key as it grows, so a later export brings it up to date."""
    played = game.played
    if played.log and (hands := played.hands()):
        return (
            f"export/{played.log}/{game.number}/{hands[0].dealer}{hands[0].maker}{hands[0].trump}"
        )
    return f"sheet/{content}"


def _is_stored(
    db: Database, game: SheetGame, key: str, copies: int, results: Counter[_Result]
) -> bool:
    """`copies` counts the identical games in the file so far, including this one."""
    played = game.played
    if earlier := game_number(db, key):
        return bool(games.find_game(db, earlier)["winner"]) or not played.hands()
    sql = "SELECT count(*) FROM games WHERE signature = ? AND NOT repeat"
    twins = db.value(sql, played.signature()) if played.hands() else results[_result_of(game)]
    return twins >= copies or _is_own(db, game)


def _results_without_hands(db: Database) -> Counter[_Result]:
    """How often the history has each result. It is read once, as a sheet may have thousands."""
    keys = dict(db.run("SELECT id, key FROM people").fetchall())
    sql = """SELECT evening, scores, north, east, south, west
        FROM games JOIN lineups ON game = id WHERE last AND games.hands = 0"""
    return Counter(
        (evening, scores, tuple(keys.get(person, "") for person in people))
        for evening, scores, *people in db.run(sql)
    )


def _result_of(game: SheetGame) -> _Result:
    names = tuple(name_key(game.names[1].get(seat, "")) for seat in SEATS)
    return game.played.evening, msgspec.json.encode(game.played.scores).decode(), names


def _is_own(db: Database, game: SheetGame) -> bool:
    """Whether this history exported the game, and has corrected or continued it since."""
    played = game.played
    row = db.row("SELECT log, branch, corrected FROM games WHERE id = ?", game.number)
    if not row or row["log"] != played.log:
        return False
    if not (played.log and played.hands()):
        return bool(row["branch"]) or _matches_earlier_version(db, game)
    first = [
        (line.dealer, line.maker, line.trump)
        for line in stored_rows(db, game.number or 0)
        if line.is_scored_hand()
    ][:1]
    hand = played.hands()[0]
    return bool(row["corrected"] or first == [(hand.dealer, hand.maker, hand.trump)])


def _matches_earlier_version(db: Database, game: SheetGame) -> bool:
    """Whether our typed game of that number has ever had this date, this score and one name."""
    evenings, scores, lineups = versions_of(db, game.number or 0)
    names = {name_key(name) for name in game.names[1].values() if name}
    shares_a_name = not names or any(names.intersection(lineup) for lineup in lineups)
    return shares_a_name and game.played.evening in evenings and game.played.scores in scores
