"""Seating charts. In order of importance:

1. Byes differ by at most one between players, and nobody has two running.
2. Nobody partners the same player twice.
3. Nobody opposes the same player more than twice.
4. People meet as many others as they can.
5. With three tables or more, nobody is at one for three rounds running, unless kept there.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from sixfour.errors import UserError
from sixfour.party.charts import kept_players
from sixfour.party.charts.aims import bounds, measure, shortfall, unmet
from sixfour.party.charts.byes import choose_byes
from sixfour.party.charts.chart import ChartSpec, Round, fours
from sixfour.party.charts.numbering import keep_people_moving
from sixfour.party.charts.refit import Refit
from sixfour.party.charts.search import Search
from sixfour.party.charts.seeded_random import SeededRandom
from sixfour.party.charts.teams import RoundRobin
from sixfour.party.charts.whist import turned_chart

__all__ = [
    "FEWEST_PLAYERS",
    "MOST_PLAYERS",
    "MOST_ROUNDS",
    "ChartSpec",
    "Round",
    "make_chart",
    "numbered",
    "replan",
    "unmet",
]

FEWEST_PLAYERS, MOST_PLAYERS = 4, 400
MOST_ROUNDS = 50
_WORK = 1_600_000  # under a second on a laptop
_REPAIR_WORK = 60_000
_LARGE_NIGHT = 40  # above this many players, people will wait three times as long


def numbered(
    count: int, rounds: int, seed: int | None = None, fixed: bool | None = None
) -> ChartSpec:
    """For players 1 to `count`. Fixed partners are 1 and 2, 3 and 4, and so on."""
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise UserError(f"a night takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {count}")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise UserError(f"a night has 1 to {MOST_ROUNDS} rounds, not {rounds}")
    if fixed and count % 2:
        raise UserError("fixed partners need an even number of players")
    teams = tuple((one, one + 1) for one in range(1, count, 2)) if fixed else None
    spec = ChartSpec(tuple(range(1, count + 1)), rounds, teams=teams)
    return spec if seed is None else replace(spec, seed=seed)


def make_chart(spec: ChartSpec) -> list[Round]:
    """The same spec always gives the same rounds."""
    rng = SeededRandom(spec.seed)
    if spec.teams is None:
        rounds = _rotate_partners(spec, rng)
    else:
        rounds = [
            kept_players.move_tables(each, spec.kept) for each in RoundRobin(spec, rng).plan()
        ]
    rounds = keep_people_moving(spec, rounds, rng)
    return [kept_players.keep_chairs(each, spec.kept) for each in rounds]


def replan(spec: ChartSpec, standing: Sequence[Round], pinned: Collection[int] = ()) -> list[Round]:
    """The rounds for `spec`, with as few people moved from the `standing` ones as it can find.

    The first three aims and the wishes come first: it meets them whenever a new chart would.
    `pinned` players were swapped in the first standing round, and keep their places in it.
    """
    standing, rng = standing[: spec.rounds], SeededRandom(spec.seed)
    refit = Refit(spec, standing, pinned)
    fitted = refit.fitted(rng)
    added = _rounds_after(spec, fitted)
    is_sound, rounds = refit.repaired(added, _fewest_meetings(spec), _REPAIR_WORK, rng)
    if not is_sound:  # perhaps no chart is, so let a new one set the standard
        kept = fitted[:1] if pinned else []
        new = kept + _rounds_after(spec, kept)
        got = measure(spec, new)
        allowed = max(got.most_partnered, 1), max(got.most_opposed, 1 if spec.teams else 2)
        rounds = refit.repaired(added, allowed, _REPAIR_WORK, rng)[1]
        if shortfall(spec, new) < shortfall(spec, rounds):
            return new
    printed, added = rounds[: len(standing)], rounds[len(standing) :]
    later = replace(spec, played=(*spec.played, *printed))
    return printed + keep_people_moving(later, added, rng)


def _rounds_after(spec: ChartSpec, first: list[Round]) -> list[Round]:
    rest = replace(spec, played=(*spec.played, *first), rounds=spec.rounds - len(first))
    return make_chart(rest) if rest.rounds else []


def _fewest_meetings(spec: ChartSpec) -> tuple[int, int]:
    """How often a pair may partner and oppose: as the aims say, unless counting rules that out."""
    if spec.teams:
        return 1, 1
    if spec.played:  # others may have played in those rounds, so counting says little
        return 1, 2
    best = bounds(len(spec.players), spec.rounds)
    return best.most_partnered, max(best.most_opposed, 2)


def _rotate_partners(spec: ChartSpec, rng: SeededRandom) -> list[Round]:
    searches = [_search(spec, _shuffled(spec, rng), rng)]
    turned = None if spec.played else turned_chart(rng.shuffled(spec.players), spec.rounds)
    if turned:
        searches.append(_search(spec, turned, rng))
    if not searches[-1].is_unbeatable():
        searches[0].run(_WORK * (3 if len(spec.players) > _LARGE_NIGHT else 1))
    return min(searches, key=lambda search: search.best_rank).best()


def _search(spec: ChartSpec, start: list[Round], rng: SeededRandom) -> Search:
    return Search(spec, [kept_players.move_players(each, spec.kept) for each in start], rng)


def _shuffled(spec: ChartSpec, rng: SeededRandom) -> list[Round]:
    rounds = list(spec.played)
    for _ in range(spec.rounds):
        byes = choose_byes(spec.players, len(spec.players) % 4, rounds, rng)
        seats = rng.shuffled(player for player in spec.players if player not in byes)
        tables = [seats[seat : seat + 4] for seat in range(0, len(seats), 4)]
        rounds.append(Round(fours(tables), tuple(byes)))
    return rounds[len(spec.played) :]
