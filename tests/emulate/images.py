"""What the emulator boots from: MicroPython's images, and file systems with the firmware on them.

A file system is made in seconds, on Unix MicroPython, by the real installer.
"""

import functools
import tempfile
from pathlib import Path

from scorekeeper import boards
from sixfour import layouts
from sixfour.device.flash import bundle, install, uf2
from sixfour.errors import UserError
from tests.support import games, released
from tests.support.unix_pico import QUIET, UnixPico

EMULATED = (boards.PICO, boards.PICO_W)
LAYOUT = "four-pods"  # with a beeper and battery sensing, as the guides install it
_GAMES = Path(games.__file__).read_text()
_NO_IMAGE = """\
This needs MicroPython's images for the Pico and the Pico W, version 1.25 or later. Download them
from https://micropython.org/download/RPI_PICO/ and https://micropython.org/download/RPI_PICO_W/,
and give UF2=one.uf2 or UF2=the/folder/with/both"""

# A start replays the newest segment, so it is slowest when that is one record short of full.
_PLAY = """
from scorekeeper.storage.archive import SEGMENT_RECORDS
journal, source = Journal("/sixfour"), entries(1)
play(journal, {games}, source)
while journal.last % SEGMENT_RECORDS < SEGMENT_RECORDS - 1:
    enter_next(journal, source)
journal.tidy()
"""
_PLAY_ON = """
from scorekeeper.storage.archive import SEGMENT_RECORDS
journal = Journal("/sixfour")
{then}
result = journal.game.snapshot()
"""

MOSTLY_UNDO = """
for entry in ["N won"] + ["N won", "undo"] * 71 + ["undo"] * 49:
    journal.enter(entry)
assert journal.last % SEGMENT_RECORDS == SEGMENT_RECORDS - 1
journal.tidy()
"""

JUST_ARCHIVED = """
journal.enter("new" if journal.game.in_progress() else "N won")
journal.tidy()
"""

# About the most that can follow a checkpoint and still need it, before the next one falls due.
# The last 31 entries are in the head, as they are if play has not paused for archiving.
LONGEST_REPLAY = """
journal.enter(EVERY_RULE)
for turn in range(3):
    journal.enter("rules points_to_win=%d win_by_two=on laps=on slams=on" % (12 + turn))
for entry in ["N won", "undo"] * 3 + ["N clubs", "N won", "E hearts", "E won"] * 13 + ["N won"] * 2:
    journal.enter(entry)
assert journal.last % SEGMENT_RECORDS == 63
if hasattr(journal, "tidy_step"):  # release 1.1.0 archives at once
    journal = Journal("/sixfour", in_steps=True)
    for entry in ["N clubs", "N won", "E hearts", "E won"] * 4:
        journal.enter(entry)
"""


def micropython(path):
    """The image at `path`, or the newest one in that folder for each board that is emulated."""
    if not path:
        raise UserError(_NO_IMAGE)
    path = Path(path).expanduser()
    files = path.glob("RPI_PICO*.uf2") if path.is_dir() else [path]
    newest = {each.board: each for each in sorted(map(uf2.read, files), key=lambda i: i.version)}
    if found := [newest[board] for board in EMULATED if board in newest]:
        return found
    raise UserError(_NO_IMAGE)


def flashed(board, layout=None):
    """A board on which the checkout's firmware has just been installed."""
    with UnixPico(board=board) as pico:
        install.flash(bundle.build(), pico.port, QUIET, new_layout=layout)
        return pico.image()


def with_games(count, files, board=boards.PICO, then="", release=None):
    """A flashed board after at least `count` games, with `files` added; and its game's snapshot.

    `then` is more code to play with `journal`. The firmware is the checkout's, or that `release`.
    """
    with tempfile.NamedTemporaryFile() as saved:
        saved.write(_after_games(count, board, release))
        saved.flush()
        with UnixPico(saved.name, board) as pico:
            snapshot = pico.run(_GAMES + _PLAY_ON.format(then=then))
            for path, data in files.items():
                pico.write(path, data)
            return pico.image(), snapshot


@functools.cache
def _after_games(count, board, release):
    with UnixPico(board=board) as pico:
        _flash(pico, release)
        pico.run(_GAMES + _PLAY.format(games=count))
        return pico.image()


def _flash(pico, release):
    if release:
        done = released.sixfour("flash", "--port", pico.port, release=release)
        assert done.returncode == 0, done.stderr
    else:
        install.flash(bundle.build(), pico.port, QUIET, True, layouts.load(LAYOUT))
