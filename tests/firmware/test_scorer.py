"""The table's logic by itself, as a phone table uses it."""

import json
import subprocess
import sys

import pytest

from euchre import Entry, IllegalEntry
from scorekeeper.guards import JUST_UNDONE
from scorekeeper.scorer import Scorer, keys_for
from scorekeeper.storage.journal import Journal

WHOLE_GAME = """
import json, sys
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal

scorer, events = Scorer(Journal(sys.argv[1])), []
scorer.listeners.append(events.append)
while not scorer.game.winner:
    scorer.press("E", "hearts")
    scorer.tick(60_000)
    scorer.press("W", "all5")
print(json.dumps([scorer.game.scores, len(events), events[-1].game_ended, list(sys.modules)]))
"""


@pytest.fixture
def scorer(tmp_path):
    return Scorer(Journal(str(tmp_path / "log")))


def test_a_whole_game_with_no_pod_pin_or_chip(tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", WHOLE_GAME, tmp_path / "log"])
    *result, modules = json.loads(printed)
    assert result == [{"NS": 0, "EW": 10}, 10, True]
    hardware = ("scorekeeper.pods", "scorekeeper.app", "scorekeeper.pico", "sixfour", "machine")
    assert [name for name in modules if name.startswith(hardware)] == []


def test_two_phones_that_both_undo(scorer):
    scorer.enter("N won")
    scorer.enter("N won")
    scorer.enter("undo", by="a phone")
    with pytest.raises(IllegalEntry, match=JUST_UNDONE):
        scorer.enter("undo", by="another")


def test_a_new_rule_that_stays_as_it_was_is_not_logged(scorer):
    event = scorer.set_rules("laps=off win_by_two=off points_to_win=5")
    assert event.entry.text == "rules points_to_win=5 win_by_two=off"


@pytest.mark.parametrize(
    "text", ["S clubs", "S no trump", "S alone", "S won", "S all5", "S deals", "pass", "undo"]
)
def test_the_keys_for_an_entry_make_it(scorer, text):
    scorer.set_rules("no_trump=on")
    scorer.enter("N +1")
    seat, key, hold = keys_for(Entry(text))
    assert scorer.press(seat or "W", key, hold).entry.text == text
