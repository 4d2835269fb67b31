"""What each way of ending the hand does to a seat's chance of winning the game."""

from functools import cache
from statistics import NormalDist

from euchre import TIE, Outcome
from euchre.cardplay import View
from euchre.scoring import euchre_points, find_winner, is_slam, lap_points, makers_score
from euchre.seats import left_of

# How often the dealer's side scores these points in a hand, or if negative gives them up.
HAND_ODDS = {1: 0.43, 2: 0.155, 4: 0.04, -1: 0.18, -2: 0.18, -4: 0.015}
HAND_SPREAD = 1.7  # the standard deviation of those points
LAP_POINT = 0.06  # what a point's start adds to the chance of the next game
ANY_POINT = 0.001  # so that a game as good as won or lost is still played properly


class Stakes:
    """Values are scaled so that 1 is what a point is worth at this score."""

    def __init__(self, view: View, seat: str) -> None:
        self._view = view
        self._side = next(side for side in view.scores if seat in side)
        self._next_dealer = left_of(view.dealer, view.rules.seats)
        rivals = tuple(side for side in view.scores if side != self._side)
        swing = self._prospects((self._side,), 1) - self._prospects(rivals, 1)
        self._point = max(swing / 2, ANY_POINT)

    def of(self, outcome: Outcome) -> float:
        return self._prospects(outcome.sides, outcome.points) / self._point

    def of_throwing_in(self) -> float:
        view = self._view
        dealer = view.dealer if view.rules.same_dealer_after == 1 else self._next_dealer
        return self._chance(view.scores, view.hands_played, dealer) / self._point

    def wins_game(self, outcome: Outcome) -> bool:
        scores = self._scores_after(outcome.sides, outcome.points)
        return find_winner(self._view.rules, scores, self._view.hands_played + 1) == self._side

    def loner_could_win(self) -> bool:
        """Whether opponents are out of reach of game by a euchre, but not by a lone march."""
        rules = self._view.rules
        if rules.hands_per_game or not rules.allows_loners():
            return False
        theirs = max(score for side, score in self._view.scores.items() if side != self._side)
        needs = self._needs(theirs, self._view.scores[self._side])
        for_euchre = euchre_points(rules, all_five=False, alone=False, lone_defence=True)
        _, for_lone_march = makers_score(rules, all_five=True, alone=True)
        return for_euchre < needs <= for_lone_march

    def _scores_after(self, sides: tuple[str, ...], points: int) -> dict[str, int]:
        return {side: score + points * (side in sides) for side, score in self._view.scores.items()}

    def _prospects(self, sides: tuple[str, ...], points: int) -> float:
        rules, hands = self._view.rules, self._view.hands_played + 1
        scores = self._scores_after(sides, points)
        gain = ANY_POINT * (points if self._side in sides else -points)
        winner = find_winner(rules, scores, hands)
        if not winner:
            return gain + self._chance(scores, hands, self._next_dealer)
        if winner == TIE:
            return gain + 0.5
        extra = is_slam(rules, scores, winner) + LAP_POINT * lap_points(rules, scores[winner])
        return gain + (1 + extra if winner == self._side else -extra)

    def _chance(self, scores: dict[str, int], hands_played: int, dealer: str) -> float:
        """The chance of winning an unfinished game. The odds against the rivals are added up."""
        rules, ours = self._view.rules, scores[self._side]
        odds_against = 0.0
        for side, theirs in scores.items():
            if side == self._side:
                continue
            if rules.hands_per_game:
                hands_left = max(1, rules.hands_per_game - hands_played)
                chance = NormalDist(0, HAND_SPREAD * hands_left**0.5).cdf(ours - theirs)
            else:
                needs = self._needs(ours, theirs), self._needs(theirs, ours)
                chance = _race(*needs) if dealer in self._side else 1 - _race(*needs[::-1])
            odds_against += 1 / max(chance, 1e-9) - 1
        return 1 / (1 + odds_against)

    def _needs(self, score: int, rival: int) -> int:
        rules = self._view.rules
        return max(rules.points_to_win, rival + 1 + rules.win_by_two) - score


@cache
def _race(dealer_needs: int, other_needs: int) -> float:
    """The chance that the side about to deal gets its points first."""
    if dealer_needs <= 0 or other_needs <= 0:
        return float(dealer_needs <= 0)
    return sum(
        odds * (1 - _race(other_needs - max(0, -points), dealer_needs - max(0, points)))
        for points, odds in HAND_ODDS.items()
    )
