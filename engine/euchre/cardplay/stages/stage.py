"""What every stage of a hand has in common."""

from euchre.cardplay.cards import card_name
from euchre.cardplay.moves import ALONE, BID, OVER
from euchre.cardplay.state import HandState
from euchre.cardplay.view import View
from euchre.entries import enter


class Stage:
    """One part of a hand. It lasts for as long as each move leads it to `ask` for another.

    A refusal is worked out from the mover's view, so that it gives nothing away.
    """

    phase = BID

    def __init__(self, hand: HandState) -> None:
        self.hand = hand

    @staticmethod
    def applies(hand: HandState) -> bool:
        """Whether the hand goes through this stage, now that it has come to it."""
        raise NotImplementedError

    def begin(self) -> None:
        raise NotImplementedError

    def make(self, seat: str, move: str) -> None:
        """Carry out a legal move."""
        raise NotImplementedError

    def why_not(self, view: View, move: str) -> str:
        """The rule that an illegal move breaks."""
        raise NotImplementedError

    @staticmethod
    def why_not_now(view: View, move: str) -> str | None:
        """The rule that `move` breaks, if only this stage's house rule could allow such a move."""
        return None

    def ask(self, seat: str, moves: list[str] | tuple[str, ...], phase: str = "") -> None:
        hand = self.hand
        hand.turn, hand.legal_moves, hand.phase = seat, tuple(moves), phase or self.phase

    def discard(self, seat: str, card: str) -> None:
        self.hand.held[seat].remove(card)
        self.hand.discards.append((seat, card))

    def enter(self, entry: str) -> None:
        self.hand.outcome = enter(self.hand.game, entry)
        self.hand.entries.append(entry)

    def end_hand(self, entry: str = "") -> None:
        """With no entry, the same dealer deals again."""
        if entry:
            self.enter(entry)
        self.ask("", (), OVER)


class Offer(Stage):
    """A choice that goes round from the dealer's left, until someone takes it."""

    refusal: str  # the move that turns it down

    def choices(self, seat: str) -> list[str]:
        """The ways in which `seat` may take it. A seat that has none is not asked."""
        raise NotImplementedError

    def take(self, seat: str, move: str) -> None:
        raise NotImplementedError

    def begin(self) -> None:
        self._offer(self.hand.players)

    def make(self, seat: str, move: str) -> None:
        if move == self.refusal:
            self._offer(self.hand.players.partition(seat)[2])
        else:
            self.take(seat, move)

    def _offer(self, seats: str) -> None:
        for seat in seats:
            if choices := self.choices(seat):
                self.ask(seat, [self.refusal] + choices)
                return


def why_not_held(view: View, move: str, otherwise: str) -> str | None:
    """Why `move` is not one of the mover's cards, if it is not."""
    if move == ALONE:
        return "alone is said with one's own call, never later"
    if move not in view.trump.deck:
        return otherwise
    return None if move in view.cards else f"you do not hold the {card_name(move)}"
