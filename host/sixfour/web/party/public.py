"""What everyone in the hall may see: the television, the standings, and each player's card."""

from aiohttp import web

from sixfour.history.people.identities import player_of
from sixfour.latest import Latest
from sixfour.party import cards, choices, view
from sixfour.party.hall import signs
from sixfour.party.hall.director import Director
from sixfour.party.night import Night
from sixfour.party.standings import Standing, in_points, prizes, standings
from sixfour.web.access import Access, visitor
from sixfour.web.pages import render
from sixfour.web.site import Site
from sixfour.web.streams import stream

# In a player's address, a number up to this one is from tonight's roster, and is someone else's
# next week. Cards and pages use this number plus the person's id, which stays theirs.
_LAST_ROSTER_NUMBER = 1000


def player_path(person: int) -> str:
    return f"/party/player/{_LAST_ROSTER_NUMBER + person}"


class PublicPages:
    """Open to the whole network, but only on the night."""

    def __init__(self, site: Site, director: Director) -> None:
        self._site, self._director = site, director
        self._television: Latest[view.NightView | None] = Latest(None)
        self._news = Latest(0)  # moves with the seats and the standings, and not with each hand
        self._shown: Night | None = None
        self._lines: list[Standing] = []

    def install(self) -> None:
        site = self._site
        site.hub.spawn(self._follow())
        site.get("/party", self._everyone, Access.ANYONE)
        site.get("/party/player/{number:[0-9]{1,9}}", self._player, Access.ANYONE)
        site.get("/party/tv", self._tv, Access.ANYONE)
        site.get("/party/live", lambda request: stream(request, self._television), Access.ANYONE)
        site.get("/party/news", lambda request: stream(request, self._news), Access.ANYONE)

    async def _follow(self) -> None:
        async for _ in self._director.passes.follow():
            self._catch_up()
            night = self._director.night if self._director.is_tonight else None
            tables = self._site.hub.tables
            self._television.set(view.night_view(night, self._lines, tables) if night else None)

    def _catch_up(self) -> None:
        night = self._director.night
        if night is not self._shown:
            if _public_part(night) != _public_part(self._shown):
                self._lines = standings(night) if night else []
                self._news.set(self._news.value + 1)
            self._shown = night

    def _night(self, request: web.Request) -> Night | None:
        self._catch_up()
        return (
            self._director.night if self._director.is_tonight or visitor(request).may_view else None
        )

    async def _everyone(self, request: web.Request) -> web.Response:
        night = self._night(request)
        won = prizes(night, self._lines) if night else []
        return render(
            request,
            "party/everyone.html",
            night=night,
            lines=self._lines,
            prizes=won,
            player_path=player_path,
        )

    async def _player(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])
        if (id := number - _LAST_ROSTER_NUMBER) > 0:
            person = await self._site.hub.database.run(lambda db: player_of(db, id))
            night = self._night(request)
            player = night.player_for(person) if night else None
        else:
            night = self._night(request)
            player = number if night and number in night.people else None
        if not (night and player):
            return render(request, "party/absent.html", night=night)
        card = cards.cards(night, [player])[player]
        round, seating = view.round_for(night, player)
        return render(
            request,
            "party/player.html",
            night=night,
            player=player,
            card=card,
            round=round,
            where=signs.where(night, seating, player) if seating else None,
            line=next(
                (each for each in self._lines if night.players[player].id in each.people), None
            ),
            field=len(self._lines),
            in_points=in_points,
            scoring=choices.describe(night.settings),
        )

    async def _tv(self, request: web.Request) -> web.Response:
        if visitor(request).organiser:
            self._director.attend()
        return render(request, "party/tv.html", address=self._site.lan_url)


def _public_part(night: Night | None) -> object:
    if not night:
        return None
    results = [(sheet.players, sheet.result) for sheet in night.sheets()]
    return (
        night.id,
        night.name,
        night.settings,
        night.players,
        night.penalties,
        night.present,
        night.heading,
        night.chart(),
        results,
    )
