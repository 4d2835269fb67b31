import pytest

from euchre import SETTINGS, Game, NotationError, RuleError, Rules
from euchre.meanings import MEANINGS
from euchre.presets import changes_between, with_preset
from euchre.rules import find_setting


def test_each_setting_is_declared_whole():
    names = [setting.name for setting in SETTINGS]
    assert names == list(Rules.__annotations__) and set(names) == set(MEANINGS)
    codes = [setting.code for setting in SETTINGS if setting.since <= 2]
    assert len(set(codes)) == len(codes) == 25
    assert not any(setting.code for setting in SETTINGS if setting.since > 2)


def test_a_rule_with_no_code_is_stored_by_its_name(monkeypatch):
    monkeypatch.setattr(find_setting("laps"), "code", None)
    game = Game(Rules(points_to_win=11, laps=True))
    assert game.snapshot() == "p11 laps=on;N 0 0 0/0 0/0"
    assert Game.restore(game.snapshot()).rules.house_rules() == {"points_to_win": 11, "laps": True}
    with pytest.raises(NotationError):
        Game.restore("a_later_rule=on;N 0 0 0/0 0/0")


def test_the_defaults_and_codes_that_stored_logs_rely_on():
    stored = "p10 woff h0 koff r0 doff uoff l2 sNESW tcutthroat m3 e2 xoff coff foff"
    stored += " noff aoff odealers_left goff zoff boff q24 ioff voff yoff"
    assert Rules._unpack(stored) == Rules()


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_every_choice_survives_being_written_down(setting):
    for choice in setting.choices:
        rules = Rules(**{setting.name: choice})
        assert getattr(rules, setting.name) == choice
        assert Rules().amend(str(rules)) == Rules._unpack(rules._pack()) == rules


def test_the_first_format_knows_only_the_first_releases_rules():
    assert [setting.since for setting in SETTINGS[:25]] == [1] * 15 + [2] * 10


@pytest.mark.parametrize("text", ["points_to_win=", "euchred_loner_points=5"])
def test_no_value_or_one_past_the_last(text):
    with pytest.raises(RuleError, match="cannot be"):
        Rules().amend(text)


def test_ordinary_spellings():
    typed = " Points-To-Win = 11  STICK_THE_DEALER=Yes seats=s,n three_handed=Sit-Out "
    expected = Rules(points_to_win=11, stick_the_dealer=True, seats="NS", three_handed="sit_out")
    assert Rules().amend(typed) == expected != Rules()


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("points=5", "no rule 'points'; choose from points_to_win, win_by_two"),
        ("points_to_win=0", "choose from 1 to 50"),
        ("points_to_win=51", "choose from 1 to 50"),
        ("points_to_win=²", "choose from 1 to 50"),
        ("points_to_win=on", "choose from 1 to 50"),
        ("points_to_win", "write points_to_win=VALUE"),
        ("win_by_two=2", "choose from off, on"),
        ("seats=N", "two to four of"),
        ("seats=NNS", "two to four of"),
        ("seats=NX", "two to four of"),
        ("deck=25", "choose from 24, 28, 32"),
        ("three_handed=", "choose from cutthroat, sit_out"),
    ],
)
def test_a_wrong_rule_is_refused_with_the_choices(typed, complaint):
    with pytest.raises(RuleError, match=complaint):
        Rules().amend(typed)


def test_setting_an_attribute_is_checked_and_reaches_the_snapshot():
    game = Game()
    game.rules.points_to_win = "11"
    with pytest.raises(RuleError, match="choose from 1 to 50"):
        game.rules.points_to_win = 0
    with pytest.raises(RuleError, match="no rule 'point_to_win'"):
        game.rules.point_to_win = 5
    assert Game.restore(game.snapshot()).rules.points_to_win == 11
    assert Rules().points_to_win == 10


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("standard", "stick_the_dealer=off laps=off"),
        (" Michigan", "laps=off"),
        ("ontario", "canadian_loner=order_alone laps=off"),
        ("cornwall", "points_to_win=11 stick_the_dealer=off defend_any=on laps=off benny=on"),
        ("party", "hands_per_game=8 stick_the_dealer=off same_dealer_after=1 laps=off"),
    ],
)
def test_a_preset_resets_the_rest_and_keeps_the_seats(name, changes):
    old = Rules(seats="NES", stick_the_dealer=True, laps=True)
    assert changes_between(old, with_preset(old, name)) == changes


def test_a_wrong_preset_is_refused_with_the_choices():
    with pytest.raises(RuleError, match="choose from standard, michigan"):
        with_preset(Rules(), "ohio")
