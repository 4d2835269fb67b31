"""Winners move up. Table 1 is the head table.

Its winners stay and its losers go to the last table. At every other table the winners move up one
and the losers stay. The pair that arrives sits North and East, so last round's partners are
opponents. Fixed partners stay together, and the pair that arrives sits North and South.

Only round 1 is stored. Each later round follows from the results, until it starts.
"""

from msgspec.structs import replace

from sixfour.party.charts import FEWEST_PLAYERS, ChartSpec, Round
from sixfour.party.charts.byes import choose_byes
from sixfour.party.charts.chart import Pair, fours
from sixfour.party.charts.seeded_random import SeededRandom
from sixfour.party.movements.chart import store_plan
from sixfour.party.night import Night, StartedRound
from sixfour.party.sheet import Sheet

NOT_KNOWN = 0  # in place of a player, until the table that they come from has finished


class WinnersUp:
    def replan(self, night: Night, afresh: bool = False) -> None:
        store_plan(night, replace(night.chart_spec(), rounds=0 if night.rounds else 1), afresh)

    def rounds_to_come(self, night: Night) -> tuple[Round, ...]:
        spec = night.chart_spec()
        if not night.current:
            return night.planned
        if spec.rounds < 1 or len(spec.players) < FEWEST_PLAYERS:
            return ()
        seating = _next_round(night, night.current, spec)
        for swap in night.swaps:
            if {swap.one, swap.other} <= {*spec.players}:
                seating = seating.renamed({swap.one: swap.other, swap.other: swap.one})
        return (seating,)

    def notices(self, night: Night) -> list[str]:
        sentences = [
            f"Table {sheet.table} tied at {sheet.result}. {tie}"
            for sheet in (night.current.sheets if night.current else ())
            if (tie := tie_in_words(night, sheet))
        ]
        if night.settings.kept or night.settings.apart:
            sentences.append(
                "Winners move up, so nobody is kept at a table or apart after round 1."
            )
        return sentences


def tie_in_words(night: Night, sheet: Sheet) -> str:
    """Who moves on as the winners of a tied game, and why. It is empty if there was no tie."""
    score = sheet.result
    if night.settings.movement != "winners-up" or not score or score.ns != score.ew:
        return ""
    names = night.seated_at(sheet)
    winners = " & ".join(names[seat] for seat in winning_side(night, sheet))
    return (
        f"{winners} {'scored last' if sheet.scored_last else 'won the draw'}, and move as winners."
    )


def winning_side(night: Night, sheet: Sheet) -> str:
    score = sheet.result
    if score and score.ns != score.ew:
        return "NS" if score.ns > score.ew else "EW"
    return sheet.scored_last or ("NS", "EW")[_rng(night, sheet.round, sheet.table).below(2)]


def _next_round(night: Night, played: StartedRound, spec: ChartSpec) -> Round:
    """With fixed partners a team moves as one, under the number of its first player."""
    partner_of = dict(spec.teams or ())
    movers = list(partner_of or spec.players)
    per_table = 2 if partner_of else 4
    rng = _rng(night, played.number + 1)
    byes = choose_byes(movers, len(movers) % per_table, spec.played, rng)
    everyone, ladder = _climb(night, played)
    if partner_of:
        ladder = _as_teams(ladder, night, played)
        everyone = _as_teams(everyone, night, played)
    playing = [each for each in movers if each not in byes]
    ladder = _fill_places(ladder, everyone, playing)
    tables = [ladder[at : at + per_table] for at in range(0, len(ladder), per_table)]
    if partner_of:
        tables = [[*two, *(partner_of.get(each, NOT_KNOWN) for each in two)] for two in tables]
        byes += [partner_of[each] for each in byes]
    else:
        partners = set(played.seating.partners())
        tables = [_split_partners(four, partners) for four in tables]
    return Round(fours(tables), tuple(sorted(byes)))


def _climb(night: Night, played: StartedRound) -> tuple[list[int], list[int]]:
    """Everyone who played, and the same players seat by seat from table 1, once they have moved."""
    everyone: list[int] = []
    winners: list[tuple[int, ...]] = []
    losers: list[tuple[int, ...]] = []
    for sheet, (north, east, south, west) in zip(played.sheets, played.seating.tables, strict=True):
        everyone += north, south, east, west
        pairs = [(north, south), (east, west)] if sheet.result else [(NOT_KNOWN, NOT_KNOWN)] * 2
        won, lost = pairs if winning_side(night, sheet) == "NS" else pairs[::-1]
        winners.append(won)
        losers.append(lost)
    arriving, staying = [*winners[1:], losers[0]], [winners[0], *losers[1:]]
    tables = zip(arriving, staying, strict=True)
    return everyone, [player for arrive, stay in tables for player in (*arrive, *stay)]


def _as_teams(players: list[int], night: Night, played: StartedRound) -> list[int]:
    """For each pair, the first of those who play for its team now; or -1 if nobody does."""
    teams = []
    for two in zip(players[::2], players[1::2], strict=True):
        team = next((played.team_of[each] for each in two if each in played.team_of), None)
        lineup = night.teams.playing.get(team) if team else None
        first = lineup[0] if lineup and lineup[0] not in teams else -1
        teams.append(NOT_KNOWN if NOT_KNOWN in two else first)
    return teams


def _fill_places(ladder: list[int], everyone: list[int], playing: list[int]) -> list[int]:
    """Those who did not play take the places of those who sit out or have left.

    Any more make a new last table. If there are too few, the last table fills the places.
    """
    going = [each for each in everyone if each not in playing]
    coming = [each for each in playing if each not in everyone]
    if NOT_KNOWN in ladder and (len(going) > len(coming) or -1 in going):
        return [NOT_KNOWN] * len(playing)
    if len(going) <= len(coming) and -1 not in going:
        # Each replacement is settled in advance, so that no later result changes a known place.
        instead = dict(zip(going, coming, strict=False))
        return [instead.get(each, each) for each in ladder] + coming[len(going) :]
    coming += [each for each in ladder[len(playing) :] if each in playing]
    kept = [each if each in playing else coming.pop(0) for each in ladder[: len(playing)]]
    return kept + coming


def _split_partners(four: list[int], partners: set[Pair]) -> list[int]:
    """Two from the last table who fill places at another may have been partners."""
    north, east, south, west = four
    are_partners = {(north, south), (south, north), (east, west), (west, east)} & partners
    return [north, south, east, west] if are_partners else four


def _rng(night: Night, round: int, table: int = 0) -> SeededRandom:
    return SeededRandom((night.settings.seed * 100 + round) * 1000 + table)
