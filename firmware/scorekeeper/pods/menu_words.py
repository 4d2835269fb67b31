"""The ids of the menu's items and lists, and how seven segments spell them."""

from euchre import Game
from scorekeeper import const
from scorekeeper.pods import words
from scorekeeper.pods.face import sides_from

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from euchre.scoresheet import Row

# The items. Where one opens a list, it is also the id of that list.
RESTART = "restart"
RENEGE = "renege"
ADJUST = "adjust"
PLAYERS = "players"
RULES = "rules"
LIGHT = "light"
RADIO = "radio"
SELFTEST = "test"
SOUND = "sound"
PRESETS = "presets"  # the last in the list of rules. A rule's name is the id of its values

# What else the menu asks.
ITEMS = "items"
HANDS = "hands"
SURE = "sure?"

LABELS = {
    RESTART: "rEStArt",
    RENEGE: "rEnEGE",
    ADJUST: "AdJUSt",
    PLAYERS: "PLAYErS",
    RULES: "rULES",
    LIGHT: "LIGHt",
    RADIO: "rAdIO",
    SELFTEST: "tESt",
    SOUND: "SOUnd",
    PRESETS: "PrESEt",
}

# By what `Radio.state` gives.
RADIO_STATES = {
    "bad settings": "FILE bAd",
    "off": "oFF",
    "radio failed": "FAULt",
    "joining": "JoInInG",
    "no network": "no nEt",
    "wrong password": "bAd PASS",
    "no address": "no Addr",
    "join failed": "no JoIn",
    "no hub": "no Hub",
    "wrong key": "bAd Hub",
    "linked": "Hub on",
}


def sure(what: list[str]) -> list[str]:
    return ["SUrE?"] + what + ["PrESS", "ALonE"]


def switch(on: bool) -> str:
    return "SEt   on" if on else "SEt  oFF"


def light(level: int) -> str:
    return f"LIGHt {level}"


def joined(count: int, is_in: bool) -> str:
    return f"{count} PLAY" if is_in else "PLAY?"


def replay(game: Game, seat: str, hand: "Row") -> list[str]:
    """Who called what, how the hand ended, the score after it, and the games won."""
    scores = [f"{hand.scores[side]:2d}"[-2:] for side in sides_from(game, seat)]
    after = (" to " if len(scores) == 2 else " ").join(scores)
    headline, points = words.result(game, seat, hand)
    screens = [words.hand_number(hand.number or 0)] + words.call(game, seat, hand)
    screens += [points] if headline == points else [headline, points]
    return screens + [after if hand.counted else "not In"] + words.games_won(game, seat)


def change(hand: "Row") -> list[str]:
    return ["CHAnGE", words.hand_number(hand.number or 0)]


def hand_again(draft: Game, seats: str, number: int) -> list[str]:
    """What a fix asks for: the hand, and once it has its call, the result."""
    if not draft.maker:
        return [words.hand_number(number), "AGAIn?"]
    return words.standing_call(draft, seats) + [words.hand_number(number), "SCorE?"]
