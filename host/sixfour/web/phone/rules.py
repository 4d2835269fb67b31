"""The rules page of any table: a form that needs no script."""

from typing import NamedTuple
from urllib.parse import urlencode

from aiohttp import web

from euchre import SETTINGS, Game, Rules
from euchre.presets import PRESETS, changes_between, with_preset
from euchre.rules import find_setting
from euchre.settings import ON_OFF, Setting, value_text
from sixfour.errors import DeviceError
from sixfour.hub.table import Table
from sixfour.text.rules import (
    GROUPS,
    TITLES,
    choice_label,
    consequences,
    differences,
    meaning,
    rule_labels,
)
from sixfour.web.access import Access, table_of, visitor
from sixfour.web.pages import read_form, render
from sixfour.web.site import Site


class Field(NamedTuple):
    name: str
    title: str
    meaning: str
    value: str
    choices: dict[str, str] | None  # labels by value; None for a rule that is on or off
    is_house_rule: bool
    is_known: bool  # to this table's firmware


class Preset(NamedTuple):
    name: str
    sets: list[str]
    is_on: bool
    is_known: bool


class Change(NamedTuple):
    """What has just been saved."""

    undoing: str  # the changes that put it back
    lines: list[str]
    consequences: list[str]


def install(site: Site) -> None:
    site.get("/rules", _show, Access.TABLE)
    site.post("/rules", _save, Access.SETUP)


async def _show(request: web.Request) -> web.Response:
    table, was = table_of(request), request.query.get("was")
    game = table.require_game()
    change = None if was is None else _change(Rules().amend(was), game, table)
    return _page(request, game.rules, change)


def _page(
    request: web.Request, chosen: Rules, change: Change | None = None, unsaved: bool = False
) -> web.Response:
    """The fields hold `chosen`, which differs from the table's rules if it is `unsaved`."""
    table = table_of(request)
    game = table.require_game()
    groups = {
        heading: [_field(find_setting(name), chosen, table) for name in names]
        for heading, names in GROUPS.items()
    }
    return render(
        request,
        "phone/rules.html",
        table=table,
        shown=str(game.rules),
        house_rules=rule_labels(game.rules),
        presets=[_preset(name, game.rules, table) for name, _, _ in PRESETS],
        groups=groups,
        change=change,
        unsaved=unsaved,
        may_set_up=visitor(request).organiser or not table.hosting.value,
    )


async def _save(request: web.Request) -> web.Response:
    table, form = table_of(request), await read_form(request)
    game = table.require_game()
    wanted = _wanted(form, game.rules)
    changes = changes_between(game.rules, wanted)
    clears_the_score = wanted.seats != game.rules.seats and game.in_progress()
    if clears_the_score and form.get("agreed_at") != str(table.state.last):
        names = table.view.value.names
        return render(
            request,
            "phone/new_seats.html",
            table=table,
            changes=changes,
            lines=differences(game.rules, wanted, names),
            consequences=consequences(game, wanted, names),
        )
    try:
        if changes:
            await table.ask("rules", set=changes)
    except DeviceError:
        page = _page(request, wanted, unsaved=True)
        page.set_status(503)
        return page
    raise web.HTTPSeeOther("rules?" + urlencode({"was": str(game.rules)}))


def _wanted(form: dict[str, str], rules: Rules) -> Rules:
    if "preset" in form:
        return with_preset(rules, form["preset"])
    if "set" in form:
        return rules.amend(form["set"])
    # Only what this person changed, so that a page left open undoes nobody else's change.
    shown = Rules().amend(form.get("shown", ""))
    unticked = {each.name: "off" for each in SETTINGS if each.choices is ON_OFF}
    typed = {each.name: form[each.name] for each in SETTINGS if each.name in form}
    return rules.amend(changes_between(shown, shown.replace(**unticked | typed)))


def _change(was: Rules, game: Game, table: Table) -> Change:
    names = table.view.value.players
    before = Game.restore(game.snapshot())
    before.set_rules(was)
    return Change(
        changes_between(game.rules, was),
        differences(was, game.rules, names),
        consequences(before, game.rules, names),
    )


def _field(setting: Setting, rules: Rules, table: Table) -> Field:
    value, names = rules.as_dict()[setting.name], table.view.value.names
    choices = {value_text(each): choice_label(setting, each, names) for each in setting.choices}
    return Field(
        setting.name,
        TITLES[setting.name],
        meaning(setting.name),
        value_text(value),
        None if setting.choices is ON_OFF else choices,
        value != setting.default,
        _knows(table, setting),
    )


def _preset(name: str, rules: Rules, table: Table) -> Preset:
    preset = with_preset(Rules(), name)
    is_known = all(_knows(table, find_setting(each)) for each in preset.house_rules())
    is_on = with_preset(rules, name) == rules
    return Preset(name, rule_labels(preset), is_on, is_known)


def _knows(table: Table, setting: Setting) -> bool:
    return setting.since == 1 or not table.has_first_firmware
