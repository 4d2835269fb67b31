"""Calls, as the short text that `lineups.calls` holds, and the rates that follow from them.

The text has a field for each seat, with `|` between. Each call in a field ends with a comma.
Counting text is several times quicker than reading a row for each hand.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypedDict

from euchre import EUCHRE, LONE_MARCH, MADE, MARCH, RENEGE, SEATS
from sixfour.history.model import ScoreRow
from sixfour.history.store.queries import DamagedRow

PLACES = ("first", "second", "third", "dealer")
DEFENCE = "defence"  # in place of a place: this seat defended alone against that call


class Call(NamedTuple):
    place: str
    trump: str
    alone: bool
    result: str
    points: int


class Rate(TypedDict):
    count: int
    of: int
    rate: float | None


class CallFigures(TypedDict):
    calls: int
    reneged: int
    made: Rate
    marched: Rate
    euchred: Rate
    loners_tried: Rate
    loners_made: Rate
    points_per_call: Rate
    net_points_per_call: Rate


def write_calls(hands: Iterable[ScoreRow], seats: str) -> str:
    fields = dict.fromkeys(SEATS, "")
    for hand in hands:
        if hand.trump and hand.maker and hand.dealer:
            from_dealer = (seats.index(hand.maker) - seats.index(hand.dealer)) % len(seats)
            place = PLACES[from_dealer - 1]  # with fewer than four, the dealer is still last
            call = f"{hand.trump}/{hand.alone:d}/{hand.result}/{hand.points},"
            fields[hand.maker] += f"{place}/{call}"
            if hand.lone_defender:
                fields[hand.lone_defender] += f"{DEFENCE}/{call}"
    return "|".join(fields.values())


def count_calls(fields: Iterable[str]) -> list[tuple[Call, int]]:
    counts = Counter("".join(fields).split(",")[:-1])
    return [(_read_call(text), times) for text, times in counts.items()]


def check_calls(texts: Iterable[str]) -> None:
    """Raise `DamagedRow` unless `count_calls` can read every field of these."""
    for call in set("".join(texts).replace("|", "").split(",")[:-1]):
        _read_call(call)


def call_figures(calls: Iterable[tuple[Call, int]]) -> CallFigures:
    """A renege says nothing of how good the call was, so rates rest on the calls played out."""
    played = reneged = made = marched = euchred = loners = lone_marches = gained = given = 0
    for (_, _, alone, result, points), times in calls:
        if result == RENEGE:
            reneged += times
            continue
        played += times
        loners += alone * times
        if result == EUCHRE:
            euchred += times
            given += points * times
        elif result in (MADE, MARCH, LONE_MARCH):
            made += times
            marched += (result != MADE) * times
            lone_marches += (result == LONE_MARCH) * times
            gained += points * times
    return {
        "calls": played + reneged,
        "reneged": reneged,
        "made": rate(made, played),
        "marched": rate(marched, played),
        "euchred": rate(euchred, played),
        "loners_tried": rate(loners, played),
        "loners_made": rate(lone_marches, loners),
        "points_per_call": rate(gained, played),
        "net_points_per_call": rate(gained - given, played),
    }


def rate(count: int, of: int) -> Rate:
    return {"count": count, "of": of, "rate": round(count / of, 4) if of else None}


@cache
def _read_call(text: str) -> Call:
    try:
        place, trump, alone, result, points = text.split("/")
        return Call(place, trump, alone == "1", result, int(points))
    except ValueError as error:
        raise DamagedRow(f"{text[:40]!r} is not a call") from error
