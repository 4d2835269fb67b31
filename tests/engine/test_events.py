import pytest

from euchre import Entry, Game, IllegalEntry, NotationError, Rules, apply


def played(entries, rules=""):
    """The game, and the last entry's event."""
    game = Game(Rules().amend(rules))
    return game, [apply(game, entry) for entry in entries.split(", ")][-1]


@pytest.mark.parametrize(
    ("entries", "flags"),
    [
        ("E clubs", "changed undo_step"),
        ("E clubs, E clubs", "unchanged"),
        ("E won", "changed undo_step hand_ended"),
        ("pass", "changed undo_step hand_ended"),
        ("E all5", "changed undo_step hand_ended game_ended"),
        ("E won, E +1", "changed undo_step game_ended"),
        ("E all5, E +1", "changed undo_step"),
        ("E all5, E -1", "changed undo_step"),
        ("E all5, pass", "changed undo_step hand_ended"),
        ("E all5, S alone", "changed undo_step game_began"),
        ("E all5, E all5", "changed undo_step hand_ended game_began game_ended"),
        ("E all5, S clubs, undo", "changed"),
        ("E won, new", "changed undo_step game_began"),
        ("new", "unchanged"),
        ("rules laps=on", "changed"),
        ("rules laps=off", "unchanged"),
        ("rules seats=NS", "changed game_began seats_changed"),
    ],
)
def test_what_an_entry_did(entries, flags):
    _, event = played(entries, "points_to_win=2")
    assert repr(event) == f"<Event {entries.split(', ')[-1]!r} {flags}>"


@pytest.mark.parametrize(
    "text", ["", "E", "E trumps", "X won", "e won", "pass ", "E +2", "E 1:a:b"]
)
def test_what_is_no_entry(text):
    with pytest.raises(NotationError):
        Entry(text)


def test_only_a_new_rule_needs_the_newer_format():
    texts = ["E won", "rules two_suit=on", "rules two_suit=on deck=24", "E no trump"]
    assert [Entry(text).since() for text in texts] == [1, 1, 2, 2]


def test_a_game_shows_how_it_stands():
    game, _ = played("E won, S clubs, S alone", "laps=on")
    assert repr(game) == "<Game NS 0, EW 1, E deals, S clubs alone, laps=on>"


@pytest.mark.parametrize(
    ("entries", "rules", "stands"),
    [
        ("pass, pass", "same_dealer_after=2", "NS 0, EW 0, E deals"),
        ("E all5", "points_to_win=2 win_by_two=on", "NS 0, EW 2, E deals, EW won"),
        ("E alone, E all5, S clubs", "points_to_win=2 laps=on", "NS 0, EW 1, E deals, S clubs"),
    ],
)
def test_each_count_at_its_edge(entries, rules, stands):
    assert repr(played(entries, rules)[0]) == f"<Game {stands}, {rules}>"


def test_a_snapshot_keeps_a_lone_defender():
    game, _ = played("E clubs, E alone, N alone", "defend_alone=on")
    assert Game.restore(game.snapshot()).as_dict() == game.as_dict()


def test_outcomes_are_equal_only_if_all_their_parts_are():
    outcomes = [played(entries)[1].outcome for entries in ("E won", "N won", "E all5")]
    assert [[one == other for other in outcomes].count(True) for one in outcomes] == [1, 1, 1]


def test_no_trump_needs_its_rule():
    with pytest.raises(IllegalEntry, match="not played here"):
        played("E no trump")


def test_a_renege_against_a_lone_defender_costs_four():
    assert played("E clubs, N alone, W renege", "defend_any=on")[0].scores == {"NS": 4, "EW": 0}


@pytest.mark.parametrize(("entries", "leader"), [("S alone", "W"), ("S alone, E alone", "E")])
def test_who_leads_from_the_loners_left(entries, leader):
    assert played(entries, "defend_any=on loner_lead=loners_left")[0].leader() == leader


@pytest.mark.parametrize(("then", "games"), [("N +1", 1), ("E -1", 0), ("E +1", 2)])
def test_a_slam_is_judged_again_when_the_score_is_corrected(then, games):
    assert played(f"E all5, {then}", "slams=on points_to_win=2")[0].games_won["EW"] == games


def test_points_from_a_lap_spoil_the_others_slam():
    game, _ = played("E alone, E all5, N alone, N all5", "slams=on laps=on points_to_win=3")
    assert (game.scores, game.games_won) == ({"NS": 4, "EW": 1}, {"NS": 1, "EW": 2})
