"""The board as KiCad checks it, and its Gerbers as a second program reads them."""

import json
import re
import shutil

import pytest
from gerbonara import LayerStack
from gerbonara.graphic_objects import Flash, Region
from manifold3d import CrossSection

from hardware.source import BuildError, tools
from tests.hardware.reading import BOARD
from tests.support.tools import missing

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:::gerbonara")]


@pytest.fixture(scope="module")
def kicad():
    return tools.kicad if tools.KICAD.is_installed() else missing(tools.KICAD.name)


@pytest.fixture
def copy(tmp_path):
    """KiCad writes files beside any board that it opens."""
    shutil.copy(BOARD.with_suffix(".kicad_pro"), tmp_path)
    shutil.copy(BOARD, tmp_path)
    return tmp_path / BOARD.name


@pytest.fixture(scope="module")
def gerbers():
    return LayerStack.open(BOARD.with_name("carrier-gerbers.zip"))


def test_the_board_has_no_violation_and_no_unconnected_pad(kicad, copy):
    report = kicad("check", copy)
    assert "Found 0 DRC violations" in report
    assert "Found 0 unconnected pads" in report


def test_the_limits_are_no_finer_than_a_cheap_fabricators():
    project = json.loads(BOARD.with_suffix(".kicad_pro").read_text())
    limits = project["board"]["design_settings"]["rules"]
    assert min(limits.values()) >= 0.2
    assert limits["min_through_hole_diameter"] >= 0.4
    assert limits["min_copper_edge_clearance"] >= 0.5


def swap_two_pins(text):
    first, second = (re.search(rf'\(net \d+ "{net}"\) \(t', text)[0] for net in ("/GP2", "/GP3"))
    return text.replace(first, "@", 1).replace(second, first, 1).replace("@", second, 1)


def cut_a_track(text):
    net = re.search(r'\(net (\d+) "/GP2"\)', text)[1]
    return re.sub(rf"\(segment .*\(net {net}\).*", "", text)


def thin_the_tracks(text):
    return text.replace("(width 0.4)", "(width 0.19)")


def run_a_track_under_the_antenna(text):
    track = '(segment (start 147 108) (end 147 114) (width 0.4) (layer "F.Cu") (net 0))'
    return text.replace("(segment ", f"{track} (segment ", 1)


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (swap_two_pins, "clearance"),
        (cut_a_track, "unconnected_items"),
        (thin_the_tracks, "track_width"),
        (run_a_track_under_the_antenna, "items_not_allowed"),
    ],
)
def test_the_rule_check_finds_a_planted_fault(kicad, copy, damage, finding):
    copy.write_text(damage(copy.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(BuildError, match=rf"\[{finding}\]"):
        kicad("check", copy)


def places(things):
    return sorted((round(thing.x, 2), round(thing.y, 2)) for thing in things)


def test_the_gerbers_have_the_outline_that_the_guide_gives(gerbers):
    low, high = gerbers.outline.bounding_box("mm")
    assert [*low, *high] == pytest.approx([0, 0, 88, 64], abs=0.06)


def test_the_drill_files_have_every_hole_at_its_size(gerbers, board):
    pads = [pad for pads in board.parts.values() for pad in pads]
    drilled = [hole for layer in gerbers.drill_layers for hole in layer.objects]
    assert len(drilled) == len(pads)
    for size in {pad.drill for pad in pads}:
        holes = [hole for hole in drilled if hole.tool.diameter == size]
        assert places(holes) == places(pad for pad in pads if pad.drill == size)


@pytest.mark.parametrize("side", ["top", "bottom"])
@pytest.mark.parametrize("layer", ["copper", "mask"])
def test_every_pad_has_copper_and_an_opening_in_the_mask(gerbers, board, side, layer):
    pads = [pad for name, pads in board.parts.items() for pad in pads if name[0] != "H"]
    flashes = [thing for thing in gerbers[side, layer].objects if isinstance(thing, Flash)]
    assert set(places(pads)) <= set(places(flashes))


def test_the_gerbers_have_the_ground_plane_and_lettering(gerbers):
    assert any(isinstance(thing, Region) for thing in gerbers["bottom", "copper"].objects)
    assert gerbers["top", "silk"].objects


def copper_within(gerbers, left, bottom, right, top):
    """Whether any pad, track or plane reaches into a rectangle."""
    area = CrossSection.square((right - left, top - bottom)).translate((left, bottom))
    outlines = [
        thing.outline if isinstance(thing, Region) else corners(*thing.bounding_box("mm"))
        for side in ("top", "bottom")
        for thing in gerbers[side, "copper"].objects
    ]
    outlines += [outline[::-1] for outline in outlines]  # only anticlockwise ones are filled
    return any((CrossSection([outline]) ^ area).area() for outline in outlines)


def corners(low, high):
    return [low, (high[0], low[1]), high, (low[0], high[1])]


def test_no_copper_lies_under_or_beyond_a_w_boards_antenna(gerbers, board):
    """The datasheet asks for 14 × 9 mm at the Pico's end, which is 1.4 mm past its last pins."""
    last, first = board.parts["J5"][-1], board.parts["J6"][0]
    middle, top = (last.x + first.x) / 2, last.y - 1.4 + 9
    assert not copper_within(gerbers, middle - 7, 0, middle + 7, top)
    assert copper_within(gerbers, middle - 7, top + 5, middle + 7, top + 9)  # the ground plane


def test_the_capacitors_lie_across_the_supply_with_plus_on_3v3(board):
    for name in ("C1", "C2"):
        assert [pad.net for pad in board.parts[name]] == ["3V3", "GND"]
