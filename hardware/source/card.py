"""What the card for the table says. The front is for an ordinary game, and the back for the rest.

Text is marked up with **bold** and `what a pod shows`, which both Markdown and the PDF read.
"""

from typing import NamedTuple

from euchre import errors
from euchre.meanings import MEANINGS
from euchre.presets import PRESETS
from euchre.rules import find_setting, read_changes
from euchre.settings import Setting
from scorekeeper import guards, wiring
from scorekeeper.pods import menu, menu_words, messages, words

from . import BuildError

MENU_JOBS = {
    menu_words.RESTART: "A new game. After a win, just play on.",
    menu_words.RENEGE: "You reneged.",
    menu_words.ADJUST: "Step to `US UP` or `OPP dn`: each WON is a point. Further on, the deal.",
    menu_words.PLAYERS: "At `PLAY?` each player presses a suit. With two or three, then press WON.",
    menu_words.RULES: "Choose a house rule, then its value (`SEt`).",
    menu_words.LIGHT: f"Brightness, 0 to {wiring.MAX_BRIGHTNESS}.",
    menu_words.RADIO: "Wi-Fi, if set up: its state, and off or on.",
    menu_words.SELFTEST: "Tests every key and light. Hold UNDO to stop.",
    menu_words.SOUND: "The beeper, if there is one: off or on.",
}

# The picture of a pod: East has called hearts, and this is North's, who dealt.
POD_DIGITS = " 7=HE  4"
POD_LEDS = ("hearts", "your deal")


class Row(NamedTuple):
    """Screens that a pod shows one after the other, and what they mean."""

    screens: tuple[str, ...]
    meaning: str


class Screens(NamedTuple):
    heading: str
    rows: list[Row]
    note: str = ""


class Front(NamedTuple):
    title: str
    steps: list[str]
    hints: list[str]
    screens: Screens


def sides() -> tuple[Front, list[Screens], tuple[object, ...]]:
    """All that is printed. The last is what the picture of a pod is drawn from."""
    return front(), back(), (POD_DIGITS, POD_LEDS, wiring.KEYS, wiring.LEDS, wiring.SECOND_JOBS)


def front() -> Front:
    steps = [
        "**You made trump?** Press the suit. Going alone? Press **ALONE** too.",
        "**Your side took the hand?** Press **WON**, or **ALL 5** for all five tricks.",
    ]
    hints = [
        "**A euchre** is just WON from the defenders.",
        "**Wrong key?** Press UNDO.",
        "**All passed?** Hold ALONE.",
        "**Wrong dealer?** The dealer holds ALL 5, before any call.",
        "**Did we score that?** Hold UNDO. See the back.",
    ]
    rows = [
        Row((" 7*__  4",), "You deal."),
        Row((" 7*<-  4",), "Left deals."),
        Row((" 7 ^^* 4",), "Partner deals."),
        Row((" 7 ->* 4",), "Right deals."),
        Row(("YOU SP", " 7_SP_ 4"), "You called spades."),
        Row(("LEFt HE", " 7=HE  4"), "The player on your left called hearts."),
        Row(("PArd dI", " 7^dI^ 4"), "Your partner called diamonds."),
        Row(("rIGHt CL", " 7 CL= 4"), "The player on your right called clubs."),
        Row(("YOU ??", "ALonE"), "Going alone, with the suit still to come."),
        Row(("SIt out", " 7-HE- 4"), "Your partner is alone, so you sit out."),
        Row(("PLUS 2",), "You scored 2."),
        Row(("OPP 2",), "They scored 2."),
        Row(("EUCHrE",), "The makers lost."),
        Row(("ALL 5",), "All five tricks."),
        Row(("HoorAY",), "You won the game."),
        Row(("Good trY",), "They won it."),
        Row(("tALLY", "2-1"), "Games won, yours first. Just play on."),
        Row(("ALL PASS",), "The deal moves on."),
        Row(("YOU dEAL",), "Let go to deal."),
        Row(("LEFt", "dEAL"), "The player on your left deals."),
        Row(("Undo",), "Names what it took back."),
        _fixed(guards.HAND_JUST_ENDED, "Already scored. Call trump next."),
        _fixed(guards.TOO_SOON, "Just done. Look, or wait 15 s."),
        Row(("AGAIn?",), "Press that call again."),
        _fixed(guards.NEEDS_SCORE, "Score the last hand. If its suit is wrong, press UNDO."),
        _fixed(guards.NO_CALL, "A second press, or a euchre? Press UNDO, and enter it right."),
    ]
    heading = "The small box is beside the side that scored last"
    return Front("Two presses a hand", steps, hints, Screens(heading, rows))


