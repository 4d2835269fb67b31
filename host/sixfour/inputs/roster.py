"""Reads a roster: a name a line, or a sign-up sheet. It says what it used and what it left out."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sixfour.errors import UserError
from sixfour.inputs import roster_cells, roster_columns
from sixfour.inputs.columns import (
    HEADING_WITHIN,
    Columns,
    ColumnsNeeded,
    LeftOut,
    Preview,
    Roles,
    SheetChoices,
    chosen_roles,
    find_heading,
    widest,
)
from sixfour.inputs.names import COUPLE, name_key
from sixfour.inputs.roster_columns import NAME, PARTNER
from sixfour.inputs.sheets import Row, Sheet, quoted_list, shortened

LARGEST_ROSTER = 200_000  # bytes
MOST_ROWS = 2000


class Roster(NamedTuple):
    names: list[str]
    notes: list[str]  # For the organiser to read.
    preview: Preview | None  # None if there was no file.


class _Entry(NamedTuple):
    line: int
    names: list[str]  # One person, or partners.
    has_partner_cell: bool = False  # The second was only named by the first, and may sign up too.


def read_roster(
    data: bytes, choices: SheetChoices | None = None, in_pairs: bool = False, typed: str = ""
) -> Roster:
    """The names in a file, in order, and then any others that were `typed` beside it.

    `in_pairs` reads "Ann & Bob" as two, and puts the players who have no partner after the pairs.
    """
    in_box = typed.encode(errors="replace")
    if not data:
        return _read(_Reader(in_box, SheetChoices(encoding="utf-8"), in_pairs), [], None)
    reader = _Reader(data, choices or SheetChoices(), in_pairs)
    box = _Reader(in_box, SheetChoices(encoding="utf-8"), in_pairs)
    try:
        extra = box.entries()
    except UserError as error:
        raise UserError(f"in the names that were typed, {error}") from error
    roster = _read(reader, extra, reader.preview())
    return roster._replace(notes=roster.notes + [f"Typed names: {note}" for note in box.notes()])


def _read(reader: "_Reader", extra: list[_Entry], preview: Preview | None) -> Roster:
    entries = reader.entries()
    listed = {name_key(name) for entry in entries for name in entry.names}
    entries += [entry for entry in extra if not listed >= {*map(name_key, entry.names)}]
    return Roster(_each_once(entries, reader.in_pairs), reader.notes(), preview)


def _each_once(entries: list[_Entry], in_pairs: bool) -> list[str]:
    """Someone may both sign up and be named as a partner, but may not sign up twice."""
    signed_up: dict[str, int] = {}
    for line, names, has_partner_cell in entries:
        for name in names[:1] if has_partner_cell else names:
            if name_key(name) in signed_up:
                raise UserError(
                    f"{name} is on lines {signed_up[name_key(name)]} and {line} of the roster;"
                    " remove one, or add an initial if they are two people"
                )
            signed_up[name_key(name)] = line
    if in_pairs:
        entries = sorted(entries, key=lambda entry: len(entry.names) != 2)
    players: dict[str, str] = {}
    teams: dict[str, tuple[int, set[str]]] = {}
    for line, names, _ in entries:
        team = {*map(name_key, names)}
        for name in names:
            players.setdefault(name_key(name), name)
            first_line, first_team = teams.setdefault(name_key(name), (line, team))
            if in_pairs and not team <= first_team:
                raise UserError(
                    f"lines {first_line} and {line} of the roster give {name} different partners"
                )
    return list(players.values())


class _Reader:
    def __init__(self, data: bytes, choices: SheetChoices, in_pairs: bool) -> None:
        if len(data) > LARGEST_ROSTER:
            raise UserError(f"a roster is at most {LARGEST_ROSTER // 1000} KB")
        self.in_pairs, self._choices = in_pairs, choices
        self._sheet = Sheet(data, choices.encoding, choices.sheet)
        self._lines = re.split(r"\r\n|\r|\n", self._sheet.text or "")
        self._rows = list(islice(self._sheet.rows(), MOST_ROWS + 1))
        if len(self._rows) > MOST_ROWS:
            raise UserError(f"a roster has at most {MOST_ROWS:,} lines")
        self._left_out, self._notes = LeftOut(), list(self._sheet.notes)
        self._doubtful: list[str] = []
        self._top = self._rows[:HEADING_WITHIN]
        heading = self._find_heading()
        self._columns = Columns(self._top, heading, self._find_roles(heading))

    def preview(self) -> Preview:
        return self._columns.preview(self._sheet, self._choices)

    def notes(self) -> list[str]:
        used = []
        if self._columns.roles:
            used.append(self._columns.note({NAME: "names", PARTNER: "partners"}))
            if not self._columns.heading:
                used.append("No line was read as a heading.")
        if self._doubtful:
            used.append(f"Check what was read as one name: {quoted_list(self._doubtful)}.")
        return used + self._notes + self._left_out.notes()

    def entries(self) -> list[_Entry]:
        read = self._from_columns if self._columns.roles else self._from_list
        entries = []
        for row in self._body():
            found = [self._cleaned(entry) for entry in read(row)]
            if not (found := [entry for entry in found if entry.names]):
                self._left_out.add(row, "it has no name")
            entries += found
        signed_up = {name_key(entry.names[0]) for entry in entries}
        first_names = {key.split()[0] for key in signed_up if key} - signed_up
        for line, names, has_partner_cell in entries:
            if has_partner_cell and name_key(names[-1]) in first_names:
                raise UserError(
                    f"line {line} of the roster gives the partner as only '{names[-1]}', who may"
                    " have signed up too; write the whole name"
                )
        return entries

    def _find_heading(self) -> Row | None:
        """A line that ends in a colon labels a list, and "Players" may be a title."""
        candidates = [row for row in self._top if roster_columns.names_a_column(row)]
        is_list = all(sum(map(bool, row.cells)) == 1 for row in candidates)

        def is_heading(row: Row) -> bool:
            if row not in candidates or (is_list and row.cells[0].endswith(":")):
                return False
            is_alone = sum(map(bool, row.cells)) == 1
            following = self._top[self._top.index(row) + 1 :][:1]
            return not (is_alone and (not is_list or any(each in candidates for each in following)))

        return find_heading(self._top, self._choices, is_heading)

    def _find_roles(self, heading: Row | None) -> Roles:
        """Empty for a plain list, which is read a line at a time."""
        chosen = chosen_roles(self._choices, heading, self._top)
        if chosen.get(NAME):
            return chosen
        rows = [row for row in self._rows if not heading or row.line > heading.line]
        rows = [row for row in rows if not roster_cells.is_no_name(_first_cell(row))]
        if heading:
            if len(heading.cells) == 1 and self._has_commas_in_names(rows):
                return {}
            roles = roster_columns.roles_from(heading, rows)
        elif self._is_list(rows):
            return {}
        else:
            roles = roster_columns.roles_without_heading(rows)
        if not roles:
            guess = heading or (widest(self._top) if self._choices.has_heading is None else None)
            preview = Columns(self._top, guess, {}).preview(self._sheet, self._choices)
            raise ColumnsNeeded("the roster does not say which columns hold the names", preview)
        taken = chosen.get(PARTNER, [])
        return roles | chosen | {NAME: [column for column in roles[NAME] if column not in taken]}

    def _is_list(self, rows: list[Row]) -> bool:
        """A comma in a list is part of a name, as in "Lee, Ann" and "Cy O'Neil, Jr."."""
        split = [row for row in rows if sum(map(bool, row.cells)) > 1]
        if len(rows) == 1 or 2 * len(split) <= len(rows):
            return self._sheet.text is not None or not split
        short = [row for row in split if len(row.cells) == 2 and ", " in self._line(row)]
        surnames = [row for row in short if roster_cells.could_be_a_name(row.cells[1])]
        return 2 * len(surnames) > len(split)

    def _has_commas_in_names(self, rows: list[Row]) -> bool:
        return any(len(row.cells) > 1 for row in rows) and self._is_list(rows)

    def _line(self, row: Row) -> str:
        return self._lines[row.line - 1] if self._sheet.text else ""

    def _body(self) -> Iterator[Row]:
        """The rows that may have players on them."""
        heading, is_waiting = self._columns.heading, False
        for row in self._rows:
            text = " ".join(row.cells)
            is_waiting = is_waiting or roster_cells.begins_waiting_list(text)
            if heading and row.line < heading.line:
                self._left_out.add(row, "it is above the heading")
            elif heading and row.cells == heading.cells:
                continue  # A printed sheet has its heading on every page.
            elif is_waiting:
                self._left_out.add(row, "it is the waiting list")
            elif row is self._rows[0] and len(self._rows) > 1 and roster_cells.is_title(text):
                self._left_out.add(row, "it looks like a title")
            else:
                yield row

    def _from_columns(self, row: Row) -> list[_Entry]:
        name, partner = (
            roster_cells.joined([row.cell(column) for column in self._columns.roles.get(role, [])])
            for role in (NAME, PARTNER)
        )
        if roster_cells.is_no_name(name):
            name = ""
        if roster_cells.is_no_partner(partner):
            if any(map(str.isalpha, partner)):
                self._notes.append(f"Line {row.line} has no partner: '{shortened(partner)}'.")
            partner = ""
        names = [each for each in (name, partner) if each]
        return [_Entry(row.line, names, len(names) == 2)]

    def _from_list(self, row: Row) -> list[_Entry]:
        cells = [cell for cell in row.cells if cell]
        if roster_cells.is_no_name(_first_cell(row)):
            return []
        if len(self._rows) == 1:  # Ann, Bob, Cy, Dee
            return [_Entry(row.line, [cell]) for cell in cells]
        words = [cell for cell in cells if not roster_cells.is_number_or_note(cell)] or cells[:1]
        text = self._line(row).strip() if len(words) > 1 else words[0]
        text = roster_cells.without_list_mark(text.removeprefix(self._list_number(row)))
        return [] if roster_cells.is_no_name(text) else [_Entry(row.line, [text])]

    def _list_number(self, row: Row) -> str:
        """The 1 of "1 Ann" is a list's number only if the lines count on from it."""
        numbers = [re.match(r"(\d{1,4}) ", each.cells[0]) for each in self._top]
        counted = [int(number[1]) for number in numbers if number]
        own = re.match(r"\d{1,4} ", row.cells[0])
        counts_on = len(counted) > 1 and counted == list(range(1, len(counted) + 1))
        return own[0] if own and counts_on else ""

    def _cleaned(self, entry: _Entry) -> _Entry:
        try:
            split = self.in_pairs and not entry.has_partner_cell
            typed = [
                each for text in entry.names for each in (COUPLE.split(text) if split else [text])
            ]
            names = [roster_cells.name_in(each) for each in typed]
        except UserError as error:
            raise UserError(f"line {entry.line} of the roster: {error}") from error
        self._doubtful += [
            name
            for text, name in zip(typed, names, strict=True)
            if "\n" in text or roster_cells.is_doubtful(name)
        ]
        return entry._replace(names=[name for name in names if name])


def _first_cell(row: Row) -> str:
    return next(filter(None, row.cells))
