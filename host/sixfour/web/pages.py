"""Reads requests and writes replies: JSON, forms, templates and static files."""

import asyncio
import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import parse_qsl

import jinja2
import msgspec
from aiohttp import web
from markupsafe import Markup

from sixfour.errors import UserError
from sixfour.qr import WIFI_ADVICE, svg_qr
from sixfour.web import limits
from sixfour.web.access import Refusal, visitor
from sixfour.web.frame import frame_for

Body = TypeVar("Body")

STATIC = Path(__file__).parent / "static"
# The one script that is inside the pages. The security policy allows it by its hash.
_LOADING_SCRIPT = (STATIC / "loading.js").read_text(encoding="utf-8")
LOADING_SCRIPT_SHA256 = base64.b64encode(hashlib.sha256(_LOADING_SCRIPT.encode()).digest()).decode()


async def read_body(request: web.Request, kind: type[Body]) -> Body:
    return read_json(await _read(request), kind)


def read_json(text: str | bytes, kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise UserError(f"that is not what was expected: {error}") from error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise UserError("expected a JSON object") from error


def read_query(request: web.Request, kind: type[Body]) -> Body:
    try:
        return msgspec.convert(dict(request.query), kind, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"that is not what was expected: {error}") from error


async def read_form(request: web.Request) -> dict[str, str]:
    try:
        return dict(parse_qsl((await _read(request)).decode(), True, errors="strict"))
    except ValueError as error:
        raise UserError("expected a form in UTF-8") from error


def json_reply(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")


def render(request: web.Request, template: str, /, **values: object) -> web.Response:
    page = templates().get_template(template)
    # Reloading the answer to a form would send the form again.
    loading_script = Markup(_LOADING_SCRIPT) if request.method == "GET" else None
    text = page.render(
        visitor=visitor(request), frame=frame_for(request), loading_script=loading_script, **values
    )
    return web.Response(text=text, content_type="text/html")


def static_file(name: str) -> web.FileResponse:
    """Only a name that the folder lists is served, so no other reaches the file system."""
    if name not in _static_files():
        raise Refusal(404, "there is no such file")
    return web.FileResponse(STATIC / name, headers=_media_type(name))


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sixfour.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["qr"] = lambda url: Markup(svg_qr(url))
    environment.globals["wifi_advice"] = WIFI_ADVICE
    return environment


@cache
def _static_files() -> set[str]:
    return {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file()}


def _media_type(name: str) -> dict[str, str]:
    """Windows' registry often calls a script text/plain, and browsers then refuse the module."""
    return {"Content-Type": "text/javascript; charset=utf-8"} if name.endswith(".js") else {}


async def _read(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(limits.REQUEST_WAIT_S):
            return await request.read()
    except TimeoutError as error:
        raise Refusal(408, "the request took too long to arrive") from error
    except web.RequestPayloadError as error:
        raise UserError("the request's body is garbled") from error
