"""What the organiser types: totals, and a night's rules."""

import pytest

from sixfour.party import choices, typed
from sixfour.party.questions import ConfirmationNeeded
from sixfour.party.sheet import Score


@pytest.mark.parametrize(
    ("rules", "score", "verdict"),
    [
        ("hands_per_game=8", (32, 0), "fine"),
        ("hands_per_game=8", (4, 4), "fine"),
        ("hands_per_game=8", (31, 0), "too many points"),
        ("hands_per_game=8 euchred_loner_points=3", (31, 0), "fine"),
        ("hands_per_game=8", (75, 5), "too many points"),
        ("hands_per_game=8", (4, 3), "too few points for 8 hands"),
        ("hands_per_game=8", (8, 3, "NS"), "too few points for 8 hands"),
        ("hands_per_game=8", (9, 3, "E"), "too few points for those loners"),
        ("", (13, 9), "fine"),
        ("", (14, 2), "is over before"),
        ("", (10, 11), "is over before"),
        ("", (9, 7), "nobody has won"),
        ("win_by_two=on", (14, 12), "fine"),
    ],
)
def test_an_impossible_total_is_questioned(new_night, rules, score, verdict):
    friday = new_night(4, rules=rules, rounds=1)
    friday.start()
    try:
        friday.type(1, *score)
        said = typed.why_unfinished(friday.night, friday.night.find_sheet(1), Score(*score))
    except ConfirmationNeeded as why:
        said = str(why)
        assert not friday.reload().find_sheet(1).result
        friday.type(1, *score, insist=True)
    assert verdict in (said or "fine") and friday.night.find_sheet(1).result == Score(*score)


@pytest.mark.parametrize(
    ("changes", "preset", "rules"),
    [
        ("stick_the_dealer=on", None, "hands_per_game=8 stick_the_dealer=on"),
        ("points_to_win=10", None, ""),
        ("", "michigan", "hands_per_game=8 stick_the_dealer=on"),
    ],
)
def test_a_round_stays_eight_hands_until_it_is_given_a_target(changes, preset, rules):
    assert choices.amend_rules("hands_per_game=8", changes, preset) == rules
