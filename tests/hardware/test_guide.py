"""The guide's figures and pod messages, against what they describe."""

import re

import pytest

from scorekeeper import boards, wiring
from sixfour.sim.table import Table
from tests.hardware.reading import HARDWARE, parts, table

LISTS = sorted(path.relative_to(HARDWARE).as_posix() for path in HARDWARE.rglob("*.csv"))


@pytest.mark.parametrize("name", LISTS)
def test_the_stated_cost_is_the_sum_of_all_the_parts(name):
    assert all(None not in part and part["search_for"] for part in parts(name))
    cost = sum(float(part["estimated_usd_for_all"]) for part in parts(name))
    page = (HARDWARE / "README.md").read_text(encoding="utf-8")
    assert re.search(rf"\${cost:.0f} \(\[[\w.]+\]\({name}\)", page)


@pytest.mark.parametrize("build", ["lift-off", "finished"])
def test_the_parts_list_has_the_stationery_that_its_guide_uses(build):
    guide = (HARDWARE / build / "README.md").read_text(encoding="utf-8").lower()
    listed = " ".join(part["part"] for part in parts(f"{build}/parts.csv")).lower()
    used = set(
        re.findall(r"\b(?:(?:foam|masking|clear|hook-and-loop) tape|glue|card|felt)\b", guide)
    )
    assert len(used) >= 3
    assert [thing for thing in used if thing not in listed] == []


def test_the_parts_list_has_everything_on_the_carrier(board):
    fitted = [part for part in parts("finished/parts.csv") if part["references"]]
    assert all(len(part["references"].split()) == int(part["quantity"]) for part in fitted)
    listed = [name for part in fitted for name in part["references"].split()]
    assert sorted(listed) == sorted(name for name in board.parts if not name.startswith("H"))


def test_the_firmwares_brightness_limit_is_the_highest_level_within_the_power_budget():
    levels = table("README.md", "Brightness level")
    currents = [int(level["Four pods, everything lit"].split()[0]) for level in levels]
    sixteenths = [int(level["Time lit"].split("/")[0]) for level in levels]
    assert currents == pytest.approx([24 + 900 * lit / 16 for lit in sixteenths], abs=0.5)
    assert currents[wiring.MAX_BRIGHTNESS] <= 300 < currents[wiring.MAX_BRIGHTNESS + 1]
    assert levels[wiring.MAX_BRIGHTNESS]["Use"] == "the default"
    assert wiring.DEFAULT_BRIGHTNESS == wiring.MAX_BRIGHTNESS


@pytest.mark.parametrize(("column", "radio"), [("From USB", 0), ("From USB, radio sending", 320)])
def test_the_highest_level_stays_within_a_usb_port(column, radio):
    levels = table("README.md", "Brightness level")
    pods = [int(level["Four pods, everything lit"].split()[0]) for level in levels]
    drawn = [int(level[column].split()[0]) for level in levels]
    assert drawn == [round((each + radio + 30) * 3.3 / 4.7 / 0.85) for each in pods]
    assert drawn[wiring.MAX_BRIGHTNESS] <= 500


def test_each_board_is_given_its_own_image_and_drive():
    assert [list(row.values()) for row in table("README.md", "Board")] == [
        [
            board.name,
            "yes" if board.radio else "no",
            f"[{board.image}](https://micropython.org/download/{board.image}/)",
            f"`{board.chip.drive}`",
        ]
        for board in boards.BOARDS
    ]


def test_the_guides_keys_start_the_self_test(tmp_path):
    guide = (HARDWARE / "bring-up.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\d\. (Hold|Press) \S+ \(key (\d)\)", guide, re.MULTILINE)
    pods = Table(str(tmp_path))
    for verb, number in steps:
        pods.press("S", wiring.KEYS[int(number) - 1], hold=verb == "Hold")
    assert pods.chips["N"].memory[::2] == b"\xff" * 8
