"""A whole game, whose second hand is entered wrongly, looked back on and fixed."""

import json

from tests.emulate import images
from tests.emulate.pico import Pico
from tests.emulate.steps import expect_score, play, sixfour


def tour(image):
    return Pico(image.path, images.flashed(image.board)), (
        play_three_hands,
        fix_the_second,
        cut_the_power,
        finish_the_game,
    )


def play_three_hands(pico):
    expect_score(pico, 0, 0)
    play(pico, "N hearts", "N won", "E spades", "N won", "S clubs", "S alone", "S all5")
    expect_score(pico, 7, 0)


def fix_the_second(pico):
    """East made it after all. Two diamonds go back two hands, and ALONE confirms."""
    play(pico, "E hold undo", "E diamonds", "E diamonds", "E won", "E alone")
    play(pico, "E spades", "E won")
    expect_score(pico, 5, 1)


def cut_the_power(pico):
    pico.reset()
    expect_score(pico, 5, 1)


def finish_the_game(pico):
    play(pico, "N hearts", "N alone", "N all5", "S clubs", "S won")
    expect_score(pico, 10, 1)
    status = json.loads(sixfour(pico, "status", "--json"))
    assert (status["winner"], status["games_won"]) == ("NS", {"NS": 1, "EW": 0})
    assert status["hands_played"] == 5
