"""Reads the games once, and sorts what happened by player and by partnership."""

import sqlite3
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec

from euchre import SEATS, TIE
from euchre.seats import sides_of
from sixfour.history.games.read import Selection
from sixfour.history.model import Scores
from sixfour.history.people import identities
from sixfour.history.shapes import Totals
from sixfour.history.stats.calls import check_calls
from sixfour.history.store.database import Database
from sixfour.history.store.queries import DamagedRow, from_json

WON, LOST, TIED, SLAM = "w", "l", "t", "!"
UNNAMED = {seat: -place for place, seat in enumerate(SEATS, 1)}  # in place of a player's id

Who = tuple[int, ...]  # a player, or two partners in order
# A game, or the part of it that was theirs: its result as letters, their points, how many hands had
# a call, and their own calls.
Share = tuple[str, int, int, str]


class _Row(msgspec.Struct, array_like=True, gc=False):
    """One lineup of one game."""

    seats: str
    winner: str | None
    slam: int
    points: str
    last: int
    hands: int
    called: int
    calls: str
    people: tuple[int, int, int, int]  # by seat

    def side_results(self) -> list["SideResult"]:
        return side_results(self.seats, self.winner, self.slam, self.points if self.last else None)


class _Players(dict[int, int]):
    def __missing__(self, person: int) -> int:
        raise DamagedRow(f"there is no person {person}")


class SideResult(NamedTuple):
    places: tuple[int, ...]  # of its seats, in SEATS
    letters: str
    points: int


class Tally:
    """Make it inside `db.reading()`. Shares are oldest first."""

    def __init__(self, db: Database, selection: Selection) -> None:
        self._rows = rows = _read_rows(db, selection)
        self._player_of = _Players(identities.players_by_person(db))
        self._player_of.update({seat: seat for seat in UNNAMED.values()})
        hands, called = sum(row.hands for row in rows), sum(row.called for row in rows)
        games = sum(bool(row.winner and row.last) for row in rows)
        self.totals = Totals(games=games, hands=hands, hands_without_trump=hands - called)
        self._of_players = self._sort_by_player()

    def shares(self, size: int) -> dict[Who, list[Share]]:
        """Those of the players (1) or of the partnerships (2)."""
        return self._of_players if size == 1 else self._of_partnerships

    def _sort_by_player(self) -> dict[Who, list[Share]]:
        """This reads every field, so it finds any damage while the transaction can explain it."""
        shares: dict[int, list[Share]] = defaultdict(list)
        player_of = self._player_of
        for row in self._rows:
            calls = row.calls.split("|")
            if len(calls) != len(SEATS):
                raise DamagedRow(f"{row.calls[:40]!r} is not a list of calls")
            for places, letters, scored in row.side_results():
                for at in places:
                    shares[player_of[row.people[at]]].append(
                        (letters, scored, row.called, calls[at])
                    )
        check_calls(row.calls for row in self._rows)
        return {(player,): own for player, own in shares.items()}

    @cached_property
    def _of_partnerships(self) -> dict[Who, list[Share]]:
        shares: dict[Who, list[Share]] = defaultdict(list)
        for row in self._rows:
            calls = row.calls.split("|")
            for places, letters, scored in row.side_results():
                if len(places) == 2:
                    both = tuple(sorted([self._player_of[row.people[at]] for at in places]))
                    own_calls = calls[places[0]] + calls[places[1]]
                    shares[both].append((letters, scored, row.called, own_calls))
        return dict(shares)


def _read_rows(db: Database, selection: Selection) -> list[_Row]:
    """As one value. Between rows, this thread would have to wait its turn behind the hub's."""
    sql = f"""SELECT '[' || coalesce(group_concat(line), '') || ']' FROM (
        SELECT json_array(seats, winner, slam, points, last, lineups.hands, called, calls,
            json_array(coalesce(north, -1), coalesce(east, -2), coalesce(south, -3),
            coalesce(west, -4))) AS line
        FROM counted_games AS games JOIN lineups ON game = id
        WHERE (winner IS NOT NULL OR games.hands) AND {selection.condition()}
        ORDER BY evening, id)"""
    try:
        return from_json(db.value(sql), list[_Row])
    except sqlite3.OperationalError as error:
        if "BLOB" in str(error):  # One flipped bit turns a text into that, which JSON cannot hold.
            raise DamagedRow(str(error)) from error
        raise


@lru_cache(maxsize=4096)
def side_results(seats: str, winner: str | None, slam: int, points: str | None) -> list[SideResult]:
    """`points` is None for those who left early: the result is the finishers'."""
    if not set(seats) <= set(SEATS):
        raise DamagedRow(f"{seats[:40]!r} is not a list of seats")
    scored, results = from_json(points or "{}", Scores), []
    for side in sides_of(seats):
        letter = TIED if winner == TIE else WON if winner == side else LOST
        letters = letter * (1 + slam) + SLAM * (slam and letter == WON) if winner and points else ""
        results.append(SideResult(tuple(map(SEATS.index, side)), letters, scored.get(side, 0)))
    return results
