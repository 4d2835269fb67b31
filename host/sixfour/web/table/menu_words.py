"""What a menu or a fix on the virtual table is asking, in English, and which keys answer it."""

from collections.abc import Sequence

import msgspec

from euchre import Entry, Game, Rules
from euchre.presets import PRESETS, with_preset
from euchre.rules import find_setting
from euchre.scoresheet import Row
from scorekeeper.pods import menu, messages
from scorekeeper.pods import menu_words as ids
from scorekeeper.pods.panel import Panel
from scorekeeper.pods.pod import Pod
from sixfour.seats import SEAT_NAMES
from sixfour.text import english
from sixfour.text.hands import row_line
from sixfour.text.rules import TITLES, choice_label, differences, meaning

_ITEMS = {
    ids.RESTART: ("New game", "Starts again at 0-0. At 0-0, it clears the games won too."),
    ids.RENEGE: ("Renege", "This player did not follow suit, and the others score."),
    ids.ADJUST: ("Adjust the score", "Adds or takes away points, or moves the deal."),
    ids.PLAYERS: ("Players", "Says which seats play, for a game of two or three."),
    ids.RULES: ("House rules", "The goal, stick the dealer, and the rest."),
    ids.LIGHT: ("Brightness", "How bright the pods are."),
    ids.RADIO: ("Wi-Fi", "Shows the radio’s state, and turns it off or on."),
    ids.SELFTEST: ("Self-test", "A builder’s check of every light and key."),
    ids.SOUND: ("Sound", "Turns the beeper off or on."),
}
_AT_STAKE = {
    ids.RESTART: "This throws away the game on the table.",
    ids.RENEGE: "This scores a renege against this player.",
    ids.PLAYERS: "A change of players throws away the game on the table, for good.",
    ids.SELFTEST: "The self-test takes over all the pods.",
}

Choices = Sequence[tuple[str, str]]  # a name for each, and what it means


class KeyJob(msgspec.Struct, frozen=True):
    key: str
    does: str


class Question(msgspec.Struct, frozen=True):
    seat: str | None  # whose keys answer; None for everyone's
    title: str
    text: str
    keys: list[KeyJob]
    choices: list[str] = []
    at: int | None = None  # the choice that the pod shows


def open_questions(panel: Panel, names: english.Names) -> list[Question]:
    """One for each dialog. Where it has taken every pod, the pod with a list speaks for it."""
    speakers: dict[int, Pod] = {}
    for pod in panel.pods:
        if pod.dialog and (id(pod.dialog) not in speakers or _has_list(pod)):
            speakers[id(pod.dialog)] = pod
    return [_question(panel, pod, names) for pod in speakers.values()]


def _has_list(pod: Pod) -> bool:
    return pod.asking == ids.ITEMS or pod.at is not None


def _question(panel: Panel, pod: Pod, names: english.Names) -> Question:
    if pod.asking == messages.SELFTEST:
        return _selftest(panel)
    if pod.asking == messages.FIX:
        return _fix(panel, names)
    if pod.asking == ids.PLAYERS:
        return _players(panel, len(pod.choices))
    if pod.asking == ids.SURE:
        keys = [KeyJob("alone", "yes"), KeyJob("undo", "no")]
        text = _at_stake(pod.choices[0], panel.scorer.game, names)
        return Question(pod.seat, f"{_where(pod)} asks: are you sure?", text, keys)
    if pod.asking == ids.HANDS:
        return _hands(panel, pod, names)
    title, verb, choices = _list(panel.scorer.game, pod, names)
    keys = [KeyJob("hearts", "next"), KeyJob("spades", "back")]
    keys += [KeyJob("won", verb)] * (pod.at is not None)
    text = "Nothing is chosen yet. Step to the line that you want."
    if pod.asking == ids.ITEMS and not panel.fix and (hands := panel.scorer.scoresheet().hands()):
        keys.append(KeyJob("diamonds", "look back, or fix a hand"))
        text += f" The pod is replaying the last hand. {_hand_title(hands[-1], names)}."
    if pod.at is not None:
        text = choices[pod.at][1]
    keys.append(KeyJob("undo", "leave"))
    lines = [name for name, _ in choices]
    return Question(pod.seat, f"{title}, on {_where(pod)}", text, keys, lines, pod.at)


def _where(pod: Pod) -> str:
    return f"{SEAT_NAMES[pod.seat]}’s pod"


def _players(panel: Panel, count: int) -> Question:
    text = (
        f"Each player presses a suit on their own pod. In so far: {count}. With two or three in,"
        " whoever opened the menu presses WON."
    )
    if panel.far_partners:
        text += " On a side’s pod, a second suit is the partner’s."
    keys = [KeyJob("spades", "I play"), KeyJob("won", "that is all"), KeyJob("undo", "leave")]
    return Question(None, "Who is playing?", text, keys)


def _at_stake(what: object, game: Game, names: english.Names) -> str:
    if isinstance(what, Row):
        return (
            f"{_hand_title(what, names)}. Say yes to enter this hand again, as it was really"
            " played, or to take it out."
        )
    return _AT_STAKE.get(str(what)) or f"This changes the game: {_adjustment(what, game, names)}."


