import pytest

from euchre import Entry, Game, IllegalEntry, NotationError, Rules, apply, errors
from euchre.scoresheet import Draft, Row, Scoresheet, add_up

LONER = "N spades/N alone/N all5"


class Table:
    """A game and its scoresheet. Hands are named by their place among the rows, from 1."""

    def __init__(self, script, rules=""):
        self.game = Game(Rules().amend(rules))
        self.sheet, self.records = Scoresheet(self.game), 0
        self.play(script)

    def play(self, script):
        for text in script.replace("/", ", ").split(", "):
            self.records += 1
            self.event = self.sheet.follow(self.game, text, self.records)
        return self

    def fix(self, place, plays):
        row = self.sheet.fix(self.sheet.rows[place - 1].record, plays)
        self.event = apply(self.game, self.sheet.entry_for(row, self.game.sides))
        return self

    def listed(self):
        return [(row.number, row.counted, *row.scores.values()) for row in self.sheet.hands()]


def test_a_fix_changes_that_hand_alone():
    table = Table("N hearts, N won, E spades, N won, S clubs, S won, W diamonds")
    table.fix(2, "E spades/E won")
    assert table.event.entry.text == "fix 4:E spades/E won:2-1 3 NS"
    assert repr(table.game) == "<Game NS 2, EW 1, W deals, W diamonds>"
    assert table.listed() == [(1, True, 1, 0), (2, True, 1, 1), (3, True, 2, 1)]
    assert [(row.dealer, row.fixed) for row in table.sheet.rows] == [
        ("N", False), ("E", True), ("S", False)
    ]  # fmt: skip
    undo = apply(table.game, "undo")
    assert (undo.undone.kind, table.game.scores) == ("fix", {"NS": 4, "EW": 0})


def test_the_game_ends_at_the_first_hand_that_wins_it():
    table = Table(f"{LONER}, {LONER}, N won, E won, E +1, E won, W clubs").fix(3, "N all5")
    assert table.event.game_ended and not table.event.hand_ended
    assert (table.game.winner, table.game.maker, table.game.hands_played) == ("NS", None, 3)
    assert (table.game.scored_last, table.game.games_won) == (("NS",), {"NS": 1, "EW": 0})
    assert table.listed()[2:] == [(3, True, 10, 0), (4, False, 10, 0), (5, False, 10, 0)]
    table.fix(4, "E all5")
    assert (table.event.game_ended, table.game.games_won["NS"]) == (False, 1)
    table.fix(1, "N won")
    assert (table.game.scores, table.game.winner) == ({"NS": 7, "EW": 4}, None)
    assert (table.game.games_won["NS"], table.game.scored_last) == (0, ("EW",))


def test_undo_brings_back_the_call_that_a_winning_fix_cleared():
    table = Table("N won, E clubs", "points_to_win=2").fix(1, "N all5")
    table.game.undo()
    assert repr(table.game) == "<Game NS 1, EW 0, E deals, E clubs, points_to_win=2>"


def test_a_fix_can_give_the_game_to_the_other_side():
    table = Table("E won, N all5", "points_to_win=2").fix(1, "E all5")
    assert table.event.game_ended and table.game.games_won == {"NS": 0, "EW": 1}


def test_each_line_keeps_the_rules_that_it_was_played_under():
    table = Table("N won, rules super_euchre=on points_to_win=4, E won")
    assert table.fix(1, "E clubs/N all5").game.scores == {"NS": 2, "EW": 1}
    assert table.fix(2, "N clubs/E all5").game.winner == "EW"
    table = Table("N won, N won, rules points_to_win=10, E won", "points_to_win=3")
    assert table.fix(1, "N all5").game.winner == "NS"


def test_no_score_goes_below_zero():
    table = Table("N all5, N -1, N -1, N won").fix(1, "E won")
    assert table.game.scores == {"NS": 1, "EW": 1}


def test_a_win_that_was_adjusted_away_ends_nothing():
    table = Table("N all5, N -1, E won", "points_to_win=2").fix(3, "E clubs/E won")
    assert (table.game.scores, table.game.winner) == ({"NS": 1, "EW": 1}, None)


def test_an_adjustment_after_uncounted_hands_changes_the_score_on_show():
    table = Table("N won, E won, E won", "points_to_win=3").fix(1, LONER)
    table.play("N -1")
    assert table.listed() == [(1, True, 4, 0), (2, False, 3, 0), (3, False, 3, 0)]
    table.play("N -1, E all5")  # the game is open again, and goes on from 2-0
    assert table.listed() == [(1, True, 4, 0), (2, True, 2, 2)]
    assert table.sheet.total().scores == table.game.scores


def test_the_lap_carried_in_stays_and_the_lap_carried_out_is_worked_out_again():
    table = Table(f"{LONER}, E won, N all5", "laps=on points_to_win=3")
    assert (table.sheet.start, len(table.sheet.rows)) == ({"NS": 1, "EW": 0}, 2)
    assert table.listed() == [(1, True, 1, 1), (2, True, 3, 1)]
    assert table.fix(2, LONER).play("E clubs").game.scores == {"NS": 2, "EW": 0}


