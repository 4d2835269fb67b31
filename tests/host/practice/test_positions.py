"""Positions with a known sound move, and then the kinds of mistake that they stand for."""

from random import Random

import pytest

from euchre import Game, Rules
from euchre.cardplay import BID, DECK, PLAY, Hand, Trump, rank_of
from sixfour.practice.advice import advise
from sixfour.practice.player.choosing import candidates
from sixfour.practice.player.situation import Situation
from tests.engine.cardplay.deals import push, stacked
from tests.host.practice.matches import by_habit
from tests.support.tools import sample

PASSES = "pass, pass, pass, pass"
TOP_HEARTS = "JH JD AH KH AS"
JUNK = "9S 10S 9D 10D QC"
TRICK = {"E": "AS 9S 9D 10D QD", "S": "10S KS AD KD JS", "W": "AH KH 9C 10C QC"}

# North deals, so East is in first seat.
CLUB_PLAYERS_POSITIONS = {
    "lead trump to a partner who called": (
        {"E": "JH QH 9H QC JC", "up": "9S"},
        PASSES + ", pass, pass, diamonds",
        "JH",
        "partner who called",
    ),
    "pick up the right bower": (
        {"N": "AS JH 10H 9D 9C", "up": "JS"},
        "pass, pass, pass",
        "spades",
        "2 trumps (the right bower)",
    ),
    "no loner into the right bower": (
        {"E": "JC AS KS QS AH", "up": "JS"},
        "",
        "spades",
        "the dealer gains the highest trump",
    ),
    "a loner runs trumps first": (
        {"E": "JH JD AH KH 10S", "S": "QH 10H AC KC QC", "N": "AS KS AD KD QD"},
        "hearts alone, QD, JH, 10H, 9H, JD, QH, KD",
        "AH KH",
        "guess what to keep",
    ),
    "a loner trumps high enough": (
        {"S": "JH JD AH KH 10H", "E": "AD KD AS KS QS", "up": "9S"},
        PASSES + ", pass, hearts alone, AD",
        "KH AH JD JH",
        "cannot be overtrumped",
    ),
    "keep the left bower guarded": (
        {"W": "AC 10C 9C JH QD", "E": "9S AH KH QH 10H", "S": "AS KS QS KC QC", "up": "9D"},
        "pass, pass, pass, diamonds, 9D, 9S, AS",
        "9C 10C",
        "left bower guarded",
    ),
    "no order on one trump": ({"E": "AD KD AS AH JS", "up": "9C"}, "", "pass", "too few trumps"),
    "no loner at 8": ({"E": TOP_HEARTS, "score": (0, 8)}, "", "hearts", "a march wins the game"),
    "keep an only ace from a loner": (
        {"E": "AS KD 9D QC 10C"},
        "pass, hearts alone",
        "KD 9D QC 10C",
        "keep your only side ace, AS",
    ),
    "throw a nine before a king": (
        {"E": "AD KD QD 10D 9D", "S": "KS 9C 10C QC JC"},
        "pass, hearts alone, AD",
        "9C",
        "cannot beat AD",
    ),
}

