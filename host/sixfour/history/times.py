"""Times by the clock where a game was played, wherever this computer is now."""

from sixfour.inputs.dates import wall_clock


def local_utc_offset(seconds: float) -> int:
    offset = wall_clock(seconds).utcoffset()
    return int(offset.total_seconds()) if offset else 0


def time_text(seconds: int | None, utc_offset: int | None = None) -> str | None:
    """In ISO 8601. With no offset, in this computer's time zone."""
    return None if seconds is None else wall_clock(seconds, utc_offset).isoformat()
