import re

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support.recorded")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_ignore_collect(collection_path, config):
    """The quick tests do not import a module that is all slow, since its tools may be missing."""
    if config.option.markexpr == "not slow" and collection_path.match("test_*.py"):
        source = collection_path.read_text(encoding="utf-8")
        return bool(re.search(r"^pytestmark = .*mark\.slow", source, re.MULTILINE)) or None
    return None


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own history or simulated flash."""
    folder = tmp_path / "data"
    monkeypatch.setenv("SIXFOUR_HOME", str(folder))
    return folder


@pytest.fixture
def transcript(request, tmp_path, monkeypatch, capsysbinary):
    """Call `run` for each command, and then `check`. The file is in `recorded/` beside the test."""
    from tests.support.recorded import Transcript

    name = request.node.name.removeprefix("test_")
    file = request.path.with_name("recorded") / f"{name}.txt"
    made = Transcript(file, monkeypatch, capsysbinary)
    made.mask(re.escape(str(tmp_path)), "TMP")
    return made
