"""The rules page, as its forms are sent."""

import html
import re
from urllib.parse import urlencode

import pytest
from msgspec.structs import replace

from euchre import SETTINGS, Rules
from euchre.presets import PRESETS
from euchre.settings import value_text
from sixfour.text.rules import GROUPS, meaning
from tests.host.web.phone.client import Client


def page(phone, was=None):
    status, text = phone.send("rules" + ("" if was is None else "?" + urlencode({"was": was})))
    assert status == 200
    return html.unescape(text)


def rules_of(table):
    return str(table.state.game.rules)


def test_every_setting_is_there_once_with_its_sentence(phone):
    listed = [name for group in GROUPS.values() for name in group]
    assert sorted(listed) == sorted(setting.name for setting in SETTINGS)
    text = page(phone)
    assert [name for name in listed if meaning(name) not in text] == []
    assert "left of the loner (loner’s left)" in text


@pytest.mark.parametrize(("name", "sets"), [(name, sets) for name, _, sets in PRESETS])
def test_a_preset_replaces_all_but_the_seats(phone, table, name, sets):
    phone.submit("rules", set="seats=NS win_by_two=on")
    assert f'value="{name}"' in page(phone)
    assert phone.submit("rules", preset=name)[0] == 303
    assert table.state.game.rules == Rules(seats="NS").amend(sets)


def test_a_form_left_open_changes_only_what_was_changed_in_it(phone, table):
    phone.submit("rules", set="laps=on stick_the_dealer=on points_to_win=11")
    phone.submit("rules", shown="laps=on", points_to_win=10, slams="on")
    assert rules_of(table) == "points_to_win=11 stick_the_dealer=on slams=on"


def test_every_setting_can_change_at_once(phone, table):
    form = {each.name: value_text(each.choices[-1]) for each in SETTINGS}
    assert phone.submit("rules", shown="", **form)[0] == 303
    assert table.state.game.rules == Rules(**form)
    assert phone.submit("rules", preset="standard")[0] == 303
    assert rules_of(table) == "seats=SW"


def test_a_goal_already_reached_says_what_will_happen_on_every_phone(phone):
    phone.play(*["E hearts", "E all5"] * 3)
    phone.submit("rules", set="points_to_win=5")
    for text in (page(phone, was=""), phone.view()["news"]):
        assert "East and West already have 6. The game ends at the next score" in text
    assert 'value="points_to_win=10">Change it back' in page(phone, was="")
    assert phone.play("N clubs", "N won")["game"]["winner"] == "EW"


def test_new_seats_clear_a_score_only_once_that_score_is_agreed(phone, table):
    phone.play("E all5")
    status, text = phone.submit("rules", set="seats=NS")
    assert (status, "cleared, for good" in text, rules_of(table)) == (200, True, "")
    agreed = re.search(r'name="agreed_at" value="(\d+)"', text)[1]
    phone.play("N clubs")
    assert phone.submit("rules", set="seats=NS", agreed_at=agreed)[0] == 200
    assert phone.submit("rules", set="seats=NS", agreed_at=table.state.last)[0] == 303
    assert rules_of(table) == "seats=NS"


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"points_to_win": "0", "laps": "on"}, "1 to 50"),
        ({"preset": "texas"}, "no preset"),
        ({"set": "cheating=on"}, "no rule"),
    ],
)
def test_a_bad_form_names_its_cause_and_changes_nothing(phone, table, form, cause):
    status, text = phone.submit("rules", **form)
    assert (status, cause in text, table.state.last) == (400, True, 0)


def test_a_devices_rules_are_set_the_same_way(running):
    device = running.add_device()
    Client(running, device.table).submit("rules", preset="michigan")
    assert device.ask("status")["house_rules"] == "stick_the_dealer=on"


def test_the_first_firmware_is_offered_only_what_it_knows(running):
    table = running.add_device().table
    table.hello = replace(table.hello, device=None)
    phone = Client(running, table)
    disabled = re.findall(r'name="(\w+)"[^>]* disabled', page(phone))
    assert sorted(disabled) == sorted(["preset"] + [s.name for s in SETTINGS if s.since > 1])
    view = phone.view()
    assert (view["keys"], "sixfour flash" in view["no_keys"]) == ([], True)


def test_rules_saved_with_the_table_off_come_back_as_they_were_chosen(running):
    device = running.add_device()
    phone = Client(running, device.table)
    device.unplug()
    status, text = phone.submit("rules", shown="", points_to_win="11")
    assert (status, "Not saved" in text, "The game" in text) == (503, True, True)
    assert '<option value="11" selected>' in text and 'name="shown" value=""' in text
