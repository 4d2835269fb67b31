"""The guards against the slips that people make: doubled presses, late ones and forgotten ones.

A guard refuses an entry by raising `IllegalEntry`. Where only the players can know what they
meant, the entry counts and the table is left with a question. After a power cut, the guards start
afresh.
"""

from euchre import RENEGE, UNCALLED, Entry, Event, Game, IllegalEntry, entries
from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from euchre.scoresheet import Row

SETTLE_MS = 15_000
_TOGETHER_MS = const(3000)  # two partners who reach for their pods at the same sight
_AT_ONCE_MS = const(5000)  # two presses that make one call
_TO_SCORE_MS = const(60_000)  # to agree on a forgotten result. Any longer, and they played it out

# Why a press is refused, besides the engine's reasons.
HAND_JUST_ENDED = "a hand has just ended; name trump first"
TOO_SOON = "a hand has just ended; wait a few seconds"
JUST_UNDONE = "another seat has just undone an entry"
NEEDS_SCORE = "the last hand has not been scored"
STALE = "the score has changed since then"

# What the table can be asked.
NO_CALL = "no call"  # the last result had no call, in a game whose calls are being entered
CALL_AGAIN = "call again"  # a call was refused over an unscored hand, which is now out of the way


class Recent:
    """Who did something a moment ago. It counts down, so the tick wrap cannot matter."""

    def __init__(self, lasts_ms: int) -> None:
        self.who: str | None = None
        self.left_ms = 0
        self._lasts_ms = lasts_ms

    def start(self, who: str | None) -> None:
        self.who = who
        self.left_ms = self._lasts_ms

    def tick(self, elapsed: int) -> None:
        self.left_ms -= elapsed
        if self.left_ms <= 0:
            self.who = None

    def includes(self, seat: str | None) -> bool:
        """For one that holds a side: whether the seat is on it."""
        return bool(self.who and seat and seat in self.who)

    def was_another_just_now(self, by: str) -> bool:
        return self.who not in (None, by) and self._lasts_ms - self.left_ms < _TOGETHER_MS


