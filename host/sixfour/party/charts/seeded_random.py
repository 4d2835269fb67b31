"""Random numbers that are the same on every computer."""

import random
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """Python promises to keep only `random()` the same for a seed, so nothing else is used."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
