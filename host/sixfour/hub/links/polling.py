"""Keeps up with a device, which says nothing unless it is asked."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from sixfour.device.replies import LogEnd, read
from sixfour.errors import DeviceError, SixfourError, UserError
from sixfour.history.logs.sync import MAX_POLL_GAP_S
from sixfour.hub.hub import Hub
from sixfour.hub.links.link import AsyncLink, AsyncTransport
from sixfour.hub.registry import Identity
from sixfour.hub.table import Table
from sixfour.tables import Kind

POLL_S = 0.05
CLOSED = "the link was closed"


async def follow(
    hub: Hub,
    transport: AsyncTransport,
    kind: Kind,
    *,
    poll_s: float = POLL_S,
    device: str | None = None,
    nudge: asyncio.Event | None = None,
    serial_number: str | None = None,
    relayed: str | None = None,
    on_attach: Callable[[Table], None] = lambda table: None,
    why_cancelled: Callable[[], str] = lambda: CLOSED,
) -> None:
    """Follow whichever table answers, until the link is lost. Then raise `DeviceError`.

    `device` is the id that it must have. Setting `nudge` reads the game at once. `relayed` is
    the table's id, if the transport goes through another hub.
    """
    link = AsyncLink(transport)
    hello = await link.greet()
    if device and hello.device != device:
        raise DeviceError(f"the scorekeeper at {link.port} is not the one that was paired")
    try:
        identity = Identity(hello.device, serial_number, hello.log, link.port)
        table = hub.recognise(identity, kind, relayed)
    except UserError as error:
        raise DeviceError(str(error)) from error
    reason = CLOSED
    try:
        await table.attach(link, kind, hello, relayed=bool(relayed))
        on_attach(table)
        await _poll(hub, table, link, poll_s, nudge or asyncio.Event())
    except SixfourError as error:
        reason = str(error)
        raise DeviceError(reason) from error
    except asyncio.CancelledError:
        # A message given to `cancel` would be lost if a timeout fell due at the same moment.
        reason = why_cancelled()
        raise
    finally:
        table.detach(link, reason)


async def _poll(
    hub: Hub, table: Table, link: AsyncLink, poll_s: float, nudge: asyncio.Event
) -> None:
    looked = time.time()  # the monotonic clock stops while a laptop sleeps
    while table.id in hub.tables:
        with suppress(TimeoutError):
            async with asyncio.timeout(poll_s):
                await nudge.wait()
        changed = nudge.is_set()
        nudge.clear()
        if not changed:
            # A long reply costs the Pico loop time, and this is the shortest that tells.
            end = read(LogEnd, await link.ask("history", after=table.state.last))
            changed = (end.log, end.last) != (table.state.log, table.state.last)
        before, looked = looked, time.time()
        if not 0 <= looked - before <= MAX_POLL_GAP_S:
            table.gaps += 1
        if changed:
            await table.refresh(link)
    raise DeviceError(f"{table.name} was forgotten")
