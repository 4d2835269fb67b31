import pytest

from tests.host.web.browsing import visitor
from tests.host.web.running import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    with visitor(browser) as opens:
        yield opens
