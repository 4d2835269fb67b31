"""A radio with a real chip's faults comes back by itself, and the hub gets each entry once."""

import itertools
import time

import pytest

from scorekeeper.wifi import settings
from sixfour.sim import radio
from sixfour.sim.table import Table
from tests.support.hub import HubThread
from tests.wifi.rig import SAMPLE, HandWorkedHub, copied, pair_with_hub, run_until, settings_for

MINUTE_MS = 60_000


def state(table):
    return table.app.panel.radio.state()


def record_calls(table, wlan, name):
    """A list that gains the time, and what the pods show, at each call of that method."""
    calls, method = [], getattr(wlan, name)

    def recorded(*arguments, **options):
        calls.append((table.now_ms(), {table.shows(seat).strip() for seat in "NESW"}))
        method(*arguments, **options)

    setattr(wlan, name, recorded)
    return calls


def pass_time(table, ms, step_ms=1000):
    for _ in range(ms // step_ms):
        table.clock.sleep_ms(step_ms)
        table.run(1)


@pytest.mark.parametrize(
    ("fault", "value", "starts"),
    [
        ("deaf_until", radio.REJOIN, 1),
        ("deaf_until", radio.RESTART, 2),
        ("starts_to_fail", 2, 3),
        ("scans_to_miss", 2, 1),
    ],
)
def test_the_link_comes_back_with_each_entry_once(table, wlan, data_folder, fault, value, starts):
    played, started = [], record_calls(table, wlan, "active")
    port = pair_with_hub(data_folder, table.device_id)

    def play(*entries):
        for entry in entries:
            table.press(*entry.split())
            played.append(entry)

    def catch_up():
        def is_synced():
            time.sleep(0.002)  # the hub's thread needs its turn too
            if wlan.deaf_until or state(table) not in ("linked", "no hub"):
                table.clock.sleep_ms(1000)
            tables = list(running.hub.tables.values())
            return (
                tables and tables[0].state.copied.last == len(played) and state(table) == "linked"
            )

        table.wait(10_000)
        run_until(table, is_synced)

    with HubThread(data_folder) as running:
        if fault != "deaf_until":
            setattr(wlan, fault, value)
        table.ask("wifi", **settings_for(table, port))
        play("E hearts", "W won")
        if fault == "deaf_until":
            catch_up()
            wlan.deaf_until = value
        play("N clubs", "S all5")
        catch_up()
    assert [entry for entry, _ in copied(data_folder)] == played
    assert [shown for _, shown in started] == [{"rAdIO"}] * starts


def test_a_missed_scan_is_tried_again_at_once_and_never_reported(table, hub, wlan):
    wlan.scans_to_miss, joins = 2, record_calls(table, wlan, "connect")
    hub.pair()
    table.wait(2000)
    seen = set()
    run_until(table, lambda: seen.add(state(table)) or state(table) == "no hub")
    assert seen == {"joining", "no hub"} and joins[2][0] - joins[0][0] < 50


def test_restarts_that_do_not_help_grow_rare(table, hub, wlan):
    wlan.networks, starts = {}, record_calls(table, wlan, "active")
    hub.pair()
    for _ in range(4 * 55):
        table.clock.sleep_ms(MINUTE_MS // 4)
        table.run(15)
    minutes = [(b - a) // MINUTE_MS for (a, _), (b, _) in itertools.pairwise(starts)]
    assert minutes == [0, 1, 5, 21, 21]


def test_a_refused_call_shows_that_the_radio_hears(table, hub, wlan):
    starts, joins = record_calls(table, wlan, "active"), record_calls(table, wlan, "connect")
    hub.listener.close()
    hub.pair()
    pass_time(table, 2 * MINUTE_MS, step_ms=500)
    assert (state(table), len(starts), len(joins)) == ("no hub", 1, 1)


def test_no_cure_is_tried_while_keys_are_being_pressed(table, hub, wlan):
    hub.pair()
    hub.link()
    wlan.deaf_until, joins = radio.REJOIN, record_calls(table, wlan, "connect")
    for key in ["hearts", "spades"] * 8:
        table.press("E", key)
        pass_time(table, 3000, step_ms=250)
    assert not joins
    pass_time(table, 20_000, step_ms=250)
    assert joins


def test_off_and_on_restarts_the_chip(table, hub, wlan):
    hub.pair()
    hub.link()
    wlan.deaf_until = radio.RESTART
    table.app.panel.radio.switch(False)
    assert not wlan.is_active and not wlan.deaf_until
    table.app.panel.radio.switch(True)
    assert hub.link()


def test_power_is_saved_only_on_batteries(tmp_path, wlan):
    layout = {**Table(str(tmp_path / "plain")).circuit.layout, "battery": {"cells": 26, "usb": 27}}
    table = Table(str(tmp_path / "flash"), radio.network(wlan), layout)
    table.circuit.supply.cells_mv = 4500
    with HandWorkedHub(table) as hub:
        hub.pair()
        hub.link()
        for usb, mode in ((True, wlan.PM_NONE), (False, wlan.PM_PERFORMANCE), (True, wlan.PM_NONE)):
            table.circuit.supply.usb = usb
            table.run(20)
            assert wlan.power_mode == mode
        table.power_off()


def test_a_table_with_no_battery_never_saves_power(table, hub, wlan):
    hub.pair()
    hub.link()
    assert wlan.power_mode == wlan.PM_NONE


@pytest.mark.parametrize(
    ("quirk", "failure", "cure"),
    [
        ({"channel": 13}, "no network", {"country": "GB"}),
        ({"needs_wpa3": True}, "join failed", {"wpa3": True}),
    ],
)
def test_the_country_and_wpa3_reach_the_chip(table, hub, wlan, quirk, failure, cure):
    vars(wlan).update(quirk)
    hub.pair()
    run_until(table, lambda: state(table) == failure, skip_ms=300)
    assert hub.pair(**cure).items() >= cure.items()
    table.power_cycle()
    assert hub.link()


@pytest.mark.parametrize(
    ("name", "country", "wpa3"), [("settings-1.wifi", "", False), ("settings-2.wifi", "GB", True)]
)
def test_each_format_is_read_and_written_as_its_sample(tmp_path, name, country, wpa3):
    sample = SAMPLE.with_name(name)
    loaded = settings.load(str(sample))
    assert (loaded.country, loaded.wpa3, loaded.port) == (country, wpa3, 6465)
    loaded.save(str(tmp_path / name))
    assert (tmp_path / name).read_bytes() == sample.read_bytes()


def test_a_start_of_the_radio_waits_for_the_rest_of_a_reply(table, wlan):
    table.wait(5000)
    write = table.serial.write
    table.serial.write = lambda data: write(data[:16])
    starts = record_calls(table, wlan, "active")
    assert table.ask("wifi", **settings_for(table, 1))["state"] == "joining"
    assert not starts
    run_until(table, lambda: starts)
