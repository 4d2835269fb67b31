"""Tells the names on a roster from what people write around them."""

import re

from sixfour.errors import UserError
from sixfour.inputs.names import LONGEST_NAME, clean_name

# A name with its notes. The patterns are slow on long texts, so none is given a longer one.
_LONGEST_CELL = 10 * LONGEST_NAME
_LIST_MARK = re.compile(r"^(?:\d{1,3}\s*[.):]|[-–*](?=\s)|[•☐☑✓])\s*")
_NOTE = re.compile(  # Contact details must not reach the television.
    r"[<(]?(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+[>)]?"
    r"|[+(]{0,2}(?<!\d)\d{3}[-. )]{1,3}\d{3,4}(?:[-. ]\d{4})?\)?(?!\d)"
    r"|(?:\(|- )(?:un)?paid\)?$",
    re.IGNORECASE,
)
_NO_NAME = re.compile(  # a comment, a label, a ruled line or a total
    r"(?:# |```).*|.*:|[-–—_=:. ]*|(?:grand |sub)?totals?\b[\W\d]*", re.IGNORECASE
)
_TITLE = re.compile(r"\b(?:euchre|sign[- ]?ups?|roster|tournament)\b", re.IGNORECASE)
_WAITING_LIST = re.compile(r"\W*(?:wait(?:ing)?[- ]?list|reserves|subs|substitutes)\W*", re.I)
_NOT_A_NAME = re.compile(r"yes|no|y|n|x|(?:un)?paid|true|false|.*[\d@$£€?].*", re.IGNORECASE)
_DOUBTFUL = re.compile(r"[\W\d]+|.*(?:[;:?(]|,(?! ?[JS]r\b)| - |\+\d|\w[&/]\w).*")
_NO_PARTNER = re.compile(
    r"yes|no|none|n/?a|tb[ad]|\W*|.*\b(?:any(?:one|body)?|some(?:one|body)|whoever|partner|needs?"
    r"|needed|assign\w*|looking|please|random|single|solo|unknown|me|not|don.?t)\b.*",
    re.IGNORECASE,
)


def is_no_name(cell: str) -> bool:
    return _matches(_NO_NAME, cell)


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text[:_LONGEST_CELL]))


def begins_waiting_list(text: str) -> bool:
    return _matches(_WAITING_LIST, text.strip())


def could_be_a_name(cell: str) -> bool:
    return not _matches(_NOT_A_NAME, cell)


def is_doubtful(name: str) -> bool:
    """Whether the name may be several names, or a name with a remark, or no name at all."""
    return _matches(_DOUBTFUL, name)


def is_no_partner(cell: str) -> bool:
    """Whether a partner's cell is empty, or only asks for a partner."""
    return _matches(_NO_PARTNER, cell)


def is_number_or_note(cell: str) -> bool:
    return cell.removesuffix(".").isdecimal() or _matches(_NOTE, cell)


def without_list_mark(text: str) -> str:
    return _LIST_MARK.sub("", text)


def joined(parts: list[str]) -> str:
    """Some people type their whole name as their first name, and then their last name again."""
    name = ""
    for part in filter(None, parts):
        name = name if name.endswith(f" {part}") else f"{name} {part}".strip()
    return name


def name_in(text: str) -> str:
    """The name without its notes. An address alone stays, as it is all there is to call someone."""
    if len(text) > _LONGEST_CELL:
        raise UserError(f"a name is at most {LONGEST_NAME} characters")
    bare, notes = _NOTE.subn("", text)
    return clean_name((bare.strip(" \t,;-–") or text) if notes else text)


def _matches(pattern: re.Pattern[str], text: str) -> bool:
    return len(text) <= _LONGEST_CELL and bool(pattern.fullmatch(text))
