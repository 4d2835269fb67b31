"""What the night cannot decide by itself, and what the organiser should know."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from sixfour.errors import UserError
from sixfour.party import facts, games
from sixfour.party.night import Night
from sixfour.party.sheet import Score, Sheet


class ConfirmationNeeded(UserError):
    """What was asked for is probably a slip, but the organiser may insist."""


class Answer(Struct, frozen=True):
    word: str  # to type
    label: str
    act: Callable[[], None]


class Question(Struct, frozen=True):
    key: str  # changes when the question does, so that an answer to an old one is refused
    round: int
    table: int
    text: str
    answers: tuple[Answer, ...]


def open_questions(night: Night) -> list[Question]:
    asking = (each for each in night.sheets() if each.unclaimed or each.flags or each.is_disputed)
    return [question for sheet in asking for question in _about(night, sheet)]


def answer(night: Night, key: str, word: str) -> Answer:
    question = next((each for each in open_questions(night) if each.key == key), None)
    if not question:
        raise UserError("that question has changed or been answered; look again")
    for each in question.answers:
        if each.word == word.strip().lower():
            each.act()
            return each
    raise UserError(f"answer {' or '.join(each.word for each in question.answers)}")


def flag(night: Night, sheet: Sheet, key: str, text: str) -> None:
    if key not in sheet.flags:
        night.record(facts.Flagged(sheet.round, sheet.table, key, text))


def in_words(night: Night, sheet: Sheet, score: Score) -> str:
    names = night.seated_at(sheet)
    loners = ", ".join(names[seat] for seat in score.loners)
    return f"{score} (alone: {loners})" if loners else str(score)


def _about(night: Night, sheet: Sheet) -> Iterator[Question]:
    at = sheet.round, sheet.table

    def ask(about: str, text: str, *answers: Answer) -> Question:
        where = f"Round {sheet.round}, table {sheet.table}"
        return Question(f"{sheet.round}/{sheet.table}/{about}", *at, f"{where}: {text}", answers)

    def recording(word: str, label: str, fact: facts.Fact) -> Answer:
        return Answer(word, label, partial(night.record, fact))

    if sheet.unclaimed:
        opened = sheet.unclaimed.opened
        no = "No, start afresh" if sheet.round == len(night.rounds) and not sheet.result else "No"
        yield ask(
            f"game {opened.record}",
            f"it has a game that was not started from here, {sheet.unclaimed.state}."
            f" Is that round {sheet.round}'s game?",
            Answer("yes", "Yes, count it", partial(games.adopt_game, night, sheet, opened)),
            recording("no", no, facts.UnclaimedGameRejected(*at)),
        )
    if sheet.is_disputed and sheet.result and sheet.reported:
        ours, theirs = (in_words(night, sheet, each) for each in (sheet.result, sheet.reported))
        yield ask(
            f"says {sheet.report_key}",
            f"you typed {ours}, but the table now says {theirs}. Which is right?",
            recording("keep", f"Keep {ours}", facts.ReportOverruled(*at, sheet.report_key)),
            Answer("table", f"Take {theirs}", partial(games.clear_result, night, sheet)),
        )
    for key, text in sheet.flags.items():
        if key not in sheet.acknowledged:
            yield ask(key, text, recording("ok", "OK", facts.Acknowledged(*at, key)))
