"""Fills real littlefs: with games, or with other files. The arguments name a function here."""

import json
import os
import sys

from euchre import Game
from scorekeeper.boards import BOARDS
from scorekeeper.storage.archive import SEGMENT_RECORDS
from scorekeeper.storage.journal import PAGE_RECORDS, Journal
from sixfour.sim.table import Table
from tests.support import games
from tests.support.flash_chip import BLOCK_SIZE, ERASED, FlashChip
from tests.support.keying import key_in, screens, summary, tap

FOLDER = "/flash/sixfour"
SMALL = [ERASED] * 48


def occupy(blocks, name="other"):
    """With files of a block each, for as long as they fit."""
    try:
        for number in range(blocks):
            with open(f"/flash/{name}{number}", "wb") as file:
                file.write(bytes(BLOCK_SIZE))
    except OSError:
        pass


def state(journal):
    return journal.game.snapshot(undo=True), journal.last


def check_history(journal):
    """It must run unbroken to the newest record. Returns its oldest page."""
    oldest = journal.page_after(0)
    for record in range(oldest.at, journal.last, SEGMENT_RECORDS):
        assert journal.page_after(record).at == record
    return oldest


def cut_while_making_room(chip, journal, source, stride):
    """Play until history is dropped, and boot from cuts in that step. Returns how many."""
    oldest = journal.page_after(0).at
    while journal.page_after(oldest).at == oldest:
        before, cuts = state(journal), chip.record_cuts()
        games.enter_next(journal, source)
        journal.tidy()
        assert journal.fault is None
    for image in cuts[::stride]:
        FlashChip(image).mount("/cut")
        again = Journal("/cut/sixfour")
        assert state(again) in (before, state(journal)) and not again.found_damage
        for _ in range(PAGE_RECORDS + 1):
            again.enter("N +1")
        assert again.fault is None
        assert state(Journal("/cut/sixfour")) == state(again)
        assert again.page_after(0).at <= journal.page_after(0).at + 2 * SEGMENT_RECORDS
    chip.stop_recording()
    return len(cuts[::stride])


def many_games(name, firmware_blocks, count, stride):
    [board] = [each for each in BOARDS if each.name == name]
    chip = FlashChip(board=board).format().mount("/flash")
    occupy(int(firmware_blocks))
    journal, source = Journal(FOLDER), games.entries(5)
    journal.enter(sys.stdin.read())  # the rules, which may be too long for an argument
    games.play(journal, int(count), source)
    cuts = cut_while_making_room(chip, journal, source, int(stride))
    again = Journal(FOLDER)
    assert state(again) == state(journal) and not again.set_aside()
    oldest = check_history(again)
    games_won = [
        sum(game.games_won.values()) for game in (Game.restore(oldest.snapshot), again.game)
    ]
    return {
        "games": games_won[1] - games_won[0],
        "records": again.last - oldest.at,
        "free": os.statvfs("/flash")[3],
        "cuts": cuts,
    }


def crowded_out():
    """Other files take every free block, again and again."""
    chip = FlashChip(SMALL).format().mount("/flash")
    journal, source = Journal(FOLDER), games.entries(5)
    games.play(journal, 90, source)
    cuts = 0
    for name in "ab":  # a third time would leave no history to drop
        occupy(len(SMALL), name)
        cuts += cut_while_making_room(chip, journal, source, 3)
        games.play(journal, 2, source)
    assert state(Journal(FOLDER)) == state(journal)
    return {"oldest": check_history(journal).at, "cuts": cuts}


def no_history_to_drop():
    """The head, with every rule in it, is too long to stay inside its directory."""
    FlashChip(SMALL).format().mount("/flash")
    journal, source = Journal(FOLDER), games.entries(5)
    journal.enter(games.EVERY_RULE)
    games.play(journal, 1, source)
    for number in range(60):
        occupy(len(SMALL) if number < 20 else 0, f"other{number}-")
        games.enter_next(journal, source)
        assert Journal(FOLDER).game.snapshot() == journal.game.snapshot(), number
    return journal.fault


def play_through(fault):
    chip = FlashChip(SMALL).format().mount("/flash")
    table = Table(FOLDER)
    for turn in range(60):
        if turn == 40:  # by now the segment is too long to live inside its directory
            occupy(len(SMALL) if fault == "full" else 0)
            chip.failing = fault == "failing"
        table.app.journal.enter("N +1")
        table.app.journal.enter("N -1")
    tap(table, "E", "all5")
    seen = {
        "screens": screens(table, "E", 15_000)[-3:],
        "points": [d >> 7 for d in table.chips["W"].digits()],
    }
    seen["storage"] = table.ask("status")["storage"]
    chip.failing = False
    for number in range(9 if fault == "full" else 0):
        os.remove(f"/flash/other{number}")
    seen["cured"] = key_in(table, "S won")["storage"]
    seen["after"] = summary(key_in(table, "power-cycle"))
    seen["oldest"] = table.ask("history")["page"]["at"]
    return seen


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
