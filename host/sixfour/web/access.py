"""Who may do what. A visitor is known by the port that they came to, and the links they hold."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from aiohttp import web

from sixfour.errors import SixfourError
from sixfour.hub.hub import Hub
from sixfour.hub.table import Table

TABLE_PREFIX = "/t/{secret}"
ORGANISER_COOKIE = "sixfour_organiser"


class Access(Enum):
    """What a route asks of its visitors."""

    ANYONE = auto()
    VIEW = auto()  # the scores and the history: the network has these only under --lan
    TABLE = auto()  # a table's link. These routes are under TABLE_PREFIX
    SETUP = auto()  # the same, but while a party directs the table, the organiser as well
    ORGANISER = auto()  # this computer, or the organiser's link
    LOCAL = auto()  # this computer


class Refusal(SixfourError):
    """The request is not carried out. `status` is HTTP's."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Visitor:
    local: bool
    organiser: bool
    may_view: bool
    table: Table | None  # whose link the request came by


class AccessControl:
    def __init__(self, hub: Hub) -> None:
        self.lan_may_view = False
        self._hub = hub
        self._by_secret: dict[str, Table] = {}
        self._watches: set[Callable[[], None]] = set()
        hub.on_secrets.append(self._secrets_changed)
        self._secrets_changed()

    def identify(self, request: web.Request, local: bool) -> Visitor:
        organiser = local or self.is_organisers(request.cookies.get(ORGANISER_COOKIE, ""))
        table = self._by_secret.get(request.match_info.get("secret", ""))
        return Visitor(local, organiser, organiser or self.lan_may_view, table)

    def is_organisers(self, offered: str) -> bool:
        secret = self._hub.registry.organiser_secret
        return bool(secret) and offered.isascii() and hmac.compare_digest(offered, secret)

    def watch(self, check: Callable[[], None]) -> Callable[[], None]:
        """Call `check` whenever a link may have been replaced. Returns what stops that."""
        self._watches.add(check)
        return lambda: self._watches.discard(check)

    def _secrets_changed(self) -> None:
        self._by_secret = {table.secret: table for table in self._hub.tables.values()}
        for check in list(self._watches):
            check()


ACCESS_CONTROL = web.AppKey("access_control", AccessControl)
IS_LOCAL = web.AppKey("is_local", bool)


def visitor(request: web.Request) -> Visitor:
    """Worked out at each call, so that an open socket keeps no right that was taken back."""
    return request.app[ACCESS_CONTROL].identify(request, request.app[IS_LOCAL])


def table_of(request: web.Request) -> Table:
    if table := visitor(request).table:
        return table
    raise Refusal(404, "this link does not work, or has been replaced. Ask for the table's new one")


def require_setup(request: web.Request) -> None:
    if table_of(request).hosting.value and not visitor(request).organiser:
        raise Refusal(403, "during the night, only the organiser can change that")


def require(request: web.Request, access: Access) -> None:
    if access is Access.SETUP:
        require_setup(request)
    elif access is Access.TABLE:
        table_of(request)
    elif not is_allowed(visitor(request), access):
        raise Refusal(
            404,
            "this page is only on the computer that runs sixfour."
            " To keep score, scan your table's QR code",
        )


def is_allowed(who: Visitor, access: Access) -> bool:
    """For the kinds of access that need no table's link."""
    allowed = {Access.ANYONE: True, Access.VIEW: who.may_view, Access.ORGANISER: who.organiser}
    return allowed.get(access, who.local)
