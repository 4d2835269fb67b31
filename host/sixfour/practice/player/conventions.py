"""What club players always or never do. The search chooses only among the moves that are left.

These gain little on any one hand, too little for a search to see, or they let partners trust
each other.
"""

from euchre import Outcome
from euchre.cardplay import ALONE, PASS, rank_of
from euchre.cardplay.stages.tricks import TRICKS_TO_MAKE
from sixfour.practice.player.calling import Call
from sixfour.practice.player.ranking import highest
from sixfour.practice.player.situation import Situation


def allowed_bids(situation: Situation) -> list[str]:
    view = situation.view
    allowed = []
    for name, call in situation.bidder.calls.items():
        hand, lone_call = call.hand(view.cards), f"{name} {ALONE}"
        if PASS in view.legal_moves and call.is_short(hand) and not at_the_bridge(situation, call):
            continue
        if name not in view.legal_moves:
            allowed.append(lone_call)
            continue
        allowed.append(name)
        hopeless = call.is_short_for_alone(hand) or gives_up_top_trump(situation, call)
        if lone_call in view.legal_moves and not hopeless and not march_wins_anyway(situation):
            allowed.append(lone_call)
    may_pass = PASS in view.legal_moves and not (allowed and deals_right_bower(situation))
    return [PASS] * may_pass + allowed


def allowed_cards(situation: Situation) -> list[str]:
    view = situation.view
    cards = [move for move in view.legal_moves if move in view.cards]
    trumps = [card for card in cards if card in view.trump.cards]
    side = [card for card in cards if card not in trumps]
    if trumps and (opens_for_partner(situation) or runs_trumps_first(situation)):
        return trumps
    if ally_has_a_winner(situation):
        under = [card for card in cards if not view.trump.beats(card, situation.ahead[1])]
        return [card for card in under if card in side] or under or cards
    if side and guards_a_trump(situation):
        return side
    if ace := ace_kept_from_loner(situation):
        return [card for card in cards if view.trump.suit_of(card) != view.trump.suit_of(ace)]
    return cards


def deals_right_bower(situation: Situation) -> bool:
    """A dealer who holds another trump does not turn down the right bower."""
    view = situation.view
    return view.round == 1 and view.seat == view.dealer and rank_of(view.upcard) == "J"


def at_the_bridge(situation: Situation, call: Call) -> bool:
    """First seat, close to game, orders up on anything rather than risk losing it to a loner."""
    view, ranking = situation.view, call.ranking
    if view.round == 2 or view.seat != view.players[0]:
        return False
    trumps = call.hand(view.cards) & ranking.trumps
    stops_a_loner = trumps and ranking.higher[highest(trumps)].bit_count() < trumps.bit_count()
    return not stops_a_loner and situation.stakes.loner_could_win() and march_wins_anyway(situation)


def march_wins_anyway(situation: Situation) -> bool:
    return _is_enough(situation, situation.contract_for(situation.view.seat, False).outcomes[-1])


def euchre_wins_anyway(situation: Situation) -> bool:
    return _is_enough(situation, situation.contract.outcomes[1])


def gives_up_top_trump(situation: Situation, call: Call) -> bool:
    """Whether the order hands an opponent a sure trick, so that no loner can take all five."""
    view = situation.view
    to_opponent = view.round == 1 and view.dealer not in view.seat + view.allies
    return to_opponent and view.upcard == call.ranking.trump.cards[0]


def opens_for_partner(situation: Situation) -> bool:
    return not situation.view.played() and situation.turn.making and not situation.turn.is_maker


def runs_trumps_first(situation: Situation) -> bool:
    """A loner on the way to all five leads the last trumps first, if they make the point safe."""
    view, progress = situation.view, situation.progress
    on_course = view.alone and view.seat == view.maker and not progress.lost
    sure_tricks = progress.made + (situation.hand & situation.ranking.trumps).bit_count()
    is_safe = not situation.opposing_trumps and sure_tricks >= TRICKS_TO_MAKE
    return on_course and is_safe and not view.trick


def ally_has_a_winner(situation: Situation) -> bool:
    """An ally's card that only a trump could beat is not to be trumped or overtaken."""
    if not situation.view.trick:
        return False
    seat, best = situation.ahead
    safe = not situation.turn.foe_to_come or situation.is_best_left(best)
    return seat in situation.view.allies and safe


def guards_a_trump(situation: Situation) -> str | None:
    """A defender's second-best trump, which trumping in ahead of the maker would leave bare."""
    view, turn = situation.view, situation.turn
    if not view.trick or turn.making or not turn.maker_to_come or situation.progress.lost:
        return None
    trumps = [card for card in view.cards if card in view.trump.cards]
    could_trump_in = len(view.legal_moves) == len(view.cards) > 3 and len(trumps) == 2
    if could_trump_in and trumps[0] == view.trump.cards[1]:
        return None if situation.is_best_left(trumps[0]) else trumps[0]
    return None


def ace_kept_from_loner(situation: Situation) -> str | None:
    """The opening leader's only side ace, which may be the one card to stop the last trick."""
    view = situation.view
    side = [card for card in view.cards if card not in view.trump.cards]
    aces = [card for card in side if rank_of(card) == "A"]
    opens = view.alone and view.seat != view.maker and not view.played()
    suits = {view.trump.suit_of(card) for card in side}
    return aces[0] if opens and view.trump.suits and len(aces) == 1 < len(suits) else None


def _is_enough(situation: Situation, outcome: Outcome) -> bool:
    """Whether the outcome wins the game, under rules that give nothing for winning by more."""
    rules = situation.view.rules
    return situation.stakes.wins_game(outcome) and not (rules.laps or rules.hands_per_game)
