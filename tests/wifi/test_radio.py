"""Setting up, joining, and what the pods say of it."""

import shutil
from pathlib import Path

import pytest

from scorekeeper.pods import glyphs, menu_words
from scorekeeper.storage.logfiles import seal
from scorekeeper.wifi import keyed
from sixfour.device import wifi
from sixfour.sim.table import Table
from tests.wifi.rig import NETWORK, PASSWORD, SAMPLE, SECRET, run_until


def state(table):
    return table.ask("wifi")["state"]


def settings_file(table):
    return Path(table.folder + ".wifi")


def screens(table, ms):
    """What North shows over that time, in order."""
    seen = []
    for _ in range(ms // 150):
        if [table.shows("N").strip()] != seen[-1:]:
            seen.append(table.shows("N").strip())
        table.clock.sleep_ms(140)
        table.run(10)
    return seen


def press(table, *keys):
    for key in keys:
        table.press("N", key.removeprefix("hold "), hold=key.startswith("hold"))
        table.wait(500)
    return table.shows("N").strip()


def test_the_score_shows_first_and_the_pods_show_the_pause(table, hub, wlan):
    hub.pair()
    table.press("E", "hearts")
    table.press("W", "won")
    table.power_off()
    in_pause = []
    start = wlan.active
    wlan.active = lambda on: (in_pause.append([table.shows(s) for s in "NESW"]), start(on))
    table.power_on()
    assert table.shows("E")[:2] == " 1" and not in_pause
    run_until(table, lambda: wlan.is_active, skip_ms=300)
    assert in_pause == [[" rAdIO  "] * 4]


def test_the_radio_does_not_start_under_a_finger_or_an_open_menu(table, hub, wlan):
    press(table, "hold undo")
    hub.pair()
    table.wait(3000)
    assert not wlan.is_active
    table.set_key("E", "hearts", True)
    press(table, "undo")
    table.wait(2000)
    assert not wlan.is_active
    table.set_key("E", "hearts", False)
    run_until(table, lambda: wlan.is_active, skip_ms=300)


def test_the_pods_say_when_the_link_comes_and_goes_but_not_a_blink(table, hub):
    hub.pair()
    hub.link()
    assert screens(table, 2400)[-2:] == ["Hub on", "0 __  0"]
    hub.hang_up()
    assert screens(table, 1500) == ["0 __  0"]
    hub.link()
    assert screens(table, 1500) == ["0 __  0"]
    hub.hang_up()
    assert screens(table, 9000) == ["0 __  0", "no Hub", "0 __  0"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"network": b"Elks".hex()}, "no network"),
        ({"password": b"left bower".hex()}, "wrong password"),
    ],
)
def test_a_failed_join_says_why_and_is_tried_for_ever(table, hub, wlan, changes, expected):
    hub.pair(**changes)
    run_until(table, lambda: state(table) == expected, skip_ms=300)
    for seat, key in [("E", "hearts"), ("W", "won")] * 2:
        table.press(seat, key)
        table.wait(3_600_000)
    assert state(table) == expected
    wlan.networks = None
    hub.link()
    assert hub.ask("status")["last"] == 4


@pytest.mark.parametrize(("status", "expected"), [(1, "join failed"), (2, "no address")])
def test_a_join_that_never_ends_is_a_failure(table, hub, wlan, status, expected):
    wlan.status = lambda: status
    hub.pair()
    run_until(table, lambda: state(table) != "joining", skip_ms=3000)
    assert state(table) == expected


def test_a_chip_that_does_not_start_is_reported(table, hub, wlan):
    wlan.active = lambda on: None
    hub.pair()
    run_until(table, lambda: state(table) == "radio failed", skip_ms=300)
    table.press("E", "hearts")
    assert table.ask("status")["trump"] == "hearts"


def test_it_joins_again_when_the_network_comes_back(table, hub, wlan):
    hub.pair()
    hub.link()
    wlan.networks = {}
    wlan.disconnect()
    run_until(table, lambda: state(table) == "no network", skip_ms=3000)
    wlan.networks = None
    assert hub.link()


def test_a_fault_in_a_command_costs_only_the_connection(table, hub):
    hub.pair()
    hub.link()
    table.app.journal.find_page = lambda record: 1 / 0
    assert hub.ask("history") is None
    assert table.ask("wifi")["last_error"] == "ZeroDivisionError"
    assert hub.link()


def test_the_menu_shows_the_state_and_turns_the_radio_off_for_good(table, hub, wlan):
    assert press(table, "hold undo", "spades", "spades").startswith("LIGHt")
    press(table, "undo")
    hub.pair()
    hub.link()
    assert press(table, "hold undo", "spades", "spades") == "rAdIO"
    hub.ask("hello")
    assert press(table, "won") == "Hub on"
    assert press(table, "hearts") == "SEt  oFF"
    assert press(table, "won") == "oFF"
    assert hub.reply() is None and not wlan.is_active
    table.power_cycle()
    table.wait(20_000)
    assert state(table) == "off" and not wlan.is_active
    assert press(table, "hold undo", "spades", "spades", "won", "hearts") == "SEt   on"
    press(table, "won")
    assert hub.link()


