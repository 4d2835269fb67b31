"""One row of a scoresheet: a scored hand, or an adjustment."""

from euchre.rules import Rules
from euchre.scoring import RENEGE

ADJUSTMENT = "adjustment"  # the kind of a row that is not a hand
OUT = "out"  # in place of a hand's plays, it takes the hand out

BETWEEN_PLAYS = "/"
_FIELDS = (
    "record", "number", "kind", "points", "scores", "counted", "fixed", "removed",
    "dealer", "maker", "trump", "second_trump", "alone", "lone_defender", "seat", "all_five",
)  # fmt: skip


class Row:
    """A scored hand or an adjustment: each of `sides` got `points`, under `rules`."""

    record = 0  # the number, in the log, of the entry that first made the row
    dealer: str | None = None
    maker: str | None = None
    trump: str | None = None
    second_trump: str | None = None
    alone = False
    lone_defender: str | None = None
    seat: str | None = None  # who entered the result, or reneged
    all_five = False
    fixed = False
    removed = False  # the row is kept, so that another fix can put the hand back

    # `scoresheet.add_up` works these out.
    number: int | None = None  # of a hand that is listed
    counted = True
    scores: dict[str, int]  # after the row

    def __init__(self, kind: str, points: int, sides: tuple[str, ...], rules: Rules) -> None:
        self.kind = kind
        self.points = points
        self.sides = sides
        self.rules = rules

    def is_hand(self) -> bool:
        return self.kind != ADJUSTMENT

    def plays(self) -> str:
        """The entries that make this hand, as a fix takes them: `E spades/E alone/W all5`."""
        if self.removed:
            return OUT
        calls = (self.trump, self.second_trump, "alone" if self.alone else None)
        plays = [f"{self.maker} {call}" for call in calls if call]
        if self.lone_defender:
            plays.append(f"{self.lone_defender} alone")
        result = "all5" if self.all_five else "won"
        plays.append(f"{self.seat} {'renege' if self.kind == RENEGE else result}")
        return BETWEEN_PLAYS.join(plays)

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, once `add_up` has seen the row."""
        fields = {name: getattr(self, name) for name in _FIELDS}
        fields["sides"], fields["rules"] = list(self.sides), str(self.rules)
        return fields

    def __repr__(self) -> str:
        what = self.plays() if self.is_hand() else f"{self.sides[0]} {self.points:+d}"
        return f"<Row {self.record}: {what}>"
