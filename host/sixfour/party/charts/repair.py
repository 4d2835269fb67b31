"""Mends a chart that misses one of the first three aims, moving as few people as it can.

It is annealing on two costs: the faults, and the places that differ from the printed cards. The
price of a fault rises while there is one and falls while there is none, so the search keeps
crossing between sound charts and charts that move fewer people. As in `search`, a seed gives one
chart on any computer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from sixfour.party.charts.chart import Pair, pair
from sixfour.party.charts.seeded_random import SeededRandom

_MOVE_COST = 3
_LOWEST_FAULT_COST, _HIGHEST_FAULT_COST = 4, 30
_STEPS_AT_ONE_PRICE = 25
_HEAT = 0.15  # each move by which a swap is worse than the best makes it this much less likely
_MOST_PLACES_WEIGHED = 32
_SHARE_WITH_BYES = 0.3  # of steps that also weigh a trade of byes, which is slow


class Problem(NamedTuple):
    """A round is a list of units, the seated ones first. A unit is a player, or a fixed team."""

    seats: int  # in a round
    table_size: int  # in units
    neighbours: tuple[tuple[int, int], ...]  # a kind of meeting, and the mask that gives its seat
    met: tuple[Counter[Pair], Counter[Pair]]  # by kind: how often each pair has met already
    allowed: tuple[int, int]  # by kind: how many meetings are no fault
    homes: list[dict[int, int]]  # by round: each unit's printed place; `seats` for a bye
    frozen: list[set[int]]  # by round: the units that must not move
    byes_before: Counter[int]
    just_out: set[int]  # who did not play in the round before these


class Repair:
    """`start` must have its byes as even as they can be: the search keeps them that even."""

    def __init__(self, problem: Problem, start: Sequence[list[int]], rng: SeededRandom) -> None:
        self._problem, self._rng = problem, rng
        self._rounds = [list(each) for each in start]
        self._met = [{unit: dict.fromkeys(start[0], 0) for unit in start[0]} for _ in problem.met]
        for met, counts in zip(self._met, problem.met, strict=True):
            for (one, other), count in counts.items():
                met[one][other] = met[other][one] = count
        self._byes = {unit: [unit in each[problem.seats :] for each in start] for unit in start[0]}
        so_far = zip(*map(self._byes_so_far, self._byes), strict=True)
        self._bye_ranges = [range(min(counts), max(counts) + 1) for counts in so_far]
        self._faults = sum(map(self._bye_faults, self._byes))
        for units in self._rounds:
            for kind, two in set(self._meetings(units, *range(problem.seats))):
                self._faults += self._meet(kind, two, 1)
        self._moved = sum(
            self._is_moved(index, place)
            for index, units in enumerate(start)
            for place in range(len(units))
        )

    def run(self, work: int) -> tuple[int, list[list[int]]]:
        """The fewest faults found, and the chart with so few that moves the fewest people."""
        best, best_rounds = (self._faults, self._moved), [list(each) for each in self._rounds]
        unbeatable, fault_cost, steps = (0, self._moved), _HIGHEST_FAULT_COST // 2, 0
        while work > 0 and best > unbeatable:
            index = self._rng.below(len(self._rounds))
            weighed = self._step(index, self._rng.below(len(self._rounds[index])), fault_cost)
            work -= 1 + weighed * 2
            steps += bool(weighed)
            if weighed and steps % _STEPS_AT_ONE_PRICE == 0:
                fault_cost += 1 if self._faults else -1
                fault_cost = min(max(fault_cost, _LOWEST_FAULT_COST), _HIGHEST_FAULT_COST)
            if (self._faults, self._moved) < best:
                best, best_rounds = (self._faults, self._moved), [list(r) for r in self._rounds]
        return best[0], best_rounds

    def _step(self, index: int, here: int, fault_cost: int) -> int:
        """If this place is worth changing, make any swap that is allowed. Returns those weighed."""
        units, frozen = self._rounds[index], self._problem.frozen[index]
        if units[here] in frozen or not self._is_unsettled(index, here):
            return 0
        allowance = 0
        while self._rng.fraction() < _HEAT:
            allowance += _MOVE_COST
        places = [there for there in self._places_to_try(index, here) if units[there] not in frozen]
        costs = {}
        for there in places:
            faults, moved = self._weigh(index, here, there)
            costs[there] = faults * fault_cost + moved * _MOVE_COST
        lowest = min([0, *costs.values()])
        if swaps := [there for there in places if costs[there] <= lowest + allowance]:
            self._swap(index, here, swaps[self._rng.below(len(swaps))])
        return len(places)

    def _weigh(self, index: int, here: int, there: int) -> tuple[int, int]:
        """What `_swap` would return. Most of the time goes here, so the usual case only reads."""
        problem, units = self._problem, self._rounds[index]
        if max(here, there) >= problem.seats or here ^ there < problem.table_size:
            change = self._swap(index, here, there)
            self._swap(index, here, there)
            return change
        faults = moved = 0
        for old, new in ((here, there), (there, here)):
            unit = units[old]
            for kind, mask in problem.neighbours:
                met, allowed = self._met[kind][unit], problem.allowed[kind]
                faults += (met[units[new ^ mask]] >= allowed) - (met[units[old ^ mask]] > allowed)
            home = problem.homes[index].get(unit)
            moved += (home == old) - (home == new)
        return faults, moved

    def _is_unsettled(self, index: int, place: int) -> bool:
        units, allowed = self._rounds[index], self._problem.allowed
        meetings = self._meetings(units, place)
        return bool(
            self._is_moved(index, place)
            or units[place] not in self._problem.homes[index]
            or any(self._met[kind][a][b] > allowed[kind] for kind, (a, b) in meetings)
            or (self._faults and self._bye_faults(units[place]))
        )

    def _places_to_try(self, index: int, here: int) -> list[int]:
        """In a large hall: a run of seats, the byes, and the place on this unit's card."""
        units, seats = self._rounds[index], self._problem.seats
        first = self._rng.below(max(1, seats - _MOST_PLACES_WEIGHED + 1))
        places = {*range(first, min(seats, first + _MOST_PLACES_WEIGHED))}
        if here < seats and self._rng.fraction() < _SHARE_WITH_BYES:
            places.update(range(seats, len(units)))
        if (home := self._problem.homes[index].get(units[here])) in range(seats):
            places.add(home)
        return sorted(places - {here})

    def _swap(self, index: int, here: int, there: int) -> tuple[int, int]:
        """Returns how many more faults and moved places the chart now has."""
        units, seats = self._rounds[index], self._problem.seats
        trades_bye = (units[here], units[there]) if max(here, there) >= seats else ()
        faults = moved = 0
        for change in (-1, 1):
            if change == 1:
                units[here], units[there] = units[there], units[here]
                for unit in trades_bye:
                    self._byes[unit][index] = not self._byes[unit][index]
            for kind, two in set(self._meetings(units, here, there)):
                faults += self._meet(kind, two, change)
            for unit in trades_bye:
                faults += change * self._bye_faults(unit)
            moved += change * (self._is_moved(index, here) + self._is_moved(index, there))
        self._faults += faults
        self._moved += moved
        return faults, moved

    def _meetings(self, units: list[int], *places: int) -> Iterator[tuple[int, Pair]]:
        for place in places:
            if place < self._problem.seats:
                for kind, mask in self._problem.neighbours:
                    yield kind, pair(units[place], units[place ^ mask])

    def _meet(self, kind: int, two: Pair, change: int) -> int:
        """Count one meeting more or fewer. Returns the change in faults."""
        met, (one, other) = self._met[kind], two
        was = met[one][other]
        met[one][other] = met[other][one] = was + change
        return change * (max(was, was + change) > self._problem.allowed[kind])

    def _is_moved(self, index: int, place: int) -> bool:
        home = self._problem.homes[index].get(self._rounds[index][place])
        return home is not None and home != min(place, self._problem.seats)

    def _byes_so_far(self, unit: int) -> list[int]:
        return list(accumulate(self._byes[unit], initial=self._problem.byes_before[unit]))

    def _bye_faults(self, unit: int) -> int:
        out = [unit in self._problem.just_out, *self._byes[unit]]
        is_uneven = not all(map(range.__contains__, self._bye_ranges, self._byes_so_far(unit)))
        return is_uneven + any(first and second for first, second in pairwise(out))
