"""Adding up a night, and a season. Sums are in tenths of a point, so they are exact."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from msgspec import Struct

from sixfour.inputs.names import name_key
from sixfour.party.charts.chart import Pair
from sixfour.party.facts import Settings
from sixfour.party.night import Night, StartedRound
from sixfour.party.sheet import Sheet

_SIDES = (("NS", 0), ("EW", 1))  # each with the index of its first seat


@dataclass
class Standing:
    """A player's row, or a team's."""

    name: str
    people: dict[int, str] = field(default_factory=dict)  # their names, by their lasting ids
    place: int = 0
    tenths: int = 0
    loners: int = 0
    rounds_won: int = 0
    byes: int = 0
    best_round: int = 0
    penalty: int = 0
    nights: int = 1
    by_round: dict[int, int] = field(default_factory=dict)  # tenths, for byes too
    bye_rounds: set[int] = field(default_factory=set)

    @property
    def points(self) -> int | float:
        return in_points(self.tenths)


class Prize(Struct, frozen=True):
    title: str
    winners: tuple[str, ...]
    figure: int | float

    def __str__(self) -> str:
        return f"{self.title}: {', '.join(self.winners)} ({self.figure})"


def in_points(tenths: int) -> int | float:
    return tenths / 10 if tenths % 10 else tenths // 10


def has_teams(night: Night) -> bool:
    """Whether partners have been fixed all night. A format 1 night keeps its rows for players."""
    always = night.settings.fixed_partners and all(each.team_of for each in night.rounds)
    return always and night.opening.format > 1


def standings(night: Night) -> list[Standing]:
    """Best first, with a row for each team or else for each player."""
    return team_standings(night) if has_teams(night) else player_standings(night)


def player_standings(night: Night) -> list[Standing]:
    """Someone who cancelled before they had a seat or a bye is not in them."""
    rows: dict[int, Standing] = {}

    def row_of(player: int) -> Standing:
        person = night.players[player]
        if person.id not in rows:
            rows[person.id] = Standing(person.name, {person.id: person.name})
        return rows[person.id]

    for player in night.present:
        row_of(player)
    for started in night.rounds:
        for sheet in started.sheets:
            for side, first in _SIDES:
                for seat, player in zip(side, sheet.players[first::2], strict=True):
                    _add_game(night, row_of(player), sheet, side, seat)
        for player in _paid_byes(night, started):
            row_of(player).bye_rounds.add(started.number)
    for player, points in night.penalties.items():
        if night.players[player].id in rows:
            row_of(player).penalty += points
    return _placed([_totalled(night, row) for row in rows.values()], night.settings)


def team_standings(night: Night) -> list[Standing]:
    """A substitute's points, loners and penalties are the team's."""
    rows: dict[Pair, Standing] = {}

    def row_of(team: Pair, players: Iterable[int]) -> Standing:
        row = rows.setdefault(team, Standing(""))
        row.people |= {night.players[each].id: night.name_of(each) for each in (*team, *players)}
        return row

    for started in night.rounds:
        for sheet, side, team, two in _teams_at_tables(started):
            _add_game(night, row_of(team, two), sheet, side, side)
        resting = [started.team_of.get(player) for player in _paid_byes(night, started)]
        for team in filter(None, resting):
            if resting.count(team) == 2:
                row_of(team, ()).bye_rounds.add(started.number)
    for team, two in night.teams.playing.items():
        row_of(team, two)
    for player, points in night.penalties.items():
        for row in [row for row in rows.values() if night.players[player].id in row.people][:1]:
            row.penalty += points
    for row in rows.values():
        names = list(row.people.values())
        row.name = " & ".join(names[:2]) + (f", with {', '.join(names[2:])}" if names[2:] else "")
    return _placed([_totalled(night, row) for row in rows.values()], night.settings)


def in_season(nights: Iterable[Night], first: date, last: date, named: str = "") -> list[Night]:
    return [
        night
        for night in nights
        if night.rounds and first <= night.day <= last and name_key(named) in name_key(night.name)
    ]


def season(nights: Iterable[Night]) -> list[Standing]:
    """A row for each person, by points."""
    totals: dict[tuple[int, ...], Standing] = {}
    for night in nights:
        for row in player_standings(night):
            if row.by_round:
                total = totals.setdefault((*row.people,), Standing(row.name, row.people, nights=0))
                total.nights += 1
                total.tenths += row.tenths
                total.loners += row.loners
                total.rounds_won += row.rounds_won
                total.byes += row.byes
                total.penalty += row.penalty
                total.best_round = max(total.best_round, row.best_round)
    return _placed(totals.values(), Settings())


def prizes(night: Night, rows: list[Standing]) -> list[Prize]:
    """None until the night is over. A prize that nobody earned is left out, and a tie shares it."""
    if not (night.is_over and any(row.best_round for row in rows)):
        return []
    first = tuple(row.name for row in rows if row.place == 1)
    if night.settings.rank_by == "wins":
        won = [Prize("Most wins", first, rows[0].rounds_won)]
    else:
        won = [Prize("Most points", first, rows[0].points)]
    for title, figures in (
        ("Most loners", [row.loners for row in rows]),
        ("Best round", [row.best_round for row in rows]),
    ):
        if best := max(figures):
            names = [row.name for row, got in zip(rows, figures, strict=True) if got == best]
            won.append(Prize(title, tuple(names), best))
    return won


def _teams_at_tables(started: StartedRound) -> Iterator[tuple[Sheet, str, Pair, tuple[int, ...]]]:
    """Two who are not a team play for the team that was first given their seats."""
    for sheet, first_four in zip(started.sheets, started.first_seating.tables, strict=True):
        for side, first in _SIDES:
            two = sheet.players[first::2]
            one, other = map(started.team_of.get, two)
            if team := (one if one == other else None) or started.team_of.get(first_four[first]):
                yield sheet, side, team, two


def _add_game(night: Night, row: Standing, sheet: Sheet, side: str, seats: str) -> None:
    """The row is credited with the side's points, and with the loners of those seats."""
    if score := sheet.result:
        ours, theirs = (score.ns, score.ew) if side == "NS" else (score.ew, score.ns)
        loners = sum(map(score.loners.count, seats))
        points = ours + loners * night.settings.loner_bonus
        row.by_round[sheet.round] = row.by_round.get(sheet.round, 0) + 10 * points
        row.best_round = max(row.best_round, points)
        row.loners += loners
        row.rounds_won += ours > theirs


