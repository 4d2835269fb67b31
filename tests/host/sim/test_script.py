import pytest

from sixfour.errors import UserError
from sixfour.sim import script
from tests.support.games import Dice
from tests.support.mangle import mangle
from tests.support.tools import sample

PLAIN = "rules points_to_win=11\nE hearts\n+0.25 S hold all5\n+1 power-cycle\n"


def steps(text):
    return [(step.pause_ms, step.press, step.rules) for step in script.parse(text)]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.upper().replace("\n", "\r\n\r\n"),
        PLAIN.replace("\n", "  # why\r"),
        " Rules points-to-win = 11\n\teast  ♥\n+.250 South HOLD all 5\n+1.0 power cycle",
    ],
)
def test_ordinary_spellings(text):
    assert steps(text) == [
        (30_000, None, "points_to_win=11"),
        (30_000, ("E", "hearts", False), None),
        (250, ("S", "all5", True), None),
        (1000, None, None),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("X hearts", "'x' is not a seat"),
        ("N", "needs a key"),
        ("N hold", "needs a key"),
        ("N won twice", "'won twice' is not a key"),
        ("+1", "needs a step"),
        ("+-1 N won", "not a pause"),
        ("+nan N won", "not a pause"),
        ("+1,5 N won", "not a pause"),
        ("+99999999 N won", "at most"),
        ("rules", "NAME=VALUE"),
        ("rules seats=N", "two to four"),
    ],
)
def test_a_bad_line_gets_its_number_and_cause(line, cause):
    with pytest.raises(UserError, match=f"line 3: .*{cause}"):
        script.parse(f"# first\r\nN won\n{line}")


def test_the_limit_on_steps():
    with pytest.raises(UserError, match="at most 10000 steps"):
        script.parse("N won\n" * 10_001)


def test_mangled_scripts_are_read_or_refused():
    dice, outcomes = Dice(9), set()
    for _ in range(sample(3000, 100_000)):
        try:
            script.parse(mangle(PLAIN.encode(), dice).decode(errors="replace"))
            outcomes.add("read")
        except UserError as error:
            outcomes.add(str(error)[:4])
    assert outcomes == {"read", "line"}