def _hands(panel: Panel, pod: Pod, names: english.Names) -> Question:
    """Newest first, which is the way that ♦ goes."""
    chosen = pod.choices[0]
    assert isinstance(chosen, Row)
    hands = [
        chosen if row.record == chosen.record else row for row in panel.scorer.scoresheet().hands()
    ]
    hands = [chosen] * (chosen not in hands) + hands[::-1]  # it may have been undone meanwhile
    keys = [KeyJob("diamonds", "earlier"), KeyJob("clubs", "later")]
    keys += [KeyJob("won", "fix this hand"), KeyJob("undo", "leave")]
    text = f"The score after it was {row_line(chosen, names).score}."
    if not chosen.counted:
        text = "This hand does not count, since the game was already won."
    lines = [_hand_title(row, names) for row in hands]
    return Question(
        pod.seat, f"The hands, on {_where(pod)}", text, keys, lines, hands.index(chosen)
    )


def _hand_title(row: Row, names: english.Names) -> str:
    line = row_line(row, names)
    call = f"{line.who} called {line.call or 'alone'}" if row.maker else "no call"
    return f"Hand {row.number}: {call}, {line.scored}"


def _fix(panel: Panel, names: english.Names) -> Question:
    fix, draft = panel.fix, panel.scorer.draft
    assert fix
    if draft and draft.game.maker:
        text = (
            f"{english.call(draft.game, names)} Now the side that took the hand presses WON for"
            " three or four tricks, or ALL 5. That completes the fix."
        )
    else:
        text = (
            "Enter it as it was really played. First, whoever named trump presses that suit on"
            " their own pod, and ALONE if they went alone. To take the hand out instead, hold"
            f" ALONE on {_where(fix.opener)} for a second."
        )
    return Question(None, f"Fixing hand {fix.number}", text, [KeyJob("undo", "leave it as it was")])


def _list(game: Game, pod: Pod, names: english.Names) -> tuple[str, str, Choices]:
    """A title, what WON does, and the choices in the pod's order."""
    topic, choices = pod.asking or "", pod.choices
    if topic == ids.ITEMS:
        return "The menu", "choose", [_ITEMS[str(item)] for item in choices]
    if topic == ids.RULES:
        return "House rules", "change", _rules(game.rules, names)
    if topic == ids.PRESETS:
        return "Presets", "set", [_preset(game.rules, name, names) for name, _, _ in PRESETS]
    if topic == ids.ADJUST:
        text = "Press WON once for each point, and UNDO when the score and the deal are right."
        lines = [(_adjustment(choice, game, names), text) for choice in choices]
        return "Adjust the score", "do it", lines
    if topic == ids.LIGHT:
        return "Brightness", "set", [(str(level), "0 is the dimmest.") for level in choices]
    if topic in (ids.RADIO, ids.SOUND):
        now, other = ("on", "off") if choices[0] else ("off", "on")
        state = "The pod shows the state of the link to the hub." if topic == ids.RADIO else ""
        keep = (f"Leave it {now}", state)
        switch = (f"Turn it {other}", "This lasts through a power cut.")
        return _ITEMS[topic][0], "choose", [keep, switch]
    rule = find_setting(topic)
    values = [(choice_label(rule, value, names), meaning(topic)) for value in rule.choices]
    return TITLES[topic], "set", values


def _adjustment(text: object, game: Game, names: english.Names) -> str:
    entry = Entry(str(text))
    seat = entry.seat or ""
    if not entry.points:
        return f"{english.player(seat, names)} deals"
    return f"{english.side(game.side_of(seat) or seat, names)} {'+1' if entry.points > 0 else '−1'}"


def _rules(rules: Rules, names: english.Names) -> Choices:
    now = rules.as_dict()
    listed = [
        (f"{TITLES[rule.name]}: {choice_label(rule, now[rule.name], names)}", meaning(rule.name))
        for rule in menu.RULES
    ]
    return [*listed, ("Presets", "Sets all the rules of a region at once, or the standard game.")]


def _preset(rules: Rules, name: str, names: english.Names) -> tuple[str, str]:
    sets = differences(with_preset(rules, "standard"), with_preset(rules, name), names)
    return name.capitalize(), f"{'. '.join(sets) or 'No house rules'}."


def _selftest(panel: Panel) -> Question:
    assert panel.selftest
    asking, faults = panel.selftest.asking, len(panel.selftest.faults)
    if not asking:
        found = f"Faults found: {faults}. The pods name them." if faults else "All is well."
        return Question(None, "The self-test is over", f"{found} Any key goes back to play.", [])
    where, wanted = f"{SEAT_NAMES[asking['seat']]}’s pod", asking["for"]
    steps = {
        "look": f"Look at {where}: every light comes on, and then it names its seat.",
        "left": f"Press any key on the pod to the left of {where}, which is the next clockwise.",
    }
    step = steps.get(wanted, f"Press {wanted.upper().replace('5', ' 5')} on {where}.")
    return Question(None, "Self-test", f"{step} To stop, press the word “menu” on any pod.", [])
