"""Replays a run of steps through the engine, and writes down the games in them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import euchre
from euchre import Event
from euchre.entries import ADJUST, FIX
from euchre.scoresheet import Scoresheet
from sixfour.history.logs.records import Record, Step, restore
from sixfour.history.model import ADJUSTMENT, LAP, THROWN_IN, Game, ScoreRow
from sixfour.inputs.dates import BY, SEEN, evening_of


@dataclass
class Replay:
    """A game as its table logged it, and the records that made it."""

    game: Game
    first: int  # the id of its first record, which may be a hand thrown in before it opened
    opened: Record
    changed: Record  # the last change of score
    dated_by: Record  # the last change of score that was not a fix
    latest: Record
    closed: int | None = None  # the id of the record that took it off the pods
    plays: list[Record] = field(default_factory=list)  # its calls and results
    has_fixes: bool = False

    def cut_short(self) -> None:
        """Mark the game as partial, unless it is won, since the rest of it is unknown."""
        self.game.partial |= not self.game.winner

    def note_change(self, record: Record, is_fix: bool = False) -> None:
        """The game takes its date from its last change of score. A fix may be made days later."""
        game, self.changed = self.game, record
        self.dated_by = self.dated_by if is_fix else record
        seen, utc_offset = self.dated_by.seen, self.dated_by.utc_offset
        game.changed_at, game.utc_offset = record.number, utc_offset
        game.ended = seen if game.winner else None
        game.evening = evening_of(seen or self.dated_by.synced, utc_offset)
        game.dated = SEEN if seen else BY


def replay_games(steps: Iterable[Step], log: str, base: int = 0) -> list[Replay]:
    """Oldest first. Hands scored by records up to the id `base` belong to another branch."""
    replayer = Replayer(log, base)
    games = [closed for step in steps if (closed := replayer.take(step))]
    return [*games, replayer.open] if replayer.open else games


class Replayer:
    """At most one game is open: the one on the pods, which stays there once it is won."""

    def __init__(self, log: str, base: int) -> None:
        self.open: Replay | None = None
        self._log = log
        self._base = base
        self._sheet: Scoresheet | None = None
        self._last = 0, euchre.Game()  # the id of the last step's record, and the position after it
        self._waiting: list[tuple[Record, ScoreRow]] = []  # hands thrown in between games

    def take(self, step: Step) -> Replay | None:
        """Returns the game that this step took off the pods, if it took one."""
        was_open, record = self.open, step.record
        if record.entry is None:
            position = restore(record.position)
            self._resume(record, position)
        else:
            # Unless an undo or a change of rules came between, the last step left this position.
            last_record, last_position = self._last
            position = last_position if record.parent == last_record else restore(step.before)
            self._enter(record, record.entry, position)
        self._last = record.id, position
        return was_open if was_open is not self.open else None

    def _enter(self, record: Record, entry: str, position: euchre.Game) -> None:
        sheet = self._sheet = self._sheet or Scoresheet(position)
        row = _hand_in_play(position, record.number)
        was_won, was_under_way = position.winner, position.in_progress()
        event = sheet.follow(position, entry, record.number)
        if event.game_began:
            self._close(record, abandoned=True)
        if event.seats_changed:
            self._waiting = []
        if not self.open and (event.entry.is_play() or position.in_progress() or event.game_ended):
            # A win from before a break, reopened by an adjustment, may be stored already.
            reopened = bool(was_won) and not event.game_began
            self._begin(record, position, partial=was_under_way or reopened, repeat=reopened)
            if event.game_began:
                self._note_lap(record, sheet)
        if event.outcome:
            row = row.played_as(sheet.rows[-1])
            row.scores, row.rules = dict(position.scores), str(position.rules)
        if event.hand_ended and not event.outcome and (was_won or not self.open):
            self._waiting.append((record, row))
        elif self.open:
            self._play(self.open, record, position, event, row)

    def _play(
        self, replay: Replay, record: Record, position: euchre.Game, event: Event, hand: ScoreRow
    ) -> None:
        game, scores = replay.game, dict(position.scores)
        replay.latest = record
        if event.entry.is_play():
            replay.plays.append(record)
        if not position.winner:
            self._take_waiting(replay)
        if event.hand_ended:
            self._add_row(replay, record, hand)
        elif event.kind == ADJUST:
            side = position.side_of(event.seat or "") or ""
            self._add_adjustment(replay, record, position, side, event.entry.points)
        elif event.kind == FIX:
            self._take_fix(replay, record, position, event)
        if replay.has_fixes and self._sheet:
            _copy_totals(game, self._sheet)
        if (game.scores, game.winner) != (scores, position.winner):
            game.scores, game.winner, game.rules = scores, position.winner, str(position.rules)
            replay.note_change(record, is_fix=event.kind == FIX)

    def _take_fix(self, replay: Replay, record: Record, position: euchre.Game, fix: Event) -> None:
        rows, replay.has_fixes = replay.game.rows, True
        if not fix.fixed:  # A break took that hand, so all that is known is the new score.
            for side, score in position.scores.items():
                if points := score - replay.game.scores[side]:
                    self._add_adjustment(replay, record, position, side, points)
            return
        for place, row in enumerate(rows):
            if row.is_scored_hand() and row.record == fix.fixed.record:
                rows[place] = row.played_as(fix.fixed)
                rows[place].fixed_at = record.number

    def _resume(self, record: Record, position: euchre.Game) -> None:
        if self.open:
            self.open.cut_short()
        self._close(record, abandoned=False)
        self._waiting, self._sheet = [], None
        if position.in_progress():
            self._begin(record, position, partial=True, repeat=record.id <= self._base)

    def _begin(self, record: Record, position: euchre.Game, partial: bool, repeat: bool) -> None:
        game = Game(
            seats=position.rules.seats,
            rules=str(position.rules),
            scores=dict(position.scores),
            winner=position.winner,
            log=self._log,
            partial=partial,
            repeat=repeat,
            started=record.seen,
            opened_at=record.number,
        )
        first = self._waiting[0][0] if self._waiting else record
        self.open = Replay(game, first.id, record, record, record, record)
        self.open.note_change(record)
        self._take_waiting(self.open)

    def _close(self, record: Record, abandoned: bool) -> None:
        if self.open:
            self.open.closed = record.id
            self.open.game.abandoned = abandoned and not self.open.game.partial
        self.open = None

    def _take_waiting(self, replay: Replay) -> None:
        for record, row in self._waiting:
            self._add_row(replay, record, row)
        self._waiting = []

    def _note_lap(self, record: Record, sheet: Scoresheet) -> None:
        for side, points in sheet.start.items():
            if points and self.open:
                lap = ScoreRow(record.number, 1, LAP, points, (side,), dict(sheet.start))
                self._add_row(self.open, record, lap)

    def _add_adjustment(
        self, replay: Replay, record: Record, position: euchre.Game, side: str, points: int
    ) -> None:
        turn, scores, rules = position.hands_played + 1, dict(position.scores), str(position.rules)
        row = ScoreRow(record.number, turn, ADJUSTMENT, points, (side,), scores, rules=rules)
        self._add_row(replay, record, row)

    def _add_row(self, replay: Replay, record: Record, row: ScoreRow) -> None:
        if record.id > self._base:
            row.seen = record.seen
            if replay.has_fixes:
                row.turn += sum(each.removed and each.is_hand() for each in replay.game.rows)
            replay.game.rows.append(row)
        elif row.points and row.result != LAP:  # It shares its start with another branch's game.
            replay.game.partial = replay.game.repeat = True


def _hand_in_play(position: euchre.Game, record: int) -> ScoreRow:
    """The row of the hand that is being played, as it would be if the hand were thrown in."""
    is_over = bool(position.winner)  # Then the hand is the next game's first.
    return ScoreRow(
        record=record,
        turn=1 if is_over else position.hands_played + 1,
        result=THROWN_IN,
        points=0,
        scored_by=(),
        scores=dict.fromkeys(position.sides, 0) if is_over else dict(position.scores),
        dealer=position.dealer,
        maker=position.maker,
        trump=position.trump,
        second_trump=position.second_trump,
        alone=position.alone,
        lone_defender=position.lone_defender,
    )


def _copy_totals(game: Game, sheet: Scoresheet) -> None:
    """Once a hand has been fixed, the engine's sheet says which rows count, and their scores."""
    sheet.total()
    on_sheet = {row.record: row for row in sheet.rows}
    scores, removed = None, 0
    for row in game.rows:
        if row.result != LAP and (added := on_sheet.get(row.record)):
            scores, row.counted, row.removed = added.scores, added.counted, added.removed
        row.scores, row.removed_before = scores or row.scores, removed
        removed += row.removed and row.is_scored_hand()
    # An adjustment to a won game goes before the hands that came too late to count.
    if game.rows and game.rows[-1].result == ADJUSTMENT and game.rows[-1].counted:
        place = len(game.rows) - 1
        while place and not (game.rows[place - 1].counted and game.rows[place - 1].points):
            place -= 1
        if any(not (row.counted or row.removed) for row in game.rows[place:]):
            game.rows.insert(place, game.rows.pop())
