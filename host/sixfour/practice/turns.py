"""The learner's turn in `sixfour practice`: what is shown, and the short ways to answer."""

import re

from euchre.cardplay import (
    ALONE,
    BID,
    DEFEND,
    DISCARD,
    GIVE,
    JOKER,
    KEEP,
    REDEAL,
    View,
    printed_suit,
)
from euchre.cardplay.moves import UNDER, card_called_for
from sixfour.practice.prompts import say
from sixfour.practice.words import names

_ORDER_UP = re.compile(r"^(order|pick)( it)?( up)?\b")


def show_turn(view: View) -> None:
    context = f"upcard {view.upcard}" if view.round == 1 else f"{view.upcard} was turned down"
    if view.maker:
        ours = len([seat for seat in view.winners if seat in view.seat + view.allies])
        tricks = f"{ours}-{len(view.winners) - ours}"
        call = f"{view.trump}{' alone' if view.alone else ''}"
        context = f"{names(view.maker)} called {call}; tricks {tricks}"
    say(f"  Your cards: {' '.join(view.cards) or 'still face down'}   ({context})")
    say(f"  {_question(view)}", "cyan")


def show_trick(view: View) -> None:
    """Shows the trick again, for a learner who has lost sight of the cards played."""
    if view.trick:
        say(f"On the table: {', '.join(f'{names(seat)} {card}' for seat, card in view.trick)}.")


def as_move(answer: str, view: View) -> str:
    """Enter makes a forced move, and round one has words of its own for the turned suit."""
    if answer in (UNDER, f"go {UNDER}") and view.legal_moves[-1].startswith(UNDER):
        return view.legal_moves[-1] if len(view.legal_moves) == 2 else answer
    if view.phase == BID and view.round == 1 and view.upcard != JOKER:
        turned = printed_suit(view.upcard)
        if answer == ALONE:
            return f"{turned} {ALONE}"
        answer = _ORDER_UP.sub("" if turned in answer else turned, answer) or answer
    return answer or view.legal_moves[0]


def _question(view: View) -> str:
    moves = view.legal_moves
    cards = " ".join(card for card in view.cards if card in moves)
    if moves == (KEEP, REDEAL):
        return "You have no face card: keep, or redeal?"
    if KEEP in moves:
        return f"You may swap three low cards with the kitty: keep, or as in '{moves[-1]}'"
    if view.phase == BID:
        return f"Your bid: {', '.join(moves)}"
    if view.phase == DEFEND:
        return "Defend by yourself? alone, or pass"
    if view.phase == DISCARD:
        return f"Discard one of: {cards}"
    if view.phase == GIVE:
        return f"Give your partner one of: {cards}"
    if card_called_for(moves[-1]):
        return f"Play one of: {cards}, or ask your partner for a card, as in '{moves[-1]}'"
    return f"Play one of: {cards}" if len(moves) > 1 else f"Press Enter to play {cards}"
