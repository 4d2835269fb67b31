"""A table's lasting id, its name and its secret."""

import json
import shutil
import stat
import sys
from pathlib import Path

import pytest

from sixfour.errors import SixfourError, UserError
from sixfour.hub import registry
from sixfour.hub.registry import Identity, Registry
from sixfour.tables import Kind, table_named
from tests.support.hub import HubThread, eventually

SAMPLE = Path(__file__).parent / "samples" / "tables-1.json"


@pytest.mark.parametrize(
    ("first", "later", "same"),
    [
        (Identity("d1", "d1", "a", "COM3"), Identity("d1", "d1", "wiped", "COM4"), True),
        (Identity("d1", "d1", "a", "COM3"), Identity("d1", None, "a", "192.168.1.9"), True),
        (Identity("d1", "d1", "a", "COM3"), Identity("d2", "d2", "a", "COM3"), False),
        # The first release, which has no id: wiped, swapped, then updated.
        (Identity(None, "d1", "a", "COM3"), Identity(None, "d1", "wiped", "COM4"), True),
        (Identity(None, "d1", "a", "COM3"), Identity(None, "d2", "b", "COM3"), False),
        (Identity(None, "d1", "a", "COM3"), Identity("d1", "d1", "a", "COM3"), True),
        # The same, on a port with no serial number.
        (Identity(None, None, "a", "COM3"), Identity(None, None, "a", "COM4"), True),
        (Identity(None, None, "a", "COM3"), Identity(None, None, "wiped", "COM3"), True),
        (Identity(None, None, "a", "COM3"), Identity(None, None, "b", "COM4"), False),
        (Identity(None, None, "a", "COM3"), Identity("d1", None, "a", "COM3"), True),
    ],
)
def test_whether_it_is_the_same_table(data_folder, first, later, same):
    ids = [Registry(data_folder).recognise(seen, Kind.USB, set()).id for seen in (first, later)]
    assert (ids[0] == ids[1]) == same


def test_a_name_id_and_link_outlast_a_restart_and_a_wiped_log(data_folder):
    with HubThread(data_folder) as running:
        device = running.add_device()
        running.call(lambda: running.hub.rename(device.table, "Kitchen"))
    shutil.rmtree(device.sim.folder)
    with HubThread(data_folder) as running:
        assert running.hub.on_show() == []
        before, after = device.table, running.add_device().table
    assert (after.id, after.name, after.secret) == (before.id, "Kitchen", before.secret)
    assert after.state.log != before.state.log and len(after.secret) >= 22


def test_two_boards_that_were_made_with_one_id_are_two_tables(data_folder):
    known = Registry(data_folder)
    first = known.recognise(Identity("ff", "ff", "a", "COM3"), Kind.USB, set()).id
    second = known.recognise(Identity("ff", "ff", "b", "COM4"), Kind.USB, {first}).id
    assert known.recognise(Identity("ff", "ff", "b", "COM3"), Kind.USB, set()).id == second != first


def test_a_device_on_usb_and_wifi_is_one_table_until_both_have_gone(running):
    radio = running.add_device(Kind.WIFI)
    cable = running.add_device(Kind.USB, radio.sim)
    assert running.hub.on_show() == [cable.table] == [radio.table]
    running.call(cable.table.ask("press", seat="N", key="hearts"))
    assert "press" in cable.asked and "press" not in radio.asked
    cable.unplug()
    assert (radio.table.kind, radio.table.state.gone) == (Kind.WIFI, None)
    radio.unplug()
    assert radio.table.state.gone


def test_a_running_hub_takes_up_another_processs_change(running, data_folder):
    table = running.add_device().table
    Registry(data_folder).rename(table.id, "Porch")
    eventually(lambda: table.view.value.table.name == "Porch")


def test_tables_are_found_as_people_type_them(data_folder):
    known = Registry(data_folder)
    first, second = known.add(Kind.PHONE), known.add(Kind.PHONE, "  Zoe\u0308's   porch ")
    assert (first.name, second.name) == ("Table 1", "Zoë's porch")
    assert table_named(" 1", known.tables) == table_named("TABLE  1", known.tables) == first
    assert table_named("ZOË'S PORCH", known.tables) == second
    with pytest.raises(UserError, match="choose from 'Table 1', 'Zoë's porch'"):
        table_named("2", known.tables)


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\x1b[2J", "\ud800", "TABLE 1"])
def test_a_bad_name_changes_nothing(data_folder, name):
    known = Registry(data_folder)
    _, second = known.add(Kind.PHONE), known.add(Kind.PHONE)
    with pytest.raises(UserError):
        known.rename(second.id, name)
    assert [each.name for each in Registry(data_folder).tables] == ["Table 1", "Table 2"]


def test_there_is_a_limit_to_the_tables(data_folder, monkeypatch):
    monkeypatch.setattr(registry, "MOST_TABLES", 1)
    known = Registry(data_folder)
    known.add(Kind.PHONE)
    with pytest.raises(UserError, match="at most 1 tables"):
        known.add(Kind.PHONE)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_their_owner_can_read_the_secrets(running, data_folder):
    running.add_device()
    files = [data_folder / "hub", *(data_folder / "hub").rglob("*.json")]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o700, 0o600, 0o600]


def test_the_sample_opens(data_folder):
    (data_folder / "hub").mkdir(parents=True)
    shutil.copy(SAMPLE, data_folder / "hub" / "tables.json")
    known = Registry(data_folder)
    kitchen = known.recognise(Identity("e66038b713849d31", None, "new", "COM9"), Kind.USB, set())
    assert (kitchen.name, kitchen.secret) == ("Kitchen", "sample-secret-kitchen0")
    assert [(each.id, each.kind) for each in known.tables] == [
        ("0a1b2c3d", Kind.USB),
        ("4e5f6a7b", Kind.PHONE),
    ]


ONE_TABLE = """{"version": 1, "organiser_secret": "",
    "tables": [{"id": "%s", "name": "Porch", "kind": "phone", "secret": "%s"}]}"""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "left as it was"),
        ('{"version": 1}', "left as it was"),
        ('{"version": 2}', "newer"),
        pytest.param('{"a":' + "[" * 100_000, "left as it was", id="deeply nested"),
        pytest.param(ONE_TABLE % ("../1", "key"), r"tables\[0\]\.id", id="an id that is a path"),
        pytest.param(ONE_TABLE % ("1", ""), r"tables\[0\]\.secret", id="an empty secret"),
    ],
)
def test_a_damaged_or_newer_file_is_left_alone(data_folder, text, complaint):
    path = data_folder / "hub" / "tables.json"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    with pytest.raises(SixfourError, match=complaint):
        Registry(data_folder)
    assert path.read_text() == text


def test_on_a_full_disk_a_device_is_still_followed_and_no_link_is_falsely_replaced(
    running, monkeypatch
):
    def full(path, data):
        raise OSError("No space left on device")

    first = running.add_device().table
    secret = first.secret
    monkeypatch.setattr(registry, "write_private", full)
    assert running.add_device().table.name == "Table 2"
    with pytest.raises(SixfourError, match="No space"):
        running.call(lambda: running.hub.replace_secret(first))
    running.call(running.hub.reload)
    saved = json.loads(running.hub.registry.path.read_text())["tables"][0]["secret"]
    assert first.secret == running.hub.registry.tables[0].secret == saved == secret
