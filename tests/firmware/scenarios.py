"""Key scripts, and where each leaves the game. They are played on CPython and on MicroPython."""

LONER = "E clubs; +1 E alone; W all5"  # 4 to EW
EIGHT = f"{LONER}; {LONER}"
RENEGE = "{0} hold undo; +1 {0} hearts; +1 {0} hearts; +1 {0} won"

STANDARD = {
    "a call": ("W diamonds", "0-0, N deals, W diamonds"),
    "made": ("S spades; N won", "1-0, E deals"),
    "marched": ("W hearts; W all5", "0-2, E deals"),
    "euchred": ("N clubs; W won", "0-2, E deals"),
    "euchred without a trick": ("N clubs; E all5", "0-2, E deals"),
    "a lone march": (LONER, "0-4, E deals"),
    "alone before the suit": ("S alone; +2 S clubs", "0-0, N deals, S clubs alone"),
    "alone, and the suit much later": ("S alone; S clubs", "0-0, N deals, S clubs alone"),
    "the partner says alone": ("S clubs; N alone; S won", "1-0, E deals"),
    "alone twice is one step": ("S clubs; S alone; N alone; S undo", "0-0, N deals, S clubs"),
    "a euchred loner": ("S clubs; +1 S alone; E won", "0-2, E deals"),
    "a stray alone gives way": ("S alone; E hearts; E all5", "0-2, E deals"),
    "a held ALL 5 under a call": ("W clubs; E hold all5", "0-2, E deals"),
    "a held ALONE under a call": ("W clubs; W hold alone", "0-0, N deals, W clubs alone"),
    "a held key with no second job": ("W hold clubs; W hold won", "0-1, E deals"),
    "WON in a fresh menu": ("S clubs; N hold undo; +1 N won", "0-0, N deals, S clubs"),
    "no trump entered": ("E all5; S won; W alone; W all5", "1-6, W deals"),
    "thrown in, said twice": ("E hold alone; +2 W hold alone", "0-0, E deals"),
    "thrown in, twice over": ("E hold alone; W hold alone", "0-0, S deals"),
    "the first jack": ("S hold all5; W clubs; W won", "0-1, W deals"),
    "makers renege": ("N spades; " + RENEGE.format("S"), "0-2, E deals"),
    "a renege in a lone hand": ("N spades; +1 N alone; " + RENEGE.format("W"), "4-0, E deals"),
    "partners both score": ("E clubs; W won; +0.1 E won", "0-1, E deals"),
    "the partner scores late": ("E clubs; W won; +14.5 E all5", "0-1, E deals"),
    "a result after the settle time": ("E clubs; W won; +15.1 E won", "0-2, S deals"),
    "a quick next hand": ("E clubs; W won; +1 S hearts; +1 S won", "1-1, S deals"),
    "a new dealer ends no settling": ("W won; +1 S hold all5; +1 E won", "0-1, S deals"),
    "a second caller": ("S clubs; +0.5 W clubs", "0-0, N deals, S clubs"),
    "a call over an unscored hand": ("S clubs; W spades", "0-0, N deals, S clubs"),
    "a correction": ("S clubs; +3 S spades", "0-0, N deals, S spades"),
    "a correction of a correction": (
        "S clubs; +10 S spades; +10 S hearts",
        "0-0, N deals, S hearts",
    ),
    "the same suit again is named again": (
        "S clubs; +10 S clubs; +10 S hearts",
        "0-0, N deals, S hearts",
    ),
    "new seats end the settling": ("N won; +1 rules seats=EW; +1 W won", "0-1, W deals"),
    "too late to correct": ("S clubs; +15.1 S spades; +1 N hearts", "0-0, N deals, S clubs"),
    "undo a result": ("S clubs; S all5; E undo", "0-0, N deals, S clubs"),
    "undo and score again": ("S clubs; S all5; +1 S undo; +0.3 S won", "1-0, E deals"),
    "two seats undo": ("S clubs; S won; E undo; +14 N undo", "0-0, N deals, S clubs"),
    "one seat undoes twice": ("S clubs; S won; E undo; +0.2 E undo", "0-0, N deals"),
    "an entry frees undo": ("S clubs; E undo; +1 W hearts; +1 N undo", "0-0, N deals"),
    "nothing to undo": ("S undo; +1 W undo", "0-0, N deals"),
    "game": (f"{EIGHT}; E all5", "0-10, W deals, EW won"),
    "an uncapped win": (f"{EIGHT}; E won; {LONER}", "0-13, N deals, EW won"),
    "undo a win": (f"{EIGHT}; {LONER}; S undo", "0-8, S deals, E clubs alone"),
    "a win outlasts a new dealer": (f"{EIGHT}; E all5; S hold all5", "0-10, S deals, EW won"),
    "a call starts the next game": (f"{EIGHT}; E all5; S hearts", "0-0, W deals, S hearts"),
    "a result starts the next game": (f"{EIGHT}; E all5; S won", "1-0, N deals"),
    "power lost in a hand": (f"{LONER}; S won; N hearts; power-cycle", "1-4, S deals, N hearts"),
    "power lost as a key comes up": ("S won; +0 power-cycle", "1-0, E deals"),
    "undo after power loss": (f"{LONER}; power-cycle; S undo", "0-0, N deals, E clubs alone"),
}

