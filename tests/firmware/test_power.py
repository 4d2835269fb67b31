"""A table on batteries, through the pins."""

import pytest

from scorekeeper.pods import messages, words
from scorekeeper.power import DIM_AFTER_MS, LOW_MV, SLEEP_AFTER_MS, WARN_EVERY_MS
from scorekeeper.wiring import DEFAULT_BRIGHTNESS
from sixfour import layouts
from sixfour.sim.table import Table
from tests.support.keying import key_in, logged, screens, summary

DARK = None
LOW_CELLS = words.fixed(messages.BATTERY_LOW)


@pytest.fixture
def table(tmp_path):
    table = Table(str(tmp_path / "flash"), layout=layouts.load("two-pods").as_dict())
    table.circuit.supply.usb, table.circuit.supply.cells_mv = False, 4500
    return table


def level(table):
    [only] = {display.brightness for display in table.displays.values()}
    return only


def leave(table, ms):
    """Much quicker than `wait`, which lets the firmware read the cells every second."""
    table.clock.sleep_ms(ms)
    table.run(20)


def warns(table, ms):
    seen = []
    for _ in range(ms // 500):
        leave(table, 480)
        seen.append(table.shows("N").strip())
    return LOW_CELLS[0] in seen


def test_unused_pods_dim_and_then_sleep(table):
    levels = []
    for ms in (DIM_AFTER_MS - 2000, 3000, SLEEP_AFTER_MS - DIM_AFTER_MS - 3000, 3000, 10**8):
        leave(table, ms)
        levels.append(level(table))
    assert levels == [DEFAULT_BRIGHTNESS, 0, 0, DARK, DARK]


def test_a_press_on_a_dim_pod_counts_and_starts_the_wait_again(table):
    leave(table, SLEEP_AFTER_MS - 5000)
    table.press("E", "hearts")
    leave(table, DIM_AFTER_MS - 5000)
    assert (logged(table), level(table)) == (["E hearts"], DEFAULT_BRIGHTNESS)


@pytest.mark.parametrize("hold", [False, True])
@pytest.mark.parametrize("key", ["won", "undo"])
def test_the_press_that_wakes_them_does_nothing_else(table, key, hold):
    before = key_in(table, "N won; E hearts")
    leave(table, SLEEP_AFTER_MS)
    table.press("E", key, hold)
    assert level(table) == DEFAULT_BRIGHTNESS
    assert table.pods() == before["pods"]
    table.wait(500)
    table.press("E", "won")
    assert logged(table) == ["N won", "E hearts", "E won"]


def test_an_entry_from_a_phone_wakes_them_but_a_hubs_questions_do_not(table):
    leave(table, SLEEP_AFTER_MS)
    table.ask("status")
    assert level(table) == DARK
    table.ask("press", seat="N", key="won")
    assert level(table) == DEFAULT_BRIGHTNESS


def test_neither_a_stuck_key_nor_noise_keeps_them_awake(table):
    table.set_key("N", "won", True)
    table.wait(6000)
    leave(table, SLEEP_AFTER_MS)
    table.chips["E"].glitches = [b"\x01\0\0\0", b"\0\0\0\0", b"\x02\0\0\0"]
    table.run(100)
    assert level(table) == DARK


def test_plugging_usb_in_wakes_them(table):
    leave(table, SLEEP_AFTER_MS)
    table.circuit.supply.usb = True
    leave(table, 1000)
    assert level(table) == DEFAULT_BRIGHTNESS


@pytest.mark.parametrize(
    "supply",
    [{"usb": True, "cells_mv": 0}, {"usb": True, "cells_mv": 3000}, {"has_dividers": False}],
    ids=["switched off", "low cells", "built without sensing"],
)
def test_on_usb_they_never_dim_or_warn(table, supply):
    vars(table.circuit.supply).update(supply)
    assert not warns(table, 15_000)
    leave(table, 2 * SLEEP_AFTER_MS)
    assert level(table) == DEFAULT_BRIGHTNESS


def test_low_cells_are_announced_again_and_again_but_a_dip_is_not(table):
    supply = table.circuit.supply
    for supply.cells_mv, ms in ((LOW_MV + 20, 15_000), (3000, 5000), (LOW_MV + 20, 2000)):
        assert not warns(table, ms)
    supply.cells_mv = LOW_MV - 20
    assert warns(table, 15_000)
    assert not warns(table, 15_000)
    leave(table, WARN_EVERY_MS)
    assert set(LOW_CELLS) <= set(screens(table, "E"))


def test_cells_that_ran_low_during_sleep_are_announced_on_waking(table):
    leave(table, SLEEP_AFTER_MS)
    table.circuit.supply.cells_mv = 3200
    table.wait(12_000)
    table.press("N", "won")
    assert warns(table, 3000)


def test_a_flat_battery_loses_nothing(table):
    table.circuit.supply.cells_mv = 2200
    key_in(table, "N all5; E clubs")
    table.press("E", "all5")
    table.circuit.supply.cells_mv = 2000
    table.run(10)
    assert (table.app, level(table)) == (None, DARK)
    table.circuit.supply.cells_mv = 4700
    table.power_on()
    assert summary(table.ask("status")) == "2-2, S deals"
