import pytest

from tests.hardware.reading import BOARD, Board


@pytest.fixture(scope="session")
def board():
    return Board(BOARD.read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def face():
    from tests.hardware.solids import pod_face  # the quick tests have no CAD libraries

    return pod_face()


@pytest.fixture(scope="session")
def base():
    from tests.hardware.solids import pod_base

    return pod_base()
