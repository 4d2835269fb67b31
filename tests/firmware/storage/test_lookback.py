"""Reading a game's hands back from the log, and fixing them, whatever else has happened."""

import contextlib
import random

import pytest

from euchre import SEATS, SUITS, Game, IllegalEntry, apply
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal, run_to_end
from tests.support import games
from tests.support.tools import sample

RULES = [
    "points_to_win=5", "points_to_win=12", "win_by_two=on", "laps=on", "laps=off", "slams=on",
    "hands_per_game=4", "hands_per_game=0", "super_euchre=on", "seats=NES", "seats=NESW",
]  # fmt: skip


def start(folder):
    return Scorer(Journal(str(folder)))


def listed(scorer):
    return [row.as_dict() for row in scorer.scoresheet().rows]


def any_hand(chance):
    maker = chance.choice(SEATS)
    call = [f"{maker} {chance.choice(SUITS)}", f"{maker} alone"][: chance.choice((0, 1, 1, 1, 2))]
    return [*call, f"{chance.choice(SEATS)} {chance.choice(('won', 'won', 'all5', 'renege'))}"]


def played_afresh(sheet, rules):
    """The sheet's hands on a new game, by the live rules alone, until one would start the next."""
    game = Game(rules)
    game.scores = dict(sheet.start)
    for row in [row for row in sheet.rows if not row.removed]:
        game.set_rules(row.rules)
        if not row.is_hand():
            side = row.sides[0]
            game.scores[side] += game.scores[side] + row.points < 0
            game.adjust(side[0], row.points)
        elif game.winner:
            break
        else:
            game.set_dealer(row.dealer)
            for text in row.plays().split("/"):
                apply(game, text)
    return game


def act(scorer, chance):
    kind = chance.choices(["hand", "fix", "undo", "rules", "other"], [10, 4, 3, 1, 3])[0]
    rows = [row for row in scorer.scoresheet().rows if row.is_hand()]
    if kind == "fix" and rows:
        plays = chance.choice(["out", *["/".join(any_hand(chance))] * 3])
        scorer.fix(chance.choice(rows).record, plays)
    elif kind == "undo":
        for _ in range(chance.choice((1, 1, 2, 20))):
            scorer.enter("undo")
    elif kind == "rules":
        scorer.set_rules(chance.choice(RULES))
    elif kind == "other":
        seat = chance.choice(SEATS)
        scorer.enter(chance.choice([f"{seat} +1", f"{seat} -1", f"{seat} dealt", "pass", "new"]))
    else:
        for text in any_hand(chance):
            scorer.enter(text)


@pytest.mark.parametrize("seed", range(sample(2, 60)))
def test_the_hands_always_add_up_to_the_game_on_the_table(tmp_path, seed):
    chance, scorer = random.Random(seed), start(tmp_path)
    for _ in range(160):
        with contextlib.suppress(IllegalEntry):
            act(scorer, chance)
        if chance.random() < 0.1:
            before, scorer = (listed(scorer), scorer.game), start(tmp_path)
            assert listed(scorer) == before[0] and not scorer.journal.found_damage
            assert scorer.game.snapshot(undo=True) == before[1].snapshot(undo=True)
            assert scorer.game.scored_last in (before[1].scored_last, ())
        game, sheet = scorer.game, scorer.scoresheet()
        total = sheet.total()
        assert sheet.hands_before == 0 and game.scored_last in (total.scored_last, ())
        for each in (total, played_afresh(sheet, game.rules)):
            assert (each.scores, each.hands_played) == (game.scores, game.hands_played)
            assert (each.winner, each.slam) == (game.winner, game.slam)


def test_an_undo_across_the_end_of_a_game_brings_its_hands_back(tmp_path):
    scorer = start(tmp_path)
    for text in ["N all5"] * 5 + ["E clubs", "E won"] * 9 + ["undo"] * 18:
        scorer.enter(text)
    assert [row.record for row in start(tmp_path).scoresheet().hands()] == [1, 2, 3, 4, 5]


def test_only_this_games_pages_are_read(tmp_path, monkeypatch):
    journal, asked = games.fill(tmp_path, 8), []
    find_page = journal.find_page
    monkeypatch.setattr(journal, "find_page", lambda at: asked.append(at) or find_page(at))
    assert len(Scorer(journal).scoresheet().hands()) == journal.game.hands_played
    assert len(asked) <= 4


def test_an_entry_made_during_the_reading_is_in_the_sheet(tmp_path):
    scorer = start(tmp_path)
    scorer.enter("N won")
    steps = scorer.read_scoresheet()
    next(steps)
    scorer.enter("E won")
    assert [row.plays() for row in run_to_end(steps).hands()] == ["N won", "E won"]


def test_hands_after_a_damaged_line_can_still_be_fixed(tmp_path):
    scorer = start(tmp_path)
    for text in ["rules points_to_win=50"] + ["N clubs", "N won"] * 20:
        scorer.enter(text)
    scorer.journal.tidy()
    segment = tmp_path / "log" / "0"
    segment.write_bytes(segment.read_bytes().replace(b"rules", b"#####"))
    scorer = start(tmp_path)
    hands = scorer.scoresheet().hands()
    assert [row.number for row in hands] == [*range(8, 21)]
    scorer.fix(hands[0].record, "N clubs/E won")
    assert scorer.game.scores == {"NS": 19, "EW": 2}


def test_an_endless_game_is_read_only_so_far_back(tmp_path):
    scorer = start(tmp_path)
    for text in ["rules win_by_two=on"] + ["N won", "E won"] * 250:
        scorer.enter(text)
    hands = scorer.scoresheet().hands()
    assert 384 <= len(hands) < 400 and hands[-1].number == 500
