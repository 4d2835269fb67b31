"""Finds each round's game among those that a table logged, and flags what is odd about it.

A round's game is the first that a table finishes after the round began there. Any other game
counts only if the organiser says so.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from sixfour.history import Database, results
from sixfour.history.model import ADJUSTMENT, Game
from sixfour.party import facts, games
from sixfour.party.facts import LogPosition, Source
from sixfour.party.night import Night
from sixfour.party.questions import flag
from sixfour.party.sheet import Score, Sheet


def link_games(db: Database, night: Night, sources: Collection[Source] | None = None) -> None:
    """Record what has changed in these logs, or in all."""
    if night.is_ended:
        return
    by_source = defaultdict(list)
    for sheet in night.sheets():
        if sheet.started and (sources is None or sheet.started.after.source in sources):
            by_source[sheet.started.after.source].append((sheet, sheet.started.after))
    for rounds in by_source.values():
        # New records concern the table's newest round or, after an undo, the one before.
        sheets, starts = zip(*(rounds if sources is None else rounds[-2:]), strict=True)
        logged = games_after(db, starts[0])
        ends = [*(start.record for start in starts[1:]), inf]
        for sheet, start, end in zip(sheets, starts, ends, strict=True):
            own = [game for game in logged if start.record < game.opened_at <= end]
            _Candidates(night, sheet, start, end, own).link()


def games_after(db: Database, position: LogPosition) -> list[Game]:
    """Each game that has a record after this one, oldest first."""
    return results.games_after(db, *position.source, position.record)


def is_complete(night: Night, sheet: Sheet, game: Game) -> bool:
    """Whether two pairs have played the game out, or for as many hands as the round allows."""
    is_over = game.winner or len(game.hands()) >= _most_hands(night, sheet)
    return bool(is_over and Score.of(game.scores, None))


def totals_of(game: Game) -> str:
    return "–".join(map(str, game.scores.values()))


def _most_hands(night: Night, sheet: Sheet) -> float:
    return min(night.rounds[sheet.round - 1].rules.hands_per_game or inf, sheet.last_hand or inf)


@dataclass
class _Candidates:
    """The games that one table opened between the start of one round and of its next."""

    night: Night
    sheet: Sheet
    start: LogPosition
    end: float  # the record's number
    games: list[Game]

    @property
    def _is_current(self) -> bool:
        return self.sheet.round == len(self.night.rounds)

    def link(self) -> None:
        night, sheet, game = self.night, self.sheet, self._counted()
        opened = self.start.at(game.opened_at) if game else None
        if opened != sheet.opened:
            night.record(facts.GameLinked(sheet.round, sheet.table, opened))
            games.seat_games(night, sheet, [game.number] if game else [])
        if game:
            hands, most = len(game.hands()), _most_hands(night, sheet)
            if hands > most or (hands == most and not game.winner):
                games.end_game(night, game.number, int(most))
            self._flag_oddities(game)

    def _counted(self) -> Game | None:
        for game in self.games:
            if is_complete(self.night, self.sheet, game):
                return game
        if self._is_current:
            return self.games[-1] if self.games else None
        linked = self.sheet.opened.record if self.sheet.opened else None
        return next((game for game in self.games if game.opened_at == linked), None)

    def _flag_oddities(self, game: Game) -> None:
        is_over = is_complete(self.night, self.sheet, game)
        if self._is_current:
            self._flag_other_games(game)
        elif not game.corrected and (not is_over or game.changed_at > self.end):
            self._flag(
                "reopened",
                "an undo at the table has reopened this game since its round ended. It counts as"
                " it now stands, so check it under Results.",
            )
        adjustments = [row for row in game.rows if row.result == ADJUSTMENT]
        if changes := ", ".join(f"{' '.join(row.scored_by)} {row.points:+}" for row in adjustments):
            self._flag(
                f"adjusted {game.opened_at} {changes}", f"the score was adjusted: {changes}."
            )
        has_other_rules = game.house_rules() != self.night.rounds[self.sheet.round - 1].rules
        if has_other_rules and (game.winner or is_over):
            self._flag("rules", f"it played by other rules ({game.rules or 'the standard game'}).")
        if is_over and game.partial:
            self._flag("partial", "some of its hands were lost, so check its loners.")

    def _flag_other_games(self, counted: Game) -> None:
        for game in self.games:
            is_earlier = game.opened_at < counted.opened_at
            if game.abandoned and (is_earlier or (game is counted and not game.winner)):
                self._flag(
                    f"restart {game.opened_at}", f"the game was restarted at {totals_of(game)}."
                )
            elif game.opened_at > counted.opened_at and game.hands() and not self.night.is_over:
                self._flag(
                    "played on", "it has played on since its game ended. That is not counted."
                )

    def _flag(self, key: str, text: str) -> None:
        flag(self.night, self.sheet, key, text)
