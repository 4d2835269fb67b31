"""The organiser's choices, as they are typed and as they are read back."""

from euchre import Rules
from euchre.presets import with_preset
from euchre.rules import read_changes
from sixfour.errors import UserError
from sixfour.party.charts import MOST_ROUNDS
from sixfour.party.facts import Settings

MOST_MINUTES = 240
MOST_POINTS = 99  # for a bye, a loner's bonus or a penalty


def check_settings(settings: Settings) -> Settings:
    for name, value, least, most in (
        ("the number of rounds", settings.rounds, 1, MOST_ROUNDS),
        ("the clock's minutes", settings.minutes, 0, MOST_MINUTES),
        ("a bye's points", settings.bye_points or 0, 0, MOST_POINTS),
        ("a loner's bonus", settings.loner_bonus, 0, MOST_POINTS),
        ("the seed", settings.seed, 0, 2**53),
    ):
        if not least <= value <= most:
            raise UserError(f"{name} must be {least} to {most}, not {value}")
    if not Rules().amend(settings.rules).allows_loners():
        raise UserError("every table of a night has four seats")
    return settings


def amend_rules(rules: str, changes: str, preset: str | None = None) -> str:
    """A preset leaves the length of a round alone. A target makes a round a game to it."""
    amended = Rules().amend(rules)
    if preset:
        amended = with_preset(amended, preset).replace(hands_per_game=amended.hands_per_game)
    if "points_to_win" in read_changes(changes):
        amended = amended.replace(hands_per_game=0)
    return str(amended.amend(changes))


def read_number(typed: str, what: str) -> int:
    digits = typed.strip()
    if not (digits.isdecimal() and len(digits) < 17):
        raise UserError(f"{what} must be a whole number, not '{digits[:20]}'")
    return int(digits)


def read_bye_points(typed: str) -> int | None:
    if typed.strip().lower() in ("average", "avg", ""):
        return None
    return read_number(typed, "a bye's points, unless they are 'average',")


def natural_length(players: int) -> int:
    """The rounds in which each fixed pair meets every other once."""
    teams = players // 2
    return max(1, min(teams if teams % 2 else teams - 1, MOST_ROUNDS))


def describe(settings: Settings) -> str:
    """How the night is played and scored, for those who play it."""
    rules = Rules().amend(settings.rules)
    length = (
        f"{rules.hands_per_game} hands"
        if rules.hands_per_game
        else f"a game to {rules.points_to_win}"
    )
    clock = f", or {settings.minutes} minutes if that is sooner" if settings.minutes else ""
    bye = "your own average" if settings.bye_points is None else settings.bye_points
    sentences = [f"A round is {length}{clock}.", f"A bye scores {bye}."]
    if settings.loner_bonus:
        sentences.append(f"A loner who takes all five gets {settings.loner_bonus} extra.")
    if settings.movement == "winners-up":
        sentences.append("Winners move up, and table 1's losers go to the last table.")
    if settings.rank_by == "wins":
        sentences.append(f"Places go by wins, then points{', then loners' * settings.break_ties}.")
    elif settings.break_ties:
        sentences.append("Ties go to most rounds won, then most loners.")
    return " ".join(sentences)
