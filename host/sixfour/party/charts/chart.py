"""What a chart is, and what one is asked to be."""

from collections.abc import Iterator

from msgspec import Struct

Pair = tuple[int, int]
Four = tuple[int, int, int, int]  # North, East, South, West


class Round(Struct, frozen=True):
    """Who sits where. Players are numbers, and the first table is table 1."""

    tables: tuple[Four, ...]
    byes: tuple[int, ...] = ()

    def seated(self) -> list[int]:
        return [player for table in self.tables for player in table]

    def place_of(self, player: int) -> tuple[int, int] | None:
        """The table's number, and the seat's index."""
        for number, table in enumerate(self.tables, 1):
            if player in table:
                return number, table.index(player)
        return None

    def partners(self) -> Iterator[Pair]:
        for north, east, south, west in self.tables:
            yield pair(north, south)
            yield pair(east, west)

    def opponents(self) -> Iterator[Pair]:
        for table in self.tables:
            for seat in range(4):
                yield pair(table[seat], table[seat - 1])

    def renamed(self, names: dict[int, int]) -> "Round":
        """With each player that `names` has replaced."""
        tables = [[names.get(player, player) for player in table] for table in self.tables]
        return Round(fours(tables), tuple(sorted(names.get(each, each) for each in self.byes)))


class ChartSpec(Struct, frozen=True):
    """A request for the `rounds` that follow those `played`."""

    players: tuple[int, ...]
    rounds: int
    seed: int = 1
    played: tuple[Round, ...] = ()
    kept: dict[int, int] = {}  # the table at which a player stays
    apart: tuple[Pair, ...] = ()
    teams: tuple[Pair, ...] | None = None  # if partners are fixed


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def fours(tables: list[list[int]]) -> tuple[Four, ...]:
    return tuple((north, east, south, west) for north, east, south, west in tables)
