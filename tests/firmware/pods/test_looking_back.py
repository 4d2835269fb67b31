"""What the pods show as the table looks back and fixes a hand. `scenarios` has the outcomes."""

import pytest

from tests.firmware.scenarios import THREE_HANDS, begin_fix
from tests.support.keying import key_in, logged, screens, summary, tap


def shown(table, seat, count):
    """The next screens, each of which takes 1.2 s."""
    return " | ".join(screens(table, seat, 1200 * count))


@pytest.fixture
def fixing(table):
    """Every pod is asking for the second of three hands."""
    key_in(table, THREE_HANDS)
    tap(table, "W", "undo! diamonds diamonds won alone")
    return table


def test_the_menu_replays_the_last_hand_again_and_again(table):
    key_in(table, "N won; E hearts; +1 E alone; S won")
    tap(table, "S", "undo!")
    once = "OPtIonS | HAnd 2 | rIGHt HE | ALonE | EUCHrE | PLUS 2 | 3 to  0 | tALLY | 0-0"
    assert shown(table, "S", 11) == once + " | OPtIonS | HAnd 2"


def test_diamonds_go_back_and_clubs_forward_and_both_stop_at_the_end(table):
    key_in(table, THREE_HANDS)
    tap(table, "W", "undo!")
    seen = []
    for key in ["diamonds"] * 4 + ["clubs"] * 3 + ["hearts", "diamonds"]:
        tap(table, "W", key)
        table.wait(200)
        seen.append(table.shows("W").strip().removeprefix("HAnd "))
    assert seen == ["3", "2", "1", "1", "2", "3", "3", "rEStArt", "3"]


def test_a_game_with_no_hands_says_so(table):
    tap(table, "W", "undo! diamonds")
    assert shown(table, "W", 2) == "no HAnd | OPtIonS"


def test_a_hand_after_the_win_is_listed_and_not_counted(table):
    key_in(table, "rules points_to_win=2; N won; E won")
    key_in(table, begin_fix("N", 2) + "; +3 N all5")
    tap(table, "N", "undo! diamonds")
    assert shown(table, "N", 6) == "HAnd 2 | no CALL | OPP 1 | not In | tALLY | 1-0"


def test_a_press_that_comes_while_the_log_is_being_read_is_kept(table):
    key_in(table, THREE_HANDS)
    for key in ("undo", "diamonds", "diamonds", "won", "alone", "alone"):
        hold = key == "undo" or table.app.panel.fix is not None
        table.app.panel.press("W", key, hold, True)
    assert summary(table.ask("status")) == "2-0, W deals"


def test_every_pod_asks_for_the_hand_and_then_for_its_result(fixing):
    assert [shown(fixing, seat, 2).count("HAnd 2") > 0 for seat in "NESW"] == [True] * 4
    tap(fixing, "E", "spades alone")
    assert shown(fixing, "W", 5) == "PArd SP | ALonE | SIt out | HAnd 2 | SCorE?"
    assert fixing.chips["W"].leds()[:6] == [1, 0, 0, 0, 1, 1]
    assert len(logged(fixing)) == 6


def test_every_pod_announces_the_fix_and_undo_names_it(fixing):
    tap(fixing, "E", "spades won")
    assert shown(fixing, "N", 4) == "2*->  1 | HAnd 2 | CHAnGEd"
    tap(fixing, "S", "undo")
    assert shown(fixing, "N", 4) == "Undo | CHAnGE | 4*->  0"


def test_holding_alone_shows_that_it_takes_the_hand_out(fixing):
    fixing.wait(500)
    fixing.set_key("W", "alone", True)
    fixing.wait(1200)
    assert fixing.shows("W") == "HAnd out"


@pytest.mark.parametrize("presses", ["E undo", "E spades, N won"])
def test_a_fix_that_changes_nothing_says_so_and_logs_nothing(fixing, presses):
    for press in presses.split(", "):
        tap(fixing, *press.split())
    assert shown(fixing, "S", 3).startswith("no | CHAnGE | 4")
    assert len(logged(fixing)) == 6


def test_a_press_that_the_hand_does_not_allow_is_refused(fixing):
    tap(fixing, "E", "spades")
    tap(fixing, "N", "clubs")
    assert fixing.shows("N").strip() == "LEFt SP"


@pytest.mark.parametrize(
    "request_",
    [{"cmd": "enter", "entry": "S clubs"}, {"cmd": "press", "seat": "S", "key": "clubs"}],
)
def test_a_programs_entry_cancels_it_and_the_result_that_follows_scores_nothing(fixing, request_):
    tap(fixing, "E", "spades")
    fixing.ask(**request_)
    fixing.wait(500)
    tap(fixing, "E", "won")
    assert fixing.shows("E").strip() == "CLOSEd"
    assert summary(fixing.ask("status")) == "4-0, W deals, S clubs"


def test_a_self_test_cancels_it(fixing):
    fixing.ask("selftest", start=True)
    fixing.ask("selftest", stop=True)
    assert summary(key_in(fixing, "E spades; E won")) == "4-1, N deals"


def test_a_programs_menu_cancels_it_and_the_result_that_follows_scores_nothing(fixing):
    tap(fixing, "E", "spades")
    fixing.ask("press", seat="S", key="undo", hold=True)
    assert summary(key_in(fixing, "+2 E won")) == "4-0, W deals"
