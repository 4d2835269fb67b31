from random import Random

import pytest

from euchre import Game, Rules, enter
from scorekeeper.wiring import KEYS
from sixfour.practice import demo
from tests.engine.cardplay.deals import push, random_rules, stacked
from tests.support.tools import sample

HELD = {"alone": "pass", "spades": "{} no trump"}


def key_in(game, presses):
    for seat, key, hold, says in presses:
        assert key in KEYS and says
        enter(game, HELD[key].format(seat) if hold else f"{seat} {key}")


def test_the_presses_are_one_whole_hand_and_the_game_is_left_alone():
    keys = set()
    for seed in range(sample(15, 100)):
        game = Game(random_rules(Random(seed)).replace(same_dealer_after=0))
        for number in range(5):
            before, dealer = game.snapshot(undo=True), game.dealer
            presses = demo.next_presses(game, 5 * seed + number)
            assert game.snapshot(undo=True) == before
            key_in(game, presses)
            assert game.maker is None and game.dealer != dealer
            keys |= {(press.key, press.hold) for press in presses}
    assert keys >= {(key, False) for key in KEYS if key != "undo"}


@pytest.mark.parametrize(
    ("call", "press"),
    [
        ("pass, pass, pass, pass", ("N", "alone", True)),
        ("no trump", ("E", "spades", True)),
    ],
)
def test_a_key_is_held_for_a_thrown_in_hand_and_for_no_trump(call, press):
    hand = push(stacked(Rules(no_trump=True)), "pass, pass, pass, pass, " + call)
    assert [each[:3] for each in demo.presses_for(hand)] == [press]


@pytest.mark.parametrize(
    "entries",
    [
        ["W clubs"],
        ["W alone"],
        ["rules defend_alone=on", "W clubs", "W alone", "N alone"],
        ["rules defend_any=on no_trump=on", "W no trump", "N alone"],
        ["rules two_suit=on", "W clubs"],
        ["rules seats=NES", "S clubs", "rules three_handed=sit_out"],
    ],
)
def test_a_call_that_stands_is_played_out(entries):
    game = Game()
    for entry in entries:
        enter(game, entry)
    key_in(game, demo.next_presses(game, 1))
    assert (game.maker, game.hands_played) == (None, 1)


def test_a_farmers_hand_is_dealt_again(monkeypatch):
    rules = Rules(farmers_hand=True)
    hands = [stacked(rules, E="JH JD AH KH QH"), stacked(rules, N="9S 10S 9D 10D 9C")]
    monkeypatch.setattr(demo, "Hand", lambda game, seed: hands.pop())
    assert [press.key for press in demo.next_presses(Game(rules), 0)] == ["hearts", "alone", "all5"]
