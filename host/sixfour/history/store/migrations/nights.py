"""Moves the names and scores of schema 2's party nights into the history's people and games.

A night of format 1 kept its own copy of both. This module reads that format as release 1.1.0 did,
and shares no code with `party/`, so that later changes there cannot alter a migration. Where a
night and its game disagree, the night stands, since prizes were given on it.
"""

import hashlib
from collections import defaultdict
from datetime import date, timedelta

from euchre import SEATS
from sixfour.history.edits import stored as stored_edits
from sixfour.history.edits.apply import leader
from sixfour.history.edits.kinds import (
    Dated,
    Deleted,
    Detail,
    Edit,
    FinalScore,
    Names,
    People,
    Renamed,
    TypedGame,
)
from sixfour.history.games import rebuild
from sixfour.history.games.stored import game_number, last_lineup, stored_game
from sixfour.history.model import Game
from sixfour.history.people import identities
from sixfour.history.store.migrations.night_facts import Night, Sheet, read_night
from sixfour.history.store.queries import Queries, json_text
from sixfour.history.store.verify import note_checksum
from sixfour.inputs.dates import BY, SET, evening_of
from sixfour.inputs.names import name_key
from sixfour.text.games import result_in_brief, seating_in_words

_LAST_TICK = 1 << 20  # after every correction that was made in the same second


def carry_over(db: Queries) -> None:
    once_called = _names_ever_had(db)
    for topic in db.column("SELECT topic FROM notes GROUP BY topic ORDER BY min(id)"):
        stored = db.run("SELECT made, body FROM notes WHERE topic = ? ORDER BY id", topic)
        if night := read_night(stored.fetchall()):
            _NightMigration(db, topic, night, once_called).run()
        else:
            db.run("DELETE FROM notes WHERE topic = ?", topic)
            text = "A party night was damaged, and has been left out. Its games are kept."
            db.insert("notices", text=text)


def _names_ever_had(db: Queries) -> dict[str, list[int]]:
    """By a name's key: the people who were first typed so, or were renamed to it."""
    people = defaultdict(list)
    for person, typed in db.run("SELECT id, typed FROM people ORDER BY id"):
        people[name_key(typed)].append(person)
    for edit in stored_edits.of_players(db):
        if isinstance(edit.detail, Renamed):
            people[name_key(edit.detail.name)].append(edit.people["player"] or 0)
    return people


