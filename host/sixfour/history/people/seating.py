"""Gives names to a table's seats, and to past games. lineups.py works out what they cover."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from sixfour.errors import UserError
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.corrections import NOTHING, Correction, check_lineup, correct
from sixfour.history.edits.kinds import Edit, Names, People, Seating
from sixfour.history.games.read import read_game
from sixfour.history.games.stored import last_lineup, stored_lineups
from sixfour.history.logs import records
from sixfour.history.logs.branches import Source, find_source, read_source
from sixfour.history.people import identities
from sixfour.history.people.lineups import Lineup, has_lapsed, seated
from sixfour.history.people.players import people_for
from sixfour.history.store.database import Database
from sixfour.inputs.names import read_names
from sixfour.seats import SEAT_NAMES
from sixfour.text.games import games_named, seating_in_words

_LATELY_S = 3600


def tonight(db: Database, log: str) -> dict[str, str]:
    with db.reading():
        return identities.names_of(db, tonights_lineup(db, find_source(db, log)))


def name_tonight(
    db: Database, log: str, names: Mapping[str, str], *, table: str = "", away: bool = False
) -> Correction:
    """Name the games of `log` that are played after the last sync, for `TONIGHT_HOURS`.

    The game under way takes the names at its next call or result, unless it has other names.
    If the table is `away`, only a call or result after its return counts.
    """
    changes = read_names(names.items())
    with db.writing():
        source = synced_source(db, log, table)
        changed, respelled = people_for(db, changes)
        lineup = seated({**tonights_lineup(db, source), **changed})
        listed = seating_in_words(identities.names_of(db, lineup)) or "No names"
        seating = seating_edit(db, source, lineup, joins=_game_to_join(db, source), away=away)
        return correct(db, f"Named the table's seats. {listed}.", [seating, *respelled])


def name_games(
    db: Database,
    games: Iterable[int],
    names: Mapping[str, str],
    *,
    from_hand: int = 1,
    respell: bool = False,
) -> Correction:
    """With `respell`, a name typed over itself in other capitals is respelled everywhere."""
    changes, games = read_names(names.items()), list(games)
    with db.writing():
        turns = {game: _checked_turn(db, game, changes, from_hand) for game in games}
        shown = identities.names_of(db, last_lineup(db, games[0])) if respell and games else None
        changed, respelled = people_for(db, changes, shown)
        edits = [edit for game in games for edit in names_edit(db, game, changed, turns[game])]
        since = f" from hand {from_hand}" if from_hand > 1 else ""
        summary = f"Named {games_named(games)}{since}. {seating_in_words(changes)}."
        return correct(db, summary, edits + respelled) if games else NOTHING


def synced_source(db: Database, log: str, table: str) -> Source:
    source = find_source(db, log, table)
    if not (source and source.record):
        raise UserError("that scorekeeper has not been synced yet")
    return source


def game_on_pods(db: Database, source: Source | None) -> int | None:
    """The game that the table shows. A won game stays there until the next begins."""
    sql = "SELECT id, closed FROM games WHERE branch = ? ORDER BY opened DESC"
    row = db.row(sql, source.branch) if source else None
    return row["id"] if row and not row["closed"] else None


def tonights_lineup(db: Database, source: Source | None) -> Lineup:
    latest = _latest(db, source) if source else None
    return seated(latest[1].people) if latest and not has_lapsed(latest[0], db.clock()) else {}


def game_waiting_for_names(db: Database, source: Source) -> int | None:
    """The game that will take tonight's names at its next call or result."""
    latest, game = _latest(db, source), game_on_pods(db, source)
    if not (latest and game) or has_lapsed(latest[0], db.clock()):
        return None
    if latest[0].joins not in (0, _opening(db, game)):
        return None
    named = [
        edit.order for edit in stored_edits.of_game(db, game) if isinstance(edit.detail, Names)
    ]
    differs = last_lineup(db, game) != seated(latest[1].people)
    return game if differs and all(order < latest[1].order for order in named) else None


