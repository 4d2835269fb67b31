"""Everything that is stored about a night. Facts are only ever added, and the rest follows.

Names and scores are not among them: the history has those, and a night refers to its people and
its games. A player is a number, from 1 in order of joining. Rounds and tables count from 1 too.

Each fact is stored as JSON, under its tag and its field names, so those never change.
"""

from typing import Literal

from msgspec import Struct, field

from sixfour.party.charts.chart import Pair, Round

FORMAT = 2
USUAL_RULES = "hands_per_game=8"

MovementName = Literal["chart", "winners-up"]
Ranking = Literal["points", "wins"]
Source = tuple[str, str]  # a log's id, and its device's


class Settings(Struct, frozen=True):
    """What the organiser chooses. The defaults suit an ordinary night."""

    rounds: int = 8
    rules: str = USUAL_RULES
    minutes: int = 0  # of each round, if there is a clock
    bye_points: int | None = None  # or the player's own average
    loner_bonus: int = 0
    break_ties: bool = False
    fixed_partners: bool = False
    seed: int = 1
    kept: dict[int, int] = {}  # the table at which a player stays
    apart: tuple[Pair, ...] = ()
    movement: MovementName = "chart"
    rank_by: Ranking = "points"


class LogPosition(Struct, frozen=True):
    """A record in a table's log. Unlike a game's number, it is the same in every backup."""

    log: str
    device: str  # tells apart two that were cloned from one flash. The first firmware has none
    record: int

    @property
    def source(self) -> Source:
        return self.log, self.device

    def at(self, record: int) -> "LogPosition":
        return LogPosition(self.log, self.device, record)


class _Fact(Struct, frozen=True, tag_field="is", tag=str.lower):
    pass


class Opened(_Fact, frozen=True):
    format: int
    name: str
    time: float  # later than any night's before it, even if the clock was put back
    day: str = ""  # the evening on which it was made
    waits_for: str | None = None  # the id of a night that was being played


class Retitled(_Fact, frozen=True):
    name: str


class Chosen(_Fact, frozen=True):
    settings: Settings


class Joined(_Fact, frozen=True):
    """Someone who had left comes back under their number."""

    player: int


class Identified(_Fact, frozen=True):
    """Which of the history's people a player is."""

    player: int
    person: str


class Left(_Fact, frozen=True):
    player: int


class Penalised(_Fact, frozen=True):
    player: int
    points: int  # in all


class Planned(_Fact, frozen=True):
    """All the rounds that have not started."""

    rounds: tuple[Round, ...]


class Swapped(_Fact, frozen=True):
    """Two players change places in the next round."""

    one: int
    other: int


class Started(_Fact, frozen=True):
    """The next round. Format 1 has none of these fields, and means the first planned round."""

    seating: Round | None = None
    day: str = ""  # the evening, in the time zone of the hall
    time: float = 0  # as for `Opened`


class Unstarted(_Fact, frozen=True):
    """The newest round was started by mistake."""


class Reseated(_Fact, frozen=True):
    """In the newest round."""

    seating: Round


class Timed(_Fact, frozen=True):
    """The newest round's clock runs out at another time."""

    ends: int


class Equipped(_Fact, frozen=True):
    """Which of the hub's tables keeps this table's score. None is paper."""

    table: int
    scorekeeper: str | None = field(name="keeper")
    since: LogPosition | None = None  # play up to here has nothing to do with the night


class CodesPrinted(_Fact, frozen=True, tag="printed"):
    """QR codes were printed for this address."""

    address: str


class CardsPrinted(_Fact, frozen=True):
    """These players' cards show the chart as it is now."""

    players: tuple[int, ...]


class Ended(_Fact, frozen=True):
    ended: bool = True


class Unscored(_Fact, frozen=True):
    """The night ended before this table had a result, so its game does not count."""

    round: int
    table: int


class Discarded(_Fact, frozen=True):
    pass


class Migrated(_Fact, frozen=True, tag="followed"):
    """Format 1 ended with the fact that has this checksum."""

    checksum: int
    day: str = ""  # the evening of its first round


class _Renamed(_Fact, frozen=True, tag="renamed"):
    """Format 1 kept names. The history has them now."""


class AtTable(_Fact, frozen=True):
    round: int
    table: int


class GameStarted(AtTable, frozen=True, tag="began"):
    """The table's game for this round is the first that it finishes after this record."""

    after: LogPosition
    adopted: bool = False  # the players had begun it


class GameLinked(AtTable, frozen=True, tag="reported"):
    """Which of the table's games is this round's."""

    opened: LogPosition | None


class UnclaimedGameFound(AtTable, frozen=True, tag="doubted"):
    """The table has a game that the night did not start, which may be this round's."""

    opened: LogPosition
    state: str  # in words


class UnclaimedGameRejected(AtTable, frozen=True, tag="refused"):
    """Nothing played so far is this round's game, so the table needs a fresh one."""


class TimeExpired(AtTable, frozen=True, tag="rang"):
    """The table stops after this many hands."""

    hands: int


class ReportOverruled(AtTable, frozen=True, tag="typed"):
    """The organiser typed a result. Any other report than this one is asked about."""

    report: str | None = None  # empty if the table had not reported; format 1 has none


class Flagged(AtTable, frozen=True):
    key: str  # so that one thing is flagged once
    text: str


class Acknowledged(AtTable, frozen=True, tag="noted"):
    """The organiser has read the flag with this key."""

    key: str


Fact = (
    Opened | Retitled | Chosen | Joined | Identified | Left | Penalised | Planned | Swapped
    | Started | Unstarted | Reseated | Timed | Equipped | CodesPrinted | CardsPrinted | Ended
    | Unscored | Discarded | Migrated | _Renamed
    | GameStarted | GameLinked | UnclaimedGameFound | UnclaimedGameRejected | TimeExpired
    | ReportOverruled | Flagged | Acknowledged
)  # fmt: skip
