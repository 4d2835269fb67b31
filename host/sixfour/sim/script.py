"""Key scripts: presses written as text, so that a table bug can be reported and become a test."""

from euchre import RuleError
from euchre.rules import read_changes, write_changes
from scorekeeper.wiring import KEYS
from sixfour.errors import UserError
from sixfour.seats import read_seat
from sixfour.sim.table import HOLD_MS, TAP_MS, Table

DEFAULT_PAUSE_MS = 30_000
FINAL_PAUSE_MS = 10_000
LONGEST_PAUSE_S = 30 * 86_400
MOST_STEPS = 10_000

_KEY_SPELLINGS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}


class Step:
    """After a pause, one of: a key, a change of rules, a power cycle."""

    def __init__(self, pause_ms: int) -> None:
        self.pause_ms = pause_ms
        self.line = 0
        self.press: tuple[str, str, bool] | None = None
        self.rules: str | None = None


def parse(text: str) -> list[Step]:
    steps = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n")):
        words = line.split("#")[0].lower().split()
        try:
            if words:
                steps.append(_parse_step(words))
                steps[-1].line = number + 1
            if len(steps) > MOST_STEPS:
                raise UserError(f"a script has at most {MOST_STEPS} steps")
        except (UserError, RuleError) as error:
            raise UserError(f"line {number + 1}: {str(error)[:400]}")
    return steps


def play(table: Table, steps: list[Step]) -> dict[str, object]:
    """Play the steps, and return the device's status with what its pods show."""
    for step in steps:
        if step.press and step.press[0] not in table.seats:
            raise UserError(
                f"line {step.line}: this layout has no pod at {step.press[0]};"
                f" its pods are at {', '.join(table.seats)}"
            )
    for step in steps:
        table.wait(step.pause_ms)
        if step.press:
            seat, key, hold = step.press
            table.set_key(seat, key, True)
            table.wait(HOLD_MS if hold else TAP_MS)
            table.set_key(seat, key, False)
        else:
            table.run(30)  # a key that was just released acts first
            if step.rules is None:
                table.power_cycle()
            elif refusal := table.ask("rules", set=step.rules).get("error"):
                raise UserError(f"line {step.line}: {refusal}")
    table.wait(FINAL_PAUSE_MS)
    result: dict[str, object] = dict(table.ask("status"))
    result["pods"] = table.pods()
    return result


def parse_press(words: list[str]) -> tuple[str, str, bool]:
    """The seat, the key and whether it is held, from words such as `S hold all5`."""
    seat = read_seat(words[0])
    hold = len(words) > 1 and words[1].strip().lower() == "hold"
    key = " ".join(words[2 if hold else 1 :])
    if not key:
        raise UserError(f"a seat needs a key after it; choose from {', '.join(KEYS)}")
    return seat, _parse_key(key), hold


def _parse_key(word: str) -> str:
    key = "".join(word.lower().split()).replace("-", "").replace("_", "")
    key = _KEY_SPELLINGS.get(key, key)
    if key not in KEYS:
        raise UserError(f"'{word}' is not a key; choose from {', '.join(KEYS)}")
    return key


def _parse_step(words: list[str]) -> Step:
    step = Step(_parse_pause(words.pop(0)) if words[0][0] == "+" else DEFAULT_PAUSE_MS)
    if not words:
        raise UserError("a pause needs a step after it, such as '+1 E alone'")
    if words[0] == "rules":
        step.rules = _parse_rules(" ".join(words[1:]))
    elif "-".join(words) != "power-cycle":
        step.press = parse_press(words)
    return step


def _parse_pause(word: str) -> int:
    whole, _, fraction = word[1:].partition(".")
    digits = whole + fraction
    if not digits or digits.strip("0123456789"):
        raise UserError(f"'{word}' is not a pause; write seconds, such as +1 or +0.2")
    if len(whole) > 12 or int(whole or "0") > LONGEST_PAUSE_S:
        raise UserError(f"a pause is at most {LONGEST_PAUSE_S} seconds")
    return int(whole or "0") * 1000 + int((fraction + "000")[:3])


def _parse_rules(text: str) -> str:
    if not text:
        raise UserError("rules needs NAME=VALUE after it")
    return write_changes(read_changes(text))