def test_every_state_has_a_screen_a_sentence_and_a_row_in_the_manual():
    manual = Path(__file__).parents[2].joinpath("docs/building/wifi.md").read_text(encoding="utf-8")
    for name, screen in menu_words.RADIO_STATES.items():
        assert glyphs.can_draw(screen)
        assert name in wifi._STATES
        assert f"| `{screen}` | `{name}` |" in manual


@pytest.mark.parametrize(
    ("network", "password"),
    [
        (' Zoë\'s "café" \\ {2} '.encode(), ' pä$$ \\n "{}" '.encode()),
        (b"\xff\x00\n\x03" * 8, b"f" * 64),
        (b"x", b""),
    ],
)
def test_any_name_and_password_reach_the_radio(table, hub, wlan, network, password):
    wlan.networks = {network: password}
    hub.pair(network=network.hex(), password=password.hex())
    table.power_cycle()
    assert hub.link()


def test_no_secret_is_sent_back_or_kept_with_the_journal(table, hub):
    said = [hub.pair(), hub.pair(password=PASSWORD.hex() + "z"), hub.link()]
    said += [table.ask(cmd) for cmd in ("wifi", "hello", "status", "history", "crash")]
    said += [path.read_bytes() for path in Path(table.folder).rglob("*") if path.is_file()]
    for secret in (PASSWORD.decode(), PASSWORD.hex(), SECRET.hex()):
        assert secret not in repr(said)
    assert PASSWORD.hex() in settings_file(table).read_text()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("key", "00"),
        ("key", 5),
        ("network", ""),
        ("network", "61" * 33),
        ("network", "6g61"),
        ("password", "61" * 7),
        ("password", "616" * 7),
        ("hub", "laptop.local"),
        ("hub", "10.0.0.256"),
        ("port", 0),
        ("port", 65536),
        ("device", "two words"),
        ("country", "gb"),
        ("country", "G B"),
        ("wpa3", "yes"),
    ],
)
def test_bad_settings_are_refused_by_name_and_the_old_ones_stay(table, hub, field, value):
    hub.pair()
    before = settings_file(table).read_bytes()
    assert hub.pair(**{field: value})["error"].startswith(field + " must be")
    assert settings_file(table).read_bytes() == before


def test_forgetting_leaves_nothing_but_the_game(table, hub, wlan, tmp_path):
    table.press("E", "hearts")
    hub.pair()
    hub.link()
    for _ in range(2):
        assert table.ask("wifi", forget=True) == {"state": "not set up"}
    assert hub.reply() is None and not wlan.is_active
    assert list(tmp_path.glob("*wifi*")) == [] and table.ask("status")["trump"] == "hearts"


def test_the_first_format_opens(table):
    shutil.copy(SAMPLE, settings_file(table))
    table.power_cycle()
    report = table.ask("wifi")
    assert (report["state"], report["hub"], report["port"]) == ("off", "192.168.1.20", 6465)
    assert report["network"] == NETWORK.hex()
    assert report["pairing"] == keyed.Key(SECRET).fingerprint()


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff" * 40, SAMPLE.read_bytes().replace(b"off", b"on"), seal("sixfour-wifi 3 x")],
)
def test_damaged_or_later_settings_are_left_alone_until_it_is_set_up_again(table, hub, data):
    settings_file(table).write_bytes(data)
    table.power_cycle()
    table.app.panel.radio.switch(True)
    assert state(table) == "bad settings" and settings_file(table).read_bytes() == data
    hub.pair()
    assert hub.link()


def test_a_board_with_no_radio_ignores_settings(table, hub):
    hub.pair()
    table.power_off()
    plain = Table(table.folder)
    assert plain.app.panel.radio is None and state(plain) == "no radio"


def test_play_goes_on_while_an_old_page_is_read_for_the_hub(table, hub):
    for entry in ["E hearts", "E won"] * 100:
        table.app.journal.enter(entry)
    hub.pair()
    hub.link()
    hub.send(hub.sealed("history", after=0))
    table.run(30)
    table.press("N", "clubs")
    reply = hub.reply()
    assert reply["last"] == 201 and reply["page"] == table.ask("history", after=0)["page"]


def test_a_held_key_slows_the_link_but_does_not_stop_it(table, hub):
    hub.pair()
    hub.link()
    table.set_key("N", "hearts", True)
    table.run(30)
    began = table.now_ms()
    assert hub.ask("status")["last"] == 0
    assert table.now_ms() - began > 300 and table.app.pods[0].keys.lit
