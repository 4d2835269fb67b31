"""Measures the lift-off board's laser file, and the printed template against it."""

import itertools
import math
import subprocess

import pytest

from sixfour import layouts
from tests.hardware import reading
from tests.hardware.reading import HARDWARE
from tests.support.tools import need

LASER = reading.drawing("lift-off/laser.svg")
CUTS, MARKS = reading.lines(LASER, "cut"), reading.lines(LASER, "mark")
# What turns the board until each seat is at the bottom, with y running down.
TO_BOTTOM = {"S": 1, "E": 1j, "N": -1, "W": -1j}


def bounds(outline, turn=1):
    """Left, top, right and bottom, from the middle of the top."""
    points = [complex(x - 225, y - 225) * turn for x, y in outline]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return min(xs), min(ys), max(xs), max(ys)


def size(outline):
    left, top, right, bottom = bounds(outline)
    return round(right - left, 2), round(bottom - top, 2)


def test_the_laser_file_is_a_top_and_four_walls_at_true_size():
    assert (LASER.get("width"), LASER.get("height")) == ("450mm", "600mm")
    assert LASER.get("viewBox") == "0 0 450 600"
    assert {child.tag.partition("}")[2] for child in LASER} == {"title", "polyline"}
    assert [size(cut) for cut in CUTS[-5:]] == [(450, 450)] + [(425, 35)] * 4
    assert all(cut[0] == cut[-1] for cut in CUTS)
    for first, second in itertools.pairwise(map(bounds, CUTS[-5:])):
        assert first[3] < second[1]


def test_every_hole_is_inside_the_walls_and_clear_of_the_labels_and_felt():
    holes = [bounds(cut) for cut in CUTS[:-5]]
    assert len(holes) == 4 + 2 and max(abs(edge) for hole in holes for edge in hole) < 205
    for a, b in itertools.combinations(holes + [bounds(mark) for mark in MARKS], 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("name", ["four-pods", "two-pods"])
def test_each_pod_has_a_place_for_its_label_and_a_slot_beside_its_header(name):
    outline = reading.drawing("label/label.svg").findall("{*}g")[1].find("{*}rect")
    x, y, width, height = (float(outline.get(each)) for each in ("x", "y", "width", "height"))
    for pod in layouts.load(name).pods:
        turn = TO_BOTTOM[pod.seat]
        left, top, right, bottom = max((bounds(mark, turn) for mark in MARKS), key=lambda b: b[3])
        assert (right - left, bottom - top) == pytest.approx((width, height), abs=0.01)
        header = (
            top - y + 26.3 - 1.3,
            top - y + 36.5 + 1.3,
        )  # five plugs, by the published figures
        slots = [bounds(cut, turn) for cut in CUTS]
        [slot] = [slot for slot in slots if 0 < left - x - slot[2] < 10 and slot[1] > top]
        assert slot[1] < header[0] and header[1] < slot[3]


def test_the_ribbon_in_the_parts_list_reaches_every_pod():
    routes = reading.lines(reading.drawing("lift-off/underside.svg"), "cable")
    [ribbon] = [row for row in reading.parts("lift-off/parts.csv") if "ribbon" in row["part"]]
    longest = max(sum(itertools.starmap(math.dist, itertools.pairwise(each))) for each in routes)
    up_and_down = 2 * 35
    assert len(routes) == 4 and longest + up_and_down < 10 * int(ribbon["part"].split()[-2])


def test_the_boards_parts_list_has_all_of_its_layouts():
    listed = reading.parts("lift-off/parts.csv")
    assert all(row in listed for row in reading.parts("layouts/four-pods.csv"))


@pytest.mark.slow
def test_the_printed_tiles_join_into_the_laser_file(tmp_path):
    from PIL import Image, ImageChops, ImageDraw, ImageFilter

    dots = 5  # to the millimetre
    pdf = HARDWARE / "lift-off/template.pdf"
    subprocess.run([need("pdftoppm"), "-r", "127", "-png", pdf, tmp_path / "page"], check=True)
    *tiles, _hoods = map(Image.open, sorted(tmp_path.glob("page*.png")))
    joined = Image.new("RGB", (450 * dots, 600 * dots))
    for number, tile in enumerate(tiles):
        assert tile.size == pytest.approx((210 * dots, 279 * dots), abs=1)
        inside_frame = tile.crop([mm * dots for mm in (30, 64, 180, 264)])
        joined.paste(inside_frame, (number % 3 * 150 * dots, number // 3 * 200 * dots))
    red, green, _ = joined.split()
    printed = ImageChops.subtract(red, green).point(lambda redness: 255 * (redness > 100))
    wanted = Image.new("L", joined.size)
    for cut in CUTS:
        ImageDraw.Draw(wanted).line([(min(x, 449.9) * dots, y * dots) for x, y in cut], 255)
    for one, other in ((printed, wanted), (wanted, printed)):
        within_half_a_millimetre = other.filter(ImageFilter.MaxFilter(5))
        assert ImageChops.subtract(one, within_half_a_millimetre).getbbox() is None
