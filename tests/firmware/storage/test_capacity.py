"""How much the journal holds on real littlefs, and what it does when that is full."""

import json
from pathlib import Path

import pytest

from scorekeeper import boards
from scorekeeper.storage.archive import SPARE_BLOCKS
from tests.support import games, micropython
from tests.support.flashed import firmware
from tests.support.tools import sample

PROGRAM = Path(__file__).parents[1] / "on_micropython" / "capacity.py"


def run(*arguments, stdin=""):
    return json.loads(micropython.run(PROGRAM, *arguments, stdin=stdin, heap="32M", timeout=3000))


def many_games(board, count, rules="rules points_to_win=10"):
    found = run("many_games", board.name, firmware().blocks + 2, count, sample(3, 1), stdin=rules)
    print(board.name, found)
    assert found["cuts"] > 5 and found["free"] >= firmware().blocks
    return found


def test_the_spare_blocks_hold_a_second_copy_of_the_firmware():
    assert firmware().blocks < SPARE_BLOCKS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "held"),
    [(boards.PICO, 1850), (boards.PICO_W, 900), (boards.PICO_2, 4650), (boards.PICO_2_W, 3750)],
    ids=lambda value: getattr(value, "name", ""),
)
def test_five_thousand_games_leave_each_board_saving_through_cuts_as_it_makes_room(board, held):
    assert many_games(board, 5000)["games"] >= held


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "held"),
    [(boards.PICO, 500), (boards.PICO_W, 450)],
    ids=lambda value: getattr(value, "name", ""),
)
def test_with_every_rule_on_a_board_still_holds_hundreds_of_games(board, held):
    # A slam counts as two games won, so count by the records that the longest games take.
    assert many_games(board, board.blocks * 4, games.EVERY_RULE)["records"] >= held * 27


@pytest.mark.slow
def test_the_oldest_history_makes_way_when_other_files_fill_the_flash():
    found = run("crowded_out")
    assert found["oldest"] > 0 and found["cuts"] > 10


def test_the_score_is_kept_with_no_history_left_to_drop():
    assert run("no_history_to_drop") == "full"


@pytest.mark.parametrize(("fault", "word"), [("full", "FULL"), ("failing", "FAULt")])
def test_play_goes_on_when_the_flash_is_full_or_failing(fault, word):
    assert run("play_through", fault) == {
        "screens": ["FLASH", word, "2*__  0"],
        "points": [1] * 8,
        "storage": fault,
        "cured": "ok",
        "after": "1-2, S deals",
        "oldest": 0,
    }
