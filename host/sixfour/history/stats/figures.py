"""Games won and how calls went, for each player and partnership."""

import gc
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from euchre import EUCHRE, NO_TRUMP, RENEGE, SUITS
from sixfour.errors import UserError
from sixfour.history.games.read import Selection
from sixfour.history.people import identities
from sixfour.history.shapes import Meeting, RatingPoint, RecordFields, Standing, Statistics, Streak
from sixfour.history.stats.calls import (
    DEFENCE,
    PLACES,
    Call,
    CallFigures,
    Rate,
    call_figures,
    count_calls,
    rate,
)
from sixfour.history.stats.ratings import Ratings
from sixfour.history.stats.tally import LOST, SLAM, TIED, UNNAMED, WON, Tally, Who, side_results
from sixfour.history.store.database import Database
from sixfour.seats import SEAT_NAMES, read_seat

_WINS = re.compile(f"{WON}+")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Figures are many small objects and no garbage. Searching them takes a third of the time, in
    pauses that stop every thread."""
    if not gc.isenabled():  # Whoever paused it, perhaps in another thread, will start it again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Figures:
    """The statistics of some games. A player's figures are worked out when asked for."""

    def __init__(self, db: Database, selection: Selection, most_to_rate: int | None = None) -> None:
        """If more than `most_to_rate` games have yet to be rated, the ratings wait for `rate`."""
        self._selection = selection
        with db.reading(), collector_paused():
            self._tally = Tally(db, selection)
            self._names = dict(db.checked_rows(tuple[int, str], "SELECT id, name FROM people"))
            self.ratings = Ratings(db, selection.until, most_to_rate)
        self.ratings.store(db)
        self.totals = self._tally.totals
        # Most groups of a large history are the same few calls, or none.
        self._groups: dict[tuple[tuple[Call, int], ...], CallFigures] = {}
        self._ranked: dict[int, list[Who]] = {}

    def rate(self, db: Database) -> None:
        with db.reading():
            self.ratings = Ratings(db, self._selection.until)
        self.ratings.store(db)

    def ranked(self, size: int) -> list[Who]:
        """The players (1) or the partnerships (2), named ones first and by games won."""

        def place(who: Who) -> tuple[bool, int, str]:
            wins = "".join([share[0] for share in self._tally.shares(size)[who]]).count(WON)
            return who[0] < 0, -wins, self._name(who).casefold()

        if size not in self._ranked:
            with collector_paused():
                self._ranked[size] = sorted(self._tally.shares(size), key=place)
        return self._ranked[size]

    def rating_over_time(self, db: Database, who: Who) -> list[RatingPoint]:
        with db.reading():
            return [] if len(who) > 1 else self.ratings.over_time(db, who[0], self._selection.since)

    def standing(self, who: Who) -> Standing:
        return self._standing(who)[0]

    def record(self, who: Who) -> RecordFields:
        standing, calls = self._standing(who)
        groups: dict[str, list[tuple[Call, int]]] = defaultdict(list)
        for each in calls:
            groups[each[0].place].append(each)
            groups[each[0].trump].append(each)
        trumps = (*SUITS, NO_TRUMP) if NO_TRUMP in groups else SUITS
        return {
            **standing,
            "by_seat": {place: self._group(groups[place]) for place in PLACES},
            "by_suit": {trump: self._group(groups[trump]) for trump in trumps},
        }

    def _standing(self, who: Who) -> tuple[Standing, list[tuple[Call, int]]]:
        shares = self._tally.shares(len(who)).get(who, [("", 0, 0, "")])
        results, points, called, fields = zip(*shares, strict=True)
        letters, counted = "".join(results), count_calls(fields)
        games = letters.replace(SLAM, "")
        calls = [each for each in counted if each[0].place != DEFENCE]
        defences = [
            each for each in counted if each[0].place == DEFENCE and each[0].result != RENEGE
        ]
        figures = call_figures(calls)
        standing: Standing = {
            "name": self._name(who),
            "named": who[0] > 0,
            "games_won": rate(games.count(WON), len(games)),
            "games_tied": games.count(TIED),
            "slams": letters.count(SLAM),
            "points": sum(points),
            "streak": _streak(games),
            "rating": self.ratings.of(who[0]) if len(who) == 1 else None,
            "called": rate(figures["calls"], sum(called)),
            **figures,
            "lone_defences": rate(
                sum(times for call, times in defences if call.result == EUCHRE),
                sum(times for _, times in defences),
            ),
        }
        return standing, calls

    def _group(self, calls: list[tuple[Call, int]]) -> CallFigures:
        key = tuple(calls)
        if key not in self._groups:
            self._groups[key] = call_figures(calls)
        return self._groups[key]

    def _name(self, who: Who) -> str:
        named = sorted((self._names[member] for member in who if member > 0), key=str.casefold)
        unnamed = (
            [SEAT_NAMES[seat] for seat, code in UNNAMED.items() if code in who]
            if who[0] < 0
            else []
        )
        return " & ".join(named + unnamed)


