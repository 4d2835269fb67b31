import contextlib
import errno
import shutil
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from euchre import Game, IllegalEntry, apply, enter
from scorekeeper.storage import files, recovery
from scorekeeper.storage.archive import Archive
from scorekeeper.storage.files import Files
from scorekeeper.storage.journal import Journal
from sixfour.sim.table import Table
from tests.support import games
from tests.support.keying import key_in, logged, summary
from tests.support.strategies import any_entry
from tests.support.tools import sample

SAMPLES = Path(__file__).parents[1] / "samples"


@settings(max_examples=sample(8, 100))
@given(st.integers(0, 400), st.lists(st.one_of(any_entry, any_entry, st.none()), min_size=20))
def test_replay_equals_live_play(tmp_path_factory, lead_in, entries):
    folder, source = str(tmp_path_factory.mktemp("flash")), games.entries(lead_in)
    journal, live = Journal(folder), Game()
    for entry in [next(source) for _ in range(lead_in)] + entries + [None]:
        if entry is None:
            journal = Journal(folder)
            assert journal.game.snapshot(undo=True) == live.snapshot(undo=True)
            assert not journal.found_damage
        else:
            with contextlib.suppress(IllegalEntry):
                enter(live, entry)
                journal.enter(entry)
    host, after = Game(), 0
    while page := journal.page_after(after):
        assert (page.at, page.snapshot) == (after, host.snapshot())
        for entry in page.entries:
            enter(host, entry)
        after = page.end()
    assert (after, host.snapshot(undo=True)) == (journal.last, live.snapshot(undo=True))


def test_a_log_keeps_its_id_and_another_has_its_own(tmp_path):
    first = games.fill(tmp_path / "a", 1)
    assert Journal(str(tmp_path / "a")).log_id == first.log_id
    assert games.fill(tmp_path / "b", 1).log_id != first.log_id


def test_power_up_reads_two_files_however_long_the_game(tmp_path, monkeypatch):
    journal = Journal(str(tmp_path))
    journal.enter("rules win_by_two=on points_to_win=50")
    for _ in range(300):
        journal.enter("N won")
        journal.enter("E won")
    journal.tidy()
    tried, read = set(), Files.read
    monkeypatch.setattr(Files, "read", lambda s, name, *at: tried.add(name) or read(s, name, *at))
    monkeypatch.delattr(Files, "names_in")
    game = Journal(str(tmp_path)).game
    assert (game.scores, game.undo_steps()) == ({"NS": 300, "EW": 300}, 50)
    assert {name for name in tried if (tmp_path / name).exists()} == {"head", "log/3"}


def test_memory_stays_bounded_while_the_flash_fails(tmp_path, monkeypatch):
    journal, source = games.fill(tmp_path, 1), games.entries(2)

    def fail(*arguments, **flags):
        raise OSError(errno.EIO)

    with monkeypatch.context() as patch:
        patch.setattr(Files, "write", fail)
        patch.setattr(Files, "rewrite", fail)
        for _ in range(1000):
            journal.enter(next(source))
        assert (journal.fault, len(journal._pages)) == ("failing", 8)
    journal.enter("N +1")
    journal.tidy()
    again = Journal(str(tmp_path))
    assert (again.last, again.game.snapshot(True)) == (journal.last, journal.game.snapshot(True))


def test_a_restart_while_segments_cannot_be_written_is_no_damage(tmp_path, monkeypatch):
    journal, source = games.fill(tmp_path, 1), games.entries(2)

    def full(*arguments):
        raise OSError(errno.ENOSPC)

    monkeypatch.setattr(Archive, "add_page", full)
    for _ in range(100):
        journal.enter(next(source))
    again = Journal(str(tmp_path))
    again.tidy()
    assert (again.fault, again.found_damage) == ("full", False)
    assert again.game.snapshot() == journal.game.snapshot()


def test_the_sample_of_format_1_opens_whole(tmp_path):
    """The sample was written by a release. Never change it."""
    shutil.copytree(SAMPLES / "format-1", tmp_path / "flash")
    table = Table(str(tmp_path / "flash"))
    status = table.ask("status")
    assert summary(status) == "6-3, E deals, E spades alone"
    assert status["house_rules"] == "points_to_win=11 defend_alone=on"
    assert (status["games_won"], status["undo_steps"]) == ({"NS": 4, "EW": 2}, 50)
    assert (status["log"], status["brightness"], status["set_aside"]) == ("1594a4991060", 2, 0)
    assert logged(table) == (SAMPLES / "format-1.entries").read_text().splitlines()
    assert table.ask("crash")["crash"] == "ZeroDivisionError: divide by zero\n"
    assert (
        summary(key_in(table, "N undo; N undo; N undo; power-cycle")) == "4-3, N deals, S diamonds"
    )


