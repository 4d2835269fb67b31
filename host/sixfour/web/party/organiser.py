"""The organiser's pages, and those to print. `?night=ID` shows another night than tonight's."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from datetime import date, datetime
from functools import partial

from aiohttp import web
from msgspec.structs import replace

from euchre import SETTINGS, Rules
from euchre.meanings import MEANINGS
from euchre.presets import PRESETS
from euchre.settings import value_text
from sixfour.inputs.dates import read_date
from sixfour.party import (
    cards,
    choices,
    facts,
    planning,
    questions,
    regulars,
    reports,
    standings,
    store,
    view,
)
from sixfour.party.hall.director import Director
from sixfour.party.night import Night
from sixfour.web.access import Access
from sixfour.web.pages import render
from sixfour.web.party.fields import RULES_ON_THE_FORM
from sixfour.web.party.public import player_path
from sixfour.web.site import Site
from sixfour.web.streams import stream

NightPage = Callable[[web.Request, Night], Awaitable[web.Response]]


class OrganiserPages:
    def __init__(self, site: Site, director: Director) -> None:
        self._site, self._director = site, director

    def install(self) -> None:
        of_a_night: dict[str, NightPage] = {
            "run": self._run,
            "players": self._players,
            "tables": partial(self._plain, "tables"),
            "settings": self._settings,
            "results": self._results,
            "standings.csv": self._csv,
            "print": partial(self._plain, "print"),
            "print/chart": partial(self._plain, "chart"),
            "print/cards": self._cards,
            "print/tents": partial(self._with_codes, "tents"),
            "print/standings": self._final,
        }
        get = partial(self._site.get, access=Access.ORGANISER)
        for path, page in of_a_night.items():
            get(f"/party/{path}", partial(self._with_night, page))
        get("/party/season", self._season)
        get("/party/season.csv", self._season)
        get("/party/changes", lambda request: stream(request, self._director.changes))

    async def _with_night(self, page: NightPage, request: web.Request) -> web.Response:
        director, asked = self._director, request.query.get("night")
        night = await director.tonight()
        if asked and not (night and night.id == asked):
            night = await director.load(asked)
        elif not night:
            raise web.HTTPFound("/party/new")
        elif not _is_refresh(request):  # a tab left open is no sign of anyone
            director.attend()
        return await page(request, night)

    def render(
        self, request: web.Request, page: str, night: Night | None, **values: object
    ) -> web.Response:
        tonight = self._director.night
        is_other = night and not (tonight and tonight.id == night.id)
        return render(
            request,
            f"party/{page}.html",
            page=page,
            night=night,
            query=f"?night={night.id}" if night and is_other else "",
            site=self._site,
            trouble=self._director.trouble,
            questions=questions.open_questions(night) if night else [],
            scoring=choices.describe(night.settings) if night else "",
            wrong_cards=cards.in_words(night, cards.out_of_date(night)) if night else "",
            tonight=tonight,
            **values,
        )

    async def _plain(self, page: str, request: web.Request, night: Night) -> web.Response:
        return self.render(request, page, night)

    async def _run(self, request: web.Request, night: Night) -> web.Response:
        ends, lines = night.current and night.current.ends, standings.standings(night)
        return self.render(
            request,
            "run",
            night,
            progress=view.progress(night, self._site.hub.tables),
            ends=f"{datetime.fromtimestamp(ends):%H:%M}" if ends else "",
            lines=lines,
            prizes=standings.prizes(night, lines),
            notices=planning.notices(night),
        )

    async def _players(self, request: web.Request, night: Night) -> web.Response:
        by_name = [(player, night.name_of(player)) for player in _by_name(night, night.people)]
        database = self._site.hub.database
        known = [] if _is_refresh(request) else await database.run_long(regulars.known_names)
        return self.render(
            request, "players", night, by_name=by_name, known=known, notices=planning.notices(night)
        )

    async def _results(self, request: web.Request, night: Night) -> web.Response:
        number = choices.read_number(request.query.get("round", "1"), "the round")
        shown = night.rounds[number - 1] if 1 <= number <= len(night.rounds) else None
        return self.render(request, "results", night, shown=shown)

    async def _settings(self, request: web.Request, night: Night) -> web.Response:
        return self.render(request, "settings", night, **settings_fields(night.settings))

    async def _cards(self, request: web.Request, night: Night) -> web.Response:
        """`?only=wrong` has the cards that a change has put out of date."""
        only_wrong = request.query.get("only") == "wrong"
        players = _by_name(night, cards.out_of_date(night) if only_wrong else night.present)
        if players and not night.printed_cards:
            night = await self._note(night, facts.CardsPrinted(tuple(players)))
        made = cards.cards(night, players)
        return await self._with_codes("cards", request, night, cards=made, player_path=player_path)

    async def _with_codes(
        self, page: str, request: web.Request, night: Night, **values: object
    ) -> web.Response:
        """In a thread, since a hall's QR codes take seconds."""
        if (address := self._site.lan_url) and not night.printed_for:
            night = await self._note(night, facts.CodesPrinted(address))
        return await asyncio.to_thread(self.render, request, page, night, **values)

    async def _note(self, night: Night, printed: facts.Fact) -> Night:
        """Looking at a page counts as its first printing, since a browser may not report one.

        The page reports later printings itself, since a look replaces no tent or card.
        """
        fresh = await self._director.load(night.id)
        return (await self._director.change(fresh, lambda it: it.record(printed)))[0]

    async def _final(self, request: web.Request, night: Night) -> web.Response:
        lines = standings.standings(night)
        return self.render(
            request,
            "final",
            night,
            lines=lines,
            prizes=standings.prizes(night, lines),
            in_points=standings.in_points,
        )

    async def _csv(self, request: web.Request, night: Night) -> web.Response:
        return _download(
            reports.standings_csv(reports.exported_standings(night)), f"euchre-{night.day}"
        )

    async def _season(self, request: web.Request) -> web.Response:
        asked = {name: request.query.get(name, "") for name in ("since", "until", "named")}
        first, last = _read_day(asked["since"], date.min), _read_day(asked["until"], date.max)
        nights = await self._site.hub.database.run_long(store.list_nights)
        counted = standings.in_season(nights, first, last, asked["named"])
        lines = standings.season(counted)
        if request.path.endswith(".csv"):
            return _download(reports.standings_csv(lines, reports.SEASON_COLUMNS), "euchre-season")
        return self.render(
            request,
            "season",
            self._director.night,
            nights=nights,
            counted=counted,
            lines=lines,
            asked=asked,
        )


def settings_fields(settings: facts.Settings) -> dict[str, object]:
    """What the template of a night's choices needs."""
    return {
        "settings": settings,
        "rules": Rules().amend(settings.rules),
        "more_choices": choices.describe(replace(settings, movement="chart", rank_by="points")),
        "house_rules": [each for each in SETTINGS if each.name in RULES_ON_THE_FORM],
        "meanings": MEANINGS,
        "presets": [preset[0] for preset in PRESETS],
        "value_text": value_text,
    }


def _is_refresh(request: web.Request) -> bool:
    return "Sixfour-Refresh" in request.headers


def _by_name(night: Night, players: Iterable[int]) -> list[int]:
    return sorted(players, key=lambda player: night.name_of(player).casefold())


def _read_day(typed: str, if_blank: date) -> date:
    return read_date(typed) if typed.strip() else if_blank


def _download(body: bytes, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)
