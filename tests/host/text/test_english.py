import pytest

from euchre import Game, Rules, apply, errors
from scorekeeper import guards
from sixfour.text import english
from sixfour.text import rules as rules_text

NAMES = {"E": "Zoë", "W": "Raj", "S": None}


def played(entries, rules=""):
    game = Game(Rules().amend(rules))
    return [apply(game, entry) for entry in entries.split(", ")][-1], game


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ("E hearts", "Zoë called hearts."),
        ("E hearts, W alone", "Zoë called hearts, alone."),
        ("E hearts, S alone", "South defends alone."),
        ("E alone", "Zoë is going alone, and has yet to name trump."),
        ("E hearts, E hearts", "That changed nothing."),
        ("E hearts, N won", "North and South euchred the makers: 2 points. Zoë deals."),
        ("E hearts, W won", "Zoë and Raj made it: 1 point. Zoë deals."),
        ("S renege", "South reneged: 2 points to Zoë and Raj. Zoë deals."),
        (
            "E alone, E all5",
            "Zoë and Raj took all five, alone: 4 points. Zoë and Raj won the game.",
        ),
        ("E hearts, W won, undo", "Undo took back 1 point to Zoë and Raj. Zoë called hearts."),
        ("E hearts, undo", "Undo took back Zoë’s call of hearts. North deals."),
        ("E hearts, E alone, undo", "Undo took back Zoë’s Alone. Zoë called hearts."),
        ("S renege, undo", "Undo took back South’s renege, 2 points to Zoë and Raj. North deals."),
        ("W +1, undo", "Undo took back the point added for Zoë and Raj. North deals."),
        ("pass, undo", "Undo took back the hand that everyone passed. North deals."),
        ("W deals, undo", "Undo took back the move of the deal to Raj. North deals."),
        ("W won, new, undo", "Undo took back the new game. Zoë deals."),
        ("W won, fix 1:out:0-0 0 -, undo", "Undo took back the fix of a hand. Zoë deals."),
        ("W won, fix 1:out:0-0 0 -", "A hand was taken out: North and South 0, Zoë and Raj 0."),
        ("pass", "Everyone passed. Zoë deals."),
        ("W +1", "One point added for Zoë and Raj."),
        ("W won, new", "A new game starts at 0-0."),
        ("rules laps=on", "House rules: laps is on."),
    ],
)
def test_what_an_entry_did(entries, said):
    event, game = played(entries, "points_to_win=4 defend_any=on")
    assert english.describe(event, game, NAMES) == said
    if event.undone:  # a hub is told only the text of what was taken back
        reported = english.undo_event(game, event.undone.entry.text)
        assert english.describe(reported, game, NAMES) == said


def test_an_undo_of_something_unknown():
    said = english.describe(english.undo_event(Game(), None), Game(), NAMES)
    assert said == "Undo took back the last entry. North deals."


def test_every_refusal_and_question_has_a_sentence():
    texts = [
        text for each in (errors, guards) for name, text in vars(each).items() if name.isupper()
    ]
    questions = {guards.NO_CALL, guards.CALL_AGAIN}
    reasons = {text for text in texts if " " in str(text)} - questions
    assert set(english._REFUSALS) == reasons - {errors.CALL_STANDS}
    assert all(english.question(about, "E", "clubs", NAMES) for about in questions)
    _, game = played("E clubs")
    assert english.explain(errors.CALL_STANDS, game, NAMES).startswith("Zoë called clubs.")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("points_to_win=4", "Zoë and Raj already have 4. The game ends at the next score"),
        ("points_to_win=5", ""),
        ("hands_per_game=2", "This game has already had 2 hands. The game ends"),
        ("seats=NS", "Changing the seats starts a new game. The score so far is cleared"),
    ],
)
def test_what_a_change_of_rules_will_do(change, said):
    _, game = played("E all5, E all5")
    sentences = rules_text.consequences(game, game.rules.amend(change), NAMES)
    assert [sentence[: len(said)] for sentence in sentences] == [said] * bool(said)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("slams=on", "won the game. A slam, which counts as two games."),
        ("laps=on", "won the game. 1 point carries over."),
    ],
)
def test_a_win_says_what_more_it_brings(rules, said):
    event, game = played("E alone, E all5", f"points_to_win=3 {rules}")
    assert english.describe(event, game, NAMES).endswith(said)