# Setting: the rules, a script, and where it ends with those rules and without the setting.
HOUSE_RULES = {
    "points_to_win": ("points_to_win=4", LONER, "0-4, E deals, EW won", "0-4, E deals"),
    "win_by_two": (
        "points_to_win=2 win_by_two=on",
        "N won; E all5",
        "1-2, S deals",
        "1-2, S deals, EW won",
    ),
    "hands_per_game": (
        "points_to_win=2 hands_per_game=2",
        "N all5; E all5",
        "2-2, S deals, tie won",
        "0-2, S deals, EW won",
    ),
    "stick_the_dealer": ("stick_the_dealer=on", "W hold alone", "0-0, N deals", "0-0, E deals"),
    "same_dealer_after": (
        "same_dealer_after=2",
        "N hold alone; N won; N hold alone; N hold alone; N hold alone",
        "1-0, W deals",
        "1-0, E deals",
    ),
    "defend_alone": ("defend_alone=on", "N alone; W alone; E won", "0-4, E deals", "0-2, E deals"),
    "super_euchre": ("super_euchre=on", "N clubs; W all5", "0-4, E deals", "0-2, E deals"),
    "euchred_loner_points": (
        "euchred_loner_points=3",
        "N alone; W won",
        "0-3, E deals",
        "0-2, E deals",
    ),
    "seats": ("seats=EW", "W clubs; E won", "2-0, W deals", "0-1, E deals"),
    "three_handed": (
        "seats=ESW three_handed=sit_out",
        "S clubs; E won",
        "2-0-0, S deals",
        "2-0-2, S deals",
    ),
    "cutthroat_march_points": (
        "seats=ESW cutthroat_march_points=2",
        "S clubs; S all5",
        "0-2-0, S deals",
        "0-3-0, S deals",
    ),
    "cutthroat_euchre_points": (
        "seats=ESW cutthroat_euchre_points=1",
        "S clubs; W won",
        "1-0-1, S deals",
        "2-0-2, S deals",
    ),
    "two_suit": (
        "two_suit=on",
        "S clubs; +1 S hearts; +1 S spades",
        "0-0, N deals, S clubs hearts",
        "0-0, N deals, S spades",
    ),
    "no_trump": (
        "no_trump=on",
        "S hold diamonds",
        "0-0, N deals, S no trump",
        "0-0, N deals, S diamonds",
    ),
    "defend_any": ("defend_any=on", "N clubs; +2 W alone; E won", "0-4, E deals", "0-2, E deals"),
    "laps": (
        "points_to_win=3 laps=on",
        f"{LONER}; S won",
        "1-1, S deals",
        "1-0, S deals",
    ),
}
# These two change neither the score nor the deal, and have tests of their own.
SHOWN_ELSEWHERE = ("loner_lead", "slams")

