"""Names that fit a phone, and still tell the players apart."""

from collections import Counter
from collections.abc import Mapping

LONGEST_SHOWN_NAME = 12


def shortened(names: Mapping[str, str | None]) -> dict[str, str]:
    """By seat. A seat with no name is left out."""
    named = {seat: name for seat, name in names.items() if name}
    shown = {seat: _first_words(name) for seat, name in named.items()}
    for longer in (_with_initial, str):
        uses = Counter(shown.values())
        shown = {seat: longer(named[seat]) if uses[it] > 1 else it for seat, it in shown.items()}
    return shown


def _first_words(name: str) -> str:
    while len(name) > LONGEST_SHOWN_NAME and " " in name:
        name = name.rpartition(" ")[0]
    return name if len(name) <= LONGEST_SHOWN_NAME else name[: LONGEST_SHOWN_NAME - 3] + "…"


def _with_initial(name: str) -> str:
    first, _, last = name.rpartition(" ")
    return f"{_first_words(first)} {last[0]}." if first and name != _first_words(name) else name
