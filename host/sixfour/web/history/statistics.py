"""The routes that read the history: the statistics, the games, their export and a backup.

Each sends only what the page shows at once, however long the history is.
"""

import hashlib
import threading
import time
from collections.abc import Callable
from typing import Literal

import msgspec
from aiohttp import web

from euchre import NO_TRUMP, SUITS, Rules
from sixfour import history
from sixfour.errors import UserError
from sixfour.history.edits import corrections
from sixfour.history.edits import games as game_edits
from sixfour.history.edits import stored as stored_edits
from sixfour.history.games import read as games
from sixfour.history.games.read import Selection
from sixfour.history.model import THROWN_IN
from sixfour.history.shapes import GameFields, Standing
from sixfour.history.stats.figures import Figures, head_to_head
from sixfour.history.store import notices
from sixfour.history.transfer.export import export_pieces
from sixfour.inputs.dates import evening_of
from sixfour.text.games import outcome
from sixfour.text.hands import hand_line
from sixfour.text.rules import rule_labels
from sixfour.web.access import Access
from sixfour.web.history.downloads import backup_pieces, send_file
from sixfour.web.pages import json_reply
from sixfour.web.site import Site

GAMES_AT_ONCE = 20
STANDINGS_AT_ONCE = 25
_MOST_LISTED = 12  # opponents, corrections, questions and breaks
_MOST_EVENINGS = 60
_MOST_RATINGS = 200
_MOST_TO_RATE = 1000  # games, which take about a quarter of a second

_Column = Literal[
    "name", "wins", "games_won", "points", "rating", "streak", "called", "made", "marched",
    "euchred", "loners_tried", "loners_made", "points_per_call", "net_points_per_call",
]  # fmt: skip


class _Query(msgspec.Struct, frozen=True):
    players: Literal[2, 3, 4] | None = None  # the size of table
    since: str | None = None
    until: str | None = None
    who: Literal["players", "partnerships"] = "players"
    sort: _Column = "wins"
    reverse: bool = False
    start: int = 0
    chosen: str | None = None
    before: int | None = None
    deleted: bool = False
    game: int = 0
    semicolons: bool = False
    all: bool = False

    def selection(self, db: history.Database) -> Selection:
        return games.read_selection(db, self.players, self.since, self.until)


class _LatestFigures:
    """Caches the last figures, so that sorting, paging and other tabs need not count again."""

    def __init__(self) -> None:
        self._turn, self._rating = threading.Lock(), threading.Lock()
        self._kept: tuple[object, Figures] | None = None

    def get(self, db: history.Database, selection: Selection) -> Figures:
        with self._turn:
            key = games.edition(db), selection
            if not self._kept or self._kept[0] != key:
                self._kept = None  # so that two are never in memory
                self._kept = key, Figures(db, selection, _MOST_TO_RATE)
            return self._kept[1]

    def rate(self, db: history.Database, selection: Selection) -> None:
        """This may take many seconds, and the rest of the page does not wait for it."""
        with self._rating:
            if not (figures := self.get(db, selection)).ratings.are_ready:
                figures.rate(db)


def install(site: Site) -> None:
    read, latest = site.hub.database.run_long, _LatestFigures()

    def get(
        path: str, answer: Callable[[history.Database, _Query], object], access: Access
    ) -> None:
        async def handle(request: web.Request) -> web.Response:
            query = _query(request)
            return json_reply(await read(lambda db: answer(db, query)))

        site.get(path, handle, access)

    async def export(request: web.Request) -> web.StreamResponse:
        query, ending = _query(request), request.match_info["kind"]
        kind = "semicolons" if query.semicolons and ending == "csv" else ending
        return await send_file(
            site,
            request,
            f"sixfour.{ending}",
            lambda db: export_pieces(db, kind, query.selection(db), query.all),
        )

    async def backup(request: web.Request) -> web.StreamResponse:
        name = f"sixfour-{evening_of(time.time())}.sqlite3"
        return await send_file(site, request, name, backup_pieces)

    site.page("/stats", "history/statistics.html", Access.VIEW)
    site.get("/export.{kind:csv|json}", export, Access.VIEW)
    site.get("/backup.sqlite3", backup, Access.ORGANISER)
    get("/api/edition", lambda db, _: [games.edition(db), evening_of(db.clock())], Access.VIEW)
    get("/api/players", lambda db, _: history.list_players(db), Access.VIEW)
    get("/api/stats", lambda db, query: _stats(db, query, latest), Access.VIEW)
    get("/api/ratings", lambda db, query: latest.rate(db, query.selection(db)), Access.VIEW)
    get("/api/games", _games, Access.VIEW)
    get("/api/game", lambda db, query: _game(db, query.game), Access.VIEW)
    get("/api/corrections", _corrections, Access.ORGANISER)


def game_stamp(db: history.Database, game: int) -> str:
    """A hash that changes when anyone corrects the game. A page sends it with a correction.

    Play does not change it, since a hand may well be scored while a dialog is open.
    """
    edits = [edit.order for edit in stored_edits.of_game(db, game)]
    shown = history.find_game(db, game)["names"], edits
    return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:16]


