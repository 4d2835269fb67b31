import random

import pytest

from scorekeeper.pods.glyphs import can_draw
from sixfour.party import cards, planning, rounds, view
from sixfour.party.hall import signs
from sixfour.party.standings import standings
from tests.host.party.counting import assert_everyone_once, count

WON, LOST = (7, 3), (3, 7)


@pytest.fixture
def winners_up(new_night):
    return lambda players, **settings: new_night(players, movement="winners-up", **settings)


def test_winners_move_up_and_the_head_tables_losers_go_to_the_last(winners_up):
    friday = winners_up(12)
    (n1, e1, s1, w1), (n2, e2, s2, w2), (n3, e3, s3, w3) = friday.play(WON, LOST, WON).tables
    assert friday.night.next_round.tables == ((e2, w2, n1, s1), (n3, s3, n2, s2), (e1, w1, e3, w3))


def test_a_table_is_told_where_to_go_as_soon_as_it_has_finished(winners_up):
    friday = winners_up(12)
    north, east, _, _ = friday.start().tables[1]
    friday.type(2, *WON)
    night = friday.night
    screens = signs.pod_screens(night, 2)
    assert (screens["N"], screens["E"]) == ("Go to|tAbLE 1|north", "Go to|tAbLE 2|South")
    assert signs.where(night, night.next_round, north) == "Table 1, North"
    waiting = night.current.seating.tables[0][0]
    assert signs.where(night, night.next_round, waiting) == "Not known yet"
    assert [line.seat for line in cards.cards(night, [east])[east][:3]] == ["East", "South", ""]
    on_tv = view.night_view(night, standings(night), {}).seats
    assert {each.name for each in on_tv} == {*night.seated_at(night.find_sheet(2)).values()}


def test_a_typed_tie_goes_to_a_draw_that_is_shown_and_stays(winners_up):
    friday = winners_up(8)
    friday.play(WON, (5, 5))
    night = friday.night
    up = " & ".join(map(night.name_of, night.next_round.tables[0][:2]))
    assert planning.notices(night) == [
        f"Table 2 tied at 5–5. {up} won the draw, and move as winners."
    ]
    assert friday.reload().next_round == night.next_round


def test_a_correction_moves_people_only_until_the_next_round_starts(winners_up):
    friday = winners_up(8)
    _, east, _, _ = friday.play(WON, WON).tables[1]
    friday.type(2, *LOST)
    seating = friday.start()
    assert seating.place_of(east) == (1, 0)
    friday.type(2, *WON, round=1)
    assert friday.night.current.seating == seating
    friday.do(rounds.take_back_round)
    assert friday.night.next_round.place_of(east) == (2, 2)


def test_two_can_be_swapped_for_the_next_round(winners_up):
    friday = winners_up(9)
    friday.play()
    before = friday.night.next_round
    one, other = before.tables[0][0], before.byes[0]
    friday.do(planning.swap_next, one, other)
    assert friday.start() == before.renamed({one: other, other: one})


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 16))]
)
def test_everyone_has_one_place_and_a_place_that_was_shown_stays(winners_up, seed, fixed):
    luck = random.Random(seed)
    friday = winners_up(luck.choice([10, 12, 14]), seed=seed, rounds=6, fixed_partners=fixed)
    stayed = set(friday.night.present)
    for number in range(5):
        played, shown = friday.start(), {}
        for step in range(luck.choice([0, 0, 1, 3])):
            if luck.random() < 0.5 and len(friday.night.present) > 8:
                friday.do(planning.leave, luck.choice(friday.night.present))
            else:
                friday.do(planning.join, f"Late {number} {step}")
            stayed &= {*friday.night.chart_spec().players}
        for table in luck.sample(range(1, len(played.tables) + 1), len(played.tables)):
            friday.type(table, *luck.choice([WON, LOST, (5, 5)]))
            coming = friday.night.next_round
            assert all(coming.place_of(player) == place for player, place in shown.items())
            shown = {player: coming.place_of(player) for player in coming.seated() if player}
        spec = friday.night.chart_spec()
        assert_everyone_once([coming], spec.players)
        if fixed:
            assert {*coming.partners()} <= {tuple(sorted(team)) for team in spec.teams}
        else:
            assert not {*coming.partners()} & {*played.partners()}
    assert fixed or count(friday.night.chart(), stayed).bye_spread <= 1


def test_the_pods_can_draw_every_seat_at_a_hundred_tables():
    tables = map(signs.table_screen, range(1, 101))
    assert all(map(can_draw, [*tables, *signs.POD_SEATS]))


def test_the_pods_say_to_stay_while_too_many_have_left_to_know_the_seats(winners_up):
    friday = winners_up(12)
    friday.start()
    friday.do(planning.leave, friday.night.current.seating.tables[2][0])
    friday.type(1, *WON)
    shown = {*signs.pod_screens(friday.night, 1).values()}
    assert "StAY" in shown and shown <= {"StAY", "bYE"} and all(map(can_draw, shown))
