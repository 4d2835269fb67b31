import pytest

from sixfour import layouts
from sixfour.sim.board import Clock
from sixfour.sim.circuit import Circuit


@pytest.fixture
def buttons():
    """The circuit of the `buttons` layout, with no firmware running."""
    return Circuit(layouts.load("buttons").as_dict(), Clock())
