"""Deals the unseen cards in ways that fit the bids and the suits that players have shown out of."""

from collections.abc import Iterator
from itertools import islice
from math import prod
from random import Random

from euchre.cardplay import DISCARD, JOKER
from euchre.cardplay.dealing import HAND_SIZE
from sixfour.practice.player.playing import spare_card
from sixfour.practice.player.situation import Situation

Guess = dict[str, list[str]]  # the cards that each seat still holds

TRIES = 24  # for a hand that fits its bids, before the best so far will do
MOST_WORK = 8000  # hands drawn and calls rated, which bounds the time that a hint takes


class Unknown:
    """What is known of another player's hand."""

    def __init__(self, situation: Situation, seat: str) -> None:
        view = situation.view
        self.seat = seat
        self._situation = situation
        self.ruled_out = situation.ruled_out[seat]
        tricks = [*view.tricks, view.trick]
        played = [card for trick in tricks for player, card in trick if player == seat]

        picked_up = situation.upcard_taken and seat == view.dealer
        unplayed = picked_up and view.upcard in situation.unseen
        could_hold = view.upcard not in self.ruled_out and len(played) < HAND_SIZE
        self._known = [view.upcard] if unplayed and could_hold else []
        # A dealer who kept the upcard is dealt one card more, and discards it.
        self._discards = picked_up and (not unplayed or bool(self._known))
        self._to_draw = HAND_SIZE - len(played) - len(self._known)
        turns = [] if view.upcard == JOKER else zip(situation.bidders, situation.bids, strict=False)
        self._bids = [(bidder, move) for bidder, move in turns if bidder.seat == seat]
        self._played_from_deal = [card for card in played if card != view.upcard]
        self._fits: dict[frozenset[str], float] = {}
        self._calls_to_rate = sum(len(bidder.calls) for bidder, _ in self._bids)
        self.work = 0

    def draw(self, pile: list[str], chance: Random) -> list[str]:
        """Takes a likely hand out of `pile`."""
        possible = [card for card in pile if card not in self.ruled_out]
        if len(possible) < self._to_draw:  # the hands drawn before have taken too many
            possible = pile
        count = min(self._to_draw + self._discards, len(possible))
        best_fit, cards = -1.0, []
        for drawn in islice(_draws(possible, count, chance), TRIES):
            fit = self._fit(drawn)
            accepted = chance.random() < fit
            if accepted or fit > best_fit:
                best_fit, cards = fit, drawn
            if accepted:
                break
        for card in cards:
            pile.remove(card)
        if count > self._to_draw:
            ranking = self._situation.ranking
            hand = ranking.bits(cards)
            cards.remove(ranking.card[spare_card(ranking, hand, ranking.deck ^ hand)])
        return cards + self._known

    def _fit(self, drawn: list[str]) -> float:
        """How likely the seat was to bid as it did, if these are the rest of its cards."""
        key = frozenset(drawn)
        if key not in self._fits:
            dealt = drawn + self._played_from_deal
            self._fits[key] = prod([bidder.chance_of(move, dealt) for bidder, move in self._bids])
            self.work += self._calls_to_rate
        self.work += 1
        return self._fits[key]


def guesses(situation: Situation, chance: Random) -> Iterator[Guess]:
    """As many guesses as `MOST_WORK` allows. That is fewer after bids that few hands fit."""
    view = situation.view
    # A loner's partner matters only while there may be a card to give.
    seats = situation.seats if view.phase == DISCARD else view.players
    others = [Unknown(situation, seat) for seat in seats if seat != view.seat]
    others.sort(key=lambda other: (-len(other.ruled_out), other.seat != view.maker))
    hidden = [card for card in situation.unseen if card != view.upcard]
    while sum([other.work for other in others]) < MOST_WORK:
        pile = hidden.copy()
        yield {view.seat: view.cards} | {other.seat: other.draw(pile, chance) for other in others}


def _draws(cards: list[str], count: int, chance: Random) -> Iterator[list[str]]:
    """Random hands for ever, several from each shuffle."""
    while True:
        shuffled = sorted(cards, key=lambda _: chance.random())  # quicker than `shuffle`
        for start in range(0, len(cards) - count + 1, count or 1):
            yield shuffled[start : start + count]
