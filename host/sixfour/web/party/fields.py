"""Reads the fields of the organiser's forms."""

import msgspec
from msgspec.structs import replace

from euchre import SETTINGS, Rules
from euchre.presets import changes_between
from sixfour.errors import UserError
from sixfour.party import choices
from sixfour.party.facts import MovementName, Ranking, Settings
from sixfour.party.night import Night

# The length of a round has fields of its own, and a night's tables all seat four.
RULES_ON_THE_FORM = {each.name for each in SETTINGS} - {
    "hands_per_game", "points_to_win", "seats", "three_handed", "cutthroat_march_points",
    "cutthroat_euchre_points",
}  # fmt: skip


class Form:
    def __init__(self, fields: dict[str, str]) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> str:
        return self._fields.get(name, "")

    def number(self, name: str, what: str = "", if_blank: int | None = None) -> int:
        if if_blank is not None and not self[name].strip():
            return if_blank
        return choices.read_number(self[name], what or f"the {name}")

    def player(self, night: Night, name: str = "player") -> int:
        if (player := self.number(name, if_blank=0)) not in night.people:
            raise UserError("choose a player")
        return player


def read_settings(old: Settings, form: Form) -> Settings:
    rules = Rules().amend(old.rules)
    on_form = rules.replace(**{name: form[name] for name in RULES_ON_THE_FORM if form[name]})
    changes = changes_between(rules, on_form)
    if form["length"] == "target":
        changes += f" points_to_win={form.number('target')}"
    else:
        changes += f" hands_per_game={form.number('hands', if_blank=rules.hands_per_game)}"
    try:
        movement = msgspec.convert(form["movement"] or old.movement, MovementName)
        rank_by = msgspec.convert(form["rank_by"] or old.rank_by, Ranking)
    except msgspec.ValidationError as error:
        raise UserError(f"that is not one of the choices: {error}") from error
    return replace(
        old,
        rounds=form.number("rounds", "the number of rounds", old.rounds),
        rules=choices.amend_rules(old.rules, changes, form["preset"]),
        minutes=form.number("minutes", if_blank=0),
        bye_points=choices.read_bye_points(form["bye_points"]),
        loner_bonus=form.number("loner_bonus", "a loner's bonus", 0),
        break_ties=form["ties"] == "break",
        fixed_partners=form["partners"] == "fixed",
        seed=form.number("seed", "the chart's number", old.seed),
        movement=movement,
        rank_by=rank_by,
    )
