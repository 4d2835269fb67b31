"""What the organiser's forms do. Each answers `{"said"}`, `{"confirm"}` or `{"error"}`."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from euchre import SEATS
from sixfour.errors import UserError
from sixfour.hub.phones.table import add_phone_table
from sixfour.hub.table import Table
from sixfour.inputs.names import clean_name
from sixfour.party import choices, facts, planning, questions, regulars, rounds, typed
from sixfour.party.hall import tables
from sixfour.party.hall.director import Director, position_of
from sixfour.party.night import Night
from sixfour.party.questions import ConfirmationNeeded
from sixfour.party.sheet import Score
from sixfour.tables import Kind
from sixfour.web.access import Access, Refusal
from sixfour.web.pages import json_reply, read_form
from sixfour.web.party.fields import Form, read_settings
from sixfour.web.site import Site

_MOST_LONERS = 99
_NEW_CODE = "Saved. That changes a tent's code: print it again, or scan it under Print, Tents."


class Forms:
    def __init__(self, site: Site, director: Director) -> None:
        self._site, self._director = site, director

    def install(self) -> None:
        post = self._site.post
        post("/party/do/equip", self._equip, Access.ORGANISER)
        post("/party/do/join", self._join, Access.ORGANISER)
        post("/party/do/{action}", self._do, Access.ORGANISER)

    async def _do(self, request: web.Request) -> web.Response:
        action = _ACTIONS.get(request.match_info["action"])
        if not action:
            raise Refusal(404, "there is no such action")
        form = Form(await read_form(request))
        night = await self._director.load(form["night"])
        try:
            _, summary = await self._director.change(night, lambda night: action(night, form))
        except ConfirmationNeeded as why:
            return json_reply({"confirm": f"{why}."}, status=409)
        return json_reply({"said": summary})

    async def _join(self, request: web.Request) -> web.Response:
        """A new name that is like a known one is asked about."""
        form = Form(await read_form(request))
        night, name = await self._director.load(form["night"]), clean_name(form["name"])
        if not form["insist"]:
            known = await self._site.hub.database.run_long(regulars.known_names)
            names = [*map(night.name_of, night.present), name]
            if like := (await asyncio.to_thread(regulars.near_misses, names, known)).get(name):
                doubt = f"{name} is a new name, and {like} has played before."
                return json_reply({"confirm": doubt, "instead": like}, status=409)
        _, summary = await self._director.change(night, lambda night: planning.join(night, name))
        return json_reply({"said": summary})

    async def _equip(self, request: web.Request) -> web.Response:
        """`keeper` is "paper", "phone" or a table's id. With no `table`, every paper table."""
        form, hub = Form(await read_form(request)), self._site.hub
        night = await self._director.load(form["night"])
        numbers = range(1, night.table_count + 1)
        if form["table"] and form.number("table") not in numbers:
            raise UserError(f"there is no table {form['table']}")
        on_paper = [number for number in numbers if night.scorekeeper_of(number) not in hub.tables]
        chosen = {
            number: await self._scorekeeper(night, number, form["keeper"])
            for number in ([form.number("table")] if form["table"] else on_paper)
        }
        is_new = any(id != night.scorekeeper_of(number) for number, (id, _) in chosen.items())

        def equip(night: Night) -> None:
            for number, scorekeeper in chosen.items():
                tables.equip(night, number, *scorekeeper)

        await self._director.change(night, equip)
        return json_reply({"said": _NEW_CODE if is_new and night.printed_for else "Saved."})

    async def _scorekeeper(
        self, night: Night, number: int, asked: str
    ) -> tuple[str | None, facts.LogPosition | None]:
        if asked == "paper":
            return None, None
        if asked == "phone":
            table = await self._phone_table(night, number)
        else:
            table = self._site.hub.find(asked)
        return table.id, position_of(table)

    async def _phone_table(self, night: Night, number: int) -> Table:
        """The one of that name if it is free, so that a tent printed for it still works."""
        hub, name = self._site.hub, f"Table {number}"
        named = next((it for it in hub.tables.values() if it.name.lower() == name.lower()), None)
        elsewhere = {each.scorekeeper for each in night.equipment.values() if each.table != number}
        if named and named.kind is Kind.PHONE and named.id not in elsewhere:
            return named
        return await add_phone_table(hub, None if named else name)