REGIONAL = {
    "no trump, made": ("rules no_trump=on; W hold spades; E won", "0-1, E deals"),
    "no trump, euchred": ("rules no_trump=on; W hold clubs; S won", "2-0, E deals"),
    "no trump, alone": ("rules no_trump=on; W alone; +1 W hold hearts; W all5", "0-4, E deals"),
    "a slow suit is corrected": (
        "rules no_trump=on; W hold clubs; +2 W clubs",
        "0-0, N deals, W clubs",
    ),
    "no trump has no second suit": (
        "rules no_trump=on two_suit=on; W hold clubs; +2 W hearts",
        "0-0, N deals, W no trump",
    ),
    "a slow second suit is a suit": (
        "rules no_trump=on two_suit=on; W clubs; +2 W hold hearts",
        "0-0, N deals, W clubs hearts",
    ),
    "the makers march past a lone defender": (
        "rules defend_any=on; W clubs; +1 N alone; W all5",
        "0-2, E deals",
    ),
    "a lone defender outlasts the power": (
        "rules defend_any=on; W clubs; +1 N alone; power-cycle; S won",
        "4-0, E deals",
    ),
    "a lap": (f"rules laps=on; {EIGHT}; {LONER}; N clubs", "0-2, W deals, N clubs"),
    "a lap undone": (f"rules laps=on; {EIGHT}; {LONER}; N won; N undo", "0-12, W deals, EW won"),
    "a lap never wins by itself": (
        f"rules laps=on points_to_win=2; {LONER}; N clubs",
        "0-1, E deals, N clubs",
    ),
    "no lap in a round of fixed length": (
        f"rules laps=on points_to_win=2 hands_per_game=1; {LONER}; N clubs",
        "0-0, E deals, N clubs",
    ),
}

# Slips that any table guards against, with pods or without.
SLIPS = {
    "ALONE and a suit over an unscored hand": (
        "S clubs; +100 N alone; +1 N hearts; +4 S all5",
        "2-0, E deals",
    ),
    "a suit and ALONE over an unscored hand": (
        "S clubs; +100 N hearts; +1 N alone; +6 S all5",
        "2-0, E deals",
    ),
    "the same, from a defender": (
        "rules defend_any=on; S clubs; +100 W alone; +1 W hearts; +4 W won",
        "0-2, E deals",
    ),
    "ALONE remembered at the end": ("S clubs; +100 S alone; +2 S all5", "4-0, E deals"),
    "ALONE and a correction, both in time": (
        "S clubs; +1 S alone; +1 S hearts",
        "0-0, N deals, S hearts alone",
    ),
    "ALONE just after the result": ("S clubs; S all5; +1 N alone; +1 S all5", "2-0, E deals"),
    "partners both press ALL 5 firmly": ("S clubs; S hold all5; +0.2 N hold all5", "2-0, E deals"),
    "the partner's ALL 5 is slow and late": ("S clubs; S all5; +1.4 N hold all5", "2-0, E deals"),
    "the deal is claimed a little later": ("S clubs; S all5; +6 S hold all5", "2-0, S deals"),
}

