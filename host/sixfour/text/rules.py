"""The house rules in words. Each rule's own title and sentence are in `euchre.meanings`."""

from euchre import SETTINGS, Game, Rules
from euchre.meanings import MEANINGS, WORDINGS
from euchre.scoring import find_winner
from euchre.settings import SEATINGS, Setting, value_text
from sixfour.text.english import Names, player, plural, side

TITLES = {name: wording.title for name, wording in WORDINGS.items()}
GROUPS = {
    group: [name for name, each in WORDINGS.items() if each.group == group]
    for group in dict.fromkeys(wording.group for wording in WORDINGS.values())
}


def meaning(name: str) -> str:
    return _spelled_out(MEANINGS[name])


def choice_label(setting: Setting, value: int | str, names: Names) -> str:
    if setting.choices is not SEATINGS:
        return _spelled_out(value_text(value))
    if value == setting.default:
        return "All four"
    return ", ".join(player(seat, names) for seat in str(value))


def rule_labels(rules: Rules) -> list[str]:
    """The house rules that are on, in a few words each, for a scoreboard."""
    changed = rules.house_rules()
    if rules.hands_per_game:  # then no score ends the game
        changed.pop("points_to_win", None)
        changed.pop("win_by_two", None)
    if "seats" in changed:
        changed["seats"] = len(rules.seats)
    return [_label(name, value) for name, value in changed.items()]


def differences(old: Rules, new: Rules, names: Names) -> list[str]:
    """Each of the new rules that differs: "Goal: 11"."""
    return [
        f"{TITLES[each.name]}: {choice_label(each, now, names)}"
        for each, _, now in _changes(old, new)
    ]


def rule_changes(old: Rules, new: Rules) -> list[str]:
    """A line for each setting that differs, under the name that is typed for it."""
    return [
        f"{each.name} is now {value_text(now)}; it was {value_text(was)}."
        for each, was, now in _changes(old, new)
    ]


def consequences(game: Game, new: Rules, names: Names) -> list[str]:
    """What changing to `new` does to the game on the table, where that could surprise."""
    old = game.rules
    if new.seats != old.seats:
        lost = " The score so far is cleared, for good." if game.in_progress() else ""
        return ["Changing the seats starts a new game." + lost]
    would_win = find_winner(new, game.scores, game.hands_played)
    if game.winner:
        return [] if would_win else ["The game that has just ended stays ended."]
    if not would_win or would_win == find_winner(old, game.scores, game.hands_played):
        return []
    if new.hands_per_game:
        reached, unless = f"This game has already had {plural(game.hands_played, 'hand')}", ""
    else:
        has = "have" if len(would_win) > 1 else "has"
        reached = f"{side(would_win, names)} already {has} {game.scores[would_win]}"
        unless = f", unless {'the lead is then under two' if new.win_by_two else 'it is a tie'}"
    return [f"{reached}. The game ends at the next score, and the higher total wins{unless}."]


def _changes(old: Rules, new: Rules) -> list[tuple[Setting, int | str, int | str]]:
    was, now = old.as_dict(), new.as_dict()
    return [(s, was[s.name], now[s.name]) for s in SETTINGS if now[s.name] != was[s.name]]


def _label(name: str, value: int | str) -> str:
    if (name, value) == ("hands_per_game", 1):
        return "One hand a game"
    label = WORDINGS[name].label
    return label.format(value) if isinstance(label, str) else label[str(value)]


def _spelled_out(text: str) -> str:
    """`dealers_left` as a player would write it."""
    return text.replace("dealers_", "dealer’s ").replace("loners_", "loner’s ").replace("_", " ")
