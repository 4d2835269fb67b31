"""`sixfour serve` over HTTP. The `--lan` site is opened on loopback."""

import csv
import io
import json
import sys

import pytest
import segno

from sixfour.qr import terminal_qr
from tests.host.web.running import Running, Simulator, eventually
from tests.support.command import sixfour
from tests.support.hub import UPGRADE, HubThread, request

CHANGES = {
    "/api/names": {"names": {"N": "Mallory"}},
    "/api/seats": {"game": 1, "names": {"N": "Mallory"}},
    "/api/rename": {"name": "Zoë", "to": "Mallory"},
    "/api/merge": {"name": "Zoë", "to": "=1+1"},
}


def players(site):
    return [player["name"] for player in json.loads(request(site, "/api/players")[1])]


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """A server with its own history, and one hand in it."""
    with Simulator(home=tmp_path_factory.mktemp("sim")) as sim:
        arguments = ("--port", sim.port, "--web-port", "0", "--lan-address", "127.0.0.1")
        with Running("serve", *arguments, home=tmp_path_factory.mktemp("serve")) as serve:
            own, lan = serve.prints(r"Scoreboard: +(\S+)"), serve.prints(r"Read-only: +(\S+)")
            serve.prints("█▀▀▀▀▀█")
            serve.prints("Following the game")
            assert request(own, "/api/names", {"names": {"N": " Zoë", "E": "=1+1"}})[0] == 200
            sim.press("E hearts", "W all5")
            eventually(lambda: json.loads(request(own, "/api/stats")[1])["hands"])
            yield {"own": own, "lan": lan, "sim": sim.url}


def test_the_lan_site_shows_everything_and_changes_nothing(sites):
    for path in ("/api/stats", "/api/games", "/export.json", "/status.json"):
        assert request(sites["lan"], path) == request(sites["own"], path)
    assert request(sites["lan"], "/api/board", headers=UPGRADE)[0] == 101
    for path in ("/", "/stats"):
        assert "data-organiser" in request(sites["own"], path)[1]
        assert "data-organiser" not in request(sites["lan"], path)[1]
    for path, fields in CHANGES.items():
        assert request(sites["lan"], path, fields)[0] == 404
    assert players(sites["own"]) == ["=1+1", "Zoë"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "localhost:80@elsewhere.example"},
    ],
)
def test_other_origins_and_host_names_are_refused(sites, headers):
    for site in sites.values():
        assert request(site, "/export.csv", headers=headers)[0] == 403
        assert request(site, "/api/board", headers=UPGRADE | headers)[0] == 403
    assert request(sites["sim"], "/api/table", headers=UPGRADE | headers)[0] == 403
    for path, fields in CHANGES.items():
        assert request(sites["own"], path, fields, headers)[0] == 403
    assert players(sites["own"]) == ["=1+1", "Zoë"]


def test_localhost_is_the_same_site(sites):
    headers = {"Host": "localhost:8064", "Origin": "http://localhost:8064"}
    assert request(sites["own"], "/", headers=headers)[0] == 200


@pytest.mark.parametrize(
    ("path", "fields", "complaint"),
    [
        ("/api/names", b"\xff[", "a JSON object"),
        ("/api/names", b"[" * 4000, "expected"),
        ("/api/names", {"names": ["Ann"]}, "$.names"),
        ("/api/names", {"names": {"N": 7}}, "`str`"),
        ("/api/names", {"names": {"Q": "Ann"}}, "not a seat"),
        ("/api/names", {"names": {"N": "\ud800"}}, "expected"),
        ("/api/names", {"names": {"S": "ZOË"}}, "two seats"),
        ("/api/seats", {"game": True, "names": {}}, "$.game"),
        ("/api/seats", {"game": 10**30, "names": {}}, "no game"),
        ("/api/seats", {"game": 10**30, "names": {}, "stamp": "a"}, "larger than any"),
        ("/api/rename", {"name": "Nobody", "to": "Ann"}, "no player"),
        ("/api/draw", {"names": {"N": "Ann", "E": "Raj", "S": "Zoë", "W": " "}}, "four players"),
        ("/api/games?before=1x", None, "$.before"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_are_told_why(sites, path, fields, complaint):
    status, text = request(sites["own"], path, fields)
    assert status == 400 and complaint in json.loads(text)["error"]


def test_a_huge_request_is_refused(sites):
    assert request(sites["own"], "/api/names", b" " * 5000)[0] == 413


def test_a_garbled_request_is_refused_with_no_traceback(sites):
    assert request(sites["own"], "/", headers={"Cookie": "a" * 9000})[0] == 400


def test_the_export_keeps_names_as_text(sites):
    text = request(sites["own"], "/export.csv")[1]
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert text[0] == "\ufeff" and (row["north"], row["maker_name"]) == ("Zoë", "'=1+1")
    assert row["time"], "a hand that was watched has a time"


def test_the_qr_code_is_segnos_matrix():
    url = "http://127.0.0.1:8064/"
    lines = terminal_qr(url, ascii_only=False).plain.split("\n")[:-1]
    drawn = [[int(char in dark) for char in line] for line in lines for dark in ("▀█", "▄█")]
    assert drawn[:-1] == [list(row) for row in segno.make_qr(url).matrix_iter(border=4)]
    assert terminal_qr(url, ascii_only=True).plain.isascii()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_site_follows_a_change_of_address(data_folder, monkeypatch):
    addresses = ["127.0.0.2"]
    monkeypatch.setattr("sixfour.web.site.lan_address", lambda typed: typed or addresses[-1])
    monkeypatch.setattr("sixfour.web.site.is_own_address", lambda address: address in addresses)
    monkeypatch.setattr("sixfour.web.site.ADDRESS_CHECK_S", 0.02)
    with HubThread(data_folder, view=True, lan_address=None) as running:
        addresses[0] = "127.0.0.3"
        eventually(lambda: "127.0.0.3" in running.site.lan_url)
        assert request(running.site.lan_url, "/")[0] == 200


def test_what_could_never_be_a_port_ends_the_command():
    done = sixfour("serve", "--port", "nonsense://", "--web-port", "0")
    assert done.returncode == 2 and "is not a port" in done.stderr