class _NightMigration:
    def __init__(
        self, db: Queries, topic: str, night: Night, once_called: dict[str, list[int]]
    ) -> None:
        self._db = db
        self._topic = topic
        self._night = night
        self._once_called = once_called
        self._games = {sheet.place: self._find_game(sheet) for sheet in night.sheets()}

    def run(self) -> None:
        night = self._night
        self._add_note("followed", checksum=night.checksum)
        people = {player: self._person(player) for player in night.names}
        for player, person in people.items():
            uid = identities.uid_of(self._db, person)
            self._add_note("identified", player=player, person=uid)
        evening = self._evening()
        for sheet in () if night.is_discarded else night.sheets():
            lineup: People = dict(zip(SEATS, map(people.get, sheet.players), strict=True))
            if sheet.result:
                self._keep_result(sheet, lineup, evening)
            elif night.is_ended:
                self._add_note("unscored", round=sheet.round, table=sheet.table)

    def _key(self, sheet: Sheet) -> str:
        return f"{self._topic}/{sheet.round}/{sheet.table}"

    def _find_game(self, sheet: Sheet) -> int | None:
        mark = sheet.game
        logged = game_number(self._db, (mark.log, mark.device, mark.record)) if mark else None
        is_four_handed = logged and len(stored_game(self._db, logged).seats) == len(SEATS)
        return logged if is_four_handed else game_number(self._db, self._key(sheet))

    def _person(self, player: int) -> int:
        """Whoever the night seated under that name, even if they have been renamed since."""
        db, name = self._db, self._night.names[player]
        namesakes, seated = self._once_called.get(name_key(name), []), []
        for sheet in self._night.sheets():
            if player in sheet.players and (game := self._games[sheet.place]):
                seat = SEATS[sheet.players.index(player)]
                seated += [edit.people.get(seat) for edit in stored_edits.of_game(db, game)]
                seated.append(last_lineup(db, game).get(seat))
        known = [person for person in seated if person in namesakes]
        found = next(filter(None, [*known, identities.lookup(db, name), *namesakes]), None)
        return found or identities.add_person(db, name, f"schema-2/{name_key(name)}")

    def _evening(self) -> str:
        """That of its first round's games, which a later change of time zone has not moved."""
        first_round = [game for (round, _), game in self._games.items() if round == 1 and game]
        games = [stored_game(self._db, game) for game in first_round]
        by_the_clock = evening_of(self._night.began)
        near = [_days_after(by_the_clock, days) for days in (-1, 0, 1)]
        known = [game.evening for game in games if game.dated != BY and game.evening in near]
        return min(known, default=by_the_clock)

    def _keep_result(self, sheet: Sheet, lineup: People, evening: str) -> None:
        db, result = self._db, sheet.result
        assert result
        scores = {"NS": result.ns, "EW": result.ew}
        if not (number := self._games[sheet.place]):
            number = rebuild.number_for_key(db, self._key(sheet))
            game = Game("NESW", sheet.rules, scores, leader(scores), evening=evening, dated=SET)
            self._correct(sheet, number, None, TypedGame(game), _without_twins(db, lineup))
        game, where = stored_game(db, number), f"{self._night.name}, {sheet}, game {number}"
        if game.deleted:
            summary = f"Kept the result of {where}, which had been deleted."
            self._correct(sheet, number, summary, Deleted(False))
        if (game.scores, game.loners, bool(game.winner)) != (scores, result.loners, True):
            was = result_in_brief(game.scores, game.winner)
            kept = f"Kept the result of {where}: {result.ns}-{result.ew}. The game had {was}."
            summary_or_none = kept if game.scores != scores else None
            self._correct(sheet, number, summary_or_none, FinalScore(scores, result.loners))
        self._keep_players(sheet, number, lineup, where)
        is_dated = any(isinstance(edit.detail, Dated) for edit in stored_edits.of_game(db, number))
        if game.evening == _days_after(evening, 1) and not is_dated:  # It ran past five o'clock.
            self._correct(sheet, number, None, Dated(evening))

    def _keep_players(self, sheet: Sheet, number: int, lineup: People, where: str) -> None:
        db, stored = self._db, last_lineup(self._db, number)
        differing: People = {
            seat: person
            for seat, person in _without_twins(db, lineup).items()
            if _player(db, person) != _player(db, stored.get(seat))
        }
        if differing:
            was = seating_in_words(
                {seat: identities.names_of(db, stored).get(seat) for seat in differing}
            )
            summary = f"Kept the players of {where}. The game had {was}."
            self._correct(sheet, number, summary, Names(), differing)

    def _correct(
        self,
        sheet: Sheet,
        game: int,
        summary: str | None,
        detail: Detail,
        people: People | None = None,
    ) -> None:
        """The edit is as old as the game's or sheet's last change, so later ones outrank it."""
        db = self._db
        made = max([sheet.changed, *(edit.order.made for edit in stored_edits.of_game(db, game))])
        content = json_text([self._key(sheet), made, detail]).encode()
        uid = f"schema-2/{hashlib.sha256(content).hexdigest()[:16]}"
        tick = _LAST_TICK + (not isinstance(detail, TypedGame))
        correction = db.insert("corrections", uid=uid, made=made, tick=tick, summary=summary)
        stored_edits.add_edit(db, correction, Edit(detail, people or {}, game=game))
        rebuild.refresh_game(db, game)
        if summary:
            db.insert("notices", text=f"{summary} That correction can be taken back.")

    def _add_note(self, kind: str, **fields: int | str) -> None:
        """A note that follows no other, which the night reads whichever course it takes."""
        body = json_text([None, {"is": kind, **fields}])
        which = "/".join(str(value) for name, value in fields.items() if name != "person")
        self._db.insert(
            "notes",
            uid=f"{self._topic}/{kind}/{which}",
            topic=self._topic,
            made=self._night.changed,
            body=body,
            person=fields.get("person"),
            checksum=note_checksum(self._topic, body),
        )


def _player(db: Queries, person: int | None) -> int | None:
    return identities.player_of(db, person) if person else None


def _without_twins(db: Queries, lineup: People) -> People:
    """Two of a night's players may have been merged since. Nobody can sit in two seats."""
    players = [_player(db, person) for person in lineup.values()]
    return {seat: who for seat, who in lineup.items() if players.count(_player(db, who)) == 1}


def _days_after(evening: str, days: int) -> str:
    return (date.fromisoformat(evening) + timedelta(days)).isoformat()
