"""Entries, restarts and the steps of archiving, in any order."""

import random

import pytest

from scorekeeper.storage.journal import Journal
from tests.support import games


def history(journal):
    found = []
    while page := journal.page_after(len(found)):
        assert page.at == len(found)
        found += page.entries
    return found


@pytest.mark.parametrize("most_steps", [0, 1, 4])
def test_each_entry_is_kept_once_however_the_steps_fall(tmp_path, most_steps):
    dice, source, made = random.Random(most_steps), games.entries(1), []
    journal = Journal(str(tmp_path), in_steps=True)
    while len(made) < 400:
        made.append(next(source))
        journal.enter(made[-1])
        for _ in range(dice.randint(0, most_steps)):
            journal.tidy_step()
        if dice.random() < 0.05:
            before = journal.game.snapshot(undo=True)
            journal = Journal(str(tmp_path), in_steps=True)
            assert journal.game.snapshot(undo=True) == before and not journal.found_damage
    assert history(journal) == made


def test_an_entry_leaves_a_closed_page_to_the_steps(tmp_path):
    journal = Journal(str(tmp_path), in_steps=True)
    journal.tidy()
    segment = tmp_path / "log" / "0"
    for entry in ["N clubs", "N won"] * 9:
        journal.enter(entry)
    assert b"N won" not in segment.read_bytes() and not journal.is_behind()
    journal.enter("N clubs")
    assert journal.is_behind()
    while journal.needs_archiving:
        journal.tidy_step()
    assert b"N won" in segment.read_bytes() and not journal.is_behind()