_CALLED = "W won; S clubs"
_MENU = "S hold undo; +1 S hearts"
# Slips that only keys and a menu allow.
POD_SLIPS = {
    "a pause in the menu": (f"{_MENU}; +40 S hearts; +1 S hearts; +1 S won", "0-0, N deals"),
    "keys that come just after it closed": (f"{_MENU}; +70 S hearts; +1 S won", "0-0, N deals"),
    "a key that went down before it closed": (f"{_MENU}; +59.5 S hold won", "0-0, N deals"),
    "a key that is meant, once told": (f"{_MENU}; +65 S won; +4 S won", "1-0, E deals"),
    "long after it closed": (f"{_MENU}; +90 S hearts", "0-0, N deals, S hearts"),
    "an untouched menu is soon gone": ("S hold undo; +16 S hearts", "0-0, N deals, S hearts"),
    "a slow UNDO, hearts and WON": (f"{_CALLED}; {_MENU}; +1 S won", "0-1, E deals, S clubs"),
    "WON, doubled and again, is no yes": (
        f"{_CALLED}; {_MENU}; +1 S won; +0.2 S won; +2 S won",
        "0-1, E deals, S clubs",
    ),
    "ALONE is": (f"{_CALLED}; {_MENU}; +1 S won; +2 S alone; +0.1 S alone", "0-0, E deals"),
    "a slow UNDO, spades and WON": (
        f"{_CALLED}; S hold undo; +1 S spades; +1 S won; +2 N won",
        "1-1, S deals",
    ),
    "a menu open for a whole hand": (f"W won; {_MENU}; +45 S won", "0-1, E deals"),
    "and an ALONE on the way": (f"W won; {_MENU}; +40 S alone; +1 S won", "0-1, E deals"),
    "a doubled hearts is no renege": (f"W won; {_MENU}; +0.1 S hearts; +45 S won", "0-1, E deals"),
    "a restart with WON doubled": (f"W won; {_MENU}; +1 S won; +0.2 S won", "0-0, E deals"),
    "AdJUSt with WON doubled": (
        f"{_MENU}; +1 S hearts; +1 S hearts; +1 S won; +0.2 S won",
        "0-0, N deals",
    ),
    "leaving with UNDO doubled": (f"W won; {_MENU}; +1 S undo; +0.2 S undo", "0-1, E deals"),
    "a self-test that is left alone": (
        "S hold undo; +1 S spades; +1 S won; +60 W won",
        "0-1, E deals",
    ),
    "all passed, doubled": ("S hold alone; +0.1 S alone", "0-0, E deals"),
    "my deal, doubled": ("S hold all5; +0.1 S all5", "0-0, S deals"),
}

THREE_HANDS = "N hearts; N won; E spades; N won; S clubs; S won"  # 4-0, and the second a euchre
_NS_LONER = "N spades; +1 N alone; N all5"
_EW_LONER = "E spades; +1 E alone; E all5"