class Guards:
    """`by`, throughout, is the seat or the phone that pressed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        # What it is about, and for a call to be made again, the seat and the trump.
        self.question: tuple[str, str | None, str | None] | None = None
        self._refused_call: Entry | None = None
        self._latest: Event | None = None
        self._made_latest = Recent(SETTLE_MS)
        self._named_suit = Recent(SETTLE_MS)
        self._ended_hand = Recent(SETTLE_MS)
        self._undid = Recent(SETTLE_MS)
        self._left_fix = Recent(_TOGETHER_MS)
        self._was_refused_call = Recent(_TO_SCORE_MS)
        # These three hold a side, since either partner may make the second press.
        self._scored = Recent(_TOGETHER_MS)
        self._went_alone_late = Recent(SETTLE_MS)
        self._was_asked_for_score = Recent(_AT_ONCE_MS)
        self._timers = (
            self._made_latest, self._named_suit, self._ended_hand, self._undid, self._left_fix,
            self._was_refused_call, self._scored, self._went_alone_late, self._was_asked_for_score,
        )  # fmt: skip

    def tick(self, elapsed: int) -> None:
        for timer in self._timers:
            if timer.who:
                timer.tick(elapsed)

    def wait_s(self) -> int:
        """How long a press that was `TOO_SOON` has to wait."""
        return (self._ended_hand.left_ms + 999) // 1000 if self._ended_hand.who else 0

    def has_just_scored(self, seat: str) -> bool:
        return self._scored.includes(seat)

    def check(self, entry: Entry, by: str, finger: bool) -> None:
        """Refuse a second person's copy of an entry, and a call over an unscored hand."""
        if finger and entry.kind == entries.ALONE:  # was it meant for another hand than this?
            if self._scored.includes(entry.seat):
                raise IllegalEntry(HAND_JUST_ENDED)
            if self._was_asked_for_score.includes(entry.seat):
                raise IllegalEntry(NEEDS_SCORE)
        if entry.ends_hand() and self._ended_hand.who:
            # Naming trump is no way forward for a hand that was passed, or whose call stands.
            must_wait = entry.kind == entries.PASS or self._game.maker
            raise IllegalEntry(TOO_SOON if finger and must_wait else HAND_JUST_ENDED)
        if entry.kind == entries.UNDO and (self._left_fix.who or self._undid.who not in (None, by)):
            raise IllegalEntry(JUST_UNDONE)
        if self._calls_over_a_hand(entry):
            if finger:
                self._was_asked_for_score.start(self._game.side_of(entry.seat or ""))
            self._refused_call = entry
            self._was_refused_call.start(by)
            raise IllegalEntry(NEEDS_SCORE)

    def check_phone(self, entry: Entry, by: str) -> None:
        """A phone's keys change with the game, so a partner's late result lands on another key."""
        starts_hand = entry.kind in (entries.CALL, entries.ALONE, entries.DEALS)
        if starts_hand and self._ended_hand.was_another_just_now(by):
            raise IllegalEntry(HAND_JUST_ENDED)

    def check_in_fix(self, entry: Entry, draft: Game) -> None:
        """A partner's late press for the last hand must not go into the one being entered again."""
        if entry.kind == entries.ALONE and self._scored.includes(entry.seat):
            raise IllegalEntry(HAND_JUST_ENDED)
        if entry.ends_hand() and self._ended_hand.who and not draft.maker:
            raise IllegalEntry(HAND_JUST_ENDED)

    def is_repeat(self, entry: Entry, by: str) -> bool:
        """Whether somebody else has just made the same result, throw-in or adjustment."""
        latest = self._latest
        if not latest or latest.kind != entry.kind or self._made_latest.who in (None, by):
            return False
        side = self._game.side_of(entry.seat) if entry.seat else None
        if entry.kind == entries.RESULT and latest.outcome:
            return side in latest.outcome.sides and entry.all_five == latest.entry.all_five
        if entry.kind == entries.ADJUST and side and self._made_latest.was_another_just_now(by):
            return (latest.seat or "") in side and entry.points == latest.entry.points
        return entry.kind == entries.PASS

    def claims_late_alone(self, entry: Entry) -> bool:
        """Whether the last entry, an ALONE, was really the first half of this call."""
        return self._went_alone_late.includes(entry.seat) and self._calls_over_a_hand(entry)

    def note_fix_left(self, by: str) -> None:
        """UNDO has left a fix. A second UNDO that was meant for it must not take back an entry."""
        self._left_fix.start(by)
        self._undid.start(by)

    def note(self, event: Event, by: str | None) -> None:
        """Start the guards that an entry calls for, and end those that it makes needless."""
        kind, game = event.kind, self._game
        is_late = bool(game.trump) and not self._named_suit.who
        if kind == entries.CALL:
            self._named_suit.start(event.seat)
        if not event.changed or (kind == entries.RULES and not event.seats_changed):
            return
        self._latest = event
        self._made_latest.start(by)
        self._left_fix.start(None)
        self._undid.start(by if kind == entries.UNDO else None)
        side = game.side_of(event.seat) if event.seat else None
        self._scored.start(side if by and kind == entries.RESULT else None)
        if event.fixed:
            self.note_fix_ended(event.fixed, by)
        elif event.hand_ended:
            self._ended_hand.start(by)
        elif game.maker or kind == entries.UNDO or not by:
            self._ended_hand.start(None)
        self._went_alone_late.start(side if is_late and kind == entries.ALONE else None)
        self._was_asked_for_score.start(None)
        self._update_question(event)

    def note_fix_ended(self, row: "Row", by: str | None) -> None:
        """A fix ends with a result, and a partner's copy of that must not score the next hand."""
        if by:
            self._ended_hand.start(by)
            self._scored.start(self._game.side_of(by if row.removed else row.seat or by))

    def _update_question(self, event: Event) -> None:
        refused = self._refused_call if self._was_refused_call.who else None
        hand_is_gone = not self._game.maker and (event.hand_ended or event.kind == entries.UNDO)
        if refused and hand_is_gone:
            self.question = (CALL_AGAIN, refused.seat, refused.trump)
        elif event.outcome and event.outcome.kind == UNCALLED and self._calls_are_entered():
            self.question = (NO_CALL, None, None)
        elif not self._still_wants_call(event):
            self.question = None
        if not self._game.maker:
            self._was_refused_call.start(None)

    def _still_wants_call(self, event: Event) -> bool:
        """Mending the score or the deal does not answer a question about the next hand's call."""
        mends = event.kind in (entries.ADJUST, entries.DEALS, entries.FIX)
        return mends and self.question is not None and self.question[0] == CALL_AGAIN

    def _calls_are_entered(self) -> bool:
        """Whether either of the two hands before had a call. If not, the table has given up."""
        kinds = [outcome.kind for outcome in self._game.recent_outcomes(3)]
        return any(kind not in (UNCALLED, RENEGE) for kind in kinds)

    def _calls_over_a_hand(self, entry: Entry) -> bool:
        """Whether a suit comes too late to correct or complete the call that stands."""
        game = self._game
        if not (entry.trump and game.trump and game.side_of(entry.seat or "")):
            return False
        names_second = entry.seat == game.maker and game.awaits_second_trump()
        return self._named_suit.who != game.maker and not names_second
