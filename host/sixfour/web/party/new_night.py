"""The page that makes a night: from the last one's people, pasted names and a sign-up sheet."""

import asyncio
import secrets

import msgspec
from aiohttp import web
from msgspec.structs import asdict, replace

from sixfour.errors import UserError
from sixfour.inputs.columns import ColumnsNeeded, Preview, SheetChoices
from sixfour.inputs.names import clean_name, name_key
from sixfour.inputs.roster import LARGEST_ROSTER, read_roster
from sixfour.party import choices, planning, regulars, store
from sixfour.party.charts import MOST_PLAYERS
from sixfour.party.facts import Settings
from sixfour.party.hall.director import Director
from sixfour.party.night import Night
from sixfour.web.access import Access
from sixfour.web.pages import json_reply, read_form, read_json
from sixfour.web.party.fields import Form, read_settings
from sixfour.web.party.organiser import OrganiserPages, settings_fields
from sixfour.web.site import Site


class _Reading(msgspec.Struct):
    """What the page shows before it makes anything."""

    names: list[str] = []
    notes: list[str] = []
    sheet: Preview | None = None
    near_misses: dict[str, str] = {}


class NewNight:
    def __init__(self, site: Site, director: Director, pages: OrganiserPages) -> None:
        self._site, self._director, self._pages = site, director, pages

    def install(self) -> None:
        site, largest = self._site, 4 * LARGEST_ROSTER
        site.get("/party/new", self._page, Access.ORGANISER)
        site.post("/party/new", self._make, Access.ORGANISER, largest=largest)
        site.post("/party/new/read", self._show_reading, Access.ORGANISER, largest=largest)

    async def _page(self, request: web.Request) -> web.Response:
        """It starts from the newest night, or from the one that `?like=ID` names."""
        database = self._site.hub.database
        nights = await database.run_long(store.list_facts)
        id = request.query.get("like", nights[-1].id if nights else "")
        like = await self._director.load(id) if id else None
        expected = regulars.expected_after(like) if like else []
        return self._pages.render(
            request,
            "new",
            None,
            like=like,
            expected=sorted(expected, key=lambda names: name_key(names[0])),
            keeps_rounds=bool(like and _has_own_length(like)),
            known=await database.run_long(regulars.known_names),
            **settings_fields(like.settings if like else Settings()),
        )

    async def _show_reading(self, request: web.Request) -> web.Response:
        form, problem = Form(await read_form(request)), None
        try:
            reading = await self._read(form)
        except UserError as error:
            sheet = error.preview if isinstance(error, ColumnsNeeded) else None
            reading, problem = _Reading(sheet=sheet), str(error)
        rounds = choices.natural_length(len(reading.names))
        return json_reply({**asdict(reading), "problem": problem, "round_robin": rounds})

    async def _make(self, request: web.Request) -> web.Response:
        form, director = Form(await read_form(request)), self._director
        reading = await self._read(form)
        for new, known in reading.near_misses.items():
            raise UserError(f"say whether {new} is {known}, who has played before")
        like: Night | None = await director.load(form["like"]) if form["like"] else None
        seed = secrets.randbelow(1000)  # or the same roster would sit the same way every week
        settings = read_settings(replace(like.settings if like else Settings(), seed=seed), form)
        draft = await self._site.hub.database.run(lambda db: store.draft(db, form["name"]))
        night, _ = await director.change(
            draft, lambda night: planning.open_night(night, reading.names, settings, like)
        )
        is_waiting = night.opening.waits_for
        return json_reply({"go": f"/party/run?night={night.id}" if is_waiting else "/party/run"})

    async def _read(self, form: Form) -> _Reading:
        known = await self._site.hub.database.run_long(regulars.known_names)
        return await asyncio.to_thread(_read_players, form, known)


def _has_own_length(night: Night) -> bool:
    """Whether fixed partners played some other number of rounds than the page would suggest."""
    teams = len(night.teams.founded)
    return night.settings.fixed_partners and night.settings.rounds != choices.natural_length(
        2 * teams
    )


def _read_players(form: Form, known: list[str]) -> _Reading:
    """`ticked` has a line for each player, or for each team with a tab between its two.

    Fixed partners are paired in order, so those who were ticked alone come last and split no pair.
    `answers` says, for a near miss, which name to use.
    """
    try:
        data = msgspec.convert(form["file"], bytes)
    except msgspec.ValidationError as error:
        raise UserError("the roster's file did not arrive whole") from error
    sheet = read_json(form["sheet"] or "{}", SheetChoices)
    answers = read_json(form["answers"] or "{}", dict[str, str])
    pasted = form["roster"]
    if not data:  # A pasted sheet has columns to pick too.
        data, pasted, sheet = pasted.encode(), "", replace(sheet, encoding="utf-8")
    roster = read_roster(data, sheet, form["partners"] == "fixed", pasted)
    names: dict[str, str] = {}
    ticked = [line.split("\t") for line in form["ticked"].splitlines()]
    teams = [name for group in ticked if len(group) > 1 for name in group]
    singles = [group[0] for group in ticked if len(group) == 1]
    for typed in (*teams, *roster.names, *singles):
        if name := clean_name(answers.get(typed, typed)):
            names.setdefault(name_key(name), name)
    if len(names) > MOST_PLAYERS:
        raise UserError(f"a night takes at most {MOST_PLAYERS} players, not {len(names)}")
    misses = regulars.near_misses([*names.values()], known)
    unanswered = {new: like for new, like in misses.items() if new not in answers}
    return _Reading([*names.values()], roster.notes, roster.preview, unanswered)
