import runpy
from pathlib import Path

import pytest

from tests.support import micropython


@pytest.mark.slow
def test_micropython_deals_and_plays_the_same_hands(capsys):
    script = Path(__file__).with_name("transcript.py")
    runpy.run_path(str(script))
    expected = capsys.readouterr().out.splitlines()
    assert len(expected) > 4000
    assert micropython.run(script).splitlines() == expected
