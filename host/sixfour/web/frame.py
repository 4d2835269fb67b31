"""What the frame of every page offers a visitor: the way home, and the site's other pages."""

from typing import NamedTuple

from aiohttp import web

from sixfour.web.access import Access, is_allowed, visitor

# Who may use each path that the site serves.
ACCESS_BY_PATH = web.AppKey("access_by_path", dict[str, Access])


class _Section(NamedTuple):
    label: str
    href: str
    needs: str  # the section is offered only if the visitor may use this path
    prefix: str | None  # the paths that start with this belong to the section


_SECTIONS = (
    _Section("Table", "/", "/api/table", None),
    _Section("Scoreboard", "/scoreboard", "/scoreboard", "/scoreboard"),
    _Section("Statistics", "/stats", "/stats", "/stats"),
    _Section("Party", "/party/run", "/party/run", "/party/"),
    _Section("Links", "/tables", "/tables", "/tables"),
)


class Link(NamedTuple):
    label: str
    href: str
    is_current: bool


class Frame(NamedTuple):
    home: str
    home_is_game: bool
    links: list[Link]


def frame_for(request: web.Request) -> Frame:
    """A phone that came by a table's link has that table's game as its home."""
    who, paths = visitor(request), request.app[ACCESS_BY_PATH]
    if who.table and not who.local:
        return Frame(f"/t/{who.table.secret}/", True, [])
    offered = [
        section
        for section in _SECTIONS
        if section.needs in paths and is_allowed(who, paths[section.needs])
    ]
    links = [
        Link(section.label, section.href, _is_current(request.path, section, offered[0]))
        for section in offered
    ]
    return Frame("/" if who.may_view else "/party", False, links)


def _is_current(path: str, section: _Section, first: _Section) -> bool:
    if path == "/":
        return section is first
    return section.prefix is not None and path.startswith(section.prefix)
