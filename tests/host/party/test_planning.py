"""People who come, go and change places, and the chart that has to follow them."""

import random

import pytest
from msgspec.structs import replace

from sixfour.errors import UserError
from sixfour.party import cards, facts, planning, regulars, rounds
from sixfour.party.questions import ConfirmationNeeded
from tests.host.party.counting import assert_everyone_once, count


def choose(night, **changes):
    return planning.choose(night, replace(night.settings, **changes))


class TestWhatGoesWrongInOtherPrograms:
    @pytest.mark.parametrize("during", [False, True])
    def test_someone_joins_after_round_one_or_during_it(self, new_night, during):
        friday = new_night(11, rounds=3)
        first = friday.start() if during else friday.play()
        assert "Table 3 is needed" in friday.do(planning.join, "Vic")
        friday.finish()
        later = [friday.play() for _ in range(2)]
        assert friday.night.rounds[0].seating == first and friday.night.is_over
        assert_everyone_once(later, range(1, 13))
        assert sorted(friday.row_of(12).by_round) == [2, 3] and not friday.row_of(12).byes

    @pytest.mark.parametrize("with_a_bye", [False, True])
    @pytest.mark.parametrize("in_next", [False, True])
    def test_a_swap_leaves_the_right_number_of_byes(self, new_night, with_a_bye, in_next):
        friday = new_night(14, rounds=7)
        playing, before = friday.start(), friday.night.chart()[in_next]
        one = next(each for each in before.seated() if each not in playing.byes)
        other = before.byes[0] if with_a_bye else before.tables[2][1]
        friday.do(planning.swap_next if in_next else planning.swap_now, one, other)
        chart = friday.night.chart()
        assert chart[in_next] == before.renamed({one: other, other: one})
        assert_everyone_once(chart, range(1, 15))
        assert count(chart, range(1, 15))[:2] == (1, 0)

    def test_after_someone_leaves_the_rest_allows_for_who_has_met_and_sat_out(self, new_night):
        friday = new_night(15)
        played = [friday.play() for _ in range(3)]
        friday.do(planning.leave, 1)
        assert friday.night.chart()[:3] == played
        assert_everyone_once(friday.night.coming, range(2, 16))
        counts = count(friday.night.chart(), range(2, 16))
        assert (*counts[:2], counts.most_partnered, counts.most_opposed) == (1, 0, 1, 2)
        assert friday.row_of(1).points >= 12


@pytest.mark.parametrize("fixed_partners", [False, True])
class TestChangesThatMoveNobody:
    @pytest.fixture
    def friday(self, new_night, fixed_partners):
        it = new_night(14, fixed_partners=fixed_partners)
        it.start()
        return it

    def test_partners_swap_chairs_in_this_round_or_the_next(self, friday):
        later = friday.night.coming[1:]
        for swap, seating in zip((planning.swap_now, planning.swap_next), friday.night.chart()):  # noqa: B905
            north, _, south, _ = seating.tables[1]
            assert friday.do(swap, north, south).endswith("No other seat changes.")
        assert friday.night.coming[1:] == later

    def test_two_leave_and_come_back(self, friday):
        chart = friday.night.chart()
        friday.do(planning.leave, 1)
        friday.do(planning.leave, 4)
        assert friday.night.chart() != chart
        friday.do(planning.join, "Ann")
        friday.do(planning.join, "Dee")
        assert friday.night.chart() == chart

    def test_the_night_is_cut_short_and_then_restored(self, friday):
        chart = friday.night.chart()
        friday.do(choose, rounds=6)
        assert friday.night.chart() == chart[:6]
        friday.do(choose, rounds=8)
        assert friday.night.chart() == chart


def test_a_swap_for_the_next_round_outlasts_a_change_of_players(new_night):
    friday = new_night(14)
    friday.play()
    first, second, third = friday.night.next_round.tables
    friday.do(planning.swap_next, first[0], second[1])
    friday.do(planning.leave, third[0])
    friday.do(planning.join, "Vic")
    places = [friday.night.next_round.place_of(each) for each in (first[0], second[1])]
    assert places == [(2, 1), (1, 0)]


def test_only_the_cards_that_a_change_has_spoilt_are_out_of_date(new_night):
    friday = new_night(12, rounds=4)
    friday.do(lambda night: night.record(facts.CardsPrinted(tuple(night.present))))
    friday.play()
    friday.do(choose, rounds=3)
    assert cards.out_of_date(friday.night) == []
    printed = cards.cards(friday.night, range(1, 13))
    friday.do(planning.join, "Vic")
    now = cards.cards(friday.night, range(1, 13))
    wrong = [*(player for player in now if now[player] != printed[player]), 13]
    assert cards.out_of_date(friday.night) == wrong and len(wrong) < 13
    friday.do(lambda night: night.record(facts.CardsPrinted(tuple(wrong))))
    assert cards.out_of_date(friday.night) == []


