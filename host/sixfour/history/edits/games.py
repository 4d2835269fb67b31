"""Corrections to a stored game: deleting it, and its hands, score and date."""

from collections.abc import Iterable, Mapping
from datetime import date

from euchre import EUCHRE, LONE_MARCH, MARCH, UNCALLED, Entry, EuchreError, Rules
from euchre.entries import DEALS
from euchre.scoresheet import Draft
from euchre.scoring import euchre_points, uncalled_points
from euchre.seats import sides_of
from sixfour.errors import UserError
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.apply import engine_row
from sixfour.history.edits.corrections import NOTHING, Correction, correct
from sixfour.history.edits.kinds import Dated, Deleted, Edit, FinalScore, FixedHand
from sixfour.history.games import rebuild
from sixfour.history.games.read import find_game, read_game
from sixfour.history.games.stored import known_game
from sixfour.history.model import Game, ScoreRow, Scores
from sixfour.history.shapes import HandFields
from sixfour.history.store.database import Database
from sixfour.inputs.dates import SET, evening_of
from sixfour.seats import read_seat
from sixfour.text.english import plural
from sixfour.text.games import games_named, score_line

HIGHEST_SCORE = 999
_LONGEST_ENTRIES = 200


def delete_games(db: Database, games: Iterable[int]) -> Correction:
    """Leave games out of every list, statistic and export. They keep their numbers."""
    return _set_deleted(db, games, True)


def restore_games(db: Database, games: Iterable[int]) -> Correction:
    return _set_deleted(db, games, False)


def virtual_games(db: Database, deleted: bool = False) -> list[int]:
    """The games that were played on the simulator's table."""
    sql = """SELECT id FROM games WHERE source IN (SELECT id FROM sources WHERE virtual)
        AND listed AND deleted = ?"""
    with db.reading():
        return db.column(sql, deleted)


def fix_hand(db: Database, game: int, hand: int, entries: str | None) -> Correction:
    """Score a hand again from `entries`, such as "E hearts, E alone, W won". None removes it.

    Only the history changes. `at_table.fix_hand` first offers the fix to the game's table.
    """
    with db.writing():
        original, row = find_hand(db, game, hand)
        instead = None if entries is None else enter_again(original, row, entries)[0]
        before = read_game(db, game)
        edit = Edit(FixedHand(row.key(), instead), game=game)
        done = correct(db, fix_summary(game, hand, entries), [edit])
        return done.adding(after_a_fix(db, before))


def find_hand(db: Database, game: int, hand: int) -> tuple[Game, ScoreRow]:
    """The game as it was logged or typed, and its row for the hand that is listed as `hand`."""
    listed = [row for row in read_game(db, game).rows if row.is_scored_hand()]
    turn = next((row.turn for row in listed if row.number() == hand), None)
    original = rebuild.uncorrected(db, game)
    for row in original.rows:
        if row.is_scored_hand() and row.turn == turn:
            return original, row
    raise UserError(f"game {game} has no hand {hand}")


def enter_again(game: Game, row: ScoreRow, entries: str) -> tuple[ScoreRow, str]:
    """The hand as the engine scores it from `entries`, and its plays as a table takes them."""
    draft = Draft(engine_row(game, row))
    texts = [text.split() for text in entries[:_LONGEST_ENTRIES].split(",") if text.strip()]
    for place, (seat, *action) in enumerate(texts, 1):
        try:
            entry = Entry(" ".join([read_seat(seat), *map(str.lower, action)]))
            if entry.kind == DEALS:
                draft.game.set_dealer(entry.seat or "")
            elif entry.is_play():
                draft.enter(entry.text)
            else:
                raise UserError(f"'{entry.text}' is not part of a scored hand")
        except EuchreError as error:
            raise UserError(f"'{' '.join([seat, *action])}' cannot be entered: {error}") from error
        if draft.done and place == len(texts):
            fixed = row.played_as(draft.done)
            fixed.dealer = draft.done.dealer
            return fixed, draft.done.plays()
        if draft.done:
            break
    raise UserError("give one hand's call and then its result, such as 'E hearts, W won'")


