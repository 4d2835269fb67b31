"""Plays games on real littlefs, and boots from a cut at each program and erase.

Arguments: how many entries to play, and N to try one in N of the cuts in ordinary saves.
"""

import json
import sys

from scorekeeper.pods import messages
from scorekeeper.storage import archive
from scorekeeper.storage.journal import Journal
from scorekeeper.storage.logfiles import LogFile
from sixfour.sim.table import Table
from tests.support import games
from tests.support.flash_chip import ERASED, FlashChip

ENTRIES, STRIDE = int(sys.argv[1]), int(sys.argv[2])
BLOCKS = 12  # so few that pruning starts within a few games
tried = {}
log = []
newer_entries = []  # the record and the format of each


def state(journal):
    return journal.game.snapshot(undo=True), journal.last, journal.brightness


def boot(image):
    chip = FlashChip(image).mount("/cut")
    return chip, Journal("/cut/sixfour")


def check_history(journal):
    page = journal.page_after(0)
    after = page.at if page else 0
    assert after <= max(0, journal.last - archive.SEGMENT_RECORDS), "pruned too much"
    while page:
        assert page.at == after and page.entries == log[after : page.end()], "history differs"
        after = page.end()
        page = journal.page_after(after)
    assert after == journal.last


def check_saves_again(chip, journal):
    journal.enter("S +1")
    assert journal.fault is None
    assert state(boot(chip.blocks)[1]) == state(journal), "did not save again"


def check(kind, image, allowed, nested=False):
    tried[kind] = tried.get(kind, 0) + 1
    chip, journal = boot(image)
    found = state(journal)
    assert found in allowed, (kind, found, allowed)
    assert not journal.found_damage and not journal.set_aside(), kind
    # Older firmware must find the new format's mark wherever it finds an entry that needs it.
    needed = max([1] + [since for record, since in newer_entries if record <= journal.last])
    if needed > 1:
        newest = archive.segment_name(journal._archive.newest(None))
        assert LogFile(journal._files, newest).format >= needed, kind
    cuts = chip.record_cuts()
    journal.tidy()
    chip.record_cuts()
    check_history(journal)
    check_saves_again(chip, journal)
    for cut in [] if nested else cuts[tried[kind] % STRIDE :: STRIDE]:
        check("recovery", cut, [found], nested=True)


class Watched:
    """A table that notes how far the flash had got when a pod first showed a change."""

    def __init__(self):
        self.chip = FlashChip([ERASED] * BLOCKS).format().mount("/flash")
        cuts = self.chip.record_cuts()
        self.table = Table("/flash/sixfour")
        self.app = self.table.app
        for cut in cuts:
            check("first start", cut, [state(self.app.journal)])
        self._show = self.app.pods[0].display.show
        self.app.pods[0].display.show = self._note_show

    def _note_show(self, digits, lights, level):
        if self.shown_at is None and state(self.app.journal) != self.before:
            self.shown_at = len(self.cuts)
        self._show(digits, lights, level)

    def do(self, entry):
        journal = self.app.journal
        self.before, self.shown_at = state(journal), None
        self.cuts = self.chip.record_cuts()
        self.table.clock.sleep_ms(30_000)
        self.app.step()
        kind = self._make(entry)
        if kind in ("new format", "fix"):
            newer_entries.append((journal.last, 3 if kind == "fix" else 2))
        self.app.step()
        self.table.wait(6000)  # archiving waits for a pause
        assert self.shown_at and state(journal) != self.before, entry
        slow = "archiving" if journal.last % archive.SEGMENT_RECORDS else "checkpoint"
        if slow == "checkpoint" and journal.last >= 2 * archive.SEGMENT_RECORDS:
            slow = "pruning"
        for index, cut in enumerate(self.cuts):
            if index >= self.shown_at:
                if slow != "archiving" or (index + journal.last) % STRIDE == 0:
                    check(slow, cut, [state(journal)])
            elif kind != "entry" or (index + journal.last) % STRIDE == 0:
                check(kind, cut, [self.before, state(journal)])

    def _make(self, entry):
        if entry == "brightness":
            self.app.journal.set_brightness(0)
            self.app.pods[0].say(messages.SETTING, ["LIGHt 0"])
            return "setting"
        if entry in ("fix", "out"):
            scorer = self.app.scorer
            hand = scorer.scoresheet().hands()[0]
            plays = "out" if entry == "out" else "W diamonds/W alone/E all5"
            log.append(scorer.fix(hand.record, plays).entry.text)
            return "fix"
        log.append(entry)
        if entry.startswith("rules "):
            self.table.ask("rules", set=entry[6:])
            return "new format" if "laps" in entry else "setting"
        assert self.app.panel.enter(self.app.pods[0], entry, False) is None, entry
        return (
            "undo" if entry == "undo" else "game end" if self.app.journal.game.winner else "entry"
        )


def damaged_starts(image):
    """A cut while damage is being set aside loses neither the game nor the damaged bytes."""
    journal = boot(image)[1]
    for name in ("head", archive.segment_name(journal.last // archive.SEGMENT_RECORDS)):
        chip = FlashChip(image).mount("/cut")
        with open("/cut/sixfour/" + name, "rb") as file:
            data = file.read()[:-9] + b"########\n"
        with open("/cut/sixfour/" + name, "wb") as file:
            file.write(data)
        cuts = chip.record_cuts()
        Journal("/cut/sixfour").tidy()
        for cut in cuts[:: min(STRIDE, 4)]:
            tried["repair"] = tried.get("repair", 0) + 1
            chip, again = boot(cut)
            again.tidy()
            assert again.game.snapshot() == journal.game.snapshot()
            aside = [b"".join(again._files.pieces("aside/" + n)) for n in again.set_aside()]
            assert data in aside
            check_saves_again(chip, again)


watched = Watched()
source = games.entries(3)
settings = {
    40: "rules points_to_win=7",
    90: "brightness",
    200: "rules super_euchre=on",
    250: "rules laps=on",
}
fixes = [(360, "fix"), (330, "out"), (290, "fix")]  # each waits for a game with two hands in it
for number in range(ENTRIES):
    game = watched.app.journal.game
    can_fix = fixes and number >= fixes[-1][0] and game.hands_played > 1 and not game.maker
    watched.do(fixes.pop()[1] if can_fix else settings.get(number) or next(source))
assert not fixes
damaged_starts(watched.chip.blocks)
print(json.dumps(tried))
