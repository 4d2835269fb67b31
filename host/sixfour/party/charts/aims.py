"""How well a chart meets the aims, and the best that any chart could do."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct

from sixfour.party.charts.chart import ChartSpec, Round, pair


class Figures(Struct, frozen=True):
    """Of the players in a spec, over the rounds played and those planned."""

    bye_spread: int  # the most byes that anyone has, less the fewest
    byes_running: int
    most_partnered: int
    most_opposed: int
    pairs_met: int


def measure(spec: ChartSpec, planned: Sequence[Round]) -> Figures:
    rounds, present = [*spec.played, *planned], set(spec.players)
    byes = Counter(player for each in rounds for player in each.byes)
    counts = [byes[player] for player in present]
    partners = Counter(two for each in rounds for two in each.partners() if present.issuperset(two))
    foes = Counter(two for each in rounds for two in each.opponents() if present.issuperset(two))
    return Figures(
        bye_spread=max(counts) - min(counts),
        byes_running=sum(len(present & {*a.byes} & {*b.byes}) for a, b in pairwise(rounds)),
        most_partnered=max(partners.values(), default=0),
        most_opposed=max(foes.values(), default=0),
        pairs_met=len(partners.keys() | foes.keys()),
    )


def bounds(players: int, rounds: int) -> Figures:
    """By counting alone, so a bound may be out of reach."""
    tables = players // 4 * rounds
    games = _divide_up(4 * tables, players)  # of whoever plays most
    return Figures(
        bye_spread=min(1, rounds * (players % 4) % players),
        byes_running=0,
        most_partnered=_divide_up(games, players - 1),
        most_opposed=_divide_up(2 * games, players - 1),
        pairs_met=min(players * (players - 1) // 2, 6 * tables),
    )


def shortfall(spec: ChartSpec, planned: Sequence[Round]) -> tuple[int, ...]:
    """How far a chart is from the wishes and the first three aims. Of two, the lower is better."""
    got = measure(spec, planned)
    return (
        len(_unmet_wishes(spec, planned, str)),
        max(got.bye_spread, 1),
        got.byes_running,
        1 if spec.teams else max(got.most_partnered, 1),
        max(got.most_opposed, 1 if spec.teams else 2),
    )


def unmet(spec: ChartSpec, planned: Sequence[Round], name: Callable[[int], str] = str) -> list[str]:
    """A sentence for each wish, and each of the first three aims, that the chart misses."""
    if not planned:
        return []
    got = measure(spec, planned)
    best = bounds(len(spec.players), len(spec.played) + len(planned))
    sentences = _unmet_wishes(spec, planned, name)
    if got.bye_spread > 1:
        sentences.append(f"Some players have {got.bye_spread} more byes than others.")
    if got.byes_running:
        sentences.append("Someone has two byes running.")
    if spec.teams is not None:
        if got.most_opposed > 1:
            sentences.append(f"Some pairs play each other {_times(got.most_opposed)}.")
        return sentences
    for verb, aim, most, least in (
        ("partner", 1, got.most_partnered, best.most_partnered),
        ("oppose", 2, got.most_opposed, best.most_opposed),
    ):
        if most > aim:
            why = "no better chart was found" if most > least else "there are too few players"
            sentences.append(
                f"Some players {verb} each other {_times(most)}: {why} for so many rounds."
            )
    return sentences


def _unmet_wishes(
    spec: ChartSpec, planned: Sequence[Round], name: Callable[[int], str]
) -> list[str]:
    sentences = []
    for player, table in spec.kept.items():
        places = [each.place_of(player) for each in planned]
        if any(place and place[0] != table for place in places):
            sentences.append(f"{name(player)} cannot be kept at table {table} in every round.")
    met = {two for each in planned for two in (*each.partners(), *each.opponents())}
    for one, other in spec.apart:
        if pair(one, other) in met:
            sentences.append(f"{name(one)} and {name(other)} cannot be kept apart in every round.")
    return sentences


def _divide_up(number: int, by: int) -> int:
    return -(-number // by)


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count} times"
