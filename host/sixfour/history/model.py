"""A game and its rows, as plain values. Logged, typed and imported games are all a `Game`."""

import hashlib
from typing import Annotated

import msgspec

from euchre import LONE_MARCH, RENEGE, SEATS, Rules
from euchre.scoresheet import Row

THROWN_IN = "thrown in"
ADJUSTMENT = "adjustment"
LAP = "lap"
FINAL_SCORE = "final score"
NOT_HANDS = (ADJUSTMENT, LAP, FINAL_SCORE)  # The results of rows that are not hands.

Seat = Annotated[str, msgspec.Meta(pattern=r"^[NESW]\Z")]
Side = Annotated[str, msgspec.Meta(pattern=r"^([NESW]|NS|EW)\Z")]
Scores = dict[Side, int]
Loners = Annotated[str, msgspec.Meta(pattern=r"^[NESW]*\Z")]  # a seat for each lone march
Evening = Annotated[str, msgspec.Meta(pattern=r"^(\d{4}-\d\d-\d\d)?\Z")]  # empty if it is unknown
Time = Annotated[int, msgspec.Meta(ge=0, lt=1 << 37)]  # seconds since 1970, UTC
UtcOffset = Annotated[int, msgspec.Meta(gt=-86400, lt=86400)]  # seconds east of Greenwich


class ScoreRow(msgspec.Struct, array_like=True):
    """A hand, or something else that moved the score. It is stored as an array, in this order."""

    record: int  # the table's number for its entry; in a typed game, its place
    turn: int  # the place of the hand that was being played, which no fix changes
    result: str
    points: int  # to each of `scored_by`
    scored_by: tuple[Side, ...]
    scores: Scores  # after this row
    dealer: Seat | None = None
    maker: Seat | None = None
    trump: str | None = None
    second_trump: str | None = None
    alone: bool = False
    lone_defender: Seat | None = None
    reneged: Seat | None = None
    seen: Time | None = None
    fixed: bool = False
    rules: str | None = None  # that the hand was played under; None means the game's
    counted: bool = True  # false for a row after the hand that ended the game
    removed: bool = False  # by a fix at the table, which another fix could reverse
    removed_before: int = 0  # how many earlier hands the table has removed
    fixed_at: int = 0  # the table's number for the entry that last fixed it

    def is_hand(self) -> bool:
        return self.result not in NOT_HANDS

    def is_scored_hand(self) -> bool:
        return self.is_hand() and self.result != THROWN_IN

    def number(self) -> int:
        """The hand's number as people see it, which is also what the table calls it."""
        return self.turn - self.removed_before

    def key(self) -> str:
        """How an edit refers to this hand. The key changes if the table undoes or fixes it."""
        key = f"{self.record} {self.result} {' '.join(self.scored_by)}"
        return f"{key} {self.fixed_at}" if self.fixed_at else key

    def gain(self, side: str) -> int:
        return self.points if side in self.scored_by else 0

    def played_as(self, hand: Row) -> "ScoreRow":
        """This row, with the call and the result of the engine's `hand`."""
        return msgspec.structs.replace(
            self,
            result=hand.kind,
            points=hand.points,
            scored_by=hand.sides,
            maker=hand.maker,
            trump=hand.trump,
            second_trump=hand.second_trump,
            alone=hand.alone,
            lone_defender=hand.lone_defender,
            reneged=hand.seat if hand.kind == RENEGE else None,
            fixed=hand.fixed,
            removed=hand.removed,
        )


class Game(msgspec.Struct, omit_defaults=True):
    """One game, with no names."""

    seats: str
    rules: str
    scores: Scores
    winner: str | None = None
    rows: list[ScoreRow] = msgspec.field(default_factory=list, name="lines")
    log: str | None = None
    abandoned: bool = False
    partial: bool = False
    repeat: bool = False
    started: Time | None = None
    ended: Time | None = None
    evening: Evening = ""
    dated: str | None = None
    utc_offset: UtcOffset | None = None  # where it was played. None means this computer's
    loners: Loners = ""
    opened_at: int = 0  # the table's number for its first entry
    changed_at: int = 0  # the table's number for its last change of score

    # These follow from storing the game and applying its edits.
    number: int = 0
    deleted: bool = False
    corrected: bool = False  # its score is not the one that was logged or first typed
    score_is_set: bool = False
    hands_scores: Scores | None = None  # what a logged game ended at, whatever score was set
    hands_loners: Loners = ""

    def hands(self) -> list[ScoreRow]:
        """The scored hands that count."""
        return [row for row in self.rows if row.is_scored_hand() and row.counted]

    def state(self) -> str:
        return "finished" if self.winner else "abandoned" if self.abandoned else "unfinished"

    def house_rules(self, row: ScoreRow | None = None) -> Rules:
        """The game's rules, or those that one of its rows was played under."""
        return Rules().amend(self.rules if row is None or row.rules is None else row.rules)

    def loners_in_hands(self) -> str:
        makers = [hand.maker or "" for hand in self.hands() if hand.result == LONE_MARCH]
        return "".join(seat * makers.count(seat) for seat in SEATS)

    def signature(self) -> int:
        """A hash that two copies of a game share, whatever their names and dates."""
        hands = [(hand.dealer, hand.maker, hand.trump, hand.scores) for hand in self.hands()]
        text = msgspec.json.encode([self.log, self.scores, hands], order="sorted")
        return int.from_bytes(hashlib.sha256(text).digest()[:7], "big")
