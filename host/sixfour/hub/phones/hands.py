"""This game's hands as a phone lists them, and a hand while a phone enters it again.

The phone keeps the plays of a fix until the hand has a result, and then sends them as one press.
So a phone that is put down in the middle of a fix has changed nothing.
"""

import msgspec

from euchre import IllegalEntry, errors
from euchre.scoresheet import Draft
from sixfour.device.replies import fetch_scoresheet
from sixfour.hub.phones.keys import Key, keys_for
from sixfour.hub.phones.names import shortened
from sixfour.hub.table import Table
from sixfour.hub.view import GameView, game_view
from sixfour.seats import SEAT_NAMES
from sixfour.text.hands import HandLine, hand_line, row_line


class HandList(msgspec.Struct, frozen=True):
    hands: list[HandLine]  # oldest first, with the adjustments among them
    can_fix: bool


class DraftView(msgspec.Struct, frozen=True):
    """The fields of a `PhoneView` that the keys are drawn from."""

    game: GameView
    names: dict[str, str]
    keys: tuple[Key, ...]


async def list_hands(table: Table) -> HandList:
    """Firmware that cannot fix a hand cannot list them either, so the history's copy is shown."""
    if not table.can_fix:
        saved = table.state.saved.hands
        lines = [hand_line(hand | {"names": shortened(hand["names"])}) for hand in saved]
        return HandList(lines, can_fix=False)
    sheet, _ = await fetch_scoresheet(table.ask)
    rows = [row for row in sheet.rows if not row.removed]
    return HandList([row_line(row, _players(table, row.record)) for row in rows], can_fix=True)


async def draft_view(table: Table, record: int, plays: list[str]) -> DraftView:
    """The hand that `record` ended, as far as these plays have entered it again."""
    sheet, _ = await fetch_scoresheet(table.ask)
    if not (row := sheet.find(record)):
        raise IllegalEntry(errors.NO_SUCH_HAND)
    draft, names = Draft(row), _players(table, record)
    for play in plays:
        draft.enter(play)
    keys = keys_for(draft.game.snapshot())
    return DraftView(game_view(draft.game, names, names), SEAT_NAMES | names, keys)


def _players(table: Table, record: int) -> dict[str, str]:
    """Who played that hand. A substitute may have come in since."""
    saved = table.state.saved
    hand = next((hand for hand in saved.hands if hand["record"] == record), None)
    return shortened(hand["names"] if hand else table.view.value.players)
