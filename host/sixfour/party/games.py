"""A night as a client of the history: it reads its names and results there, and makes edits."""

from collections.abc import Collection, Sequence

from euchre import SEATS
from sixfour.errors import UserError
from sixfour.history import Database, name_games, rename_player, results
from sixfour.history.games.stored import GameRef
from sixfour.history.results import Player, Result
from sixfour.inputs.names import name_key
from sixfour.party import facts
from sixfour.party.charts.chart import Round, fours
from sixfour.party.facts import Source
from sixfour.party.night import HistoryEdit, Night, StartedRound
from sixfour.party.sheet import Score, Sheet


def read_history(db: Database, night: Night, sources: Collection[Source] | None = None) -> None:
    """Fill in the night's names, and each sheet's players and result.

    With `sources`, only the games in those logs are read again.
    """
    if sources is None:
        people = results.read_players(db, night.people.values())
        night.players = {player: people[person] for player, person in night.people.items()}
    sheets = [
        sheet
        for sheet in night.sheets()
        if sources is None or (sheet.started and sheet.started.after.source in sources)
    ]
    refs = [ref for sheet in sheets for ref in _game_refs(night, sheet)]
    games = dict(zip(refs, results.read_results(db, refs), strict=True))
    for sheet in sheets:
        paper, logged = [*map(games.get, _game_refs(night, sheet)), None][:2]
        sheet.players = night.rounds[sheet.round - 1].seating.tables[sheet.table - 1]
        _read_sheet(night, sheet, paper, logged)
    for started in night.rounds if sources is None else ():
        _follow_swapped_names(started)


def _game_refs(night: Night, sheet: Sheet) -> list[GameRef]:
    """The paper game that the sheet would have, and then its logged game if it has one."""
    opened = sheet.opened
    return [paper_key(night, sheet), *([(*opened.source, opened.record)] if opened else [])]


def add_player(night: Night, name: str) -> int:
    """Returns the player's number. The name finds or makes a person when the night is saved."""
    player = len(night.people) + 1
    night.record(facts.Joined(player))
    night.players[player] = Player(0, name)
    night.edit_history(lambda db: facts.Identified(player, results.enrol(db, name)))
    return player


def rename(night: Night, player: int, name: str, tonight_only: bool) -> None:
    was = night.name_of(player)

    def edit(db: Database) -> facts.Fact | None:
        is_respelling = name_key(name) == name_key(was)
        if is_respelling or not (tonight_only or results.find_person(db, name)):
            rename_player(db, was, name)
            return None
        night.people[player] = results.enrol(db, name)
        for sheet in night.sheets():
            if player in sheet.players:
                seat = SEATS[sheet.players.index(player)]
                for game in filter(None, (sheet.paper_game, sheet.logged_game)):
                    name_games(db, [game], {seat: name})
        return facts.Identified(player, night.people[player])

    night.edit_history(edit)
    for sheet in night.current.sheets if night.current else ():
        if player in sheet.players and not sheet.result:
            seat_next_game(night, sheet)


def adopt_game(night: Night, sheet: Sheet, opened: facts.LogPosition) -> None:
    """Count a game that the night did not start."""
    before = opened.at(opened.record - 1)
    night.record(facts.GameStarted(sheet.round, sheet.table, before, adopted=True))
    if sheet.round == len(night.rounds):
        seat_next_game(night, sheet)


def type_result(night: Night, sheet: Sheet, score: Score) -> None:
    """As an edit of the table's own game if the history has that, or else as a paper game."""
    rules, logged = str(night.rounds[sheet.round - 1].rules), sheet.logged_game
    keeps_logged_loners = not (score.loners or sheet.result)  # only totals were typed, and early

    def edit(db: Database) -> None:
        if logged and not sheet.paper_game:
            scores = None if score == sheet.reported else score.by_side
            results.set_result(db, logged, scores, None if keeps_logged_loners else score.loners)
        else:
            people = _people(night, sheet)
            key = paper_key(night, sheet)
            results.add_result(db, key, people, score.by_side, score.loners, night.day, rules)

    night.edit_history(edit)


def clear_result(night: Night, sheet: Sheet) -> None:
    def edit(db: Database) -> None:
        if sheet.logged_game:
            results.set_result(db, sheet.logged_game, None)

    drop_paper_game(night, sheet)
    night.edit_history(edit)


