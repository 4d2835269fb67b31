"""A game hand by hand: listing it, entering one hand again, and adding the game up afresh.

A `Game` knows only how things stand. The table and the history both turn to this module when a
hand is fixed, so that they cannot disagree. A board loads it only when somebody looks back.
"""

from euchre import entries, errors, scoring
from euchre.entries import Entry, Event, apply
from euchre.errors import EuchreError, IllegalEntry
from euchre.game import Game
from euchre.rows import ADJUSTMENT, BETWEEN_PLAYS, OUT, Row
from euchre.scoring import Total

__all__ = ["ADJUSTMENT", "OUT", "Draft", "Row", "Scoresheet", "add_up"]


def add_up(rows: list[Row], start: dict[str, int], hands_before: int = 0) -> Total:
    """What the rows come to, from the scores `start`. Each row is told where it left the game.

    The game ends at the first hand that wins it, unless an adjustment takes the win away before
    the next hand. The rows from that next hand on are not counted.
    """
    total = Total(dict(start))
    total.hands_played = number = hands_before
    over = False
    for row in rows:
        is_listed_hand = row.is_hand() and not row.removed
        over = over or (is_listed_hand and total.winner is not None)
        row.counted = not (over or row.removed)
        if row.counted:
            _count(row, total)
        number += is_listed_hand
        row.number = number if is_listed_hand else None
        row.scores = dict(total.scores)
    return total


def _count(row: Row, total: Total) -> None:
    for side in row.sides:
        total.scores[side] = max(total.scores[side] + row.points, 0)
    if row.is_hand():
        total.hands_played += 1
        total.scored_last = row.sides
    total.winner, total.slam = scoring.judge(row.rules, total.scores, total.hands_played)


class Draft:
    """One hand being entered again, with its own dealer and rules. `game` is only a scratch pad."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.game = Game(row.rules)
        self.game.dealer = row.dealer or self.game.dealer
        self.plays: list[str] = []
        self.done: Row | None = None  # the hand as it now reads, once it has a result

    def enter(self, text: str) -> Event:
        entry = Entry(text)
        if self.done or not entry.is_play():
            raise IllegalEntry(errors.NOT_ONE_HAND)
        event, self.done = _apply(self.game, entry, self.row.record)
        if event.changed:
            self.plays.append(text)
        if self.done:
            self.done.fixed = True
        return event


class Scoresheet:
    """The rows of the game on a table, from the position that `game` has now."""

    def __init__(self, game: Game) -> None:
        self._begin(game)

    def total(self) -> Total:
        return add_up(self.rows, self.start, self.hands_before)

    def hands(self) -> list[Row]:
        """The hands that are listed, whether they count or not, oldest first."""
        self.total()
        return [row for row in self.rows if row.number]

    def find(self, record: int) -> Row | None:
        for row in self.rows:
            if row.record == record and row.is_hand():
                return row
        return None

    def follow(self, game: Game, entry: Entry | str, record: int) -> Event:
        """Make an entry on `game`, as `apply` does, and keep the rows in step with it.

        An undo cannot be followed: leave it out, along with the entry that it took back.
        """
        entry = Entry(entry) if isinstance(entry, str) else entry
        event, row = _apply(game, entry, record)
        if event.game_began:
            self._begin(game)
            if row:  # the game's first hand, so whatever else it shows is a lap carried in
                self.hands_before = 0
                for side in row.sides:
                    self.start[side] -= row.points
        if row and row.is_hand():
            self.rows.append(row)
        elif row:
            self._add_adjustment(row, reopens=not game.winner)
        elif entry.kind == entries.FIX:
            event.fixed = self._follow_fix(game, entry)
        return event

    def fix(self, record: int, plays: str) -> Row:
        """Change one hand on this sheet alone. Returns the hand as it now reads."""
        old = self.find(record)
        if not old:
            raise IllegalEntry(errors.NO_SUCH_HAND)
        if plays == OUT:
            old.removed = old.fixed = True
            return old
        draft = Draft(old)
        for text in plays.split(BETWEEN_PLAYS):
            draft.enter(text)
        if not draft.done:
            raise IllegalEntry(errors.NOT_ONE_HAND)
        self.rows[self.rows.index(old)] = draft.done
        return draft.done

    def entry_for(self, row: Row, sides: tuple[str, ...]) -> Entry:
        """The entry that tells a game of a hand that `fix` has changed."""
        return Entry(f"{entries.FIX} {row.record}:{row.plays()}:{self.total().pack(sides)}")

    def _begin(self, game: Game) -> None:
        self.rows: list[Row] = []
        self.start = dict(game.scores)  # a lap, or the score of hands that the sheet never saw
        self.hands_before = game.hands_played

    def _add_adjustment(self, row: Row, reopens: bool) -> None:
        """It changes the score on show, so it goes before any rows that are not counted.

        If it takes the win away, play goes on from that score, and those rows never will count.
        """
        self.total()
        at = len(self.rows)
        while at and not self.rows[at - 1].counted:
            at -= 1
        if not any(later.number for later in self.rows[at:]):
            at = len(self.rows)
        for later in self.rows[at:] if reopens else ():
            later.removed = True
        self.rows.insert(at, row)

    def _follow_fix(self, game: Game, entry: Entry) -> Row | None:
        try:
            row = self.fix(entry.record, entry.plays)
        except EuchreError:
            row = None
        if row and self.total().scores == game.scores:
            return row
        self._begin(game)  # the sheet lacks the start of this game, so the entry's total stands
        return None


def _apply(game: Game, entry: Entry, record: int) -> tuple[Event, Row | None]:
    """Make an entry. Returns its event, and its row if it moved the score."""
    row = Row(ADJUSTMENT, entry.points, (), game.rules)
    row.record, row.seat = record, entry.seat
    if entry.ends_hand():  # which clears the call
        row.dealer, row.maker, row.trump = game.dealer, game.maker, game.trump
        row.second_trump, row.alone = game.second_trump, game.alone
        row.lone_defender, row.all_five = game.lone_defender, entry.all_five
    event = apply(game, entry)
    if outcome := event.outcome:
        row.kind, row.points, row.sides = outcome.kind, outcome.points, outcome.sides
    elif entry.kind == entries.ADJUST:
        row.sides = (game.side_of(entry.seat or "") or "",)
    return event, row if row.sides else None
