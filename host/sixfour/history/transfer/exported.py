"""Puts the rows of an export together as games again."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal

import msgspec

from euchre import TIE, Rules
from euchre.scoring import lap_points
from euchre.seats import sides_of
from sixfour.errors import UserError
from sixfour.history.edits.games import HIGHEST_SCORE
from sixfour.history.edits.typed_games import NamesByHand
from sixfour.history.model import (
    ADJUSTMENT,
    FINAL_SCORE,
    LAP,
    THROWN_IN,
    Game,
    ScoreRow,
    Scores,
    Seat,
)
from sixfour.history.transfer.cells import (
    SEAT_COLUMNS,
    Cells,
    SheetGame,
    names_in,
    quoted,
    read_score,
    take_date,
    whole_number,
)
from sixfour.inputs.dates import BY, SEEN, evening_of

_Trump = Literal["spades", "hearts", "diamonds", "clubs", "no trump"]
_Result = Literal[
    "made", "march", "lone march", "euchre", "renege", "uncalled", "thrown in", "adjustment", "lap",
    "final score",
]  # fmt: skip
_NUMBERS = ("game", "hand", "points", "alone")
_WORDS = ("game_state", "result", "trump", "second_trump")


class _Row(msgspec.Struct):
    game: Annotated[int, msgspec.Meta(ge=1, lt=1 << 40)]
    game_state: Literal["finished", "unfinished", "abandoned"]
    game_winner: str | None = None
    hand: Annotated[int, msgspec.Meta(ge=1, lt=1 << 20)] | None = None
    result: _Result | None = None
    points: Annotated[int, msgspec.Meta(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)] = 0
    scored_by: str = ""
    dealer: Seat | None = None
    maker: Seat | None = None
    trump: _Trump | None = None
    second_trump: _Trump | None = None
    alone: bool = False
    lone_defender: Seat | None = None
    reneged: Seat | None = None
    time: datetime | None = None
    rules: str = ""
    lap: Annotated[str, msgspec.Meta(pattern=r"^([NESW]|NS|EW) [0-9]{1,3}\Z")] | None = None
    log: Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z.,+]{1,64}\Z")] | None = None


class ExportedGames:
    """`order` is as `dates.read_date` takes it."""

    def __init__(self, order: str | None) -> None:
        self._order = order
        self._games: dict[tuple[str | None, int], SheetGame] = {}
        self._laps: dict[tuple[str | None, int], str | None] = {}  # Such as "NS 3".

    def add_row(self, line: int, cells: Cells) -> None:
        row = _read_row(cells)
        rules = Rules().amend(row.rules)
        _check_sides(row, rules.seats)
        if (row.log, row.game) not in self._games:
            played = _begin(row, rules, cells)
            take_date(played, cells.get("date", ""), self._order)
            self._games[row.log, row.game] = SheetGame(line, played, {}, row.game)
            if "lap" in cells:
                self._laps[row.log, row.game] = row.lap
        game = self._games[row.log, row.game]
        if row.time and (offset := row.time.utcoffset()) is not None:
            game.played.utc_offset = int(offset.total_seconds())
        lines = game.played.rows
        turn = row.hand or (lines[-1].turn + lines[-1].is_scored_hand() if lines else 1)
        if row.hand or not game.names:
            game.names[turn] = names_in(cells)
        if row.result:
            if row.hand and any(each.turn == turn for each in game.played.hands()):
                raise UserError(f"game {row.game} has hand {turn} twice")
            lines.append(_line(row, len(lines) + 1, turn, _scores(cells, rules.seats, "_score")))

    def games(self) -> list[SheetGame]:
        found: list[SheetGame] = []
        lap = None
        for key, game in self._games.items():
            # An export from before the lap column shows a lap only by the game before it.
            found.append(_finish(game, self._laps.get(key, lap)))
            lap = _lap_out(game.played)
        return found


def _read_row(cells: Cells) -> _Row:
    given = {column: cell for column, cell in cells.items() if cell}
    for column in given.keys() & _WORDS:
        given[column] = given[column].lower()
    for column in given.keys() & _NUMBERS:
        if (number := whole_number(given[column])) is not None:
            given[column] = str(number)
    try:
        return msgspec.convert(given, _Row, strict=False)
    except msgspec.ValidationError as error:
        column = re.findall(r"(\w+)`", str(error))[-1]  # its complaints end with the field
        raise UserError(
            f"{quoted(column, cells.get(column))}, which it never is in an export"
        ) from error


def _check_sides(row: _Row, seats: str) -> None:
    sides = sides_of(seats)
    named = set(filter(None, (row.dealer, row.maker, row.lone_defender, row.reneged)))
    if (
        not named <= set(seats)
        or not set(row.scored_by.split()) <= set(sides)
        or row.game_winner not in (*sides, TIE, None)
    ):
        raise UserError("it names a seat or a side that is not in the game")
    if not row.scored_by and row.result not in (None, THROWN_IN, FINAL_SCORE):
        raise UserError(f"scored_by is empty, but the result is '{row.result}'")


def _scores(cells: Cells, seats: str, ending: str) -> Scores:
    columns = {side: SEAT_COLUMNS[side[0]] + ending for side in sides_of(seats)}
    return {side: read_score(column, cells.get(column, "")) for side, column in columns.items()}


def _begin(row: _Row, rules: Rules, cells: Cells) -> Game:
    has_final = cells.get(f"{SEAT_COLUMNS[rules.seats[0]]}_final")  # an old export has none
    return Game(
        seats=rules.seats,
        rules=str(rules),
        scores=_scores(cells, rules.seats, "_final") if has_final else {},
        winner=row.game_winner,
        log=row.log,
        abandoned=row.game_state == "abandoned",
    )


def _line(row: _Row, place: int, turn: int, scores: Scores) -> ScoreRow:
    return ScoreRow(
        record=place,
        turn=turn,
        result=row.result or "",
        points=row.points,
        scored_by=tuple(row.scored_by.split()),
        scores=scores,
        dealer=row.dealer,
        maker=row.maker,
        trump=row.trump,
        second_trump=row.second_trump,
        alone=row.alone,
        lone_defender=row.lone_defender,
        reneged=row.reneged,
        seen=int(row.time.timestamp()) if row.time and 1970 < row.time.year < 2200 else None,
    )


def _lap_out(game: Game) -> str:
    return f"{game.winner} {lap_points(game.house_rules(), max(game.scores.values()))}"


def _finish(game: SheetGame, lap: str | None) -> SheetGame:
    """Fill in what an export leaves out: adjustments, laps, and when the game was played."""
    played = game.played
    played.rows.sort(key=lambda line: line.turn)
    if not played.scores:
        played.scores = (
            dict(played.rows[-1].scores)
            if played.rows
            else dict.fromkeys(sides_of(played.seats), 0)
        )
    if played.rows:
        played.partial = played.rows[0].turn > 1
        played.rows = list(_with_adjustments(played, lap))
    if times := [line.seen for line in played.rows if line.seen]:
        evening = evening_of(times[-1], played.utc_offset)
        played.started, played.ended = times[0], times[-1] if played.winner else None
        if played.dated != BY and played.evening in ("", evening):
            played.evening, played.dated = evening, SEEN
    lineups: NamesByHand = {}
    for hand, names in sorted(game.names.items()):
        if names not in list(lineups.values())[-1:]:
            lineups[hand if lineups else 1] = names
    return game._replace(names=lineups)


def _with_adjustments(played: Game, lap: str | None) -> Iterator[ScoreRow]:
    def between(before: Scores, after: Scores, turn: int) -> Iterator[ScoreRow]:
        for side in after:
            if points := after[side] - before[side]:
                before = before | {side: after[side]}
                yield ScoreRow(0, turn, ADJUSTMENT, points, (side,), before)

    scores = None if played.partial else dict.fromkeys(played.scores, 0)
    side, _, carried = (lap or "").partition(" ")
    first = played.rows[0]
    if scores and side in scores and 0 < int(carried) <= first.scores[side] - first.gain(side):
        scores = scores | {side: int(carried)}
        yield ScoreRow(0, first.turn, LAP, int(carried), (side,), scores)
    for line in played.rows:
        start = {side: points - line.gain(side) for side, points in line.scores.items()}
        if scores and line.result != FINAL_SCORE:
            yield from between(scores, start, line.turn)
        yield line
        scores = line.scores
    yield from between(scores or {}, played.scores, played.rows[-1].turn + 1)
