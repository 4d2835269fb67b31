import json
import os
import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from euchre import Game, Rules
from euchre.cardplay import PLAY, Hand
from sixfour.practice.advice import advise, is_close, same_in_effect
from sixfour.practice.player import guessing, search
from sixfour.practice.player.playing import play_out
from sixfour.practice.player.situation import Situation
from tests.engine.cardplay.deals import push, random_hands, stacked
from tests.host.practice.baseline import baseline
from tests.host.practice.matches import at_random, by_habit, duplicate, with_interval
from tests.support.tools import sample

ADVICE_ON_ONE_HAND = """
import json
from euchre import Game
from euchre.cardplay import Hand
from sixfour.practice.advice import advise
hand, given = Hand(Game(), 5), []
while not hand.is_over():
    given.append(advise(hand.view(hand.turn)))
    hand.push(given[-1].move)
print(json.dumps(given))
"""


def test_advice_is_legal_in_any_position_under_any_rules(monkeypatch):
    monkeypatch.setattr(search, "GUESSES", 2)
    monkeypatch.setattr(search, "BATCH", 2)
    for hand in random_hands(sample(40, 5000)):
        if not hand.is_over():
            move, reason = advise(hand.view(hand.turn))
            assert move in hand.legal_moves and reason


@pytest.mark.slow
def test_a_position_gets_the_same_advice_in_every_process(capsys):
    exec(ADVICE_ON_ONE_HAND, {})
    env = os.environ | {"PYTHONHASHSEED": "1"}
    elsewhere = subprocess.check_output([sys.executable, "-c", ADVICE_ON_ONE_HAND], env=env)
    assert json.loads(elsewhere) == json.loads(capsys.readouterr().out)


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(ValueError, match="not the turn of N"):
        advise(stacked().view("N"))


def test_a_reason_says_when_the_search_overruled_the_habit():
    overruled = 0
    for seed in range(3):
        hand = Hand(Game(), seed)
        while not hand.is_over():
            view = hand.view(hand.turn)
            move, reason = advise(view)
            habit = by_habit(view)
            assert (f"did better than {habit}" in reason) == (move != habit)
            overruled += move != habit
            hand.push(move)
    assert overruled


def test_a_hand_played_out_on_bits_follows_the_engine():
    """A trick that is played as given must go to the same side, and score the same."""
    compared = 0
    for hand in random_hands(sample(80, 5000)):
        if hand.phase == PLAY and len(hand.tricks) == 4 and not hand.trick:
            situation = Situation(hand.view(hand.turn))
            hands = {seat: situation.ranking.bits(hand.held[seat]) for seat in hand.players}
            tricks = play_out(situation.ranking, situation.contract, hands, situation.progress)
            expected = situation.contract.outcomes[tricks]
        elif hand.outcome:
            assert hand.outcome == expected
            compared += 1
    assert compared > 60


def test_guesses_fit_what_the_seat_has_seen():
    for hand in random_hands(sample(40, 1000)):
        if hand.phase != PLAY:
            continue
        view = hand.view(hand.turn)
        for guess in islice(guessing.guesses(Situation(view), Random(0)), 2):
            cards = [card for held in guess.values() for card in held]
            assert len(set(cards)) == len(cards) and not {*view.played(), *view.discards} & {*cards}
            assert {s: len(guess[s]) for s in guess} == {s: len(hand.held[s]) for s in hand.players}


def test_guesses_give_the_maker_trump_the_dealer_the_upcard_and_nobody_a_suit_shown_out_of():
    hand = stacked(
        E="AS KS 9D 10D 9C", S="JH JD AH AD KD", W="9S 10S QS QC KC", N="JS AC JC QD 10C"
    )
    push(hand, "pass, hearts, QD, AS, AH, 9S, JS, AD")
    some = list(islice(guessing.guesses(Situation(hand.view("W")), Random(0)), 200))
    trumps = {seat: sum(len({*g[seat]} & {*hand.trump.cards}) for g in some) / 200 for seat in "SE"}
    assert trumps["S"] > trumps["E"] + 0.4
    assert all("9H" in guess["N"] for guess in some)
    assert not [card for guess in some for card in guess["S"] if card.endswith("S")]


def test_bids_that_no_hand_fits_do_not_make_a_hint_slow():
    hand = stacked(Rules(two_suit=True), E="JH JD JC JS AS")
    push(hand, "pass, " * 7 + "clubs spades alone")
    made = sum(1 for _ in guessing.guesses(Situation(hand.view("E")), Random(0)))
    assert 0 < made < search.GUESSES


def test_touching_cards_are_the_same_in_effect():
    view = push(stacked(E="9S 10S QS JH AD"), "hearts, 9H").view("E")
    assert [same_in_effect(view, "9S", card) for card in ("10S", "QS", "AD")] == [
        True,
        False,
        False,
    ]


def test_one_suit_named_without_looking_is_the_same_as_another():
    view = stacked(Rules(benny=True), up="JOKER").view("N")
    assert same_in_effect(view, "spades", "clubs")
    assert not same_in_effect(view, "spades", "spades alone")


def test_a_choice_is_close_only_if_it_is_weighed_and_not_clearly_worse():
    view = push(stacked(N="JH JD AH 9S 9C"), "hearts").view("N")
    assert is_close(view, "9S", "9C") and not is_close(view, "9S", "JH")
    assert not is_close(stacked(E="JH JD AH KH AS").view("E"), "hearts alone", "hearts")


def test_its_habits_alone_beat_random_play():
    shares = [duplicate(by_habit, at_random(0), seed) for seed in range(8)]
    assert with_interval(shares)[0] >= 0.9


def test_duplicate_deals_give_equal_players_exactly_half():
    assert {duplicate(baseline, baseline, seed) for seed in range(3)} == {0.5}
