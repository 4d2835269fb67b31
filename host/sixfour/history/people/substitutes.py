"""Who played which hands of one game, when its players changed partway."""

from collections import defaultdict

from sixfour.history.edits.kinds import Edit, Names, People
from sixfour.history.games import rebuild
from sixfour.history.games.read import find_game, game_hands
from sixfour.history.games.stored import stored_lineups, stored_rows
from sixfour.history.people import identities
from sixfour.history.shapes import SeatNames
from sixfour.history.store.database import Database
from sixfour.seats import SEAT_NAMES
from sixfour.text.games import ranges

_RESULT = 0  # in place of a hand's number

Credit = dict[int, tuple[SeatNames, dict[str, int | None]]]  # by hand: the names, and the players


def latest(db: Database, game: int) -> dict[str, int]:
    """The seats that changed players last, each with the number of the newcomer's first hand."""
    turn, _, newcomers = _last_change(db, game)
    if not newcomers:
        return {}
    earlier = [row for row in stored_rows(db, game) if row.is_scored_hand() and row.turn < turn]
    return dict.fromkeys(newcomers, earlier[-1].number() + 1 if earlier else 1)


def move(db: Database, game: int, hand: int) -> list[Edit]:
    """The edits that bring the latest substitutes in at that hand instead."""
    turn, replaced, newcomers = _last_change(db, game)
    new_turn = turn_of(db, game, hand)
    if not newcomers or new_turn == turn:
        return []
    return [Edit(Names(turn), replaced, game=game), Edit(Names(new_turn), newcomers, game=game)]


def turn_of(db: Database, game: int, hand: int) -> int:
    """Lineups go by `ScoreRow.turn`, which differs from a hand's number once one is removed."""
    if hand == 1:
        return 1
    rows = [row for row in rebuild.uncorrected(db, game).rows if row.is_scored_hand()]
    return hand + sum(row.removed and row.number() <= hand for row in rows)


def credit(db: Database, game: int) -> Credit:
    """Whom each hand of the game, and its result, is credited to."""
    stored = find_game(db, game)
    names = {hand["hand"]: hand["names"] for hand in game_hands(db, game) if hand["hand"]}
    if stored["winner"]:
        names[_RESULT] = stored["names"]
    return {
        hand: (by_seat, {seat: identities.lookup(db, name or "") for seat, name in by_seat.items()})
        for hand, by_seat in names.items()
    }


def whose_hands_changed(db: Database, game: int, before: Credit) -> str:
    """A sentence for each player who has lost hands to another. A new spelling changes none."""
    moved: dict[tuple[str, str], list[int]] = defaultdict(list)
    for hand, (names, players) in credit(db, game).items():
        old_names, old_players = before.get(hand, (names, players))
        for seat, old_name in old_names.items():
            if old_name and old_players[seat] != players[seat]:
                moved[old_name, names[seat] or f"an unnamed {SEAT_NAMES[seat]}"].append(hand)
    return " ".join(_sentence(game, old, new, hands) for (old, new), hands in moved.items())


def _last_change(db: Database, game: int) -> tuple[int, People, People]:
    """The turn of the last change of players, those who left, and those who came in."""
    *earlier, (turn, after) = stored_lineups(db, game).items()
    before = earlier[-1][1] if earlier else after
    seats = [seat for seat in SEAT_NAMES if before.get(seat) != after.get(seat)]
    return (
        turn,
        {seat: before.get(seat) for seat in seats},
        {seat: after.get(seat) for seat in seats},
    )


def _sentence(game: int, old: str, new: str, hands: list[int]) -> str:
    numbers = [hand for hand in hands if hand != _RESULT]
    what = [f"hand{'s' * (len(numbers) > 1)} {ranges(numbers)}"] if numbers else []
    what += ["the result"] if _RESULT in hands else []
    verb = "goes" if len(hands) == 1 else "go"
    return f"In game {game}, {' and '.join(what)} {verb} from {old} to {new}."