def back() -> list[Screens]:
    items = menu.items(has_radio=True, has_beeper=True)
    if unexplained := [item for item in items if item not in MENU_JOBS]:
        raise BuildError(f"card.py's MENU_JOBS does not explain {', '.join(unexplained)}.")
    looking_back = [
        Row((words.MENU,), "Hold **UNDO**. The pod replays the last hand."),
        Row(
            ("HAnd 3", " 7 to  4"),
            "♦ goes a hand back and ♣ forward, with the score after it. **WON** fixes it.",
        ),
        Row(("SUrE?", "CHAnGE"), "`PrESS` `ALonE` for yes, or UNDO for no."),
        Row(("AGAIn?",), "Enter the hand as it was played, from the usual seats."),
        Row(("HAnd out",), "Or first hold **ALONE**, to take it out."),
        Row(("CHAnGEd",), "Done. One UNDO takes the fix back."),
        _fixed(messages.NO_CHANGE, "The fix was left, or the hand was the same."),
    ]
    jobs = [Row((menu_words.LABELS[item],), MENU_JOBS[item]) for item in items]
    rules = [Row((str(rule.label),), _meaning(rule)) for rule in menu.RULES]
    presets = "; ".join(_preset(label, sets) for _, label, sets in PRESETS)
    rules.append(Row((menu_words.LABELS[menu_words.PRESETS],), f"{presets}."))
    keys = "Hold **UNDO**. Then ♥ is next, ♠ is back, **WON** chooses and **UNDO** leaves."
    return [
        Screens("Look back, and fix a hand", looking_back),
        Screens("The menu", jobs, keys),
        Screens("Rarer screens", _rarer()),
        Screens("House rules", rules),
    ]


def markdown() -> str:
    side = front()
    blocks = [
        "<!-- Made from hardware/source/card.py by `make hardware ARGS='--only card'`. -->",
        "# The card for the table",
        "Print [card.pdf](../../hardware/card.pdf) on both sides of one sheet. It has a picture"
        " of a pod, and draws these screens in real segments, where S looks like 5.",
        "## An ordinary game",
        f"{side.screens.heading}. Here it is `*`.",
        _markdown_table(side.screens.rows),
    ]
    *others, rules = back()
    for block in others:
        blocks += [f"## {block.heading}", block.note, _markdown_table(block.rows)]
    # The manual already has each rule's meaning, so this page gives only its name.
    blocks += [
        f"## {rules.heading}",
        "The pods shorten the names of [the rules](rules.md#house-rules).",
        _markdown_table([*map(_named, menu.RULES), rules.rows[-1]]),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _rarer() -> list[Row]:
    return [
        Row(("HoLd", "Undo to"), "At power-up: how to restart. Or just play on."),
        _fixed(messages.NOT_A_MENU_KEY, "The menu is open."),
        _fixed(messages.CLOSED, "The menu or fix is over. Wait, and press again."),
        _fixed(messages.MEANT_ALONE, "A slow ALONE is “all passed”. If not meant, UNDO twice."),
        _fixed(messages.MEANT_ALL_FIVE, "A slow ALL 5 is “my deal”. If not meant, UNDO."),
        _fixed(errors.NOTHING_TO_UNDO, "There is nothing to take back."),
        _fixed(errors.NO_SUCH_HAND, "There is no hand to look back at."),
        _fixed(errors.NO_LONERS, "The rules do not let you go alone."),
        _fixed(errors.DEALER_STUCK, "The dealer must name trump."),
        _fixed(errors.NOT_PLAYING, "That seat is not playing, or that hand does not count."),
        _fixed(errors.BELOW_ZERO, "A score cannot go lower."),
        Row(("tIE",), "A round ended level."),
        _fixed(messages.BATTERY_LOW, "The cells are low. Switching off loses nothing."),
    ]


def _fixed(message: str, meaning: str) -> Row:
    return Row(tuple(dict.fromkeys(words.fixed(message))), meaning)


def _markdown_table(rows: list[Row]) -> str:
    lines = [f"| {_shown(*row.screens)} | {row.meaning} |" for row in rows]
    return "\n".join(["| Screen | Meaning |", "|---|---|", *lines])


def _meaning(rule: Setting) -> str:
    """The engine's sentence, with each value that it names spelt as the pods spell it."""
    text = MEANINGS[rule.name]
    for choice in rule.choices:
        text = text.replace(f"({choice})", f"({_shown(_spelt(rule, choice))})")
    return text


def _named(rule: Setting) -> Row:
    values = [
        f"{_shown(_spelt(rule, choice))} is {choice}"
        for choice in rule.choices
        if isinstance(choice, str)
    ]
    return Row((str(rule.label),), "; ".join([f"`{rule.name}`", *values]))


def _spelt(rule: Setting, choice: object) -> str:
    return words.setting(rule, choice, " ").strip()


def _preset(label: str, sets: str) -> str:
    changes = read_changes(sets)
    screens = [" ".join(screen.split()) for screen in words.settings(changes)]
    screens += [name.replace("_", " ") for name in changes if not find_setting(name).label]
    return f"{_shown(label)} is {', '.join(screens) or 'no house rules'}"


def _shown(*screens: str) -> str:
    return " ".join(f"`{screen.strip()}`" for screen in screens)
