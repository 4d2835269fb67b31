import pytest

from sixfour.history import Database
from tests.host.party.hall import Hall
from tests.host.party.nights import Organiser, hasty_charts  # noqa: F401


@pytest.fixture
def db(data_folder):
    with Database() as it:
        yield it


@pytest.fixture
def new_night(db, hasty_charts):  # noqa: F811
    return lambda players, **settings: Organiser.open(db, players, **settings)


@pytest.fixture
def hall(running):
    return Hall(running)


@pytest.fixture
def device(hall):
    """In round 1, at 0-0."""
    it = hall.add_device()
    hall.start(1)
    return it
