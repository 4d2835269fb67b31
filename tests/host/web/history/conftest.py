import pytest

from sixfour.history import Database
from tests.host.history.conftest import desk, sync  # noqa: F401
from tests.host.web.running import LAPTOP
from tests.support.hub import HubThread


@pytest.fixture
def db(data_folder):
    with Database() as opened:
        yield opened


@pytest.fixture
def hub(data_folder):
    with HubThread(data_folder, view=True) as running:
        yield running


@pytest.fixture
def visit(browser, hub):
    """Opens a page, which must throw no error."""
    pages, errors = [], []

    def open_page(path, window=LAPTOP, site=None, **options):
        page = browser.new_page(viewport=window, reduced_motion="reduce", locale="en-GB", **options)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((site or hub.url) + path)
        page.get_by_role("link", name="Statistics").wait_for()
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
