"""What the `sixfour party` commands share. They store facts, and so need no hub."""

import json
import shlex
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from sixfour.cli.history.common import open_history
from sixfour.text.terminal import printable

if TYPE_CHECKING:
    from sixfour.party.night import Night

Result = TypeVar("Result")

Party = Annotated[
    str | None,
    typer.Option(
        "--party", metavar="NAME", help="A night's name or number. The newest if left out."
    ),
]
Name = Annotated[str, typer.Argument(metavar="NAME")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]


def change(party: str | None, action: "Callable[[Night], Result]") -> "tuple[Night, Result]":
    """First links the games that the tables have logged, in case no hub has."""
    from sixfour.party import store
    from sixfour.party.hall.linking import link_games

    with open_history() as db:
        nights = store.list_facts(db, warn)
        night = store.load(db, store.find_night(nights, party).id)
        in_play = store.night_in_play(nights, night.now)
        if party is None and in_play and in_play.id != night.id:
            warn(f"this is about the newest night, {night.name}; the tables follow {in_play.name}")
        if not night.is_idle:
            night, _ = store.change(db, night, lambda it: link_games(db, it))
        return store.change(db, night, action)


def read(party: str | None) -> "Night":
    return change(party, lambda _: None)[0]


def tell(party: str | None, action: "Callable[[Night], str]") -> None:
    print(printable(change(party, action)[1]))


def replan(party: str | None, action: "Callable[[Night], str]") -> "Night":
    """As `tell`, and then say which aims the new chart misses."""
    from sixfour.party.planning import notices

    night, summary = change(party, action)
    print(printable(summary))
    warn(*notices(night))
    return night


def warn(*notices: str) -> None:
    for notice in notices:
        print(f"sixfour: {printable(notice)}", file=sys.stderr)


def near_miss(new: str, known: str) -> str:
    return (
        f"{new} is a new name. If that is {known}: sixfour party rename {shlex.join([new, known])}"
    )


def warn_of_questions(night: "Night") -> None:
    from sixfour.party.questions import open_questions

    if count := len(open_questions(night)):
        warn(f"questions are waiting ({count}); `sixfour party status` shows them")


def print_json(value: object) -> None:
    print(json.dumps(value))
