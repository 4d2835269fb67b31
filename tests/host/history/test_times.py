from sixfour.history import Database, game_hands, list_games
from sixfour.history.edits.corrections import rebuild_history
from sixfour.history.transfer.merging import import_backup


def test_an_evening_stays_where_it_was_played(db, sync, clock, move_to, tmp_path):
    move_to("EST5")
    clock.now = 1_800_068_400  # 22:00 there, and noon of the next day in Japan
    sync()
    sync("N all5," * 5, watching=True)
    before = list_games(db), game_hands(db, 1)
    assert (before[0][0]["date"], before[0][0]["ended"]) == (
        "2027-01-15",
        "2027-01-15T22:00:00-05:00",
    )
    move_to("JST-9")
    rebuild_history(db)
    db.copy_to(tmp_path / "backup")
    with Database(tmp_path / "in Japan") as moved:
        import_backup(moved, tmp_path / "backup")
        assert (
            (list_games(db), game_hands(db, 1))
            == before
            == (list_games(moved), game_hands(moved, 1))
        )
