"""Each house rule in words, for the manual, the pages and `sixfour rules`. The board has none."""

WINNING = "Winning"
CALLING = "Calling trump"
LONERS = "Loners and euchres"
FEWER_PLAYERS = "Two or three players"
CARDS = "The cards: these do not change the score"


class Wording:
    """`label` names the rule on a scoreboard, where the `title` alone will not do.

    In a label, `{}` stands for the value. A rule whose values each need their own has a dict.
    """

    def __init__(
        self, group: str, title: str, meaning: str, label: str | dict[str, str] = ""
    ) -> None:
        self.group = group
        self.title = title
        self.meaning = meaning
        self.label = label or title


# In the order in which the rules page lists them.
WORDINGS = {
    "points_to_win": Wording(
        WINNING, "Goal", "The score that wins a game. 5, 7, 11 and 15 are also usual.", "Game to {}"
    ),
    "win_by_two": Wording(WINNING, "Win by two", "A side must also lead by two to win."),
    "hands_per_game": Wording(
        WINNING,
        "Hands in a game",
        "Above 0, a game is this many scored hands, whatever the points, and can be tied. Party"
        " rounds use 8.",
        "{} hands a game",
    ),
    "laps": Wording(WINNING, "Laps", "The winner's points past the target start their next game."),
    "slams": Wording(
        WINNING, "Slams", "A game won before the others score counts as two games won."
    ),
    "stick_the_dealer": Wording(
        CALLING,
        "Stick the dealer",
        "The dealer must name trump when everyone else has passed twice.",
    ),
    "same_dealer_after": Wording(
        CALLING,
        "Same dealer after a throw-in",
        "Above 0, the deal stays put once this many hands in a row are thrown in.",
        "Same dealer after {} thrown in",
    ),
    "no_trump": Wording(
        CALLING,
        "No trump",
        "In round two a player may call no trump: aces are high, and there are no bowers. On a"
        " pod, hold any suit.",
        "No trump allowed",
    ),
    "two_suit": Wording(
        CALLING,
        "Two suits",
        "The maker names two suits, which play as one long trump suit.",
        "Two-suit trump",
    ),
    "defend_alone": Wording(
        LONERS,
        "Defend alone against a loner",
        "One defender may take on a loner alone, and scores 4 for a euchre.",
        "Defend alone",
    ),
    "defend_any": Wording(
        LONERS,
        "Defend alone against anyone",
        "One defender may play alone against any maker, and scores 4 for a euchre.",
    ),
    "euchred_loner_points": Wording(
        LONERS,
        "Points for a euchred loner",
        "What the defenders score for euchring a loner.",
        "{} for euchring a loner",
    ),
    "super_euchre": Wording(
        LONERS, "Super euchre", "Taking all five tricks on defence is worth 4."
    ),
    "loner_lead": Wording(
        LONERS,
        "Lead against a loner",
        "Who leads against a loner: the player left of the dealer (dealers_left), or left of"
        " the loner (loners_left).",
        {"loners_left": "Left of the loner leads"},
    ),
    "seats": Wording(
        FEWER_PLAYERS,
        "Who is playing",
        "The seats in play. With two or three, nobody has a partner or goes alone. A change"
        " starts a new game.",
        "{} players",
    ),
    "three_handed": Wording(
        FEWER_PLAYERS,
        "Three-handed game",
        "With three seats: the maker plays against both others (cutthroat), or the dealer's"
        " right-hand neighbour misses the hand (sit_out).",
        {"sit_out": "One sits out each hand"},
    ),
    "cutthroat_march_points": Wording(
        FEWER_PLAYERS,
        "Points for a march in cutthroat",
        "What the maker scores for all five tricks in cutthroat.",
        "{} for a cutthroat march",
    ),
    "cutthroat_euchre_points": Wording(
        FEWER_PLAYERS,
        "Points for a euchre in cutthroat",
        "What each defender scores for a euchre in cutthroat.",
        "{} each for a cutthroat euchre",
    ),
    "canadian_loner": Wording(
        CARDS,
        "Canadian loner",
        "call_card: in the second trick a loner may ask the partner for one card. order_alone:"
        " a dealer's partner who orders up has to go alone.",
        {
            "call_card": "A loner may call for a card",
            "order_alone": "Order up your partner, go alone",
        },
    ),
    "farmers_hand": Wording(
        CARDS,
        "Farmer’s hand",
        "A dealer holding only nines and tens may throw the hand in and deal again.",
    ),
    "benny": Wording(CARDS, "Benny", "A joker, the Benny, is added as the highest trump."),
    "deck": Wording(
        CARDS,
        "Cards in the deck",
        "The number of cards: 28 adds the eights, and 32 the sevens too.",
        "{} cards",
    ),
    "partners_best": Wording(
        CARDS, "Partner’s best", "A lone maker discards a card, and is given one by the partner."
    ),
    "going_under": Wording(
        CARDS,
        "Going under",
        "Before the bidding, one player may swap three nines or tens for three hidden cards of"
        " the kitty.",
    ),
    "ace_no_face": Wording(
        CARDS,
        "Ace, no face",
        "A player with one ace and nothing else above a ten may have the hand dealt again.",
    ),
}
MEANINGS = {name: wording.meaning for name, wording in WORDINGS.items()}
