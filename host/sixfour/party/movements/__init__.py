"""How players move between rounds. To add a movement, write its class and list it here."""

from typing import Protocol

from sixfour.party.charts import Round
from sixfour.party.facts import MovementName
from sixfour.party.movements.chart import Chart
from sixfour.party.movements.winners_up import NOT_KNOWN, WinnersUp
from sixfour.party.night import Night

__all__ = ["NOT_KNOWN", "Movement", "awaits_place", "of"]


class Movement(Protocol):
    def replan(self, night: Night, afresh: bool = False) -> None:
        """Record a plan that suits the night's players and choices, if the stored one does not.

        Unless it is `afresh`, the plan keeps as many seats as it can.
        """

    def rounds_to_come(self, night: Night) -> tuple[Round, ...]:
        """As far as they are known. A seat that waits for a result holds `NOT_KNOWN`."""

    def notices(self, night: Night) -> list[str]:
        """What the organiser should know of the rounds to come."""


_MOVEMENTS: dict[MovementName, Movement] = {"chart": Chart(), "winners-up": WinnersUp()}


def awaits_place(night: Night, seating: Round, player: int) -> bool:
    """Whether a player who has neither a seat nor a bye will get one when more results are in."""
    return NOT_KNOWN in seating.seated() and player in night.chart_spec().players


def of(night: Night) -> Movement:
    return _MOVEMENTS[night.settings.movement]