SOUND_PLAY = [
    ("", {"E": JUNK}, "", "pass", "upcard would go to an opponent"),
    ("", {"E": "AH KH 10H AS 9C"}, "", "hearts", "count on your partner"),
    ("", {"E": TOP_HEARTS}, "", "hearts alone", "all five alone"),
    ("", {"E": "JD KD AS 10S QS"}, PASSES, "diamonds", "first seat leans to next"),
    ("", {"S": "JC KC AD 9D QD"}, PASSES + ", pass", "clubs", "reverse next"),
    ("", {"N": "JH KH 9S AS QC"}, "hearts", "QC", "void in clubs"),
    ("", {"E": "JH JD 10H AS 9C"}, "hearts, 9H", "JH JD", "no higher trump is out"),
    ("", {"E": "AS 9C 10C 9D 10D"}, "pass, hearts, 9H", "AS", "it is an ace"),
    ("", TRICK, "hearts, 9H, AS, 10S", "9C", "your partner is winning"),
    ("", TRICK, "hearts, 9H, 9S, KS", "KH AH", "cannot follow suit, so trump"),
    ("", {**TRICK, "N": "JH JD QH KC AC"}, "hearts, 9H, AS, 10S, 9C", "QH", "cheaply"),
    ("stick_the_dealer=on", {"N": JUNK}, PASSES + ", pass" * 3, None, "stuck"),
    ("farmers_hand=on", {"N": "9S 10S 9D 10D 9C"}, "", "redeal", "no face card"),
    ("ace_no_face=on", {"E": "AS 10S 9D 10D 9C"}, "", "redeal", "no face card"),
    ("going_under=on", {"E": "10H 9S 9D 9C QC"}, "", "under 9C 9D 9S", "low cards"),
    ("defend_alone=on", {"S": TOP_HEARTS}, "hearts alone, 9H", "alone", "scores 4"),
    ("defend_alone=on", {"S": JUNK}, "hearts alone, 9H", "pass", "partner's help"),
    ("defend_any=on", {"S": TOP_HEARTS, "score": (8, 0)}, "hearts, 9H", "pass", "wins the game"),
    ("laps=on", {"E": TOP_HEARTS, "score": (0, 8)}, "", "hearts alone", "all five alone"),
    ("no_trump=on", {"E": "AS AH AD AC KH"}, PASSES, "no trump alone", "4 aces"),
    ("benny=on", {"up": "JOKER"}, "", None, "may not look"),
    (
        "partners_best=on",
        {"S": TOP_HEARTS, "N": JUNK[:-2] + "QH"},
        "pass, hearts alone, AS",
        "QH",
        "",
    ),
    ("seats=NS", {"N": "JH AH 10H AS 9C"}, "pass", "hearts", "14 cards not dealt"),
    ("", {"E": "JH JD AD KD 9C"}, "", "pass", "(both bowers) and 1 side ace: wait, since"),
    ("", {"E": "AS 10S 9H QC 9C", "up": "KC"}, "", "pass", "too thin to call"),
    ("canadian_loner=order_alone", {"S": JUNK}, "pass", "pass", "too few trumps"),
]


def check(rules, table, before, moves, reason):
    hand = push(stacked(Rules().amend(rules), **table), before)
    advice = advise(hand.view(hand.turn))
    assert not moves or advice.move in (moves.split() if hand.phase == PLAY else [moves])
    assert reason in advice.reason


@pytest.mark.parametrize("name", CLUB_PLAYERS_POSITIONS)
def test_a_club_players_position(name):
    check("", *CLUB_PLAYERS_POSITIONS[name])


@pytest.mark.parametrize(("rules", "table", "before", "moves", "reason"), SOUND_PLAY)
def test_sound_play(rules, table, before, moves, reason):
    check(rules, table, before, moves, reason)


def test_a_thin_call_blocks_opponents_near_game():
    def advice(score):
        return advise(stacked(E="KH QH AS 9D 9C", up="JH", score=score).view("E"))

    assert advice((0, 0)).move == "pass"
    assert "blocks" in advice((6, 9)).reason


@pytest.mark.parametrize(
    ("rules", "score", "move"),
    [
        ("", (6, 9), "hearts"),
        ("", (7, 9), "hearts"),
        ("", (5, 9), "pass"),
        ("", (8, 9), "pass"),
        ("defend_any=on", (6, 9), "pass"),  # a lone defender's euchre would win the game too
    ],
)
def test_first_seat_orders_on_nothing_only_at_the_bridge(rules, score, move):
    reason = "at the bridge" if move == "hearts" else "too few trumps"
    check(rules, {"E": JUNK, "up": "JH", "score": score}, "", move, reason)


def choices(hand):
    return candidates(Situation(hand.view(hand.turn)))