def test_rows_that_come_from_no_log_add_up_too():
    rows = [Row("march", 2, (side,), Rules(points_to_win=2)) for side in ("EW", "NS")]
    total = add_up(rows, {"NS": 1, "EW": 0})
    assert (total.scores, total.winner, total.hands_played) == ({"NS": 1, "EW": 2}, "EW", 1)
    assert [(row.number, row.counted, row.alone) for row in rows] == [
        (1, True, False), (2, False, False)
    ]  # fmt: skip


def test_a_slam_is_worked_out_again():
    table = Table("E won, N all5", "slams=on points_to_win=2").fix(1, "out")
    assert (table.game.slam, table.game.games_won["NS"]) == (True, 2)
    table.fix(1, "E won")
    assert (table.game.slam, table.game.games_won["NS"]) == (False, 1)


def test_taking_a_hand_out_reopens_a_round_of_fixed_length():
    table = Table("N won, E won", "hands_per_game=2").fix(1, "out")
    assert (table.game.winner, table.game.hands_played, table.game.dealer) == (None, 1, "S")
    assert table.listed() == [(1, True, 0, 1)]
    assert table.fix(1, "N won").game.winner == "tie"


def test_three_players_are_fixed_under_that_hands_dealer():
    table = Table("N won, E won", "seats=NES three_handed=sit_out")
    with pytest.raises(IllegalEntry, match=errors.SITS_OUT):
        table.fix(2, "N won")
    table = Table("N clubs, N won", "seats=NES").fix(1, "N clubs/E won")
    assert table.event.entry.text == "fix 2:N clubs/E won:0-2-2 1 ES"
    assert table.game.scored_last == ("E", "S")


@pytest.mark.parametrize(
    "plays", ["E clubs/E hearts/E alone/N alone/S all5", "E alone/W renege", "S no trump/N won"]
)
def test_a_row_gives_back_the_plays_that_make_it(plays):
    table = Table(plays, "two_suit=on defend_any=on no_trump=on")
    assert table.sheet.rows[0].plays() == plays


@pytest.mark.parametrize("plays", ["E clubs", "E won/E won", "pass", "N +1", "S deals/S won"])
def test_a_fix_is_one_hand(plays):
    table = Table("N won")
    with pytest.raises(IllegalEntry, match=errors.NOT_ONE_HAND):
        table.fix(1, plays)
    assert table.sheet.rows[0].plays() == "N won"


def test_an_adjustment_is_no_hand_to_fix():
    with pytest.raises(IllegalEntry, match=errors.NO_SUCH_HAND):
        Table("N +1").fix(1, "N won")


def test_a_draft_keeps_only_the_presses_that_changed_it():
    draft = Draft(Table("N won").sheet.rows[0])
    for text in ("E clubs", "E clubs", "W all5"):
        draft.enter(text)
    assert (draft.plays, draft.done.points, draft.row.points) == (["E clubs", "W all5"], 2, 1)


def test_a_sheet_that_lacks_the_hand_goes_on_from_the_fixs_own_total():
    game = Game.restore(";S 2 0 3/0 0/0")
    sheet = Scoresheet(game)
    sheet.follow(game, "E won", 9)
    assert sheet.follow(game, "fix 2:E won:2-2 3 EW", 10).fixed is None
    sheet.follow(game, "N won", 11)
    assert [(row.number, row.scores) for row in sheet.hands()] == [(4, {"NS": 3, "EW": 2})]


@pytest.mark.parametrize(
    "total",
    ["", "1 1 NS", "1-1-1 1 NS", "1-x 1 NS", "1-1 1 N", "1-1 1 NS =N", "1-1 1 NS =", "01-1 1 NS"],
)
def test_a_fix_with_a_malformed_total_changes_nothing(total):
    game = Game()
    with pytest.raises(NotationError):
        apply(game, f"fix 1:out:{total}")
    assert game.snapshot(undo=True) == Game().snapshot()


def test_the_deal_moves_under_a_call_only_when_it_is_meant():
    table = Table("E clubs, S dealt")
    assert repr(table.game) == "<Game NS 0, EW 0, S deals, E clubs>"
    with pytest.raises(IllegalEntry, match=errors.CALL_STANDS):
        table.play("W deals")
    with pytest.raises(IllegalEntry, match=errors.SITS_OUT):
        Table("E clubs, S dealt", "seats=NES three_handed=sit_out")
    assert [Entry(text).since() for text in ("S deals", "S dealt", "fix 1:out:0-0 0 -")] == [
        1,
        3,
        3,
    ]


@pytest.mark.parametrize(
    ("script", "sides"),
    [
        ("N won, E all5, N +1, pass, S deals, W clubs", ("EW",)),
        ("N won, E all5, undo", ("NS",)),
        (f"{LONER}, pass", ("NS",)),
        (f"{LONER}, E clubs", ()),
        (f"{LONER}, E won", ("EW",)),
        (f"{LONER}, E won, undo", ("NS",)),
        ("N won, new", ()),
        ("N won, new, undo", ("NS",)),
    ],
)
def test_who_scored_last_is_known_from_a_checkpoint_too(script, sides):
    game = Game(Rules(points_to_win=3, laps=True))
    for text in script.replace("/", ", ").split(", "):
        apply(game, text)
    assert game.scored_last == Game.restore(game.snapshot(undo=True)).scored_last == sides


def test_a_checkpoint_does_not_guess_who_scored_last_after_a_fix():
    game = Table("N won").fix(1, "E won").game
    assert (game.scored_last, Game.restore(game.snapshot(undo=True)).scored_last) == (("EW",), ())
