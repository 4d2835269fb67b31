"""Players' cards: what each says, and which printed ones have gone wrong."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from euchre import SEATS
from sixfour.inputs.names import joined_with_and
from sixfour.party.charts import Round
from sixfour.party.movements import awaits_place
from sixfour.party.night import Night
from sixfour.seats import SEAT_NAMES

_MOST_NAMES = 8  # in a sentence

Place = tuple[int, int, int]  # the table, the seat's index, and the partner


class CardLine(Struct, frozen=True):
    """One round on a player's card."""

    round: int
    table: int | None = None
    seat: str = ""  # or why they have none. It is empty if that is not known yet
    partner: str = ""
    loners: int = 0


def cards(night: Night, players: Sequence[int]) -> dict[int, list[CardLine]]:
    """With a line for every round of the night."""
    chart = night.chart()
    made: dict[int, list[CardLine]] = {player: [] for player in players}
    for number, seating in enumerate(chart, 1):
        places = _places(seating)
        for player in players:
            made[player].append(_line(night, number, seating, player, places.get(player)))
    unknown = () if night.is_ended else range(len(chart) + 1, night.settings.rounds + 1)
    return {player: [*lines, *map(CardLine, unknown)] for player, lines in made.items()}


def moved(before: Sequence[Round], after: Sequence[Round], players: Iterable[int]) -> list[int]:
    """Those who were in the first chart, and whose table, seat or partner differs in the second."""
    changed: set[int] = set()
    for old, new in zip(before, after, strict=False):
        was, now = _places(old), _places(new)
        changed.update(each for each in (*was, *old.byes) if was.get(each) != now.get(each))
    return [player for player in players if player in changed]


def out_of_date(night: Night) -> list[int]:
    """Those whose printed card is wrong about a round to come, or who came too late for one."""
    played, wrong = len(night.rounds), set[int]()
    if night.is_ended or not (night.printed_cards and night.planned):
        return []
    for chart in {id(each): each for each in night.printed_cards.values()}.values():
        holders = [each for each, card in night.printed_cards.items() if card is chart]
        is_short = len(chart) < played + len(night.planned)
        wrong.update(holders if is_short else moved(chart[played:], night.planned, holders))
    return [each for each in night.present if each in wrong or each not in night.printed_cards]


def in_words(night: Night, players: Sequence[int]) -> str:
    if len(players) > _MOST_NAMES:
        return f"{len(players)} players"
    return joined_with_and(sorted(map(night.name_of, players), key=str.casefold))


def _places(seating: Round) -> dict[int, Place]:
    return {
        player: (table, seat, four[seat ^ 2])
        for table, four in enumerate(seating.tables, 1)
        for seat, player in enumerate(four)
    }


def _line(night: Night, number: int, seating: Round, player: int, place: Place | None) -> CardLine:
    if player in seating.byes:
        return CardLine(number, seat="Bye")
    if not place:
        return CardLine(number, seat="" if awaits_place(night, seating, player) else "Away")
    table, seat, partner = place
    score = night.find_sheet(table, number).result if number <= len(night.rounds) else None
    loners = score.loners.count(SEATS[seat]) if score else 0
    return CardLine(number, table, SEAT_NAMES[SEATS[seat]], night.name_of(partner), loners)
