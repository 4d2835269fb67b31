"""The history as a live table needs it: whose game is on show, and who sits down next.

A table is given by its log's id and, if its firmware has one, its own lasting id.
"""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import TypedDict

import msgspec

import euchre
from euchre import SEATS
from sixfour.errors import UserError
from sixfour.history.edits.corrections import Correction, Stale, correct
from sixfour.history.edits.corrections import last_correction as last_correction
from sixfour.history.edits.kinds import Edit, People
from sixfour.history.games import read as games
from sixfour.history.games.stored import last_lineup
from sixfour.history.logs import records
from sixfour.history.logs.branches import Source, find_source
from sixfour.history.people import identities, seating, substitutes
from sixfour.history.people.lineups import Lineup, seated
from sixfour.history.people.players import people_for
from sixfour.history.shapes import GameFields, HandFields
from sixfour.history.store.database import Database
from sixfour.inputs.dates import evening_of
from sixfour.inputs.names import read_names
from sixfour.text.games import seating_in_words

NEXT_GAME, THIS_HAND, THIS_GAME = "next", "hand", "game"


class Choice(msgspec.Struct, frozen=True):
    applies: str
    label: str


_ONLY_NEXT = (Choice(NEXT_GAME, "From the next game"),)


class SavedGame(msgspec.Struct, frozen=True):
    """What the history knows of a table. Names are by seat, and an unnamed seat is left out."""

    names: dict[str, str] = {}  # those of the game on the pods; with none, the next game's
    next_names: dict[str, str] = {}
    wins: dict[str, int] = {}  # this evening, at any table, by each person in `names`
    game: int | None = None
    finished: bool = False
    hand: int = 1  # the number of the hand in play
    hands: list[HandFields] = []
    substitutes: dict[str, int] = {}  # the last seats to change players, and at which hand
    choices: tuple[Choice, ...] = _ONLY_NEXT  # what new names could apply to
    unsure: list[int] = []  # games to ask "who played?" about
    stamp: str = ""  # differs whenever new names would mean something else
    record: int = 0  # the number of the last one copied


class CurrentGame(TypedDict):
    names: dict[str, str]  # tonight's
    game: GameFields | None
    hands: list[HandFields]


def table_state(db: Database, log: str, table: str = "") -> SavedGame:
    with db.reading():
        source = find_source(db, log, table)
        if not (source and source.record):
            return SavedGame()
        game, last = seating.game_on_pods(db, source), records.read(db, source.record)
        position = records.restore(last.position) if last.position else euchre.Game()
        later = seating.tonights_lineup(db, source)
        lineup = last_lineup(db, game) if game else later
        names, next_names = identities.names_of(db, lineup), identities.names_of(db, later)
        shown = msgspec.json.encode([log, names, next_names, game])
        return SavedGame(
            names=names,
            next_names=next_names,
            wins=_wins(db, lineup),
            game=game,
            finished=bool(game and position.winner),
            hand=position.hands_played + 1,
            hands=games.game_hands(db, game, adjustments=True) if game else [],
            substitutes=substitutes.latest(db, game) if game else {},
            choices=_choices(game, position, bool(names)),
            unsure=games.unsure_games(db, log),
            stamp=f"{hashlib.sha256(shown).hexdigest()[:16]}/{position.hands_played}",
            record=last.number,
        )


def current_game(db: Database, log: str) -> CurrentGame:
    """The game on the pods, which stays there once won until the next begins."""
    with db.reading():
        game = seating.game_on_pods(db, find_source(db, log))
        return {
            "names": seating.tonight(db, log),
            "game": games.find_game(db, game) if game else None,
            "hands": games.game_hands(db, game) if game else [],
        }


