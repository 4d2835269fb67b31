import pytest

from euchre import SETTINGS
from scorekeeper.pods import menu
from scorekeeper.wiring import MAX_BRIGHTNESS
from tests.support.keying import key_in, logged, screens, summary, tap

RESTART, RENEGE, ADJUST, PLAYERS, RULES, LIGHT = (f"undo! {'hearts ' * n}won " for n in range(1, 7))


def state(table):
    return summary(table.ask("status"))


def test_the_items_in_order_both_ways(table):
    seen = []
    for key in ["undo!"] + ["hearts"] * 8 + ["spades"] * 2:
        tap(table, "S", key)
        seen.append(table.shows("S").strip())
    assert " ".join(seen) == (
        "OPtIonS rEStArt rEnEGE AdJUSt PLAYErS rULES LIGHt tESt rEStArt tESt LIGHt"
    )


def test_the_other_pods_play_on_and_it_closes_by_itself(table):
    tap(table, "S", "undo! hearts")
    tap(table, "E", "won")
    table.wait(58_000)
    assert table.shows("S").strip() == "rEStArt"
    table.wait(2000)
    assert screens(table, "S")[:4] == ["CLOSEd", "0 ->* 1", "CLOSEd", "0 ->* 1"]


def test_undo_leaves_and_undoes_nothing(table):
    key_in(table, "E clubs")
    tap(table, "S", "undo! hearts undo")
    assert (table.shows("S"), state(table)) == (" 0 CL= 0", "0-0, N deals, E clubs")


def test_restart_is_one_undo_step(table):
    key_in(table, "E all5; S clubs")
    tap(table, "W", RESTART + "alone")
    assert state(table) == "0-0, E deals"
    tap(table, "W", "undo")
    assert state(table) == "0-2, E deals, S clubs"


def test_a_renege_entered_twice_counts_once(table):
    tap(table, "W", RENEGE)
    tap(table, "E", RENEGE)
    assert state(table) == "2-0, E deals"


@pytest.mark.parametrize(("steps", "scores"), list(enumerate(["2-3", "2-1", "3-2", "1-2"])))
def test_adjust(table, steps, scores):
    key_in(table, "N all5; E all5")
    tap(table, "W", ADJUST + "hearts " * steps + "won")
    assert state(table) == f"{scores}, S deals"


def test_adjust_stops_at_nil(table):
    tap(table, "W", ADJUST + "hearts won")
    assert (table.shows("W").strip(), state(table)) == ("At 0", "0-0, N deals")


def test_a_game_at_six_four_is_taken_over_in_twenty_presses(table):
    presses = ADJUST + "won " * 6 + "hearts hearts " + "won " * 4 + "undo"
    tap(table, "N", presses)
    tap(table, "W", "all5!")
    assert state(table) == "6-4, W deals"
    assert len(presses.split()) + 1 == 19


def test_adjust_shows_the_score_as_it_changes_and_keeps_up_with_counting(table):
    tap(table, "N", ADJUST + "won")
    assert screens(table, "N", 3000) == ["1 __  0", "US UP", "1 __  0"]
    for _ in range(3):
        table.press("N", "won")
        table.wait(100)
    assert table.shows("N") == " 4 __  0"


def test_the_deal_is_logged_in_the_oldest_format_that_will_do(table):
    tap(table, "N", ADJUST + "hearts " * 5 + "won")
    assert screens(table, "N", 2000) == ["LEFt", "dEAL"]
    tap(table, "S", "clubs")
    tap(table, "N", "hearts won alone")  # it asks, since the table has played on
    assert logged(table) == ["E deals", "S clubs", "S dealt"]


@pytest.mark.parametrize(
    ("presses", "seats"),
    [
        ("W clubs, E won, W won", "EW"),
        ("S won, W won, E won", "ESW"),  # settled by the pause
        ("N won, E won, S won, W won", "NESW"),
        ("W clubs, E clubs, W undo", "NS"),
        ("W won, W won", "NS"),
    ],
)
def test_players_choose_their_seats_by_pressing(table, presses, seats):
    table.ask("rules", set="seats=NS")
    tap(table, "W", PLAYERS)
    assert table.shows("N").strip() == "PLAY?"
    for press in presses.split(", "):
        tap(table, *press.split())
    table.wait(16_000)
    assert table.ask("rules")["rules"]["seats"] == seats
    assert not any(table.ask("status")["scores"].values())