def drop_paper_game(night: Night, sheet: Sheet) -> None:
    def edit(db: Database) -> None:
        results.drop_result(db, paper_key(night, sheet))

    if sheet.paper_game:
        night.edit_history(edit)


def replace_paper_game(night: Night, sheet: Sheet) -> None:
    """The table's own game has turned up, so it takes the typed result, and counts once."""
    typed, logged = sheet.result, sheet.logged_game

    def edit(db: Database) -> None:
        if typed and logged:
            is_same = sheet.reported and typed in (sheet.reported, _totals(sheet.reported))
            results.set_result(db, logged, None if is_same else typed.by_side, typed.loners or None)

    night.edit_history(edit)
    drop_paper_game(night, sheet)


def end_game(night: Night, game: int, hands: int) -> None:
    def edit(db: Database) -> None:
        results.end_after(db, game, hands)

    night.edit_history(edit)


def seat_next_game(night: Night, sheet: Sheet) -> None:
    """Give the table its players' names and the night's date, for the game that it will play."""

    def edit(db: Database) -> None:
        if start := sheet.started and sheet.started.after:
            results.seat_table(db, *start.source, start.record, _people(night, sheet), night.day)

    night.edit_history(_flagging_refusal(sheet, edit))


def seat_games(night: Night, sheet: Sheet, games: Sequence[int | None]) -> None:
    """Give these stored games the sheet's players and the night's date."""

    def edit(db: Database) -> None:
        for game in filter(None, games):
            results.seat_game(db, game, _people(night, sheet), night.day)

    night.edit_history(_flagging_refusal(sheet, edit))


def _read_sheet(night: Night, sheet: Sheet, paper: Result | None, logged: Result | None) -> None:
    if logged and not Score.of(logged.scores, logged.loners):
        logged = None  # the table went three-handed
    sheet.paper_game = paper.number if paper else None
    sheet.logged_game = logged.number if logged else None
    sheet.reported = Score.of(logged.hands_scores, logged.hands_loners) if logged else None
    sheet.result, sheet.is_typed, sheet.scored_last = None, False, None
    if not (game := paper or logged):
        return
    sheet.is_typed = game is paper or game.score_is_set
    is_closed = night.is_ended or sheet.round < len(night.rounds)
    is_unscored = (sheet.round, sheet.table) in night.unscored
    # Once its round is closed, a game counts as it stands, even if a fix has left it unfinished.
    if sheet.is_typed or ((game.winner or is_closed) and not is_unscored):
        sheet.result = Score.of(game.scores, game.loners)
    sheet.scored_last = None if sheet.is_typed else game.scored_last
    seats = zip(SEATS, sheet.players, strict=True)
    (sheet.players,) = fours([[_player(night, game.players.get(at), own) for at, own in seats]])


def _player(night: Night, named: Player | None, seated: int) -> int:
    """The number of whoever a game names. Someone who is not on the roster gets a negative one."""
    if not named or named.id == night.players[seated].id:
        return seated
    number = next((each for each, it in night.players.items() if it.id == named.id), -named.id)
    night.players[number] = named
    return number


def _follow_swapped_names(started: StartedRound) -> None:
    """Players who changed seats in the history have changed them in the round."""
    as_named = Round(tuple(sheet.players for sheet in started.sheets), started.seating.byes)
    if sorted(as_named.seated()) == sorted(started.seating.seated()):
        started.seating = as_named


def _flagging_refusal(sheet: Sheet, edit: HistoryEdit) -> HistoryEdit:
    """The night goes on if the history refuses names, such as four for a three-handed game."""

    def attempt(db: Database) -> facts.Fact | None:
        try:
            with db.writing():
                return edit(db)
        except UserError as error:
            text = f"the history refused its names: {error}."
            return facts.Flagged(sheet.round, sheet.table, "history", text)

    return attempt


def _people(night: Night, sheet: Sheet) -> dict[str, str]:
    four = night.rounds[sheet.round - 1].seating.tables[sheet.table - 1]
    return {seat: night.people[player] for seat, player in zip(SEATS, four, strict=True)}


def _totals(score: Score) -> Score:
    return Score(score.ns, score.ew)


def paper_key(night: Night, sheet: Sheet) -> str:
    return f"party/{night.id}/{sheet.round}/{sheet.table}"
