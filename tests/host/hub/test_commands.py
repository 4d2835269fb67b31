"""`sixfour tables`, and other commands beside a running hub, as they are typed."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from euchre import SETTINGS, Rules
from sixfour.hub.hub import Hub
from sixfour.text.rules import rule_labels
from tests.host.web.running import Running, Simulator
from tests.support.command import SIXFOUR, sixfour
from tests.support.hub import PATIENCE_S, HubThread, eventually, request


def test_tables(transcript, data_folder):
    transcript.mask(r"(?<=/[to]/)[\w-]{22}", "SECRET")
    transcript.mask(r"(?<=127.0.0.1:)\d+", "PORT")
    transcript.mask(r'(?<="id": ")\w+', "ID")
    transcript.mask(r"(?m)(^[ ▄▀█]+\n)+", "QR CODE\n")
    transcript.mask(r"(?<=table=)\w+", "ID")
    transcript.run("tables")
    with HubThread(data_folder) as running:
        first = running.add_device()
        running.add_device().unplug()
        transcript.run("tables", "rename", "1", "Back porch")
        assert first.table.name == "Back porch"
        transcript.run("tables", "rename", "2", "back PORCH")
        transcript.run("tables")
        transcript.run("tables", "forget", "table 2")
        assert running.hub.on_show() == [first.table]
        transcript.run("tables", "--json")
        old = running.site.table_link(first.table)
        new = transcript.run("tables", "link", "back porch", "--replace").splitlines()[1]
        assert new == running.site.table_link(first.table) != old
        organisers = transcript.run("tables", "organiser").splitlines()[0]
        assert request(organisers, urlsplit(organisers).path)[0] == 303
        transcript.run("play", "--no-browser", "--new", "Kitchen")
    transcript.run("tables", "link", "kitchen")
    transcript.check()


@pytest.mark.slow
def test_watch_prints_a_line_of_json_for_each_change_with_the_fields_of_the_status(running, phone):
    with Running("watch", "--json") as watch:
        assert json.loads(watch.prints(""))["connected"] is False
        watch.prints('"connected": true')
        phone.play("E hearts")
        assert json.loads(watch.prints(""))["trump"] == "hearts"
        phone.play("E won")
        assert json.loads(watch.prints("")) == json.loads(request(running.url, "/status.json")[1])


def piped(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*SIXFOUR, *arguments], text=True, **pipes)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_watch_ends_quietly_once_its_reader_has_gone(phone, options):
    with piped("watch", *options) as watch:
        watch.stdout.readline()
        watch.stdout.close()
        phone.play("E hearts")
        assert (watch.wait(PATIENCE_S), watch.stderr.read()) == (1, "")


@pytest.mark.slow
def test_serve_goes_on_once_its_reader_has_gone():
    with piped("serve", "--web-port", "0") as serve:
        try:
            url = serve.stdout.readline().split()[1]
            assert any("No scorekeeper" in line for line in serve.stdout)
            serve.stdout.close()
            with Simulator():  # which it would announce
                eventually(lambda: json.loads(request(url, "/status.json")[1])["connected"])
        finally:
            serve.terminate()
        assert serve.stderr.read() == ""


@pytest.mark.parametrize(
    ("at_terminal", "options", "opens"),
    [(True, [], True), (False, [], False), (True, ["--no-browser"], False)],
)
def test_serve_opens_its_home_page_at_a_terminal(
    transcript, monkeypatch, at_terminal, options, opens
):
    opened = []

    async def stop(hub):
        pass

    monkeypatch.setattr(sys.stdout, "isatty", lambda: at_terminal)
    monkeypatch.setattr("sixfour.web.serve.open_browser", opened.append)
    monkeypatch.setattr("sixfour.device.discovery.pico_ports", list)
    monkeypatch.setattr(Hub, "wait", stop)
    url = transcript.run("serve", "--web-port", "0", *options).split()[1]
    assert opened == [url] * opens


@pytest.mark.slow
def test_a_running_simulator_is_found_by_commands_by_watch_and_by_serve():
    with Simulator(), Running("watch") as watch, Running("serve", "--web-port", "0") as serve:
        serve.prints("Following the game")
        assert sixfour("press", "E", "won").returncode == 0
        watch.prints("East and West 1")
        assert sixfour("status", "--table", "1").stdout.startswith("NS 0   EW 1")
        assert len(json.loads(sixfour("tables", "--json").stdout)["tables"]) == 1


@pytest.mark.slow
def test_watch_asks_which_of_several_tables_and_follows_the_one_named(running):
    running.add_device()
    running.add_device().press("E won")
    with Running("watch") as unsure, Running("watch", "--table", "2") as watch:
        unsure.prints("several tables: 'Table 1', 'Table 2'; choose one with --table")
        watch.prints("East and West 1")


def test_every_house_rule_has_a_label_of_its_own():
    assert rule_labels(Rules()) == []
    for setting in SETTINGS:
        values = [value for value in setting.choices if value != setting.default]
        labels = {tuple(rule_labels(Rules(**{setting.name: value}))) for value in values}
        assert all(len(label) == 1 for label in labels), setting.name
        assert len(labels) == (2 if setting.name == "seats" else len(values)), setting.name


def test_the_board_shows_the_rules_that_are_on(running):
    table = running.add_device().table
    running.call(table.ask("rules", set="points_to_win=11 stick_the_dealer=on seats=NES"))
    assert table.view.value.game.house_rules == ["Game to 11", "Stick the dealer", "3 players"]
    running.call(table.ask("rules", set="hands_per_game=8 seats=NESW"))
    assert table.view.value.game.house_rules == ["8 hands a game", "Stick the dealer"]
