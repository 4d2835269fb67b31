import hashlib

import pytest
from msgspec.structs import replace

from sixfour.errors import UserError
from sixfour.party.charts import aims, make_chart, numbered, unmet, whist
from tests.host.party.counting import assert_everyone_once, count


def stayers(rounds):
    """Those who are at one table for three rounds running."""
    threes = zip(*(rounds[at:] for at in range(3)), strict=False)
    tables = [three for each in threes for three in zip(*(r.tables for r in each), strict=True)]
    return {player for one, two, three in tables for player in {*one} & {*two} & {*three}}


def chart(players, rounds, **wishes):
    spec = replace(numbered(players, rounds), **wishes)
    made = make_chart(spec)
    assert_everyone_once(made, spec.players)
    return spec, made, count(made, spec.players)


@pytest.mark.parametrize("players", [n for n in range(4, 42) if n % 4 < 2 and n != 33])
def test_a_whist_tournament_is_perfect(players):
    spec, made, counts = chart(players, players - 1 + players % 4)
    assert counts.pairs_met == len(counts.partnered) == players * (players - 1) // 2
    assert set(counts.partnered.values()) == {1}
    assert set(counts.opposed.values()) == {2}
    assert players < 12 or stayers(made) == set()
    assert (counts.bye_spread, counts.byes_running) == (players % 4, 0)
    assert unmet(spec, made) == []


@pytest.mark.parametrize("players", [n for n in whist.FIRST_ROUNDS if n % 4 > 1])
def test_the_other_turned_charts_meet_the_aims_for_as_many_rounds_as_players(players):
    made = whist.turned_chart(list(range(players)), players)
    assert_everyone_once(made, range(players))
    counts = count(made, range(players))
    assert counts[:2] == (1, 0)
    assert (counts.most_partnered, counts.most_opposed) == (1, 2)


@pytest.mark.usefixtures("hasty_charts")
@pytest.mark.parametrize("players", [*range(9, 41), 101])
def test_every_head_count_meets_the_first_three_aims_and_the_fifth(players):
    spec, made, counts = chart(players, 8)
    assert counts.bye_spread <= 1 and counts.byes_running == 0
    assert counts.most_partnered == 1 and counts.most_opposed <= 2
    assert unmet(spec, made) == []
    assert players < 12 or stayers(made) == set()


@pytest.mark.parametrize(
    ("players", "rounds", "pairs"), [(14, 8, 91), (100, 10, 1500), (400, 10, 6000)]
)
def test_people_meet_as_many_others_as_they_can(players, rounds, pairs):
    spec, made, counts = chart(players, rounds)
    assert counts.pairs_met == aims.measure(spec, made).pairs_met == pairs
    assert aims.bounds(players, rounds).pairs_met == pairs


@pytest.mark.usefixtures("hasty_charts")
@pytest.mark.parametrize("players", [5, 6, 7])
def test_a_long_night_for_a_few_keeps_byes_even_and_says_what_repeats(players):
    spec, made, counts = chart(players, 12)
    assert counts[:2] == (1, 0)
    assert (
        f"partner each other {'twice' if counts.most_partnered == 2 else '3 times'}"
        in unmet(spec, made)[0]
    )


def test_an_aim_that_cannot_be_met_is_said():
    spec, made, _ = chart(4, 6)
    assert unmet(spec, made) == [
        "Some players partner each other twice: there are too few players for so many rounds.",
        "Some players oppose each other 4 times: there are too few players for so many rounds.",
    ]


def test_a_seed_gives_one_chart_on_every_computer_and_python():
    made = [make_chart(numbered(14, 8, seed)) for seed in (7, 8)]
    assert made[0] != made[1]
    digest = hashlib.sha256(repr([(each.tables, each.byes) for each in made[0]]).encode())
    assert digest.hexdigest()[:12] == "ed8db04cb291"


@pytest.mark.usefixtures("hasty_charts")
def test_kept_players_keep_their_chairs_and_others_are_kept_apart():
    spec, made, counts = chart(22, 8, kept={3: 1, 4: 5}, apart=((1, 2), (1, 3)))
    assert {each.place_of(3) for each in made} <= {(1, 0), None}
    assert {each.place_of(4) for each in made} <= {(5, 0), None}
    assert not {frozenset((1, 2)), frozenset((1, 3))} & {*counts.partnered, *counts.opposed}
    assert counts[:2] == (1, 0) and unmet(spec, made) == []


def test_one_kept_player_leaves_a_whist_tournament_perfect():
    _, made, counts = chart(16, 15, kept={9: 3})
    assert {each.place_of(9) for each in made} == {(3, 0)}
    assert stayers(made) == {9}
    assert (counts.most_partnered, counts.most_opposed) == (1, 2)


@pytest.mark.usefixtures("hasty_charts")
def test_a_wish_that_cannot_be_granted_is_said():
    spec, made, _ = chart(4, 2, kept={1: 2}, apart=((2, 3),))
    assert unmet(spec, made)[:2] == [
        "1 cannot be kept at table 2 in every round.",
        "2 and 3 cannot be kept apart in every round.",
    ]


@pytest.mark.parametrize("teams", [2, 3, 4, 7, 12, 25])
def test_fixed_partners_play_a_whole_round_robin(teams):
    spec = numbered(2 * teams, teams - 1 + teams % 2, fixed=True)
    made = make_chart(spec)
    assert_everyone_once(made, spec.players)
    counts = count(made, spec.players)
    assert set(counts.partnered) == {frozenset(team) for team in spec.teams}
    assert set(counts.opposed.values()) == {1} and len(counts.opposed) == 2 * teams * (teams - 1)
    assert counts[:2] == (teams % 2, 0)
    assert teams < 6 or stayers(made) == set()


def test_a_round_robin_is_replanned_round_a_pair_that_leaves_and_the_wishes():
    first = numbered(20, 6, fixed=True)
    played = tuple(make_chart(first)[:2])
    changes = {"players": first.players[2:], "teams": first.teams[1:], "rounds": 4}
    spec = replace(first, **changes, played=played, kept={5: 2})
    made = make_chart(spec)
    assert count([*played, *made], spec.players).most_opposed == 1
    assert {each.place_of(5) for each in made} <= {(2, 0), None}
    assert unmet(spec, made) == []


@pytest.mark.parametrize(("players", "rounds"), [(3, 8), (401, 8), (8, 0), (8, 51)])
def test_the_limits_are_stated(players, rounds):
    with pytest.raises(UserError, match=r"4 to 400 players|1 to 50 rounds"):
        numbered(players, rounds)
