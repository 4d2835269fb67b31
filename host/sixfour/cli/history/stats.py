"""`stats`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from sixfour.cli.history import common
from sixfour.cli.history.common import Evening, Since, TableSize, Until, show
from sixfour.cli.options import Json

if TYPE_CHECKING:
    from sixfour.history import Database
    from sixfour.history.games.read import Selection

MOST_PARTNERSHIPS = 100

app = typer.Typer()


@app.command()
def stats(
    who: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="A player, or two partners, in detail."),
    ] = None,
    evening: Evening = None,
    since: Since = None,
    until: Until = None,
    table_size: TableSize = None,
    everyone: Annotated[
        bool, typer.Option("--all", help=f"Every partnership, not the best {MOST_PARTNERSHIPS}.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show games won, points, ratings and how calls went, for each player and partnership."""
    from sixfour.history.stats.figures import collector_paused

    with collector_paused(), common.checked_history() as db:
        chosen = common.selection(db, table_size, evening, since, until)
        report = _one(db, who, chosen, as_json) if who else _all(db, chosen, everyone, as_json)
    show(*report)


def _all(db: "Database", chosen: "Selection", everyone: bool, as_json: bool) -> list[str]:
    from sixfour.cli.history import reports
    from sixfour.history import statistics
    from sixfour.history.stats.figures import Figures

    if as_json:
        return [json.dumps(statistics(db, **chosen._asdict()), check_circular=False)]
    figures = Figures(db, chosen)
    players, pairs = [figures.standing(who) for who in figures.ranked(1)], figures.ranked(2)
    if not players:
        return ["No such games." if any(chosen) else common.NO_GAMES]
    shown = [figures.standing(who) for who in pairs[: None if everyone else MOST_PARTNERSHIPS]]
    more = len(pairs) - len(shown)
    return [
        reports.stats_summary(figures.totals, players),
        reports.standings_table(players),
        reports.calls_table("player", players),
        reports.calls_table("partnership", shown) if shown else "",
        f"--all shows the other {more:,} partnerships." if more else "",
    ]


def _one(db: "Database", names: list[str], chosen: "Selection", as_json: bool) -> list[str]:
    from sixfour.cli.history import reports
    from sixfour.history.stats import figures

    who = figures.find_who(db, names)
    everyone = figures.Figures(db, chosen)
    record = everyone.record(who)
    meetings = figures.head_to_head(db, who, chosen)
    if as_json:
        ratings = everyone.rating_over_time(db, who)
        return [json.dumps({**record, "head_to_head": meetings, "ratings": ratings})]
    return [
        reports.standings_table([record]),
        reports.calls_table("", [record]),
        reports.breakdown_table("seat", record["by_seat"]),
        reports.breakdown_table("trump", record["by_suit"]),
        reports.lone_defences(record),
        reports.meetings_table(meetings) if meetings else "",
    ]
