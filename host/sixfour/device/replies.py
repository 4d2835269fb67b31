"""The replies that the host relies on, checked as they arrive. See docs/programming/protocol.md."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec

from euchre import EuchreError, Game, Rules
from euchre.scoresheet import Row, Scoresheet
from sixfour.errors import DeviceError

Reply = dict[str, Any]  # as it came, without its id: `status --json` prints fields that are new
Typed = TypeVar("Typed")


class Hello(msgspec.Struct, frozen=True):
    log: str
    firmware: str = ""
    device: str | None = None  # the first release has no id, and does not name its board
    board: str | None = None
    fixes: bool = False  # whether it lists and fixes hands, and moves the deal under a call


class LogEnd(msgspec.Struct, frozen=True):
    """Where a log has got to. `status` and `history` both say."""

    log: str
    last: int


class Question(msgspec.Struct, frozen=True):
    """What the table is being asked: see `scorekeeper.guards`."""

    about: str
    seat: str | None = None
    trump: str | None = None


class Status(LogEnd, frozen=True):
    snapshot: str
    storage: str
    undo_steps: int
    undone: str | None = None
    question: Question | None = None


class Entered(msgspec.Struct, frozen=True):
    """The reply to `press`, `enter`, `new_game` and `fix`."""

    refused: str | None
    last: int = 0
    repeat: bool = False  # someone else had just made the entry, so it counts once
    was: str | None = None  # the plays that a fix replaced


class _RowFields(msgspec.Struct, frozen=True):
    kind: str
    points: int
    sides: tuple[str, ...]
    rules: str
    record: int
    fixed: bool
    removed: bool
    dealer: str | None
    maker: str | None
    trump: str | None
    second_trump: str | None
    alone: bool
    lone_defender: str | None
    seat: str | None
    all_five: bool


class _Hands(LogEnd, frozen=True):
    start: dict[str, int]
    hands_before: int
    count: int
    rows: list[_RowFields]


def read(kind: type[Typed], reply: Reply) -> Typed:
    try:
        return msgspec.convert(reply, kind)
    except msgspec.ValidationError as error:
        raise DeviceError(
            f"this tool cannot read the scorekeeper's reply ({error}); update sixfour"
        ) from error


async def fetch_scoresheet(ask: Callable[..., Awaitable[Reply]]) -> tuple[Scoresheet, int]:
    """The table's scoresheet, added up, and the number of the record that it is true after.

    The rows come a few at a time, so an entry that is made meanwhile starts the fetch again.
    """
    first = read(_Hands, await ask("hands"))
    rows = list(first.rows)
    while len(rows) < first.count:
        more = read(_Hands, await ask("hands", **{"from": len(rows)}))
        if (more.log, more.last) != (first.log, first.last) or not more.rows:
            return await fetch_scoresheet(ask)
        rows += more.rows
    sheet = Scoresheet(Game())
    sheet.start, sheet.hands_before = first.start, first.hands_before
    try:
        sheet.rows = [_row(fields) for fields in rows]
        sheet.total()
    except (EuchreError, KeyError) as error:
        raise DeviceError("this tool cannot read the table's hands; update sixfour") from error
    return sheet, first.last


def _row(fields: _RowFields) -> Row:
    values = msgspec.structs.asdict(fields)
    rules = Rules().amend(values.pop("rules"))
    row = Row(fields.kind, fields.points, fields.sides, rules)
    for name, value in values.items():
        setattr(row, name, value)
    return row
