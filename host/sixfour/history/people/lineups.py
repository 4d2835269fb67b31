"""Works out who played a game, from the names given to its table and to the game itself."""

from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.kinds import (
    EARLIEST,
    Dated,
    Edit,
    Names,
    Order,
    People,
    Seating,
    TypedGame,
)
from sixfour.history.games.replay import Replay
from sixfour.history.logs.records import Record
from sixfour.history.model import Game
from sixfour.history.store.queries import Queries

TONIGHT_HOURS = 12  # how long a table keeps its names
_ROUND_HOURS = 3  # A game that begins later than this after a round's seating is not that night's.

Lineup = dict[str, int]  # a people.id for each named seat


def seated(people: People) -> Lineup:
    return {seat: person for seat, person in people.items() if person}


def has_lapsed(seating: Seating, now: float) -> bool:
    return abs(now - seating.given) >= TONIGHT_HOURS * 3600


def edits_from_table(db: Queries, replay: Replay) -> tuple[list[Edit], list[Lineup]]:
    """The names and the evening that the table was given, as edits of this game.

    If names were given while the table was away, there are none. The second list then holds each
    lineup that may have played.
    """
    edits: list[Edit] = []
    candidates: list[Lineup] = []
    opened = replay.opened
    for seating, edit in stored_edits.seatings(db, opened.source, replay.latest.id):
        if not _is_after(opened, seating, edit):
            play = next((each for each in replay.plays if _is_after(each, seating, edit)), None)
            if (
                play
                and not seating.away  # That play may have come before the names.
                and seating.joins in (0, opened.number)
                and not has_lapsed(seating, play.synced)
            ):
                edits.append(_whole_table(edit, edit.order))
        elif seating.away or candidates:
            if (lineup := seated(edit.people)) not in candidates:
                candidates.append(lineup)
            if not seating.away:
                break
        else:
            if not has_lapsed(seating, opened.synced):
                edits.append(_whole_table(edit, EARLIEST))
            is_in_round = abs(opened.synced - seating.given) < _ROUND_HOURS * 3600
            if is_in_round and seating.evening not in ("", replay.game.evening):
                edits.append(Edit(Dated(seating.evening)))
            break
    return edits, candidates[::-1]


def lineups_of(game: Game, edits: list[Edit], under_way: bool) -> dict[int, Lineup]:
    """Each lineup, by the turn at which it sat down, from turn 1. The edits are oldest first."""
    reached = max((hand.turn for hand in game.hands()), default=1)
    named_by: dict[int, dict[str, Edit]] = {1: {}}  # by turn, the edit that last named each seat
    for edit in edits:
        if isinstance(edit.detail, TypedGame):
            named_by = {1: dict.fromkeys(edit.people, edit)}
        elif isinstance(edit.detail, Names):
            start = edit.detail.from_hand
            if start > reached and not under_way:
                continue  # The substitute never played.
            named_by[start] = named_by[max(turn for turn in named_by if turn <= start)]
            for turn in named_by:
                if turn >= start:
                    named_by[turn] = named_by[turn] | dict.fromkeys(edit.people, edit)
    distinct: dict[int, Lineup] = {}
    previous = None
    for turn, seats in sorted(named_by.items()):
        lineup = _lineup({seat: seats[seat] for seat in game.seats if seat in seats})
        if lineup != previous:
            distinct[turn] = previous = lineup
    return distinct


def _lineup(named_by: dict[str, Edit]) -> Lineup:
    """Someone who was given a seat in the game itself leaves any other that the table gave them.

    The table's names can change after a game is named, by an undo or by a correction taken back.
    """
    lineup = seated({seat: edit.people[seat] for seat, edit in named_by.items()})
    placed = {person for seat, person in lineup.items() if named_by[seat].game}
    return {
        seat: each for seat, each in lineup.items() if named_by[seat].game or each not in placed
    }


def _is_after(record: Record, seating: Seating, edit: Edit) -> bool:
    return record.id > (edit.record or 0) and record.number > seating.after


def _whole_table(edit: Edit, order: Order) -> Edit:
    return Edit(Names(), dict.fromkeys("NESW") | edit.people, order=order)
