"""The driver against the model of the buttons, and the model against drivers that are wrong."""

import pytest

from scorekeeper.parts import matrix
from sixfour.sim.board import Pins
from sixfour.sim.parts.wiring import OUT, ChipError


def readings(parts):
    return [keypad.read_keys() for _, keypad, _ in parts.pods]


def test_every_combination_of_one_pods_keys_is_read_at_that_pod_alone(buttons):
    parts = buttons.drivers()
    for switches in range(256):
        buttons.keypads["E"].switches = switches
        assert readings(parts) == [0, switches, 0, 0]


def test_four_players_can_each_hold_a_key(buttons):
    for seat, switches in zip("NESW", (32, 32, 1, 128), strict=True):
        buttons.keypads[seat].switches = switches
    assert readings(buttons.drivers()) == [32, 32, 1, 128]


def test_a_ghost_shows_only_beside_a_real_key_so_it_is_an_overlap_and_no_press(buttons):
    buttons.keypads["N"].switches, buttons.keypads["S"].switches = 0b11, 0b01
    assert readings(buttons.drivers()) == [0b11, 0, 0b11, 0]


@pytest.mark.parametrize(
    ("target", "name", "value", "complaint"),
    [
        (matrix, "_SETTLE_US", 10, "too soon for the cable"),
        (Pins, "OPEN_DRAIN", OUT, "shorts to another"),
        (Pins, "PULL_UP", None, "floats"),
    ],
)
def test_the_model_refuses_a_wrong_driver(buttons, monkeypatch, target, name, value, complaint):
    monkeypatch.setattr(target, name, value)
    with pytest.raises(ChipError, match=complaint):
        readings(buttons.drivers())
