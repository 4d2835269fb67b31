"""Finds the columns of a sign-up sheet that name the players, as far as its headings say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sixfour.inputs.columns import Roles, heading_words
from sixfour.inputs.roster_cells import could_be_a_name, is_number_or_note
from sixfour.inputs.sheets import Row

NAME, PARTNER = "name", "partner"  # A roster's roles. Each may be a first and a last name.

_FIRST = {"first", "given", "christian", "forename", "firstname", "fname", "givenname"}
_LAST = {"last", "family", "surname", "lastname", "lname", "familyname"}
_NAME = {"name", "names", "fullname"} | {word for word in _FIRST | _LAST if "name" in word}
_FILLER = {"what", "is", "s", "your", "please", "enter", "full", "and", "of", "the", "1"}
_PLAYER = {"player", "participant", "attendee"}
_PERSON = _PLAYER | {"member", "guest"}
_PARTNER = {"partner", "teammate"}


class _Heading(NamedTuple):
    owner: str  # Whose name it is: "" for the person who signs up, or a word such as "attendee".
    part: str  # "first", "last" or "whole"
    says_name: bool  # A bare "Member" may head a column of yes and no.


def names_a_column(row: Row) -> bool:
    """Whether the row could be a heading. Alone in its row, "Player 1" or "Guest" is a player."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) == 1 and re.fullmatch(r".*\d|guest|first|last", cells[0], re.IGNORECASE):
        return False
    return any((found := _read(cell)) and found.owner != PARTNER for cell in cells)


def roles_from(heading: Row, rows: Sequence[Row]) -> Roles:
    """Empty if the headings leave a choice. A column with nothing in it is passed over."""
    found = {
        column: read
        for column, cell in enumerate(heading.cells)
        if (read := _read(cell)) and (not rows or any(row.cell(column) for row in rows))
    }
    partners = {column: read for column, read in found.items() if read.owner == PARTNER}
    own = {column: read for column, read in found.items() if column not in partners}
    for column in list(own):
        if heading.cells[column] in heading.cells[:column]:  # Two lists stand side by side.
            partners[column] = own.pop(column)
    own = _preferring_names(own)
    # On a ticket seller's sheet, the plain name is the buyer's and the attendee's is the player's.
    own = {column: read for column, read in own.items() if read.owner in _PLAYER} or own
    names, others = _one_name(own), _one_name(_preferring_names(partners))
    if not names or len({read.owner for read in own.values()}) > 1 or (partners and not others):
        return {}
    return {NAME: names, PARTNER: others}


def roles_without_heading(rows: Sequence[Row]) -> Roles:
    """The one column that has words in it, or the two that can only be first and last names."""
    worded = [
        [column for column, cell in enumerate(row.cells) if cell and not is_number_or_note(cell)]
        for row in rows
    ]
    columns = sorted({column for each in worded for column in each})
    if len(columns) == 2:
        first, last = ([row.cell(column) for row in rows] for column in columns)
        are_whole_names = 2 * sum(" " in cell for cell in first) > len(rows)
        are_categories = 2 * len(set(last)) <= len(rows)
        if are_whole_names or are_categories or not all(map(could_be_a_name, first + last)):
            return {}
    return {NAME: columns} if 1 <= len(columns) <= 2 else {}


def _preferring_names(found: dict[int, _Heading]) -> dict[int, _Heading]:
    return {column: read for column, read in found.items() if read.says_name} or found


def _one_name(found: dict[int, _Heading]) -> list[int]:
    """The columns that make one name, or none if they could make two."""
    first, last, whole = (
        [column for column, read in found.items() if read.part == part]
        for part in ("first", "last", "whole")
    )
    given = (first or whole) if last else (whole or first)
    return given + last if len(given) == 1 and len(last) < 2 else []


def _read(cell: str) -> _Heading | None:
    words = set(heading_words(re.sub(r"\((?!first|last)[^()]*\)", "", cell[:200], flags=re.I)))
    about = {word.removesuffix("s") for word in words - _FILLER - _FIRST - _LAST - _NAME}
    is_first, is_last = bool(words & _FIRST), bool(words & _LAST)
    part = "whole" if is_first == is_last else "first" if is_first else "last"
    says_name = bool(words & _NAME) or bool(words and words <= {"first", "last"})
    is_question = bool(words & {"name", "who"})
    if about == {"player", "2"} or (about & _PARTNER and (is_question or about <= _PARTNER)):
        return _Heading(PARTNER, part, says_name)
    if len(about) == 1 and about <= _PERSON:
        return _Heading(about.pop(), part, says_name)
    return _Heading("", part, True) if says_name and not about else None
