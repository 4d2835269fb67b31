"""The driver against the chip model, and the model against drivers that are wrong."""

import pytest

from scorekeeper.parts import max7219
from scorekeeper.wiring import DARK, MAX_BRIGHTNESS
from sixfour.sim.parts.wiring import ChipError

PICO_W_MA = 100  # allowed for the board, with its radio on


def drivers(circuit):
    return [display for _, _, display in circuit.drivers().pods]


def test_the_registers_hold_what_the_datasheet_gives_for_each_figure(buttons):
    """Our 1, 2, 7 and E, and the chip's own code for them, whose digit 0 is on the right."""
    drivers(buttons)[0].show(bytearray([0x06, 0x5B, 0x07, 0x79, 0, 0, 0, 0x80]), 0b10, 1)
    registers = list(buttons.displays["N"].registers)
    assert registers[1:9] == [0x80, 0, 0, 0, 0x4F, 0x70, 0x80 | 0x6D, 0x30]
    assert registers[9:13] + registers[15:] == [0, 1, 7, 1, 0]


def test_each_module_takes_only_its_own_frames(buttons):
    for first, driver in enumerate(drivers(buttons)):
        driver.show(bytearray(range(first * 32, first * 32 + 8)), 0, 0)
    shown = [buttons.displays[seat].digits() for seat in "NESW"]
    assert shown == [list(range(first, first + 8)) for first in (0, 32, 64, 96)]


def test_one_showing_heals_a_chip_in_any_state(buttons):
    chip = buttons.displays["N"]
    chip.registers[:] = b"\xff" * 16
    drivers(buttons)[0].show(bytearray(range(8)), 0x81, 0)
    assert (chip.digits(), chip.brightness) == ([128, 1, 2, 3, 4, 5, 6, 135], 0)


def test_dark_shuts_the_chip_down(buttons):
    drivers(buttons)[0].show(bytearray(b"\xff" * 8), 0xFF, DARK)
    assert buttons.displays["N"].digits() == [0] * 8


@pytest.mark.parametrize("level", [MAX_BRIGHTNESS, 7])
def test_every_segment_lit_stays_under_what_usb_gives(buttons, level):
    for driver in drivers(buttons):
        driver.show(bytearray(b"\xff" * 8), 0xFF, level)
    drawn = sum(chip.milliamps() for chip in buttons.displays.values())
    assert drawn == 312 and drawn + PICO_W_MA < 500


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("_WRITE_HZ", 20_000_000, "under 50 ns|not steady"),
        ("_DISPLAY_TEST", 0x0E, "not a register"),
        ("_SCAN_LIMIT", 0x00, "under four digits"),
    ],
)
def test_the_model_refuses_a_wrong_driver(buttons, monkeypatch, name, value, complaint):
    monkeypatch.setattr(max7219, name, value)
    with pytest.raises(ChipError, match=complaint):
        drivers(buttons)[0].show(bytearray(b"\x55" * 8), 0, 0)


def test_the_model_refuses_half_a_frame(buttons):
    driver = drivers(buttons)[0]
    driver._write(b"\x0c")
    with pytest.raises(ChipError, match="whole frame"):
        driver._load(1)
