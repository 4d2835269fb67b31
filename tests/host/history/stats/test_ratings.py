"""Stored ratings are never stale."""

from datetime import date

import pytest

from sixfour.history import merge_players, name_games, statistics
from sixfour.history.edits import games as game_edits
from sixfour.history.edits.typed_games import add_game
from sixfour.history.games.read import Selection
from sixfour.history.stats import ratings
from sixfour.history.stats.figures import Figures


@pytest.fixture(autouse=True)
def games(db, monkeypatch):
    monkeypatch.setattr(ratings, "_WORTH_STORING", 1)
    for day, names in enumerate(["ABCD", "ACBD", "ADBC", "EBCD"], 10):
        play(db, day, names)


def play(db, day, names):
    add_game(db, dict(zip("NESW", names, strict=True)), {"NS": 10, "EW": 4}, date(2026, 1, day))


def rated(db):
    return {player["name"]: player["rating"] for player in statistics(db)["players"]}


def stored(db):
    return db.value("SELECT count(*) FROM ratings")


def afresh(db):
    db.run("DELETE FROM ratings")
    return rated(db)


@pytest.mark.parametrize(
    "change",
    [
        lambda db: game_edits.delete_games(db, [2]),
        lambda db: game_edits.set_score(db, 2, {"NS": 4, "EW": 10}),
        lambda db: game_edits.set_date(db, [1], date(2026, 2, 1)),
        lambda db: game_edits.set_date(db, [4], date(2026, 1, 1)),
        lambda db: name_games(db, [2], {"N": "E"}),
        lambda db: merge_players(db, "E", "A"),
        lambda db: play(db, 1, "DCBA"),
    ],
)
def test_a_change_to_a_game_reaches_every_later_rating(db, change):
    before = rated(db)
    assert stored(db) == 16
    change(db)
    assert before != rated(db) == afresh(db)


@pytest.mark.parametrize(("day", "rows"), [(20, 16), (1, 0)])
def test_ratings_are_stored_unless_an_earlier_game_came_meanwhile(db, day, rows):
    with db.reading():
        worked_out = ratings.Ratings(db)
    play(db, day, "DCBA")
    worked_out.store(db)
    assert stored(db) == rows
    assert rated(db) == afresh(db)


def test_figures_need_not_wait_for_a_backlog_of_ratings(db):
    figures = Figures(db, Selection(), most_to_rate=3)
    (best, *_) = figures.ranked(1)
    assert (figures.standing(best)["rating"], figures.rating_over_time(db, best)) == (None, [])
    figures.rate(db)
    assert figures.standing(best)["rating"] == rated(db)["A"]
    assert [point["game"] for point in figures.rating_over_time(db, best)] == [1, 2, 3]
    assert Figures(db, Selection(), most_to_rate=0).ratings.are_ready
