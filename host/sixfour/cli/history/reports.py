"""Games and statistics as tables for the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from sixfour.history.edits.corrections import ListedCorrection
from sixfour.history.people.players import ListedPlayer
from sixfour.history.shapes import GameFields, HandFields, Meeting, Standing, Totals
from sixfour.history.stats.calls import CallFigures, Rate
from sixfour.inputs.dates import BY, SEEN
from sixfour.text.english import matchup, plural, side_name
from sixfour.text.games import outcome, ranges, score_line
from sixfour.text.hands import hand_line

_CALL_HEADINGS = ("calls", "made", "marched", "euchred", "loners\nmade", "points\na call")


def sync_summary(records: int, added: list[GameFields]) -> str:
    if not records:
        return "Nothing new."
    text = f"Copied {plural(records, 'record')}, with {plural(len(added), 'new game')}."
    if unnamed := [game["game"] for game in added if not any(game["names"].values())]:
        numbers = ranges(unnamed)
        text += f"\nTo say who played: sixfour name --games {numbers} N=NAME E=NAME S=NAME W=NAME"
    return text


def who_played(game: GameFields) -> str:
    """The question for a game that was played around a change of names."""
    either = ", or ".join(matchup(names, "".join(game["names"])) for names in game["perhaps"])
    return (
        f"Who played game {game['game']}? New names were given while the scorekeeper was away."
        f" It may have been {either}. Say with: sixfour name --games {game['game']} N=NAME ..."
    )


def players_table(players: list[ListedPlayer]) -> str:
    return _table(["player"], ["games"], ([each["name"], each["games"]] for each in players))


def games_table(games: list[GameFields]) -> str:
    rows = ([game["game"], _when(game) or "-", _score(game), outcome(game)] for game in games)
    return _table(["game", "when", "score", "result"], [], rows)


def game_summary(game: GameFields) -> str:
    when = f", {_when(game)}" if game["date"] else ""
    rules = f" House rules: {game['rules']}." if game["rules"] else ""
    return f"Game {game['game']}{when}: {_score(game)}; {outcome(game)}.{rules}"


def hands_table(game: GameFields, hands: list[HandFields]) -> str:
    def cells(hand: HandFields) -> list[object]:
        line = hand_line(hand)
        call = f"{line.who}: {line.call}" if hand["maker"] else ""
        result = line.result.removeprefix("alone, ") + " (fixed)" * hand["fixed"]
        return [line.number or "", line.dealer, call, result, line.scored, *hand["scores"].values()]

    sides = [side_name(game["names"], side) for side in game["scores"]]
    return _table(["hand", "dealer", "call", "result", "scored"], sides, map(cells, hands))


def corrections_table(corrections: list[ListedCorrection]) -> str:
    rows = (
        [
            each["number"],
            (each["made"] or "")[:16].replace("T", " "),
            each["summary"] + " (taken back)" * each["taken_back"],
        ]
        for each in corrections
    )
    return _table(["number", "when", "what"], [], rows)


def stats_summary(totals: Totals, players: list[Standing]) -> str:
    text = f"{plural(totals['games'], 'finished game')} and {plural(totals['hands'], 'hand')}."
    if uncalled := totals["hands_without_trump"]:
        text += f" No call rate counts the {uncalled:,} entered with no call."
    if any(player["slams"] for player in players):
        text += " A slam counts as two games."
    return text


def standings_table(standings: list[Standing]) -> str:
    rows = (
        [
            _label(each),
            _share(each["games_won"]),
            each["points"],
            each["rating"] or "-",
            _streak(each["streak"]["current"]) or "-",
            each["streak"]["best"],
        ]
        for each in standings
    )
    return _table(["player"], ["games won", "points", "rating", "streak", "best"], rows)


def calls_table(heading: str, standings: Sequence[Standing]) -> str:
    rows = ([_label(each), _share(each["games_won"]), *_call_cells(each)] for each in standings)
    return _table([heading], ["games\nwon", *_CALL_HEADINGS], rows)


def breakdown_table(heading: str, groups: Mapping[str, CallFigures]) -> str:
    rows = ([name, *_call_cells(calls)] for name, calls in groups.items())
    return _table([heading], _CALL_HEADINGS, rows)


def meetings_table(meetings: list[Meeting]) -> str:
    rows = ([each["name"], _share(each["against"]), _share(each["together"])] for each in meetings)
    return _table(["head to head"], ["won against", "won with"], rows)


def lone_defences(standing: Standing) -> str:
    defences = standing["lone_defences"]
    text = f"Defended alone {plural(defences['of'], 'time')}, and euchred {defences['count']}."
    return text if defences["of"] else ""


def _table(left: Sequence[str], right: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Rich's own tables take a millisecond a row, which is too long for a club's."""
    headings = [heading.split("\n")[::-1] for heading in (*left, *right)]
    lines = [
        *list(zip_longest(*headings, fillvalue=""))[::-1],
        *(list(map(str, row)) for row in rows),
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def pad(place: int, cell: str) -> str:
        room = " " * (widths[place] - cell_len(cell))
        return cell + room if place < len(left) else room + cell

    return "\n".join("  ".join(pad(*cell) for cell in enumerate(line)).rstrip() for line in lines)


def _call_cells(calls: CallFigures) -> list[str]:
    shares = map(_share, (calls["made"], calls["marched"], calls["euchred"], calls["loners_made"]))
    points = calls["points_per_call"]
    return [str(calls["calls"]), *shares, f"{points['rate']:.2f}" if points["of"] else "-"]


def _share(rate: Rate) -> str:
    return f"{rate['count']}/{rate['of']} {rate['rate']:4.0%}" if rate["of"] else "-"


def _label(standing: Standing) -> str:
    return standing["name"] if standing["named"] else f"({standing['name']})"


def _score(game: GameFields) -> str:
    return score_line(game["names"], game["scores"])


def _when(game: GameFields) -> str:
    if game["dated"] == BY:
        return f"by {game['date']}"
    time = game["ended"] or game["started"]
    if time and game["dated"] == SEEN and (game["ended"] or time[:10] == game["date"]):
        return time[:16].replace("T", " ")
    return game["date"] or ""


def _streak(current: int) -> str:
    return f"{'won' if current > 0 else 'lost'} {abs(current)}" if current else ""
