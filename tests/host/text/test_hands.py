from euchre import Game, Rules
from euchre.scoresheet import Scoresheet
from sixfour.text.hands import row_line


def test_a_tables_rows_in_words():
    game = Game(Rules(points_to_win=4))
    sheet = Scoresheet(game)
    for record, text in enumerate(["E won", "N +1", "S clubs", "W renege"], 1):
        sheet.follow(game, text, record)
    sheet.fix(1, "E hearts/E alone/W all5")
    sheet.total()
    lines = [row_line(row, {"E": "Zoë"}) for row in sheet.rows]
    assert [(it.number, it.who, it.call, it.result, it.scored, it.score) for it in lines] == [
        (1, "Zoë", "hearts alone", "lone march", "Zoë & West +4", "0-4"),
        (None, "North & South", "", "score adjusted", "North & South +1", "1-4"),
        (2, "South", "clubs", "West reneged", "North & South +2, not counted", "1-4"),
    ]
    assert [(it.record, it.fixed, it.counted) for it in lines] == [
        (1, True, True), (2, False, True), (4, False, False)
    ]  # fmt: skip