def _score(night: Night, form: Form) -> str:
    sheet = night.find_sheet(form.number("table"), form.number("round"))
    counts = [min(form.number(seat, "a count of loners", 0), _MOST_LONERS) for seat in SEATS]
    loners = "".join(seat * count for seat, count in zip(SEATS, counts, strict=True))
    score = Score(form.number("ns", "each total"), form.number("ew", "each total"), loners)
    if not form["insist"]:
        if why := typed.why_unfinished(night, sheet, score):
            raise ConfirmationNeeded(why)
        if sheet.reported and sheet.reported != score and not sheet.is_typed:
            raise ConfirmationNeeded(
                f"The table reported {questions.in_words(night, sheet, sheet.reported)}"
            )
    return typed.type_result(night, sheet, score, insist=bool(form["insist"]))


def _next(night: Night, form: Form) -> str:
    if form.number("round") != len(night.rounds) + 1:
        raise UserError("this page was out of date; look again")
    rounds.start_round(night)
    return f"Round {len(night.rounds)} has started."


def _end(night: Night, form: Form) -> str:
    if not (night.is_over or form["insist"]):
        raise ConfirmationNeeded("The night has rounds or results to come")
    return rounds.end_night(night)


def _delete(night: Night, form: Form) -> str:
    if not form["insist"]:
        raise ConfirmationNeeded(f"{night.name} and its typed games would be gone for good")
    return rounds.delete_night(night)


def _swap(night: Night, form: Form) -> str:
    one, other = form.player(night), form.player(night, "other")
    if form["when"] == "next":
        return planning.swap_next(night, one, other)
    return planning.swap_now(night, one, other, insist=bool(form["insist"]))


def _printed(night: Night, form: Form) -> str:
    """`cards` lists the players whose cards were printed, if any were."""
    if form["address"]:
        night.record(facts.CodesPrinted(form["address"]))
    if players := [choices.read_number(each, "a player") for each in form["cards"].split()]:
        night.record(facts.CardsPrinted(tuple(players)))
    return ""


def _edit_player(night: Night, form: Form) -> str:
    player = form.player(night)
    sentences = []
    if form["name"] != night.name_of(player):
        sentences.append(planning.rename(night, player, form["name"], bool(form["tonight_only"])))
    if (points := form.number("penalty", if_blank=0)) != night.penalties.get(player, 0):
        sentences.append(typed.penalise(night, player, points))
    if (table := form.number("table", if_blank=0) or None) != night.settings.kept.get(player):
        sentences.append(planning.keep_at_table(night, player, table))
    return " ".join(sentences) or "Nothing was changed."


_ACTIONS: dict[str, Callable[[Night, Form], str]] = {
    "score": _score,
    "clear": lambda night, form: typed.clear_result(
        night, night.find_sheet(form.number("table"), form.number("round"))
    ),
    "answer": lambda night, form: f"{questions.answer(night, form['key'], form['word']).label}.",
    "next": _next,
    "back": lambda night, _: rounds.take_back_round(night),
    "clock": lambda night, form: rounds.set_clock(night, form.number("minutes")),
    "end": _end,
    "reopen": lambda night, _: rounds.reopen_night(night),
    "delete": _delete,
    "printed": _printed,
    "leave": lambda night, form: planning.leave(night, form.player(night)),
    "player": _edit_player,
    "swap": _swap,
    "apart": lambda night, form: planning.keep_apart(
        night, form.player(night), form.player(night, "other"), not form["undo"]
    ),
    "settings": lambda night, form: planning.choose(
        night, read_settings(night.settings, form), form["name"] or None
    ),
}
