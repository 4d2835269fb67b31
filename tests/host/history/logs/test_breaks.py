"""Logs that do not simply grow: records dropped, damaged, skipped and used again."""

import random
from contextlib import suppress

import pytest

from euchre import EuchreError
from scorekeeper.storage import archive
from sixfour.history import (
    Syncer,
    current_game,
    game_hands,
    list_breaks,
    list_games,
    name_tonight,
    statistics,
)
from tests.host.history.desk import Desk, lone_marches
from tests.support.games import entries
from tests.support.tools import sample


def results(db):
    return [(game["state"], *game["scores"].values()) for game in reversed(list_games(db))]


def breaks(db):
    return [(each["kind"], each["first"], each["last"]) for each in list_breaks(db)]


def damage_page(desk, at):
    path = desk.folder / "log" / str(at // archive.SEGMENT_RECORDS)
    path.write_bytes(path.read_bytes().replace(b" %d|" % at, b" ?|"))


def test_dropped_games_are_reported_once(db, desk, sync):
    sync(lone_marches("N", 4))
    desk.enter("new," + "E all5," * 200)
    (desk.folder / "log" / "0").unlink()  # only the records after 192 are left
    synced = sync()
    assert synced.notices == [
        "the scorekeeper dropped records 13 to 192 before they were synced; the games in them are"
        " missing"
    ]
    assert sync().notices == []
    games = list_games(db)[::-1]
    assert [(g["state"], g["partial"], g["hands"]) for g in games[:4]] == [
        ("finished", False, 3),
        ("unfinished", True, 1),
        ("finished", True, 1),
        ("finished", False, 5),
    ]


def test_an_undo_that_reaches_behind_a_gap_is_put_right(db, desk, sync):
    desk.enter("N deals," + "E deals, N deals," * 15 + "N clubs, N won")
    desk.enter("undo," + "N all5," + "E deals, N deals," * 15)
    damage_page(desk, 16)
    synced = sync("E won")
    assert breaks(db) == [("dropped", 17, 32), ("unreadable", 33, 48)]
    assert current_game(db, synced.log)["game"]["scores"] == {"NS": 2, "EW": 1}
    sync("undo," * 20)
    assert current_game(db, synced.log)["game"]["scores"] == desk.journal.game.scores
    assert not sync().changed


def test_skipped_numbers_lose_nothing(db, desk, sync):
    sync("N won," * 6 + "E deals, N deals," * 5)
    (desk.folder / "head").write_bytes(b"")
    desk.power_cycle()
    assert (sync().last, sync("undo," * 11 + "N all5").notices) == (48, [])
    assert results(db) == [("unfinished", 7, 0)]


def test_records_lost_with_their_numbers_are_not_counted_twice(db, desk, sync):
    sync("E deals, N deals," * 7 + "N clubs, N won, E clubs, E all5")
    (desk.folder / "head").write_bytes(b"")
    desk.power_cycle()
    sync("E clubs, E all5")
    assert breaks(db) == [("forgotten", 17, 18)]
    assert (results(db), statistics(db)["hands"]) == ([("unfinished", 1, 2)], 2)


@pytest.mark.parametrize(
    ("instead", "points"),
    [
        ("", [1]),
        ("W hearts, W won", [1, 1]),
        ("undo, N all5," + "N hearts, S won," * 7, [2] + [1] * 7),
    ],
    ids=["fewer records", "as many", "more"],
)
def test_a_rollback_within_a_game_follows_the_table(db, desk, sync, instead, points):
    desk.enter("N clubs, N won")
    earlier = desk.copy_flash()
    sync("E clubs, E all5")
    desk.roll_back(earlier)
    assert "forgot records 3 to 4" in sync(instead).notices[0]
    assert [hand["points"] for hand in game_hands(db, 1)] == points
    assert not sync().changed


def test_a_forgotten_undo_brings_the_hand_back(db, desk, sync):
    desk.enter(lone_marches("N", 3))
    earlier = desk.copy_flash()
    sync("undo, E won")
    desk.roll_back(earlier)
    sync()
    assert (results(db), statistics(db)["hands"]) == ([("finished", 12, 0)], 3)


@pytest.mark.parametrize("again", ["", "undo, undo, undo,"])
def test_games_finished_before_a_rollback_are_kept_and_counted_once(db, desk, sync, again):
    desk.enter(lone_marches("N", 2))
    earlier = desk.copy_flash()
    sync(lone_marches("N", 1) + lone_marches("E", 12))
    held = list_games(db)
    desk.roll_back(earlier)
    sync(again + lone_marches("S", 2 if again else 1) + lone_marches("W", 15))
    games = list_games(db)
    assert breaks(db) == [("forgotten", 7, 45)]
    assert games[-5:] == held
    assert [game["repeat"] for game in games[:-5]] == [False] * 5 + [True]
    assert (statistics(db)["games"], statistics(db)["hands"]) == (10, 30)


def test_an_old_copy_of_the_flash_and_then_the_new_one_add_nothing(db, desk, sync):
    desk.play(2)
    desk.enter("N clubs, N won")
    old = desk.copy_flash()
    desk.play(5)
    sync()
    games, new = list_games(db), desk.copy_flash()
    for flash in (old, new, old, new):
        desk.roll_back(flash)
        assert sync().records == 0
    assert (list_games(db), statistics(db)["games"], len(breaks(db))) == (games, 7, 1)


@pytest.mark.parametrize("ids", [("", ""), ("a", "b")], ids=["released firmware", "with ids"])
def test_two_clones_add_only_what_they_play(db, tmp_path, ids):
    desks = [Desk(tmp_path / str(seed), seed, device=ids[seed]) for seed in (0, 1)]
    desks[0].play(2)
    desks[1].roll_back(desks[0].copy_flash())
    for games in (2, 4, 6):
        for desk in desks * 3:
            Syncer.greeted(db, desk.hello).sync(desk)
        assert (len(list_games(db)), statistics(db)["games"]) == (games, games)
        for desk in desks:
            desk.play(1)
    assert len(breaks(db)) == (0 if ids[0] else 1)


def test_two_clones_that_are_watched_keep_their_own_names_and_hands(db, tmp_path):
    desks = [Desk(tmp_path / name, device=name) for name in ("Ann", "Bob")]
    desks[0].enter("E deals")
    desks[1].roll_back(desks[0].copy_flash())
    syncers = [Syncer.greeted(db, desk.hello) for desk in desks]
    for syncer, desk in zip(syncers, desks, strict=True):
        name_tonight(db, syncer.sync(desk).log, {"N": syncer.table}, table=syncer.table)
    for syncer, desk in [*zip(syncers, desks, strict=True)] * 3:
        desk.enter(lone_marches("N", 1))  # the very same game
        syncer.sync(desk, watching=True)
    assert [(g["names"]["N"], g["hands"], g["repeat"]) for g in list_games(db)] == [
        ("Bob", 3, False),
        ("Ann", 3, False),
    ]


@pytest.mark.parametrize("damage", ["all of head", "its entries"])
def test_a_position_that_only_looks_the_same_invents_no_win(db, desk, sync, damage):
    sync("E deals, N deals," * 3 + "E deals," + "N won," * 9 + "N +1, N -1")
    head = desk.folder / "head"
    head.write_bytes(b"" if damage == "all of head" else head.read_bytes().replace(b"+1", b"??"))
    desk.power_cycle()
    sync("undo")
    assert desk.journal.game.scores["NS"] == 8
    assert (statistics(db)["games"], results(db)[-1]) == (0, ("unfinished", 8, 0))


@pytest.mark.parametrize("seed", range(sample(10, 300)))
def test_no_mishap_changes_a_finished_game_or_loses_the_table(db, desk, sync, seed):
    dice, source, copies = random.Random(seed), entries(seed), [desk.copy_flash()]
    desk.enter("rules points_to_win=4")
    for _ in range(12):
        for _ in range(dice.choice([1, 3, 10, 40])):
            with suppress(EuchreError):
                desk.journal.enter("undo" if dice.random() < 0.1 else next(source))
        copies.append(desk.copy_flash())
        if dice.random() < 0.3 and desk.journal.last > 64:
            damage_page(desk, dice.randrange(0, desk.journal.last - 48, 16))
        sync()
        finished = [game for game in list_games(db) if game["winner"]]
        mishap = dice.random()
        if mishap < 0.4:
            desk.roll_back(dice.choice(copies[-4:]))
        elif mishap < 0.6:
            (desk.folder / "head").write_bytes(b"")
            desk.power_cycle()
        if dice.random() < 0.5:
            continue
        synced, games = sync(), list_games(db)
        assert all(game in games for game in finished)
        assert not Syncer(db).sync(desk).changed
        if desk.journal.game.in_progress():
            assert current_game(db, synced.log)["game"]["scores"] == desk.journal.game.scores
    for game in list_games(db):
        hands = game_hands(db, game["game"])
        for side, score in game["scores"].items():
            points = sum(hand["points"] for hand in hands if side in hand["scored_by"])
            assert points == score or (game["partial"] and points < score)
