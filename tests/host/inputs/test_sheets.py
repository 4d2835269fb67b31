from pathlib import Path

import pytest

from sixfour.errors import UserError
from sixfour.inputs import sheets
from sixfour.inputs.sheets import Sheet
from sixfour.inputs.text import decode

SAMPLES = Path(__file__).with_name("samples")


def read(name, **options):
    return Sheet((SAMPLES / name).read_bytes(), **options)


@pytest.mark.parametrize(
    "name", ["roster.xlsx", "winners-losers.xlsx", "winners-losers.xls", "winners-losers.ods"]
)
def test_a_workbook_has_the_rows_of_its_csv(name):
    assert list(read(name).rows()) == list(read(Path(name).with_suffix(".csv")).rows())


def test_a_workbook_says_which_sheet_it_read_and_another_can_be_chosen():
    assert read("two-sheets.xlsx").notes == [
        "Read the sheet 'October', and not 'Empty' and 'November'."
    ]
    assert list(read("two-sheets.xlsx", tab="november").rows())[1] == (4, ["", "Cy"])
    with pytest.raises(UserError, match="no sheet 'May'; there is 'Empty', 'October' and"):
        read("two-sheets.xlsx", tab="May")


@pytest.mark.parametrize("name", ["roster.xlsx", "winners-losers.xls", "winners-losers.ods"])
def test_a_workbook_that_was_cut_short_is_refused(name):
    with pytest.raises(UserError, match="not a workbook that can be read"):
        Sheet((SAMPLES / name).read_bytes()[:1500])


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_WORKBOOK_CELLS", "stray one"), ("LARGEST_UNPACKED_MB", "unpacked")]
)
def test_a_workbook_has_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(sheets, limit, 0)
    with pytest.raises(UserError, match=cause):
        read("roster.xlsx")


@pytest.mark.parametrize(
    ("unit", "cause"), [(b",", "at most 100,000 characters"), (b",\n", "at most 1,100,000 lines")]
)
def test_megabytes_of_commas_are_refused(unit, cause):
    with pytest.raises(UserError, match=cause):
        list(Sheet(unit * 1_200_000).rows())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_not_a_guess(encoding):
    assert decode("Zoë Roy\r\nAnn Lee".encode(encoding)) == ("Zoë Roy\r\nAnn Lee", [])


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "not an encoding"), ("utf-8", "not utf-8 text")]
)
def test_a_wrong_encoding_is_named(encoding, cause):
    with pytest.raises(UserError, match=cause):
        decode(b"Zo\xeb", encoding)
