"""What the organiser does to move a night along. Text that is returned is for the organiser."""

from sixfour.errors import UserError
from sixfour.inputs.dates import evening_of
from sixfour.inputs.names import joined_with_and
from sixfour.party import facts, games, planning
from sixfour.party.charts import FEWEST_PLAYERS
from sixfour.party.choices import check_settings
from sixfour.party.night import Night


def start_round(night: Night) -> None:
    if night.is_ended:
        raise UserError(f"{night.name} has ended")
    if night.current and (waiting := night.current.waiting_for()):
        numbers = joined_with_and(map(str, waiting))
        tables = f"tables {numbers} have" if len(waiting) > 1 else f"table {numbers} has"
        raise UserError(f"{tables} no result for round {night.current.number}")
    if len(night.rounds) >= night.settings.rounds:
        raise UserError(f"all {night.settings.rounds} rounds have been played")
    if not night.next_round:
        raise UserError(f"a round needs {FEWEST_PLAYERS} players")
    night.record(facts.Started(night.next_round, evening_of(night.now)))


def take_back_round(night: Night) -> str:
    if not night.current:
        raise UserError("no round has started yet")
    if any(sheet.result for sheet in night.current.sheets):
        raise UserError(f"round {night.current.number} has a result, so it cannot be taken back")
    night.record(facts.Unstarted())
    first, moves = night.planned[0], ""
    is_for_these_players = {*first.seated(), *first.byes} == {*night.chart_spec().players}
    if not is_for_these_players or night.settings.movement != "chart":
        moves = planning.replan(night)
    return f"Round {len(night.rounds) + 1} is taken back. {moves}".strip()


def set_clock(night: Night, minutes: int) -> str:
    """The round being played ends in so many minutes, once the hand in play is over."""
    if not night.current or not night.current.waiting_for():
        raise UserError("no round is being played")
    if any(sheet.last_hand for sheet in night.current.sheets):
        raise UserError("time has been called already")
    check_settings(facts.Settings(minutes=minutes))
    night.record(facts.Timed(int(night.now) + 60 * minutes))
    return f"The round ends in {minutes} min." if minutes else "Each table finishes its hand."


def end_night(night: Night) -> str:
    unfinished = [sheet for sheet in night.sheets() if not sheet.result]
    night.record(facts.Ended())
    for sheet in unfinished:
        night.record(facts.Unscored(sheet.round, sheet.table))
    return f"{night.name} has ended." + " Tables with no result score nothing." * bool(unfinished)


def reopen_night(night: Night) -> str:
    night.record(facts.Ended(False))
    return f"{night.name} goes on."


def delete_night(night: Night) -> str:
    """Its paper games go with it. Games that were played on a scorekeeper stay in the history."""
    for sheet in night.sheets():
        games.drop_paper_game(night, sheet)
    night.record(facts.Discarded())
    return f"Deleted {night.name} of {night.day}."
