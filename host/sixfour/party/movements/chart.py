"""Every round is planned in advance, so that it can be printed on cards."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from sixfour.party import charts, facts
from sixfour.party.charts import FEWEST_PLAYERS, ChartSpec, Round
from sixfour.party.night import Night

Plan = tuple[Round, ...]
_Request = tuple[ChartSpec, Plan, list[int]]  # as `charts.replan` takes them


class Chart:
    def replan(self, night: Night, afresh: bool = False) -> None:
        store_plan(night, night.chart_spec(), afresh)

    def rounds_to_come(self, night: Night) -> Plan:
        return night.planned

    def notices(self, night: Night) -> list[str]:
        return charts.unmet(night.chart_spec(), night.planned, night.name_of)


def store_plan(night: Night, spec: ChartSpec, afresh: bool) -> None:
    if not spec.rounds or len(spec.players) < FEWEST_PLAYERS:
        plan: Plan = ()
    elif not (plan := _earlier_plan(night, spec)):
        swapped = sorted({player for swap in night.swaps for player in (swap.one, swap.other)})
        plan = search(spec, () if afresh else night.planned, swapped)
    if plan != night.planned:
        night.record(facts.Planned(plan))


def search(spec: ChartSpec, standing: Plan, pinned: list[int]) -> Plan:
    return _search(msgspec.json.encode((spec, standing[: spec.rounds], pinned)))


def _earlier_plan(night: Night, spec: ChartSpec) -> Plan:
    """The latest that was made for these very players and wishes, cut to length.

    So a player who leaves and comes back, or a night that is made shorter, changes no seat.
    """
    for earlier, plan in reversed(night.earlier_plans):
        is_same = replace(earlier, rounds=spec.rounds, played=spec.played) == spec
        if is_same and len(plan) >= spec.rounds:
            return plan[: spec.rounds]
    return ()


@lru_cache(maxsize=16)
def _search(request: bytes) -> Plan:
    """Remembered, since an action that has to be run again does so with the database locked."""
    spec, standing, pinned = msgspec.json.decode(request, type=_Request)
    return tuple(charts.replan(spec, standing, pinned) if standing else charts.make_chart(spec))
