"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from sixfour.errors import UserError
from sixfour.seats import SEAT_NAMES, read_seat

LONGEST_NAME = 40
COUPLE = re.compile(r" (?:&|and|\+|/) ")  # It stands between two names in one cell.
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji are spelled with them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # fillers, which draw nothing


def clean_name(typed: str, even_blank: bool = False) -> str:
    """A name as it is kept and shown. It is empty if only spaces were typed."""
    if len(typed) <= 10 * LONGEST_NAME:
        visible = "".join(c for c in typed if unicodedata.category(c) != "Cf" or c in _JOINERS)
        name = unicodedata.normalize("NFC", " ".join(visible.split()))
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
            raise UserError(f"{name!r} is not a name: it holds something other than text")
        if typed.strip() and not (even_blank or any(map(_shows, name))):
            raise UserError(f"{typed.strip()[:8]!a} is not a name: it would show as a blank")
        if len(name) <= LONGEST_NAME:
            return name
    raise UserError(f"a name is at most {LONGEST_NAME} characters")


def name_key(name: str) -> str:
    """Unicode's caseless match, blind also to joiners and to a phone's curly apostrophe."""
    plain = "".join(char for char in name if char not in _JOINERS).replace("’", "'")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain).casefold())
    return " ".join(folded.split())


def joined_with_and(texts: Iterable[str]) -> str:
    """Such as "Ann, Bob and Cy"."""
    *others, last = [*texts] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def read_seating(words: Iterable[str]) -> dict[str, str]:
    """`["n=Ann", "East=Bob"]` as `{"N": "Ann", "E": "Bob"}`."""
    pairs = []
    for word in words:
        seat, equals, name = word.partition("=")
        if not equals:
            raise UserError(f"write SEAT=NAME, such as N=Ann or 'N=Mary Ann', not '{word[:40]}'")
        pairs.append((seat, name))
    return read_names(pairs)


def read_names(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    names = {}
    for typed, name in pairs:
        seat = read_seat(typed)
        if seat in names:
            raise UserError(f"{SEAT_NAMES[seat]} is named twice")
        names[seat] = clean_name(name)
    return names


def _shows(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] not in "MZ" and category != "Cf" and char not in _BLANK_LETTERS
