"""Finds the columns of a sheet of results, as far as its headings say.

A row is a game between two sides. The first side is stored as North and South.
"""

from typing import NamedTuple

from sixfour.inputs.columns import Roles, heading_words
from sixfour.inputs.sheets import Row

# A side's names are in two columns, or in one as "Ann & Cy". One score column may hold "10-7".
DATE, SIDE, OTHER_SIDE, SCORE, OTHER_SCORE = "date", "side", "other_side", "score", "other_score"
ROLE_QUESTIONS = {
    SIDE: "one side's names", SCORE: "its score", OTHER_SIDE: "the other side's names",
    OTHER_SCORE: "the other side's score", DATE: "the date",
}  # fmt: skip

_SCORE_WORDS = {"score", "scores", "points", "pts"}
_FILLER = {"name", "names", "s", "final", "the", "of"}
_COMPASS = {
    "north": (SIDE, 0), "n": (SIDE, 0), "south": (SIDE, 1), "s": (SIDE, 1),
    "east": (OTHER_SIDE, 0), "e": (OTHER_SIDE, 0), "west": (OTHER_SIDE, 1), "w": (OTHER_SIDE, 1),
    "northsouth": (SCORE, 0), "ns": (SCORE, 0),
    "eastwest": (OTHER_SCORE, 0), "ew": (OTHER_SCORE, 0),
}  # fmt: skip


class _Style(NamedTuple):
    """The words by which one kind of sheet tells its two sides apart."""

    side: set[str]
    other_side: set[str]


_WINNERS = _Style(
    {"winner", "winners", "winning", "win", "won"}, {"loser", "losers", "losing", "lose", "lost"}
)
_PARTNERS = _Style(
    {"player", "partner", "partners", "us", "we", "our", "my", "me", "for", "team1", "teama"},
    {"opponent", "opponents", "opp", "them", "they", "their", "against", "team2", "teamb"},
)


def could_be_heading(row: Row) -> bool:
    styles = (_by_compass(row), _by_style(row, _PARTNERS), _by_style(row, _WINNERS))
    return any(sum(map(len, roles.values())) > 2 for roles in styles)


def roles_from(heading: Row) -> Roles:
    """The roles of the first style that is complete, or else of the style that comes nearest."""
    styles = [_by_compass(heading), _by_style(heading, _PARTNERS), _by_style(heading, _WINNERS)]
    roles = max(styles, key=lambda roles: (not what_is_missing(roles), len(roles)))
    words = [heading_words(cell) for cell in heading.cells]
    plain = [column for column, each in enumerate(words) if each == ["date"]]
    others = [column for column, each in enumerate(words) if {"date", "timestamp"} & set(each)]
    return {DATE: plain or others, **roles}


def role_words(roles: Roles) -> dict[str, str]:
    """What to call each role that has a column, in an order in which "its" is the right side's."""
    words = {DATE: "dates", SIDE: "one side"}
    if roles.get(OTHER_SCORE):
        words |= {SCORE: "its score", OTHER_SIDE: "the other side", OTHER_SCORE: "its score"}
    else:
        words |= {OTHER_SIDE: "the other side", SCORE: "both scores"}
    return {role: word for role, word in words.items() if roles.get(role)}


def has_winners_first(heading: Row | None, roles: Roles) -> bool:
    return bool(heading and _WINNERS.side & set(heading_words(heading.cell(roles[SIDE][0]))))


def what_is_missing(roles: Roles) -> str | None:
    """A question for the user, unless the roles are enough to read a game."""
    sides = {len(roles.get(role, [])) for role in (SIDE, OTHER_SIDE)}
    if sides not in ({1}, {2}):
        return "which columns hold each side's names"
    if len(roles.get(SCORE, [])) != 1 or len(roles.get(OTHER_SCORE, [])) > 1:
        return "which column holds each side's score"
    return "which column holds the date" if len(roles.get(DATE, [])) > 1 else None


def _by_compass(heading: Row) -> Roles:
    found = []
    for column, cell in enumerate(heading.cells):
        words = [word for word in heading_words(cell) if word not in _SCORE_WORDS]
        if known := _COMPASS.get("".join(words)):
            found.append((known[1], known[0], column))
    roles: Roles = {role: [] for role in (SIDE, SCORE, OTHER_SIDE, OTHER_SCORE)}
    for _, role, column in sorted(found):
        roles[role].append(column)
    is_whole = len(roles[SIDE]) == 2 and roles[OTHER_SCORE]
    return _filled(roles if is_whole else roles | {SCORE: []})


def _by_style(heading: Row, style: _Style) -> Roles:
    roles: Roles = {role: [] for role in (SIDE, SCORE, OTHER_SIDE, OTHER_SCORE)}
    for column, cell in enumerate(heading.cells):
        spelled = heading_words(cell)
        words = {*spelled, "".join(spelled[:2])} - _FILLER  # "Team 1" is one word here.
        is_score = bool(words & _SCORE_WORDS)
        if words & style.other_side:
            roles[OTHER_SCORE if is_score else OTHER_SIDE].append(column)
        elif words & style.side or (is_score and set(spelled) - _FILLER <= _SCORE_WORDS):
            roles[SCORE if is_score else SIDE].append(column)
    for side in (SIDE, OTHER_SIDE):
        roles[side].sort(key=lambda column: _seat_order(heading.cells[column]))
    return _filled(roles)


def _seat_order(cell: str) -> tuple[bool, list[str]]:
    """A game has the same seats however its columns are ordered, so it is not imported twice."""
    words = heading_words(cell)
    return "partner" in words, words


def _filled(roles: Roles) -> Roles:
    return {role: columns for role, columns in roles.items() if columns}