@pytest.mark.parametrize(("trumps", "habit"), [("JD 9H", "pass"), ("AH 9H", "hearts")])
def test_a_guarded_left_bower_needs_no_order_at_the_bridge(trumps, habit):
    assert choices(stacked(E=f"{trumps} 9S 10S 9C", up="KH", score=(6, 9)))[0] == habit


def test_a_partners_winner_is_not_overtaken():
    hand = stacked(
        E="KH QH AD KD 10D", S="JD AS QS JS AC", W="KS 10S QD QC JC", N="JH 10H KC 10C 9C"
    )
    assert choices(push(hand, "hearts, 9H, KH, JD, QD")) == ["10H"]


def test_the_dealer_makes_a_void_with_a_queen_but_keeps_a_king():
    assert choices(push(stacked(N="JH AS 10S 9S QD"), "hearts"))[0] == "QD"
    assert choices(push(stacked(N="JH AS 10S 9S KD"), "hearts"))[0] == "9S"


def test_trumps_that_nobody_can_hold_are_counted_out():
    hand = stacked(E="JH QH 10H AS 9C", S="AC KC QC JC 10C", N="KS QS JS AD KD")
    push(hand, "hearts alone, KD, JH, 10C, 9H, QH, JC, JS")
    assert choices(hand) == ["10H"]
    assert "no opponent has a trump" in advise(hand.view("E")).reason


def views(number, score=(0, 0)):
    for seed in range(number):
        game = Game()
        game.adjust("N", score[0])
        game.adjust("E", score[1])
        hand = Hand(game, f"kinds {seed}")
        while not hand.is_over():
            view = hand.view(hand.turn)
            yield view
            hand.push(by_habit(view))


def test_these_mistakes_are_not_among_its_choices():
    seen = set()
    for view in views(sample(80, 5000)):
        moves, trump = candidates(Situation(view)), view.trump
        trumps = [card for card in view.cards if card in trump.cards]
        aces = [card for card in view.cards if rank_of(card) == "A" and card not in trumps]
        if view.phase == BID:
            for call in [move for move in moves if move != "pass"]:
                picked_up = [view.upcard] * (view.round == 1 and view.seat == view.dealer)
                assert len(set(Trump(call.split()[0]).cards) & {*view.cards, *picked_up}) > 1
                if view.round == 1 and rank_of(view.upcard) == "J" and view.seat in "EW":
                    assert "alone" not in call
                    seen.add("an order into the right bower")
        elif view.phase == PLAY and not view.played():
            if view.maker in view.allies and trumps:
                assert set(moves) <= set(trumps)
                seen.add("a lead to a partner")
            side_suits = {trump.suit_of(card) for card in view.cards if card not in trumps}
            if view.alone and view.seat != view.maker and len(aces) == 1 < len(side_suits):
                assert aces[0] not in moves
                seen.add("an only ace")
        elif view.phase == PLAY and view.trick and not trumps:
            followed = trump.suit_of(view.legal_moves[0]) == trump.suit_of(view.trick[0][1])
            # Once its suit has been played, a nine may be a winner, or a high card's guard.
            played = set(map(trump.suit_of, view.played()))
            fresh = [card for card in view.cards if trump.suit_of(card) not in played]
            if not followed and "K" in map(rank_of, view.cards) and "9" in map(rank_of, fresh):
                assert rank_of(moves[0]) != "K"
                seen.add("a king and a nine to throw")
    assert len(seen) == 4


def test_nobody_goes_alone_at_8():
    for view in views(sample(30, 2000), score=(8, 8)):
        assert not [move for move in candidates(Situation(view)) if "alone" in move]


def test_a_dealer_with_another_trump_picks_up_the_right_bower():
    chance = Random(0)
    for _ in range(sample(20, 300)):
        trump = chance.choice(Trump("spades").cards[1:])
        side = chance.sample([card for card in DECK if card not in Trump("spades").cards], 4)
        hand = push(stacked(up="JS", N=" ".join([trump, *side])), "pass, pass, pass")
        assert "pass" not in candidates(Situation(hand.view("N")))
