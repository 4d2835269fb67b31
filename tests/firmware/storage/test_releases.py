"""The stored format both ways: each release on today's logs, and today's code on theirs."""

import itertools

import pytest

from euchre import SETTINGS
from euchre.settings import value_text
from scorekeeper.scorer import Scorer
from scorekeeper.storage import files
from scorekeeper.storage.journal import Journal
from scorekeeper.wiring import DEFAULT_BRIGHTNESS
from tests.support import games, released

NEW_RULES = [f"rules {s.name}={value_text(s.choices[-1])}" for s in SETTINGS if s.since == 2]
OLD_RULES = "rules points_to_win=11 win_by_two=on defend_alone=on canadian_loner=call_card"

RELEASES = [("1.0.0", OLD_RULES, 1), ("1.1.0", f"{OLD_RULES} laps=on slams=on", 2)]


def hands(count, seed=1):
    return list(itertools.islice(games.entries(seed), count))


def play(folder, entries):
    journal = Journal(str(folder))
    for entry in entries:
        journal.enter(entry)
    return journal


def stored(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize(("release", "rules", "stored_format"), RELEASES)
def test_a_log_that_uses_nothing_new_is_written_byte_for_byte_as_before(
    tmp_path, release, rules, stored_format
):
    log_id = released.play(tmp_path / "then", [], release)["log"]
    (tmp_path / "now" / "log").mkdir(parents=True)
    for name, data in stored(tmp_path / "then").items():
        (tmp_path / "now" / name).write_bytes(data)
    entries = [rules, *hands(450)]
    released.play(tmp_path / "then", entries, release)
    journal = play(tmp_path / "now", entries)
    journal.tidy()
    assert (journal.format, journal.log_id) == (stored_format, log_id)
    assert stored(tmp_path / "now") == stored(tmp_path / "then")


@pytest.mark.slow
@pytest.mark.parametrize(("release", "rules"), [each[:2] for each in RELEASES])
def test_the_releases_can_take_turns_on_one_log(tmp_path, release, rules):
    entries = [rules, *hands(599)]
    for start in (0, 200, 400):
        journal = play(tmp_path, entries[start : start + 100])
        found = released.play(tmp_path, entries[start + 100 : start + 200], release)
        assert not (journal.found_damage or found["warned"]) and found["log"] == journal.log_id
    assert found["game"] == play(tmp_path / "whole", entries).game.snapshot(undo=True)


def test_an_upgrade_keeps_the_stored_brightness(tmp_path):
    level = released.play(tmp_path / "old", ["N won"])["brightness"]
    assert Journal(str(tmp_path / "old")).brightness == level < DEFAULT_BRIGHTNESS
    assert Journal(str(tmp_path / "new")).brightness == DEFAULT_BRIGHTNESS


@pytest.mark.parametrize(
    ("before", "entry", "after"),
    [(3, entry, 0) for entry in NEW_RULES]
    + [(before, "rules laps=on", 0) for before in (0, 15, 191, 192, 200)]
    + [(10, "rules laps=on", 400)],
)
def test_the_old_release_sets_aside_a_log_with_a_new_rule(tmp_path, before, entry, after):
    adjustments = itertools.cycle(["N +1", "N -1"])
    entries = [*itertools.islice(adjustments, before), entry]
    if after:  # the log still holds the entry, although the rule is off again
        entries += ["rules laps=off", *itertools.islice(adjustments, after)]
    journal = play(tmp_path, entries)
    again, written = Journal(str(tmp_path)), stored(tmp_path)
    assert (again.format, again.found_damage) == (2, False)
    assert again.game.snapshot(undo=True) == journal.game.snapshot(undo=True)

    found = released.play(tmp_path, ["E won"])
    assert found["warned"] and found["log"] != journal.log_id and found["last"] == 1
    aside = [data for name, data in stored(tmp_path).items() if name.startswith("aside/")]
    assert sorted(aside) == sorted(written.values())
    upgraded = Journal(str(tmp_path))
    assert (upgraded.log_id, upgraded.format, upgraded.found_damage) == (found["log"], 1, False)


def test_looking_back_and_changing_nothing_leaves_a_log_that_the_last_release_opens(tmp_path):
    released.play(tmp_path, ["E hearts", "W won", "N clubs", "N all5"], "1.1.0")
    scorer = Scorer(Journal(str(tmp_path)))
    assert [row.plays() for row in scorer.scoresheet().hands()] == [
        "E hearts/W won", "N clubs/N all5"
    ]  # fmt: skip
    assert not scorer.fix(2, "E hearts/W won").changed
    assert scorer.enter("W dealt").entry.text == "W deals"
    found = released.play(tmp_path, [], "1.1.0")
    assert (found["warned"], found["game"]) == (False, scorer.game.snapshot(undo=True))


@pytest.mark.parametrize(
    ("release", "before", "new", "after"),
    [("1.1.0", before, "fix", 0) for before in (0, 12, 188, 190)]
    + [("1.1.0", 4, "dealt", 0), ("1.1.0", 4, "fix", 400), ("1.0.0", 4, "fix", 0)],
)
def test_a_release_sets_aside_a_log_with_a_fix(tmp_path, release, before, new, after):
    adjustments = itertools.cycle(["N +1", "N -1"])
    journal = play(tmp_path, [*itertools.islice(adjustments, before), "E won", "N clubs"])
    scorer = Scorer(journal)
    scorer.fix(before + 1, "N won") if new == "fix" else scorer.enter("W dealt")
    for entry in itertools.islice(adjustments, after):
        scorer.enter(entry)
    again, written = Journal(str(tmp_path)), stored(tmp_path)
    assert (again.format, again.found_damage) == (3, False)
    assert again.game.snapshot(undo=True) == journal.game.snapshot(undo=True)

    found = released.play(tmp_path, ["E won"], release)
    assert found["warned"] and found["log"] != journal.log_id and found["last"] == 1
    aside = [data for name, data in stored(tmp_path).items() if name.startswith("aside/")]
    assert sorted(aside) == sorted(written.values())


def test_no_page_with_a_new_rule_joins_a_segment_that_could_not_be_marked(tmp_path, monkeypatch):
    journal = play(tmp_path, ["N +1", "N -1"])
    write = files.Files.write

    def refuse_segments(self, name, pieces):
        if name.startswith("log/"):
            raise OSError(5)
        write(self, name, pieces)

    with monkeypatch.context() as patch:
        patch.setattr(files.Files, "write", refuse_segments)
        journal.enter("rules laps=on")
    assert b"sixfour 1 " in stored(tmp_path)["log/0"]
    play(tmp_path, ["N +1", "N -1"] * 8).tidy()
    assert b"laps=on" in stored(tmp_path)["log/0"] and b"sixfour 2 " in stored(tmp_path)["log/0"]
