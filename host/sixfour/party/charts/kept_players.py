"""Seats those who are kept at one table."""

from sixfour.party.charts.chart import Round, fours


def move_tables(each: Round, kept: dict[int, int]) -> Round:
    """Renumber whole tables, which changes no meeting, to put kept players at their own."""
    tables = list(each.tables)
    settled: set[int] = set()
    for player, number in kept.items():
        at = next((index for index, table in enumerate(tables) if player in table), None)
        if at is not None and number <= len(tables) and not settled & {at, number - 1}:
            tables[at], tables[number - 1] = tables[number - 1], tables[at]
            settled.add(number - 1)
    return Round(tuple(tables), each.byes)


def move_players(each: Round, kept: dict[int, int]) -> Round:
    """As `move_tables`, and then swap any kept player who is still elsewhere."""
    each = move_tables(each, kept)
    for player, number in kept.items():
        place = each.place_of(player)
        if place and place[0] != number and number <= len(each.tables):
            free = [other for other in each.tables[number - 1] if kept.get(other) != number]
            if free:
                each = each.renamed({player: free[0], free[0]: player})
    return each


def keep_chairs(each: Round, kept: dict[int, int]) -> Round:
    """Turn each table so that its first kept player is always North, and need not get up."""
    tables = []
    for table in each.tables:
        north = next((table.index(player) for player in kept if player in table), 0)
        tables.append([*table[north:], *table[:north]])
    return Round(fours(tables), each.byes)
