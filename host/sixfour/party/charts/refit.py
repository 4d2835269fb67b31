"""Fits the rounds on people's cards to the players who are now there, and hands them to `repair`.

Fixed partners move as a team, so this works on units: a player, or a team, which goes by the
number of its first player.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from sixfour.party.charts.chart import ChartSpec, Pair, Round, fours, pair
from sixfour.party.charts.meetings import OPPONENTS, PARTNERS
from sixfour.party.charts.repair import Problem, Repair
from sixfour.party.charts.seeded_random import SeededRandom

_NEVER = 1000  # meetings that stand for a wish to be kept apart
_GONE = -1  # the home of a unit whose table is no longer in use


class Refit:
    """`pinned` players keep their places in the first of the `standing` rounds, if they can."""

    def __init__(self, spec: ChartSpec, standing: Sequence[Round], pinned: Collection[int]) -> None:
        self._spec, self._standing = spec, standing
        teams = spec.teams or [(player,) for player in spec.players]
        self._members: dict[int, tuple[int, ...]] = {team[0]: team for team in teams}
        self._unit_of = {player: team[0] for team in teams for player in team}
        self._table_size = 2 if spec.teams else 4
        self._seats = len(teams) // self._table_size * self._table_size
        self._homes = [self._places_in(each) for each in standing]
        self._pinned = self._units(pinned)
        self._byes_before = Counter(unit for r in spec.played for unit in self._units(r.byes))
        just_played = self._units(spec.played[-1].seated()) if spec.played else {*self._members}
        self._just_out = self._members.keys() - just_played

    def fitted(self, rng: SeededRandom) -> list[Round]:
        """The standing rounds with everyone in a place and the byes even, whoever then meets."""
        return self._as_rounds(self._fit(self._homes, rng)[0])

    def repaired(
        self, added: Sequence[Round], allowed: tuple[int, int], work: int, rng: SeededRandom
    ) -> tuple[bool, list[Round]]:
        """Whether no pair need partner or oppose more often than `allowed`, and the best chart.

        The `added` rounds follow the standing ones. They are on no card, so they change freely.
        """
        start, frozen = self._fit(self._homes + [self._places_in(each) for each in added], rng)
        at_table = ((PARTNERS, 2), (OPPONENTS, 1), (OPPONENTS, 3))
        problem = Problem(
            seats=self._seats,
            table_size=self._table_size,
            neighbours=((OPPONENTS, 1),) if self._spec.teams else at_table,
            met=self._met(),
            allowed=allowed,
            homes=self._homes + [{} for _ in added],
            frozen=frozen,
            byes_before=self._byes_before,
            just_out=self._just_out,
        )
        faults, rounds = Repair(problem, start, rng).run(work)
        return not faults, self._as_rounds(rounds)

    def _units(self, players: Collection[int]) -> set[int]:
        return {self._unit_of[player] for player in players if player in self._unit_of}

    def _places_in(self, each: Round) -> dict[int, int]:
        places = dict.fromkeys(self._units(each.byes), self._seats)
        for table, four in enumerate(each.tables):
            for seat, player in enumerate(four):
                place = table * self._table_size + seat % self._table_size
                if player in self._unit_of:
                    places[self._unit_of[player]] = place if place < self._seats else _GONE
        return places

    def _met(self) -> tuple[Counter[Pair], Counter[Pair]]:
        met: tuple[Counter[Pair], Counter[Pair]] = Counter(), Counter()
        for each in self._spec.played:
            met[PARTNERS].update(self._unit_pairs(list(each.partners())))
            met[OPPONENTS].update(self._unit_pairs(list(each.opponents())))
        for counts in met:
            counts.update(dict.fromkeys(self._unit_pairs(self._spec.apart), _NEVER))
        return met

    def _unit_pairs(self, pairs: Sequence[Pair]) -> set[Pair]:
        return {pair(*units) for units in map(self._units, pairs) if len(units) == 2}

    def _fit(
        self, homes: list[dict[int, int]], rng: SeededRandom
    ) -> tuple[list[list[int]], list[set[int]]]:
        """Each round as a list of units, and the units in it that must not be moved."""
        rounds, frozen = [], []
        had, just_out = self._byes_before.copy(), self._just_out
        for index, home in enumerate(homes):
            pinned = {unit for unit in self._pinned if not index and home.get(unit, _GONE) != _GONE}
            byes = self._choose_byes(homes[index:], had, just_out, pinned, rng)
            seats, kept = self._seat(home, byes, pinned)
            rounds.append(seats + byes)
            stayed = {unit for unit in pinned if (unit in byes) == (home[unit] == self._seats)}
            frozen.append(kept | stayed)
            had.update(byes)
            just_out = {*byes}
        return rounds, frozen

    def _choose_byes(
        self,
        homes: list[dict[int, int]],
        had: Counter[int],
        just_out: Collection[int],
        pinned: set[int],
        rng: SeededRandom,
    ) -> list[int]:
        """As `byes.choose_byes`. Among equals it takes whoever's bye spoils the fewest cards."""

        def turn(unit: int) -> tuple[int, ...]:
            has_bye = [home.get(unit) == self._seats for home in homes]
            swapped = (-1 if has_bye[0] else 1) * (unit in pinned)
            has_seat = homes[0].get(unit, _GONE) != _GONE
            return swapped, unit in just_out, had[unit], not has_bye[0], any(has_bye), has_seat

        return sorted(rng.shuffled(self._members), key=turn)[: len(self._members) - self._seats]

    def _seat(
        self, home: dict[int, int], byes: list[int], pinned: set[int]
    ) -> tuple[list[int], set[int]]:
        """The seats in order, and the units that are at the table where they asked to stay."""
        taken: dict[int, int] = {}
        playing = [unit for unit in self._members if unit not in byes]

        def sit(unit: int, places: Collection[int]) -> bool:
            free = [place for place in places if 0 <= place < self._seats and place not in taken]
            if free and unit in playing:
                taken[free[0]] = unit
                playing.remove(unit)
            return bool(free)

        for unit in sorted(pinned):
            sit(unit, [home[unit]])
        kept = set()
        for player, table in self._spec.kept.items():
            unit, size = self._unit_of[player], self._table_size
            places = range((table - 1) * size, table * size)
            if sit(unit, sorted(places, key=lambda place: place != home.get(unit))):
                kept.add(unit)
        for unit in list(playing):
            sit(unit, [home.get(unit, _GONE)])
        for unit in list(playing):
            sit(unit, range(self._seats))
        return [taken[place] for place in range(self._seats)], kept

    def _as_rounds(self, rounds: list[list[int]]) -> list[Round]:
        made = []
        for index, units in enumerate(rounds):
            was = self._standing[index] if index < len(self._standing) else Round(())
            size = self._table_size
            tables = [
                self._chairs(units[at : at + size], was, at // size)
                for at in range(0, self._seats, size)
            ]
            byes = sorted(player for unit in units[self._seats :] for player in self._members[unit])
            made.append(Round(fours(tables), was.byes if sorted(was.byes) == byes else tuple(byes)))
        return made

    def _chairs(self, units: list[int], was: Round, table: int) -> list[int]:
        """North to West. Partners who have swapped chairs stay in them, as does a substitute's."""
        if not self._spec.teams:
            return units
        chairs = [0] * 4
        old = was.tables[table] if table < len(was.tables) else (None,) * 4
        for side, unit in enumerate(units):
            first, second = self._members[unit]
            turned = old[side] == second or old[side + 2] == first
            chairs[side], chairs[side + 2] = (second, first) if turned else (first, second)
        return chairs