def seat_players(
    db: Database,
    log: str,
    names: Mapping[str, str],
    applies: str,
    *,
    table: str = "",
    stamp: str | None = None,
    away: bool = False,
    after: int | None = None,
    respell: bool = False,
    from_hand: int | None = None,
    preview: bool = False,
) -> Correction:
    """Name the table's later games, and the one on the pods too if `applies` says so.

    Only the seats in `names` change. Sync just before, or say that the table is `away`. `after` is
    one of the table's record numbers: the names are for the games that begin after it. A `stamp`
    must be that of the table's state.

    `from_hand` goes with `THIS_HAND`, in place of the hand in play. With no names, it moves the
    latest substitutes to that hand. A `preview` says what would change, and changes nothing.
    """
    changes = read_names(names.items())
    if applies not in (NEXT_GAME, THIS_HAND, THIS_GAME):
        raise UserError("choose whether the names are for this game, this hand on, or the next")
    with db.writing(keep=not preview):
        source, state = seating.synced_source(db, log, table), table_state(db, log, table)
        # A hand that was scored while the names were typed matters only to a substitute.
        compared = slice(None if applies == THIS_HAND else 1)
        if stamp is not None and stamp.split("/")[compared] != state.stamp.split("/")[compared]:
            raise Stale("the names or the game have changed meanwhile; look again, and then save")
        game = None if applies == NEXT_GAME else state.game
        first_hand = _first_hand(state, from_hand, away) if game and applies == THIS_HAND else 1
        if game and state.record < source.reported:
            raise UserError("earlier games are still being copied; try again in a moment")
        shown = {**state.next_names, **state.names} if game else {**state.names, **state.next_names}
        changed, edits = people_for(db, changes, shown if respell else None)
        lineup = _later_lineup(db, source, game, changed)
        edit = seating.seating_edit(db, source, lineup, away=away, after=after)
        if not seating.seating_unchanged(db, source, lineup, after):
            edits.append(edit)
        listed = seating_in_words(identities.names_of(db, lineup)) or "No names"
        if not game:
            done = correct(db, f"From the next game on. {listed}.", edits)
        else:
            edits += _game_edits(db, game, changed, first_hand, moves=applies == THIS_HAND)
            scope = f"hand {first_hand} of game {game}" if first_hand > 1 else f"game {game}"
            before = substitutes.credit(db, game)
            done = correct(db, f"From {scope} on. {listed}.", edits)
            done = done.adding(substitutes.whose_hands_changed(db, game, before))
        return done._replace(number=0) if preview else done


def _later_lineup(db: Database, source: Source, game: int | None, changed: People) -> Lineup:
    """Partners may be changing for the next game, so a new name follows the person it replaces."""
    playing = last_lineup(db, game) if game else {}
    later = seating.tonights_lineup(db, source) or playing
    seat_of = {identities.player_of(db, person): seat for seat, person in later.items()}
    moved = {
        seat_of.get(identities.player_of(db, playing.get(seat, 0)), seat): person
        for seat, person in changed.items()
    }
    is_reseating = len(moved) < len(changed) or set(changed) >= set(playing)
    return seated({**later, **(changed if is_reseating else moved)})


def _game_edits(db: Database, game: int, changed: People, hand: int, moves: bool) -> list[Edit]:
    if moves and not changed:
        return substitutes.move(db, game, hand)
    return seating.names_edit(db, game, changed, substitutes.turn_of(db, game, hand))


def _choices(game: int | None, position: euchre.Game, named: bool) -> tuple[Choice, ...]:
    if not game:
        return _ONLY_NEXT
    if position.winner:
        return (*_ONLY_NEXT, Choice(THIS_GAME, "For the game that just ended too"))
    whole = Choice(THIS_GAME, "For the whole of this game")
    if not position.hands_played:
        return (whole, *_ONLY_NEXT) if named else (whole,)
    rest = Choice(THIS_HAND, f"From this hand on (hand {position.hands_played + 1})")
    return whole, rest, *_ONLY_NEXT


def _first_hand(state: SavedGame, from_hand: int | None, away: bool) -> int:
    if from_hand is not None:
        if not 1 <= from_hand <= state.hand - state.finished:
            raise UserError(f"game {state.game} has no hand {from_hand}")
        return from_hand
    if away:
        raise UserError(
            "the scorekeeper cannot be reached, so its hand is not known; plug it in first, or give"
            " the names from the next game"
        )
    if state.finished:
        raise UserError(f"game {state.game} is over; give the names from the next game")
    return state.hand


def _wins(db: Database, lineup: Lineup) -> dict[str, int]:
    if not lineup:
        return {}
    sql = "SELECT winner, slam, north, east, south, west FROM finished_games WHERE evening = ?"
    wins: Counter[int] = Counter()
    for winner, slam, *sitters in db.run(sql, evening_of(db.clock())):
        for seat, person in zip(SEATS, sitters, strict=True):
            wins[person] += (seat in winner) * (1 + slam)
    return {
        seat: sum(wins[each] for each in identities.same_player(db, person))
        for seat, person in lineup.items()
    }
