"""The fifth aim: people move. Renumbering a round's tables changes nobody's meetings."""

from collections.abc import Sequence

from sixfour.party.charts.chart import ChartSpec, Four, Round
from sixfour.party.charts.seeded_random import SeededRandom

FEWEST_TABLES = 3  # with two, the same four would have to swap tables together
_SWAPS_TRIED = 20_000
_SHARE_OF_WORSE_SWAPS = 0.05  # which gets the search out of a dead end

Tables = list[Four]


def keep_people_moving(spec: ChartSpec, planned: Sequence[Round], rng: SeededRandom) -> list[Round]:
    """Renumber tables so that nobody is at one for three rounds running, unless kept there."""
    if not planned or len(planned[0].tables) < FEWEST_TABLES:
        return list(planned)
    before = spec.played[-2:]
    rounds = [list(each.tables) for each in (*before, *planned)]
    search = _Renumbering(rounds, set(spec.kept))
    best = search.run(len(before), rng)[len(before) :]
    return [Round(tuple(tables), each.byes) for tables, each in zip(best, planned, strict=True)]


class _Renumbering:
    """A stay is one player at one table for the three rounds from a given one."""

    def __init__(self, rounds: list[Tables], kept: set[int]) -> None:
        self._rounds = rounds
        self._kept = kept

    def run(self, first: int, rng: SeededRandom) -> list[Tables]:
        """The best numbering found. Rounds before `first` are played, and stay as they are."""
        rounds, tables = self._rounds, len(self._rounds[-1])
        stays = fewest = sum(self._stays(at, t) for at in range(len(rounds)) for t in range(tables))
        best = [list(each) for each in rounds]
        for _ in range(_SWAPS_TRIED):
            if not fewest:
                break
            at, one = first + rng.below(len(rounds) - first), rng.below(tables)
            other = (one + 1 + rng.below(tables - 1)) % tables
            if self._kept.intersection(rounds[at][one] + rounds[at][other]):
                continue
            was = self._stays_through(at, one, other)
            if not was and rng.fraction() > _SHARE_OF_WORSE_SWAPS:
                continue
            self._swap(at, one, other)
            change = self._stays_through(at, one, other) - was
            if change > (rng.fraction() < _SHARE_OF_WORSE_SWAPS):
                self._swap(at, one, other)
                continue
            stays += change
            if stays < fewest:
                fewest, best = stays, [list(each) for each in rounds]
        return best

    def _swap(self, at: int, one: int, other: int) -> None:
        tables = self._rounds[at]
        tables[one], tables[other] = tables[other], tables[one]

    def _stays_through(self, at: int, *tables: int) -> int:
        starts = range(max(at - 2, 0), at + 1)
        return sum(self._stays(start, table) for start in starts for table in tables)

    def _stays(self, start: int, table: int) -> int:
        fours = [each[table] for each in self._rounds[start : start + 3] if table < len(each)]
        return len(set(fours[0]).intersection(*fours[1:]) - self._kept) if len(fours) == 3 else 0