def _query(request: web.Request) -> _Query:
    given = {name: value for name, value in request.query.items() if value}
    try:
        return msgspec.convert(given, _Query, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"that is not what was expected: {error}") from error


def _stats(db: history.Database, query: _Query, latest: _LatestFigures) -> dict[str, object]:
    selection = query.selection(db)
    figures = latest.get(db, selection)
    by_wins = figures.ranked(1 if query.who == "players" else 2)
    ranked = by_wins[::-1] if query.reverse else by_wins
    if query.sort != "wins":
        values = {who: _sort_value(figures.standing(who), query.sort) for who in by_wins}
        known = {who: value for who, value in values.items() if value is not None}
        ranked = sorted(
            known, key=known.__getitem__, reverse=query.reverse == (query.sort == "name")
        )
        ranked += [who for who in by_wins if who not in known]
    start = query.start if 0 <= query.start < len(ranked) else 0
    shown = ranked[start : start + STANDINGS_AT_ONCE]
    chosen = next((who for who in ranked if _id(who) == query.chosen), shown[0] if shown else None)
    return {
        **figures.totals,
        "leaders": [figures.standing(who) for who in by_wins[:_MOST_LISTED]],
        "standings": [{"id": _id(who), **figures.standing(who)} for who in shown],
        "ratings_ready": figures.ratings.are_ready,
        "start": start,
        "count": len(ranked),
        "at_once": STANDINGS_AT_ONCE,
        "chosen": chosen and _in_detail(db, figures, chosen, selection),
        "evenings": games.list_evenings(db, _MOST_EVENINGS),
    }


def _id(who: tuple[int, ...]) -> str:
    return "_".join(map(str, who))


def _sort_value(standing: Standing, column: str) -> str | float | None:
    if column == "name":
        return standing["name"].casefold()
    if column == "streak":
        return standing["streak"]["current"]
    value = standing.get(column)
    figure = value["rate"] if isinstance(value, dict) else value
    return figure if isinstance(figure, int | float) else None


def _in_detail(
    db: history.Database, figures: Figures, who: tuple[int, ...], selection: Selection
) -> dict[str, object]:
    ratings = figures.rating_over_time(db, who)
    return {
        "id": _id(who),
        **figures.record(who),
        "head_to_head": head_to_head(db, who, selection)[:_MOST_LISTED],
        "ratings": ratings[:: -(len(ratings) // _MOST_RATINGS + 1)][::-1],  # the last is kept
    }


def _games(db: history.Database, query: _Query) -> dict[str, object]:
    with db.reading():
        selection = query.selection(db)
        found = games.list_games_by_date(
            db, selection, GAMES_AT_ONCE + 1, query.before, query.deleted
        )
        unsure = games.unsure_games(db)[:_MOST_LISTED]
        return {
            "games": [_summary(db, game) for game in found[:GAMES_AT_ONCE]],
            "more": len(found) > GAMES_AT_ONCE,
            "unsure": [_summary(db, history.find_game(db, game)) for game in unsure],
            "breaks": [each["message"] for each in history.list_breaks(db)[-_MOST_LISTED:]],
        }


def _summary(db: history.Database, game: GameFields) -> dict[str, object]:
    lines = history.game_hands(db, game["game"], adjustments=True)
    return {
        **game,
        "outcome": outcome(game),
        "progress": [
            line["scores"] for line in lines if line["result"] != THROWN_IN and line["counted"]
        ],
        "stamp": game_stamp(db, game["game"]),
    }


def _game(db: history.Database, number: int) -> dict[str, object]:
    with db.reading():
        game = history.find_game(db, number)
        rules = Rules().amend(game["rules"])
        lines = [
            {
                **line,
                "words": hand_line(line),
                "ending": line["hand"] and game_edits.ending_of(line, rules),
            }
            for line in history.game_hands(db, number, adjustments=True)
        ]
        return {
            **_summary(db, game),
            "lines": lines,
            "house_rules": rule_labels(rules),
            "allows": _calls_allowed(rules),
        }


def _calls_allowed(rules: Rules) -> dict[str, object]:
    """What the dialog that fixes a hand asks about."""
    return {
        "trumps": (*SUITS, NO_TRUMP) if rules.no_trump else SUITS,
        "second_trump": rules.two_suit,
        "alone": rules.allows_loners(),
        "lone_defender": rules.allows_lone_defence(maker_is_alone=True),
    }


def _corrections(db: history.Database, query: _Query) -> dict[str, object]:
    listed = corrections.list_corrections(db, _MOST_LISTED + 1, query.before)
    return {
        "corrections": listed[:_MOST_LISTED],
        "more": len(listed) > _MOST_LISTED,
        "notices": notices.read_notices(db),
        "virtual": len(game_edits.virtual_games(db)),
        "virtual_deleted": len(game_edits.virtual_games(db, deleted=True)),
    }
