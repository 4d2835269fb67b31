"""The guards and the fix, by the clock. A step is `[+SECONDS] BY: ENTRY`; 30 s pass by default."""

import pytest

from euchre import IllegalEntry, NotationError, RuleError, errors
from scorekeeper.guards import (
    CALL_AGAIN,
    HAND_JUST_ENDED,
    JUST_UNDONE,
    NEEDS_SCORE,
    NO_CALL,
    TOO_SOON,
)
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal

HAND = "N: N clubs; N: N won"


@pytest.fixture
def scorer(tmp_path):
    return Scorer(Journal(str(tmp_path / "log")))


def play(scorer, script):
    """Why the last step was refused, if it was. `a` and `b` are phones, and `-` is nobody."""
    for step in script.split("; "):
        pause, step = step[1:].split(" ", 1) if step[0] == "+" else (30, step)
        by, text = step.split(": ")
        scorer.tick(round(float(pause) * 1000))
        try:
            refused = None
            make(scorer, None if by == "-" else by, text)
        except IllegalEntry as refusal:
            refused = str(refusal)
    return refused


def make(scorer, by, text):
    if text.startswith("redo "):
        scorer.begin_fix(scorer.scoresheet().hands()[int(text[5:]) - 1], by)
    elif text == "out":
        scorer.take_out(by)
    elif scorer.draft and by in ("N", "E", "S", "W"):
        scorer.redo(text, by)
    else:
        scorer.enter(text, by, phone=by in ("a", "b"))


@pytest.mark.parametrize(
    ("script", "refused"),
    [
        (f"{HAND}; +14.9 S: S won", HAND_JUST_ENDED),
        (f"{HAND}; +15 S: S won", None),
        (f"{HAND}; +14 E: pass", TOO_SOON),
        ("N: pass; +1 S: pass", TOO_SOON),
        (f"{HAND}; +2.9 S: S alone", HAND_JUST_ENDED),
        (f"{HAND}; +3 S: S alone", None),
        (f"{HAND}; +1 E: E alone", None),
        ("N: N renege; +1 S: S alone", None),
        ("-: N won; +1 S: S alone", None),
        ("N: N clubs; +14.9 N: N hearts", None),
        ("N: N clubs; +15 N: N hearts", NEEDS_SCORE),
        ("N: N clubs; E: E hearts; +4.9 W: W alone", NEEDS_SCORE),
        ("N: N clubs; E: E hearts; +5 W: W alone", errors.NO_LONE_DEFENCE),
        (f"{HAND}; E: undo; +14.9 W: undo", JUST_UNDONE),
        ("N: N clubs; +10 S: S alone; +10 N: N hearts", NEEDS_SCORE),
        ("-: rules two_suit=on; N: N clubs; N: N hearts", None),
        ("-: rules two_suit=on; N: N clubs; E: E hearts", NEEDS_SCORE),
        # Each guard ends as soon as play has moved on.
        (f"{HAND}; +1 E: E hearts; +1 E: E won", None),
        (f"{HAND}; +1 E: undo; +1 E: undo; +1 E: E won", None),
        (f"{HAND}; +1 -: N +1; +1 E: E won", None),
        (f"{HAND}; +1 N: N +1; +1 E: E won", HAND_JUST_ENDED),
        (f"{HAND}; +1 -: rules laps=on; +1 E: E won", HAND_JUST_ENDED),
        (f"{HAND}; +1 N: N hearts; +1 N: N alone", None),
        (f"{HAND}; E: undo; +1 N: N all5; +1 W: undo", None),
        ("N: N clubs; E: E hearts; +1 N: N won; +1 E: E alone", None),
        # A partner's late result lands on a phone's suit key.
        ("a: N clubs; a: N won; +2.9 b: S hearts", HAND_JUST_ENDED),
        ("a: N clubs; a: N won; +1 b: S deals", HAND_JUST_ENDED),
        ("a: N clubs; a: N won; +3 b: S hearts", None),
        ("a: N clubs; a: N won; +1 a: S hearts", None),
        ("a: N clubs; a: N won; +1 b: undo", None),
        # During a fix.
        (f"{HAND}; +1 E: redo 1; +1 S: S won", HAND_JUST_ENDED),
        (f"{HAND}; +1 E: redo 1; +1 S: S alone", HAND_JUST_ENDED),
        (f"{HAND}; +1 E: redo 1; +1 E: E clubs; +1 E: E won", None),
        (f"{HAND}; E: redo 1; E: E clubs; E: E hearts", None),
        (f"{HAND}; E: redo 1; E: E clubs; N: N hearts", errors.CALL_STANDS),
        (f"{HAND}; E: redo 1; E: undo; +14 W: undo", JUST_UNDONE),
        (f"{HAND}; E: redo 1; E: undo; +2.9 E: undo", JUST_UNDONE),
        (f"{HAND}; E: redo 1; E: undo; +3 E: undo", None),
        (f"{HAND}; E: redo 1; E: undo; +1 E: E clubs; +1 E: undo", None),
        # After one, with the next hand's call standing.
        (f"{HAND}; W: W hearts; E: redo 1; E: E won; +14 W: W won", TOO_SOON),
        (f"{HAND}; W: W hearts; E: redo 1; E: E won; +15 W: W won", None),
        (f"{HAND}; W: W hearts; N: redo 1; E: E won; +1 W: W alone", HAND_JUST_ENDED),
        (f"{HAND}; W: W hearts; E: redo 1; E: out; +1 E: E alone", HAND_JUST_ENDED),
        (f"{HAND}; W: W hearts; E: redo 1; {HAND}; +1 S: S won", TOO_SOON),
    ],
)
def test_what_is_refused(scorer, script, refused):
    assert play(scorer, script) == refused


