"""What the pages show of a night."""

from msgspec import Struct

from euchre import SEATS
from sixfour.hub.table import Table
from sixfour.party.charts import Round
from sixfour.party.movements import NOT_KNOWN
from sixfour.party.movements.winners_up import tie_in_words, winning_side
from sixfour.party.night import Night
from sixfour.party.sheet import Sheet
from sixfour.party.standings import Prize, Standing, prizes
from sixfour.seats import SEAT_NAMES


class Progress(Struct, frozen=True):
    table: int
    score: str
    state: str
    is_done: bool = False


class Seat(Struct, frozen=True):
    name: str
    table: int | None  # None for a bye
    seat: str


class Place(Struct, frozen=True):
    place: int
    name: str
    points: int | float
    wins: int | None  # if the night is ranked by them


class NightView(Struct, frozen=True):
    """For the television. It holds nothing that only the organiser may see."""

    name: str
    heading: str
    seconds_left: int | None
    tables: list[Progress]
    seats_round: int
    seats: list[Seat]  # by name
    standings: list[Place]
    prizes: list[Prize]


def night_view(night: Night, lines: list[Standing], tables: dict[str, Table]) -> NightView:
    number, seating = seats_to_show(night)
    has_results = any(sheet.result for sheet in night.sheets())  # until then, seats fill the screen
    return NightView(
        name=night.name,
        heading=night.heading,
        seconds_left=_seconds_left(night),
        tables=[] if night.is_over else progress(night, tables),
        seats_round=number,
        seats=_seats(night, seating) if seating else [],
        standings=[_place(night, line) for line in lines if has_results],
        prizes=prizes(night, lines),
    )


def seats_to_show(night: Night) -> tuple[int, Round | None]:
    """This round's while people may still be finding their seats, and then the next's."""
    current = night.current
    if current and not night.is_over:
        is_young = not any(sheet.result for sheet in current.sheets)
        if is_young or not night.next_round:
            return current.number, current.seating
    return len(night.rounds) + 1, night.next_round


def progress(night: Night, tables: dict[str, Table]) -> list[Progress]:
    """Of each table in the newest round."""
    sheets = night.current.sheets if night.current else []
    return [_progress_at(night, sheet, tables) for sheet in sheets]


def _place(night: Night, line: Standing) -> Place:
    wins = line.rounds_won if night.settings.rank_by == "wins" else None
    return Place(line.place, line.name, line.points, wins)


def _seconds_left(night: Night) -> int | None:
    current = night.current
    if current and current.ends and current.waiting_for() and not night.is_over:
        return max(0, current.ends - int(night.now))
    return None


def _progress_at(night: Night, sheet: Sheet, tables: dict[str, Table]) -> Progress:
    if sheet.result:
        return Progress(sheet.table, str(sheet.result), _how_it_ended(night, sheet), is_done=True)
    table = tables.get(night.scorekeeper_of(sheet.table) or "")
    if not table:
        return Progress(sheet.table, "", "on paper")
    game = table.state.game
    if not game or table.state.gone:
        return Progress(sheet.table, "", "not connected")
    if not sheet.started or len(game.sides) != 2 or not game.rules.allows_loners():
        return Progress(sheet.table, "", "waiting")
    hands = night.rounds[-1].rules.hands_per_game
    hand = game.hands_played + (not game.winner)
    state = "last hand" if sheet.last_hand else f"hand {hand}" + f" of {hands}" * bool(hands)
    return Progress(sheet.table, f"{game.scores['NS']}–{game.scores['EW']}", state)


def _how_it_ended(night: Night, sheet: Sheet) -> str:
    if not (tie_in_words(night, sheet) and night.next_round):
        return "done"
    return f"{winning_side(night, sheet)} {'scored last' if sheet.scored_last else 'won the draw'}"


def round_for(night: Night, player: int) -> tuple[int, Round | None]:
    """The round that a player needs a seat in: this one, until their table has finished."""
    current = night.current
    if not current or night.is_over or not (place := current.seating.place_of(player)):
        return seats_to_show(night)
    if current.sheets[place[0] - 1].result:
        return current.number + 1, night.next_round
    return current.number, current.seating


def _seats(night: Night, seating: Round) -> list[Seat]:
    seats = [Seat(night.name_of(player), None, "") for player in seating.byes]
    for table, four in enumerate(seating.tables, 1):
        seats += [
            Seat(night.name_of(player), table, SEAT_NAMES[seat])
            for seat, player in zip(SEATS, four, strict=True)
            if player != NOT_KNOWN
        ]
    return sorted(seats, key=lambda each: each.name.casefold())
