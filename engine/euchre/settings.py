"""The kinds of value that a house rule can take, and how each is typed."""

from euchre.errors import RuleError
from euchre.seats import ALL_SEATS

ON_OFF = (False, True)
SEATINGS = ("NESW", "NES", "NEW", "NSW", "ESW", "NS", "EW", "NE", "NW", "ES", "SW")


def value_text(value: object) -> str:
    """A setting's value as people type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


class Setting:
    """One house rule.

    Snapshots hold the rules that differ from their `default`, which therefore never changes.
    `since` is the first stored format whose readers know the rule. In formats 1 and 2 a letter,
    `code`, stands for it; a later rule has no code, and is stored by its name. `label` is its name
    in seven segments; a rule that only the cards can enforce has none.
    """

    def __init__(
        self,
        name: str,
        code: str | None,
        default: int | str,
        choices: range | tuple[int | str, ...],
        label: str | None,
        since: int = 1,
    ) -> None:
        self.name = name
        self.code = code
        self.default = default
        self.choices = choices
        self.label = label
        self.since = since

    def pack(self, value: int | str) -> str:
        """The rule and its value, as one word of a snapshot."""
        return (self.code or self.name + "=") + value_text(value)

    def describe_choices(self) -> str:
        if isinstance(self.choices, range):
            return f"{self.choices[0]} to {self.choices[-1]}"
        if self.choices is SEATINGS:
            return "two to four of N, E, S and W"
        return ", ".join([value_text(choice) for choice in self.choices])

    def parse(self, value: object) -> int | str:
        """The choice that `value` is, or spells."""
        if isinstance(value, (int, str)) and type(value) is type(self.default):  # noqa: SIM102
            if value in self.choices:
                return value
        text = value_text(value).strip().lower().replace("-", "_")
        if self.choices is ON_OFF:
            if text in ("on", "true", "yes", "1"):
                return True
            if text in ("off", "false", "no", "0"):
                return False
        elif self.choices is SEATINGS:
            typed = text.upper().replace(",", "")
            seats = "".join([seat for seat in ALL_SEATS if seat in typed])
            if len(seats) == len(typed) > 1:
                return seats
        elif isinstance(self.choices, range):
            if 0 < len(text) < 5 and not text.strip("0123456789") and int(text) in self.choices:
                return int(text)
        else:
            for choice in self.choices:
                if text == str(choice):
                    return choice
        raise RuleError(
            f"{self.name} cannot be '{value_text(value)}'; choose from {self.describe_choices()}"
        )
