import pytest

from euchre.cardplay import ALONE, Trump
from tests.engine.cardplay.openspiel import compare
from tests.support.tools import sample

pytestmark = pytest.mark.slow  # `make test` does not install OpenSpiel


def test_random_hands_agree_on_legal_moves_trick_winners_and_points():
    endings, lone_defences = set(), set()
    for seed in range(sample(4000, 100_000)):
        hand = compare(seed)
        endings.add(hand.outcome and (hand.outcome.kind, hand.outcome.points))
        if hand.outcome and ALONE in [move for _, move in hand.bids]:
            lone_defences.add((hand.alone, hand.outcome.kind))
    assert lone_defences >= {(False, "made"), (False, "march"), (False, "euchre"), (True, "euchre")}
    every_ending = {
        None,
        ("made", 1),
        ("march", 2),
        ("lone march", 4),
        ("euchre", 2),
        ("euchre", 4),
    }
    assert endings == every_ending


def test_the_comparison_notices_a_broken_rule(monkeypatch):
    monkeypatch.setattr(
        Trump, "beats", lambda self, card, best: self.power(card) > self.power(best)
    )
    with pytest.raises(AssertionError):
        for seed in range(20):
            compare(seed)
