"""The journal on a computer's disk, where the simulator and phone tables keep it."""

import errno
import itertools
import os
import resource
import shutil
import signal

import pytest

from scorekeeper.storage import files
from scorekeeper.storage.journal import Journal
from tests.support import games


def state(journal):
    return journal.game.snapshot(undo=True), journal.last


@pytest.mark.parametrize("longest_file", [0, 40, 300])
def test_a_failed_write_leaves_what_was_saved(tmp_path, longest_file):
    journal = Journal(str(tmp_path))
    for entry in ["E +1", "E -1"] * 20 + ["N +1"] * 7:
        journal.enter(entry)
    saved = state(journal)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (longest_file, limits[1]))
    try:
        journal.enter("E won")
        saved = saved if journal.fault else state(journal)  # the head may fit, and not the segment
        journal.tidy()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    again = Journal(str(tmp_path))
    assert journal.fault == "failing" and not again.found_damage
    assert state(again) == saved and again.game.scores["NS"] == 7


def test_a_process_that_is_killed_as_any_file_opens_or_moves_loses_nothing(tmp_path, monkeypatch):
    folder, copies = tmp_path / "table", []
    journal, source = Journal(str(folder)), games.entries(1)
    for entry in itertools.islice(source, 188):
        journal.enter(entry)

    def then_copy(call):
        def watched(*arguments):
            result = call(*arguments)
            if arguments[1] != "rb":
                copies.append(shutil.copytree(folder, tmp_path / str(next(numbers))))
            return result

        return watched

    numbers = itertools.count()
    monkeypatch.setattr(files, "open", then_copy(open), raising=False)
    monkeypatch.setattr(os, "replace", then_copy(os.replace))
    for entry in [*itertools.islice(source, 6), "rules laps=on"]:
        before = state(journal)
        journal.enter(entry)
        shown = len(copies)
        journal.tidy()
        for index, copy in enumerate(copies):
            again = Journal(str(copy))
            assert state(again) == state(journal) or (state(again) == before and index < shown - 1)
            assert not again.found_damage
        copies.clear()
    assert next(numbers) >= 20


def test_a_file_that_windows_has_locked_for_a_moment_is_still_saved(tmp_path, monkeypatch):
    journal, replace, refusals = games.fill(tmp_path, 1), os.replace, [1, 2]

    def locked(source, target):
        if refusals and refusals.pop():
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", locked)
    journal.enter("N +1")
    assert not refusals and state(Journal(str(tmp_path))) == state(journal)


@pytest.mark.slow
def test_the_log_keeps_to_its_room_counted_in_real_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "DISK_BLOCKS", 8)
    journal = Journal(str(tmp_path))
    journal.enter(games.EVERY_RULE)
    games.play(journal, 60, games.entries(1))
    blocks = [-(-path.stat().st_size // files.BLOCK) for path in (tmp_path / "log").iterdir()]
    assert max(blocks) == 2 and 4 <= sum(blocks) <= 8
    assert journal.page_after(0).at > 0 and state(Journal(str(tmp_path))) == state(journal)
