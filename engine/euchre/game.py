"""A game at table level: who called what, and who took the hand."""

from euchre import errors, scoring
from euchre.errors import IllegalEntry, NotationError
from euchre.position import Position
from euchre.rules import Rules
from euchre.scoring import Outcome, Total
from euchre.seats import SEATS, left_of
from euchre.suits import NO_TRUMP, SUITS

UNDO_DEPTH = 50
_UNKNOWN_STEP = (None, None, None)


class Game(Position):
    """One game after another at the same table.

    Each entry is one undo step, unless it changes nothing. An illegal one raises `IllegalEntry`.
    """

    def __init__(self, rules: Rules | None = None) -> None:
        super().__init__(rules or Rules())
        self._earlier: list[str] = []
        # For each undo step: the entry that made it and its outcome, where those are known, and
        # who had scored last. None of this is stored, since released snapshots have no room for it.
        self._notes: list[tuple[str | None, Outcome | None, tuple[str, ...] | None]] = []
        self._changes = 0  # counts the entries that changed anything

    def call(self, seat: str, suit: str, alone: bool = False) -> None:
        """`seat` names trump. The maker's next suit corrects it, or is the second of `two_suit`."""
        self._check_in_hand(seat)
        if suit not in SUITS and suit != NO_TRUMP:
            raise NotationError(f"{suit!r} is not a suit")
        if suit == NO_TRUMP and not self.rules.no_trump:
            raise IllegalEntry(errors.NEEDS_A_SUIT)
        if alone and not self.rules.allows_loners():
            raise IllegalEntry(errors.NO_LONERS)
        if self.trump and (seat != self.maker or self.second_trump):
            raise IllegalEntry(errors.CALL_STANDS)
        if suit == self.trump and (self.alone or not alone):
            return
        if (
            self.rules.two_suit
            and self.trump not in (None, suit)
            and NO_TRUMP in (self.trump, suit)
        ):
            raise IllegalEntry(errors.CALL_STANDS)  # no trump is never one of two
        self._begin_play()
        if seat != self.maker:
            self._clear_call()
            self.maker = seat
        if self.awaits_second_trump() and suit != self.trump:
            self.second_trump = suit
        else:
            self.trump = suit
        self.alone = self.alone or alone

    def go_alone(self, seat: str) -> None:
        """From the makers, or before any call, the maker is alone. From a defender, that seat."""
        self._check_in_hand(seat)
        if not self.rules.allows_loners():
            raise IllegalEntry(errors.NO_LONERS)
        if not self.maker or self.side_of(seat) == self.side_of(self.maker):
            if not self.alone:
                self._begin_play()
                self.maker = self.maker or seat
                self.alone = True
        elif seat != self.lone_defender:
            if self.lone_defender or not self.rules.allows_lone_defence(self.alone):
                raise IllegalEntry(errors.NO_LONE_DEFENCE)
            self._remember()
            self.lone_defender = seat

    def score(self, seat: str, all_five: bool = False) -> Outcome:
        """The side of `seat` took three or four tricks, or all five."""
        return self._end_hand(self._outcome(self._check_in_hand(seat), all_five))

    def renege(self, seat: str) -> Outcome:
        self._check_in_hand(seat)
        points = scoring.renege_points(self.alone or bool(self.lone_defender))
        return self._end_hand(Outcome(scoring.RENEGE, points, self._opponents(seat)))

    def throw_in(self) -> None:
        """Everyone passed twice."""
        if self.maker:
            raise IllegalEntry(errors.CALL_STANDS)
        if self.rules.stick_the_dealer:
            raise IllegalEntry(errors.DEALER_STUCK)
        self._remember()
        self._thrown_in += 1
        if not 0 < self.rules.same_dealer_after <= self._thrown_in:
            self.dealer = left_of(self.dealer, self.rules.seats)

    def set_dealer(self, seat: str, under_call: bool = False) -> None:
        """`seat` deals. While a call stands, that needs `under_call`, and the call stays."""
        self._check_in_game(seat)
        if self.maker and not under_call:
            raise IllegalEntry(errors.CALL_STANDS)
        if self.maker and self.maker == self._resting_when(seat):
            raise IllegalEntry(errors.SITS_OUT)
        if seat != self.dealer:
            self._remember()
            self.dealer = seat

    def adjust(self, seat: str, points: int) -> None:
        """Correct the score of the side of `seat`. That can win the game, or reopen it."""
        side = self._check_in_game(seat)
        if self.scores[side] + points < 0:
            raise IllegalEntry(errors.BELOW_ZERO)
        if points:
            self._remember()
            self.scores[side] += points
            self._judge()

    def _take_total(self, total: Total) -> None:
        """The game has been added up again. The dealer stays, and a call does unless it is won."""
        self._remember()
        self.scores = dict(total.scores)
        self.hands_played, self.scored_last = total.hands_played, total.scored_last
        self._set_winner(total.winner, total.slam)

    def new_game(self) -> None:
        """Go back to 0-0. From 0-0, clear the games won too."""
        before, scored_last = self._pack(), self.scored_last
        if not any(self.scores.values()):
            self.games_won = {side: 0 for side in self.sides}
        self._thrown_in = 0
        self._clear_scores()
        self._clear_call()
        if self._pack() != before:
            self._push_undo_step(before, scored_last)

    def undo(self) -> None:
        if not self._earlier:
            raise IllegalEntry(errors.NOTHING_TO_UNDO)
        self._unpack(self._earlier.pop())
        scored_last = self._notes.pop()[2]
        self.scored_last = self._infer_scored_last() if scored_last is None else scored_last
        self._changes += 1

    def set_rules(self, rules: Rules) -> None:
        """Play by `rules` from the next entry. Changing the seats starts a new game, for good."""
        self._changes += rules != self.rules
        if rules.seats != self.rules.seats:
            self._seat_players(rules)
            self._earlier, self._notes = [], []
        self.rules = rules

    def awaits_second_trump(self) -> bool:
        return self.rules.two_suit and self.trump in SUITS and not self.second_trump

    def undo_steps(self) -> int:
        return len(self._earlier)

    def recent_outcomes(self, count: int) -> list[Outcome]:
        """Of the last hands that undo could take back, newest first, across games too."""
        outcomes: list[Outcome] = []
        for _, outcome, _ in reversed(self._notes):
            if outcome:
                outcomes.append(outcome)
                if len(outcomes) == count:
                    break
        return outcomes

    def snapshot(self, undo: bool = False) -> str:
        """The rules, the position and, if asked, the undo steps, as a line for `restore`."""
        parts = [self.rules._packed, self._pack()]
        return ";".join(parts + self._earlier if undo else parts)

    @classmethod
    def restore(cls, snapshot: str, check_undo: bool = True) -> "Game":
        """Reading every undo step is slow, so a caller with a checksum can do without that."""
        parts = snapshot.split(";")
        try:
            game = cls(Rules._unpack(parts[0]))
            for packed in (parts[2:] if check_undo else []) + [parts[1]]:
                game._unpack(packed)
            game._earlier = parts[2:][-UNDO_DEPTH:]
            game._notes = [_UNKNOWN_STEP] * len(game._earlier)
            game.scored_last = game._infer_scored_last()
        except (ValueError, IndexError, KeyError):
            raise NotationError("not a snapshot of a game")
        return game

    def _infer_scored_last(self) -> tuple[str, ...]:
        """Go back through the undo steps to the one in which the deal moved and a score rose."""
        later: Position = self
        for packed in reversed(self._earlier) if self.hands_played else ():
            earlier = Position(self.rules)
            earlier._unpack(packed)
            moved = [side for side in self.sides if later.scores[side] != earlier.scores[side]]
            if moved and later.dealer != earlier.dealer:
                before = earlier._next_scores()
                return tuple([side for side in self.sides if later.scores[side] > before[side]])
            if len(moved) > 1 or later.hands_played != earlier.hands_played:
                break  # a fix, and nothing here says of which hand
            later = earlier
        return ()

    def _check_in_game(self, seat: str) -> str:
        if seat not in SEATS:
            raise NotationError(f"{seat!r} is not a seat")
        side = self.side_of(seat)
        if not side:
            raise IllegalEntry(errors.NOT_PLAYING)
        return side

    def _check_in_hand(self, seat: str) -> str:
        side = self._check_in_game(seat)
        # A loner's partner plays no cards, but still speaks for the side.
        if side == seat and seat in self.sitting_out():
            raise IllegalEntry(errors.SITS_OUT)
        return side

    def _opponents(self, seat: str) -> tuple[str, ...]:
        out = self.sitting_out()
        return tuple([side for side in self.sides if seat not in side and side not in out])

    def _remember(self) -> None:
        self._push_undo_step(self._pack(), self.scored_last)

    def _push_undo_step(self, packed: str, scored_last: tuple[str, ...]) -> None:
        self._changes += 1
        self._earlier.append(packed)
        self._notes.append((None, None, scored_last))
        if len(self._earlier) > UNDO_DEPTH:
            self._earlier.pop(0)
            self._notes.pop(0)

    def _begin_play(self) -> None:
        """A winning score stays up until the next call or result, which starts the next game."""
        self._remember()
        if self.winner:
            laps = self._next_scores()
            self._clear_scores()
            self.scores = laps

    def _outcome(self, side: str, all_five: bool) -> Outcome:
        if not self.maker:
            if self.rules.is_cutthroat():
                raise IllegalEntry(errors.NEEDS_CALL)
            return Outcome(scoring.UNCALLED, scoring.uncalled_points(all_five), (side,))
        if self.maker in side:
            kind, points = scoring.makers_score(self.rules, all_five, self.alone)
            return Outcome(kind, points, (side,))
        return Outcome(scoring.EUCHRE, self._euchre_points(all_five), self._opponents(self.maker))

    def _euchre_points(self, all_five: bool) -> int:
        return scoring.euchre_points(self.rules, all_five, self.alone, bool(self.lone_defender))

    def _end_hand(self, outcome: Outcome) -> Outcome:
        self._begin_play()
        for side in outcome.sides:
            self.scores[side] += outcome.points
        self.hands_played += 1
        self.scored_last = outcome.sides
        self._thrown_in = 0
        self.dealer = left_of(self.dealer, self.rules.seats)
        self._clear_call()
        self._judge()
        return outcome

    def _judge(self) -> None:
        self._set_winner(*scoring.judge(self.rules, self.scores, self.hands_played))

    def _set_winner(self, winner: str | None, slam: bool) -> None:
        """A win that no longer holds gives back the games that it earned."""
        if self.winner in self.sides:
            self.games_won[self.winner] -= 1 + self.slam
        self.winner, self.slam = winner, slam
        if winner:
            self._clear_call()
        if winner in self.sides:
            self.games_won[winner] += 1 + slam
