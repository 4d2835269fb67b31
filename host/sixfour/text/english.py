"""What happens at a table, in plain sentences, for the pages and the terminal."""

from collections.abc import Mapping
from contextlib import suppress

from euchre import (
    EUCHRE,
    LONE_MARCH,
    MADE,
    MARCH,
    NO_TRUMP,
    RENEGE,
    TIE,
    UNCALLED,
    Entry,
    EuchreError,
    Event,
    Game,
    Outcome,
    apply,
    entries,
    errors,
)
from euchre.scoresheet import OUT
from euchre.scoring import lap_points
from euchre.seats import ALL_SEATS, sides_of
from euchre.settings import value_text
from scorekeeper import guards
from sixfour.seats import SEAT_NAMES

Names = Mapping[str, str | None]  # by seat; a seat with none goes by its compass point

_SETTLE = f"{guards.SETTLE_MS // 1000} seconds"
_REFUSALS = {
    errors.NOT_PLAYING: "That seat is not in this game.",
    errors.SITS_OUT: "That seat sits this hand out.",
    errors.NEEDS_CALL: "With three players, the maker names trump before the hand is scored.",
    errors.NO_LONERS: "Going alone needs four players.",
    errors.NO_LONE_DEFENCE: "The house rules do not let that seat defend alone.",
    errors.NEEDS_A_SUIT: "No trump is not one of this table's house rules.",
    errors.DEALER_STUCK: "The dealer is stuck, and has to name trump.",
    errors.BELOW_ZERO: "A score cannot go below zero.",
    errors.NOTHING_TO_UNDO: "There is nothing to undo.",
    errors.NO_SUCH_HAND: "That hand is not in the game on the table. Fix it in the history.",
    errors.NOT_ONE_HAND: "A fix is one hand: its call, if it had one, and then its result.",
    guards.HAND_JUST_ENDED: "That hand is already entered. Start the next one with its suit.",
    guards.TOO_SOON: f"A hand was just entered. If this is another, try again in {_SETTLE}.",
    guards.JUST_UNDONE: "Someone else has just pressed Undo, so this one did nothing. They can"
    f" undo more, and so can you in {_SETTLE}.",
    guards.NEEDS_SCORE: "A call still stands. If that hand was played, score it. If the suit is"
    " wrong, press Undo and call again.",
    guards.STALE: "The score changed before that press arrived, so it did nothing.",
}
_RESULTS = {
    MADE: "made it",
    MARCH: "took all five",
    LONE_MARCH: "took all five, alone",
    EUCHRE: "euchred the makers",
    UNCALLED: "took the hand",
}


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def player(seat: str, names: Names) -> str:
    return names.get(seat) or SEAT_NAMES[seat]


def side(seats: str, names: Names) -> str:
    """The players in some seats, for a sentence: "Ann and South"."""
    return " and ".join(player(seat, names) for seat in seats)


def side_name(names: Names, seats: str) -> str:
    """The players in some seats, for a heading or a cell: "Ann & South"."""
    return " & ".join(player(seat, names) for seat in seats)


def matchup(names: Names, seats: str = ALL_SEATS) -> str:
    return " against ".join(side_name(names, each) for each in sides_of(seats))


def call(game: Game, names: Names) -> str:
    """The call that stands, as a sentence."""
    maker = player(game.maker or "", names)
    if not game.trump:
        sentence = f"{maker} is going alone, and has yet to name trump."
    else:
        second = " A second suit is still to come." if game.awaits_second_trump() else ""
        sentence = f"{maker} called {_suits(game)}{', alone' if game.alone else ''}.{second}"
    if game.lone_defender:
        return f"{sentence} {player(game.lone_defender, names)} defends alone."
    return sentence


def trump(game: Game) -> str:
    """What is trump, as a headline."""
    if game.trump == NO_TRUMP:
        return "No trump"
    return f"{_suits(game).capitalize()} are trump" if game.trump else "Trump to come"


def caller(game: Game, names: Names) -> str:
    """Who called, to go under the `trump` headline."""
    text = f"{player(game.maker or '', names)} {'goes alone' if game.alone else 'called it'}"
    if game.lone_defender:
        return f"{text}, and {player(game.lone_defender, names)} defends alone"
    return text


def progress(game: Game) -> str:
    hand, rules = f"Hand {game.hands_played + 1}", game.rules
    if rules.hands_per_game:
        return f"{hand} of {rules.hands_per_game}"
    return f"{hand}, game to {rules.points_to_win}{', win by two' * rules.win_by_two}"


def spoils(game: Game) -> list[str]:
    """What more a win brings, in phrases with no full stop."""
    phrases = ["A slam, which counts as two games"] if game.slam else []
    if lap := lap_points(game.rules, game.scores.get(game.winner or "", 0)):
        phrases.append(f"{lap} {'point carries' if lap == 1 else 'points carry'} over")
    return phrases