def statistics(
    db: Database,
    table_size: int | None = None,
    *,
    since: date | None = None,
    until: date | None = None,
) -> Statistics:
    """Over every game, or those of `table_size` players, or of those evenings."""
    figures = Figures(db, Selection(table_size, since, until))
    return {
        **figures.totals,
        "players": [figures.record(who) for who in figures.ranked(1)],
        "partnerships": [figures.record(who) for who in figures.ranked(2)],
    }


def record_of(
    db: Database,
    names: list[str],
    table_size: int | None = None,
    *,
    since: date | None = None,
    until: date | None = None,
) -> RecordFields:
    """The figures of a player or two partners. A seat means whoever sat there with no name."""
    who = find_who(db, names)
    return Figures(db, Selection(table_size, since, until)).record(who)


def find_who(db: Database, names: list[str]) -> Who:
    with db.reading():
        who = tuple(sorted({_find(db, name) for name in names}))
    if len(who) != len(names) or len(who) not in (1, 2):
        raise UserError("give one player or two partners; put a name with spaces in quotes")
    return who


def head_to_head(db: Database, who: Who, selection: Selection) -> list[Meeting]:
    """The player's games won against and with each other named player, most often met first."""
    if len(who) > 1:
        return []
    (player,) = who
    sql = f"""SELECT seats, winner, slam, points, north, east, south, west FROM finished_games
        WHERE {selection.condition()} AND ({identities.IN_LINEUP})"""
    met: dict[int, list[str]] = defaultdict(lambda: ["", ""])  # against, and together
    with db.reading():
        players = identities.players_by_person(db)
        for seats, winner, slam, points, *sitters in db.run(sql, player):
            seated = [players.get(person) for person in sitters]
            sides = side_results(seats, winner, slam, points)
            own = next(side for side in sides if seated.index(player) in side.places)
            for place, other in enumerate(seated):
                if other and other != player:
                    met[other][place in own.places] += own.letters.replace(SLAM, "")
        meetings = [
            Meeting(
                name=identities.name_of(db, other), against=_won(against), together=_won(together)
            )
            for other, (against, together) in met.items()
        ]
    return sorted(meetings, key=lambda each: (-each["against"]["of"], each["name"].casefold()))


def _find(db: Database, name: str) -> int:
    try:
        return identities.find_player(db, name)
    except UserError:
        with suppress(UserError):
            return UNNAMED[read_seat(name)]
        raise


def _won(games: str) -> Rate:
    return rate(games.count(WON), len(games))


def _streak(games: str) -> Streak:
    """A tie ends a streak of either kind."""
    current = len(games.rstrip(LOST)) - len(games.rstrip(WON))
    return {"current": current, "best": max(map(len, _WINS.findall(games)), default=0)}
