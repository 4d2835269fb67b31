"""Messy contacts, cables and clocks, through the pins. One press is one entry."""

import random

import pytest

from euchre import SEATS
from scorekeeper.wiring import DEFAULT_BRIGHTNESS
from sixfour.sim.parts.tm1638 import KEY_SCAN_NS
from tests.support.keying import key_in, logged, summary, tap

DAY_MS = 86_400_000
WRAP_MS = 60_000  # when the simulated ticks wrap


def bounce(table, seat, key, settle, dice):
    for _ in range(3):
        table.set_key(seat, key, dice.random() < 0.5)
        table.run(5)
    table.set_key(seat, key, settle)


@pytest.mark.parametrize("seed", range(4))
def test_bouncing_keys_on_noisy_cables(table, seed):
    dice, pressed = random.Random(seed), []
    for _ in range(4):
        seat = dice.choice(SEATS)
        for key in ("clubs", "won"):
            for down in (True, False):
                bounce(table, seat, key, down, dice)
                for _ in range(3):
                    table.run(30)
                    for chip in table.chips.values():
                        mask = dice.choice((0x11, 0xFF))  # keys that look real, or plain noise
                        chip.glitches.append(bytes(byte & mask for byte in dice.randbytes(4)))
                table.run(30)
            pressed.append(f"{seat} {key}")
    assert logged(table) == pressed


def test_no_scan_of_the_chips_is_read_twice(table, monkeypatch):
    """Or a reading seen in only one scan could be a press."""
    chip, scans = table.chips["W"], []
    read = chip._key_bits
    monkeypatch.setattr(chip, "_key_bits", lambda ns: scans.append(ns // KEY_SCAN_NS) or read(ns))
    table.run(5000)
    assert len(set(scans)) == len(scans) > 500


def test_scrambled_memory_and_modes_heal_within_a_second(table):
    shown = key_in(table, "E all5; N hearts")["pods"]
    for chip in table.chips.values():
        chip.power_up()
        chip._fixed_address = True
    assert table.pods() != shown
    table.run(1000)
    assert table.pods() == shown


def test_an_unplugged_pod_presses_nothing_and_comes_back(table):
    table.set_key("E", "won", True)
    table.run(50)
    table.plug("E", False)
    table.run(100)
    table.set_key("E", "won", False)
    key_in(table, "N hearts; S all5")
    table.plug("E", True)
    table.run(1000)
    assert table.shows("E") == " 0 __* 2"
    tap(table, "E", "clubs")
    assert logged(table) == ["N hearts", "S all5", "E clubs"]


def test_a_key_stuck_from_power_up(table):
    table.set_key("N", "won", True)
    table.power_cycle()
    tap(table, "N", "hearts all5")
    table.set_key("N", "won", False)
    table.run(200)
    assert logged(table) == ["N hearts", "N all5"]


@pytest.mark.parametrize(
    ("key", "entries"), [("won", ["N won"]), ("hearts", ["N hearts"]), ("undo", ["undo"])]
)
def test_four_seats_at_once(table, key, entries):
    key_in(table, "W won; W won")
    table.wait(20_000)
    for down in (True, False):
        for seat in SEATS:
            table.set_key(seat, key, down)
        table.run(80)
    assert logged(table)[2:] == entries


@pytest.mark.parametrize("press_ms", [80, 900])
@pytest.mark.parametrize("stall_at", [-450, -380, -200, -5, 5, 15, 40, 75, 85, 95, 600, 895])
def test_a_flash_stall_never_doubles_a_press_or_makes_it_a_hold(table, stall_at, press_ms):
    start, stalled, lit = table.now_ms() + 500, False, False
    while (now := table.now_ms() - start) < press_ms + 500:
        if now >= stall_at and not stalled:
            for ms in range(now, now + 400):
                table.set_key("E", "all5", 0 <= ms < press_ms)
                table.clock.sleep_ms(1)
            stalled = True
            continue
        table.set_key("E", "all5", 0 <= now < press_ms)
        table.run(1)
        lit = lit or table.chips["E"].leds()[6]
    assert logged(table) == ["E all5"] * lit
    assert lit or (stall_at < 17 and stall_at + 400 > press_ms - 10)


def test_two_taps_with_a_long_stall_between_them_are_no_hold(table):
    """The scans cannot see the release, so the stall must not count in full as time held."""
    table.set_key("E", "all5", True)
    table.run(60)
    table.set_key("E", "all5", False)
    table.clock.sleep_ms(1500)
    table.set_key("E", "all5", True)
    table.clock.sleep_ms(10)
    table.run(60)
    table.set_key("E", "all5", False)
    table.run(60)
    assert logged(table) == ["E all5"]


def test_a_hold_is_still_a_hold_across_a_stall(table):
    table.set_key("E", "all5", True)
    table.run(400)
    table.clock.sleep_ms(400)
    table.run(300)
    table.set_key("E", "all5", False)
    table.run(60)
    assert logged(table) == ["E deals"]


@pytest.mark.parametrize("lead_ms", [30, 700, 1530, 1700, 5000])
def test_holds_and_guards_across_the_tick_wrap(table, lead_ms):
    table.wait(WRAP_MS - lead_ms - table.now_ms())
    before = table.clock.ticks_ms()
    status = key_in(table, "+0 E hold alone; +13 W won; +3 N won")
    assert table.clock.ticks_ms() < before
    assert summary(status) == "1-0, S deals"


@pytest.mark.parametrize("idle_ms", [2**29 + 5000, 2**30, 13 * DAY_MS])
def test_no_guard_comes_back_after_idle_days(table, idle_ms):
    tap(table, "E", "won")
    table.wait(idle_ms)
    assert table.shows("E") == " 1*__  0"
    assert table.chips["E"].brightness == DEFAULT_BRIGHTNESS
    tap(table, "N", "won")
    assert logged(table) == ["E won", "N won"]


def test_a_key_does_the_job_that_it_had_as_it_went_down(table):
    table.set_key("S", "all5", True)  # to claim the deal
    table.run(1100)
    tap(table, "N", "clubs")
    table.set_key("S", "all5", False)
    table.run(60)
    assert logged(table) == ["N clubs"]
