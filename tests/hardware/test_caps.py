"""Puts each cap in the case, and presses it."""

import itertools
import math

import numpy as np
import pytest

from hardware.source.module import length
from scorekeeper import wiring
from tests.hardware.solids import (
    CAPS,
    FACE_TOP,
    KEYS,
    TOUCHING,
    module,
    rod,
    shared,
    solid,
    turned_over,
)

pytestmark = pytest.mark.slow

KEY_TOP, UNDERSIDE = length("key_height"), FACE_TOP - length("plate")
PLUNGER, TRAVEL = 3.5, 0.35  # of the usual 6 mm switch, at its longest
SYMBOL = 0.8


@pytest.fixture(scope="module")
def caps():
    """In their places, lying level on the keys. They print 2 mm further apart."""
    printed = sorted(solid("pod-caps").decompose(), key=lambda body: body.bounding_box()[0])
    return [cap.translate((-2 * place, 0, KEY_TOP)) for place, cap in enumerate(printed)]


def top(cap):
    return cap.bounding_box()[5]


def pressed(cap, place, key_top):
    """Tipped until its tail meets the face and its key is fully down."""
    (key_x, key_y), (cap_x, cap_y) = KEYS[place], CAPS[place]
    heading = math.degrees(math.atan2(cap_y - key_y, cap_x - key_x))
    along_x = cap.translate((-key_x, -key_y, 0)).rotate((0, 0, -heading))
    tail = along_x.bounding_box()[0]
    drop = KEY_TOP + length("clearance") - (key_top - TRAVEL)
    angle = math.degrees(math.atan2(drop, PLUNGER / 2 - tail))
    pivot = np.array((tail, 0, KEY_TOP + length("lever_thickness")))
    tipped = along_x.translate(-pivot).rotate((0, angle, 0)).translate((tail, 0, UNDERSIDE))
    return tipped.rotate((0, 0, heading)).translate((key_x, key_y, 0))


def test_each_cap_is_free_in_its_opening_and_cannot_fall_out(caps, face, base):
    for cap in caps:
        assert shared(cap, face + base + module()) == 0
        assert shared(cap.translate((0, 0, 1)), face) > TOUCHING
    for left, right in itertools.pairwise(caps):
        assert shared(left.translate((0.6, 0, 0)), right) == 0


@pytest.mark.parametrize("shift", [(0, 0), (0.5, 0.5), (-0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)])
def test_each_cap_lies_on_its_own_key_alone_though_the_keys_are_a_little_out(caps, shift):
    for place, key in enumerate(KEYS):
        plunger = rod(np.add(key, shift), PLUNGER, KEY_TOP, KEY_TOP + 1)
        covered = [shared(cap, plunger) / plunger.volume() for cap in caps]
        assert covered.pop(place) > 0.75
        assert not any(covered)


@pytest.mark.parametrize("key_top", [5, 4.3])
def test_each_cap_clicks_a_key_of_either_height_before_it_meets_anything(caps, face, base, key_top):
    for place, cap in enumerate(caps):
        down = pressed(cap, place, key_top)
        assert shared(down, rod(KEYS[place], PLUNGER, 0, key_top - TRAVEL + 0.1)) > 0
        others = [each for each in caps if each is not cap]
        others += [rod(key, PLUNGER, 0, key_top) for key in KEYS if key != KEYS[place]]
        assert [shared(down, thing) for thing in (face, base, module(), *others)] == pytest.approx(
            [0] * 17, abs=0.05
        )
        assert top(down) > FACE_TOP + 1


@pytest.mark.parametrize("plate", ["pod-face", "fit-test"])
def test_each_tail_has_the_plate_to_bear_on(caps, plate):
    for cap in caps:
        tail = cap.trim_by_plane((0, 1, 0), cap.bounding_box()[4] - 2).translate((0, 0, 1.9))
        over = shared(tail, turned_over(solid(plate), FACE_TOP))
        assert over == pytest.approx(tail.volume(), rel=0.01)


def unlike(shapes):
    """For each two outlines, the area that only one of them covers."""
    return [(a - b).area() + (b - a).area() for a, b in itertools.combinations(shapes, 2)]


def section(caps, place, height):
    return caps[place].slice(height).translate(-np.array(CAPS[place]))


def test_no_two_caps_have_the_same_raised_symbol(caps):
    symbols = [section(caps, place, top(cap) - SYMBOL / 2) for place, cap in enumerate(caps)]
    assert all(5 < symbol.area() < 35 for symbol in symbols)
    assert min(unlike(symbols)) > 5


def test_the_suits_and_each_other_key_differ_in_outline(caps):
    outlines = [section(caps, place, FACE_TOP + 1) for place in range(3, 8)]
    assert min(unlike(outlines)) > 4
    assert min(outline.area() for outline in outlines) > 60


def test_undo_is_lower_than_all_5_and_stands_apart(caps):
    all5, undo = (caps[wiring.KEYS.index(name)] for name in ("all5", "undo"))
    assert top(all5) - top(undo) > 1.9
    assert undo.slice(FACE_TOP + 1).bounds()[0] - all5.slice(FACE_TOP + 1).bounds()[2] > 4
