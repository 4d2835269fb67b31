"""Whatever happens at the table and at the desk, the games follow from the facts."""

import random
from contextlib import nullcontext, suppress
from datetime import date

import pytest

from euchre import SEATS, EuchreError
from sixfour.errors import DeviceError, UserError
from sixfour.history import (
    Database,
    Syncer,
    export_rows,
    list_games,
    list_players,
    merge_players,
    name_games,
    name_tonight,
    rename_player,
    results,
    statistics,
)
from sixfour.history.edits import at_table, corrections, typed_games
from sixfour.history.edits import games as game_edits
from sixfour.history.games import live, rebuild
from sixfour.history.transfer.importing import import_file
from tests.host.history.desk import Desk
from tests.support.games import entries
from tests.support.tools import sample

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "ann", ""]
ODD_ENTRIES = ["undo"] * 5 + ["new", "pass", "N +1", "E -1", "rules laps=on slams=on", "S deals"]


def everything(db):
    rows = [
        tuple(row)
        for table in ("games", "lineups", "hands")
        for row in db.run(f"SELECT * FROM {table}")
    ]
    return rows, shown(db)


def shown(db):
    games = list_games(db), list_games(db, deleted=True)
    return games, export_rows(db, everything=True), statistics(db), list_players(db)


class Club:
    """Each method is something that may happen next."""

    def __init__(self, db, clock, folder, seed):
        self.db, self.clock, self.dice, self.source = db, clock, random.Random(seed), entries(seed)
        self.desks = [Desk(folder / "a", device="a")]
        self.desks[0].enter("rules points_to_win=4")
        self.copies, self.folder = [self.desks[0].copy_flash()], folder
        self.sync()

    def desk(self):
        return self.dice.choice(self.desks)

    def reach(self, log, device):
        for desk in self.desks:
            if (desk.journal.log_id, desk.hello["device"]) == (log, device):
                return nullcontext(desk)
        raise DeviceError("its table cannot be reached")

    def names(self):
        seats = self.dice.sample(SEATS, self.dice.choice([1, 2, 4]))
        return dict(zip(seats, self.dice.sample(NAMES, len(seats)), strict=True))

    def game(self):
        return self.dice.choice([1, *(game["game"] for game in list_games(self.db, 6))])

    def play(self):
        desk = self.desk()
        for _ in range(self.dice.choice([1, 2, 5, 20])):
            odd = self.dice.random() < 0.2
            with suppress(EuchreError):
                desk.journal.enter(self.dice.choice(ODD_ENTRIES) if odd else next(self.source))
        desk.journal.tidy()
        self.copies.append(desk.copy_flash())

    def sync(self, desk=None):
        desk = desk or self.desk()
        log = (
            Syncer.greeted(self.db, desk.hello)
            .sync(desk, unbroken=True, watching=self.dice.random() < 0.3)
            .log
        )
        assert not Syncer.greeted(self.db, desk.hello).sync(desk).changed
        state, game = live.table_state(self.db, log, desk.hello["device"]), desk.journal.game
        if game.in_progress():
            assert rebuild.uncorrected(self.db, state.game).scores == game.scores
        return log

    def restore_a_flash(self):
        self.desk().roll_back(self.dice.choice(self.copies[-5:]))

    def lose_head(self):
        desk = self.desk()
        if desk.journal.last > 16:
            (desk.folder / "head").write_bytes(b"")
            desk.power_cycle()

    def clone(self):
        if len(self.desks) == 1:
            self.desks.append(Desk(self.folder / "b", device=self.dice.choice("ab")))
            self.desks[1].roll_back(self.desks[0].copy_flash())

    def wait(self):
        self.clock.now += self.dice.choice([60, 7200, 7 * 86400])

    def name_table(self):
        desk, applies = (
            self.desk(),
            self.dice.choice(["next", "hand", "game", "away", "bare", "after"]),
        )
        log, table = (
            desk.journal.log_id if applies == "away" else self.sync(desk),
            desk.hello["device"],
        )
        if applies == "bare":
            name_tonight(self.db, log, self.names(), table=table)
        elif applies in ("away", "after"):
            after = max(desk.journal.last - 12, 0) if applies == "after" else None
            live.seat_players(
                self.db, log, self.names(), "next", table=table, away=after is None, after=after
            )
        else:
            live.seat_players(self.db, log, self.names(), applies, table=table)

    def correct(self):
        db, game, hand, (one, other) = (
            self.db,
            self.game(),
            self.dice.randint(1, 3),
            self.dice.sample(NAMES, 2),
        )
        self.dice.choice(
            [
                lambda: name_games(db, [game], self.names(), from_hand=hand),
                lambda: game_edits.delete_games(db, [game]),
                lambda: game_edits.restore_games(db, [self.dice.randint(1, game)]),
                lambda: game_edits.fix_hand(db, game, hand, "E clubs, E alone, E all5"),
                lambda: game_edits.fix_hand(db, game, hand, None),
                lambda: at_table.fix_hand(db, self.reach, game, hand, None),
                lambda: at_table.fix_hand(db, self.reach, game, hand, "S clubs, S all5"),
                lambda: results.end_after(db, game, hand),
                lambda: game_edits.set_score(db, game, {"NS": hand, "EW": 2}),
                lambda: game_edits.set_date(db, [game], date(2026, 1, hand)),
                lambda: typed_games.add_game(
                    db, self.names(), {"NS": 10, "EW": hand}, date(2026, 2, 1)
                ),
                lambda: rename_player(db, one, other),
                lambda: merge_players(db, one, other),
            ]
        )()

    def take_back(self):
        at_table.take_back(
            self.db, self.reach, self.dice.randint(1, corrections.last_correction(self.db) + 1)
        )


HAPPENINGS = {
    Club.play: 10, Club.sync: 6, Club.name_table: 4, Club.correct: 5, Club.take_back: 1,
    Club.restore_a_flash: 1.5, Club.lose_head: 0.5, Club.clone: 0.3, Club.wait: 1,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(sample(4, 400)))
def test_rebuilding_from_the_facts_gives_the_same_games(db, clock, tmp_path, seed):
    club = Club(db, clock, tmp_path, seed)
    for step in range(1, 61):
        (happen,) = club.dice.choices(list(HAPPENINGS), list(HAPPENINGS.values()))
        with suppress(UserError):
            happen(club)
        if step % 15 == 0:
            before = everything(db)
            corrections.rebuild_history(db)
            assert everything(db) == before
            for game in list_games(db):
                named = [name for name in game["names"].values() if name]
                assert len(set(named)) == len(named)

    db.copy_to(tmp_path / "backup")
    assert import_file(db, tmp_path / "backup").summary.startswith("Nothing new")
    with Database(tmp_path / "new laptop", clock) as moved:
        import_file(moved, tmp_path / "backup")
        assert shown(moved) == shown(db)
        assert import_file(moved, tmp_path / "backup").summary.startswith("Nothing new")
