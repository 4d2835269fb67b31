"""How seven segments spell each message: a list of screens, in which `GAME` is the score itself.

`seat` is always the reader's. `seats` is every seat that the reader's pod speaks for.
"""

from euchre import EUCHRE, LONE_MARCH, MARCH, RENEGE, SETTINGS, TIE, Event, Game, entries, errors
from euchre.settings import Setting
from scorekeeper import const, guards
from scorekeeper.pods import messages
from scorekeeper.pods.face import SUIT_SIGNS, places_left, sides_from

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from euchre import Outcome
    from euchre.scoresheet import Row

GAME = ""
CHEER = "HoorAY"
MENU = "OPtIonS"
PARTNER = "PArd"

# The messages that always read the same. One string for each takes less heap than a tuple.
FIXED = {
    errors.NOT_PLAYING: "not In",
    errors.SITS_OUT: "SIt out",
    errors.NEEDS_CALL: "SUIt?",
    errors.NO_LONERS: "no ALonE",
    errors.NO_LONE_DEFENCE: "no ALonE",
    errors.NEEDS_A_SUIT: "SUIt?",
    errors.DEALER_STUCK: "no PASS",
    errors.BELOW_ZERO: "At 0",
    errors.NOTHING_TO_UNDO: "no Undo",
    errors.NO_SUCH_HAND: "no HAnd",
    errors.NOT_ONE_HAND: "no|CHAnGE",
    guards.HAND_JUST_ENDED: "SUIt?",
    guards.TOO_SOON: "not YEt|not YEt",
    guards.JUST_UNDONE: "not YEt",
    guards.NEEDS_SCORE: "SCorE?|or Undo",
    guards.NO_CALL: "no CALL|Undo?",
    messages.MEANT_ALONE: "ALonE?|Undo 2",
    messages.MEANT_ALL_FIVE: "ALL 5?|Undo?",
    messages.CLOSED: "CLOSEd|CLOSEd|CLOSEd",
    messages.NOT_A_MENU_KEY: "Undo to|StoP",
    messages.NO_CHANGE: "no|CHAnGE",
    messages.NO_POD: "no Pod|PArd",
    messages.BATTERY_LOW: "CHAnGE|bAttErY|CHAnGE|bAttErY",
    messages.FILE_BAD: "FILE bAd|FILE bAd",
    messages.FLASH_FULL: "FLASH|FULL",
    messages.FLASH_FAULT: "FLASH|FAULt",
    messages.USB: "USb",
    messages.RADIO_STARTING: "rAdIO",
    messages.RADIO_OFF: "oFF",
    messages.HUB_LINKED: "Hub on",
    messages.HUB_LOST: "no Hub",
}

_HEADLINES = {EUCHRE: "EUCHrE", MARCH: "ALL 5", LONE_MARCH: "ALL 5", RENEGE: "rEnEGE"}
# The entries that one word names.
_ENTRIES = {
    entries.ALONE: "ALonE",
    entries.PASS: "ALL PASS",
    entries.DEALS: "dEAL",
    entries.NEW: "rEStArt",
    entries.FIX: "CHAnGE",
}
_VALUES = {
    "False": "oFF",
    "True": "on",
    "cutthroat": "Cut",
    "sit_out": "SIt",
    "dealers_left": "dLr",
    "loners_left": "Lon",
}


def fixed(message: str) -> list[str]:
    return FIXED[message].split("|")


def who(game: Game, seat: str, other: str) -> str:
    """How `seat` would point out `other`."""
    across = PARTNER if game.side_of(seat) == game.side_of(other) else "OPP"
    return ("YOU", "LEFt", across, "rIGHt")[places_left(seat, other)]


def second_job(key: str, job: str | None) -> str | None:
    """What a key shows once it has been held long enough to do `job`."""
    if key == "undo":
        return MENU
    if key == "alone" and job:
        return "ALL PASS" if job == entries.PASS else "HAnd out"
    return job and ("YOU dEAL" if key == "all5" else "no SUIt")


def greeting(game: Game) -> list[str]:
    screens = [GAME] + settings(game.rules.house_rules())
    return screens + ["HoLd", "Undo to", "rEStArt"] if game.in_progress() else screens


def setting(rule: Setting, value: object, label: str = "") -> str:
    if rule.name == "seats":
        return f"{len(str(value))} PLAY"
    text = _VALUES.get(str(value), str(value))
    label = label or rule.label or ""
    return label + " " * (8 - len(label) - len(text)) + text


def settings(values: dict[str, int | str]) -> list[str]:
    return [
        setting(each, values[each.name]) for each in SETTINGS if each.label and each.name in values
    ]


def refusal(game: Game, seat: str, reason: str) -> list[str]:
    if reason == errors.CALL_STANDS:
        return [_suit_from(game, seat, game.maker, game.trump)]
    return fixed(reason)


