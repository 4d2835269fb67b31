"""A round robin of fixed partners."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from sixfour.party.charts.byes import choose_byes
from sixfour.party.charts.chart import ChartSpec, Pair, Round, pair
from sixfour.party.charts.seeded_random import SeededRandom

_WORK = 300_000  # in swaps weighed
_APART_COST = 10_000


class RoundRobin:
    """A team goes by the number of its first player."""

    def __init__(self, spec: ChartSpec, rng: SeededRandom) -> None:
        self._spec, self._rng = spec, rng
        self._partner = dict(spec.teams or ())
        self._work = _WORK
        team_of = {player: team[0] for team in spec.teams or () for player in team}
        kept = spec.kept
        strangers = [two for two in combinations(kept, 2) if kept[two[0]] != kept[two[1]]]
        self._costs = Counter(
            {pair(team_of[a], team_of[b]): _APART_COST for a, b in (*spec.apart, *strangers)}
        )
        self._costs.update(two for each in spec.played for two in each.opponents())

    def plan(self) -> list[Round]:
        """The circle, which is perfect for a fresh night; or else the best of many tries."""
        cost, best = self._judged(self._circle())
        while cost and self._work > 0:
            cost, best = min((cost, best), self._judged(self._greedy()), key=lambda each: each[0])
        return best

    def _judged(self, rounds: list[Round]) -> tuple[int, list[Round]]:
        """Uneven byes outweigh any repeats."""
        costs, total = self._costs.copy(), 0
        byes = Counter(player for each in self._spec.played for player in each.byes)
        for each in rounds:
            byes.update(each.byes)
            for north, east, _, _ in each.tables:
                total += costs[pair(north, east)]
                costs[pair(north, east)] += 1
        counts = [byes[team] for team in self._partner]
        last = self._spec.played[-1].byes if self._spec.played else ()
        uneven = max(counts) - min(counts) > 1 or bool({*last} & {*rounds[0].byes})
        return total + uneven * _APART_COST // 2, rounds

    def _circle(self) -> list[Round]:
        """One team stays, or the bye does, and the others move round it."""
        ring = SeededRandom(self._spec.seed).shuffled(
            self._partner
        )  # the same when it is replanned
        middle = [] if len(ring) % 2 else [ring.pop()]
        rounds = []
        for index in range(self._spec.rounds):
            step = (len(self._spec.played) + index) % len(ring)
            first, *rest = ring[step:] + ring[:step]
            games = [(rest[i], rest[-1 - i]) for i in range(len(rest) // 2)]
            games += [(first, team) for team in middle]
            rounds.append(self._round(games, [] if middle else [first]))
        return rounds

    def _greedy(self) -> list[Round]:
        costs, rounds = self._costs.copy(), list(self._spec.played)
        teams = list(self._partner)
        for _ in range(self._spec.rounds):
            byes = choose_byes(teams, len(teams) % 2, rounds, self._rng)
            playing = self._rng.shuffled(team for team in teams if team not in byes)
            games = self._untangle(list(zip(playing[::2], playing[1::2], strict=True)), costs)
            costs.update(pair(*game) for game in games)
            rounds.append(self._round(games, byes))
            self._work -= 2 * len(teams) + len(rounds)
        return rounds[len(self._spec.played) :]

    def _untangle(self, games: list[Pair], costs: Counter[Pair]) -> list[Pair]:
        """Swap teams between a costly game and any other, twice over."""
        for i in [*range(len(games))] * 2:
            for j in range(len(games)):
                (a, b), (c, d) = games[i], games[j]
                if not costs[pair(a, b)]:
                    break
                if i != j:
                    ways = [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]
                    games[i], games[j] = min(
                        ways, key=lambda way: costs[pair(*way[0])] + costs[pair(*way[1])]
                    )
                    self._work -= len(ways)
        return games

    def _round(self, games: Sequence[Pair], byes: Sequence[int]) -> Round:
        partner = self._partner
        tables = tuple((a, b, partner[a], partner[b]) for a, b in games)
        return Round(tables, tuple(player for team in byes for player in (team, partner[team])))