def fix_summary(game: int, hand: int, entries: str | None) -> str:
    return f"{'Removed' if entries is None else 'Fixed'} hand {hand} of game {game}."


def after_a_fix(db: Database, before: Game) -> str:
    """Say what the game has come to, and anything about it that may come as a surprise."""
    game, names = read_game(db, before.number), find_game(db, before.number)["names"]
    score = score_line(names, game.scores)
    if game.score_is_set:
        return (
            f"Its final score was set, and stays at {score}. To go by its hands, clear that score"
            f" on the statistics page, or with `sixfour games score {game.number} --clear`."
        )
    news = f"It now stands at {score}."
    if late := sum(row.is_scored_hand() and not row.counted for row in game.rows):
        news += f" It ended sooner, so {plural(late, 'later hand')} no longer"
        news += " counts." if late == 1 else " count."
    if before.winner and not game.winner:
        news += " Nobody has won it, unless you set its final score."
    return news


def ending_of(hand: HandFields, rules: Rules) -> str:
    """The entry that gave a hand its result. For some results, only the points show all five."""
    if hand["reneged"]:
        return f"{hand['reneged']} renege"
    all_five = hand["result"] in (MARCH, LONE_MARCH)
    if hand["result"] == EUCHRE:
        usual = euchre_points(rules, False, hand["alone"], bool(hand["lone_defender"]))
        all_five = hand["points"] > usual
    elif hand["result"] == UNCALLED:
        all_five = hand["points"] > uncalled_points(False)
    return f"{hand['scored_by'][0][0]} {'all5' if all_five else 'won'}"


def set_score(db: Database, game: int, scores: Mapping[str, int] | None) -> Correction:
    """The game is over, and the higher score has won. None goes back to the game's own score."""
    with db.writing():
        return set_score_and_loners(db, game, scores, _final_score(db, game).loners)


def set_score_and_loners(
    db: Database, game: int, scores: Mapping[str, int] | None, loners: str | None
) -> Correction:
    with db.writing():
        names = find_game(db, game)["names"]
        final = FinalScore(None)
        if scores is not None:
            final = FinalScore(checked_scores(scores, "".join(names)), loners)
        if final == _final_score(db, game):
            return NOTHING
        if final.scores:
            summary = f"Set the final score of game {game} to {score_line(names, final.scores)}."
        else:
            summary = f"Cleared the final score that was set for game {game}."
        return correct(db, summary, [Edit(final, game=game)])


def set_date(db: Database, games: Iterable[int], day: date) -> Correction:
    with db.writing():
        evening = checked_evening(db, day)
        stored = [find_game(db, game) for game in games]
        moved = [each["game"] for each in stored if (each["date"], each["dated"]) != (evening, SET)]
        summary = f"Set the date of {games_named(moved)} to {evening}."
        return correct(db, summary, [Edit(Dated(evening), game=game) for game in moved])


def checked_scores(scores: Mapping[str, int], seats: str) -> Scores:
    sides = sides_of(seats)
    if set(scores) != set(sides):
        raise UserError(f"give {len(sides)} scores, one each for {' and '.join(sides)}")
    if not all(0 <= points <= HIGHEST_SCORE for points in scores.values()):
        raise UserError(f"a score is a whole number from 0 to {HIGHEST_SCORE}")
    return {side: scores[side] for side in sides}


def checked_evening(db: Database, day: date) -> str:
    if (day - date.fromisoformat(evening_of(db.clock()))).days > 1:
        raise UserError(f"{day.isoformat()} is still to come")
    return day.isoformat()


def _final_score(db: Database, game: int) -> FinalScore:
    details = [edit.detail for edit in stored_edits.of_game(db, known_game(db, game))]
    return [FinalScore(None), *(each for each in details if isinstance(each, FinalScore))][-1]


def _set_deleted(db: Database, games: Iterable[int], deleted: bool) -> Correction:
    with db.writing():
        sql = "SELECT deleted FROM games WHERE id = ?"
        changed = [game for game in games if db.value(sql, known_game(db, game)) != deleted]
        summary = f"{'Deleted' if deleted else 'Restored'} {games_named(changed)}."
        return correct(db, summary, [Edit(Deleted(deleted), game=game) for game in changed])
