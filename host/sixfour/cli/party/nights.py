"""`sixfour party`: the commands that make a night and its chart."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sixfour.cli.history.common import open_history
from sixfour.cli.options import Json
from sixfour.cli.party.common import Party, near_miss, print_json, read, replan, warn
from sixfour.cli.sheets import Encoding, NameColumns, PartnerColumns, SheetName, read_roster_file
from sixfour.errors import UserError
from sixfour.text.terminal import console

if TYPE_CHECKING:
    from sixfour.party.facts import Settings

app = typer.Typer()

Rounds = Annotated[int | None, typer.Option(metavar="N", help="How many rounds: usually 8.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Another number gives another chart.")]
Fixed = Annotated[
    bool | None,
    typer.Option(
        "--fixed-partners/--rotate", help="A round robin of pairs, in the roster's order."
    ),
]
ByePoints = Annotated[
    str | None, typer.Option(metavar="average|N", help="What a bye scores: usually the average.")
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="RULE=VALUE", help="A house rule. Usually a round is 8 hands."),
]
Preset = Annotated[str | None, typer.Option(metavar="NAME", help="A region's house rules.")]
Minutes = Annotated[
    int | None, typer.Option(metavar="N", help="A clock for each round; 0 is none.")
]
Bonus = Annotated[int | None, typer.Option(metavar="N", help="Extra points for a loner alone.")]
Ties = Annotated[
    bool | None, typer.Option("--break-ties/--share-ties", help="By rounds won, then loners.")
]
Movement = Annotated[
    Literal["chart", "winners-up"] | None,
    typer.Option(help="How players move between rounds: usually by a chart."),
]
RankBy = Annotated[
    Literal["points", "wins"] | None, typer.Option(help="What places go by: usually points.")
]


@app.command()
def chart(
    players: Annotated[
        int | None, typer.Option(metavar="N", help="For players 1 to N, and not for a night.")
    ] = None,
    rounds: Rounds = None,
    seed: Seed = None,
    fixed_partners: Fixed = None,
    as_json: Json = False,
    party: Party = None,
) -> None:
    """Show who sits where in every round."""
    from sixfour.party import charts, planning, reports
    from sixfour.party.movements import NOT_KNOWN

    name_of: reports.NameOf
    if players is None:
        if (rounds, seed, fixed_partners) != (None, None, None):
            raise UserError("give --players too; `sixfour party set` changes a night's own chart")
        night = read(party)
        made, name_of, notices = night.chart(), night.name_of, planning.notices(night)
        made = [each for each in made if NOT_KNOWN not in each.seated()]
    else:
        spec = charts.numbered(players, 8 if rounds is None else rounds, seed, fixed_partners)
        made, name_of = charts.make_chart(spec), str
        notices = charts.unmet(spec, made)
    if as_json:
        print_json(reports.chart_json(made, name_of if players is None else None))
    else:
        for number, seating in enumerate(made, 1):
            console().print(reports.round_table(number, seating, name_of), "", sep="\n")
    warn(*notices)


@app.command()
def new(
    name: str,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A name a line, or a sign-up sheet. - reads input."),
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="NIGHT", help="Start from an earlier night's people and choices."),
    ] = None,
    name_column: NameColumns = None,
    partner_column: PartnerColumns = None,
    encoding: Encoding = None,
    sheet: SheetName = None,
    rounds: Rounds = None,
    bye_points: ByePoints = None,
    rule: HouseRules = None,
    preset: Preset = None,
    minutes: Minutes = None,
    loner_bonus: Bonus = None,
    break_ties: Ties = None,
    fixed_partners: Fixed = None,
    movement: Movement = None,
    rank_by: RankBy = None,
    seed: Seed = None,
) -> None:
    """Make a night, and plan its chart."""
    from sixfour.party import choices, planning, regulars, store
    from sixfour.party.facts import Settings
    from sixfour.text.english import plural

    if not roster and (like is None or name_column or partner_column or encoding or sheet):
        raise UserError("give the players with --roster FILE, or else with --like NIGHT")
    with open_history() as db:
        model = None
        if like is not None:
            model = store.load(db, store.find_night(store.list_facts(db), like).id)
            # With the same seed, the same people would sit the same way every week.
            seed = model.settings.seed % 2**53 + 1 if seed is None else seed
        settings = _amended(
            model.settings if model else Settings(), rule, preset, bye_points, rounds=rounds,
            minutes=minutes, seed=seed, loner_bonus=loner_bonus, break_ties=break_ties,
            fixed_partners=fixed_partners, movement=movement, rank_by=rank_by,
        )  # fmt: skip
        names = (
            [each for group in regulars.expected_after(model) for each in group] if model else []
        )
        if roster:
            names, notes, _ = read_roster_file(
                roster, name_column, partner_column, encoding, sheet, settings.fixed_partners
            )
            warn(*notes)
        misses = regulars.near_misses(names, regulars.known_names(db))
        night, _ = store.change(
            db, store.draft(db, name), lambda it: planning.open_night(it, names, settings, model)
        )
    console().print(f"{night.name}: {len(names)} players, {plural(settings.rounds, 'round')}.")
    groups = regulars.expected_after(night)
    console().print(", ".join(" & ".join(group) for group in groups))
    console().print(choices.describe(settings))
    warn(*planning.notices(night), *(near_miss(*each) for each in misses.items()))
    if night.opening.waits_for:
        warn(
            "another night is being played, and keeps the tables and the TV. Commands now mean this"
            " one, unless you give --party"
        )


@app.command("set")
def set_choices(
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Rename the night.")] = None,
    rounds: Rounds = None,
    bye_points: ByePoints = None,
    rule: HouseRules = None,
    preset: Preset = None,
    minutes: Minutes = None,
    loner_bonus: Bonus = None,
    break_ties: Ties = None,
    fixed_partners: Fixed = None,
    movement: Movement = None,
    rank_by: RankBy = None,
    seed: Seed = None,
    party: Party = None,
) -> None:
    """Change a night's choices: scoring for all of it, and the rest from the next round."""
    from sixfour.party import choices, planning
    from sixfour.party.night import Night

    def choose(night: Night) -> str:
        settings = _amended(
            night.settings, rule, preset, bye_points, rounds=rounds, minutes=minutes, seed=seed,
            loner_bonus=loner_bonus, break_ties=break_ties, fixed_partners=fixed_partners,
            movement=movement, rank_by=rank_by,
        )  # fmt: skip
        return f"{planning.choose(night, settings, name)} {choices.describe(settings)}"

    replan(party, choose)


def _amended(
    settings: "Settings",
    rules: list[str] | None,
    preset: str | None,
    bye_points: str | None,
    **plain: int | str | None,
) -> "Settings":
    from msgspec.structs import replace

    from sixfour.party import choices

    if bye_points is not None:
        settings = replace(settings, bye_points=choices.read_bye_points(bye_points))
    text = choices.amend_rules(settings.rules, " ".join(rules or ()), preset)
    return replace(settings, rules=text, **{k: v for k, v in plain.items() if v is not None})
