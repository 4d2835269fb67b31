"""Reads the game on the table back from the log, hand by hand. It is loaded on first use.

Snapshots hold no hands, so the hands come from replaying the game's entries. An undo can reach
behind its page's snapshot, so the pages are first read backwards, to leave out what was undone.
"""

from euchre import Entry, EuchreError, Game, apply, entries
from euchre.scoresheet import Scoresheet
from scorekeeper import const
from scorekeeper.storage.journal import Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Passes

    Records = list[tuple[int, str]]  # each entry with its number

_MOST_RECORDS = const(384)  # which bounds the time and the heap. A game to 50 takes about 150


def read_scoresheet(journal: Journal) -> "Passes[Scoresheet]":
    """It yields after each small step. If an entry is made meanwhile, it starts again."""
    while True:
        last = journal.last
        snapshot, records = yield from _records_of_this_game(journal)
        game = Game.restore(snapshot)
        sheet = Scoresheet(game)
        for record, text in records:
            sheet.follow(game, text, record)
            yield
        if journal.last == last:
            sheet.total()
            return sheet


def _records_of_this_game(journal: Journal) -> "Passes[tuple[str, Records]]":
    """A snapshot from before the game began, and the entries since then that still stand.

    Where damage or a full flash has taken the game's start, the snapshot is the earliest from
    which the entries lead to the game as it stands.
    """
    at, snapshot = journal.last, journal.game.snapshot()
    earliest = at - _MOST_RECORDS
    records: Records = []
    unchecked: Records = []  # from pages whose own snapshot shows something that was undone later
    undos = 0
    while at > max(earliest, 0):
        page = yield from journal.find_page(at - 1)
        if not page or page.at >= at:
            break
        texts = page.entries
        for record in range(at, page.at, -1):
            text = texts[record - page.at - 1]
            if text == entries.UNDO:
                undos += 1
            elif undos and not text.startswith(entries.RULES):
                undos -= 1
            else:
                unchecked.insert(0, (record, text))
        at = page.at
        if not undos:
            began = yield from _replay(page.snapshot, unchecked, snapshot)
            if began is None:
                break
            snapshot, records, unchecked = page.snapshot, unchecked + records, []
            if began:
                break
    return snapshot, records


def _replay(start: str, records: "Records", end: str) -> "Passes[bool | None]":
    """Whether a game begins among the records. None if they do not lead from `start` to `end`."""
    began = False
    try:
        game = Game.restore(start)
        for _, text in records:
            began = apply(game, Entry(text)).game_began or began
            yield
    except EuchreError:
        return None
    return began if game.snapshot() == end else None
