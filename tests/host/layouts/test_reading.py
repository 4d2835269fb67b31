from pathlib import Path

import pytest

from scorekeeper import layout as on_board
from sixfour import layouts
from sixfour.errors import UserError
from sixfour.sim.table import Table
from tests.support.games import Dice
from tests.support.mangle import mangle
from tests.support.tools import sample

SAMPLES = Path(__file__).with_name("samples")
FOUR, TWO, BUTTONS = map(layouts.built_in_text, layouts.BUILT_IN)
OWN = (SAMPLES / "own-parts.toml").read_text()


def test_four_pods_has_the_pods_of_a_device_with_no_layout():
    assert layouts.load("four-pods").as_dict()["pod"] == on_board.default()["pod"]


@pytest.mark.parametrize("name", layouts.BUILT_IN)
def test_a_built_in_layout_is_stored_and_read_back_whole(name):
    layout = layouts.load(name.upper())
    assert layout.name == name
    assert layouts.from_stored(layout.stored()) == layout


@pytest.mark.parametrize(("name", "seats"), [("buttons", "NESW"), ("own-parts", "NE")])
def test_stored_layouts_of_version_1_still_open_and_play(tmp_path, name, seats):
    file = SAMPLES / f"{name}-1.layout"
    assert "".join(pod.seat for pod in layouts.from_stored(file.read_bytes()).pods) == seats
    table = Table(str(tmp_path), layout=on_board.load(str(file)))
    table.press("E", "all5")
    table.press("N", "undo")
    table.press("N", "won")
    assert table.ask("status")["scores"] == {"NS": 1, "EW": 0}
    assert all(any(pod["digits"]) for pod in table.pods().values())


@pytest.mark.parametrize(
    ("text", "old", "new", "complaint"),
    [
        (FOUR, "stb = 6", "stb = 3", "GP3 is used twice: for N's tm1638 clk, and for E's"),
        (FOUR, "clk = 7", "clk = 3", "GP3 is used twice"),
        (FOUR, "pin = 22", "pin = 20", "for W's tm1638 dio, and for beeper pin"),
        (FOUR, "pin = 22", "pin = 25", "beeper pin is on GP25, which a W .* radio"),
        (FOUR, "cells = 28", "cells = 29", "GP29, which a W board needs"),
        (FOUR, "dio = 20", "dio = 34", "W's tm1638 dio is on GP34, which a Pico does not have"),
        (FOUR, "dio = 20", "dio = -1", "GP-1, which a Pico does not have"),
        (FOUR, "cells = 28", "cells = 21", "only GP26 to GP28"),
        (FOUR, '"tm1638", stb = 6', '"tm1637", stb = 6', "pod 2, .*'tm1637' is not a kind"),
        (FOUR, "stb = 10, ", "", "pod 3, keypad: missing required field `stb`"),
        (FOUR, "stb = 10", 'stb = "GP10"', "pod 3, keypad, stb: Expected `int`"),
        (FOUR, "stb = 10", "stb = true", "Expected `int`"),
        (FOUR, "[beeper]", "[buzzer]", "unknown field `buzzer`"),
        (FOUR, "version = 1", "version = 2", "its version is 2"),
        (FOUR, "version = 1", "", "missing required field `version`"),
        (FOUR, '"four-pods"', '"a\\u001b[2J"', "the name must be"),
        (FOUR, 'seats = "S"', 'seats = "N"', "seat N has more than one pod"),
        (FOUR, 'seats = "S"', 'seats = "South"', "'South' cannot be a pod's seats"),
        (FOUR, 'seats = "S"', "seats = S", "not TOML.*line 15.*'seats = S'"),
        (FOUR, "version = 1", 'version = "1"', "version: Expected `int`"),
        (TWO, '"EW"', '"E"', "seat W has no pod"),
        (TWO, '"NS"', '"NE"', "'NE' cannot be"),
        (TWO, '"NS"', '"SN"', "clockwise from N, not as S, E"),
        (BUTTONS, "row = 3", "row = 2", "for N's matrix row, and for E's matrix row"),
        (BUTTONS, "row = 3", "row = 6", "for N's matrix column 1, and for E's matrix row"),
        (BUTTONS, "3, columns = [6, 7", "3, columns = [7, 6", "GP7 is used twice"),
        (BUTTONS, "12, 13]", "12]", "columns: Expected `array` of length 8"),
        (BUTTONS, "load = 15", "load = 14", "GP14 is used twice"),
        (BUTTONS, "display =", "# display =", "N's pod needs a display"),
        (BUTTONS, '"matrix"', '"max7219"', "'max7219' is not a kind"),
        (BUTTONS, "[beeper]", "[battery]\ncells = 28\nusb = 27\n[beeper]", "USB only"),
        (OWN, "myparts.Oled", "Oled", "'Oled' is not a module and a class"),
        (OWN, "ready = 6", "ready = 0", "GP0 is used twice"),
        (OWN, "ready = 6", "sda = 6", "is given sda twice"),
        (OWN, "ready = 6", '"a b" = 6', "'a b' cannot be an argument"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)  # fmt: skip
def test_a_mistake_is_refused_by_name(text, old, new, complaint):
    assert old in text
    with pytest.raises(UserError, match=complaint):
        layouts.parse(text.replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_as_any_editor_saves_it(tmp_path, encoding, ending):
    (tmp_path / "mine").write_bytes(f"# Zoë’s\n{TWO}".replace("\n", ending).encode(encoding))
    assert layouts.load(tmp_path / "mine") == layouts.load("two-pods")


@pytest.mark.parametrize("data", [b"", b"[]", b'{"version": 2}', b'{"version": 1, "pod": ['])
def test_a_damaged_or_newer_stored_layout_is_never_guessed_at(tmp_path, data):
    (tmp_path / "layout").write_bytes(data)
    with pytest.raises(UserError):
        layouts.from_stored(data)
    with pytest.raises(ValueError, match="sixfour flash --layout"):
        on_board.load(str(tmp_path / "layout"))


def test_mangled_files_are_read_or_refused():
    dice, outcomes = Dice(4), set()
    for _ in range(sample(300, 20_000)):
        text = mangle(dice.choice((OWN, BUTTONS)).encode(), dice).decode(errors="replace")
        try:
            outcomes.add(type(layouts.parse(text)))
        except UserError:
            outcomes.add(UserError)
    assert outcomes == {layouts.Layout, UserError}
