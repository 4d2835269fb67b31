import io
from functools import cache
from itertools import islice
from random import Random

import pytest

from euchre import Rules
from sixfour.practice.player import search
from sixfour.practice.quiz import on_play, questions
from tests.engine.cardplay.deals import push, random_rules, stacked
from tests.support.command import sixfour
from tests.support.tools import sample

REGIONAL = (
    "benny=on deck=32 no_trump=on defend_any=on loner_lead=loners_left laps=on slams=on "
    "partners_best=on ace_no_face=on canadian_loner=order_alone"
)


@cache
def on_rules(rules=""):
    """Enough questions to use up the kinds that have few, and none that needs a search."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(on_play, "KINDS", [])
        return list(islice(questions(0, Rules().amend(rules)), 240))


@cache
def whole_quiz():
    return list(islice(questions(0), 9))


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("Trump is spades. Which card is the left bower?", "JC"),
        ("Trump is hearts, and JD is led.", "hearts"),
        ("Trump is clubs. How many cards in the deck count as spades?", "5"),
        ("Trump is clubs. How many cards in the deck count as clubs?", "7"),
        ("A loner takes 5 tricks.", "4"),
        ("A loner takes 4 tricks.", "1"),
        ("The makers take 2 tricks. How many points do the defenders", "2"),
        ("your partner orders it up", "no"),
        ("think again", "no"),
        ("You deal, and the others pass.", "yes"),
    ],
)
def test_the_answers(words, answer):
    assert {each.answer for each in on_rules() if words in each.text} == {answer}


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("Which card is the best bower?", "JOKER"),
        ("Trump is clubs. How many cards in the deck count as clubs?", "10"),
        ("The makers take 2 tricks against a lone defender.", "4"),
        ("North deals, and South goes alone. Who leads?", "West"),
        ("to 10 with 12 points", "2"),
        ("the others have no points", "2"),
        ("the others have 1 point", "1"),
        ("does your partner give you", "1"),
        ("order it up and not go alone", "no"),
    ],
)
def test_the_answers_under_regional_rules(words, answer):
    assert {each.answer for each in on_rules(REGIONAL) if words in each.text} == {answer}


def test_a_question_on_a_poor_hand_may_go_either_way():
    asked = [each for each in on_rules(REGIONAL) if "ace_no_face" in each.text]
    assert {each.answer for each in asked} == {"yes", "no"}


def test_no_question_is_repeated_and_every_answer_can_be_typed():
    for asked in (on_rules(), on_rules(REGIONAL), whole_quiz()):
        assert len({each.text for each in asked}) == len(asked)
        assert all(each.read(each.answer.lower()) == each.answer for each in asked)
    assert len([each for each in on_rules() if "think again" in each.text]) == 1


def test_it_asks_about_calls_and_leads():
    for words in ("Would you call", "What do you lead?"):
        assert [each for each in whole_quiz() if words in each.text]
    leads = [each for each in whole_quiz() if "you lead" in each.text]
    assert all(len(each.also_right) < 2 for each in leads)


def test_nobody_is_marked_wrong_for_calling_a_sound_hand(monkeypatch):
    def question(cards):
        hand = push(stacked(W=cards), "pass, pass")
        monkeypatch.setattr(on_play, "_play_until", lambda *_: hand)
        return on_play._call(Random(0), Rules())

    monkeypatch.setattr(on_play, "advise", lambda view: ("pass", "wait"))
    monkeypatch.setattr(on_play, "clearly_worse", lambda situation, best, others: others)
    assert question("JH 10H AS 9C 9D").answer == "no"
    assert question("JH AH 10H 9S 9D") is None


@pytest.mark.parametrize("seed", range(sample(2, 100)))
def test_there_is_a_quiz_under_any_rules(seed, monkeypatch):
    monkeypatch.setattr(search, "GUESSES", search.BATCH)
    for each in islice(questions(seed, random_rules(Random(seed))), 14):
        assert each.read(each.answer.lower()) == each.answer


@pytest.mark.slow
def test_the_quiz_marks_answers_and_asks_again_after_nonsense():
    answers = [each.answer for each in whole_quiz()]
    wrong = answers.index(next(each for each in answers if each.isdigit()))
    answers[wrong] = "Nine"
    typed = "".join(f"²\n\n{answer.upper()} \r\n" for answer in answers)
    done = sixfour("quiz", "--seed", 0, "--questions", 9, stdin=typed)
    assert done.stdout.count("Try again") == 18
    assert done.stdout.endswith("You got 8 of 9 right.\n")


def test_the_end_of_input_gives_the_marks_so_far(transcript, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"no\n")))
    transcript.run("quiz", "--seed", 0)
    transcript.check()
