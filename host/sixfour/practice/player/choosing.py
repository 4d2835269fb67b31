"""The moves worth thinking about at each kind of turn, with the habit first."""

from euchre.cardplay import ALONE, BID, DEFEND, GIVE, JOKER, KEEP, PASS, PLAY, REDEAL
from euchre.cardplay.moves import card_called_for, cards_put_under
from sixfour.practice.player import conventions
from sixfour.practice.player.calling import TO_DEFEND_ALONE, call_in
from sixfour.practice.player.playing import follow, lead, spare_card
from sixfour.practice.player.ranking import each_of, highest, lowest
from sixfour.practice.player.situation import Situation

CLOSE = 0.9  # a bid that looks worse than the habit by more than this is not tried
MOST_BIDS = 4


def candidates(situation: Situation) -> list[str]:
    view = situation.view
    if view.phase == BID:
        if view.upcard == JOKER:
            return [view.legal_moves[0]]
        return _escape_poor_hand(situation) or _bids(situation)
    if view.phase == DEFEND:
        return _defences(situation)
    if view.phase == GIVE:
        return [situation.ranking.card[highest(situation.hand)]]
    if view.phase == PLAY:
        return _card_call(situation) or _cards(situation)
    return _discards(situation)


def equals(situation: Situation, card: str) -> list[str]:
    """The cards in hand that can only ever do what `card` does, itself included, lowest first."""
    ranking = situation.ranking
    rivals = situation.out | ranking.bits(each for _, each in situation.view.trick)
    bit = ranking.bit[card]
    return [
        ranking.card[each]
        for each in each_of(situation.hand & ranking.suit[bit])
        if ranking.higher[each] & rivals == ranking.higher[bit] & rivals
    ]


def _escape_poor_hand(situation: Situation) -> list[str]:
    """Take a redeal, or go under, unless the hand is good enough to call on."""
    view = situation.view
    if KEEP not in view.legal_moves and REDEAL not in view.legal_moves:
        return []
    margin, call = situation.bidder.best_call(view.cards)
    if margin >= 0:
        return [KEEP] if KEEP in view.legal_moves else []
    if REDEAL in view.legal_moves:
        return [REDEAL]
    ranking = situation.bidder.calls[call_in(call)].ranking
    return [min(view.legal_moves[1:], key=lambda move: ranking.bits(cards_put_under(move)))]


def _bids(situation: Situation) -> list[str]:
    bidder, cards = situation.bidder, situation.view.cards
    margins = {move: bidder.margin(move, cards) for move in conventions.allowed_bids(situation)}
    moves = sorted(margins, key=lambda move: -margins[move])[:MOST_BIDS]
    best_call = next((move for move in moves if move != PASS), None)
    if best_call and conventions.at_the_bridge(situation, bidder.calls[call_in(best_call)]):
        return [best_call, *[move for move in moves if move != best_call]]
    close = CLOSE * (2 if moves[0] == PASS and situation.stakes.loner_could_win() else 1)
    return [move for move in moves if margins[move] > margins[moves[0]] - close]


def _defences(situation: Situation) -> list[str]:
    margin = situation.ranking.lone_strength(situation.hand) - TO_DEFEND_ALONE
    if margin < -CLOSE or conventions.euchre_wins_anyway(situation):
        return [PASS]
    return [ALONE, PASS] if margin >= 0 else [PASS, ALONE]


def _discards(situation: Situation) -> list[str]:
    ranking = situation.ranking
    hand = ranking.bits(situation.view.legal_moves)
    habit = spare_card(ranking, hand, situation.out)
    if situation.view.called_card:  # in mid-trick, which the search cannot start from
        return [ranking.card[habit]]
    others = [lowest(hand & suit) for suit in ranking.side_suits if not suit & habit]
    return [ranking.card[card] for card in (habit, *others) if card]


def _card_call(situation: Situation) -> list[str]:
    """The strongest card that a Canadian loner may call for, if it would be winning the trick."""
    view = situation.view
    calls = {card: move for move in view.legal_moves if (card := card_called_for(move))}
    on_table = [card for _, card in view.trick]
    useful = [
        card
        for card in situation.unseen
        if card in calls and card != view.upcard and view.trump.winner([*on_table, card]) == card
    ]
    return [calls[max(useful, key=view.trump.power)]] if useful else []


def _cards(situation: Situation) -> list[str]:
    view, ranking, progress = situation.view, situation.ranking, situation.progress
    allowed = ranking.bits(conventions.allowed_cards(situation))
    hand, unseen = situation.hand, situation.out
    if view.trick:
        seat, best = situation.ahead
        led = ranking.suit[progress.trick[0]]
        habit = follow(
            ranking, situation.turn, hand, unseen, led, ranking.bit[best], seat in view.allies
        )
        # Of a suit's losers, only the lowest is worth a thought. The same goes for its winners.
        winners = allowed & ranking.beaters[ranking.bit[best]]
        for alike in (allowed ^ winners, 0 if situation.turn.foe_to_come else winners):
            for card in each_of(alike):
                allowed &= ~(alike & ranking.higher[card])
    else:
        habit = lead(ranking, situation.turn, hand, unseen, progress.made, progress.lost)
    if not habit & allowed:
        habit = spare_card(ranking, allowed, unseen)
    moves = [ranking.card[habit]]
    for card in each_of(allowed):
        if not set(moves) & set(equals(situation, ranking.card[card])):
            moves.append(ranking.card[card])
    return moves
