"""`sixfour sim --demo`: computer players play real hands, and press the keys that people would."""

from typing import NamedTuple

from euchre import SUITS, Entry, Game
from euchre.cardplay import Hand
from euchre.entries import ALONE
from scorekeeper.scorer import keys_for
from sixfour.practice.advice import advise
from sixfour.practice.words import names, tell_call, tell_result

DEALS_TO_TRY = 400


class Press(NamedTuple):
    seat: str
    key: str
    hold: bool
    says: str


def next_presses(game: Game, seed: int) -> list[Press]:
    """The presses for the next hand of `game`, which is not changed. There is at least one.

    A thrown-in hand is one held key, which the pods refuse within the settle time of the last hand.
    """
    if game.maker:
        return _finish_standing_call(game, seed)
    attempt = 0
    while not (presses := presses_for(_play(Game.restore(game.snapshot()), f"{seed} {attempt}"))):
        attempt += 1  # a hand that is dealt again needs no press
    return presses


def presses_for(hand: Hand) -> list[Press]:
    """The presses that tell the pods about a finished hand. A renege is left to the menu."""
    presses = []
    for entry in map(Entry, hand.entries):
        if keys := keys_for(entry):
            seat, key, hold = keys
            presses.append(Press(seat or hand.dealer, key, hold, _caption(hand, entry)))
    return presses


def _caption(hand: Hand, entry: Entry) -> str:
    who = names(entry.seat or "")
    if entry.ends_hand():
        return tell_result(hand)
    if entry.kind == ALONE:
        return f"{who} {'goes' if entry.seat == hand.maker else 'defends'} alone."
    if entry.trump in hand.trump.suits[1:]:
        return f"{who} adds the second suit, {entry.trump}."
    return tell_call(hand)


def _play(game: Game, seed: str) -> Hand:
    """Uses only rules of thumb, since a search would hold up the simulator."""
    hand = Hand(game, seed)
    while not hand.is_over():
        hand.push(advise(hand.view(hand.turn), search=False).move)
    return hand


def _finish_standing_call(game: Game, seed: int) -> list[Press]:
    """Someone has called with no cards dealt. Deal until that seat makes such a call."""
    assert game.maker
    says = f"The call by {names(game.maker)} is played out."
    for attempt in range(DEALS_TO_TRY):
        table = Game(game.rules.replace(defend_alone=False, defend_any=False))
        table.set_dealer(game.dealer)
        hand = _play(table, f"{seed} {attempt}")
        if (hand.maker, hand.alone) == (game.maker, game.alone):
            presses = presses_for(hand)
            unnamed = [] if game.trump else [press for press in presses if press.key in SUITS]
            return [*unnamed, presses[-1]._replace(says=says)]
    # The rules changed under the call, and no deal can lead to it now.
    return [Press(game.maker, "won", False, says)]