@pytest.mark.parametrize(
    ("script", "stands"),
    [
        ("N: N clubs; S: S alone; +14 S: S hearts", "N clubs"),
        ("N: N clubs; S: S alone; +15 S: S hearts", "N clubs alone"),
        ("N: N clubs; S: S alone; +1 E: E hearts", "N clubs alone"),
        ("N: N clubs; +10 S: S alone; +10 S: S hearts", "N clubs alone"),
        ("N: N clubs; S: S alone; +1 S: S hearts; +1 S: S hearts", "N clubs"),
        ("N: N clubs; N: N alone; S: S +1; +1 S: S hearts", "N clubs alone"),
        ("N: N clubs; S: S alone; +1 S: S dealt; +1 S: S hearts", "N clubs alone"),
    ],
)
def test_a_late_alone_is_taken_back_if_its_own_suit_follows(scorer, script, stands):
    assert play(scorer, script) == NEEDS_SCORE
    assert repr(scorer.game).endswith(f", {stands}>")
    assert scorer.game.scores["NS"] == script.count("S +1")


ASKS_FOR_CALL = (CALL_AGAIN, "E", "hearts")
UNSCORED = "N: N clubs; E: E hearts"


@pytest.mark.parametrize(
    ("script", "question"),
    [
        ("N: N won; E: E won", None),
        ("N: N renege; E: E won", None),
        (f"{HAND}; S: S won", (NO_CALL, None, None)),
        (f"{HAND}; S: S won; S: S won", (NO_CALL, None, None)),
        (f"{HAND}; S: S won; S: S won; S: S won", None),
        (f"-: rules points_to_win=1; {HAND}; S: S won", (NO_CALL, None, None)),
        (f"{HAND}; S: S won; -: rules laps=on", (NO_CALL, None, None)),
        (f"{HAND}; S: S won; S: undo", None),
        (f"{HAND}; S: S won; S: S +1", None),
        (f"{HAND}; S: S won; E: E clubs", None),
        (UNSCORED, None),
        (f"{UNSCORED}; N: N won", ASKS_FOR_CALL),
        (f"{UNSCORED}; N: undo", ASKS_FOR_CALL),
        (f"{UNSCORED}; N: N won; +600 N: N +1; N: S deals", ASKS_FOR_CALL),
        (f"{UNSCORED}; N: N won; E: E hearts", None),
        (f"{UNSCORED}; +1 N: N won; +1 E: E hearts; +1 E: E won", None),
        (f"{UNSCORED}; N: N won; E: E won", (NO_CALL, None, None)),
        (f"{UNSCORED}; +60 N: N won", None),
    ],
)
def test_what_the_table_is_asked(scorer, script, question):
    play(scorer, script)
    assert scorer.question == question


def test_a_refusal_can_say_how_long_to_wait(scorer):
    assert scorer.wait_s() == 0
    play(scorer, f"{HAND}; +3.5 E: pass")
    assert scorer.wait_s() == 12


def test_a_program_hears_the_reason_that_it_always_did(scorer):
    play(scorer, HAND)
    with pytest.raises(IllegalEntry, match=HAND_JUST_ENDED):
        scorer.press("E", "alone", hold=True, finger=False)


def test_a_fix_is_one_entry_and_nothing_is_heard_before_it(scorer):
    play(scorer, HAND)
    heard = []
    scorer.listeners.append(heard.append)
    play(scorer, "E: redo 1; E: E spades; W: W alone")
    assert (heard, scorer.fixer, scorer.journal.last, scorer.game.maker) == ([], "E", 2, None)
    play(scorer, "W: W all5")
    assert [(event.entry.text, event.fixed.number) for event in heard] == [
        ("fix 2:E spades/E alone/W all5:0-4 1 EW", 1)
    ]
    assert (scorer.draft, scorer.fixer, scorer.journal.format) == (None, None, 3)


@pytest.mark.parametrize("step", ["W: undo", "a: N +1", "-: rules laps=on"])
def test_what_leaves_a_fix_unmade(scorer, step):
    play(scorer, f"{HAND}; E: redo 1; E: E spades; {step}")
    assert (scorer.draft, scorer.scoresheet().hands()[0].plays()) == (None, "N clubs/N won")


def test_the_same_hand_again_ends_the_fix_and_logs_nothing(scorer):
    play(scorer, f"{HAND}; E: redo 1; {HAND}")
    assert (scorer.draft, scorer.journal.last) == (None, 2)


def test_only_a_held_all_five_claims_the_deal_and_not_from_the_side_that_just_scored(scorer):
    assert scorer.press("S", "all5").outcome.points == 2
    jobs = [scorer.second_job(seat, key) for seat in "NW" for key in ("all5", "won")]
    assert jobs == [None, None, "W deals", None]


def test_a_held_key_in_a_fix_follows_that_hands_rules(scorer):
    play(scorer, f"-: rules no_trump=on; {HAND}; -: rules no_trump=off; E: redo 1")
    assert [scorer.second_job("E", key) for key in ("clubs", "alone", "all5")] == [
        "E no trump", None, None
    ]  # fmt: skip


def test_nobody_can_enter_a_total_of_their_own(scorer):
    with pytest.raises(NotationError, match="use the fix command"):
        scorer.enter("fix 1:out:9-0 0 -")


def test_two_pods_seat_four_or_their_own_two(scorer):
    scorer.pod_seats = "NE"
    with pytest.raises(RuleError, match="no pod at S; it seats four, or two at N and E"):
        scorer.set_rules("seats=NES")
    assert scorer.set_rules("seats=NE").changed and scorer.set_rules("seats=NESW").changed
