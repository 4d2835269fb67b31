"""Live views. One address sends a value whenever it changes, down a WebSocket or to a poll.

`static/live.js` is the other end.
"""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from sixfour.errors import SixfourError, UserError
from sixfour.hub.running import together
from sixfour.latest import Latest
from sixfour.web import limits
from sixfour.web.access import ACCESS_CONTROL, Refusal, Visitor, visitor
from sixfour.web.guards import VIEWING_TURNS, count_request

OnMessage = Callable[[str], Awaitable[object]]

_SIGN_OF_LIFE_S = 3
_TICK_S = 0.02  # a timer may fire this early on Windows
_PING_S = 20
_LONGEST_REASON = 120  # of a closing frame, in bytes
_REPLACED = "this link has been replaced"


class _Encoded(NamedTuple):
    value: object
    text: bytes
    version: str


_encoded: WeakKeyDictionary[Latest[Any], _Encoded] = WeakKeyDictionary()


async def stream(
    request: web.Request, view: Latest[Any], on_message: OnMessage | None = None
) -> web.StreamResponse:
    """Answer a live page, whichever way it asks. Only a socket can bring messages."""
    request.app[VIEWING_TURNS].end()
    if request.headers.get("Upgrade", "").lower() == "websocket":
        return await _serve_socket(request, view, on_message)
    return await _serve_poll(request, view)


async def _serve_poll(request: web.Request, view: Latest[Any]) -> web.Response:
    """A page that names the version that it has seen waits a little for a newer one."""
    admitted, seen = visitor(request), request.headers.get("Sixfour-Seen")
    with suppress(TimeoutError):
        async with asyncio.timeout(_SIGN_OF_LIFE_S):
            async for _ in view.follow():
                if _encode(view).version != seen:
                    break
    if _has_lost_rights(request, admitted):
        raise Refusal(404, _REPLACED)
    encoded = _encode(view)
    headers = {"Sixfour-Version": encoded.version}
    return web.Response(body=encoded.text, content_type="application/json", headers=headers)


async def _serve_socket(
    request: web.Request, view: Latest[Any], on_message: OnMessage | None
) -> web.WebSocketResponse:
    """Serve until the page goes or its link is replaced. `on_message`'s result is sent back."""
    socket = web.WebSocketResponse(
        heartbeat=_PING_S,
        max_msg_size=limits.LARGEST_REQUEST,
        compress=False,
        autoping=False,
        timeout=1,
    )
    admitted, revoked = visitor(request), asyncio.Event()
    await socket.prepare(request)

    async def send_changes() -> None:
        async for _ in view.follow():
            await socket.send_frame(_encode(view).text, WSMsgType.TEXT)

    async def send_signs_of_life() -> None:
        while True:
            # Every socket's falls due at the same moment, so that an idle hub seldom wakes.
            await asyncio.sleep(_SIGN_OF_LIFE_S - time.monotonic() % _SIGN_OF_LIFE_S + _TICK_S)
            await socket.send_str("")  # a page's script cannot see pings

    async def receive() -> None:
        async for message in socket:
            count_request(request)
            if message.type == WSMsgType.PING:
                await socket.pong(message.data)
            elif message.type == WSMsgType.TEXT and on_message and not revoked.is_set():
                reply = await on_message(message.data)
                if reply is not None:
                    await socket.send_frame(msgspec.json.encode(reply), WSMsgType.TEXT)

    def check_link() -> None:
        if _has_lost_rights(request, admitted):
            revoked.set()

    async def await_revocation() -> None:
        await revoked.wait()
        raise UserError(_REPLACED)

    stop_watching = request.app[ACCESS_CONTROL].watch(check_link)
    try:
        with suppress(ConnectionError):
            await together(send_changes(), send_signs_of_life(), receive(), await_revocation())
    except SixfourError as error:
        reason = str(error).encode("ascii", "replace")[:_LONGEST_REASON]
        await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=reason)
    finally:
        stop_watching()
    return socket


def _has_lost_rights(request: web.Request, admitted: Visitor) -> bool:
    who = visitor(request)
    return who.table is not admitted.table or admitted.organiser > who.organiser


def _encode(view: Latest[Any]) -> _Encoded:
    """Each value is encoded once, however many pages follow it."""
    encoded = _encoded.get(view)
    if not encoded or encoded.value is not view.value:
        text = msgspec.json.encode(view.value)
        version = hashlib.blake2s(text, digest_size=8).hexdigest()
        encoded = _encoded[view] = _Encoded(view.value, text, version)
    return encoded
