"""Stored games in words that the pages and the terminal share."""

from collections.abc import Iterable, Mapping
from typing import Any

from euchre import TIE
from sixfour.seats import SEAT_NAMES
from sixfour.text.english import Names, plural, side_name


def seating_in_words(names: Names) -> str:
    return ", ".join(f"{SEAT_NAMES[seat]}: {name or 'no name'}" for seat, name in names.items())


def score_line(names: Names, scores: Mapping[str, int]) -> str:
    """The highest first."""
    sides = sorted(scores, key=lambda side: -scores[side])
    return ", ".join(f"{side_name(names, side)} {scores[side]}" for side in sides)


def result_in_brief(scores: Mapping[str, int], winner: str | None) -> str:
    """Such as "10-7 to NS", from North's side on."""
    ending = ", tied" if winner == TIE else f" to {winner}" if winner else ", unfinished"
    return "-".join(map(str, scores.values())) + ending


def outcome(game: Mapping[str, Any]) -> str:
    """From the fields that the history gives a game in its JSON."""
    remarks = {
        "a slam": game["slam"],
        "a repeat": game["repeat"],
        "in part": game["partial"] and not game["repeat"],
        "imported" if game["log"] else "typed in": game["typed"],
        "corrected": game["corrected"],
        "virtual": game["virtual"],
        "deleted": game["deleted"],
    }
    state = "tied" if game["winner"] == TIE else game["state"]
    return ", ".join([state, *(remark for remark, applies in remarks.items() if applies)])


def games_named(numbers: Iterable[int]) -> str:
    """Such as "game 7", or "games 3-5,9". A long list is only counted."""
    numbers = sorted(numbers)
    text = ranges(numbers)
    if len(text) > 40:
        return plural(len(numbers), "game")
    return f"game{'s' * (len(numbers) != 1)} {text}"


def ranges(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ",".join("-".join(map(str, run)) for run in runs)
