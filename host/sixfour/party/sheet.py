"""One table in one round: which game is its, and how that came out."""

from msgspec import Struct

from sixfour.party import facts
from sixfour.party.charts.chart import Four


class Score(Struct, frozen=True):
    """A table's result."""

    ns: int
    ew: int
    loners: str = ""  # a seat for each that took all five, in the order N, E, S, W

    @classmethod
    def of(cls, scores: dict[str, int] | None, loners: str | None) -> "Score | None":
        """None unless the game was played by two pairs."""
        is_pairs = scores and scores.keys() == {"NS", "EW"}
        return cls(scores["NS"], scores["EW"], loners or "") if scores and is_pairs else None

    @property
    def by_side(self) -> dict[str, int]:
        return {"NS": self.ns, "EW": self.ew}

    def __str__(self) -> str:
        return f"{self.ns}–{self.ew}"


class Sheet(Struct):
    round: int
    table: int
    players: Four  # as its game names them, or else as they were seated

    # From the night's facts.
    started: facts.GameStarted | None = None
    opened: facts.LogPosition | None = None  # where its game is in the table's log
    unclaimed: facts.UnclaimedGameFound | None = None
    rejected_unclaimed: bool = False
    last_hand: int | None = None  # if time was called
    overruled_report: str | None = None
    flags: dict[str, str] = {}
    acknowledged: frozenset[str] = frozenset()

    # From the history. The two games are given by their numbers.
    logged_game: int | None = None
    paper_game: int | None = None
    result: Score | None = None  # what counts in the standings
    reported: Score | None = None  # what the table's own hands come to, once they are over
    is_typed: bool = False
    scored_last: str | None = None  # the side

    @property
    def report_key(self) -> str:
        return f"{self.reported}{self.reported.loners}" if self.reported else ""

    @property
    def is_disputed(self) -> bool:
        """Whether the table has reported another result since the organiser typed one."""
        differs = self.is_typed and self.reported not in (None, self.result)
        return differs and self.overruled_report not in (None, self.report_key)

    def apply(self, fact: facts.AtTable) -> None:
        match fact:
            case facts.GameStarted():
                self.started, self.unclaimed, self.rejected_unclaimed = fact, None, False
            case facts.GameLinked():
                self.opened = fact.opened
            case facts.UnclaimedGameFound():
                self.unclaimed = fact
            case facts.UnclaimedGameRejected():
                self.started = self.unclaimed = self.opened = self.last_hand = None
                self.rejected_unclaimed = True
            case facts.TimeExpired():
                self.last_hand = fact.hands
            case facts.ReportOverruled():
                self.overruled_report = fact.report
            case facts.Flagged():
                self.flags = self.flags | {fact.key: fact.text}  # a copy of the sheet shares them
            case facts.Acknowledged():
                self.acknowledged |= {fact.key}