# The game so far; which hand is fixed, counting back from the newest as 1; the hand as it was
# really played, or "out"; the steps that follow; where that leaves the game; and the games won.
FIXES = {
    "a hand went to the wrong side": (THREE_HANDS, 2, "E spades/E won", "", "2-1, W deals", "0-0"),
    "a loner was forgotten": (
        "E hearts; E all5; N clubs; N won",
        2,
        "E hearts/E alone/W all5",
        "",
        "1-4, S deals",
        "0-0",
    ),
    "one undo takes a fix back": (
        THREE_HANDS,
        2,
        "E spades/E won",
        "N undo",
        "4-0, W deals",
        "0-0",
    ),
    "so it does after a power cut": (
        THREE_HANDS,
        3,
        "W clubs/W all5",
        "power-cycle; N undo",
        "4-0, W deals",
        "0-0",
    ),
    "a fix leaves the standing call alone": (
        f"{THREE_HANDS}; W diamonds",
        2,
        "E spades/E won",
        "",
        "2-1, W deals, W diamonds",
        "0-0",
    ),
    "a hand that was entered twice is taken out": (
        "N hearts; N won; +20 S won; E hold all5; E clubs; E won",
        2,
        "out",
        "",
        "1-1, S deals",
        "0-0",
    ),
    "a fix takes a win back": (
        f"{_NS_LONER}; {_NS_LONER}; {_NS_LONER}",
        2,
        "N spades/N alone/N won",
        "",
        "9-0, W deals",
        "0-0",
    ),
    "the game ends at the first hand that wins it": (
        f"{_NS_LONER}; {_NS_LONER}; N clubs; N won; {_EW_LONER}; {_EW_LONER}; {_EW_LONER}",
        4,
        "N clubs/N all5",
        "",
        "10-0, S deals, NS won",
        "1-0",
    ),
    "a fix that wins clears the call": (
        f"{_NS_LONER}; {_NS_LONER}; N clubs; N won; E hearts",
        1,
        "N clubs/N all5",
        "",
        "10-0, W deals, NS won",
        "1-0",
    ),
    "and UNDO brings the call back": (
        f"{_NS_LONER}; {_NS_LONER}; N clubs; N won; E hearts",
        1,
        "N clubs/N all5",
        "S undo",
        "9-0, W deals, E hearts",
        "0-0",
    ),
    "the first hand, after a power cut": (
        f"{THREE_HANDS}; power-cycle",
        3,
        "N hearts/S all5",
        "",
        "5-0, W deals",
        "0-0",
    ),
    "a hand keeps the rules that it was played under": (
        "rules super_euchre=on; E clubs; E won; rules super_euchre=off",
        1,
        "E clubs/N all5",
        "",
        "4-0, E deals",
        "0-0",
    ),
    "no trump, entered again": (
        "rules no_trump=on; E clubs; E won",
        1,
        "E no trump/S won",
        "",
        "2-0, E deals",
        "0-0",
    ),
    "it was a renege": (THREE_HANDS, 1, "S clubs/N renege", "", "3-2, W deals", "0-0"),
    "taking a hand out reopens a round": (
        "rules hands_per_game=2; N won; E all5",
        2,
        "out",
        "",
        "0-2, S deals",
        "0-0",
    ),
    "a cutthroat march was missed": (
        "rules seats=NES; E clubs; E won",
        1,
        "E clubs/E all5",
        "",
        "0-3-0, E deals",
        "0-0-0",
    ),
}


def begin_fix(seat, back):
    """The keys that make every pod ask for a hand again."""
    return (
        f"{seat} hold undo; " + f"+1 {seat} diamonds; " * back + f"+1 {seat} won; +1 {seat} alone"
    )


def fix_script(name):
    """One of `FIXES` as a key script. East begins the fix."""
    before, back, plays, after, _, _ = FIXES[name]
    steps = [before, begin_fix("E", back)]
    for play in plays.split("/"):
        keys = RENEGE.format(play[0]) if play.endswith("renege") else play
        steps.append("+3 " + keys.replace("out", "E hold alone").replace("no trump", "hold clubs"))
    return "; ".join(steps) + "; " + after


