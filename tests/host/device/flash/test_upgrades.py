"""`sixfour flash` between release 1.0.0 and this one, each with its own tool, on real littlefs."""

import dataclasses
import functools

import pytest

from scorekeeper import VERSION, boards
from sixfour import history
from sixfour.device.flash import install
from sixfour.errors import UserError
from tests.support import released
from tests.support.command import sixfour
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, await_restart, firmware
from tests.support.unix_pico import QUIET, UnixPico

pytestmark = pytest.mark.slow

# By the journal that the board is running, which is the old release's.
FILL = """
journal = sys.modules["scorekeeper.journal"].Journal("/sixfour")
while not journal.fault:
    for entry in ("E hearts", "W won", "N clubs", "N all5"):
        journal.enter(entry)
    journal.tidy()
"""


def flash_the_old_release(pico):
    done = released.sixfour("flash", "--port", pico.port)
    assert done.returncode == 0, done.stderr
    assert ask(pico, "hello")["firmware"] == "1.0.0"


@functools.cache
def old_board():
    with UnixPico() as pico:
        flash_the_old_release(pico)
        for seat, key in (("E", "clubs"), ("W", "all5"), ("N", "hearts")):
            ask(pico, "press", seat=seat, key=key)
        return pico.image()


def test_an_upgrade_syncs_and_keeps_the_game_and_a_cut_leaves_either_release(tmp_path):
    (tmp_path / "flash").write_bytes(old_board())
    with UnixPico(tmp_path / "flash") as pico:
        pico.run("board.cuts = board.flash.record_cuts()")
        done = sixfour("flash", "--port", pico.port)
        assert done.returncode == 0 and "another main.py" not in done.stdout
        assert_same_game(pico)
        assert ask(pico, "status")["brightness"] == 1
        with history.Database() as db:
            assert len(history.list_games(db)) == 1
        assert sorted(pico.value("os.listdir('/firmware')")) == [firmware().name, "current"]

        seen = set()
        for cut in range(0, pico.value("len(board.cuts)"), 3):
            pico.run(f"FlashChip(board.cuts[{cut}]).mount('/cut')")
            stage = tuple(
                pico.value(f"open('/cut/{name}').read()")
                for name in ("main.py", "firmware/current")
            )
            if stage not in seen:
                seen.add(stage)
                pico.run(f"board.flash = FlashChip(board.cuts[{cut}])")
                pico.power_cycle()
                assert ask(pico, "hello")["build"] == stage[1]
                assert_same_game(pico)
        assert len(seen) == 3


def test_a_downgrade_keeps_a_game_that_uses_nothing_new(pico):
    flash_the_old_release(pico)
    assert_same_game(pico)


def test_a_downgrade_sets_aside_a_game_with_a_new_rule(pico):
    ask(pico, "rules", set="laps=on")
    assert ask(pico, "hello")["format"] == 2
    flash_the_old_release(pico)
    status = ask(pico, "status")
    assert (status["scores"], status["set_aside"]) == ({"NS": 0, "EW": 0}, 2)


def test_a_pico_w_that_the_old_release_filled_is_upgraded_and_saves_again():
    with UnixPico(board=boards.PICO_W) as pico:
        flash_the_old_release(pico)
        pico.run(FILL)
        pico.power_cycle()
        before, restarts = ask(pico, "status"), pico.value("board.restarts")
        segments = pico.value("len(os.listdir('/sixfour/log'))")
        with pytest.raises(UserError, match="add --yes"):
            install.flash(firmware(), pico.port, QUIET)
        assert pico.value("len(os.listdir('/sixfour/log'))") == segments
        await_restart(pico, restarts)

        said = []
        install.flash(firmware(), pico.port, dataclasses.replace(QUIET, say=said.append), True)
        assert "Dropping the oldest" in "".join(said)
        assert pico.value("len(os.listdir('/sixfour/log'))") >= segments - firmware().blocks - 4
        assert ask(pico, "hello")["firmware"] == VERSION
        assert ask(pico, "status")["snapshot"] == before["snapshot"]
        for turn in range(20):
            ask(pico, "enter", entry="N -1" if turn % 2 else "N +1")
        status = ask(pico, "status")
        assert (status["storage"], status["set_aside"]) == ("ok", 0)


def test_a_later_releases_log_is_not_set_aside_without_a_warning(pico):
    ask(pico, "hello")
    pico.run("sys.modules['scorekeeper.storage.journal'].Journal.format = 99")
    done = sixfour("flash", "--port", pico.port)
    assert done.returncode == 2 and "set it aside" in done.stderr and "--yes" in done.stderr
    assert pico.value("board.restarts") == 0


def test_a_history_that_cannot_be_opened_does_not_stop_a_flash(pico, data_folder):
    (data_folder / "history.sqlite3").mkdir(parents=True)
    done = sixfour("flash", "--port", pico.port)
    assert done.returncode == 0 and "could not be synced" in done.stdout
    assert_same_game(pico)
