"""The game as one seat sees it: eight digits and eight lights.

    digit    1  2     3      4  5     6     7  8
             score   mark    trump   mark   their score

A player waits for this after every result, so it writes segments straight into the digits, and
builds no text.
"""

from euchre import NO_TRUMP, SEATS, SUITS, Game
from euchre.seats import left_of
from scorekeeper import const
from scorekeeper.pods.glyphs import segments

SUIT_SIGNS = {
    "spades": "SP", "hearts": "HE", "diamonds": "dI", "clubs": "CL", NO_TRUMP: "nt", None: "??",
}  # fmt: skip

_NUMERALS = segments("0123456789")
_TRUMPS = {trump: segments(sign) for trump, sign in SUIT_SIGNS.items()}
# Two digits for each place round the table: the seat itself, left, across and right.
_DEALER_SIGNS = segments("__<-^^->")
_DEALER_POINTERS = segments("__< ^^ >")
_MAKER_POINTERS = segments("__= ^^ =")  # beside letters, < would read as a t
_DASH = const(0x40)
_SCORED = const(0x63)  # a small raised box
# Digit 6 lies between the second score of three and the third, so its mark leans towards one.
_SCORED_OF_TWO_OTHERS = segments(" '`*")

_ALONE = const(0x10)
_OUR_CALL = const(0x20)
_YOUR_LEAD = const(0x40)
_YOUR_DEAL = const(0x80)


def places_left(seat: str, other: str) -> int:
    """Where `other` sits from `seat`: 0 itself, 1 left, 2 across, 3 right."""
    return (SEATS.index(other) - SEATS.index(seat)) & 3


def sides_from(game: Game, seat: str) -> tuple[str, ...]:
    """Every side, starting with the seat's own and going clockwise."""
    own = game.side_of(seat)
    if not own:
        return sides_from(game, left_of(seat))
    first = game.sides.index(own)
    return game.sides[first:] + game.sides[:first]


def draw(digits: bytearray, game: Game, seat: str) -> None:
    digits[2] = digits[5] = 0
    if seat not in game.rules.seats:
        digits[0] = digits[1] = digits[6] = digits[7] = _DASH
        _draw_middle(digits, game, seat)
        return
    if len(game.sides) == 2:
        own, other = game.sides
        if seat in other:
            own, other = other, own
        _draw_middle(digits, game, seat)
        if other in game.scored_last:
            digits[5] = _SCORED
    else:
        own, second, other = sides_from(game, seat)
        _draw_number(digits, 3, game.scores[second])
        digits[5] = _mark_of_two_others(game, second, other)
    if own in game.scored_last:
        digits[2] = _SCORED
    _draw_number(digits, 0, game.scores[own])
    _draw_number(digits, 6, game.scores[other])
    if game.maker or len(game.sides) == 3 or game.rules.hands_per_game:
        _draw_pointers(digits, game, seat)


def lights(game: Game, seat: str) -> int:
    lit = _YOUR_DEAL if seat == game.dealer else 0
    if not game.maker:
        return lit
    if game.trump in SUITS:
        lit |= 1 << SUITS.index(game.trump)
    if game.second_trump in SUITS:
        lit |= 1 << SUITS.index(game.second_trump)
    if game.alone:
        lit |= _ALONE
    if game.side_of(seat) == game.side_of(game.maker):
        lit |= _OUR_CALL
    if seat == game.leader():
        lit |= _YOUR_LEAD
    return lit


def _mark_of_two_others(game: Game, second: str, third: str) -> int:
    return _SCORED_OF_TWO_OTHERS[(second in game.scored_last) + 2 * (third in game.scored_last)]


def _draw_middle(digits: bytearray, game: Game, seat: str) -> None:
    if game.maker:
        digits[3], digits[4] = _TRUMPS[game.trump]
    elif _shows_hand_number(game):
        _draw_number(digits, 3, game.hands_played + 1)
    else:
        at = 2 * places_left(seat, game.dealer)
        digits[3], digits[4] = _DEALER_SIGNS[at], _DEALER_SIGNS[at + 1]


def _draw_pointers(digits: bytearray, game: Game, seat: str) -> None:
    """Digits 3 and 6: who sits out, or else who called, or who deals beside a hand's number."""
    if seat in game.sitting_out():
        digits[2] = digits[5] = _DASH
    elif game.maker:
        at = 2 * places_left(seat, game.maker)
        digits[2], digits[5] = _MAKER_POINTERS[at], _MAKER_POINTERS[at + 1]
    elif len(game.sides) == 2 and _shows_hand_number(game):
        at = 2 * places_left(seat, game.dealer)
        left, right = _DEALER_POINTERS[at], _DEALER_POINTERS[at + 1]
        if digits[2] or digits[5]:  # one has the scorer's mark, so the pointer takes the other
            left = right = left | right
        digits[2], digits[5] = digits[2] or left, digits[5] or right


def _shows_hand_number(game: Game) -> bool:
    return bool(game.rules.hands_per_game) and not (game.maker or game.winner)


def _draw_number(digits: bytearray, at: int, number: int) -> None:
    """Its last two digits."""
    digits[at] = _NUMERALS[number // 10 % 10] if number > 9 else 0
    digits[at + 1] = _NUMERALS[number % 10]
