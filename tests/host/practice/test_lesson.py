import contextlib
import io
import itertools
import re
import signal
import subprocess
from random import Random

import pytest

from euchre import Rules
from euchre.cardplay import DECK, parse_move
from sixfour.practice import lesson, prompts
from sixfour.practice.player import search
from sixfour.practice.turns import as_move
from sixfour.practice.words import push_and_tell
from tests.engine.cardplay.deals import push, random_rules, stacked
from tests.support.command import SIXFOUR, sixfour
from tests.support.tools import sample


@pytest.fixture
def learn(monkeypatch, capsys):
    """Plays a lesson and returns all that it printed. `None` among the answers follows a hint."""
    monkeypatch.setattr(search, "GUESSES", 2)
    monkeypatch.setattr(search, "BATCH", 2)

    def play(answers, seed=3, rules=None):
        printed, answers = [], iter(answers)

        def answer(prompt):
            printed.append(capsys.readouterr().out.translate(str.maketrans("♠♥♦♣", "SHDC")))
            hint = re.search(r"Hint: ([^.]+)\. \w", printed[-1])
            return hint[1] if hint else next(answers, "quit") or "hint"

        monkeypatch.setattr("builtins.input", answer)
        with contextlib.suppress(prompts.Quit):
            lesson.play_game(rules or Rules(), seed)
        return "".join(printed) + capsys.readouterr().out

    return play


@pytest.mark.parametrize("seed", range(sample(8, 300)))
def test_a_player_who_follows_the_hints_finishes_a_game(seed, learn):
    rules = random_rules(Random(seed)).replace(points_to_win=3, hands_per_game=seed % 3)
    printed = learn(itertools.repeat(None), seed, rules)
    assert re.search(r"Score: .*\n(.* won the game|The game is a tie)\..*\n$", printed)
    assert "Review." in printed and "you chose" not in printed


def test_the_review_shows_every_card_and_where_the_learner_differed(learn):
    printed = learn(["spades alone", *[None] * 5])
    review = printed.partition("Review.")[2].partition("Score:")[0]
    dealt = re.sub(r"\(put down.*", "", review.partition("Round 1")[0])
    assert sorted(re.findall(r"\b(?:\d+|[JQKA])[SHDC]\b", dealt)) == sorted(DECK)
    assert re.search(r"Round 1: you chose spades alone, and the computer \w+\. In spades", review)
    assert review.count("you chose") == 1
    assert "(South called spades alone; tricks 0-0)" in printed


def test_undo_takes_back_the_last_choice_and_the_answers_to_it(learn):
    printed = learn(["undo", "spades alone", "undo", None, None, None])
    assert "no choice to take back" in printed
    after = printed.partition("You take back spades alone.\n")[2]
    assert after and learn([None] * 3).endswith(after)


def test_undo_reaches_into_earlier_hands_and_changes_no_deal(learn):
    straight = learn([None] * 14)
    printed = learn([None] * 14 + ["undo"] * 14 + [None] * 14)
    assert straight.count("Review.") > 1 and ", in an earlier hand.\nScore: " in printed
    assert printed.endswith(straight[straight.index("Review.") :])


def test_help_shows_the_trick_again(learn):
    printed = learn([None, "help"] * 6)
    assert re.search(r"help or quit\.\nOn the table: \w+ \w+.*\n  Your cards", printed)


def test_a_released_seed_deals_the_same_cards(learn):
    printed = learn([None] * 20, seed=7, rules=Rules(stick_the_dealer=True))
    deals = re.findall(r"(\w+) deals, and turns up (\w+)", printed)
    assert deals[:3] == [("North", "10D"), ("East", "AH"), ("South", "QD")]
    assert "Your cards: KS AH 9D KC JC" in printed


def test_what_practice_prints(transcript, monkeypatch):
    typed = b"banana\nhint\npass\nhelp\nquit\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    transcript.run("practice", "--seed", 3)
    transcript.check()


@pytest.mark.slow
def test_a_preset_is_played_with_any_changes_to_it():
    done = sixfour("practice", "--preset", "Cornwall", "points_to_win=5")
    assert "House rules: points_to_win=5 defend_any=on benny=on." in done.stdout


@pytest.mark.slow
def test_mistakes_are_explained_and_the_end_of_input_leaves():
    done = sixfour("practice", "--seed", 3, stdin="\ufeffbanana\r\n\n\x1b[2J\n9h\nOrder it up\r\n")
    assert done.returncode == 0
    for line in ("'banana' is not a bid", "'\\x1b[2j'", "not named yet", "South orders up spades."):
        assert line in done.stdout


def test_a_closed_input_leaves(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(prompts.Quit):
        prompts.ask()


@pytest.mark.slow
def test_a_terminal_without_suit_signs_gets_letters():
    done = sixfour("practice", "--seed", 3, stdin="♥♥\nquit\n", env={"PYTHONIOENCODING": "ascii"})
    assert "Your cards: JS 9S AH JD AC" in done.stdout and "is not a bid" in done.stdout


def test_a_wrong_rule_is_refused_with_the_choices():
    done = sixfour("practice", "canadian_loner=yes")
    assert done.returncode == 2 and "call_card, order_alone" in done.stderr


@pytest.mark.parametrize("command", ["practice", "quiz"])
@pytest.mark.slow
def test_ctrl_c_at_a_prompt_leaves_quietly(command):
    with subprocess.Popen(
        [*SIXFOUR, command, "--seed", "3"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
    ) as process:
        while process.stdout.read(1) not in (b">", b""):
            pass
        process.send_signal(signal.SIGINT)
        # This ends the input too: Python sits on a signal that comes just before its read begins.
        _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (130, b"")


@pytest.mark.parametrize(
    ("typed", "move"),
    [("order", "hearts"), ("pick it up alone", "hearts alone"), ("alone", "hearts alone")],
)
def test_round_one_has_its_own_words(typed, move):
    assert parse_move(as_move(typed, stacked().view("E"))) == move


def test_the_telling_of_the_regional_rules_hides_what_is_face_down():
    rules = Rules(going_under=True, partners_best=True, benny=True)
    hand = stacked(rules, E="9S 10S 9D AH KH", W="JH JD QH AS KS", kitty="AD KD QD")
    moves = [as_move("under", hand.view("E")), *["pass"] * 4, "diamonds alone", "KH", "JD"]
    told = [line for move in moves for line in push_and_tell(hand, move)]
    assert told[0] == "East goes under, and swaps three cards with the kitty."
    assert told[-2:] == ["East discards, and asks for West's best card.", "West gives East a card."]
    assert push_and_tell(stacked(rules, up="JOKER"), "clubs") == [
        "North calls clubs without looking."
    ]


def test_the_telling_hides_the_discard():
    hand = push(stacked(N="JH KH 9S 10S KC"), "hearts")
    assert push_and_tell(hand, "KC") == ["North takes 9H and discards."]


def test_the_telling_of_a_canadian_loner():
    rules = Rules(canadian_loner="call_card")
    hand = stacked(rules, E="JC AC KC QC 9D", W="JS 9S 10S QS KS", S="9C 10H QH KH AH")
    push(hand, "pass, pass, pass, pass, clubs alone, JC, 9C, 10C")
    assert push_and_tell(hand, "call JS") == ["East calls for JS. West has it."]
    assert push_and_tell(hand, "9D") == ["East discards, and West plays JS."]
