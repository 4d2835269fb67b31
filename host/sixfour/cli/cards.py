"""Commands for players, which need no scorekeeper: judge, practice and quiz."""

import json
import random
from typing import Annotated

import typer

from euchre import Rules
from euchre.presets import PRESETS, with_preset
from sixfour.cli.options import Json

app = typer.Typer()

Seed = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The same number gives the same cards.")
]
HouseRules = Annotated[
    list[str] | None,
    typer.Argument(metavar="[RULE=VALUE]...", help="House rules: stick_the_dealer=on."),
]
Preset = Annotated[
    str,
    typer.Option(
        metavar="NAME", help=f"Start from a preset: {', '.join(each[0] for each in PRESETS)}."
    ),
]


@app.command()
def judge(
    cards: Annotated[
        list[str],
        typer.Argument(help='The trick in the order played: JD, 10h, "right bower", joker.'),
    ],
    trump: Annotated[str, typer.Option(metavar="SUIT", help='The trump suit, or "no trump".')],
    second_trump: Annotated[
        str | None, typer.Option(metavar="SUIT", help="The second suit, under two_suit.")
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Say which of these may be played to the card led."),
    ] = None,
    played: Annotated[
        str | None, typer.Option(metavar="CARD", help="With --hand: say if this was a renege.")
    ] = None,
    as_json: Json = False,
    deck: Annotated[
        str, typer.Option(metavar="SIZE", help="28 adds the eights, and 32 the sevens too.")
    ] = "24",
) -> None:
    """Say who takes a trick, or which cards may be played."""
    from euchre.cardplay import Trump, deck_for
    from euchre.cardplay.notation import parse_trump
    from sixfour.errors import UserError
    from sixfour.practice.judge import judge_hand, judge_trick
    from sixfour.text.terminal import console

    suits = [parse_trump(suit) for suit in (trump, second_trump) if suit is not None]
    # A joker on the table shows that it is played, so it needs no option.
    trumps = Trump(*suits, deck=deck_for(Rules(deck=deck, benny=True)))
    if hand:
        verdict = judge_hand(trumps, " ".join(hand), " ".join(cards), played)
    elif played is None:
        verdict = judge_trick(trumps, " ".join(cards))
    else:
        raise UserError("--played needs --hand, the cards that the player held")
    console().print(json.dumps(verdict) if as_json else verdict["reason"])


@app.command()
def practice(rules: HouseRules = None, seed: Seed = None, preset: Preset = "standard") -> None:
    """Play a game against the computer, with hints, undo and a review of each hand."""
    from sixfour.practice.lesson import play_game
    from sixfour.practice.prompts import until_quit

    with until_quit():
        play_game(_read_rules(preset, rules), _or_random(seed))


@app.command()
def quiz(
    questions: Annotated[int, typer.Option(min=1, max=100, help="How many to ask.")] = 10,
    seed: Seed = None,
    rules: HouseRules = None,
    preset: Preset = "standard",
) -> None:
    """Answer questions on ranks, bowers, loners, scoring, calls and leads."""
    from sixfour.practice.prompts import until_quit
    from sixfour.practice.quiz import run_quiz

    with until_quit():
        run_quiz(questions, _or_random(seed), _read_rules(preset, rules))


def _read_rules(preset: str, changes: list[str] | None) -> Rules:
    return with_preset(Rules(), preset).amend(" ".join(changes or []))


def _or_random(seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed
