"""What the players see, read from the displays."""

import random

import pytest

from euchre import SETTINGS, errors
from scorekeeper import guards
from scorekeeper.pods import glyphs, menu_words, words
from scorekeeper.wiring import KEYS, LEDS
from tests.firmware.pods.unwired import UnwiredTable
from tests.support.keying import key_in, screens, tap
from tests.support.tools import sample


def lit(table, seat):
    return [name for name, on in zip(LEDS, table.chips[seat].leds(), strict=True) if on]


def test_the_segments_are_the_usual_ones(table):
    assert key_in(table, "E all5; E all5; N won; S hearts")["pods"]["N"] == {
        "digits": [0, 0x06, 0x01, 0x76, 0x79, 0x01, 0, 0x66],
        "leds": [0, 1, 0, 0, 0, 1, 1, 0],
    }


@pytest.mark.parametrize(
    ("steps", "faces"),
    [
        ("E won", [" 0 <-* 1", " 1*__  0", " 0 ->* 1", " 1*^^  0"]),
        ("E won; S spades", [" 0^SP^ 1", " 1=SP  0", " 0_SP_ 1", " 1 SP= 0"]),
        ("W diamonds; W alone", [" 0 dI= 0", " 0-dI- 0", " 0=dI  0", " 0_dI_ 0"]),
        ("W alone", [" 0 ??= 0", " 0-??- 0", " 0=??  0", " 0_??_ 0"]),
        ("N won; E won; E undo", [" 1*<-  0", " 0 __* 1", " 1*->  0", " 0 ^^* 1"]),
        ("N won; power-cycle", [" 1*<-  0", " 0 __* 1", " 1*->  0", " 0 ^^* 1"]),
        ("rules hands_per_game=8", [" 0_ 1_ 0", " 0  1> 0", " 0^ 1^ 0", " 0< 1  0"]),
        ("rules hands_per_game=8; N won", [" 1* 2< 0", " 0_ 2* 1", " 1* 2> 0", " 0^ 2* 1"]),
        ("rules seats=NS; N won; S clubs", [" 1^CL^ 0", "-- CL --", " 0_CL_ 1", "-- CL --"]),
        ("rules seats=NES; E clubs", [" 0= 0  0", " 0_ 0_ 0", " 0  0= 0", "-- CL --"]),
        ("rules seats=NES; E clubs; E all5", [" 0  3' 0", " 3* 0  0", " 0  0` 3", "-- ^^ --"]),
        ("rules seats=NES; E clubs; N won", [" 2* 0` 2", " 0  2* 2", " 2* 2' 0", "-- ^^ --"]),
        ("rules seats=NES three_handed=sit_out", [" 0  0  0", " 0  0  0", " 0- 0- 0", "-- <- --"]),
    ],
)
def test_the_four_faces(table, steps, faces):
    key_in(table, steps)
    assert [table.shows(seat) for seat in "NESW"] == faces


def test_the_leds(table):
    key_in(table, "W diamonds; W alone")
    assert [lit(table, seat) for seat in "NESW"] == [
        ["diamonds", "alone", "your deal"],
        ["diamonds", "alone", "our call"],
        ["diamonds", "alone", "your lead"],
        ["diamonds", "alone", "our call"],
    ]


@pytest.mark.parametrize(
    ("before", "press", "seat", "expected"),
    [
        ("", "E hearts", "E", "YOU HE | 0_HE_ 0"),
        ("", "E hearts", "N", "LEFt HE | 0=HE  0"),
        ("", "E hearts", "W", "PArd HE | 0^HE^ 0"),
        ("", "E hearts", "S", "rIGHt HE | 0 HE= 0"),
        ("E hearts", "E alone", "W", "PArd HE | ALonE | SIt out | 0-HE- 0"),
        ("E hearts", "E won", "W", "1*^^  0 | PLUS 1 | " * 2 + "1*^^  0"),
        ("E hearts", "E all5", "N", "0 <-* 2 | ALL 5 | OPP 2 | " * 2 + "0 <-* 2"),
        ("E hearts", "N won", "N", "2*<-  0 | EUCHrE | PLUS 2 | " * 2 + "2*<-  0"),
        ("", "E alone!", "N", "ALL PASS | 0 <-  0"),
        ("", "E all5!", "N", "LEFt | dEAL | 0 <-  0"),
        ("rules two_suit=on", "E hearts", "E", "YOU HE | And ?? | 0_HE_ 0"),
        ("rules two_suit=on; E hearts", "E clubs", "W", "PArd HE | And CL | 0^HE^ 0"),
        (
            "rules seats=NES; N clubs",
            "E won",
            "N",
            "0  2* 2 | EUCHrE | OPP 2 | LEFt | dEAL | 0  2* 2",
        ),
        (
            "rules points_to_win=1",
            "N won",
            "S",
            "1*->  0 | PLUS 1 | HoorAY | 1*->  0 | HoorAY | tALLY | 1-0 | 1*->  0",
        ),
        # What UNDO took back
        ("E hearts", "S undo", "N", "Undo | LEFt HE | 0 __  0"),
        ("E hearts; E alone", "S undo", "N", "Undo | ALonE | 0=HE  0"),
        ("E hearts; N won", "S undo", "E", "Undo | OPP 2 | 0_HE_ 0"),
        ("E hearts; N won; power-cycle", "S undo", "N", "Undo | PLUS 2 | 0=HE  0"),
        ("E hold alone", "S undo", "N", "Undo | ALL PASS | 0 __  0"),
        ("E hold all5", "S undo", "N", "Undo | dEAL | 0 __  0"),
        # Refusals
        ("", "N undo", "N", "no Undo | 0 __  0"),
        ("E hearts", "N alone", "N", "no ALonE | 0=HE  0"),
        ("rules stick_the_dealer=on", "N alone!", "N", "no PASS | 0 __  0"),
        ("rules seats=NES", "E won", "E", "SUIt? | 0  0  0"),
        ("rules seats=NS", "E clubs", "E", "not In | -- -> --"),
    ],
)
def test_announcements(table, before, press, seat, expected):
    key_in(table, before)
    table.wait(10_000)
    tap(table, *press.split())
    assert screens(table, seat, 11_000) == [screen.strip() for screen in expected.split("|")]


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ("E hearts", "N clubs", "LEFt HE"),
        ("S won", "N won", "SUIt?"),
        ("S undo", "N undo", "not YEt"),
        ("S won", "N alone!", "not YEt"),
    ],
)
def test_the_second_presser_is_told_why(table, first, second, told):
    key_in(table, "W won; W won")
    table.wait(10_000)
    tap(table, *first.split())
    table.wait(9700)
    tap(table, *second.split())
    assert table.shows("N").strip() == told
    assert table.shows("W").strip()[0].isdigit()


def test_the_partner_who_pressed_second_still_sees_the_win(table):
    key_in(table, "rules points_to_win=2")
    tap(table, "N", "all5")
    tap(table, "S", "all5 all5")
    assert screens(table, "S")[:4] == ["SUIt?", "2*->  0", "PLUS 2", "HoorAY"]


def test_power_up_shows_the_score_then_the_house_rules_and_how_to_restart(table):
    key_in(table, "rules points_to_win=11 stick_the_dealer=on farmers_hand=on; E won")
    table.power_cycle()
    assert screens(table, "E", 9000) == [
        "1*__  0", "GoAL  11", "StIC  on", "HoLd", "Undo to", "rEStArt", "1*__  0",
    ]  # fmt: skip


def test_a_key_lights_as_it_goes_down_and_shows_its_second_job(table):
    before = table.pods()
    table.set_key("E", "all5", True)
    table.run(20)
    assert lit(table, "E") == ["your lead"]  # the LED above the key
    assert table.pods()["N"] == before["N"]
    table.run(900)
    assert table.shows("E") == " 0 ->  0"
    table.run(150)
    assert table.shows("E").strip() == "YOU dEAL"
    assert table.ask("status")["last"] == 0


def test_a_key_under_a_lit_led_still_shows(table):
    before = table.pods()["N"]
    table.set_key("N", "undo", True)
    table.run(20)
    assert table.pods()["N"] != before


def test_every_message_and_setting_can_be_drawn():
    reasons = {text for name, text in vars(errors).items() if name.isupper()}
    reasons |= {guards.HAND_JUST_ENDED, guards.TOO_SOON, guards.JUST_UNDONE, guards.NEEDS_SCORE}
    assert reasons - set(words.FIXED) == {errors.CALL_STANDS}
    texts = [screen for message in words.FIXED for screen in words.fixed(message)]
    texts += [*menu_words.LABELS.values(), *menu_words.RADIO_STATES.values()]
    texts += [words.setting(rule, c) for rule in SETTINGS if rule.label for c in rule.choices]
    assert [text for text in texts if len(text) > 8 or set(text) - set(glyphs.CHARACTERS)] == []


def test_a_change_of_rules_is_announced(table):
    key_in(table, "rules win_by_two=on points_to_win=5")
    table.ask("rules", set="points_to_win=10 seats=NES")
    assert screens(table, "S") == ["GoAL  10", "3 PLAY", "0  0  0"]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["four-pods", "two-pods"])
@pytest.mark.parametrize("seed", range(sample(1, 10)))
def test_no_mashing_of_keys_crashes_it_or_overflows_a_pod(tmp_path, layout, seed):
    table = UnwiredTable(tmp_path / "flash", layout)
    panel, drawn, dice = table.app.panel, set(), random.Random(seed)
    runs = [[key] for key in (*KEYS, "hearts", "won", "won")] + [
        ["undo!", "diamonds", "won", "alone"]
    ]
    for _ in range(2000):
        if dice.random() < 0.02:
            rule = dice.choice(SETTINGS)
            table.ask("rules", set=f"{rule.name}={dice.choice(rule.choices)}")
        seat, finger = dice.choice("NESW"), dice.random() < 0.9
        for key in dice.choice(runs):
            panel.press(seat, key.rstrip("!"), key == "undo!" or dice.random() < 0.2, finger)
        panel.announcer.catch_up()
        for pod in panel.pods:
            drawn.update(pod.message, pod.prompt)
            pod.compose(table.app.journal.game, False)
        table.app.scorer.tick(dice.choice((100, 20_000)))
        if panel.selftest:
            panel.selftest.stop()
    assert [text for text in drawn if not glyphs.can_draw(text)] == []
    assert "CHAnGEd" in drawn
    before = table.ask("status")
    table.power_cycle()
    assert table.ask("status") == before | {"undone": None, "question": None}
    assert before["last"] > 200


def keeps_asking(table, seat):
    """What the pod is still showing a minute later, besides the score."""
    table.wait(60_000)
    return {screen for screen in screens(table, seat) if not screen[0].isdigit()}


def test_a_result_with_no_call_is_asked_about_until_play_moves_on(table):
    key_in(table, "E hearts; E won; W won")
    assert [keeps_asking(table, seat) for seat in "NESW"] == [{"no CALL", "Undo?"}] * 4
    tap(table, "N", "undo! undo")
    assert keeps_asking(table, "N") == {"no CALL", "Undo?"}
    tap(table, "S", "clubs")
    assert keeps_asking(table, "N") == set()


def test_a_table_that_enters_no_calls_is_not_asked(table):
    key_in(table, "E won; W won")
    assert keeps_asking(table, "N") == set()


def test_a_call_over_an_unscored_hand_is_asked_for_until_it_is_made(table):
    key_in(table, "E hearts; S clubs")
    assert keeps_asking(table, "W") == {"SCorE?", "or Undo"}
    key_in(table, "S clubs; +5 E won")
    assert keeps_asking(table, "S") == {"YOU CL", "AGAIn?"}
    assert keeps_asking(table, "E") == {"LEFt CL", "AGAIn?"}
    tap(table, "S", "clubs")
    assert keeps_asking(table, "E") == set()


@pytest.mark.parametrize(
    "steps",
    [
        "E hearts; N won",
        "E hearts; E won; W won",
        "E hearts; S clubs",
        "E hearts; S clubs; +5 E won",
        "rules points_to_win=2; E hearts; E won; W all5",
        "rules seats=NES hands_per_game=8; E hearts; N won",
        "N hold undo; +1 N hearts; +1 N hearts; +1 N hearts; +1 N won; +1 N won",
    ],
)
def test_a_key_script_ends_on_the_score(table, steps):
    status = key_in(table, steps)
    for seat in table.app.scorer.game.rules.seats:
        own = next(score for side, score in status["scores"].items() if seat in side)
        assert table.shows(seat)[:2] == f"{own:2}"


def test_the_score_is_on_every_pod_before_the_result_is_worded(table, monkeypatch):
    shown, announce = [], words.announce
    monkeypatch.setattr(
        words, "announce", lambda *a: shown.append(table.shows("W")) or announce(*a)
    )
    tap(table, "N", "all5")
    assert shown == [" 0 ^^* 2"] * 4