_FIXING = f"{THREE_HANDS}; {begin_fix('W', 2)}"
_ADJUST = "N hold undo; +1 N hearts; +1 N hearts; +1 N hearts; +1 N won"
_RULE_SET = "N hold undo; " + "+1 N hearts; " * 5 + "+1 N won; +1 N won; +1 N hearts; +1 N won"
# Looking back, fixing and adjusting, with the slips that they allow.
MENDING = {
    "looking back changes nothing": (
        f"{THREE_HANDS}; W hold undo; +1 W diamonds; +1 W diamonds; +1 W clubs; +1 W undo",
        "4-0, W deals",
    ),
    "clubs goes back to a later hand": (
        f"{THREE_HANDS}; W hold undo; "
        + "+1 W diamonds; " * 5
        + "+1 W clubs; +1 W won; +1 W alone; +3 E spades; +2 E won",
        "2-1, W deals",
    ),
    "a slow UNDO, then diamonds and WON, fixes nothing": (
        f"{THREE_HANDS}; E hold undo; +1 E diamonds; +2 E won; +90 W clubs; W won",
        "4-1, N deals",
    ),
    "a power cut in the middle of a fix": (
        f"{_FIXING}; +3 E spades; +1 power-cycle",
        "4-0, W deals",
    ),
    "UNDO leaves a fix": (f"{_FIXING}; +3 E spades; +1 N undo; S hearts", "4-0, W deals, S hearts"),
    "two people leave a fix": (f"{_FIXING}; +3 N undo; +0.5 E undo", "4-0, W deals"),
    "a result after the fix has lapsed": (f"{_FIXING}; +3 E spades; +65 E won", "4-0, W deals"),
    "a whole hand after it has lapsed": (f"{_FIXING}; +79 E spades; +2 E won", "4-0, W deals"),
    "a slow hand after it has lapsed, under a call": (
        f"{THREE_HANDS}; W clubs; {begin_fix('W', 2)}; +62 E spades; +9 E won; +1 W won",
        "4-0, W deals, W clubs",
    ),
    "the first result after it has lapsed, however late": (
        f"{THREE_HANDS}; W clubs; {begin_fix('W', 2)}; +3 E spades; +300 E won; +9 W all5",
        "4-2, N deals",
    ),
    "the deal is claimed after it has lapsed": (f"{_FIXING}; +90 S hold all5", "4-0, S deals"),
    "a fix that is left after one has lapsed": (
        f"{_FIXING}; +90 {begin_fix('W', 2)}; +3 W undo; W won",
        "4-1, N deals",
    ),
    "play goes on after it has lapsed": (f"{_FIXING}; +90 W clubs; W won", "4-1, N deals"),
    "the yes is doubled": (f"{_FIXING}; +0.2 W alone; +3 E spades; +2 E all5", "2-2, W deals"),
    "only the opener takes a hand out": (f"{_FIXING}; +3 E hold alone; +2 E all5", "2-4, W deals"),
    "a slow ALONE after the suit is alone": (
        f"{_FIXING}; +3 W spades; +1 W hold alone; +2 E all5",
        "2-4, W deals",
    ),
    "both partners end a fix, under a call": (
        f"{THREE_HANDS}; W diamonds; {begin_fix('W', 2)}; +3 E spades; +2 E won; +1 W won",
        "2-1, W deals, W diamonds",
    ),
    "a fix closes another pod's menu": (
        f"{THREE_HANDS}; E hold undo; +1 E hearts; +1 {begin_fix('W', 2)}; +3 E spades; +2 E won",
        "2-1, W deals",
    ),
    "a hand that is undone while it is looked at": (
        f"{THREE_HANDS}; W hold undo; +1 W diamonds; +1 W won; +1 N undo; +1 W alone",
        "3-0, S deals, S clubs",
    ),
    "a pause between two rules scores nothing": (
        f"{_RULE_SET}; +17 N hearts; +1 N hearts; +1 N hearts; +1 N won",
        "0-0, N deals",
    ),
    "nor does a run of keys after it has closed": (
        f"{_RULE_SET}; +27 N hearts; +2 N hearts; +2 N hearts; +2 N won",
        "0-0, N deals",
    ),
    "the menu opens again while its keys are off": (
        f"W won; {_MENU}; +65 {_MENU}; +1 S won",
        "0-0, E deals",
    ),
    "play goes on after a rule and the usual pause": (
        f"{_RULE_SET}; N hearts; N won",
        "1-0, E deals",
    ),
    "and after an adjustment": (f"{_ADJUST}; +1 N won; N hearts; N won", "2-0, E deals"),
    "an adjustment's WON doubled": (f"{_ADJUST}; +1 N won; +0.2 N won", "1-0, N deals"),
    "a hand's WON lands on an open AdJUSt": (
        f"{_ADJUST}; +1 N won; +2 E clubs; +8 N won",
        "1-0, N deals, E clubs",
    ),
    "the deal moves under a call": (
        f"E clubs; {_ADJUST}; " + "+1 N hearts; " * 6 + "+1 N won",
        "0-0, S deals, E clubs",
    ),
}