def seating_edit(
    db: Database,
    source: Source,
    lineup: Lineup,
    joins: int | None = None,
    away: bool = False,
    after: int | None = None,
    evening: str = "",
) -> Edit:
    """Names for the games that begin after the table's record `after`, or else its last."""
    check_lineup(db, dict(lineup), "tonight")
    last = records.read(db, source.record or 0)
    after = source.reported if after is None else after
    if after < last.number:
        record, after = (records.back_to(db, last, after) or last).id, 0
    else:
        newest = db.value("SELECT max(id) FROM records WHERE source = ?", source.id)
        record, after = max(newest or 0, last.id), after if after > last.number else 0
    seating = Seating(int(db.clock()), after, joins, away, evening)
    return Edit(seating, dict(lineup), source=source.id, record=record)


def seating_unchanged(db: Database, source: Source, lineup: Lineup, after: int | None) -> bool:
    """Whether the table has these names from that record on, or else was given them lately."""
    for earlier, edit in stored_edits.seatings(db, source.id):
        same = edit.people == lineup
        if after is None:  # Giving old names again is a change, since it makes them last longer.
            return same and earlier.joins is None and abs(db.clock() - earlier.given) < _LATELY_S
        start = earlier.after or records.read(db, edit.record or 0).number
        if start <= after:
            return same and start == after
    return False


def names_edit(db: Database, game: int, changed: People, from_turn: int) -> list[Edit]:
    """The edit that seats those people. There is none if they are in those seats already."""
    lineups = stored_lineups(db, game)
    start = max(turn for turn in lineups if turn <= from_turn)
    touched = [lineup for turn, lineup in lineups.items() if turn >= start]
    for lineup in touched:
        check_lineup(db, {**dict.fromkeys(SEAT_NAMES), **lineup, **changed}, f"in game {game}")
    source, unsure = db.row("SELECT source, unsure FROM games WHERE id = ?", game)
    table = source and read_source(db, source)
    if table and game_waiting_for_names(db, table) == game:
        # Naming every seat stops the game from taking tonight's names at its next play.
        changed = {**dict.fromkeys(SEAT_NAMES), **touched[-1], **changed}
    elif not unsure and all(seated({**each, **changed}) == each for each in touched):
        return []
    return [Edit(Names(from_turn), changed, game=game)]


def awaits_return(db: Database, source: Source) -> bool:
    latest = _latest(db, source)
    return bool(latest and latest[0].away)


def note_return(db: Database, source: Source, after: int) -> None:
    """Record that names given while the table was away apply from its record `after` on."""
    if (latest := _latest(db, source)) and latest[0].away:
        seating, edit = latest
        correction = stored_edits.correction_of(db, edit)
        stored_edits.add_edit(
            db, correction, edit._replace(detail=replace(seating, away=False, after=after))
        )


def _latest(db: Database, source: Source) -> tuple[Seating, Edit] | None:
    return next(stored_edits.seatings(db, source.id), None)


def _game_to_join(db: Database, source: Source) -> int | None:
    """The `Seating.joins` for new names.

    A finished game keeps its names, and so does one left on the pods from another evening.
    """
    game = game_on_pods(db, source)
    names = last_lineup(db, game) if game else {}
    if not (
        names.items() <= tonights_lineup(db, source).items() or game_waiting_for_names(db, source)
    ):
        return None
    last = records.read(db, source.record or 0)
    if last.number < source.reported:
        return 0  # whichever is under way, since it has not been copied yet
    unfinished = game and not db.value("SELECT winner FROM games WHERE id = ?", game)
    return _opening(db, game) if game and unfinished else None


def _opening(db: Database, game: int) -> int:
    return int(db.value("SELECT opened_at FROM games WHERE id = ?", game))


def _checked_turn(db: Database, game: int, changes: Mapping[str, str], from_hand: int) -> int:
    """The turn of that hand, provided that the game has the hand and the seats."""
    stored = read_game(db, game)
    for seat, name in changes.items():
        if name and seat not in stored.seats:
            raise UserError(f"nobody sat {SEAT_NAMES[seat]} in game {game}")
    turns = {hand.number(): hand.turn for hand in stored.hands()} | {1: 1}
    if from_hand not in turns:
        raise UserError(f"game {game} has no hand {from_hand}")
    return turns[from_hand]
