"""The routes that correct the history. Each replies with what it did, and how to take it back."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

import msgspec
from aiohttp import web

from sixfour import history
from sixfour.history import Database
from sixfour.history.edits import at_table
from sixfour.history.edits import games as game_edits
from sixfour.history.edits.at_table import Reach
from sixfour.history.edits.corrections import NOTHING, Correction, Stale
from sixfour.history.edits.typed_games import add_game
from sixfour.history.people import substitutes
from sixfour.history.store import notices
from sixfour.party import effects
from sixfour.web.access import Access
from sixfour.web.history.statistics import game_stamp
from sixfour.web.pages import json_reply, read_body
from sixfour.web.site import Site

Body = TypeVar("Body")


class _AboutGame(msgspec.Struct, kw_only=True):
    game: int
    stamp: str | None = None  # of the game as the page showed it


class _Seats(_AboutGame):
    names: dict[str, str]
    from_hand: int = 1


class _Hand(_AboutGame):
    hand: int
    entries: str | None  # None removes it


class _Score(_AboutGame):
    scores: dict[str, int] | None


class _Date(_AboutGame):
    date: date


class _Deletion(_AboutGame):
    deleted: bool


class _Virtual(msgspec.Struct):
    deleted: bool


class _Paper(msgspec.Struct):
    names: dict[str, str]
    scores: dict[str, int]
    date: date


class _Player(msgspec.Struct):
    name: str
    to: str


class _Nothing(msgspec.Struct):
    pass


class _TakeBack(msgspec.Struct):
    number: int


def install(site: Site) -> None:
    def post(
        path: str, kind: type[Body], job: Callable[[Database, Reach, Body], Correction]
    ) -> None:
        async def handle(request: web.Request) -> web.Response:
            body = await read_body(request, kind)

            def correct(db: Database, reach: Reach) -> dict[str, object]:
                done = job(db, reach, body)
                summary = done.adding(effects.describe(db, done)).summary
                return {"number": done.number, "summary": summary}

            return json_reply(await site.hub.history.edit(correct))

        site.post(path, handle, Access.ORGANISER)

    def post_edit(
        path: str, kind: type[Body], edit: Callable[[Database, Body], Correction]
    ) -> None:
        """For a correction that no table is told of, which is therefore one transaction."""

        def job(db: Database, _: Reach, body: Body) -> Correction:
            with db.writing():
                _refuse_if_stale(db, body)
                return edit(db, body)

        post(path, kind, job)

    post("/api/hand", _Hand, _fix_hand)
    post(
        "/api/take-back", _TakeBack, lambda db, reach, it: at_table.take_back(db, reach, it.number)
    )
    post("/api/notices/read", _Nothing, _dismiss_notices)
    post_edit("/api/seats", _Seats, _name_game)
    post_edit("/api/score", _Score, lambda db, it: at_table.set_score(db, it.game, it.scores))
    post_edit("/api/date", _Date, lambda db, it: game_edits.set_date(db, [it.game], it.date))
    post_edit("/api/delete", _Deletion, lambda db, it: _delete(db, [it.game], it.deleted))
    post_edit("/api/virtual", _Virtual, _delete_virtual)
    post_edit("/api/paper", _Paper, lambda db, it: add_game(db, it.names, it.scores, it.date))
    post_edit("/api/rename", _Player, lambda db, it: history.rename_player(db, it.name, it.to))
    post_edit("/api/merge", _Player, lambda db, it: history.merge_players(db, it.name, it.to))


def _refuse_if_stale(db: Database, body: object) -> None:
    if isinstance(body, _AboutGame) and body.stamp and body.stamp != game_stamp(db, body.game):
        raise Stale(f"game {body.game} has changed meanwhile; close this, and look at it again")


def _fix_hand(db: Database, reach: Reach, body: _Hand) -> Correction:
    with db.reading():
        _refuse_if_stale(db, body)
    return at_table.fix_hand(db, reach, body.game, body.hand, body.entries)


def _dismiss_notices(db: Database, *_: object) -> Correction:
    notices.dismiss_notices(db)
    return NOTHING


def _name_game(db: Database, body: _Seats) -> Correction:
    before = substitutes.credit(db, body.game)
    done = history.name_games(db, [body.game], body.names, from_hand=body.from_hand, respell=True)
    return done.adding(substitutes.whose_hands_changed(db, body.game, before))


def _delete(db: Database, games: list[int], deleted: bool) -> Correction:
    return (game_edits.delete_games if deleted else game_edits.restore_games)(db, games)


def _delete_virtual(db: Database, body: _Virtual) -> Correction:
    return _delete(db, game_edits.virtual_games(db, deleted=not body.deleted), body.deleted)