def question(game: Game, seat: str, asked: tuple[str, str | None, str | None]) -> list[str]:
    about, caller, trump = asked
    return [_suit_from(game, seat, caller, trump), "AGAIn?"] if caller else fixed(about)


def announce(game: Game, seats: str, event: Event, asking: list[str]) -> list[str]:
    """What a pod says of an entry that has just been made. `asking` is the question it raised."""
    kind, seat = event.kind, seats[0]
    if event.outcome:
        screens = [GAME] + result(game, seat, event.outcome)
        if game.winner:
            return screens + _game_end(game, seat)
        if asking:
            return screens + asking + [GAME] + asking
        return screens + _next_hand(game, seat) if len(game.sides) == 3 else screens * 2
    if kind in (entries.CALL, entries.ALONE):
        return standing_call(game, seats)
    if kind == entries.UNDO:
        return ["Undo"] + _taken_back(game, seat, event.undone) * 2
    if kind == entries.DEALS:
        return dealer(game, seat, game.dealer)
    if kind == entries.RULES:
        return settings(event.entry.changes or {}) or ["rULES"]
    if kind == entries.ADJUST:
        screens = [GAME, adjustment(game, seat, event.seat or seat, event.entry.points)]
        return screens + _game_end(game, seat)
    if event.fixed:
        number = event.fixed.number
        screens = [GAME] + ([hand_number(number), "CHAnGEd"] if number else ["HAnd out"] * 2)
        return screens + (_game_end(game, seat) or screens)
    return [_ENTRIES[kind]] + (_next_hand(game, seat) if kind == entries.PASS else [])


def call(game: Game, seat: str, hand: "Game | Row") -> list[str]:
    """Who called what, in a hand that stands or one that is over."""
    if not hand.maker:
        return ["no CALL"]
    screens = [_suit_from(game, seat, hand.maker, hand.trump)]
    if hand.second_trump:
        screens.append("And " + SUIT_SIGNS[hand.second_trump])
    if hand.alone:
        screens.append("ALonE")
    if hand.lone_defender:
        screens += [who(game, seat, hand.lone_defender), "ALonE"]
    return screens


def standing_call(game: Game, seats: str) -> list[str]:
    screens = call(game, seats[0], game)
    if game.awaits_second_trump() and (game.maker or "") in seats:
        screens.insert(1, "And ??")
    if game.alone or game.lone_defender:
        for seat in game.sitting_out():
            if seat in seats:
                screens += ["SIt out"] if seat == seats[0] else [PARTNER, "SIt out"]
    return screens


def result(game: Game, seat: str, outcome: "Outcome | Row") -> list[str]:
    if game.side_of(seat) in outcome.sides:
        whose = "PLUS"
    else:
        whose = _whose_side(game, seat, outcome.sides[0]) if len(outcome.sides) == 1 else "OPP"
    points = f"{whose} {outcome.points}"
    return [_HEADLINES.get(outcome.kind, points), points]


def adjustment(game: Game, seat: str, other: str, points: int) -> str:
    whose = _whose_side(game, seat, game.side_of(other) or other)
    return whose + (" UP" if points > 0 else " dn")


def dealer(game: Game, seat: str, other: str) -> list[str]:
    return [who(game, seat, other), "dEAL"]


def hand_number(number: int) -> str:
    return f"HAnd {number % 1000}"


def games_won(game: Game, seat: str) -> list[str]:
    counts = [str(min(game.games_won[side], 99)) for side in sides_from(game, seat)]
    return ["tALLY", "-".join(counts)]


def _suit_from(game: Game, seat: str, maker: str | None, trump: str | None) -> str:
    return f"{who(game, seat, maker or seat)} {SUIT_SIGNS[trump]}"


def _whose_side(game: Game, seat: str, side: str) -> str:
    if len(side) == 1:
        return who(game, seat, side)
    return "US" if seat in side else "OPP"


def _taken_back(game: Game, seat: str, undone: Event | None) -> list[str]:
    if not undone:
        return []
    if undone.outcome:
        return result(game, seat, undone.outcome)[1:]
    if undone.kind == entries.CALL:
        return [_suit_from(game, seat, undone.seat, undone.entry.trump)]
    if undone.kind == entries.ADJUST:
        return [adjustment(game, seat, undone.seat or seat, undone.entry.points)]
    return [_ENTRIES[undone.kind]]


def _next_hand(game: Game, seat: str) -> list[str]:
    """What three scores leave no digits for."""
    if len(game.sides) != 3:
        return []
    number = [hand_number(game.hands_played + 1)] if game.rules.hands_per_game else []
    return number + dealer(game, seat, game.dealer)


def _game_end(game: Game, seat: str) -> list[str]:
    if not game.winner:
        return []
    cheer = "tIE" if game.winner == TIE else CHEER if seat in game.winner else "Good trY"
    return [cheer, GAME, cheer] + games_won(game, seat)
