"""Reads a layout: a built-in one, a builder's file, or the copy from a board."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from scorekeeper.layout import VERSION
from sixfour.errors import UserError
from sixfour.inputs import text
from sixfour.layouts.checks import check
from sixfour.layouts.schema import Layout

BUILT_IN = ("four-pods", "two-pods", "buttons")
LARGEST_FILE = 16_000

_PARTS = {"keypad": "tm1638, matrix or own", "display": "tm1638, max7219 or own"}
_UNKNOWN_PART = re.compile(r"Invalid value (.*) - at `\$\.pod\[\d+\]\.(keypad|display)\.part`")


def load(name_or_path: str | Path) -> Layout:
    """A built-in name comes first, so a file with such a name is given as `./buttons`."""
    if str(name_or_path).lower() in BUILT_IN:
        return parse(built_in_text(str(name_or_path).lower()))
    path = Path(name_or_path)
    if str(path) != "-" and not path.exists():
        raise UserError(
            f"'{name_or_path}' is neither a file nor a built-in layout ({', '.join(BUILT_IN)})"
        )
    data = text.read_file(path, LARGEST_FILE)
    try:
        # Only a comment can hold more than ASCII, so a guessed encoding needs no note.
        return parse(text.decode(data).text)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def built_in_text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")


def parse(toml: str) -> Layout:
    lines = toml.splitlines()
    try:
        fields = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        # The line is shown in ASCII, which gives away a curly quote or a no-break space.
        place = re.search(r"at line (\d+)", str(error))
        line = f": {lines[int(place[1]) - 1][:120]!a}" if place else ""
        raise UserError(f"this is not TOML: {error}{line}") from error
    return _checked(fields)


def from_stored(data: bytes) -> Layout:
    try:
        return _checked(msgspec.json.decode(data, type=dict[str, Any]))
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"the stored layout is damaged: {error}") from error


def _checked(fields: dict[str, Any]) -> Layout:
    version = fields.get("version")
    if isinstance(version, int) and version != VERSION:  # a later one may have other fields
        raise UserError(f"its version is {version}, and this sixfour reads version {VERSION}")
    try:
        layout = msgspec.convert(fields, Layout)
    except msgspec.ValidationError as error:
        raise UserError(_in_the_files_terms(str(error))) from error
    check(layout)
    return layout


def _in_the_files_terms(complaint: str) -> str:
    """msgspec ends with a path such as "- at `$.pod[0].keypad`". A builder counts pods from 1."""
    problem, _, path = complaint.partition(" - at `$.")
    problem = problem.replace("Object ", "", 1).replace("`object", "`table")
    if unknown := _UNKNOWN_PART.fullmatch(complaint):
        problem = f"{unknown[1]} is not a kind of {unknown[2]}; choose {_PARTS[unknown[2]]}"
    place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`"))
    return f"{place.replace('.', ', ')}: {problem[:200]}" if place else problem[:200]
