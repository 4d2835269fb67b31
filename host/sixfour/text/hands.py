"""A row of a scoresheet in words, whether it comes from a table or from the history."""

from collections.abc import Mapping
from typing import Any

import msgspec

from euchre import EUCHRE, RENEGE, UNCALLED
from euchre.scoresheet import ADJUSTMENT, Row
from euchre.seats import sides_of
from sixfour.text.english import Names, side_name

_RESULTS = {
    EUCHRE: "euchred",
    UNCALLED: "",
    ADJUSTMENT: "score adjusted",
    # Only the history has these.
    "thrown in": "all passed",
    "lap": "carried over",
    "final score": "final score set",
}


class HandLine(msgspec.Struct, frozen=True):
    number: int | None
    dealer: str
    who: str  # the maker, or whom the line concerns
    suits: list[str]
    call: str  # "hearts alone"
    result: str  # "alone, euchred"
    scored: str  # "Ann & Cy +2"
    points: int
    scorers: list[str]  # sides
    score: str  # "4-2"
    record: int = 0
    fixed: bool = False
    counted: bool = True


def hand_line(hand: Mapping[str, Any]) -> HandLine:
    """From the fields that the history gives a hand in its JSON."""
    names, maker, counted = hand["names"], hand["maker"], hand.get("counted", True)
    suits = [suit for suit in (hand["trump"], hand["second_trump"]) if suit]
    scorers = " and ".join(side_name(names, side) for side in hand["scored_by"])
    result = _RESULTS.get(hand["result"], hand["result"])
    if hand["reneged"]:
        result = f"{side_name(names, hand['reneged'])} reneged"
    alone = ["alone"] if hand["alone"] else []
    defender = hand["lone_defender"]
    defence = [f"{side_name(names, defender)} defended alone"] if defender else []
    nobody = "No call" if hand["dealer"] else scorers
    scored = f"{scorers} {hand['points']:+}" if hand["points"] else ""
    return HandLine(
        number=hand["hand"],
        dealer=side_name(names, hand["dealer"] or ""),
        who=side_name(names, maker) if maker else nobody,
        suits=suits,
        call=" ".join(filter(None, [" and ".join(suits), *alone])),
        result=", ".join([*([] if result.startswith("lone") else alone), result, *defence]),
        scored=scored if counted or not scored else f"{scored}, not counted",
        points=hand["points"],
        scorers=hand["scored_by"],
        score="-".join(map(str, hand["scores"].values())),
        record=hand["record"],
        fixed=hand["fixed"],
        counted=counted,
    )


def row_line(row: Row, names: Names) -> HandLine:
    """From a row that has been added up."""
    fields = {
        "names": names,
        "hand": row.number,
        "result": row.kind,
        "scored_by": list(row.sides),
        "reneged": row.seat if row.kind == RENEGE else None,
        # A board's dicts come in any order.
        "scores": {side: row.scores[side] for side in sides_of(row.rules.seats)},
    }
    return hand_line(row.as_dict() | fields)
