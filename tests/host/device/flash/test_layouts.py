"""`sixfour flash --layout`, and what the command prints."""

import shutil

import pytest

from sixfour import layouts
from sixfour.device.doctor import Verdict, examine
from sixfour.device.flash import install, origin
from sixfour.errors import UserError
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, firmware
from tests.support.micropython import ROOT
from tests.support.unix_pico import QUIET

TWO_PODS = layouts.built_in_text("two-pods")
OWN_DISPLAY = TWO_PODS.replace(
    'seats = "NS"', 'seats = "NS"\ndisplay = { part = "own", class = "mine.Oled" }'
)


@pytest.mark.slow
def test_a_layout_is_installed_and_an_upgrade_keeps_it_and_the_extras(pico, transcript):
    transcript.mask(pico.port, "PORT")
    transcript.mask(str(ROOT), "CHECKOUT")
    transcript.mask(r"\d+\.\d+\.\d+(-\w+)?", "VERSION")
    transcript.mask(r"\d+ (modules|KB)", r"N \1")
    pico.write("/extras.py", b"def on_event(event, game): pass")
    transcript.run("flash", "--port", pico.port, "--layout", "buttons")
    transcript.run("flash", "--port", pico.port)
    transcript.run("doctor", "--port", pico.port)
    transcript.check()
    assert_same_game(pico)
    pico.tap("N", "won")
    assert ask(pico, "status")["scores"] == {"NS": 1, "EW": 2}


def test_a_bad_layout_is_refused_before_the_board_is_touched(pico, tmp_path, transcript):
    (tmp_path / "mine.toml").write_text(TWO_PODS.replace("stb = 6", "stb = 2"))
    transcript.mask(pico.port, "PORT")
    for name in (tmp_path / "mine.toml", "three-pods"):
        transcript.run("flash", "--port", pico.port, "--layout", name)
    transcript.check()
    assert pico.value("board.restarts") == 0


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        (None, "has no mine.py"),
        pytest.param(b"class OLED: pass", "can't import name Oled", marks=pytest.mark.slow),
    ],
)
def test_a_class_that_the_board_lacks_changes_nothing(pico, module, cause):
    if module:
        pico.write("/mine.py", module)
    before = pico.files()
    with pytest.raises(UserError, match=cause):
        install.flash(firmware(), pico.port, QUIET, new_layout=layouts.parse(OWN_DISPLAY))
    assert pico.files() == before


@pytest.mark.slow
def test_a_damaged_layout_is_named_and_can_be_replaced(pico, impatient, monkeypatch):
    pico.write("/sixfour.layout", b'{"version": 1, "po')
    pico.power_cycle()
    [finding] = [each for each in examine(pico.port) if each.subject == "layout"]
    assert finding.verdict is Verdict.FAULT and "--layout" in finding.detail
    monkeypatch.setattr("sixfour.device.link.REPLY_WAIT_S", 1.5)
    monkeypatch.setattr("sixfour.device.flash.locate._RESTART_WAIT_S", 20)
    with pytest.raises(UserError, match="--layout"):
        install.flash(firmware(), pico.port, QUIET)
    install.flash(firmware(), pico.port, QUIET, new_layout=layouts.load("four-pods"))
    assert_same_game(pico)


def test_flash_says_when_a_checkouts_edits_are_left_out(tmp_path, monkeypatch):
    for name in ("engine", "firmware"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(tmp_path / "firmware")
    assert len(origin.describe()) == 1
    (tmp_path / "firmware/scorekeeper/app.py").write_text("")
    assert "left out, in firmware/scorekeeper/app.py. To" in origin.describe()[1]
