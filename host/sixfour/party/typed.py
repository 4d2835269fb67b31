"""Results and penalties that the organiser types."""

from collections.abc import Sequence

from euchre import SEATS, Rules, scoring
from sixfour.errors import UserError
from sixfour.party import facts, games
from sixfour.party.choices import MOST_POINTS
from sixfour.party.night import Night
from sixfour.party.questions import ConfirmationNeeded, in_words
from sixfour.party.sheet import Score, Sheet

LARGEST_TOTAL = 999


def make_score(night: Night, sheet: Sheet, ns: int, ew: int, loners: Sequence[str]) -> Score:
    """`loners` are names, one for each loner."""
    four = sheet.players
    seats = []
    for typed in loners:
        player = night.find_player(typed, among=four)
        if player not in four:
            raise UserError(
                f"{night.name_of(player)} was not at table {sheet.table} in round {sheet.round}"
            )
        seats.append(four.index(player))
    return Score(ns, ew, "".join(SEATS[seat] for seat in sorted(seats)))


def type_result(night: Night, sheet: Sheet, score: Score, insist: bool = False) -> str:
    """Returns what was stored, and what it replaces."""
    if not (0 <= score.ns <= LARGEST_TOTAL and 0 <= score.ew <= LARGEST_TOTAL):
        raise UserError(f"a side's total is 0 to {LARGEST_TOTAL}")
    if not insist and (why := _why_impossible(_rules_of(night, sheet), score)):
        raise ConfirmationNeeded(why)
    before, whose = sheet.result, "the table's " if sheet.result == sheet.reported else ""
    night.record(facts.ReportOverruled(sheet.round, sheet.table, sheet.report_key))
    games.type_result(night, sheet, score)
    summary = f"Round {sheet.round}, table {sheet.table}: {in_words(night, sheet, score)}"
    if before and before != score:
        summary += f", in place of {whose}{in_words(night, sheet, before)}"
    return summary + "."


def clear_result(night: Night, sheet: Sheet) -> str:
    if sheet.round < len(night.rounds) and not sheet.reported:
        raise UserError(
            f"round {sheet.round} is over, so its result can be corrected but not cleared"
        )
    games.clear_result(night, sheet)
    now = f"goes by its own {sheet.reported}" if sheet.reported else "has no result"
    return f"Round {sheet.round}, table {sheet.table} {now}."


def why_unfinished(night: Night, sheet: Sheet, score: Score) -> str | None:
    """Too few points is odd, but a slow table does get stopped early."""
    rules = _rules_of(night, sheet)
    if night.rounds[sheet.round - 1].ends:
        return None
    most_hands = len(score.loners) + sum(_points_besides_loners(rules, score))
    if scoring.find_winner(rules, {"NS": score.ns, "EW": score.ew}, most_hands):
        return None
    if rules.hands_per_game:
        return f"{score} is too few points for {rules.hands_per_game} hands"
    return f"at {score} nobody has won a game to {rules.points_to_win}"


def penalise(night: Night, player: int, points: int) -> str:
    """`points` is the player's penalty in all."""
    if not 0 <= points <= MOST_POINTS:
        raise UserError(f"a player's penalties come to 0 to {MOST_POINTS} points, not {points}")
    night.record(facts.Penalised(player, points))
    return f"{night.name_of(player)}'s penalty is {points} in all."


def _rules_of(night: Night, sheet: Sheet) -> Rules:
    return night.rounds[sheet.round - 1].rules


def _why_impossible(rules: Rules, score: Score) -> str | None:
    rests = _points_besides_loners(rules, score)
    if min(rests) < 0:
        return f"{score} is too few points for those loners, at {_loner_points(rules)} each"
    values = _hand_values(rules)
    if rules.hands_per_game:
        fewest_hands = len(score.loners) + sum(_fewest_hands(rest, values) for rest in rests)
        if fewest_hands > rules.hands_per_game:
            return f"{score} is too many points for {rules.hands_per_game} hands"
        return None
    low, high = sorted((score.ns, score.ew))
    # The winner's score a hand earlier. If that was level, the loser had led before it.
    earlier = [max(0, high - value - (high - value == low)) for value in values]
    if all(scoring.find_winner(rules, {"NS": low, "EW": each}, 0) for each in earlier):
        return f"a game to {rules.points_to_win} is over before it gets to {score}"
    return None


def _hand_values(rules: Rules) -> list[int]:
    """What one hand can be worth, highest first."""
    both = (False, True)
    values = {scoring.makers_score(rules, five, alone)[1] for five in both for alone in both}
    values |= {scoring.euchre_points(rules, False, alone, False) for alone in both}
    return sorted(values, reverse=True)


def _loner_points(rules: Rules) -> int:
    return scoring.makers_score(rules, all_five=True, alone=True)[1]


def _points_besides_loners(rules: Rules, score: Score) -> list[int]:
    return [
        points - _loner_points(rules) * sum(seat in side for seat in score.loners)
        for side, points in (("NS", score.ns), ("EW", score.ew))
    ]


def _fewest_hands(points: int, values: list[int]) -> int:
    hands = 0
    for value in values:
        more, points = divmod(points, value)
        hands += more
    return hands
