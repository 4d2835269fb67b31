"""Reads a party night of format 1 as release 1.1.0 did, as far as its names and results go."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from zlib import crc32

import msgspec

from sixfour.history.model import Loners, Time

Four = tuple[int, int, int, int]  # the players at North, East, South and West


class Score(msgspec.Struct):
    ns: int
    ew: int
    loners: Loners = ""


class Mark(msgspec.Struct):
    log: str
    device: str
    record: int


class _Seating(msgspec.Struct):
    tables: list[Four]


class _Settings(msgspec.Struct):
    rules: str = "hands_per_game=8"


class _Fact(msgspec.Struct):
    """The fields that matter here, from every kind of fact."""

    kind: str = msgspec.field(name="is")
    name: str = ""
    player: int = 0
    settings: _Settings | None = None
    rounds: list[_Seating] = []
    seating: _Seating | None = None
    ended: bool = True
    round: int = 0
    table: int = 0
    opened: Mark | None = None
    score: Score | None = None


@dataclass
class Sheet:
    """One table in one round."""

    round: int
    table: int
    players: Four
    rules: str
    changed: int  # when its last fact was stored
    game: Mark | None = None
    reported: Score | None = None
    settled: Score | None = None  # typed, or as it stood when the next round started
    overruled: Score | None = None  # what the table was reporting when it was settled
    is_typed: bool = False

    def __str__(self) -> str:
        return f"round {self.round}, table {self.table}"

    @property
    def place(self) -> tuple[int, int]:
        return self.round, self.table

    @property
    def result(self) -> Score | None:
        return self.settled or self.reported

    def set_closed(self, is_closed: bool) -> None:
        if is_closed and not self.settled:
            self.settled = self.overruled = self.reported
        elif not (is_closed or self.is_typed):
            self.settled = self.overruled = None

    def apply(self, fact: _Fact, is_closed: bool) -> None:
        if fact.kind == "refused":
            self.game = self.reported = None
        elif fact.kind == "reported":
            self.game, self.reported = fact.opened, fact.score
            totals = fact.score and Score(fact.score.ns, fact.score.ew)
            if totals and self.is_typed and not self.overruled and self.settled == totals:
                self.settled = fact.score  # Only the totals were typed, and the table has loners.
        elif fact.kind == "typed":
            self.settled, self.is_typed = fact.score, bool(fact.score)
            self.overruled = self.reported
            if is_closed:
                self.set_closed(True)


@dataclass
class Night:
    name: str = ""
    names: dict[int, str] = field(default_factory=dict)
    rules: str = _Settings().rules
    planned: list[list[Four]] = field(default_factory=list)
    rounds: list[list[Sheet]] = field(default_factory=list)
    is_ended: bool = False
    is_discarded: bool = False
    began: int = 0  # when its first round started
    changed: int = 0
    checksum: int = 0  # of the last note that was followed

    def sheets(self) -> Iterator[Sheet]:
        return (sheet for sheets in self.rounds for sheet in sheets)

    def apply(self, fact: _Fact, time: int) -> None:
        self.changed = time
        match fact.kind:
            case "opened":
                self.name = fact.name
            case "chosen" if fact.settings:
                self.rules = fact.settings.rules
            case "joined" | "renamed":
                self.names[fact.player] = fact.name
            case "planned":
                self.planned = [seating.tables for seating in fact.rounds]
            case "started":
                self._start_round(time)
            case "unstarted":
                self.planned.insert(0, [sheet.players for sheet in self.rounds.pop()])
                self._set_round_closed(False)
            case "reseated" if fact.seating:
                for sheet, players in zip(self.rounds[-1], fact.seating.tables, strict=True):
                    sheet.players, sheet.changed = players, time
            case "ended":
                self.is_ended = fact.ended
                self._set_round_closed(fact.ended)
            case "discarded":
                self.is_discarded = True
            case "refused" | "reported" | "typed":
                sheet = self.rounds[fact.round - 1][fact.table - 1]
                sheet.changed = time
                sheet.apply(fact, is_closed=self.is_ended or fact.round < len(self.rounds))

    def _start_round(self, time: int) -> None:
        self._set_round_closed(True)
        number, tables = len(self.rounds) + 1, enumerate(self.planned.pop(0), 1)
        self.rounds.append([Sheet(number, at, four, self.rules, time) for at, four in tables])
        self.began = self.began if number > 1 else time

    def _set_round_closed(self, is_closed: bool) -> None:
        for sheet in self.rounds[-1] if self.rounds else ():
            sheet.set_closed(is_closed)


def read_night(notes: Iterable[tuple[int, str]]) -> Night | None:
    """From each note's time and body. None if the night is damaged, and 1.1.0 refused it too."""
    night = Night()
    try:
        for time, body in notes:
            after, fact = msgspec.json.decode(body, type=tuple[int, _Fact])
            if (
                after == night.checksum
            ):  # Else the night went on in two copies, and this is the other.
                night.apply(fact, msgspec.convert(time, Time))
                night.checksum = crc32(body.encode())
    except (msgspec.DecodeError, ValueError, IndexError):  # such as a round that never began
        return None
    return night
