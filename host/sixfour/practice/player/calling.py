"""Habits of bidding, which also say how well a hand fits a bid that was heard."""

from math import exp
from typing import NamedTuple

from euchre.cardplay import ALONE, PASS, View, name_of_call, printed_suit
from euchre.cardplay.moves import suits_named
from euchre.cardplay.stages.bidding import legal_bids
from euchre.cardplay.trump import trump_for
from sixfour.practice.player.playing import after_discard
from sixfour.practice.player.ranking import Ranking, ranking_of

# The strength that a call needs: by the number of players, then the round, then the seat from the
# dealer's left. `python -m tests.host.practice.tuning` checks these marks by play.
TO_CALL = {
    4: ((1.15, 0.4, 1.0, 0.6), (0.35, 0.25, 0.1, 0.4)),
    3: ((1.05, 1.1, 0.85), (0.85, 0.9, 1.05)),
    2: ((0.9, 0.05), (0.0, 0.4)),
}
TO_GO_ALONE = ((1.85, 2.05, 2.5, 2.05), (1.65, 1.9, 2.2, 2.0))
TO_DEFEND_ALONE = 2.2
SOUND = 0.8  # about three trumps and a side ace, or the right bower, another and two aces
RIGHT_BOWER_UP = 0.2  # for or against ordering it to the dealer
LEAN = 0.3  # towards next for the dealer's opponents, and away from it for the dealer's side
PARTNERS_BEST = 1.3  # less is needed to go alone
SHORT_OF_TRUMP = 0.6  # against a call that `conventions` would not make
TWO_SUITS = (0.15, 0.45)  # by the round: more is needed with more calls to choose from
DOUBT = 0.2  # how far other players stray from these marks


class Call(NamedTuple):
    """Something that a bidder could name as trump."""

    name: str
    ranking: Ranking
    mark: float
    lone_mark: float
    fewest_trumps: int
    upcard: int  # if the bidder would pick it up

    def hand(self, cards: list[str]) -> int:
        """What the bidder would play with."""
        hand = self.ranking.bits(cards)
        return after_discard(self.ranking, hand | self.upcard) if self.upcard else hand

    def strength(self, cards: list[str]) -> float:
        return self.ranking.strength(self.hand(cards))

    def is_sound(self, cards: list[str]) -> bool:
        """Whether most players would make this call, whatever the seat."""
        return self.strength(cards) >= SOUND

    def margin(self, cards: list[str]) -> float:
        """How much better this call looks than a pass."""
        hand = self.hand(cards)
        margin = self.ranking.strength(hand) - self.mark
        return margin - SHORT_OF_TRUMP if self.is_short(hand) else margin

    def is_short(self, hand: int) -> bool:
        return (hand & self.ranking.trumps).bit_count() < self.fewest_trumps

    def lone_margin(self, cards: list[str]) -> float:
        """How much better this call looks alone than with a partner."""
        hand = self.hand(cards)
        margin = self.ranking.lone_strength(hand) - self.lone_mark
        return margin - SHORT_OF_TRUMP if self.is_short_for_alone(hand) else margin

    def is_short_for_alone(self, hand: int) -> bool:
        """A loner needs three trumps, or the best two."""
        top_two = self.ranking.bits(self.ranking.trump.cards[:2])
        trumps = hand & self.ranking.trumps
        return trumps.bit_count() <= self.fewest_trumps > 0 and trumps != top_two


class Bidder:
    """One seat's turn to bid. It reads only the part of `view` that the whole table sees."""

    def __init__(self, view: View, seats: str, seat: str, round_: int) -> None:
        self.seat, self.round = seat, round_
        turned, place = printed_suit(view.upcard), seats.index(seat)
        self.legal = legal_bids(view.rules, seat, view.dealer, turned, round_)
        dealers_side = any(seat in side and view.dealer in side for side in view.scores)
        lone_mark = TO_GO_ALONE[round_ - 1][place] - PARTNERS_BEST * view.rules.partners_best
        self.calls: dict[str, Call] = {}
        for name in dict.fromkeys(call_in(move) for move in self.legal if move != PASS):
            ranking = ranking_of(trump_for(suits_named(name), view.trump.deck))
            upcard = ranking.bit[view.upcard] if round_ == 1 and seat == view.dealer else 0
            mark = TO_CALL[len(seats)][round_ - 1][place]
            mark += TWO_SUITS[round_ - 1] * view.rules.two_suit
            if round_ == 2:
                is_next = name_of_call(suits_named(name)[0], turned, False) == "next"
                mark += LEAN if is_next == dealers_side else -LEAN
            elif view.upcard == ranking.trump.bowers[0]:
                mark += -RIGHT_BOWER_UP if dealers_side else RIGHT_BOWER_UP
            # Between two players most trumps are not dealt, so one may be enough.
            fewest = min(2, len(seats) - 1) if ranking.trump.suits else 0
            self.calls[name] = Call(name, ranking, mark, lone_mark, fewest, upcard)
        self._least_calls = [n if n in self.legal else f"{n} {ALONE}" for n in self.calls]

    def margin(self, move: str, cards: list[str]) -> float:
        """How much better `move` looks than a pass."""
        if move == PASS:
            return 0
        call = self.calls[call_in(move)]
        return call.margin(cards) + (call.lone_margin(cards) if move != call.name else 0)

    def best_call(self, cards: list[str]) -> tuple[float, str]:
        """The margin of the legal call that `cards` suit best, and that call."""
        margin, name = max([(call.margin(cards), name) for name, call in self.calls.items()])
        lone_call = f"{name} {ALONE}"
        if lone_call in self.legal and (margin > 0 or name not in self.legal):
            gain = self.calls[name].lone_margin(cards)
            if gain > 0 or name not in self.legal:
                return margin + gain, lone_call
        return margin, name

    def bid(self, cards: list[str]) -> str:
        margin, call = self.best_call(cards)
        return PASS if margin < 0 and PASS in self.legal else call

    def chance_of(self, move: str, cards: list[str]) -> float:
        """How likely a player with `cards` is to make that bid."""
        if move == PASS:
            # People pass more hands than they should, so a pass proves less than a call.
            return _chance(DOUBT - max([self.margin(each, cards) for each in self._least_calls]))
        call = self.calls[call_in(move)]
        if move != call.name:
            return _chance(call.lone_margin(cards))
        if PASS not in self.legal:
            return _chance(call.margin(cards) - self.best_call(cards)[0] + DOUBT)
        return _chance(call.margin(cards) - DOUBT)


def call_in(move: str) -> str:
    return move.removesuffix(f" {ALONE}")


def _chance(margin: float) -> float:
    return 1 / (1 + exp(-margin / DOUBT))
