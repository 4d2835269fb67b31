"""What every request passes through, whatever its route."""

import asyncio
import logging
import re

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler, Middleware

from euchre import EuchreError
from sixfour.errors import SixfourError, UserError
from sixfour.hub.phones.presses import now_ms
from sixfour.listening import LOOPBACK
from sixfour.web import limits
from sixfour.web.access import IS_LOCAL, Refusal, visitor
from sixfour.web.pages import LOADING_SCRIPT_SHA256, json_reply, render

VIEWING_TURNS = web.AppKey("viewing_turns", limits.ViewingTurns)
_REQUEST_LIMIT = web.AppKey("request_limit", limits.RequestLimit)
_HOST = re.compile(r"([a-z0-9.]+)(:[0-9]{1,5})?")


def guarded_app(address: str) -> web.Application:
    middlewares = [
        _spare_connections,
        _explain,
        _limit_requests,
        _refuse_other_sites(address),
        _refuse_encodings,
    ]
    app = web.Application(middlewares=middlewares, client_max_size=limits.LARGEST_REQUEST)
    app[VIEWING_TURNS], app[_REQUEST_LIMIT] = limits.ViewingTurns(), limits.RequestLimit()
    app.on_response_prepare.append(_add_headers)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    return app


@web.middleware
async def _spare_connections(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser keeps six idle connections, and would crowd out the phones that come after it."""
    response = await handler(request)
    if limits.is_crowded(request.transport):
        response.force_close()
    return response


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    limits.note_request(request.transport)
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        status, reason = 413, "the request is too large"
    except web.HTTPNotFound:
        status, reason = 404, "there is no such page"
    except Refusal as error:
        status, reason = error.status, str(error)
    except (SixfourError, EuchreError) as error:
        status, reason = 400 if isinstance(error, UserError | EuchreError) else 503, str(error)
    reason = reason.encode(errors="replace").decode()  # it may quote half of a character
    if "text/html" in request.headers.get("Accept", ""):
        response = render(request, "refusal.html", reason=reason.rstrip("."))
    else:
        response = json_reply({"error": reason})
    response.set_status(status)
    if status == 429:
        limits.pause_reading_briefly(request.transport)
    elif status in (408, 413):
        response.force_close()
    return response


def _refuse_other_sites(address: str) -> Middleware:
    """Refuse a request from another site's page, or under a name that it has pointed at us."""
    names = {address, "localhost"} if address == LOOPBACK else {address}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = _HOST.fullmatch(request.headers.get("Host", "").lower())
        if not host or host[1] not in names:
            raise Refusal(403, f"open this page as {address}, not by another name")
        if request.headers.get("Origin", f"http://{host[0]}").lower() != f"http://{host[0]}":
            raise Refusal(403, "pages from other sites may not use this one")
        return await handler(request)

    return guard


def count_request(request: web.Request) -> None:
    """Requests are counted by table too, since a router may put a hall behind one address."""
    asker = request.remote, visitor(request).table
    if not (request.app[IS_LOCAL] or request.app[_REQUEST_LIMIT].allows(asker)):
        raise Refusal(429, "too many requests; wait a moment")


@web.middleware
async def _limit_requests(request: web.Request, handler: Handler) -> web.StreamResponse:
    count_request(request)
    return await handler(request)


@web.middleware
async def _refuse_encodings(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise UserError("send the request's body as it is, with no Content-Encoding")
    return await handler(request)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client's garbled request is not worth a traceback, which might quote its link."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, asyncio.InvalidStateError) and record.msg == "Unhandled exception":
        return False  # aiohttp raises this itself if a reply ends just as it gives up on it to stop
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = _HOST.fullmatch(request.headers.get("Host", "").lower())
    sockets = f" ws://{host[0]}" if host else ""  # older Safari does not count these as 'self'
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; script-src 'self' 'sha256-{LOADING_SCRIPT_SHA256}';"
        f" connect-src 'self'{sockets}; img-src 'self' data: blob:;"
        " media-src 'self' data: blob:; form-action 'self'; frame-ancestors 'none'"
    )
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    # A link's secret is in its path. With no-referrer, a form would be sent with no Origin.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Sixfour-Time"] = f"{now_ms():.0f}"  # by which a phone dates its presses
    response.headers.setdefault("Cache-Control", "no-cache")
