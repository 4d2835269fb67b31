"""What a table's pods and phones tell its players."""

from contextlib import suppress

from euchre import SEATS
from sixfour.errors import SixfourError
from sixfour.hub.hosting import Hosting, Move
from sixfour.hub.hub import Hub
from sixfour.hub.table import Table
from sixfour.party.charts import Round
from sixfour.party.movements import awaits_place
from sixfour.party.movements.winners_up import tie_in_words
from sixfour.party.night import Night
from sixfour.party.sheet import Sheet
from sixfour.seats import SEAT_NAMES

POD_SEATS = ("north", "EASt", "South", "UUESt")  # seven segments have no W


class Signs:
    """Puts them up at a hub's tables, and takes them down when there is no night."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._numbers: dict[str | None, int] = {}  # of the tables that have signs, by id
        self._on_pods: dict[str, object] = {}
        self._shown: Night | None = None

    def show(self, night: Night | None) -> None:
        if night is self._shown:
            return
        self._shown = night
        before, equipment = self._numbers, night.equipment.values() if night else ()
        self._numbers = {each.scorekeeper: each.table for each in equipment}
        for table in self._hub.tables.values():
            if night and (number := self._numbers.get(table.id)):
                table.hosting.set(_hosting(night, number))
                self._show_on_pods(table, pod_screens(night, number))
            elif table.id in before:
                table.hosting.set(None)
                self._show_on_pods(table, {})

    def _show_on_pods(self, table: Table, screens: dict[str, str]) -> None:
        """Again after a loss of power, or an entry that ends the game anew: both clear the pods."""
        game = table.state.game
        ending = table.state.last if game and game.winner else None
        shown = (screens, table.gaps, ending) if screens else None
        if not table.state.gone and self._on_pods.get(table.id) != shown:
            self._on_pods[table.id] = shown
            self._hub.spawn(_send(table, screens))


async def _send(table: Table, screens: dict[str, str]) -> None:
    with suppress(SixfourError):  # it has no pods, or its firmware cannot, or it has just gone
        await table.ask("show", **screens)


def where(night: Night, seating: Round, player: int) -> str:
    """Such as "Table 5, East, with Bob"."""
    if place := seating.place_of(player):
        table, seat = place
        partner = night.name_of(seating.tables[table - 1][seat ^ 2])
        return f"Table {table}, {SEAT_NAMES[SEATS[seat]]}" + f", with {partner}" * bool(partner)
    if player in seating.byes:
        return "Bye"
    return "Not known yet" if awaits_place(night, seating, player) else "Not playing"


def pod_screens(night: Night, table: int) -> dict[str, str]:
    """By seat, as the `show` request takes them. Empty while the table plays."""
    if not night.current:
        return dict.fromkeys(SEATS, table_screen(table))
    sheet = _sheet(night, table)
    if not sheet:
        return {}
    if not sheet.result:
        return dict.fromkeys(SEATS, "LASt|HAnd") if sheet.last_hand else {}
    return {
        seat: _pod_move(night, player)
        for seat, player in zip(SEATS, night.current.seating.tables[table - 1], strict=True)
    }


def _hosting(night: Night, table: int) -> Hosting:
    sheet = _sheet(night, table)
    if not night.current or not sheet:
        message = "Nobody sits here in this round." if night.current else "Round 1 has not started."
        return Hosting(f"Table {table}", message, link="/party")
    title = f"Round {sheet.round} of {night.settings.rounds}, table {table}"
    if not sheet.result:
        return Hosting(
            title, "Time is up: finish this hand." if sheet.last_hand else "", link="/party"
        )
    seating = night.next_round
    if not seating:
        return Hosting(title, f"{sheet.result}. That was the last round.", (), True, "/party")
    four = night.current.seating.tables[table - 1]
    moves = tuple(Move(night.name_of(player), where(night, seating, player)) for player in four)
    sentences = (
        f"{sheet.result}.",
        tie_in_words(night, sheet),
        f"Next, in round {sheet.round + 1}:",
    )
    return Hosting(title, " ".join(filter(None, sentences)), moves, True, "/party")


def _sheet(night: Night, table: int) -> Sheet | None:
    sheets = night.current.sheets if night.current else []
    return sheets[table - 1] if table <= len(sheets) else None


def _pod_move(night: Night, player: int) -> str:
    seating = night.next_round
    if seating and (place := seating.place_of(player)):
        return f"Go to|{table_screen(place[0])}|{POD_SEATS[place[1]]}"
    if seating and player in seating.byes:
        return "bYE"
    return "StAY" if seating and awaits_place(night, seating, player) else "End"


def table_screen(table: int) -> str:
    return f"tAbLE {table}" if table < 100 else f"tbL {table}"
