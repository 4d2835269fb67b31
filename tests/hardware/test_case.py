"""Measures the committed meshes, and puts them together round a model of the module."""

import math
import subprocess

import numpy as np
import pytest
import trimesh

from hardware.source.module import length
from tests.hardware.reading import HARDWARE
from tests.hardware.solids import (
    CAPS,
    CASE,
    DISPLAY,
    FACE_TOP,
    HOLES,
    LEDS,
    TOUCHING,
    block,
    module,
    rod,
    shared,
    solid,
    turned_over,
)
from tests.support.tools import need

pytestmark = pytest.mark.slow

BODIES = dict.fromkeys(("pod-face", "pod-base", "fit-test", "box-base", "box-lid"), 1)
BODIES["pod-caps"] = 8


def openings(face):
    """(x, y, width, depth) of each hole through the plate."""
    _, *holes = sorted(face.slice(FACE_TOP - 0.5).to_polygons(), key=lambda p: -np.ptp(p[:, 0]))
    return [(*(hole.min(0) + hole.max(0)) / 2, *np.ptp(hole, axis=0)) for hole in holes]


def unmatched(face):
    """The module's features that lack an opening centred on them and of a fitting size."""
    wanted = [(*cap, 8.6, 11.6) for cap in CAPS] + [(*led, 5, 5) for led in LEDS]
    wanted += [(*hole, 3.4, 2.4) for hole in HOLES] + [(*DISPLAY, 62.8, 16)]
    found = openings(face)
    return [want for want in wanted if not any(np.allclose(want, f, atol=0.1) for f in found)]


def test_every_mesh_is_checked():
    assert {path.stem for path in CASE.glob("*.stl")} == set(BODIES)


@pytest.mark.parametrize("name", BODIES)
def test_a_mesh_is_watertight_and_lies_on_the_print_bed(name):
    mesh = trimesh.load_mesh(CASE / f"{name}.stl")
    assert mesh.is_watertight and mesh.is_volume
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.001)
    assert len(solid(name).decompose()) == BODIES[name]


def test_the_face_has_an_opening_for_each_feature_and_no_other(face):
    assert unmatched(face) == []
    assert len(openings(face)) == 8 + 8 + 4 + 1


def test_the_fit_test_has_the_faces_openings_and_clears_an_uncut_header():
    frame = turned_over(solid("fit-test"), FACE_TOP)
    assert unmatched(frame) == []
    assert shared(frame, module(header_height=9)) < TOUCHING
    assert frame.volume() < solid("pod-face").volume() / 2


def test_a_parameter_moves_its_openings_and_the_check_notices(tmp_path):
    changes = ["-D", 'part="fit_test"', "-D", "led_pitch=8"]
    output = ["-o", tmp_path / "wide.stl", HARDWARE / "source/case/pod.scad"]
    subprocess.run([need("openscad"), *changes, *output], check=True, capture_output=True)
    wrong = unmatched(turned_over(solid("wide", tmp_path), FACE_TOP))
    assert [feature[:2] for feature in wrong] == LEDS[1:]


@pytest.mark.parametrize("shift", [(0, 0), (0.75, 0), (-0.75, 0), (0, 0.75), (0, -0.75)])
def test_the_module_fits_the_case_though_its_parts_are_a_little_out(face, base, shift):
    assert shared(face, module(shift=shift)) < TOUCHING
    assert shared(base, module(shift=shift)) < TOUCHING


def test_the_face_also_fits_the_older_module(face):
    parts = [rod((10.4 + 7.82 * place, -3.3), 3, 0, 9) for place in range(8)]
    parts.append(block((37.85, -15.4), 60.1, 14, 0, 9))
    assert all(shared(face, part) == 0 for part in parts)


def test_a_module_that_is_further_out_collides(face):
    assert shared(face, module(shift=(1.2, 0))) > TOUCHING


def test_the_face_and_posts_clamp_the_module_and_the_screws_bite(face, base):
    assert shared(face, base) < TOUCHING
    tip = FACE_TOP - length("screw_length")
    for hole in HOLES:
        assert shared(face, rod(hole, 5, -0.1, 0.1)) > 0.5
        assert shared(face + base, rod(hole, 1.5, tip, FACE_TOP)) == pytest.approx(0, abs=0.01)
        sleeve = rod(hole, 4, tip, -1.7) - rod(hole, 2, tip, 0)
        assert shared(base, sleeve) == pytest.approx(sleeve.volume(), rel=0.01)


def test_the_pod_has_a_way_in_for_its_cable_and_a_bridge_to_tie_it_to():
    base = solid("pod-base")
    assert base.genus() == 2  # the two ways through it
    y = (length("bottom_margin") + 27.6) * math.cos(math.radians(length("tilt")))
    cable = rod((0, 0), 4.9, -10, 20).rotate((0, 90, 0)).translate((0, y, 7.9))
    assert shared(base, cable) == 0
    assert shared(base, block((10, y), 3, 20, 2.1, 3.6)) == 0
    assert shared(base, block((10, y), 3, 3, 4, 5)) == pytest.approx(9)


def test_the_box_holds_the_board_and_lets_its_cables_out(board):
    base = solid("box-base")
    lid = turned_over(solid("box-lid"), base.bounding_box()[5] + length("plate"))
    box, top = base + lid, lid.bounding_box()[2]
    assert shared(base, lid) < TOUCHING
    assert shared(box, block((44, 32), 88.5, 64.5, top - 1.6, top)) < TOUCHING
    for name, pads in board.parts.items():
        x, y = np.mean([pad[:2] for pad in pads], axis=0)
        if name.startswith("H"):
            assert shared(box, rod((x, y), 1.5, top - 6.6, 40)) == 0
            assert shared(base, rod((x, y), 5, top - 1.8, top)) > 1
        elif name in ("J1", "J2", "J3", "J4"):
            assert shared(box, block((x, y), 7, 15, top, top + 16)) < 0.01
            assert shared(box, block((x, y), 30, 5, top + 12, top + 17)) == 0
    middle = (board.parts["J5"][0].x + board.parts["J6"][0].x) / 2
    assert shared(box, block((middle, 64), 13, 30, top + 9, top + 17.5)) == 0  # the USB plug
    terminal, piezo = (np.mean([pad[:2] for pad in board.parts[n]], axis=0) for n in ("J7", "BZ1"))
    assert shared(box, block(terminal, 10.4, 10.6, top, top + 14.5)) < 0.01
    assert shared(box, block((terminal[0], 64), 8, 30, top + 2.5, top + 7)) == 0  # its two leads
    assert shared(box, rod(piezo, 5, top, 60)) == 0


def test_the_box_keeps_its_screws_2_cm_from_a_w_boards_antenna(board):
    last, first = board.parts["J5"][-1], board.parts["J6"][0]
    antenna = ((last.x + first.x) / 2, last.y + 3)
    cuts = [solid("box-base").slice(height).to_polygons() for height in (0.5, 4)]
    holes = [ring.mean(0) for cut in cuts for ring in cut if np.ptp(ring, axis=0).max() < 5]
    assert len(holes) == 2 + 4  # in the tabs and the posts
    assert min(math.dist(hole, antenna) for hole in holes) > 20
