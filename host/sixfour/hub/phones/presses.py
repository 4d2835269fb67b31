"""A phone's press counts once or not at all, however late or often it arrives.

It names the record that it was made after, so it can only ever be the next one. The log itself
therefore says whether it counted, and the hub has nothing to remember across a restart.
"""

import time
from typing import Annotated

import msgspec

from euchre import Entry, entries
from scorekeeper.guards import STALE
from sixfour.device.replies import Entered, read
from sixfour.errors import UserError
from sixfour.hub.table import Table

EXPIRED = "it did not reach the table in time, so press it again"
ROUND_OVER = "this round is over"

RecordNumber = Annotated[int, msgspec.Meta(ge=0, lt=10**15)]


class Press(msgspec.Struct, frozen=True):
    """With `fix`, `entry` is the plays of the hand which that record ended."""

    entry: Annotated[str, msgspec.Meta(max_length=60)]
    by: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9]{1,12}\Z")]  # a seat, or the phone's id
    log: str
    last: RecordNumber
    expires: float  # on the clock of `now_ms`
    fix: RecordNumber | None = None


class _Page(msgspec.Struct):
    at: int
    entries: list[str]


class _History(msgspec.Struct):
    page: _Page | None


def now_ms() -> float:
    """The wall clock, since the others start again with the computer or stop while it sleeps."""
    return time.time() * 1000


async def make_press(table: Table, press: Press) -> str | None:
    """Returns why the press did not count, if it did not."""
    kind = Entry(press.entry).kind if press.fix is None else entries.FIX
    if kind == entries.RULES:
        raise UserError("the rules are set on the rules page")
    if table.state.log and press.log != table.state.log:
        return STALE
    refused = None if is_open_to(table, kind) else ROUND_OVER
    if now_ms() > press.expires:
        refused = EXPIRED
    # A partner's copy of a round's last result comes too late for the round, and is no slip.
    if not refused or (refused == ROUND_OVER and press.last < table.state.last):
        refused = (await _send(table, press)).refused
        if refused != STALE:
            return refused
    logged = await entry_after(table, press.last)
    if not logged:
        return refused
    return None if _is_made_by(Entry(logged), press) else STALE


def is_open_to(table: Table, kind: str) -> bool:
    """Whether the table takes this kind of entry. After its round, it takes only corrections."""
    hosting = table.hosting.value
    return not (hosting and hosting.closed) or kind in (entries.UNDO, entries.FIX)


async def entry_after(table: Table, record: int) -> str | None:
    page = read(_History, await table.ask("history", after=record)).page
    return page.entries[record - page.at] if page and page.at <= record else None


async def _send(table: Table, press: Press) -> Entered:
    if press.fix is None:
        reply = await table.ask(
            "enter", entry=press.entry, by=press.by, last=press.last, phone=True
        )
    else:
        reply = await table.ask(
            "fix", record=press.fix, plays=press.entry, by=press.by, last=press.last
        )
    return read(Entered, reply)


def _is_made_by(logged: Entry, press: Press) -> bool:
    """The log has a fix's plays in an order of its own."""
    if press.fix is None:
        return logged.text == press.entry
    if logged.kind != entries.FIX or logged.record != press.fix:
        return False
    return sorted(logged.plays.split("/")) == sorted(press.entry.split("/"))
