"""Applies a game's edits to its hands, score and date."""

from msgspec.structs import replace

from euchre import TIE, scoresheet
from sixfour.history.edits.kinds import (
    CarriedOver,
    Dated,
    Deleted,
    Edit,
    EndsAfter,
    FinalScore,
    FixedHand,
)
from sixfour.history.model import ADJUSTMENT, FINAL_SCORE, Game, ScoreRow, Scores
from sixfour.inputs.dates import SET


def apply_edits(original: Game, edits: list[Edit]) -> Game:
    """A corrected copy of the game as it was logged or typed. The edits are oldest first."""
    game = replace(original)
    fixes: dict[str, ScoreRow | None] = {}
    final, last_hand = FinalScore(None), None
    for edit in edits:
        match edit.detail:
            case FixedHand(key, instead):
                fixes[key] = instead
            case FinalScore():
                final = edit.detail
            case EndsAfter(hands):
                last_hand = hands
            case Dated(evening):
                game.evening, game.dated = evening, SET
            case Deleted(deleted):
                game.deleted = deleted
            case CarriedOver(int(first_own_record)):
                game.rows = [row for row in game.rows if row.record >= first_own_record]
                game.repeat = game.partial = True
    if any(row.is_hand() and row.key() in fixes for row in game.rows):
        _fix_hands(game, fixes)
    game.rows = [row for row in game.rows if not row.removed]
    if last_hand:
        _end_after(game, last_hand)
    if game.rows:
        game.loners = game.hands_loners = game.loners_in_hands()
    if game.winner and game.opened_at:
        game.hands_scores = game.scores
    if final.scores:
        _set_score(game, final.scores, final.loners)
    return game


def leader(scores: Scores) -> str:
    """Who has won a game that is over, whatever its goal was."""
    best = [side for side in scores if scores[side] == max(scores.values())]
    return best[0] if len(best) == 1 else TIE


def engine_row(game: Game, row: ScoreRow) -> scoresheet.Row:
    """All that the engine needs to add the row up, or to take its hand again."""
    kind = scoresheet.ADJUSTMENT if row.result == ADJUSTMENT else row.result
    converted = scoresheet.Row(kind, row.points, row.scored_by, game.house_rules(row))
    converted.dealer, converted.removed = row.dealer, row.removed
    return converted


def _fix_hands(game: Game, fixes: dict[str, ScoreRow | None]) -> None:
    """The engine adds the game up again, as it does for a fix that is made at the table."""
    first = next(row for row in game.rows if _is_added_up(row))
    start = {side: score - first.counted * first.gain(side) for side, score in first.scores.items()}
    rows = _fixed_rows(game.rows, fixes)
    added = {place: engine_row(game, row) for place, row in enumerate(rows) if _is_added_up(row)}
    total = scoresheet.add_up(list(added.values()), start, first.number() - 1)
    scores = start
    for place, row in enumerate(rows):
        if place in added:
            scores, row.counted = added[place].scores, added[place].counted
        if row.result != FINAL_SCORE:
            row.scores = scores
    game.rows, game.corrected = rows, True
    if rows[-1].result != FINAL_SCORE:  # An export brings a set score with it, which stays.
        game.abandoned &= not game.winner
        game.scores, game.winner = total.scores, total.winner


def _is_added_up(row: ScoreRow) -> bool:
    return row.is_scored_hand() or row.result == ADJUSTMENT


def _fixed_rows(rows: list[ScoreRow], fixes: dict[str, ScoreRow | None]) -> list[ScoreRow]:
    """Later hands keep their numbers if the history removes one, but not if the table does."""
    fixed, put_back = [], 0
    for row in rows:
        instead = fixes.get(row.key(), row) if row.is_hand() else row
        kept = {"turn": row.turn, "seen": row.seen, "rules": row.rules}
        new = replace(instead, **kept) if instead else replace(row, removed=True)
        new.removed_before = row.removed_before - put_back
        put_back += row.removed and not new.removed
        fixed.append(new)
    return fixed


def _end_after(game: Game, last_hand: int) -> None:
    hands = game.hands()
    if len(hands) > last_hand:
        end = game.rows.index(hands[last_hand - 1]) + 1
        game.scores = game.rows[end - 1].scores
        late = [replace(row, counted=False, scores=game.scores) for row in game.rows[end:]]
        game.rows = game.rows[:end] + late
    if len(hands) >= last_hand:
        game.winner = leader(game.scores)


def _set_score(game: Game, scores: Scores, loners: str | None) -> None:
    if game.rows and game.rows[-1].scores != scores:
        last = game.rows[-1]
        game.rows.append(ScoreRow(last.record, last.turn, FINAL_SCORE, 0, (), scores))
    game.scores, game.winner = scores, leader(scores)
    game.loners = game.loners if loners is None else loners
    game.score_is_set = game.corrected = True
