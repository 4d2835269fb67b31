import random

import pytest
from msgspec.structs import replace

from sixfour.party import charts
from sixfour.party.charts import make_chart, numbered, replan, unmet
from tests.host.party.charts.changes import (
    after_rounds,
    seats_moved,
    swapped,
    with_newcomer,
    without,
)
from tests.host.party.counting import assert_everyone_once, count
from tests.support.tools import sample


@pytest.fixture(autouse=True)
def hasty_repairs(monkeypatch, hasty_charts):
    monkeypatch.setattr(charts, "_REPAIR_WORK", 6000)


def night(players, rounds=8, played=2, fixed=False):
    spec = numbered(players, rounds, fixed=fixed)
    return after_rounds(spec, make_chart(spec), played)


@pytest.mark.parametrize("seed", range(sample(4, 60)))
def test_joins_leaves_and_swaps_hold_the_first_three_aims(seed):
    chance = random.Random(seed)
    spec, chart = night(chance.randrange(17, 30), played=0)
    from_the_start, pinned = set(spec.players), []
    for newcomer in range(100, 106):
        change = chance.choice(["join", "leave", "swap"])
        if change == "join":
            spec = with_newcomer(spec, newcomer)
        elif change == "leave":
            spec = without(spec, chance.choice(spec.players))
        else:  # of two who have yet to meet their new tables, since a swap is kept whatever it does
            pinned = strangers_to_each_others_tables(spec, chart, chance)
            chart = swapped(chart, *pinned) if pinned else chart
        before, chart = chart, replan(spec, chart, pinned)
        assert len(chart) == spec.rounds
        assert_everyone_once(chart, spec.players)
        assert [chart[0].place_of(p) for p in pinned] == [before[0].place_of(p) for p in pinned]
        everyone = count([*spec.played, *chart], spec.players)
        assert (everyone.byes_running, everyone.most_partnered) == (0, 1)
        assert everyone.most_opposed <= 2
        assert count([*spec.played, *chart], from_the_start & {*spec.players}).bye_spread <= 1
        spec, chart = after_rounds(spec, chart, chance.randrange(2))
        pinned = []


def strangers_to_each_others_tables(spec, chart, chance):
    for _ in range(50):
        two = chance.sample(chart[0].seated(), 2)
        counts = count([*spec.played, swapped(chart, *two)[0]], spec.players)
        if counts.most_partnered == 1 and counts.most_opposed <= 2:
            return two
    return []


@pytest.mark.parametrize(("players", "fixed"), [(8, False), (14, False), (16, False), (18, True)])
def test_a_chart_that_still_works_is_kept(players, fixed):
    spec, chart = night(players, fixed=fixed)
    north, _, south, _ = chart[0].tables[0]
    chart = swapped(chart, north, south)
    assert replan(spec, chart, [north, south]) == chart
    assert replan(replace(spec, rounds=4), chart) == chart[:4]


def test_more_rounds_leave_the_printed_ones_alone():
    spec, chart = night(24)
    longer = replan(replace(spec, rounds=8), chart)
    assert longer[:6] == chart and len(longer) == 8
    assert unmet(replace(spec, rounds=8), longer) == []


def test_a_thirteenth_player_moves_only_those_whose_bye_it_is():
    spec, chart = night(12)
    assert seats_moved(chart, replan(with_newcomer(spec, 13), chart)) <= 6


def test_one_who_leaves_a_large_hall_moves_only_the_last_table_and_the_byes():
    spec, chart = night(60)
    assert seats_moved(chart, replan(without(spec, 1), chart)) <= 6 * (4 + 1)


def test_a_substitute_takes_the_chair_of_the_partner_who_left():
    spec, chart = night(12, rounds=5, fixed=True)
    teams = ((2, 13), *spec.teams[1:])
    spec = replace(spec, players=(*spec.players[1:], 13), teams=teams)
    assert replan(spec, chart) == [each.renamed({1: 13}) for each in chart]


def test_the_opponents_of_a_team_that_leaves_get_the_bye():
    spec, chart = night(12, rounds=5, played=0, fixed=True)
    spec = without(spec, 1)
    made = replan(spec, chart)
    assert_everyone_once(made, spec.players)
    assert unmet(spec, made) == [] and count(made, spec.players).most_opposed == 1


def test_new_wishes_are_granted_by_moving_a_few():
    spec, chart = night(32)
    apart = tuple(sorted(chart[0].tables[3][:2]))
    spec = replace(spec, kept={5: 2}, apart=(apart,))
    made = replan(spec, chart)
    assert unmet(spec, made) == [] and 2 <= seats_moved(chart, made) <= 24


def test_a_player_swapped_into_a_bye_keeps_it_and_the_byes_even_out_later():
    spec, chart = night(18)
    had_none = {*spec.players} - {p for each in (*spec.played, chart[0]) for p in each.byes}
    two = [chart[0].byes[0], min(had_none)]
    made = replan(spec, swapped(chart, *two), two)
    assert two[1] in made[0].byes and unmet(spec, made) == []


def test_a_crowded_night_does_as_well_as_a_new_chart_would():
    spec, chart = night(8, played=1)
    spec = without(spec, 8)
    made, new = (
        count([*spec.played, *c], spec.players) for c in (replan(spec, chart), make_chart(spec))
    )
    assert made[:2] == (1, 0)
    assert (made.most_partnered, made.most_opposed) <= (new.most_partnered, new.most_opposed)
