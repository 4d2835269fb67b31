"""The one snapshot of a live table. Every page, command and party reads this, or a view of it."""

import msgspec

from euchre import Game
from sixfour.device.replies import LogEnd, Status
from sixfour.history.games.live import SavedGame

_NO_STATUS = Status(log="", last=0, snapshot="", storage="ok", undo_steps=0)


class TableState(msgspec.Struct, frozen=True):
    # What the table last said.
    game: Game | None = None  # None until the table is first seen
    status: Status = _NO_STATUS
    gone: str | None = "it is not connected"  # why the table says no more

    # What the history holds of it.
    saved: SavedGame = SavedGame()
    copied: LogEnd = LogEnd("", 0)
    history_warning: str | None = None

    @property
    def log(self) -> str:
        return self.status.log

    @property
    def last(self) -> int:
        return self.status.last

    @property
    def can_save(self) -> bool:
        """Whether the table's own storage is working."""
        return self.status.storage == "ok"

    @property
    def is_copied(self) -> bool:
        """Whether the history holds all that the table has logged."""
        return self.copied == LogEnd(self.log, self.last)
