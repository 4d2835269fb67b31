"""`sixfour party`: the commands that move a night along."""

from typing import Annotated

import typer

from sixfour.cli.options import Json
from sixfour.cli.party.common import (
    Party,
    Undo,
    change,
    print_json,
    read,
    tell,
    warn,
    warn_of_questions,
)
from sixfour.errors import UserError
from sixfour.text.terminal import console

app = typer.Typer()

Table = Annotated[int, typer.Argument(metavar="TABLE")]
Round = Annotated[int | None, typer.Option(metavar="R", help="An earlier round.")]


@app.command("next")
def next_round(as_json: Json = False, undo: Undo = False, party: Party = None) -> None:
    """Start the next round. Every table must have a result first."""
    from sixfour.party import reports, rounds

    if undo:
        tell(party, rounds.take_back_round)
        return
    night, _ = change(party, rounds.start_round)
    started = night.rounds[-1]
    if as_json:
        print_json(reports.round_json(started.number, started.seating, night.name_of))
    else:
        console().print(reports.round_table(started.number, started.seating, night.name_of))
    warn_of_questions(night)


@app.command()
def score(
    table: Table,
    ns: Annotated[int, typer.Argument(metavar="NS")],
    ew: Annotated[int, typer.Argument(metavar="EW")],
    round: Round = None,
    loner: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Once for each that took all five.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Even if it is impossible.")] = False,
    party: Party = None,
) -> None:
    """Type a table's result, or correct it."""
    from sixfour.party import typed
    from sixfour.party.movements.winners_up import tie_in_words
    from sixfour.party.night import Night
    from sixfour.party.questions import ConfirmationNeeded

    def store(night: Night) -> tuple[str, str | None]:
        sheet = night.find_sheet(table, round)
        result = typed.make_score(night, sheet, ns, ew, loner or ())
        doubt = None if force else typed.why_unfinished(night, sheet, result)
        return typed.type_result(night, sheet, result, insist=force), doubt

    try:
        night, (summary, doubt) = change(party, store)
    except ConfirmationNeeded as why:
        raise UserError(f"{why}. If it is right, add --force") from why
    console().print(summary)
    is_newest = round in (None, len(night.rounds))
    if is_newest and night.next_round and (tie := tie_in_words(night, night.find_sheet(table))):
        console().print(tie)
    if doubt:
        warn(f"is that right? {doubt}. It counts unless you type it again")


@app.command()
def clear(table: Table, round: Round = None, party: Party = None) -> None:
    """Take back a typed result, and go by the table's own."""
    from sixfour.party import typed

    tell(party, lambda night: typed.clear_result(night, night.find_sheet(table, round)))


@app.command()
def clock(minutes: int, party: Party = None) -> None:
    """End this round in so many minutes, or with 0 after the hand in play."""
    from sixfour.party import rounds

    tell(party, lambda night: rounds.set_clock(night, minutes))


@app.command()
def status(party: Party = None) -> None:
    """Show this round's results, and the questions that wait for an answer."""
    from sixfour.party import questions, reports

    night, out = read(party), console()
    out.print(f"{night.name}: {night.heading.lower()}")
    for sheet in night.current.sheets if night.current else ():
        result = questions.in_words(night, sheet, sheet.result) if sheet.result else "no result yet"
        out.print(f"table {sheet.table}  {reports.sides(night.seated_at(sheet))}: {result}")
    for number, question in enumerate(questions.open_questions(night), 1):
        out.print(f"\n{question.text}")
        for each in question.answers:
            out.print(f"  sixfour party answer {number} {each.word:6}{each.label}")


@app.command()
def answer(number: Annotated[int, typer.Argument(min=1)], word: str, party: Party = None) -> None:
    """Answer a question that `status` shows."""
    from sixfour.party import questions
    from sixfour.party.night import Night

    def decide(night: Night) -> str:
        waiting = questions.open_questions(night)
        if number > len(waiting):
            raise UserError(f"there is no question {number}; `sixfour party status` shows them")
        question = waiting[number - 1]
        return f"{question.text} {questions.answer(night, question.key, word).label}."

    tell(party, decide)


@app.command()
def end(undo: Undo = False, party: Party = None) -> None:
    """End the night where it is, and let go of its tables."""
    from sixfour.party import rounds

    tell(party, rounds.reopen_night if undo else rounds.end_night)
