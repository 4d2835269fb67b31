"""One table, whether a device, a simulator or a phone table: its links, its state and its view."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from euchre import EuchreError, Game
from sixfour.device.replies import Hello, LogEnd, Reply, Status, read
from sixfour.device.requests import Field, Request
from sixfour.errors import DeviceError
from sixfour.history.games.live import SavedGame
from sixfour.hub.hosting import Hosting
from sixfour.hub.links.link import AsyncLink
from sixfour.hub.registry import TableRecord
from sixfour.hub.state import TableState
from sixfour.hub.view import BoardView, TableLabel, board_view
from sixfour.latest import Latest
from sixfour.tables import Kind

_ONLY_READS = ("hello", "status", "history", "hands")


class Attachment(NamedTuple):
    link: AsyncLink
    kind: Kind
    relayed: bool  # through another hub, which holds the port


class Table:
    def __init__(self, record: TableRecord, on_change: Callable[["Table"], None]) -> None:
        self.id = record.id
        self.name, self.kind, self.secret = record.name, record.kind, record.secret
        self.device = record.identity.device
        self.hello: Hello | None = None
        self.state = TableState()
        self.hosting: Latest[Hosting | None] = Latest(None)
        self.view: Latest[BoardView] = Latest(board_view(self.state, self.label))
        self.attachments: list[Attachment] = []  # the best first
        self.gaps = 0  # how often the hub has lost the table, and so the times of its entries
        self._on_change = on_change
        self._refreshes_begun = self._refresh_shown = 0

    @property
    def label(self) -> TableLabel:
        return TableLabel(self.id, self.name, self.kind)

    @property
    def has_first_firmware(self) -> bool:
        """That firmware takes no entries from a phone, and knows none of the regional rules."""
        return bool(self.hello and not self.hello.device)

    @property
    def can_fix(self) -> bool:
        return bool(self.hello and self.hello.fixes)

    def require_game(self) -> Game:
        """The game as it was last seen, even if the table has gone since."""
        if not self.state.game:
            raise DeviceError(self.why_gone())
        return self.state.game

    async def ask(self, cmd: str, **fields: Field) -> Reply:
        """When this returns, `state` and `view` show what the request did."""
        reply = await self._best_link().ask(cmd, **fields)
        await self._follow_up(cmd)
        return reply

    async def relay(self, request: Request, link: AsyncLink) -> Reply:
        """Pass on a command's request as it is, so that one that is sent again counts once."""
        reply = await link.exchange(request)
        await self._follow_up(request.fields.get("cmd"))
        return reply

    async def refresh(self, link: AsyncLink | None = None) -> None:
        """Read the game again."""
        self._refreshes_begun = number = self._refreshes_begun + 1
        status = read(Status, await (link or self._best_link()).ask("status"))
        try:
            game = Game.restore(status.snapshot)
        except EuchreError as error:
            raise DeviceError("this tool cannot read its game; update sixfour") from error
        if number > self._refresh_shown and self.attachments:  # one link can overtake another
            self._refresh_shown = number
            self.state = replace(self.state, game=game, status=status, gone=None)
            self._publish()

    async def attach(
        self, link: AsyncLink, kind: Kind, hello: Hello | None = None, relayed: bool = False
    ) -> None:
        self.hello = hello or await link.greet()
        if not self.attachments:
            self.gaps += 1
        # The newest of a kind goes first: a device that dials in again has given up on the last.
        attachments = [Attachment(link, kind, relayed), *self.attachments]
        self.attachments = sorted(attachments, key=lambda each: list(Kind).index(each.kind))
        self.kind = self.attachments[0].kind
        await self.refresh(link)

    def detach(self, link: AsyncLink, reason: str) -> None:
        """With no link left, the last score stays on show."""
        self.attachments = [each for each in self.attachments if each.link is not link]
        if self.attachments:
            self.kind = self.attachments[0].kind
        else:
            self.state = replace(self.state, gone=reason)
        self._publish()

    def put_away(self) -> None:
        """Take a table that has gone off the board, until it is seen again."""
        if self.state.game and not self.attachments:
            self.state = replace(self.state, game=None)
            self._publish()

    def show_saved(self, saved: SavedGame, copied: LogEnd, warning: str | None) -> None:
        state = replace(self.state, saved=saved, copied=copied, history_warning=warning)
        if state != self.state:
            self.state = state
            self._publish()

    def show_record(self, record: TableRecord) -> None:
        self.device = record.identity.device
        if (record.name, record.secret) != (self.name, self.secret):
            self.name, self.secret = record.name, record.secret
            self._publish()

    def why_gone(self) -> str:
        return f"{self.name} cannot be reached: {self.state.gone}"

    def _best_link(self) -> AsyncLink:
        if not self.attachments:
            raise DeviceError(self.why_gone())
        return self.attachments[0].link

    async def _follow_up(self, cmd: Field) -> None:
        if cmd not in _ONLY_READS:
            with suppress(DeviceError):  # the request did count; the poller reports the loss
                await self.refresh()

    def _publish(self) -> None:
        self.view.set(board_view(self.state, self.label))
        self._on_change(self)
