import re

import pytest
from pypdf import PdfReader

from scorekeeper import wiring
from tests.hardware import reading
from tests.hardware.solids import CAPS, LEDS

pytestmark = pytest.mark.slow

# Each sheet, and where the keys or the case's caps are that it names.
SHEETS = {
    "label/label": [11.6 + 7.66 * place for place in range(8)],
    "label/case-label": [x for x, _ in CAPS],
}
MM = 72 / 25.4


def legends(group):
    """(x, y, name) of each suit and word directly in a group, from the top down."""
    found = []
    for child in group.findall("{*}g"):
        x, y = map(float, re.match(r"translate\((.+?),(.+?)\)", child.get("transform")).groups())
        found.append((x, y, child[0].get("class") or child[0].text))
    return sorted(found, key=lambda legend: legend[1])


def column(group, x):
    return [name for at, _, name in legends(group) if at == pytest.approx(x, abs=0.01)]


def labels(sheet):
    _ruler, *four = reading.drawing(f"{sheet}.svg").findall("{*}g")
    assert len(four) == 4
    return four


@pytest.mark.parametrize("sheet", SHEETS)
def test_each_key_has_the_firmwares_name_and_second_job_beneath_it(sheet):
    for label in labels(sheet):
        for key, x in zip(wiring.KEYS, SHEETS[sheet], strict=True):
            name, *job = column(label.findall("{*}g")[-1], x)
            assert name.lower().replace(" ", "") == key
            assert " ".join(job) == wiring.SECOND_JOBS.get(key, "")


@pytest.mark.parametrize("sheet", SHEETS)
def test_each_led_has_the_firmwares_name_above_it(sheet):
    for label in labels(sheet):
        assert tuple(" ".join(column(label, x)) for x, _ in LEDS) == wiring.LEDS


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_svg_is_at_true_size(sheet):
    svg = reading.drawing(f"{sheet}.svg")
    _, _, width, height = svg.get("viewBox").split()
    assert (svg.get("width"), svg.get("height")) == (width + "mm", height + "mm")
    assert reading.lines(svg, "ruler") == [[(0, 0), (100, 0)]]


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_pdf_is_one_page_at_true_size_that_fits_a4_and_letter(sheet):
    (page,) = PdfReader(reading.HARDWARE / f"{sheet}.pdf").pages
    assert (page.mediabox.width / MM, page.mediabox.height / MM) == pytest.approx((210, 279))
    assert page.extract_text().count("not a trick") == 4
