"""All that the history's commands print. The files' commands are in `transfer/`."""

import shutil
from functools import partial

import pytest

from sixfour import history
from tests.host.history.desk import lone_marches
from tests.host.history.evening import FIRST_GAME, SAMPLES, play_evening

pytestmark = pytest.mark.usefixtures("desk_on_the_port")


@pytest.fixture(autouse=True)
def _the_same_evening(monkeypatch, clock, move_to):
    move_to("EST5")
    clock.now = 1_800_061_200  # 20:00 on 15 January 2027
    monkeypatch.setattr(history, "Database", partial(history.Database, clock=clock))


def run_each(transcript, commands):
    for command in commands.split(";"):
        transcript.run(*command.split())


def test_syncing_and_naming(transcript, desk):
    transcript.mask(r'"log": "\w+"', '"log": "LOG"')
    run_each(transcript, "games; players; stats; corrections")
    desk.enter(lone_marches("N", 6))
    run_each(transcript, "sync; sync; sync --json; name --games 1-2 N=Ann S=Cy")
    run_each(transcript, "name N=Ann E=Bob S=Cy W=Zoë")
    desk.enter(",".join(FIRST_GAME[:3]))
    run_each(transcript, "name W=Di; corrections undo; name --this-hand E=Raj")
    run_each(transcript, "name --this-hand --from-hand 2 E=Raj; name --this-game N=Anne")
    run_each(transcript, "name --next E=Cy S=Bob; name --games 3 --from-hand 3 S=Flo; games 3")
    run_each(transcript, "players; players rename Raj Ann; players rename Raj Rajesh")
    run_each(transcript, "players merge Anne Ann; players merge Ann Cy; players --json")
    transcript.check()


def test_games_and_statistics(transcript, db, desk):
    transcript.mask(r'"log": "\w+"', '"log": "LOG"')
    play_evening(db, desk)
    run_each(transcript, "games; games 1; games --player zoë --limit 1 --json; games --until today")
    run_each(transcript, "stats; stats Ann; stats Ann Cy; stats --table-size 2")
    transcript.check()


def test_correcting(transcript, db, desk):
    play_evening(db, desk)
    desk.enter("N clubs, N won, E hearts, E all5")
    run_each(transcript, "sync; games fix 4 1 N clubs, E won; games remove-hand 4 2")
    run_each(transcript, "corrections undo; games score 4 10 4; games fix 4 1 N clubs, N all5")
    run_each(transcript, "games score 4 --clear; games fix 1 1 N hearts, N alone, N all5; games 1")
    run_each(transcript, "games date 2-3 yesterday; games add N=Ann E=Bob S=Cy W=Di 10 7")
    run_each(transcript, "games delete 2,3; games --deleted; games restore 2; games rebuild; games")
    run_each(transcript, "corrections undo 3; corrections undo 4; corrections undo 99")
    run_each(transcript, "corrections; corrections --limit 1 --json")
    transcript.check()


def test_an_upgraded_history_with_nights(transcript, data_folder):
    data_folder.mkdir()
    shutil.copy(SAMPLES / "schema-2-nights.sqlite3", data_folder / "history.sqlite3")
    run_each(transcript, "games; games score 7 3 7; players rename Di Diana; games delete 7")
    run_each(transcript, "corrections undo; name --games 7 N=Raj")
    transcript.check()
