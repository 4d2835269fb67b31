"""A seat's view, with what follows from it."""

from functools import cached_property

from euchre.cardplay import ALONE, BID, PASS, View
from euchre.cardplay.moves import suits_named
from sixfour.practice.player.calling import Bidder
from sixfour.practice.player.contracts import Contract, Turn, contract_for, seats_dealt
from sixfour.practice.player.playing import Progress
from sixfour.practice.player.ranking import Ranking, ranking_of
from sixfour.practice.player.stakes import Stakes


class Situation:
    def __init__(self, view: View) -> None:
        self.view = view
        self._rules = str(view.rules)
        self.seats = seats_dealt(self._rules, view.dealer)
        self.upcard_taken = view.phase != BID and view.round == 1 and view.dealer in view.players
        seen = view.cards + view.discards + view.played()
        if not self.upcard_taken:
            seen.append(view.upcard)
        self.unseen = [card for card in view.trump.deck if card not in seen]
        self._values: dict[Contract, list[float]] = {}

    def contract_for(self, maker: str, alone: bool, lone_defender: str = "") -> Contract:
        return contract_for(self._rules, self.view.dealer, maker, alone, lone_defender)

    def values(self, contract: Contract) -> list[float]:
        """What the hand is worth to this seat, by the makers' tricks."""
        if contract not in self._values:
            self._values[contract] = [self.stakes.of(each) for each in contract.outcomes]
        return self._values[contract]

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.view, self.view.seat)

    @cached_property
    def bidders(self) -> list[Bidder]:
        """Every turn to bid that a hand can have, in order."""
        return [Bidder(self.view, self.seats, s, round_) for round_ in (1, 2) for s in self.seats]

    @cached_property
    def bids(self) -> list[str]:
        """The passes so far, and the call."""
        bids: list[str] = []
        for _, move in self.view.bids:
            if suits_named(move):
                return [*bids, move]
            if move == PASS:
                bids.append(move)
        return bids

    @property
    def bidder(self) -> Bidder:
        """This seat's turn in the round."""
        view = self.view
        return self.bidders[(view.round - 1) * len(self.seats) + self.seats.index(view.seat)]

    # The rest are for after the call.

    @cached_property
    def ranking(self) -> Ranking:
        return ranking_of(self.view.trump)

    @cached_property
    def hand(self) -> int:
        return self.ranking.bits(self.view.cards)

    @cached_property
    def ruled_out(self) -> dict[str, set[str]]:
        """For each seat, the cards of the suits that it has failed to follow."""
        view, trump = self.view, self.view.trump
        cards: dict[str, set[str]] = {seat: set() for seat in self.seats}
        for trick in [*view.tricks, view.trick]:
            for seat, card in trick:
                led = trump.suit_of(trick[0][1])
                if trump.suit_of(card) != led:
                    cards[seat].update(trump.cards_of(led))
        return cards

    @cached_property
    def out(self) -> int:
        """The cards that another player may still hold."""
        return self._may_hold(self.view.players.replace(self.view.seat, ""))

    @cached_property
    def opposing_trumps(self) -> int:
        """The trumps that an opponent may still hold."""
        view = self.view
        opponents = "".join(seat for seat in view.players if seat not in view.seat + view.allies)
        return self._may_hold(opponents) & self.ranking.trumps

    @cached_property
    def contract(self) -> Contract:
        view = self.view
        lone_defender = "".join(seat for seat, move in view.bids if move == ALONE)
        return self.contract_for(view.maker or "", view.alone, lone_defender)

    @cached_property
    def progress(self) -> Progress:
        view, ranking = self.view, self.ranking
        makers = [turn.seat for turn in self.contract.turns[view.seat] if turn.making]
        made = len([seat for seat in view.winners if seat in makers])
        return Progress(
            self.hand | self.out | ranking.bits(view.discards),
            view.trick[0][0] if view.trick else view.seat,
            tuple(ranking.bit[card] for _, card in view.trick),
            made,
            len(view.winners) - made,
        )

    @property
    def turn(self) -> Turn:
        return self.contract.turns[self.progress.leader][len(self.view.trick)]

    @cached_property
    def ahead(self) -> tuple[str, str]:
        """The seat and card that are winning the trick."""
        best = self.view.trump.winner([card for _, card in self.view.trick])
        return next(play for play in self.view.trick if play[1] == best)

    def is_best_left(self, card: str) -> bool:
        """Whether no other player can hold a higher card of this card's suit."""
        return not self.out & self.ranking.higher[self.ranking.bit[card]]

    def is_last_of_suit(self, card: str) -> bool:
        """Whether the card is the only one of its suit in this hand."""
        bit = self.ranking.bit[card]
        return self.hand & self.ranking.suit[bit] == bit

    def _may_hold(self, seats: str) -> int:
        impossible = set.intersection(*[self.ruled_out[seat] for seat in seats])
        return self.ranking.bits(card for card in self.unseen if card not in impossible)