def describe(event: Event, game: Game, names: Names) -> str:
    """What an entry did. `game` is as the entry left it."""
    if not event.changed:
        return "That changed nothing."
    if event.kind == entries.UNDO:
        now = call(game, names) if game.maker else _deals(game, names)
        return f"{taken_back(event, game, names)} {now}"
    sentences = [what_happened(event, game, names)]
    if event.game_ended:
        sentences.append(_game_end(game, names))
    elif event.hand_ended:
        sentences.append(_deals(game, names))
    return " ".join(sentences)


def taken_back(undo: Event, game: Game, names: Names) -> str:
    return f"Undo took back {_undone(undo.undone, game, names)}."


def explain(reason: str, game: Game, names: Names) -> str:
    """Why a press was refused, and what to do about it."""
    if reason == errors.CALL_STANDS and game.maker:
        return f"{call(game, names)} Undo takes that back."
    return _REFUSALS.get(reason, reason[:1].upper() + reason[1:] + ".")


def question(about: str, seat: str | None, suit: str | None, names: Names) -> str:
    """What the scorer is asking the table. A question that only later tools know is empty."""
    if about == guards.CALL_AGAIN and seat:
        whose = f"{player(seat, names)}’s call of {suit}"
        return f"{whose} did not count, as the last hand had no score yet. Enter it again."
    if about == guards.NO_CALL:
        return (
            "That hand was scored with no call. If it was a second press, Undo it. If it was a"
            " euchre, Undo, enter the call, and score it again."
        )
    return ""


def undo_event(game: Game, undone: str | None) -> Event:
    """The event of an undo that a table reports by the text of the entry that it took back."""
    event = Event(Entry(entries.UNDO))
    event.changed = True
    with suppress(EuchreError):  # the rules may have changed since the entry was made
        event.undone = apply(Game.restore(game.snapshot()), undone or "")
    return event


def what_happened(event: Event, game: Game, names: Names) -> str:
    """As `describe`, without what comes next. An undo has `taken_back` instead."""
    who = player(event.seat, names) if event.seat else ""
    if event.outcome:
        return _result(event.outcome, who, names)
    if event.kind == entries.ALONE and game.lone_defender == event.seat:
        return f"{who} defends alone."
    if event.kind in (entries.CALL, entries.ALONE):
        return call(game, names)
    if event.kind == entries.ADJUST:
        return f"One {_adjustment(event, game, names)}."
    if event.kind == entries.FIX:
        return _fix(event, game, names)
    if event.kind == entries.RULES:
        values = (event.entry.changes or {}).items()
        return f"House rules: {', '.join(f'{name} is {value_text(to)}' for name, to in values)}."
    return {
        entries.DEALS: f"{who} deals.",
        entries.PASS: "Everyone passed.",
        entries.NEW: "A new game starts at 0-0.",
    }[event.kind]


def _undone(event: Event | None, game: Game, names: Names) -> str:
    """What an undo took back, as a noun."""
    if not event:
        return "the last entry"
    who = player(event.seat, names) if event.seat else ""
    if event.outcome:
        points = f"{_points(event.outcome)} to {side(''.join(event.outcome.sides), names)}"
        return f"{who}’s renege, {points}" if event.outcome.kind == RENEGE else points
    if event.kind == entries.ADJUST:
        return f"the {_adjustment(event, game, names)}"
    if event.kind == entries.FIX:
        return f"the fix of {_fixed_hand(event)}"
    return {
        entries.CALL: f"{who}’s call of {event.entry.trump}",
        entries.ALONE: f"{who}’s Alone",
        entries.DEALS: f"the move of the deal to {who}",
        entries.PASS: "the hand that everyone passed",
        entries.NEW: "the new game",
    }[event.kind]


def _adjustment(event: Event, game: Game, names: Names) -> str:
    whose = side(game.side_of(event.seat or "") or "", names)
    return f"point {'added for' if event.entry.points > 0 else 'taken from'} {whose}"


def _fix(event: Event, game: Game, names: Names) -> str:
    hand = _fixed_hand(event).capitalize()
    scores = ", ".join(f"{side(each, names)} {game.scores[each]}" for each in game.sides)
    return f"{hand} was {'taken out' if event.entry.plays == OUT else 'fixed'}: {scores}."


def _fixed_hand(event: Event) -> str:
    """A hand that has been taken out has no number, and a fix's entry alone does not give one."""
    return f"hand {event.fixed.number}" if event.fixed and event.fixed.number else "a hand"


def _suits(game: Game) -> str:
    return " and ".join(filter(None, (game.trump, game.second_trump)))


def _deals(game: Game, names: Names) -> str:
    return f"{player(game.dealer, names)} deals."


def _points(outcome: Outcome) -> str:
    return plural(outcome.points, "point") + (" each" if len(outcome.sides) > 1 else "")


def _result(outcome: Outcome, who: str, names: Names) -> str:
    scorers = side("".join(outcome.sides), names)
    if outcome.kind == RENEGE:
        return f"{who} reneged: {_points(outcome)} to {scorers}."
    return f"{scorers} {_RESULTS[outcome.kind]}: {_points(outcome)}."


def _game_end(game: Game, names: Names) -> str:
    if game.winner == TIE:
        return "The game is tied."
    return ". ".join([f"{side(game.winner or '', names)} won the game", *spoils(game)]) + "."
