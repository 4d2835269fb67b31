"""Evenings, and dates as people type them."""

import re
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache

from sixfour.errors import UserError

SEEN, SET, BY = "seen", "set", "by"  # how a game came by its date
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
EVENING_ENDS_AT = 5  # in the morning, so that a game after midnight belongs to the night before

MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
# A weekday and a time of day say nothing about the date, and people abbreviate them freely.
_NOT_THE_DATE = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(,? |t)\d{1,2}:\d\d.*")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


class AmbiguousDate(UserError):
    """It could be read day first or month first."""

    def __init__(self, question: str) -> None:
        super().__init__(f"{question}; write it as YYYY-MM-DD")
        self.question = question


def wall_clock(seconds: float, utc_offset: int | None = None) -> datetime:
    """The time where clocks are that many seconds ahead of UTC, or else on this computer."""
    zone = None if utc_offset is None else timezone(timedelta(seconds=utc_offset))
    return datetime.fromtimestamp(seconds, UTC).astimezone(zone)


def evening_of(seconds: float, utc_offset: int | None = None) -> str:
    return (wall_clock(seconds, utc_offset) - timedelta(hours=EVENING_ENDS_AT)).date().isoformat()


def read_evening(typed: str, now: float) -> date:
    """A date, `tonight`, `today` or `yesterday`."""
    days_ago = {"tonight": 0, "today": 0, "yesterday": 1}.get(typed.strip().lower())
    if days_ago is None:
        return read_date(typed)
    return date.fromisoformat(evening_of(now)) - timedelta(days_ago)


def read_date(typed: str, order: str | None = None) -> date:
    """`order` settles a date such as 3/4/2026, which otherwise raises `AmbiguousDate`."""
    found = readings(typed)
    if order and order in found:
        return found[order]
    if len(set(found.values())) > 1:
        either = " or ".join(f"{day.day} {MONTHS[day.month - 1].title()}" for day in found.values())
        raise AmbiguousDate(f"'{typed.strip()}' could be {either}")
    if not found or (order and None not in found):
        hint = f"with the {order.replace('-', ' ')}" if found and order else "such as 2026-10-16"
        raise UserError(f"'{typed.strip()[:40]}' is not a date {hint}")
    return next(iter(found.values()))


@lru_cache(maxsize=4096)
def readings(typed: str) -> dict[str | None, date]:
    """Each date that `typed` could be, by the order that it assumes. None assumes no order."""
    text = _NOT_THE_DATE.sub("", " ".join(typed[:80].lower().split())).strip(" ,.()")
    if re.fullmatch(r"[2-7]\d{4}([.,]\d+)?", text, re.ASCII):  # A spreadsheet lost its format.
        return {None: _SPREADSHEET_DAY_0 + timedelta(int(text[:5]))}
    numbers = [int(number) for number in re.findall(r"[0-9]+", text)]
    if len(numbers) != 3 or numbers[0] > 99:  # The month is a word, or the year comes first.
        found = _parse(text, day_first=False)
        return {None: found} if found and (len(numbers) > 1 or len(text) == 8) else {}
    # dateutil tries other orders when the one that was asked for fails, so check which it used.
    return {
        order: found
        for order, day_at in ((DAY_FIRST, 0), (MONTH_FIRST, 1))
        if (found := _parse(text, day_first=order == DAY_FIRST))
        and (found.day, found.month) == (numbers[day_at], numbers[1 - day_at])
    }


def _parse(text: str, day_first: bool) -> date | None:
    from dateutil import parser  # It is slow to import, and most commands read no date.

    try:
        # dateutil takes any missing part from its default, so two defaults must give one date.
        found = {
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    except (ValueError, ArithmeticError):
        return None
    day = found.pop()
    return day if not found and 1900 <= day.year < 2200 else None
