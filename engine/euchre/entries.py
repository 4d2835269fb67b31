"""Entries: what the device logs and the host replays. This is the only place that reads them.

E hearts    E no trump    E alone    W won    W all5    N renege    S deals    N +1    N -1
pass        new           undo       rules points_to_win=11 win_by_two=on
S dealt     fix 4:E spades/E won:2-1 3 NS
"""

from euchre.errors import NotationError
from euchre.game import Game
from euchre.rules import SETTINGS, find_setting, read_changes
from euchre.scoring import Outcome, Total, read_count
from euchre.seats import SEATS
from euchre.suits import NO_TRUMP, SUITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from euchre.rows import Row

CALL = "call"
ALONE = "alone"
RESULT = "result"
RENEGE = "renege"
PASS = "pass"
DEALS = "deals"
ADJUST = "adjust"
NEW = "new"
UNDO = "undo"
RULES = "rules"
FIX = "fix"

DEALT = "dealt"  # `deals`, even under a call
_FIXES_SINCE = 3
NEWEST_FORMAT = max([_FIXES_SINCE] + [setting.since for setting in SETTINGS])


class Entry:
    """One entry, read from its text. What its kind has no use for keeps the value given here."""

    seat: str | None = None
    trump: str | None = None  # of a call
    all_five = False  # of a result
    points = 0  # of an adjustment
    changes: dict[str, int | str] | None = None  # of the rules
    under_call = False  # of a deal
    record = 0  # of a fix: the hand's number in the log,
    plays = ""  # the hand as it was really played,
    total = ""  # and what the game then adds up to

    def __init__(self, text: str) -> None:
        self.text = text
        first, _, action = text.partition(" ")
        if first == RULES:
            self.kind, self.changes = RULES, read_changes(action)
            return
        if first == FIX and action.count(":") == 2:
            record, self.plays, self.total = action.split(":")
            self.kind, self.record = FIX, read_count(record)
            return
        if text in (PASS, NEW, UNDO):
            self.kind = text
            return
        if action in SUITS or action == NO_TRUMP:
            self.kind, self.trump = CALL, action
        elif action in ("won", "all5"):
            self.kind, self.all_five = RESULT, action == "all5"
        elif action in ("+1", "-1"):
            self.kind, self.points = ADJUST, int(action)
        elif action in (ALONE, RENEGE, DEALS):
            self.kind = action
        elif action == DEALT:
            self.kind, self.under_call = DEALS, True
        else:
            raise NotationError(f"{text!r} is not an entry")
        if first not in SEATS:
            raise NotationError(f"{first!r} is not a seat")
        self.seat = first

    def ends_hand(self) -> bool:
        return self.kind in (RESULT, RENEGE, PASS)

    def is_play(self) -> bool:
        """Whether it shows that cards are being played, which starts the game after a win."""
        return self.kind in (CALL, ALONE, RESULT, RENEGE)

    def is_undo_step(self) -> bool:
        """Whether one undo takes it back, once it has changed the game."""
        return self.kind not in (UNDO, RULES)

    def since(self) -> int:
        """The first stored format whose readers know all that this entry says."""
        if self.trump == NO_TRUMP:
            return find_setting("no_trump").since
        if self.changes:
            return max([find_setting(name).since for name in self.changes])
        return _FIXES_SINCE if self.under_call or self.kind == FIX else 1

    def __repr__(self) -> str:
        return f"Entry({self.text!r})"


class Event:
    """What an entry did to a game."""

    outcome: Outcome | None = None  # of a hand that was scored
    undone: "Event | None" = None  # what an undo took back, unless a checkpoint has hidden it
    fixed: "Row | None" = None  # the hand that a fix put right, where a scoresheet made the fix
    changed = False  # if not, the entry is not logged, and the flags below are all false
    undo_step = False
    hand_ended = False  # scored or thrown in
    game_began = False  # the last game's score left the table
    game_ended = False
    seats_changed = False

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.kind = entry.kind
        self.seat = entry.seat

    def __repr__(self) -> str:
        flags = [name for name in _FLAGS if getattr(self, name)]
        return f"<Event {self.entry.text!r} {' '.join(flags) or 'unchanged'}>"


_FLAGS = ("changed", "undo_step", "hand_ended", "game_began", "game_ended", "seats_changed")


def apply(game: Game, entry: Entry | str) -> Event:
    """Make one entry, and say what it did."""
    event = Event(Entry(entry) if isinstance(entry, str) else entry)
    entry = event.entry
    rules, winner, changes = game.rules, game.winner, game._changes
    if entry.kind == UNDO:
        event.undone = _newest_step(game)
    event.outcome = _make(game, entry)
    if game._changes == changes:
        return event
    event.changed = True
    event.undo_step = entry.is_undo_step()
    if event.undo_step:
        game._notes[-1] = (entry.text, event.outcome, game._notes[-1][2])
    event.hand_ended = entry.ends_hand()
    event.seats_changed = game.rules.seats != rules.seats
    event.game_began = event.seats_changed or entry.kind == NEW or bool(winner and entry.is_play())
    if game.winner and event.undo_step:
        event.game_ended = event.game_began or game.winner != winner
    return event


def enter(game: Game, entry: str) -> Outcome | None:
    """Make one entry. Returns the outcome if the entry scored a hand."""
    return apply(game, entry).outcome


def _newest_step(game: Game) -> Event | None:
    text, outcome, _ = game._notes[-1] if game._notes else (None, None, ())
    if not text:
        return None
    event = Event(Entry(text))
    event.outcome, event.changed = outcome, True
    return event


def _make(game: Game, entry: Entry) -> Outcome | None:
    kind, seat = entry.kind, entry.seat or ""
    if kind == RESULT:
        return game.score(seat, entry.all_five)
    if kind == RENEGE:
        return game.renege(seat)
    if entry.trump:
        game.call(seat, entry.trump)
    elif kind == UNDO:
        game.undo()
    elif kind == ALONE:
        game.go_alone(seat)
    elif kind == PASS:
        game.throw_in()
    elif kind == DEALS:
        game.set_dealer(seat, entry.under_call)
    elif kind == ADJUST:
        game.adjust(seat, entry.points)
    elif kind == FIX:
        game._take_total(Total.unpack(entry.total, game.sides))
    elif kind == NEW:
        game.new_game()
    else:
        game.set_rules(game.rules.replace(**(entry.changes or {})))
    return None
