"""A device with no pods: the firmware's own journal and protocol, quick enough for long logs."""

import json
import shutil
from pathlib import Path

from scorekeeper.links.commands import GameCommands
from scorekeeper.links.protocol import Protocol
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal
from tests.support.games import entries, play


class Desk:
    def __init__(self, folder, seed=1, **hello):
        self.hello = hello
        self.folder = Path(folder)
        self.requests = []
        self._source = entries(seed)
        self.power_cycle()

    def power_cycle(self):
        self.journal = Journal(str(self.folder))
        self.journal.tidy()

    def enter(self, text):
        """Entries, with commas or line ends between them."""
        for entry in filter(str.strip, text.replace("\n", ",").split(",")):
            self.journal.enter(entry.strip())
        self.journal.tidy()

    def play(self, games):
        play(self.journal, games, self._source)

    def copy_flash(self):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder): path.read_bytes() for path in files}

    def roll_back(self, files):
        """As a failing flash does: the files are as they once were, and nothing says so."""
        shutil.rmtree(self.folder)
        for name, data in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        self.power_cycle()

    def ask(self, cmd, **fields):
        self.requests.append(cmd)
        # A scorer keeps the sheet that it last read, and entries here go round it.
        protocol = Protocol(GameCommands(Scorer(self.journal), self.hello).by_name())
        return json.loads(protocol.answer(json.dumps({"cmd": cmd, **fields}).encode()))


class Clock:
    def __init__(self, now=1_800_000_000):
        self.now = now

    def __call__(self):
        return self.now


def lone_marches(seat, count):
    """Three win a game."""
    return f"{seat} spades, {seat} alone, {seat} all5," * count
