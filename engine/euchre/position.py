"""Where a game stands between two entries, and what follows from that."""

from euchre.errors import NotationError
from euchre.rules import Rules
from euchre.scoring import TIE, lap_points, read_count
from euchre.seats import left_of, partner_of, right_of, sides_of
from euchre.suits import NO_TRUMP, SUITS

_TRUMPS = {trump[0]: trump for trump in SUITS + (NO_TRUMP,)}
_INITIALS: dict[str | None, str] = {trump: initial for initial, trump in _TRUMPS.items()}
# By the number of sides.
_PACKED_SCORES = {2: "%s %d %d %d/%d %d/%d", 3: "%s %d %d %d/%d %d/%d %d/%d"}
_PACKED_WIN = {sides: layout + " =%s%s" for sides, layout in _PACKED_SCORES.items()}
_PACKED_CALL = {sides: layout + " %s%s%s%s%s" for sides, layout in _PACKED_SCORES.items()}


class Position:
    """The part of a `Game` that can be read. Only entries should change it."""

    def __init__(self, rules: Rules) -> None:
        self._seat_players(rules)

    def side_of(self, seat: str) -> str | None:
        for side in self.sides:
            if seat in side:
                return side
        return None

    def sitting_out(self) -> list[str]:
        """The seats in the game that play no cards in this hand."""
        if resting := self._resting_when(self.dealer):
            return [] if resting == self.maker else [resting]  # the rule changed in mid-hand
        loners = (self.maker if self.alone else None, self.lone_defender)
        return [partner_of(seat) for seat in loners if seat]

    def leader(self) -> str:
        """Who leads to the first trick."""
        loner = self.maker if self.alone else self.lone_defender
        after = loner if loner and self.rules.loner_lead == "loners_left" else self.dealer
        seat = left_of(after, self.rules.seats)
        while seat in self.sitting_out():
            seat = left_of(seat, self.rules.seats)
        return seat

    def in_progress(self) -> bool:
        return not self.winner and bool(self.maker or any(self.scores.values()))

    def as_dict(self) -> dict[str, object]:
        return {
            "scores": dict(self.scores),
            "dealer": self.dealer,
            "trump": self.trump,
            "second_trump": self.second_trump,
            "maker": self.maker,
            "alone": self.alone,
            "lone_defender": self.lone_defender,
            "winner": self.winner,
            "games_won": dict(self.games_won),
            "hands_played": self.hands_played,
        }

    def __repr__(self) -> str:
        parts = [f"{side} {self.scores[side]}" for side in self.sides] + [f"{self.dealer} deals"]
        if self.maker:
            call = [self.maker, self.trump, self.second_trump, "alone" if self.alone else None]
            parts.append(" ".join([word for word in call if word]))
        if self.winner:
            parts.append("tied" if self.winner == TIE else f"{self.winner} won")
        if rules := str(self.rules):
            parts.append(rules)
        return f"<{type(self).__name__} {', '.join(parts)}>"

    def _next_scores(self) -> dict[str, int]:
        """The scores that the next hand adds to: these, or after a win the next game's."""
        if not self.winner:
            return self.scores
        lap = lap_points(self.rules, self.scores.get(self.winner, 0))
        return {side: lap if side == self.winner else 0 for side in self.sides}

    def _resting_when(self, dealer: str) -> str | None:
        """Who misses this dealer's hand, where three players take turns to."""
        seats = self.rules.seats
        takes_turns = len(seats) == 3 and not self.rules.is_cutthroat()
        return right_of(dealer, seats) if takes_turns else None

    def _seat_players(self, rules: Rules) -> None:
        self.rules = rules
        self.sides = sides_of(rules.seats)
        self.dealer = rules.seats[0]
        self.games_won = {side: 0 for side in self.sides}
        self._thrown_in = 0
        self._clear_scores()
        self._clear_call()

    def _clear_scores(self) -> None:
        self.scores = {side: 0 for side in self.sides}
        self.hands_played = 0
        self.winner: str | None = None
        self.slam = False  # whether the win counted as two games, under the rules of its time
        self.scored_last: tuple[str, ...] = ()  # the sides that scored the game's latest hand

    def _clear_call(self) -> None:
        self.maker: str | None = None
        self.trump: str | None = None
        self.second_trump: str | None = None
        self.alone = False
        self.lone_defender: str | None = None

    def _pack(self) -> str:
        """A few bytes that `_unpack` reads: fifty are kept for undo, and they go on flash.

        It formats them all at once, since each new string costs a Pico about 0.15 ms.
        """
        values, layout = self._dealer_and_counts(), _PACKED_SCORES[len(self.sides)]
        if self.winner:
            layout = _PACKED_WIN[len(self.sides)]
            values += (self.winner, "!" if self.slam else "")
        elif self.maker:
            layout = _PACKED_CALL[len(self.sides)]
            values += (self.maker, _INITIALS.get(self.trump, "-"))
            values += (_INITIALS.get(self.second_trump, ""), "!" if self.alone else "")
            values.append(self.lone_defender or "")
        return layout % tuple(values)

    def _dealer_and_counts(self) -> list[object]:
        values: list[object] = [self.dealer, self.hands_played, self._thrown_in]
        for side in self.sides:
            values += (self.scores[side], self.games_won[side])
        return values

    def _unpack(self, packed: str) -> None:
        words = packed.split(" ")
        self._clear_scores()
        self._clear_call()
        self.dealer = self._playing(words.pop(0))
        self.hands_played, self._thrown_in = read_count(words.pop(0)), read_count(words.pop(0))
        for side in self.sides:
            score, games = words.pop(0).split("/")
            self.scores[side], self.games_won[side] = read_count(score), read_count(games)
        rest = " ".join(words)
        marked = rest.endswith("!")
        winner = rest[1:-1] if marked else rest[1:]
        if rest[:1] == "=" and winner in self.sides + (TIE,):
            self.winner, self.slam = winner, marked
        elif rest:
            self._unpack_call(rest)

    def _unpack_call(self, packed: str) -> None:
        self.maker, rest = self._playing(packed[0]), packed[1:]
        if rest[-1].isupper():
            self.lone_defender, rest = self._playing(rest[-1]), rest[:-1]
        trumps, alone, _ = rest.partition("!")
        self.trump, self.second_trump = _TRUMPS.get(trumps[0]), _TRUMPS.get(trumps[1:])
        self.alone = bool(alone)

    def _playing(self, seat: str) -> str:
        if len(seat) != 1 or seat not in self.rules.seats:
            raise NotationError(seat)
        return seat
