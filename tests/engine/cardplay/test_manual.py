import doctest
import re

import pytest

import euchre
import euchre.cardplay
from euchre.meanings import MEANINGS
from euchre.presets import PRESETS
from euchre.settings import value_text
from tests.support.micropython import ROOT


def test_the_table_of_settings_is_the_engines():
    rows = [
        f"| `{each.name}` | {value_text(each.default)} | {each.describe_choices()} "
        f"| {'' if each.label else 'Cards only. '}{MEANINGS[each.name]} |"
        for each in euchre.SETTINGS
    ]
    table = "\n".join(["| setting | default | values | meaning |", "|---|---|---|---|", *rows])
    page = (ROOT / "docs/playing/rules.md").read_text(encoding="utf-8")
    assert f"\n\n{table}\n\n" in page, f"docs/playing/rules.md should have this table:\n{table}"


def test_the_table_of_presets_is_the_engines():
    page = (ROOT / "docs/playing/rules.md").read_text(encoding="utf-8")
    for name, _, sets in PRESETS:
        assert f"| `{name}` | {f'`{sets}`' if sets else 'nothing'} |" in page


@pytest.mark.parametrize("name", ["programming/engine.md", "playing/practice.md"])
def test_the_examples_run(name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, name, "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 5 and not failed


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs/programming/engine.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", page.replace("```", "`")))))
    hand = euchre.cardplay.Hand(euchre.Game())
    public = {name for name in dir(euchre) if name[0].isupper()} | set(euchre.cardplay.__all__)
    event = euchre.apply(euchre.Game(), "pass")
    for each in (event, event.entry, hand, hand.game, hand.rules, hand.trump, hand.view("N")):
        public |= {name for name in dir(each) if name[0] != "_"}
    settings = {setting.name for setting in euchre.SETTINGS}
    assert public - named - settings - {"TYPE_CHECKING"} == set()
