"""The keys that a phone offers. The engine is asked about each, so the page holds no rules."""

from functools import lru_cache

import msgspec

from euchre import NO_TRUMP, SUITS, Entry, Game, IllegalEntry, apply
from euchre.entries import ALONE, CALL, DEALS, DEALT, NEW, PASS, UNDO
from euchre.seats import partner_of

_ACTIONS = (*SUITS, NO_TRUMP, ALONE, "won", "all5", "renege", DEALS, "+1", "-1")


class Key(msgspec.Struct, frozen=True):
    """An entry that would change the game now."""

    entry: str
    kind: str
    seat: str | None = None
    trump: str | None = None
    all_five: bool = False
    points: int = 0  # what it would score, or adjust by


UNDO_KEY = Key(UNDO, UNDO)


@lru_cache(maxsize=256)
def keys_for(snapshot: str, can_fix: bool = False) -> tuple[Key, ...]:
    """Every key but Undo, since a snapshot does not say whether there is anything to undo.

    Firmware that `can_fix` a hand can also move the deal under a call.
    """
    game = Game.restore(snapshot)
    actions = (*_ACTIONS, DEALT) if can_fix and game.maker else _ACTIONS
    texts = [f"{seat} {action}" for seat in game.rules.seats for action in actions] + [PASS, NEW]
    keys = (_tried(entry, game) for entry in map(Entry, texts) if _is_offered(entry, game))
    return tuple(key for key in keys if key)


def _is_offered(entry: Entry, game: Game) -> bool:
    """A pod takes a second suit as a correction, and ALONE as a call. A phone offers neither."""
    if entry.kind == CALL:
        return not game.trump or game.awaits_second_trump()
    if entry.kind == ALONE:
        return game.maker is not None and entry.seat != partner_of(game.maker)
    return True


def _tried(entry: Entry, game: Game) -> Key | None:
    try:
        event = apply(game, entry)
    except IllegalEntry:
        return None
    if not event.changed:
        return None
    game.undo()
    points = event.outcome.points if event.outcome else entry.points
    return Key(entry.text, entry.kind, entry.seat, entry.trump, entry.all_five, points)