def _paid_byes(night: Night, started: StartedRound) -> list[int]:
    """A bye scores once its round is over, and never for a round in which no table finished."""
    if started.pays_byes_at_once:
        return list(started.seating.byes)
    waiting = len(started.waiting_for())
    is_over = not waiting or night.is_ended or started is not night.current
    if not is_over or waiting == len(started.sheets):
        return []
    return [player for player in started.seating.byes if player not in started.unpaid_byes]


def _totalled(night: Night, row: Standing) -> Standing:
    row.bye_rounds -= row.by_round.keys()  # the history may say that they played after all
    row.byes = len(row.bye_rounds)
    row.by_round |= dict.fromkeys(row.bye_rounds, _bye_tenths(night, row))
    row.tenths = sum(row.by_round.values()) - 10 * row.penalty
    return row


def _bye_tenths(night: Night, row: Standing) -> int:
    """An average is rounded as people do: a half goes up."""
    if night.settings.bye_points is not None:
        return 10 * night.settings.bye_points
    played = len(row.by_round)
    return (2 * sum(row.by_round.values()) + played) // (2 * played) if played else 0


def _placed(rows: Iterable[Standing], settings: Settings) -> list[Standing]:
    def rank(row: Standing) -> tuple[int, ...]:
        first = (-row.rounds_won, -row.tenths) if settings.rank_by == "wins" else (-row.tenths,)
        return (*first, -row.rounds_won, -row.loners) if settings.break_ties else first

    ordered = sorted(rows, key=lambda row: (rank(row), row.name.casefold()))
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ordered, 1):
        row.place = places.setdefault(rank(row), place)
    return ordered
