import json
import re
import signal
import socket
import sys
import urllib.request
from pathlib import Path

import pytest

from sixfour.errors import UserError
from sixfour.sim.report import LARGEST_SCRIPT, play_file
from tests.host.web.running import Running, Simulator, eventually
from tests.support.command import sixfour

LONE_MARCH = "# Zoë's loner\r\nE ♥\r\n+1 E alone\r\nW all5\r\n"


def test_a_script_on_standard_input_gives_one_json_object_and_keeps_nothing(data_folder):
    done = sixfour("sim", "--script", "-", "--json", stdin=LONE_MARCH)
    result = json.loads(done.stdout)
    assert (done.returncode, result["scores"], result["dealer"]) == (0, {"NS": 0, "EW": 4}, "E")
    assert result["pods"]["N"]["digits"][7] == 0b1100110
    assert not data_folder.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_script_is_read_by_its_byte_order_mark(tmp_path, encoding):
    (tmp_path / "script").write_bytes(("\ufeff" + LONE_MARCH).encode(encoding))
    assert play_file(str(tmp_path / "script"))["scores"] == {"NS": 0, "EW": 4}


def test_the_manuals_script_prints_what_the_manual_shows(transcript, tmp_path):
    page = (Path(__file__).parents[3] / "docs/building/simulator.md").read_text(encoding="utf-8")
    steps, shown = re.findall(r"```(?:text|console\n\$[^\n]*)\n(.*?)```", page, re.DOTALL)
    (tmp_path / "evening.txt").write_text(steps)
    assert transcript.run("sim", "--script", tmp_path / "evening.txt") == shown


def test_what_scripts_print(transcript, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("evening.txt").write_bytes("E hearts # Zoë’s call\nE all5\nN clubs".encode("cp1252"))
    Path("south.txt").write_text("E hearts\nS won\n")
    Path("three.txt").write_text("E hearts\nrules seats=NES\n")
    Path("typo.txt").write_text("E hearts\nE trumps\n")
    for arguments in (
        "--script evening.txt",
        "--script evening.txt --encoding cp1250 --layout two-pods",
        "--script evening.txt --encoding cp1252 --layout buttons",
        "--script evening.txt --encoding utf-8",
        "--script south.txt --layout two-pods",
        "--script three.txt --layout two-pods",
        "--script typo.txt --json",
        "--json",
        "--encoding utf-8",
        "--demo --layout two-pods",
        "--layout three-pods",
    ):
        transcript.run("sim", *arguments.split())
    transcript.check()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (None, "cannot read"),
        (b"#" * (LARGEST_SCRIPT + 1), "the limit is 1 MB"),
        (b"N won\n\xff\x00", "not text"),
    ],
    ids=["missing", "huge", "binary"],
)
def test_a_file_that_is_no_script_is_refused(tmp_path, data, complaint):
    if data:
        (tmp_path / "script").write_bytes(data)
    with pytest.raises(UserError, match=complaint):
        play_file(str(tmp_path / "script"))


@pytest.mark.slow
def test_the_flash_is_kept_between_runs_and_never_shared():
    with Simulator() as first:
        first.press("E hearts", "W all5")
        with Simulator() as second:
            assert second.ask("status")["scores"] == {"NS": 0, "EW": 0}
        first.process.send_signal(signal.SIGINT)
        first.process.wait()
    with Simulator() as again:
        assert again.ask("status")["scores"] == {"NS": 0, "EW": 2}
    assert first.flash == again.flash != second.flash


@pytest.mark.slow
def test_a_taken_port_is_no_failure_and_the_browser_is_sent_to_the_free_one(tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; open(sys.argv[0] + '.url', 'w').write(sys.argv[1])")
    opened, env = tmp_path / "browser.py.url", {"BROWSER": f"{sys.executable} {browser} %s"}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        number = str(taken.getsockname()[1])
        with Running("sim", "--web-port", number, env=env) as sim:
            url = sim.prints(r"Virtual table: +(\S+)")
            assert eventually(lambda: opened.exists() and opened.read_text()) == url
            assert b"Two presses a hand" in urllib.request.urlopen(url).read()


@pytest.mark.slow
def test_the_demo_leaves_the_users_files_alone(data_folder):
    with Simulator("--demo", "--no-browser") as sim:
        sim.press("E hearts", "W all5")
        eventually(lambda: json.load(urllib.request.urlopen(sim.url + "api/stats"))["hands"])
    assert not data_folder.exists()


@pytest.mark.slow
def test_a_data_folder_that_cannot_be_made_is_explained(data_folder):
    data_folder.write_text("in the way")
    done = sixfour("sim", "--no-browser")
    assert done.returncode == 1 and "SIXFOUR_HOME" in done.stderr
