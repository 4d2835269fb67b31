"""What a hand is worth, and when a game is over."""

from euchre.errors import NotationError
from euchre.rules import Rules

MADE = "made"
MARCH = "march"
LONE_MARCH = "lone march"
EUCHRE = "euchre"
RENEGE = "renege"
UNCALLED = "uncalled"  # a result entered with no maker

TIE = "tie"


class Outcome:
    """How a hand ended: each of `sides` scored `points`."""

    def __init__(self, kind: str, points: int, sides: tuple[str, ...]) -> None:
        self.kind = kind
        self.points = points
        self.sides = sides

    def __repr__(self) -> str:
        return f"Outcome({self.kind!r}, points={self.points}, sides={self.sides!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and repr(self) == repr(other)


class Total:
    """What a game's hands and adjustments add up to. A fix's entry carries one, as text."""

    hands_played = 0
    scored_last: tuple[str, ...] = ()
    winner: str | None = None
    slam = False

    def __init__(self, scores: dict[str, int]) -> None:
        self.scores = scores

    def pack(self, sides: tuple[str, ...]) -> str:
        """The scores, the hands, who scored last and any winner: `10-0 3 NS =NS!` is a slam."""
        scores = "-".join([str(self.scores[side]) for side in sides])
        text = f"{scores} {self.hands_played} {''.join(self.scored_last) or '-'}"
        return text + " =" + self.winner + "!" * self.slam if self.winner else text

    @classmethod
    def unpack(cls, text: str, sides: tuple[str, ...]) -> "Total":
        words, _, winner = text.partition(" =")
        try:
            scores, hands, scored_last = words.split(" ")
            numbers = [read_count(score) for score in scores.split("-")]
            total = cls({side: numbers[index] for index, side in enumerate(sides)})
            total.hands_played = read_count(hands)
        except (ValueError, IndexError):
            raise NotationError(f"{text!r} is not a total")
        total.scored_last = tuple([side for side in sides if side in scored_last])
        total.winner, total.slam = winner.rstrip("!") or None, winner.endswith("!")
        if total.winner not in sides + (TIE, None) or total.pack(sides) != text:
            raise NotationError(f"{text!r} is not a total")
        return total


def read_count(text: str) -> int:
    if not text.isdigit():
        raise NotationError(text)
    return int(text)


def makers_score(rules: Rules, all_five: bool, alone: bool) -> tuple[str, int]:
    if not all_five:
        return MADE, 1
    if alone:
        return LONE_MARCH, 4
    return MARCH, rules.cutthroat_march_points if rules.is_cutthroat() else 2


def euchre_points(rules: Rules, all_five: bool, alone: bool, lone_defence: bool) -> int:
    """Where several rules price a euchre, the highest counts."""
    points = rules.cutthroat_euchre_points if rules.is_cutthroat() else 2
    if alone:
        points = max(points, rules.euchred_loner_points)
    if (lone_defence and rules.allows_lone_defence(alone)) or (all_five and rules.super_euchre):
        points = max(points, 4)
    return points


def uncalled_points(all_five: bool) -> int:
    return 2 if all_five else 1


def renege_points(lone_hand: bool) -> int:
    return 4 if lone_hand else 2


def is_slam(rules: Rules, scores: dict[str, int], winner: str) -> bool:
    return rules.slams and sum(scores.values()) == scores[winner]


def lap_points(rules: Rules, winning_score: int) -> int:
    """What the winner starts the next game with. It is never enough to have won that too."""
    if not rules.laps or rules.hands_per_game:
        return 0
    return max(0, min(winning_score - rules.points_to_win, rules.points_to_win - 1))


def judge(rules: Rules, scores: dict[str, int], hands_played: int) -> tuple[str | None, bool]:
    """The winner, as `find_winner` gives it, and whether the win is a slam."""
    winner = find_winner(rules, scores, hands_played)
    return winner, winner in scores and is_slam(rules, scores, winner)


def find_winner(rules: Rules, scores: dict[str, int], hands_played: int) -> str | None:
    """The side that has won, `TIE`, or None while the game goes on."""
    second, best = sorted(scores.values())[-2:]
    if rules.hands_per_game:
        if hands_played < rules.hands_per_game:
            return None
    elif best < rules.points_to_win or best - second < (2 if rules.win_by_two else 1):
        return None
    return TIE if best == second else max(scores, key=lambda side: scores[side])