def test_playing_on_while_players_are_asked_for_does_not_wipe_the_game(table):
    key_in(table, "N all5; E won")
    tap(table, "N", PLAYERS)
    key_in(table, "+2 E hearts; +5 W won; +1 W won")
    table.wait(10_000)
    assert (state(table), table.shows("N")) == ("2-1, S deals", " 2 ^^* 1")


@pytest.mark.slow
def test_every_rule_that_the_pods_see_can_be_set_from_them(table):
    rules = [setting for setting in SETTINGS if setting.label and setting.name != "seats"]
    for place in range(len(rules)):
        tap(table, "N", RULES + "hearts " * place + "won hearts won")
    table.power_cycle()
    values = table.ask("rules")["rules"]
    for rule in rules:
        assert values[rule.name] == rule.choices[rule.choices.index(rule.default) + 1]
    assert (values["farmers_hand"], values["canadian_loner"]) == (False, "off")


def test_brightness_is_kept_and_never_passes_the_limit(table):
    levels = [table.chips["E"].brightness]
    for _ in range(3):
        tap(table, "N", LIGHT + "hearts won")
        table.power_cycle()
        levels.append(table.chips["E"].brightness)
    assert levels == [2, 0, 1, 2]
    table.app.journal.brightness = 7
    table.run(1000)
    assert {chip.brightness for chip in table.chips.values()} == {MAX_BRIGHTNESS}


def test_a_second_rule_is_set_from_where_the_first_left_off(table):
    tap(table, "N", RULES + "won hearts won " + "hearts hearts hearts won hearts won")
    assert table.ask("status")["house_rules"] == "points_to_win=11 stick_the_dealer=on"
    assert summary(key_in(table, "N hearts")) == "0-0, N deals, N hearts"


def test_once_a_rule_is_set_a_key_of_the_games_plays(table):
    tap(table, "N", RULES + "won hearts won clubs")
    assert state(table) == "0-0, N deals, N clubs"


def test_a_preset_logs_only_what_it_changes(table):
    table.ask("rules", set="stick_the_dealer=on win_by_two=on")
    tap(table, "N", RULES + "hearts " * len(menu.RULES))
    assert table.shows("N").strip() == "PrESEt"
    tap(table, "N", "won hearts won")
    assert logged(table)[1:] == ["rules win_by_two=off"]


@pytest.mark.parametrize(("answer", "after"), [("alone", "0-0, E deals"), ("undo", "2-0, E deals")])
def test_new_players_ask_before_they_wipe_a_game(table, answer, after):
    key_in(table, "N all5")
    tap(table, "W", PLAYERS + "clubs")
    tap(table, "E", "clubs")
    tap(table, "W", "won")
    tap(table, "E", "alone")  # only the opener answers
    assert screens(table, "W", 4500) == ["SUrE?", "rEStArt", "PrESS", "ALonE"]
    tap(table, "W", answer)
    assert state(table) == after
    assert table.ask("rules")["rules"]["seats"] == ("EW" if answer == "alone" else "NESW")


def press(table, seat, keys):
    """As a program does, with `press` requests."""
    for key in keys.split():
        table.ask("press", seat=seat, key=key.rstrip("!"), hold=key.endswith("!"))


def test_a_program_is_asked_no_questions(table):
    press(table, "N", "all5 clubs " + RESTART)
    assert state(table) == "0-0, E deals"
    press(table, "N", "clubs all5 all5! " + PLAYERS + "clubs")
    press(table, "E", "clubs")
    press(table, "N", "won")
    assert logged(table)[-2:] == ["N deals", "rules seats=NE"]
    press(table, "N", "clubs undo! spades won")
    assert table.ask("selftest")["state"] == "running"


def test_a_program_is_back_in_play_after_one_rule_or_15_seconds(table):
    press(table, "N", RULES + "spades won hearts won hearts undo undo! hearts")
    table.wait(15_100)
    press(table, "N", "won")
    assert logged(table) == ["rules two_suit=on", "N hearts", "undo", "N won"]
