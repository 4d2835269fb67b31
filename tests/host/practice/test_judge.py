import json

import pytest
from typer.testing import CliRunner

from euchre import EuchreError, Rules
from euchre.cardplay import Trump, deck_for
from sixfour.cli.cards import app
from sixfour.errors import UserError
from sixfour.practice.judge import judge_hand, judge_trick
from tests.support.command import sixfour

HEARTS = Trump("hearts")


def judge(*arguments):
    """In this process, which is quicker than the whole command."""
    return CliRunner().invoke(app, ["judge", *arguments])


def test_what_the_command_prints(transcript):
    transcript.run("judge", "--trump", "hearts", "JD", "AH", "9C", "10H")
    transcript.run("judge", "--trump", "hearts", "--hand", "JD 9D AS", "--played", "JD", "AD")
    transcript.run("judge", "--trump", "hearts", "JD", "JD")
    transcript.check()


def test_json_and_other_spellings():
    cards = ["TH", "ace of hearts", "jack", "of", "spades", "9♣"]
    done = judge("--json", "--trump", "♥", "--second-trump", "C", *cards)
    verdict = json.loads(done.stdout)
    assert (verdict["winner"], verdict["position"], verdict["led"]) == ("JS", 3, "hearts")


@pytest.mark.parametrize(
    ("arguments", "winner", "why"),
    [
        ("--trump hearts AH left bower Right-Bower", "JH", "it is the right bower"),
        ("--trump hearts right bower Joker", "JOKER", "it is the best bower, the highest trump"),
        ("--trump no-trump JH AH JD", "AH", "the call is no trump"),
        ("--trump NT AH benny", "JOKER", "at no trump it is the only trump"),
        ("--trump clubs --deck 32 AH 7C 8C", "8C", "highest trump"),
    ],
)
def test_bowers_by_name_and_the_regional_rules(arguments, winner, why):
    verdict = json.loads(judge("--json", *arguments.split()).stdout)
    assert verdict["winner"] == winner and why in verdict["reason"]


def test_the_joker_follows_trump():
    trump = Trump("hearts", deck=deck_for(Rules(benny=True)))
    verdict = judge_hand(trump, "joker AS", "left bower", "AS")
    assert verdict["renege"] and "since you hold the joker" in verdict["reason"]


def test_the_command_judges_a_renege():
    arguments = ["--trump", "hearts", "--hand", "jd, 9d", "--hand", "AS", "AD", "--played", "JD"]
    verdict = json.loads(judge("--json", *arguments).stdout)
    assert (verdict["playable"], verdict["renege"]) == (["9D"], True)
    assert "left bower" in verdict["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("JD AH jd", "JD, the jack of diamonds, is there twice"),
        ("JH right bower", "JH, the jack of hearts, is there twice"),
        ("--deck 52 JD AH", "choose from 24, 28, 32"),
        ("JD 8H", "'8H' is not a card"),
        ("JD AH 9C 9S 9D", "two to four cards"),
        ("--hand JD JD", "JD, the jack of diamonds, is there twice"),
        ("--hand JD 9C AH", "quote the hand"),
        ("--hand 9C,9D,9H,9S,AS,AC AH", "one to 5 cards"),
        ("--hand JD AH --played 9C", "9C, the nine of clubs, is not in that hand"),
        ("JD AH --played 9C", "--played needs --hand"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    error = judge("--trump", "hearts", *arguments.split()).exception
    assert isinstance(error, EuchreError | UserError) and cause in str(error)


@pytest.mark.slow
def test_the_command_refuses_bad_input_in_plain_text():
    done = sixfour("judge", "--trump", "hearts", "JD", "\x1b[2J")
    assert (done.returncode, done.stdout) == (2, "")
    assert "'\\x1b[2J' is not a card" in done.stderr


@pytest.mark.parametrize(
    ("trick", "why"),
    [
        ("9C AS 10C", "nobody played trump, and it is the highest card of clubs, the suit led"),
        ("AC 9H", "it is the only trump played"),
        ("JD JH", "it is the right bower, the highest trump played"),
    ],
)
def test_each_way_to_take_a_trick(trick, why):
    assert why in judge_trick(HEARTS, trick)["reason"]


def test_the_left_bower_does_not_hold_a_hand_to_its_printed_suit():
    verdict = judge_hand(HEARTS, "JD 9C", "AD", "9C")
    assert (verdict["playable"], verdict["renege"]) == (["JD", "9C"], False)
    assert "has no diamonds" in verdict["reason"]
