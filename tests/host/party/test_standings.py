import pytest

from sixfour import history
from sixfour.party import planning, rounds, store, typed
from sixfour.party.standings import prizes, season, standings


@pytest.mark.parametrize(("bye_points", "total"), [(None, 25.3), (7, 26), (0, 19)])
def test_a_byes_points_are_in_the_total(new_night, bye_points, total):
    friday = new_night(5, bye_points=bye_points)
    (player,) = friday.play().byes
    assert friday.row_of(player).points == (bye_points or 0)
    for points in (6, 6, 7):
        friday.play((points, points))
    row = friday.row_of(player)
    assert (row.points, row.byes, row.rounds_won) == (total, 1, 0)


def test_half_a_tenth_goes_up(new_night):
    friday = new_night(5)
    (player,) = friday.play().byes
    for points in (6, 6, 6, 7):
        friday.play((points, points))
    assert friday.row_of(player).points == 25 + 6.3


def test_a_bye_scores_once_its_round_is_over(new_night):
    friday = new_night(9, bye_points=7)
    (player,) = friday.start().byes
    friday.type(1, 6, 4)
    assert (friday.row_of(player).points, friday.row_of(player).byes) == (0, 0)
    friday.type(2, 6, 4)
    assert (friday.row_of(player).points, friday.row_of(player).byes) == (7, 1)


@pytest.mark.parametrize(("finished", "points"), [(False, 0), (True, 7)])
def test_a_night_ended_in_mid_round_pays_its_byes_only_if_a_table_finished(
    new_night, finished, points
):
    friday = new_night(9, bye_points=7)
    (player,) = friday.start().byes
    if finished:
        friday.type(1, 6, 4)
    friday.do(rounds.end_night)
    assert friday.row_of(player).points == points


@pytest.mark.parametrize("swap_first", [False, True])
def test_someone_who_gives_up_a_seat_to_go_home_gets_no_bye(new_night, swap_first):
    friday = new_night(5, bye_points=7)
    friday.play((5, 5))
    seating = friday.start()
    leaver = next(each for each in seating.seated() if friday.row_of(each).points == 5)
    steps = [(planning.leave, leaver), (planning.swap_now, leaver, *seating.byes)]
    for step in steps[:: -1 if swap_first else 1]:
        friday.do(*step)
    friday.finish()
    assert (friday.row_of(leaver).points, friday.row_of(leaver).byes) == (5, 0)


def test_correcting_round_one_in_round_six_changes_the_standings_at_once(new_night):
    friday = new_night(8)
    played = [friday.play((5, 5), (5, 5)) for _ in range(5)]
    north, east, _, _ = played[0].tables[1]
    friday.start()
    friday.type(2, 9, 2, round=1)
    assert (friday.row_of(north).points, friday.row_of(east).points) == (29, 22)


def test_ties_share_a_place(new_night):
    friday = new_night(8)
    friday.play((9, 4), (6, 4))
    assert [row.place for row in standings(friday.night)] == [1, 1, 3, 3, 5, 5, 5, 5]


def test_ties_can_go_by_rounds_won_and_then_loners(new_night):
    friday = new_night(8, break_ties=True)
    first, second = friday.play((8, 4, "S"), (9, 8)).tables
    players = second[0], first[2], first[0], second[1]
    assert [friday.row_of(each).place for each in players] == [1, 3, 4, 5]


def test_a_loners_bonus_and_a_penalty_are_one_players(new_night):
    friday = new_night(4, loner_bonus=1, rounds=1)
    north, east, south, west = friday.play((10, 4, "NN")).tables[0]
    friday.do(typed.penalise, east, 3)
    assert [friday.row_of(each).points for each in (north, south, east, west)] == [12, 10, 1, 4]
    name = friday.night.name_of(north)
    assert list(map(str, prizes(friday.night, standings(friday.night)))) == [
        f"Most points: {name} (12)", f"Most loners: {name} (2)", f"Best round: {name} (12)",
    ]  # fmt: skip


def play_round_robin(friday, before_round_two=lambda: None):
    """Ann's team wins each game 5-4. Cy's wins the others 12-0, and the rest are 4-4."""

    def score(four):
        for player, (ours, theirs) in ((2, (5, 4)), (3, (12, 0))):
            if player in four:
                return (theirs, ours) if four.index(player) % 2 else (ours, theirs)
        return 4, 4

    for number in (1, 2, 3):
        if number == 2:
            before_round_two()
        friday.finish(*map(score, friday.start().tables))
    return [(row.place, row.name, row.rounds_won, row.points) for row in standings(friday.night)]


@pytest.mark.parametrize(("rank_by", "first"), [("points", 1), ("wins", 0)])
def test_fixed_partners_have_a_row_for_each_team(new_night, rank_by, first):
    rows = play_round_robin(new_night(8, rounds=3, fixed_partners=True, rank_by=rank_by))
    assert rows[first] == (first + 1, "Ann & Bob", 3, 15)
    assert rows[1 - first] == (2 - first, "Cy & Dee", 2, 28)
    assert rows[2:] == [(3, "Eli & Flo", 0, 8), (3, "Gus & Hal", 0, 8)]


def test_a_substitute_plays_for_the_team(new_night):
    friday = new_night(8, rounds=3, fixed_partners=True, rank_by="wins")
    rows = play_round_robin(
        friday, lambda: (friday.do(planning.join, "Vic"), friday.do(planning.leave, 1))
    )
    assert len(rows) == 4 and rows[0] == (1, "Ann & Bob, with Vic", 3, 15)


def test_a_season_adds_up_people_through_renames_and_merges(new_night, db):
    for roster in (["Ann", "Bob", "Cy", "Dee"], ["ANN", "Robert", "Cy", "Vic"]):
        new_night(roster).play((5, 5))
    history.merge_players(db, "Robert", "Bob")
    history.rename_player(db, "Cy", "Cyril")
    rows = season(store.list_nights(db))
    assert [(row.place, row.name, row.points, row.nights) for row in rows] == [
        (1, "Ann", 10, 2), (1, "Bob", 10, 2), (1, "Cyril", 10, 2),
        (4, "Dee", 5, 1), (4, "Vic", 5, 1),
    ]  # fmt: skip
