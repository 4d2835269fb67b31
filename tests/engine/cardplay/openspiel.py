"""Plays one random hand here and in OpenSpiel's euchre, and asserts that they agree throughout.

These differences from OpenSpiel 2.0.2 are allowed for. There:

- stick the dealer is on by default, and the cards are dealt one at a time;
- going alone is a separate choice, after the discard;
- a dealer whose partner orders up alone still picks up and discards;
- the upcard may not be discarded;
- a defender may go alone against any maker, as under `defend_any`;
- points are also taken from the other side;
- reneges, whole games and the other house rules are not played.
"""

import functools
import random

import pyspiel

from euchre import SEATS, Game, Rules
from euchre.cardplay import ALONE, BID, DEFEND, DISCARD, PASS, PLAY, Hand

SUITS = ("clubs", "diamonds", "hearts", "spades")
CARDS = [rank + suit for rank in ("9", "10", "J", "Q", "K", "A") for suit in "CDHS"]
ACTIONS = [*CARDS, PASS, *SUITS, ALONE, "with partner"]


@functools.cache
def load(stick_the_dealer, lone_defender):
    options = {"stick_the_dealer": stick_the_dealer, "allow_lone_defender": lone_defender}
    return pyspiel.load_game("euchre", options)


class Referee:
    def __init__(self, hand):
        self.state = load(
            hand.rules.stick_the_dealer, hand.rules.allows_lone_defence(True)
        ).new_initial_state()
        dealer = SEATS.index(hand.dealer)
        self.state.apply_action(dealer)
        for place in range(20):
            self.play(hand.held[SEATS[(dealer + place) % 4]][place // 4])
        self.play(hand.upcard)

    def play(self, move):
        self.state.apply_action_with_legality_check(ACTIONS.index(move))

    def offers(self):
        moves = {ACTIONS[action] for action in self.state.legal_actions()}
        return SEATS[self.state.current_player()], moves


def compare(seed):
    """Returns the finished hand."""
    chance = random.Random(seed)
    names = ("stick_the_dealer", "defend_alone", "defend_any")
    game = Game(Rules(**{name: chance.random() < 0.5 for name in names}))
    game.set_dealer(chance.choice(SEATS))
    hand = Hand(game, seed)
    referee = Referee(hand)
    _compare_bidding(hand, referee, chance)
    if hand.maker:
        _compare_discard(hand, referee, chance)
        _compare_loners(hand, referee, chance)
    while hand.phase == PLAY:
        assert referee.offers() == (hand.turn, set(hand.legal_moves))
        card = chance.choice(hand.legal_moves)
        hand.push(card)
        referee.play(card)

    assert hand.is_over() and referee.state.is_terminal()
    tricks = referee.state.tricks() if hand.maker else []
    assert hand.winners == [SEATS[trick.winner()] for trick in tricks]
    points = [max(0, each) for each in referee.state.returns()]
    assert [game.scores[game.side_of(seat)] for seat in SEATS] == points
    return hand


def _compare_bidding(hand, referee, chance):
    while hand.phase == BID:
        seat, offered = referee.offers()
        lone_calls = {f"{suit} {ALONE}" for suit in offered - {PASS}}
        assert (seat, offered | lone_calls) == (hand.turn, set(hand.legal_moves))
        # An even choice would seldom reach round two.
        passes = PASS in offered and chance.random() < 0.6
        move = PASS if passes else chance.choice(hand.legal_moves)
        hand.push(move)
        referee.play(move.split()[0])


def _compare_discard(hand, referee, chance):
    """OpenSpiel's dealer keeps the upcard, and discards even when about to sit out."""
    assert (hand.phase == DISCARD) == (hand.round == 1 and hand.dealer in hand.players)
    if hand.round == 1:
        seat, offered = referee.offers()
        card = chance.choice(sorted(offered))
        referee.play(card)
        if hand.phase == DISCARD:
            assert (seat, offered | {hand.upcard}) == (hand.turn, set(hand.legal_moves))
            hand.push(card)


def _compare_loners(hand, referee, chance):
    """OpenSpiel asks the maker after the discard, and asks the defenders of any maker."""
    assert referee.offers() == (hand.maker, {ALONE, "with partner"})
    referee.play(ALONE if hand.alone else "with partner")
    while ALONE in referee.offers()[1]:
        move = PASS
        if hand.alone or hand.rules.defend_any:
            assert (hand.phase, hand.turn) == (DEFEND, referee.offers()[0])
            assert hand.legal_moves == (PASS, ALONE)
            move = chance.choice(hand.legal_moves)
            hand.push(move)
        referee.play(ALONE if move == ALONE else "with partner")
