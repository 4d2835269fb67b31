"""A live table for programs: the fields of `sixfour watch --json` and `/status.json`.

These fields are stable, unlike the views that they are read from. See docs/programming/hub.md.
"""

import msgspec

from sixfour.hub.view import BoardView

_GAME_FIELDS = (
    "scores", "games_won", "hands_played", "dealer", "trump", "second_trump", "maker", "alone",
    "lone_defender", "sitting_out", "winner", "headline", "detail",
)  # fmt: skip


def status_fields(view: BoardView) -> dict[str, object]:
    """Until a table has been seen, `table` and the fields of its game are null."""
    return {
        "connected": not view.gone,
        "problem": view.gone or view.warning,
        "table": msgspec.to_builtins(view.table),
        "names": view.players,
        **{name: getattr(view.game, name, None) for name in _GAME_FIELDS},
    }
