"""Damaged files: what is sound is kept, the rest is set aside, and the players are told."""

import errno
import shutil

import pytest

from scorekeeper.storage import logfiles
from scorekeeper.storage.files import PIECE, Files
from scorekeeper.storage.journal import Journal
from sixfour.sim.table import Table
from tests.support import games
from tests.support.keying import key_in, logged, screens
from tests.support.mangle import mangle
from tests.support.tools import sample

RECORDS = 192 + 3 * 16 + 5
FILES = ["head", "log/1"]


class Flash:
    """A device's folder, and the truth about what was played on it."""

    def __init__(self, folder):
        self.folder = folder
        self.journal, source = Journal(str(folder)), games.entries(7)
        self.entries = [next(source) for _ in range(RECORDS)]
        self.snapshots = [self.journal.game.snapshot()]
        for entry in self.entries:
            self.journal.enter(entry)
            self.snapshots.append(self.journal.game.snapshot())
        self.files = self.read_all()

    def read_all(self):
        files = [path for path in self.folder.rglob("*") if path.is_file()]
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in files}

    def boot_with(self, name, data):
        for each in self.read_all().keys() - self.files.keys():
            (self.folder / each).unlink()
        for each, contents in {**self.files, name: data}.items():
            (self.folder / each).write_bytes(contents)
        return Journal(str(self.folder))

    def check_recovered(self, journal, data):
        """Returns how many records the history still has."""
        assert journal.found_damage
        journal.tidy()
        assert [d for name, d in self.read_all().items() if name.startswith("aside/")] == [data]
        kept = after = 0
        while page := journal.page_after(after):
            assert page.at >= after and page.entries == self.entries[page.at : page.end()]
            kept, after = kept + len(page.entries), page.end()
        assert journal.last >= RECORDS, "a record's number would be used twice"
        journal.enter("N +1")
        again = Journal(str(self.folder))
        assert not again.found_damage and again.log_id == self.journal.log_id
        assert again.game.snapshot(undo=True) == journal.game.snapshot(undo=True)
        return kept


@pytest.fixture
def flash(tmp_path):
    return Flash(tmp_path / "flash")


