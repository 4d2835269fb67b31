"""Who sits out."""

from collections import Counter
from collections.abc import Sequence

from sixfour.party.charts.chart import Round
from sixfour.party.charts.seeded_random import SeededRandom


def choose_byes(
    players: Sequence[int], count: int, before: Sequence[Round], rng: SeededRandom
) -> list[int]:
    """Those with the fewest byes, so that byes are even whenever the night ends or is replanned.

    Whoever did not play in the last round, for a bye or by coming late, plays in this one.
    """
    byes = Counter(player for each in before for player in each.byes)
    just_played = set(before[-1].seated() if before else players)
    queue = sorted(rng.shuffled(players), key=lambda each: (each not in just_played, byes[each]))
    return queue[:count]