@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 23))]
)
def test_joins_leaves_and_swaps_hold_the_first_three_aims(new_night, seed):
    """A swap is made only if it breaks no aim itself, since the organiser may insist on that."""
    luck = random.Random(seed)
    friday = new_night([f"P{n}" for n in range(luck.randint(16, 23))], rounds=5, seed=seed)
    stayed = set(friday.night.present)
    for number in range(4):
        for step in range(2):
            night, change = friday.night, luck.choice(["join", "leave", "swap"])
            one, other = luck.sample(night.next_round.seated(), 2)
            if change == "join":
                friday.do(planning.join, f"Late {number} {step}")
            elif change == "leave" and len(night.present) > 16:
                friday.do(planning.leave, one)
                stayed.discard(one)
            else:
                swapped = night.next_round.renamed({one: other, other: one})
                so_far = count([*night.chart()[:number], swapped], night.present)
                if so_far.most_partnered == 1 and so_far.most_opposed <= 2:
                    friday.do(planning.swap_next, one, other)
            night = friday.night
            assert_everyone_once(night.coming, night.present)
            counts = count(night.chart(), night.present)
            assert counts.most_partnered == 1 and counts.most_opposed <= 2
            assert count(night.chart(), stayed).bye_spread <= 1 and not counts.byes_running
        friday.play()


def test_a_latecomer_plays_at_once_and_can_take_the_seat_of_someone_who_left(new_night):
    friday = new_night(9)
    seating = friday.start()
    leaver = seating.tables[0][0]
    friday.do(planning.join, "Vic")
    assert friday.night.next_round.place_of(10)
    friday.do(planning.leave, leaver)
    friday.do(planning.swap_now, leaver, 10)
    assert friday.night.current.seating == seating.renamed({leaver: 10})
    assert not friday.row_of(leaver)


def test_a_swap_that_comes_out_with_the_results_is_confirmed_and_moves_the_points(new_night):
    friday = new_night(8)
    one, other = (table[0] for table in friday.play((9, 4, "N"), (5, 5)).tables)
    with pytest.raises(ConfirmationNeeded, match="has finished round 1"):
        friday.do(planning.swap_now, one, other)
    friday.do(planning.swap_now, one, other, insist=True)
    rows = [friday.row_of(each) for each in (one, other)]
    assert [(row.points, row.loners) for row in rows] == [(5, 0), (9, 1)]


def test_a_couple_on_one_line_is_pointed_out_until_the_night_starts(new_night):
    friday = new_night(8, rounds=2)
    friday.do(planning.rename, 1, "Ann & Vic")
    assert "Ann & Vic counts as one player" in planning.notices(friday.night)[0]
    friday.play()
    assert planning.notices(friday.night) == []


def test_someone_who_left_comes_back_to_their_points(new_night):
    friday = new_night(4)
    friday.play((5, 5))
    friday.do(planning.leave, 1)
    with pytest.raises(UserError, match="needs 4 players"):
        friday.start()
    friday.do(planning.join, " ANN ")
    friday.play((5, 5))
    assert (friday.row_of(1).name, friday.row_of(1).points) == ("Ann", 10)


def test_with_fixed_partners_a_single_waits_for_the_next(new_night):
    friday = new_night(8, rounds=3, fixed_partners=True)
    friday.play()
    assert friday.do(planning.join, "Una") == "Una plays once there is a partner."
    friday.do(planning.leave, 9)
    friday.do(planning.leave, 1)
    assert "Bob is waiting for a partner." in planning.notices(friday.night)
    friday.do(planning.join, "Vic")
    assert all((2, 10) in each.partners() for each in friday.night.coming)


def test_a_round_started_by_mistake_is_taken_back_and_the_night_can_grow(new_night):
    friday = new_night(8, rounds=2)
    friday.play()
    coming = friday.night.coming
    friday.start()
    friday.do(rounds.take_back_round)
    assert (len(friday.night.rounds), friday.night.coming) == (1, coming)
    friday.play()
    with pytest.raises(UserError, match="all 2 rounds"):
        friday.start()
    friday.do(choose, rounds=3)
    assert not friday.night.is_over and friday.play() and friday.night.is_over


@pytest.mark.parametrize(
    ("typed", "misses"),
    [
        (["Anne Lee"], {"Anne Lee": "Ann Lee"}),
        (["zoe roy"], {"zoe roy": "Zoë Roy"}),
        (["Zoe"], {"Zoe": "Zoë Roy"}),
        (["Bob Marsh"], {"Bob Marsh": "Bob"}),
        (["Anne Lee", "ann lee"], {}),
        (["Rob", "BOB"], {}),
    ],
)
def test_a_new_name_that_is_like_an_absent_players_is_a_near_miss(typed, misses):
    assert regulars.near_misses(typed, ["Ann Lee", "Bob", "Zoë Roy"]) == misses
