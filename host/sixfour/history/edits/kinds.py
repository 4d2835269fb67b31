"""The kinds of edit. Each is stored as JSON under its class's name, so those never change."""

from typing import Annotated, NamedTuple

import msgspec

from sixfour.history.model import Evening, Game, Loners, ScoreRow, Scores

People = dict[str, int | None]  # a people.id for each seat or role; None clears a seat


class Order(NamedTuple):
    """When an edit was made. Every copy of a history puts its edits in the same order."""

    made: int
    tick: int
    correction_uid: str
    id: int


EARLIEST = Order(-1, 0, "", 0)


class Kind(msgspec.Struct, tag=True, omit_defaults=True):
    pass


class Seating(Kind):
    """Names for the games that a table begins after the edit's record."""

    given: int
    after: int = 0  # the table was at this record's number, which was not copied yet
    joins: int | None = None  # the game opened at this number takes them at its next play; 0: any
    away: bool = False  # the table could not be asked how far it had got
    evening: Evening = ""  # of a party night, to which those games belong whatever the hour


class Names(Kind):
    """Changes to who sat where in one game."""

    from_hand: Annotated[int, msgspec.Meta(ge=1)] = 1  # a `ScoreRow.turn`


class TypedGame(Kind):
    """A game that is in no log here. The edit's people played it. A later one replaces it."""

    game: Game = msgspec.field(name="played")


class Superseded(Kind):
    """This game was imported from an export, and a backup has since brought the original."""


class Deleted(Kind):
    deleted: bool


class CarriedOver(Kind):
    """Schema 1 held this game, and had settled whether it is a repeat."""

    repeat_from: int | None = None  # if so, the number of its first record that is its own


class FixedHand(Kind):
    key: str
    instead: ScoreRow | None  # None removes the hand


class FinalScore(Kind):
    scores: Scores | None  # None goes back to what the hands add up to
    loners: Loners | None = None  # None means those in the hands


class FixedAtTable(Kind):
    """The table's log has this fix. The edit changes nothing, and says how to take the fix back."""

    record: int  # the table's number for the hand
    was: str  # the plays that the fix replaced


class EndsAfter(Kind):
    """The game is over once it has that many hands, as when a party night calls time."""

    hands: int | None


class Dated(Kind):
    evening: Evening


class Renamed(Kind):
    """The edit's `player` has a new name."""

    name: str


class Merged(Kind):
    """The edit's `player` is the same person as its `into`."""


Detail = (
    Seating
    | Names
    | TypedGame
    | Superseded
    | Deleted
    | CarriedOver
    | FixedHand
    | FinalScore
    | FixedAtTable
    | EndsAfter
    | Dated
    | Renamed
    | Merged
)


class Edit(NamedTuple):
    """A row of `edits`. It concerns a game, or a table from a record on, or else players."""

    detail: Detail
    people: People = {}  # noqa: RUF012
    game: int | None = None
    source: int | None = None
    record: int | None = None
    order: Order = EARLIEST  # of a stored edit: later ones override earlier ones
