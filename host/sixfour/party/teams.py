"""Fixed partners: who founded each team, and who plays for it as people come and go."""

from collections.abc import Sequence

from sixfour.party.charts.chart import Pair


class Teams:
    """A team is known by its founders. A substitute keeps a place until its founder is back."""

    def __init__(self) -> None:
        self.playing: dict[Pair, Pair] = {}  # the two who now play for each team that has two
        self._places: dict[Pair, list[int | None]] = {}

    @property
    def founded(self) -> list[Pair]:
        return list(self._places)

    def regroup(self, present: Sequence[int]) -> None:
        """`present` is in order of joining, which is the order in which singles are paired."""
        here = set(present)
        for team, places in self._places.items():
            places[:] = [
                founder if founder in here else holder if holder in here else None
                for founder, holder in zip(team, places, strict=True)
            ]
        placed = {player for places in self._places.values() for player in places}
        singles = [player for player in present if player not in placed]
        for places in self._places.values():
            if singles and places.count(None) == 1:
                places[places.index(None)] = singles.pop(0)
        for one, other in zip(singles[::2], singles[1::2], strict=False):
            self._places[one, other] = [one, other]
        self.playing = self._lineups()

    def _lineups(self) -> dict[Pair, Pair]:
        """Two players whose partners have both left play for the first one's team."""
        lineups: dict[Pair, Pair] = {}
        short: Pair | None = None
        for team, (one, other) in self._places.items():
            if one and other:
                lineups[team] = one, other
            elif lone := one or other:
                if short:
                    first, second = self._places[short]
                    lineups[short] = first or lone, second or lone
                short = None if short else team
        return lineups
