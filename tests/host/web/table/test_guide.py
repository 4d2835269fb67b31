"""The English beside the pods, against the firmware on the virtual clock."""

from types import SimpleNamespace

import pytest

from scorekeeper.pods import menu
from sixfour.sim.fingers import Move
from tests.firmware.pods.unwired import UnwiredTable
from tests.host.web.hand import Hand


@pytest.fixture
def hand(tmp_path):
    return Hand(UnwiredTable(tmp_path, "four-pods"), {"E": "Zoë"})


def open_menu(hand):
    hand.table.ask("press", seat="S", key="undo", hold=True, finger=True)
    hand.wait(10)


def choose(hand, *lines):
    """Step to each line and take it, going only by what the guide says."""
    for line in lines:
        for _ in range(len(hand.question.choices) + 1):
            at = hand.question.at
            if at is not None and hand.question.choices[at].startswith(line):
                break
            hand.table.ask("press", seat="S", key="hearts", finger=True)
        else:
            raise AssertionError(f"{line} is not among {hand.question.choices}")
        hand.wait(400)
        hand.tap("S won")


def test_each_press_is_told_with_what_to_press_next(hand):
    assert "“menu”" in hand.narrator.advice()
    hand.tap("E hearts")
    assert hand.told == "Zoë called hearts."
    assert "ALONE" in hand.narrator.advice()
    hand.tap("E alone")
    assert hand.told == "Zoë called hearts, alone. Sitting out: West."
    assert "ALONE" not in hand.narrator.advice()
    hand.tap("N won")
    assert hand.told.startswith("North and South euchred the makers: 2 points.")
    assert "fewer than three tricks" in hand.told
    hand.tap("S won")
    assert hand.told.startswith("South’s press was refused. That hand is already")
    assert [news.refused for news in hand.narrator.news] == [True, False, False]


def test_it_listens_again_after_a_power_cut(hand):
    hand.table.power_off()
    hand.wait(10)
    assert (hand.narrator.news, hand.narrator.advice()[:17]) == ((), "The power is off.")
    hand.table.power_on()
    hand.tap("W clubs")
    assert hand.told == "West called clubs."


def test_a_press_that_the_pod_ignores_is_explained(hand):
    hand.move("N all5", Move.SECOND_JOB)
    hand.tap("N all5")
    assert "took the two for one" in hand.told
    hand.move("N hearts", Move.DOWN)
    hand.wait(6000)
    assert "stays down so long" in hand.told
    hand.tap("N clubs")
    assert "North called clubs." in [news.text for news in hand.narrator.news]
    hand.move("N hearts", Move.UP)
    hand.move("W won", Move.DOWN)
    hand.tap("W all5")
    assert hand.told == "West’s press did nothing. Two keys were down at once."


def test_words_that_have_no_job_now_say_why(hand):
    hand.tap("E hearts")
    hand.move("N alone", Move.SECOND_JOB)
    assert hand.told.startswith("“All passed” does not work while a call stands.")
    hand.tap("E won")
    hand.move("W all5", Move.SECOND_JOB)
    assert hand.told.startswith("“My deal” does not work just now.")
    open_menu(hand)
    hand.move("S all5", Move.SECOND_JOB)
    assert "in the menu" in hand.told


def test_the_pods_doubts_about_a_slow_press_are_passed_on(hand):
    hand.move("N alone", Move.DOWN, Move.UP_WHEN_HELD)
    hand.tap("N clubs")
    assert hand.told.startswith("North called clubs. If that long press")
    hand.tap("N won")
    hand.move("W all5", Move.DOWN, Move.UP_WHEN_HELD)
    assert hand.told.startswith("West deals. If that long press")


def test_every_line_of_every_list_has_words_and_leads_where_it_says(hand):
    open_menu(hand)
    assert len(hand.question.choices) == len(menu.items(has_radio=False, has_beeper=True))
    assert [job.key for job in hand.question.keys] == ["hearts", "spades", "undo"]
    choose(hand, "House rules")
    for rule, line in zip(menu.RULES, hand.question.choices, strict=False):
        title, value = line.split(": ")
        choose(hand, line)
        asked = hand.question
        assert hand.table.app.pods[2].asking == rule.name
        assert asked.title.startswith(title) and asked.choices[asked.at] == value and asked.text
        hand.table.ask("press", seat="S", key="won", finger=True)
    choose(hand, "Presets", "Michigan")
    assert hand.told == "The house rules are set. Stick the dealer: on."
    hand.tap("S undo")
    assert (hand.question, hand.told[:19]) == (None, "The menu has closed")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["Adjust the score", "Zoë and West +1"], "One point added for Zoë and West."),
        (["Renege"], "South reneged"),
        (["Brightness", "1"], "The brightness is now 1."),
    ],
)
def test_an_item_does_what_the_guide_calls_it(hand, lines, told):
    open_menu(hand)
    choose(hand, *lines)
    assert hand.told.startswith(told)


def test_the_radio_is_listed_only_where_there_is_one(hand):
    switched = []
    radio = SimpleNamespace(on=True, state=lambda: "no hub", switch=switched.append)
    radio.step = lambda elapsed, busy, worked: None
    hand.table.app.panel.radio = radio
    open_menu(hand)
    choose(hand, "Wi-Fi", "Turn it off")
    assert switched == [False]


