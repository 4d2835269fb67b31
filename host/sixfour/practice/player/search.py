"""Looks for a move that does clearly better than the habit, over many guesses at the cards."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from sixfour.practice.player.guessing import guesses
from sixfour.practice.player.situation import Situation
from sixfour.practice.player.trials import try_moves

# The search is limited by a count and not a clock, so that a position always gets the same answer.
GUESSES = 240
BATCH = 16
NEGLIGIBLE = 0.015  # a difference in points
# In standard errors:
TO_DROP = 1.2
TO_PREFER = 1.6
TO_STOP = 3.0
TO_CONDEMN = 2.0


class Gain:
    """By how much a move has beaten the habit, on the same guesses."""

    def __init__(self) -> None:
        self._count, self._sum = 0, 0.0
        self._squares = 1.0  # a few equal results do not prove two moves equal

    def add(self, points: float) -> None:
        self._count += 1
        self._sum += points
        self._squares += points * points

    def bound(self, errors: float) -> float:
        """The gain in points, that many standard errors from its mean."""
        mean = self._sum / self._count
        error: float = ((self._squares / self._count - mean * mean) / self._count) ** 0.5
        return mean + errors * error


def best_move(situation: Situation, habit: str, others: list[str]) -> str:
    gains = {move: Gain() for move in others}
    for _ in _batches(situation, habit, gains):
        for move in [move for move, gain in gains.items() if gain.bound(TO_DROP) < NEGLIGIBLE]:
            del gains[move]
        if len(gains) < 2 and all(gain.bound(-TO_STOP) > NEGLIGIBLE for gain in gains.values()):
            break
    bounds = {habit: NEGLIGIBLE} | {move: gain.bound(-TO_PREFER) for move, gain in gains.items()}
    return max(bounds, key=bounds.__getitem__)


def clearly_worse(situation: Situation, best: str, others: list[str]) -> list[str]:
    """Those of `others` that do worse than `best` beyond much doubt."""
    gains = {move: Gain() for move in others}
    for _ in _batches(situation, best, gains):
        pass
    return [move for move, gain in gains.items() if gain.bound(TO_CONDEMN) < -NEGLIGIBLE]


def _batches(situation: Situation, base: str, gains: dict[str, Gain]) -> Iterator[None]:
    """Adds to each of `gains`, and pauses after every batch so that some can be dropped."""
    view = situation.view
    supply = guesses(situation, Random(f"{view!r} {view.played()}"))
    for _ in range(GUESSES // BATCH):
        for guess in islice(supply, BATCH):
            usual, *values = try_moves(situation, guess, [base, *gains])
            for gain, value in zip(gains.values(), values, strict=True):
                gain.add(value - usual)
        yield
