from datetime import date

import pytest

from sixfour.errors import UserError
from sixfour.inputs.dates import DAY_FIRST, MONTH_FIRST, AmbiguousDate, read_date


@pytest.mark.parametrize(
    "typed",
    [
        "2026-10-16", "2026/10/16", "20261016", "16.10.2026", "10/16/26", "16 Oct 2026",
        "Friday, October 16th, 2026", "Fri. 16/10/2026", "16th of October 2026", "46311",
        "16-Oct-26", "2026-10-16T23:30:00-05:00", "10/16/2026 9:00:00 PM",
    ],
)  # fmt: skip
def test_a_date_as_people_write_it(typed):
    assert read_date(typed) == date(2026, 10, 16)


def test_a_year_that_comes_first_is_followed_by_the_month_whatever_the_order():
    assert read_date("2026-03-04", DAY_FIRST) == date(2026, 3, 4)


def test_a_date_that_reads_two_ways_needs_an_order():
    with pytest.raises(AmbiguousDate, match="3 April or 4 March"):
        read_date("3/4/26")
    assert read_date("3/4/26", MONTH_FIRST) == date(2026, 3, 4)
    with pytest.raises(UserError, match="with the month first"):
        read_date("16/10/2026", MONTH_FIRST)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "Friday",
        "16 Oct",
        "Oct 2026",
        "10/16",
        "31/4/26",
        "2026-16-10",
        "2026",
        "9" * 70,
        "1e999",
    ],
)
def test_part_of_a_date_is_not_filled_in(typed):
    with pytest.raises(UserError, match="is not a date"):
        read_date(typed)