def test_are_you_sure_says_what_is_at_stake_and_which_key_is_yes(hand):
    hand.tap("E won", "E hearts")
    open_menu(hand)
    choose(hand, "Players")
    hand.tap("S spades", "N spades")
    assert "In so far: 2" in hand.question.text
    hand.tap("S won")
    assert "for good" in hand.question.text
    yes = next(job.key for job in hand.question.keys if job.does == "yes")
    hand.tap(f"S {yes}")
    assert hand.told == "The house rules are set. Who is playing: North, South. A new game starts."


def test_a_menu_that_closes_by_itself_says_so_and_so_do_its_keys(hand):
    open_menu(hand)
    hand.tap("S hearts", "S clubs")
    assert "only the keys that it lists" in hand.told
    hand.wait(61_000)
    assert hand.told.startswith("The menu has closed")
    hand.tap("S hearts")
    assert "its keys are off" in hand.told


def test_the_self_test_says_each_step_and_still_ends_when_left_alone(hand):
    open_menu(hand)
    choose(hand, "Self-test")
    assert hand.question.text.startswith("Look at North’s pod")
    hand.wait(3100)
    assert hand.question.text.startswith("Press SPADES on North’s pod. To stop")
    for _ in range(10):
        hand.wait(5000)
        asked = hand.question
    assert asked is None


def test_the_guide_says_when_the_keys_are_off_and_when_they_work_again(hand):
    open_menu(hand)
    hand.tap("S hearts")
    hand.wait(61_000)
    assert "off for a moment" in hand.told and hand.narrator.advice().startswith("Wait")
    hand.wait(20_000)
    assert hand.told == "The keys keep score again."
    hand.tap("S hearts")
    assert hand.told == "South called hearts."


def test_a_second_click_on_menu_leaves_it_open(hand):
    hand.move("S undo", Move.SECOND_JOB)
    hand.move("S undo", Move.SECOND_JOB)
    assert "already open" in hand.told and hand.question.title.startswith("The menu")


def test_the_tables_question_is_the_advice(hand):
    hand.tap("E hearts", "E won")
    hand.wait(20_000)
    hand.tap("W won")
    assert "scored with no call" in hand.narrator.advice()


@pytest.fixture
def fixing(hand):
    hand.tap("E hearts", "N won", "W clubs", "W all5")
    hand.wait(20_000)
    open_menu(hand)
    hand.tap("S diamonds", "S diamonds")
    assert (hand.question.choices, hand.question.at) == (
        ["Hand 2: West called clubs, Zoë & West +2", "Hand 1: Zoë called hearts, North & South +2"],
        1,
    )
    hand.tap("S won", "S alone")
    hand.wait(500)
    assert hand.told == "Every pod is asking for hand 1 again."
    return hand


def test_each_step_of_a_fix_is_told(fixing):
    fixing.tap("E spades")
    assert fixing.told == "In hand 1: Zoë called spades."
    fixing.tap("N clubs")
    assert fixing.told.startswith("North’s press was refused. Zoë called spades.")
    fixing.move("W undo", Move.SECOND_JOB)
    assert fixing.question.choices == ["Renege"]
    fixing.wait(500)
    fixing.tap("W undo", "E won")
    assert (fixing.told[:6], fixing.question) == ("Hand 1", None)


def test_the_words_under_alone_take_the_hand_out(fixing):
    assert "hold ALONE on South’s pod" in fixing.question.text
    fixing.move("S alone", Move.SECOND_JOB)
    assert "taken out" in fixing.told


def test_a_fix_that_is_left_alone_is_told_as_no_change(fixing):
    fixing.wait(61_000)
    assert (
        fixing.told == "The fix is over, and that hand is as it was. The keys are off for a moment."
    )


def test_a_result_that_comes_too_late_for_a_fix_is_explained(fixing):
    fixing.wait(61_000)
    fixing.wait(300_000)
    assert "the first WON or ALL 5 does nothing" in fixing.told
    fixing.tap("E won")
    assert "meant for the fix, which is over" in fixing.told
    assert fixing.narrator.advice().startswith("Wait")
    fixing.wait(3000)
    assert fixing.told == "The keys keep score again."


@pytest.mark.parametrize(
    ("presses", "waits_ms", "warning"),
    [
        (["E spades", "E won"], [], "Wait a few seconds before you score"),
        ([], [61_000, 20_000], "the first WON or ALL 5 does nothing"),
    ],
)
def test_after_a_fix_it_warns_while_the_standing_call_cannot_be_scored(
    fixing, presses, waits_ms, warning
):
    fixing.tap("S undo", "W clubs")
    fixing.wait(500)
    open_menu(fixing)
    fixing.tap("S diamonds", "S won", "S alone")
    fixing.wait(500)
    fixing.tap(*presses)
    for ms in waits_ms:
        fixing.wait(ms)
    assert warning in fixing.narrator.advice()
    fixing.tap("W won")
    assert fixing.narrator.news[0].refused
    fixing.wait(15_000)
    assert warning not in fixing.narrator.advice()
    fixing.tap("W won")
    assert fixing.table.app.scorer.game.hands_played == 3


def test_the_guide_serves_two_pods_and_a_beeper(tmp_path):
    hand = Hand(UnwiredTable(tmp_path, "two-pods"))
    assert "passes the call to the partner" in hand.narrator.advice()
    hand.tap("E hearts")
    hand.wait(500)
    hand.tap("E hearts")
    assert [news.text for news in hand.narrator.news[:2]] == [
        "West called hearts.",
        "East called hearts.",
    ]
    hand.move("N undo", Move.SECOND_JOB)
    hand.tap("N spades", "N hearts", "N won")
    assert hand.question.choices == ["Leave it on", "Turn it off"]
