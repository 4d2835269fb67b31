"""Keeps a name as text in a CSV file, where a spreadsheet would make it a formula or a date."""

import re

from sixfour.inputs.dates import MONTHS

# Where a spreadsheet would begin a formula. It may split cells at ";" or ",", whichever was meant.
_FORMULA = r'(?:^|(?<=[{}]))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])'  # full-width signs too
_MONTH = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])
_NUMBER_OR_DATE = rf"(?=.*\d)(?:[\d\W]|(?<=\d)[et]|[ap]m|{_MONTH})*"
_TRUTH = "true|false|wahr|falsch|vrai|faux|verdadero|falso|waar|onwaar"
_VALUE = rf"^(?=(?:{_NUMBER_OR_DATE}|{_TRUTH}|#[a-z/0]+[!?]?)$)"
_NOT_TEXT = {
    ",": re.compile(f"{_FORMULA.format(';')}|{_VALUE}", re.IGNORECASE),
    ";": re.compile(f"{_FORMULA.format(';,')}|{_VALUE}", re.IGNORECASE),
}


def text_cell(name: str, delimiter: str = ",") -> str:
    """`name`, with an apostrophe wherever a spreadsheet would see a formula, number or date."""
    return _NOT_TEXT[delimiter].sub("'", name)


def plain_text(cell: str) -> str:
    """The name that `text_cell` was given."""
    if "'" not in cell:
        return cell
    for pattern in ("(?:^|(?<=[;,]))'", "(?:^|(?<=;))'"):
        name = re.sub(pattern, "", cell)
        if any(text_cell(name, delimiter) == cell for delimiter in _NOT_TEXT):
            return name
    return cell
