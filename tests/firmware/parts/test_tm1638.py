"""The driver against the chip model, and the model against drivers that are wrong."""

import pytest

from scorekeeper.parts import tm1638
from scorekeeper.wiring import DARK
from sixfour.sim.board import Clock, Machine, Pin
from sixfour.sim.parts.tm1638 import KEY_SCAN_NS, Cable, Chip
from sixfour.sim.parts.wiring import ChipError

PINS = (2, 3, 4)


def wired():
    chip, clock = Chip(), Clock()
    cable = Cable(chip, clock)
    machine = Machine(clock, {gpio: Pin(cable, wire) for wire, gpio in enumerate(PINS)})
    return chip, clock, tm1638.TM1638(machine, clock, *PINS)


def test_it_writes_all_of_the_memory():
    chip, _, driver = wired()
    driver.show(bytearray(range(200, 208)), 0b00000101, 2)
    assert list(chip.memory) == [200, 1, 201, 0, 202, 1, 203, 0, 204, 0, 205, 0, 206, 0, 207, 0]
    assert chip.brightness == 2


@pytest.mark.parametrize(("level", "brightness"), [(DARK, None), (0, 0), (7, 2)])
def test_its_levels_stay_within_what_the_pico_supplies(level, brightness):
    chip, _, driver = wired()
    driver.show(bytearray(8), 0, level)
    assert chip.brightness == brightness


def test_it_reads_every_combination_of_keys():
    chip, clock, driver = wired()
    for chip.switches in range(256):
        clock.sleep_ms(5)
        assert driver.read_keys() == chip.switches


def test_the_chip_reports_a_key_only_from_its_next_scan():
    chip, clock, driver = wired()
    clock.ns = 10 * KEY_SCAN_NS + 1
    chip.switches = 4
    clock.sleep_ms(3)
    assert driver.read_keys() == 0
    clock.sleep_ms(2)
    chip.switches = 0
    assert driver.read_keys() == 4


@pytest.mark.parametrize(
    ("raw", "reading"),
    [(b"\x01\0\0\0", 1), (b"\0\0\0\x01", 8), (b"\x10\0\0\0", 16), (b"\0\x02\0\0", tm1638.NOISE)],
)
def test_the_modules_key_map(raw, reading):
    chip, _, driver = wired()
    chip.glitches.append(raw)
    assert driver.read_keys() == reading


def test_no_pod():
    chip, _, driver = wired()
    chip.plugged = False
    assert driver.read_keys() == tm1638.UNPLUGGED


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("_WRITE_HZ", 2_000_000, "CLK|DIO"),
        ("_READ_HZ", 200_000, "too fast for the cable"),
        ("_TURNAROUND_US", 2, "too soon for the cable"),
        ("_READ_KEYS", b"\x43", "not a command"),
        ("_FIRST_ADDRESS", b"\xc1", "no address"),
    ],
)
def test_the_model_refuses_a_wrong_driver(monkeypatch, name, value, complaint):
    monkeypatch.setattr(tm1638, name, value)
    _, _, driver = wired()
    with pytest.raises(ChipError, match=complaint):
        driver.show(bytearray(8), 0, 1)
        driver.read_keys()


def test_sampling_before_the_rising_edge_reads_wrongly():
    _, _, driver = wired()
    driver._reader._phase, driver._reader._idle = 1, 1
    driver._clk = lambda level: None
    assert driver.read_keys() != 0
