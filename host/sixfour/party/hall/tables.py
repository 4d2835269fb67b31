"""Decides what each table in reach needs: a number, a fresh game, a last hand or a question."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

import euchre
from sixfour.history import Database
from sixfour.history.model import Game
from sixfour.party import facts, games
from sixfour.party.facts import LogPosition
from sixfour.party.hall.linking import games_after, is_complete, totals_of
from sixfour.party.night import Night
from sixfour.party.questions import flag
from sixfour.party.sheet import Sheet

_RECENT_RECORDS = 200  # enough to hold the last play of the game on the pods
_LATE_S = 10  # a table that hears of the time later than this may have played extra hands


class SyncedTable(Struct, frozen=True):
    """One of the hub's tables, at a moment when the history holds all that it has logged."""

    id: str
    name: str
    position: LogPosition
    game: euchre.Game


def equip(
    night: Night, table: int, scorekeeper: str | None, now: LogPosition | None = None
) -> None:
    """`scorekeeper` keeps this table's score from now on, and no other's. None is paper."""
    for other in list(night.equipment):
        if scorekeeper and other != table and night.scorekeeper_of(other) == scorekeeper:
            night.record(facts.Equipped(other, None))
    if table not in night.equipment or night.scorekeeper_of(table) != scorekeeper:
        is_playing = night.current and night.current.waiting_for()
        night.record(facts.Equipped(table, scorekeeper, None if is_playing else now))


def equip_newcomers(night: Night, tables: Sequence[SyncedTable]) -> None:
    """Each takes the table that it is named for, or else the first that is undecided."""
    used = {each.scorekeeper for each in night.equipment.values()}
    free = [table for table in range(1, night.table_count + 1) if table not in night.equipment]
    numbers = {f"table {table}": table for table in free}
    newcomers = [each for each in tables if each.id not in used]
    for each in sorted(newcomers, key=lambda each: each.name.lower() not in numbers)[: len(free)]:
        table = numbers.get(each.name.lower(), free[0])
        free.remove(table)
        equip(night, table, each.id, each.position)


def in_reach(night: Night, tables: dict[str, SyncedTable]) -> Iterator[tuple[Sheet, SyncedTable]]:
    """This round's sheets, each with its table."""
    for sheet in night.current.sheets if night.current and not night.is_ended else ():
        if table := tables.get(night.scorekeeper_of(sheet.table) or ""):
            yield sheet, table


def call_time(night: Night, sheet: Sheet, table: SyncedTable) -> None:
    """Once the clock has run out, the hand in play is the table's last."""
    ends = night.rounds[sheet.round - 1].ends
    if not ends or night.now < ends or sheet.last_hand or not sheet.started:
        return
    if night.now > ends + _LATE_S:
        flag(night, sheet, "late", "it was out of reach when time ran out, so check its result.")
    if not sheet.result:
        night.record(facts.TimeExpired(sheet.round, sheet.table, table.game.hands_played + 1))


def needs_fresh_game(db: Database, night: Night, sheet: Sheet, table: SyncedTable) -> bool:
    """Never while the table holds a game that may belong to a round: that is asked about first."""
    if sheet.started and sheet.result:
        return False
    if sheet.started and sheet.started.after.source == table.position.source:
        return not sheet.opened and _start_was_undone(db, sheet.started.after, table)
    if sheet.started:
        text = "its game was lost, or is on another scorekeeper."
        flag(night, sheet, f"changed {table.position.log}", text)
    for each in _missed_rounds(night, sheet):
        if not (each.unclaimed or each.rejected_unclaimed):
            _claim_or_ask(night, each, table, _unclaimed_games(db, night, each, table.position))
        if each.unclaimed:
            return False
    return not sheet.result


def _start_was_undone(db: Database, start: LogPosition, table: SyncedTable) -> bool:
    """UNDO at 0–0 brings back the last round's game after a power cut, or on older firmware."""
    if not (table.game.winner or table.game.hands_played):
        return False
    return all(game.opened_at <= start.record for game in games_after(db, start))


def _claim_or_ask(night: Night, sheet: Sheet, table: SyncedTable, unclaimed: list[Game]) -> None:
    """A round that is over can only have had the oldest finished game. This one has the newest."""
    finished = [game for game in unclaimed if is_complete(night, sheet, game)]
    if finished and sheet.result and finished[0].scores == sheet.result.by_side:
        opened = table.position.at(finished[0].opened_at)
        games.adopt_game(night, sheet, opened)
        night.record(facts.GameLinked(sheet.round, sheet.table, opened))
        games.seat_games(night, sheet, [finished[0].number])
        return
    is_current = sheet.round == len(night.rounds)
    for game in (finished[-1:] or unclaimed[-1:]) if is_current else finished[:1]:
        totals = totals_of(game)
        state = f"finished at {totals}" if game.winner else f"at {totals} when it was found"
        opened = table.position.at(game.opened_at)
        night.record(facts.UnclaimedGameFound(sheet.round, sheet.table, opened, state))


def _missed_rounds(night: Night, sheet: Sheet) -> list[Sheet]:
    """This sheet, after those of the table's that have passed since it last began a round."""
    missed = [sheet]
    for each in reversed(night.rounds[: sheet.round - 1]):
        earlier = each.sheets[sheet.table - 1 : sheet.table]
        if earlier and earlier[0].started:
            break
        missed = earlier + missed
    return missed


def _unclaimed_games(db: Database, night: Night, sheet: Sheet, now: LogPosition) -> list[Game]:
    """The games in a log that no round accounts for, oldest first."""
    newest_first = (each for started in reversed(night.rounds) for each in started.sheets)
    last = next(
        (it for it in newest_first if it.started and it.started.after.source == now.source), None
    )
    since = night.equipment[sheet.table].since
    if last and last.started:
        accounted = last.opened or last.started.after
        found = [game for game in games_after(db, accounted) if game.opened_at > accounted.record]
    elif since and since.source == now.source:
        found = _tonights(night, games_after(db, since))  # the night may have been made days ago
    else:
        recent = games_after(db, now.at(max(0, now.record - _RECENT_RECORDS)))
        found = _tonights(night, recent[-1:])
    return [game for game in found if not game.abandoned]


def _tonights(night: Night, found: list[Game]) -> list[Game]:
    return [game for game in found if not game.evening or game.evening >= night.day.isoformat()]
