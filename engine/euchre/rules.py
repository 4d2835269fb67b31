"""The house rules. Each is one row here, and one sentence in `meanings`."""

from euchre.errors import RuleError
from euchre.settings import ON_OFF, SEATINGS, Setting, value_text

SETTINGS = (
    Setting("points_to_win", "p", 10, range(1, 51), "GoAL"),
    Setting("win_by_two", "w", False, ON_OFF, "bY 2"),
    Setting("hands_per_game", "h", 0, range(100), "HAndS"),
    Setting("stick_the_dealer", "k", False, ON_OFF, "StIC"),
    Setting("same_dealer_after", "r", 0, range(10), "rEdEAL"),
    Setting("defend_alone", "d", False, ON_OFF, "dEF"),
    Setting("super_euchre", "u", False, ON_OFF, "SUP"),
    Setting("euchred_loner_points", "l", 2, range(2, 5), "LonEr"),
    Setting("seats", "s", "NESW", SEATINGS, "SEAtS"),
    Setting("three_handed", "t", "cutthroat", ("cutthroat", "sit_out"), "trIo"),
    Setting("cutthroat_march_points", "m", 3, range(1, 7), "CutALL"),
    Setting("cutthroat_euchre_points", "e", 2, range(1, 5), "CutEUC"),
    Setting("two_suit", "x", False, ON_OFF, "dUAL"),
    Setting("canadian_loner", "c", "off", ("off", "call_card", "order_alone"), None),
    Setting("farmers_hand", "f", False, ON_OFF, None),
    Setting("no_trump", "n", False, ON_OFF, "notr", since=2),
    Setting("defend_any", "a", False, ON_OFF, "dAnY", since=2),
    Setting("loner_lead", "o", "dealers_left", ("dealers_left", "loners_left"), "LEAd", since=2),
    Setting("laps", "g", False, ON_OFF, "LAPS", since=2),
    Setting("slams", "z", False, ON_OFF, "SHut", since=2),
    Setting("benny", "b", False, ON_OFF, None, since=2),
    Setting("deck", "q", 24, (24, 28, 32), None, since=2),
    Setting("partners_best", "i", False, ON_OFF, None, since=2),
    Setting("going_under", "v", False, ON_OFF, None, since=2),
    Setting("ace_no_face", "y", False, ON_OFF, None, since=2),
)
_BY_NAME = {setting.name: setting for setting in SETTINGS}


def find_setting(name: str) -> Setting:
    setting = _BY_NAME.get(name) or _BY_NAME.get(name.strip().lower().replace("-", "_"))
    if setting:
        return setting
    names = ", ".join([setting.name for setting in SETTINGS])
    raise RuleError(f"there is no rule '{name}'; choose from {names}")


def read_changes(text: str) -> dict[str, int | str]:
    """The names and values in `"points_to_win=11 stick_the_dealer=on"`, each checked."""
    values = {}
    for word in "=".join([part.strip() for part in text.split("=")]).split():
        name, equals, value = word.partition("=")
        setting = find_setting(name)
        if not equals:
            raise RuleError(f"write {setting.name}=VALUE; choose from {setting.describe_choices()}")
        values[setting.name] = setting.parse(value)
    return values


def write_changes(values: dict[str, int | str]) -> str:
    """The one spelling of these changes."""
    names = [setting.name for setting in SETTINGS if setting.name in values]
    return " ".join([name + "=" + value_text(values[name]) for name in names])


class Rules:
    """A value for every setting: `Rules(points_to_win=11)`. `replace` gives a changed copy."""

    points_to_win: int
    win_by_two: bool
    hands_per_game: int
    stick_the_dealer: bool
    same_dealer_after: int
    defend_alone: bool
    super_euchre: bool
    euchred_loner_points: int
    seats: str
    three_handed: str
    cutthroat_march_points: int
    cutthroat_euchre_points: int
    two_suit: bool
    canadian_loner: str
    farmers_hand: bool
    no_trump: bool
    defend_any: bool
    loner_lead: str
    laps: bool
    slams: bool
    benny: bool
    deck: int
    partners_best: bool
    going_under: bool
    ace_no_face: bool

    _packed = ""  # kept up to date, since every snapshot starts with it

    def __init__(self, **values: object) -> None:
        self._set(values)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("_"):
            object.__setattr__(self, name, value)
        else:
            self._set({name: value})

    def replace(self, **values: object) -> "Rules":
        """These rules with some values changed."""
        merged: dict[str, object] = dict(self.house_rules())
        for name, value in values.items():
            merged[find_setting(name).name] = value
        return Rules(**merged)

    def amend(self, text: str) -> "Rules":
        """These rules changed as typed: `"points_to_win=11 stick_the_dealer=on"`."""
        return self.replace(**read_changes(text))

    def house_rules(self) -> dict[str, int | str]:
        """The values that differ from the standard game's."""
        return {setting.name: getattr(self, setting.name) for setting in self._changed()}

    def as_dict(self) -> dict[str, int | str]:
        return {setting.name: getattr(self, setting.name) for setting in SETTINGS}

    def is_cutthroat(self) -> bool:
        return len(self.seats) == 3 and self.three_handed == "cutthroat"

    def allows_loners(self) -> bool:
        return len(self.seats) == 4

    def allows_lone_defence(self, maker_is_alone: bool) -> bool:
        return self.allows_loners() and (self.defend_any or (self.defend_alone and maker_is_alone))

    def _set(self, values: dict[str, object]) -> None:
        for name, value in values.items():
            setting = find_setting(name)
            object.__setattr__(self, setting.name, setting.parse(value))
        if values:
            self._packed = self._pack()

    def _changed(self) -> list[Setting]:
        return [setting for setting in SETTINGS if getattr(self, setting.name) != setting.default]

    def _pack(self) -> str:
        """The house rules in a few bytes, for snapshots."""
        return " ".join([each.pack(getattr(self, each.name)) for each in self._changed()])

    @classmethod
    def _unpack(cls, packed: str) -> "Rules":
        names = {setting.code: setting.name for setting in SETTINGS} if packed else {}
        values = {}
        for word in packed.split():
            name, value = word.split("=") if "=" in word else (names[word[0]], word[1:])
            values[name] = value
        return cls(**values)

    def __str__(self) -> str:
        """The house rules, in the form that `amend` reads."""
        return write_changes(self.house_rules())

    def __repr__(self) -> str:
        return f"<Rules {str(self) or 'standard'}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._packed == other._packed


for _setting in SETTINGS:  # on the class, so that each `Rules` holds only what it changes
    setattr(Rules, _setting.name, _setting.default)
