"""The firmware on MicroPython and a real hub, over real sockets that misbehave or move."""

import random
import subprocess
import sys
import time

import pytest

from euchre import SEATS, SUITS
from sixfour.tables import Kind
from tests.support.hub import HubThread, eventually
from tests.support.tools import missing, need, sample
from tests.wifi.meddler import FAULTS, Meddler
from tests.wifi.rig import copied, is_listening, pair_with_hub, run_until, settings_for


def only_table(running):
    return next(iter(running.hub.tables.values()), None)


def is_synced(running, last):
    table = only_table(running)
    return table and not table.state.gone and table.state.last == table.state.copied.last == last


def test_a_paired_device_is_a_table_like_any_other(micropython_table, data_folder):
    device = micropython_table

    def until(condition):
        return run_until(device, lambda: time.sleep(0.003) or condition())

    with HubThread(data_folder) as running:
        port = pair_with_hub(data_folder, device.device_id)  # while the hub runs
        eventually(lambda: is_listening(port))
        device.ask("wifi", **settings_for(device, port))
        device.wait(1000)
        until(lambda: is_synced(running, 0) and only_table(running).state.copied.log)
        table = only_table(running)
        assert (table.kind, table.device) == (Kind.WIFI, device.device_id)
        asked = running.call(lambda: [running.hub.spawn(table.ask("rules", set="points_to_win=7"))])
        until(asked[0].done)
        device.press("E", "hearts")
        device.press("W", "won")
        until(lambda: is_synced(running, 3))
        assert table.state.game.scores["EW"] == 1 and table.state.game.rules.points_to_win == 7
    entry, seen = copied(data_folder)[-1]
    assert entry == "W won" and abs(seen - time.time()) < 600


@pytest.mark.slow
def test_nothing_is_lost_or_doubled_over_cut_stalled_and_garbled_links(
    micropython_table, data_folder
):
    device, dice, played = micropython_table, random.Random(14), []
    port = pair_with_hub(data_folder, device.device_id)

    def tap():
        played.append(f"{dice.choice(SEATS)} {'won' if len(played) % 2 else dice.choice(SUITS)}")
        device.press(*played[-1].split())
        assert device.ask("history", after=len(played))["last"] == len(played)

    def until(condition):
        def after_a_turn():
            if not network.turn():
                time.sleep(0.002)  # the hub's thread needs its turn too
                quiet = network.stalled or not network.is_connected()
                device.skip(500 if quiet else 20)
            return condition()

        run_until(device, after_a_turn)

    with HubThread(data_folder) as running, Meddler(port) as network:
        eventually(lambda: is_listening(port))
        device.ask("wifi", **settings_for(device, network.port))
        faults = [(fault, side) for fault in FAULTS for side in ("device", "hub")] * sample(2, 30)
        for fault, side in dice.sample(faults, len(faults)):
            if dice.random() < 0.3:
                network.cut()  # so that the fault can strike the handshake
            network.planned = fault, side, dice.randrange(200)
            while network.planned:
                tap()
                until(lambda: not network.planned or is_synced(running, len(played)))
            tap()  # on the link as the fault left it
            until(lambda: is_synced(running, len(played)) and device.state() == "linked")
        assert only_table(running).state.game.snapshot() == device.ask("status")["snapshot"]
        assert len(running.hub.tables) == 1 and device.ask("wifi")["last_error"] is None
    assert [entry for entry, _ in copied(data_folder)] == played


@pytest.mark.slow
def test_the_hub_is_found_again_at_a_new_address(data_folder):
    unshare = [need("unshare"), "--user", "--map-root-user", "--net"]
    need("nsenter")
    make_cable = [need("ip", "/usr/sbin/ip"), "link", "add", "type", "veth"]
    if subprocess.run([*unshare, *make_cable], capture_output=True).returncode:
        missing("network namespaces with veth: `unshare -rn ip link add type veth` must work")
    story = [sys.executable, "-m", "tests.wifi.moving_hub", data_folder, make_cable[0]]
    done = subprocess.run([*unshare, *story], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["10.64.0.1", "10.64.0.77"]
    assert [entry for entry, _ in copied(data_folder)] == ["E hearts", "W won", "N clubs"]