def test_the_sample_of_format_2_opens_whole(tmp_path):
    """Never change this one either."""
    shutil.copytree(SAMPLES / "format-2", tmp_path / "flash")
    table = Table(str(tmp_path / "flash"))
    status = table.ask("status")
    assert (summary(status), status["lone_defender"]) == ("2-1, S deals, W no trump", "N")
    assert (status["games_won"], status["undo_steps"]) == ({"NS": 4, "EW": 5}, 50)
    assert (table.ask("hello")["format"], status["set_aside"]) == (2, 0)
    assert logged(table) == (SAMPLES / "format-2.entries").read_text().splitlines()


def test_the_sample_of_format_3_opens_whole(tmp_path):
    """Nor this one."""
    shutil.copytree(SAMPLES / "format-3", tmp_path / "flash")
    table = Table(str(tmp_path / "flash"))
    status = table.ask("status")
    assert summary(status) == "2-5, E deals, W hearts"
    assert (status["scored_last"], status["undo_steps"]) == (["EW"], 50)
    assert (table.ask("hello")["format"], status["set_aside"]) == (3, 0)
    assert logged(table) == (SAMPLES / "format-3.entries").read_text().splitlines()
    assert [row.plays() for row in table.app.scorer.scoresheet().rows] == [
        "N clubs/S all5", "E spades/E alone/W all5", "out", "E won"
    ]  # fmt: skip


def test_a_boot_that_skips_old_pages_loses_no_undo_step(tmp_path):
    journal, source = Journal(str(tmp_path)), games.entries(3)
    for made, undone in ((40, 20), (30, 0), (35, 9), (20, 30)):
        script = [next(source) for _ in range(made)] + ["undo"] * undone
        for entry in [*script, f"rules points_to_win={made}"]:
            with contextlib.suppress(IllegalEntry):
                journal.enter(entry)
            assert Journal(str(tmp_path)).game.snapshot(undo=True) == journal.game.snapshot(
                undo=True
            )


def test_a_run_of_rule_changes_outgrows_a_block_and_is_quick_to_start_from(tmp_path, monkeypatch):
    journal = games.fill(tmp_path, 1)
    changes = [f"{games.EVERY_RULE} points_to_win={11 + turn % 2}" for turn in range(150)]
    for entry in changes:
        journal.enter(entry)
    journal.tidy()
    assert (tmp_path / "log" / "0").stat().st_size > 10 * files.BLOCK
    replayed = []
    monkeypatch.setattr(recovery, "apply", lambda g, e: replayed.append(e) or apply(g, e))
    table = Table(str(tmp_path))
    assert table.app.journal.game.snapshot(undo=True) == journal.game.snapshot(undo=True)
    assert len(replayed) < 4 and logged(table)[-150:] == changes
    assert table.ask("status")["set_aside"] == 0


def test_play_goes_on_while_a_page_is_being_found(tmp_path, monkeypatch):
    journal, source = Journal(str(tmp_path)), games.entries(1)
    journal.enter(games.EVERY_RULE)
    games.play(journal, 20, source)
    steps = journal.find_page(192)
    next(steps)
    monkeypatch.setattr(files, "DISK_BLOCKS", 4)
    games.play(journal, 10, source)
    assert not (tmp_path / "log" / "1").exists()
    assert len(list(steps)) > 5 and not journal.found_damage


def test_a_start_replays_little_of_a_segment_that_is_mostly_undo(tmp_path, monkeypatch):
    journal, replayed = games.fill(tmp_path, 3), []
    monkeypatch.setattr(recovery, "apply", lambda g, e: replayed.append(e) or apply(g, e))
    for entry in ["N won", "undo"] * 40 + ["undo"] * 49:
        journal.enter(entry)
        replayed.clear()
        assert Journal(str(tmp_path)).game.snapshot(undo=True) == journal.game.snapshot(undo=True)
        assert len(replayed) <= 50 + 2 * 16 + 2 * 16  # the steps, the undos, and two part pages
