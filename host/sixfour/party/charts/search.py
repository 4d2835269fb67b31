"""Improves a chart by swapping players, for a fixed amount of work.

It is annealing that looks only at seats with a fault, and weighs every swap for such a seat at
once. Costs are whole numbers and no clock is read, so a seed gives one chart on any computer.
"""

from collections.abc import Sequence

from sixfour.party.charts.chart import ChartSpec, Round, fours
from sixfour.party.charts.meetings import OPPONENTS, PARTNERS, Meetings
from sixfour.party.charts.seeded_random import SeededRandom

# Work is counted in swaps weighed.
_LOOK_WORK, _STEP_WORK, _SWAP_WORK = 1, 6, 30
_STAGES = 20
# The heat at the start and at the end. Where everyone meets anyway, cooler does better.
_SPARSE_HEAT, _CROWDED_HEAT = (0.8, 0.6), (0.62, 0.42)
_SHARE_OF_BYE_TRADES = 0.05
_MOST_SEATS_WEIGHED = 48  # in a large hall, a good swap is among the first few


class Search:
    """Each round is a list of players: four for each table, and then the byes."""

    def __init__(self, spec: ChartSpec, start: Sequence[Round], rng: SeededRandom) -> None:
        self._players = spec.players
        self._rng = rng
        index = {player: number for number, player in enumerate(spec.players)}
        self._seats = len(index) // 4 * 4
        self._rounds = [[index[p] for p in (*each.seated(), *each.byes)] for each in start]
        self._kept = {index[player] for player in spec.kept}
        self._byes_before = [sum(p in each.byes for each in spec.played) for p in index]
        just_played = spec.played[-1].seated() if spec.played else index
        self._just_out = [index[player] for player in index.keys() - just_played]
        self._meetings = Meetings(len(index))
        for one, other in spec.apart:
            self._meetings.keep_apart(index[one], index[other])
        for each in (*spec.played, *start):
            for kind, pairs in ((PARTNERS, each.partners()), (OPPONENTS, each.opponents())):
                for one, other in pairs:
                    if one in index and other in index:
                        self._meetings.count(kind, index[one], index[other], 1)
        self._is_crowded = 2 * (len(spec.played) + len(start)) > len(index)
        self._good_enough = self._meetings.unbeatable_rank()
        self.best_rank = self._meetings.rank
        self._best = [list(each) for each in self._rounds]
        self._changed: set[int] = set()  # the rounds that differ from the best

    def best(self) -> list[Round]:
        rounds = []
        for each in self._best:
            tables = fours([each[seat : seat + 4] for seat in range(0, self._seats, 4)])
            numbered = Round(tables, tuple(each[self._seats :]))
            rounds.append(numbered.renamed(dict(enumerate(self._players))))
        return rounds

    def is_unbeatable(self) -> bool:
        return self.best_rank <= self._good_enough

    def run(self, work: int) -> None:
        has_byes = len(self._players) > self._seats
        fraction, meetings = self._rng.fraction, self._meetings
        hot, cold = _CROWDED_HEAT if self._is_crowded else _SPARSE_HEAT
        for stage in range(_STAGES):
            heat = hot + (cold - hot) * stage / (_STAGES - 1)
            left = work // _STAGES
            while left > 0 and self.best_rank > self._good_enough:
                index, seat = int(fraction() * len(self._rounds)), int(fraction() * self._seats)
                if has_byes and fraction() < _SHARE_OF_BYE_TRADES:
                    left -= self._trade_bye(index, seat, heat)
                else:
                    left -= self._move(index, seat, heat)
                if meetings.rank < self.best_rank:
                    self._keep_as_best()

    def _keep_as_best(self) -> None:
        self.best_rank = self._meetings.rank
        while self._changed:
            index = self._changed.pop()
            self._best[index] = list(self._rounds[index])

    def _allowance(self, heat: float) -> int:
        """How much worse a swap may make the chart. Each unit more is `heat` times as likely."""
        allowance = 0
        while self._rng.fraction() < heat:
            allowance += 1
        return allowance

    def _move(self, index: int, here: int, heat: float) -> int:
        """If this seat has a fault, make any swap of it that is allowed. Returns the work done."""
        seats = self._rounds[index]
        partner_refund, opponent_refund = self._meetings.refund
        me = seats[here]
        refund = partner_refund[me][seats[here ^ 2]]
        refund += opponent_refund[me][seats[here ^ 1]] + opponent_refund[me][seats[here ^ 3]]
        if not refund:
            return _LOOK_WORK
        allowance = self._allowance(heat)
        swaps = [at for at in (here ^ 1, here ^ 3) if self._turn_cost(seats, here, at) <= allowance]
        if me not in self._kept:
            swaps += self._swaps_with_other_tables(seats, here, refund + allowance)
        if swaps:
            self._swap(index, here, swaps[self._rng.below(len(swaps))])
        return _STEP_WORK + min(self._seats, _MOST_SEATS_WEIGHED) + bool(swaps) * _SWAP_WORK

    def _turn_cost(self, seats: list[int], here: int, there: int) -> int:
        """Of a swap at one table, where partners become opponents and opponents partners."""
        cost = self._meetings.turn_cost
        me, partner, other, theirs = seats[here], seats[here ^ 2], seats[there], seats[there ^ 2]
        parting = cost(me, partner, OPPONENTS) + cost(other, theirs, OPPONENTS)
        return parting + cost(me, theirs, PARTNERS) + cost(other, partner, PARTNERS)

    def _swaps_with_other_tables(self, seats: list[int], here: int, budget: int) -> list[int]:
        """Nearly all of the search's time goes here, so it calls nothing."""
        partner_price, opponent_price = self._meetings.price
        partner_refund, opponent_refund = self._meetings.refund
        with_me, against_me = partner_price[seats[here]], opponent_price[seats[here]]
        with_partner = partner_price[seats[here ^ 2]]
        against_left, against_right = (
            opponent_price[seats[here ^ 1]],
            opponent_price[seats[here ^ 3]],
        )
        table, kept, swaps = here >> 2, self._kept, []
        first = self._rng.below(max(1, self._seats - _MOST_SEATS_WEIGHED + 1))
        for there in range(first, min(self._seats, first + _MOST_SEATS_WEIGHED)):
            other = seats[there]
            partner, left, right = seats[there ^ 2], seats[there ^ 1], seats[there ^ 3]
            refund = opponent_refund[other]
            cost = with_me[partner] + against_me[left] + against_me[right]
            cost += with_partner[other] + against_left[other] + against_right[other]
            cost -= partner_refund[other][partner] + refund[left] + refund[right]
            if cost <= budget and there >> 2 != table and other not in kept:
                swaps.append(there)
        return swaps

    def _swap(self, index: int, here: int, there: int) -> None:
        seats = self._rounds[index]
        self._changed.add(index)
        at_tables = [seat for seat in (here, there) if seat < self._seats]
        for seat in at_tables:
            self._meetings.count_seat(seats, seat, -1)
        seats[here], seats[there] = seats[there], seats[here]
        for seat in at_tables:
            self._meetings.count_seat(seats, seat, 1)

    def _trade_bye(self, first: int, seat: int, heat: float) -> int:
        """A player takes another's bye, and gives them their own next one. Returns the work."""
        seats = self._rounds[first]
        taker, giver = seats[seat], seats[self._seats + self._rng.below(len(seats) - self._seats)]
        changed = self._rounds_to_trade(first, taker, giver)
        if not changed:
            return _STEP_WORK
        allowed = self._meetings.cost + self._allowance(heat)
        for _ in ("try", "take back"):
            for index in changed:
                self._swap(index, *map(self._rounds[index].index, (taker, giver)))
            if self._meetings.cost <= allowed:
                break
        return 2 * len(changed) * _SWAP_WORK

    def _rounds_to_trade(self, first: int, taker: int, giver: int) -> list[int]:
        """None at all, if the trade would make the byes less even or put two in a row."""
        if taker in self._kept or giver in self._kept:
            return []
        byes = [self._just_out, *(each[self._seats :] for each in self._rounds), []]
        takers, givers = ([player in each for each in byes] for player in (taker, giver))
        at = first + 1
        had = self._byes_before
        if had[taker] + sum(takers[1:at]) != had[giver] + sum(givers[1:at]):
            return []
        changed = [at, *[i for i in range(at + 1, len(byes)) if takers[i] != givers[i]][:1]]
        for i in changed:
            takers[i], givers[i] = givers[i], takers[i]
        if any(out[i] and (out[i - 1] or out[i + 1]) for out in (takers, givers) for i in changed):
            return []
        return [i - 1 for i in changed]
