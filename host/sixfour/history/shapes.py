"""What the history hands out. Each is a plain dict, ready for JSON.

A time is ISO 8601 with an offset, or None if no live view saw it.
"""

from typing import TypedDict

from sixfour.history.stats.calls import CallFigures, Rate

SeatNames = dict[str, str | None]


class GameFields(TypedDict):
    game: int  # its number
    log: str | None  # None for a game kept on paper
    state: str  # finished, unfinished or abandoned
    partial: bool
    repeat: bool
    names: SeatNames  # of those who finished it
    scores: dict[str, int]  # by side
    winner: str | None  # a side, or "tie"
    hands: int  # how many were scored
    rules: str
    started: str | None
    ended: str | None
    date: str | None  # its evening
    dated: str | None  # "seen" live, "set" by someone, or played "by" that evening
    slam: bool
    typed: bool  # it was typed in or imported, not synced
    corrected: bool
    virtual: bool
    deleted: bool
    perhaps: list[dict[str, str]]  # if it cannot be known who played: the names that may have
    score_is_set: bool  # someone set its final score, so its hands do not decide it


class HandFields(TypedDict):
    hand: int | None  # its number; None if it was thrown in, or is no hand
    dealer: str | None
    maker: str | None
    trump: str | None
    second_trump: str | None
    alone: bool
    lone_defender: str | None
    result: str  # an Outcome's kind or "thrown in"; or "adjustment", "lap" or "final score"
    reneged: str | None  # a seat
    points: int
    scored_by: list[str]  # sides
    scores: dict[str, int]  # after it
    time: str | None
    names: SeatNames  # of those who played it
    record: int  # the number of the table's record that ended it
    fixed: bool
    counted: bool  # not if it came after the hand that ended the game


class BreakFields(TypedDict):
    log: str
    kind: str
    first: int
    last: int
    message: str


class Streak(TypedDict):
    current: int  # wins running, or losses running as a negative number
    best: int


class Standing(CallFigures):
    """A player's or a partnership's figures."""

    name: str  # "Ann", "Ann & Bob", or "North" for an unnamed seat
    named: bool
    games_won: Rate
    games_tied: int
    slams: int
    points: int
    streak: Streak
    rating: int | None  # only a named player has one
    called: Rate
    lone_defences: Rate


class RecordFields(Standing):
    by_seat: dict[str, CallFigures]  # first, second, third and dealer
    by_suit: dict[str, CallFigures]  # the four, and "no trump" if it was ever called


class Totals(TypedDict):
    games: int  # finished
    hands: int  # scored
    hands_without_trump: int  # entered with no call


class Statistics(Totals):
    players: list[RecordFields]
    partnerships: list[RecordFields]


class Meeting(TypedDict):
    """How one player has done with and against another."""

    name: str
    against: Rate
    together: Rate


class RatingPoint(TypedDict):
    date: str | None
    game: int
    rating: int
