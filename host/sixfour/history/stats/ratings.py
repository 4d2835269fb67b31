"""A rating for each player that allows for partner and opponents, from openskill.

Ratings are stored as they are worked out, since each rests on every game before it. A change to a
game drops those from there on, and whoever next reads them catches up.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from euchre import SEATS
from euchre.seats import sides_of
from sixfour.errors import SixfourError
from sixfour.history.shapes import RatingPoint
from sixfour.history.store.database import Database

_WORTH_STORING = 400  # rows; fewer are quicker to work out again than to write
_NEWCOMER = 25.0, 25 / 3  # openskill's mean and deviation


# A long history has hundreds of thousands of these rows. They are hidden from the garbage
# collector, which would otherwise hold up the live score while it searched them.
class Rated(Struct, array_like=True, gc=False):
    """A row of `ratings`."""

    evening: str
    game: int
    player: int
    mu: float
    sigma: float


class _Unrated(Struct, array_like=True, gc=False):
    """A finished game, with the player at each seat."""

    evening: str
    game: int
    seats: str
    winner: str
    north: int | None
    east: int | None
    south: int | None
    west: int | None


class _Backlog(NamedTuple):
    """The last rating that is stored, and the games that come after it."""

    last: Rated
    games: list[_Unrated]

    def is_start_of(self, later: "_Backlog") -> bool:
        """Games that were played meanwhile do not spoil the ratings from the earlier ones."""
        return self.last == later.last and self.games == later.games[: len(self.games)]


class Ratings:
    """Everyone's rating at the end of the evening `until`. Make it inside `db.reading()`.

    If more than `most_games` have yet to be rated, nobody has a rating, and `are_ready` is false.
    """

    def __init__(
        self, db: Database, until: date | None = None, most_games: int | None = None
    ) -> None:
        self._until = (until or date.max).isoformat()
        self._skills: dict[int, tuple[float, float]] = {}
        self._new: list[Rated] = []
        self._backlog = _backlog(db, self._until, most_games)
        self.are_ready = most_games is None or len(self._backlog.games) <= most_games
        if self.are_ready:
            sql = "SELECT player, mu, sigma FROM ratings WHERE evening <= ? ORDER BY evening, game"
            stored = db.checked_rows(tuple[int, float, float], sql, self._until)
            self._skills = {player: (mu, sigma) for player, mu, sigma in stored}
            self._new = list(self._catch_up())

    def of(self, player: int) -> int | None:
        return _shown(self._skills[player][0]) if player in self._skills else None

    def over_time(self, db: Database, player: int, since: date | None = None) -> list[RatingPoint]:
        """The player's rating after each of their games."""
        sql = """SELECT * FROM ratings WHERE player = ? AND evening <= ?
            AND (evening, game) <= (?, ?) ORDER BY evening, game"""
        last = self._backlog.last
        stored = db.checked_rows(Rated, sql, player, self._until, last.evening, last.game)
        return [
            {"date": each.evening or None, "game": each.game, "rating": _shown(each.mu)}
            for each in (stored + self._new if self.are_ready else ())
            if each.player == player and each.evening >= (since.isoformat() if since else "")
        ]

    def store(self, db: Database) -> None:
        """Save the new ratings, after the read has ended, unless the file is busy or read-only."""
        if len(self._new) >= _WORTH_STORING:
            with suppress(SixfourError), db.writing(wait=False):
                if self._backlog.is_start_of(_backlog(db, self._until, None)):
                    rows = map(astuple, self._new)
                    db.run_many("INSERT INTO ratings VALUES (?, ?, ?, ?, ?)", rows)

    def _catch_up(self) -> Iterator[Rated]:
        if not self._backlog.games:
            return
        from openskill.models import PlackettLuce  # It is slow to import, and seldom needed.

        model = PlackettLuce()
        for evening, game, seats, winner, *players in map(astuple, self._backlog.games):
            seated = dict(zip(SEATS, players, strict=True))
            sides = [[seated[seat] for seat in side] for side in sides_of(seats)]
            teams = [
                [model.rating(*self._skills.get(player or 0, _NEWCOMER)) for player in side]
                for side in sides
            ]
            rated = model.rate(teams, ranks=[float(side != winner) for side in sides_of(seats)])
            for side, team in zip(sides, rated, strict=True):
                for player, skill in zip(side, team, strict=True):
                    if player and players.count(player) == 1:
                        self._skills[player] = skill.mu, skill.sigma
                        yield Rated(evening, game, player, skill.mu, skill.sigma)


def _backlog(db: Database, until: str, most_games: int | None) -> _Backlog:
    """The games that have yet to be rated, up to one more than `most_games`."""
    sql = "SELECT * FROM ratings ORDER BY evening DESC, game DESC, player DESC LIMIT 1"
    last = next(iter(db.checked_rows(Rated, sql)), Rated("", 0, 0, *_NEWCOMER))
    players = ", ".join(
        f"(SELECT player FROM people WHERE people.id = {seat})"
        for seat in ("north", "east", "south", "west")
    )
    sql = f"""SELECT evening, id, seats, winner, {players} FROM finished_games
        WHERE (evening, id) > (?, ?) AND evening <= ?
        AND coalesce(north, east, south, west) IS NOT NULL ORDER BY evening, id LIMIT ?"""
    limit = -1 if most_games is None else most_games + 1
    return _Backlog(last, db.checked_rows(_Unrated, sql, last.evening, last.game, until, limit))


def _shown(mu: float) -> int:
    """A newcomer is 1,000."""
    return round(1000 + 20 * (mu - _NEWCOMER[0]))