@pytest.mark.parametrize("name", FILES)
def test_no_flipped_bit_changes_the_game(flash, name):
    sound, bits = flash.files[name], range(0, 8 * len(flash.files[name]), sample(151, 1))
    line_ends = [8 * place for place, byte in enumerate(sound) if byte == ord("\n")]
    for bit in sorted({*bits, *line_ends}):
        data = bytearray(sound)
        data[bit // 8] ^= 1 << bit % 8
        journal = flash.boot_with(name, bytes(data))
        assert journal.game.snapshot() == flash.snapshots[-1], bit
        assert flash.check_recovered(journal, data) >= RECORDS - 16, bit
    print(f"{len(bits)} flips in {name}")


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_short_keeps_its_sound_lines(flash, name):
    sound = flash.files[name]
    line_ends = [place + 1 for place, byte in enumerate(sound[:-1]) if byte == ord("\n")]
    lengths = sorted({*range(0, len(sound), sample(47, 1)), *line_ends, line_ends[1] - 1})
    for length in lengths:
        journal = flash.boot_with(name, sound[:length])
        head_lost = name == "head" and length < line_ends[1] - 1
        assert journal.game.snapshot() == flash.snapshots[-6 if head_lost else -1], length
        flash.check_recovered(journal, sound[:length])
    print(f"{len(lengths)} truncations of {name}")


def test_a_damaged_checkpoint_costs_no_undo_steps(flash):
    data = flash.files["log/1"].replace(b"192|", b"193|", 1)
    assert flash.boot_with("log/1", data).game.snapshot(True) == flash.journal.game.snapshot(True)


@pytest.mark.parametrize("name", FILES)
def test_a_missing_file(flash, name):
    (flash.folder / name).unlink()
    journal = Journal(str(flash.folder))
    assert journal.game.snapshot() == flash.snapshots[-6 if name == "head" else -1]
    flash.check_recovered(journal, b"")


def test_a_file_that_cannot_be_read_is_moved_aside(flash, monkeypatch):
    read = Files.read

    def unreadable(files, name, start=0):
        if name == "log/1" and read(files, name) == flash.files[name][:PIECE]:
            raise OSError(errno.EIO)
        return read(files, name, start)

    monkeypatch.setattr(Files, "read", unreadable)
    journal = Journal(str(flash.folder))
    assert journal.game.snapshot() == flash.snapshots[-1]
    flash.check_recovered(journal, flash.files["log/1"])


def test_the_pods_and_status_say_so(flash):
    flash.boot_with("head", b"")
    table = Table(str(flash.folder))
    assert "FILE bAd" in screens(table, "W")
    assert key_in(table, "power-cycle")["set_aside"] == 1


def test_damage_to_old_history_is_found_when_it_is_read(flash):
    flash.boot_with("log/0", flash.files["log/0"].replace(b" 32|", b" 33|"))
    table = Table(str(flash.folder))
    assert logged(table) == flash.entries[:32] + flash.entries[48:]
    assert "FILE bAd" in screens(table, "W")
    assert table.ask("status")["set_aside"] == 1


def reseal(data, old, new):
    """The same lines with sound checksums, as other firmware might have written them."""
    assert old.encode() in data
    return b"".join(
        logfiles.seal(line[9:].replace(old, new)) for line in data.decode().splitlines()
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [("sixfour 1 ", f"sixfour {logfiles.FORMAT + 1} "), ("|;", "|~on;"), ("|;", "|p99;")],
    ids=["a newer format", "an unknown rule", "an unknown value"],
)
def test_a_log_that_cannot_be_read_is_set_aside_whole(flash, old, new):
    files = {name: reseal(data, old, new) for name, data in flash.files.items()}
    for name, data in files.items():
        (flash.folder / name).write_bytes(data)
    table = Table(str(flash.folder))
    assert "FILE bAd" in screens(table, "N")
    status = key_in(table, "E won; power-cycle")
    assert (status["scores"], status["set_aside"]) == ({"NS": 0, "EW": 1}, 2)
    assert status["log"] != flash.journal.log_id and logged(table) == ["E won"]
    kept = [data for name, data in flash.read_all().items() if name.startswith("aside/")]
    assert sorted(kept) == sorted(files.values())


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("entry", ["N bids", "rules jokers=on", "N no trump"])
def test_an_entry_that_cannot_be_made_is_reported_and_the_score_is_kept(flash, name, entry):
    last_entry = flash.entries[-1 if name == "head" else -6]
    *lines, last = flash.files[name].splitlines(keepends=True)
    if name == "head":
        lines[-1] = reseal(lines[-1], last_entry, entry)
    else:
        last = reseal(last, last_entry, entry)
    data = b"".join([*lines, last])
    flash.boot_with(name, data)
    table = Table(str(flash.folder))
    assert "FILE bAd" in screens(table, "N")
    assert [d for n, d in flash.read_all().items() if n.startswith("aside/")] == [data]
    assert entry in logged(table)  # a later host may know it
    table.power_cycle()
    assert "FILE bAd" not in screens(table, "N")
    assert table.ask("status")["snapshot"] == flash.snapshots[-1]


@pytest.mark.parametrize("number", [0, 1, 2, 3])
def test_a_segment_of_another_log_is_never_believed(flash, tmp_path, number):
    games.fill(tmp_path / "other", 25, seed=9)
    theirs = (tmp_path / "other" / "log" / str(number)).read_bytes()
    journal = flash.boot_with(f"log/{number}", theirs)
    assert (journal.game.snapshot(), journal.last) == (flash.snapshots[-1], RECORDS)
    if number != 1:
        assert journal.game.snapshot(undo=True) == flash.journal.game.snapshot(undo=True)
    more = ["N +1", "N -1"] * 200
    for entry in more:
        journal.enter(entry)
    table = Table(str(flash.folder))
    left = {0: flash.entries[192:], 1: flash.entries[:192] + flash.entries[240:]}
    assert logged(table) == left.get(number, flash.entries) + more
    assert [d for name, d in flash.read_all().items() if name.startswith("aside/")] == [theirs]
    assert table.ask("status")["log"] == flash.journal.log_id


def test_a_newer_head_alone_leaves_the_archive_in_use(flash):
    data = logfiles.seal(f"sixfour {logfiles.FORMAT + 1}") + b"anything"
    journal = flash.boot_with("head", data)
    assert journal.game.snapshot() == flash.snapshots[-6]
    flash.check_recovered(journal, data)


def test_mangled_lines_with_good_checksums_never_stop_the_table(flash):
    dice = games.Dice(11)
    for _ in range(sample(150, 5000)):
        name = dice.choice(FILES)
        lines = flash.files[name].splitlines(keepends=True)
        place = dice.below(len(lines))
        text = mangle(lines[place][9:-1], dice).decode(errors="replace")
        lines[place] = logfiles.seal(text)
        journal = flash.boot_with(name, b"".join(lines))
        journal.enter("rules seats=NESW")
        journal.enter("N +1")
        journal.tidy()
        assert Journal(str(flash.folder)).game.snapshot() == journal.game.snapshot(), text
        shutil.rmtree(flash.folder / "aside")
