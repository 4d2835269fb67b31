import json
from datetime import date, datetime

import pytest

from euchre import Rules
from sixfour.errors import UserError
from sixfour.history import export_rows, game_hands, list_games, record_of, statistics
from sixfour.history.edits.games import ending_of, fix_hand
from sixfour.history.edits.typed_games import add_game
from sixfour.history.games.read import Selection
from sixfour.history.stats.figures import find_who, head_to_head
from sixfour.text.hands import hand_line
from tests.host.history.evening import play_evening

RATES = [
    "games_won",
    "called",
    "made",
    "marched",
    "euchred",
    "loners_tried",
    "loners_made",
    "points_per_call",
    "net_points_per_call",
]

# Worked out from the script in evening.py and the rules, not by the code.
#                 won  called made  march euchred tried lone  points net
EXPECTED = {
    "Ann":       "2/2  3/12   1/2   1/2   1/2     1/2   1/1   4/2    2/2",
    "Bob":       "1/2  4/12   4/4   3/4   0/4     0/4   0/0   7/4    7/4",
    "Cy":        "1/2  3/12   2/3   1/3   1/3     3/3   1/3   5/3    3/3",
    "Zoë":       "0/2  2/12   1/2   0/2   1/2     0/2   0/0   1/2   -1/2",
    "Ann & Bob": "1/1  3/5    3/3   3/3   0/3     1/3   1/1   8/3    8/3",
    "Ann & Cy":  "1/1  4/7    2/3   1/3   1/3     2/3   1/2   5/3    3/3",
    "Bob & Zoë": "0/1  3/7    2/3   1/3   1/3     0/3   0/0   3/3    1/3",
    "Cy & Zoë":  "0/1  2/5    1/2   0/2   1/2     1/2   0/1   1/2   -1/2",
}  # fmt: skip
# Calls, calls made, and points: first, second, third, dealer; spades, hearts, diamonds, clubs.
BREAKDOWNS = {
    "Ann":      "000 100 114 100  000 100 000 214",
    "Bob":      "223 112 000 112  112 335 000 000",
    "Cy":       "000 214 111 000  111 000 214 000",
    "Zoë":      "211 000 000 000  111 100 000 000",
    "Ann & Cy": "000 214 111 100  111 100 114 100",
}  # fmt: skip


def fractions(record, names=RATES):
    return [f"{record[name]['count']}/{record[name]['of']}" for name in names]


def records(db, **options):
    stats = statistics(db, **options)
    return {each["name"]: each for each in stats["players"] + stats["partnerships"]}


def test_the_scripted_evening(db, desk):
    play_evening(db, desk)
    stats, found = statistics(db), records(db)
    assert (stats["games"], stats["hands"], stats["hands_without_trump"]) == (2, 14, 2)
    assert list(found) == list(EXPECTED)
    for name, figures in EXPECTED.items():
        assert fractions(found[name]) == figures.split(), name
    for name, figures in BREAKDOWNS.items():
        groups = [*found[name]["by_seat"].values(), *found[name]["by_suit"].values()]
        counts = [
            f"{g['calls']}{g['made']['count']}{g['points_per_call']['count']}" for g in groups
        ]
        assert counts == figures.split(), name
    assert (found["Ann"]["calls"], found["Ann"]["reneged"]) == (3, 1)
    assert (found["Bob"]["marched"]["rate"], found["Bob"]["loners_made"]["rate"]) == (0.75, None)
    assert json.loads(json.dumps(stats)) == stats
    assert record_of(db, ["cy", "ANN"]) == found["Ann & Cy"]


def test_the_evening_s_games(db, desk):
    play_evening(db, desk)
    assert [(g["state"], g["scores"], g["hands"]) for g in list_games(db)] == [
        ("abandoned", {"NS": 0, "EW": 1}, 1),
        ("finished", {"NS": 10, "EW": 4}, 5),
        ("finished", {"NS": 10, "EW": 5}, 8),
    ]
    assert [hand["hand"] for hand in game_hands(db, 1)] == [1, 2, 3, None, 4, 5, 6, 7, 8]
    assert [g["game"] for g in list_games(db, limit=1, before=3, player="zoë")] == [2]


def test_unnamed_games_are_kept_by_seat(db, sync):
    sync("rules points_to_win=2, E clubs, W all5")
    found = records(db)
    assert list(found) == ["East", "West", "North", "South", "East & West", "North & South"]
    assert not any(each["named"] for each in found.values())
    assert record_of(db, ["e"])["marched"] == {"count": 1, "of": 1, "rate": 1.0}
    for names in (["Nobody"], ["N", "north"], ["N", "E", "S"]):
        with pytest.raises(UserError):
            record_of(db, names)


def test_smaller_tables_have_no_partners_and_no_third_seat(db, sync):
    sync("rules seats=NES points_to_win=4, S clubs, E won, E hearts, E all5")
    sync("rules seats=NS, S spades, S won")
    three, two = records(db, table_size=3), records(db, table_size=2)
    assert list(three) == ["East", "North", "South"]
    assert fractions(three["East"], ["games_won", "points_per_call"]) == ["1/1", "3/1"]
    assert three["East"]["by_seat"]["dealer"]["calls"] == 1
    assert fractions(three["South"]["by_seat"]["second"], ["net_points_per_call"]) == ["-2/1"]
    assert two["South"]["by_seat"]["first"]["calls"] == 1
    assert records(db)["South"]["calls"] == 2
    assert records(db, table_size=4) == {}


def test_a_tie_is_played_and_not_won(db, sync):
    sync("rules hands_per_game=2, N won, E won")
    north = records(db)["North"]
    assert (fractions(north, ["games_won"]), north["games_tied"]) == (["0/1"], 1)


def paper(db, day, north, east, south, west, ns, ew):
    names = {"N": north, "E": east, "S": south, "W": west}
    add_game(db, names, {"NS": ns, "EW": ew}, date(2026, 1, day))


def test_points_streaks_and_head_to_head_follow_the_dates(db):
    paper(db, 3, "Ann", "Bob", "Cy", "Di", 4, 10)
    paper(db, 1, "Ann", "Bob", "Cy", "Di", 10, 7)
    paper(db, 2, "Ann", "Cy", "Bob", "Di", 11, 0)
    found = records(db)
    for name, figures in {"Ann": (25, -1, 2), "Bob": (28, 2, 2), "Cy": (14, -2, 1)}.items():
        assert (found[name]["points"], *found[name]["streak"].values()) == figures
    met = head_to_head(db, find_who(db, ["Ann"]), Selection())
    assert [(each["name"], *fractions(each, ["against", "together"])) for each in met] == [
        ("Di", "2/3", "0/0"), ("Bob", "1/2", "1/1"), ("Cy", "1/1", "1/2"),
    ]  # fmt: skip
    assert records(db, since=date(2026, 1, 2), until=date(2026, 1, 2))["Ann"]["points"] == 11


def test_a_rating_allows_for_partner_and_opponents(db):
    for _ in range(5):
        paper(db, 1, "Strong", "Weak", "Stronger", "Weaker", 10, 0)
    paper(db, 2, "Giant-killer", "Strong", "a", "Stronger", 10, 0)
    paper(db, 2, "Bully", "Weak", "b", "Weaker", 10, 0)
    paper(db, 1, "Carried", "c", "Strong", "d", 10, 0)
    paper(db, 1, "Carrier", "e", "Weak", "f", 10, 0)
    rating = {name: record["rating"] for name, record in records(db).items()}
    assert rating["Giant-killer"] > rating["Bully"] > 1000
    assert rating["Carrier"] > rating["Carried"] > 1000 > rating["Weaker"]


def test_a_game_after_midnight_belongs_to_the_evening_before(db, sync, clock):
    for hour in (1, 12):
        clock.now = datetime(2026, 1, 10, hour).timestamp()
        sync(watching=True)
        sync("new, N won", watching=hour == 1)
    dates = [(game["dated"], game["date"]) for game in list_games(db)]
    assert dates == [("by", "2026-01-10"), ("seen", "2026-01-09")]


def test_regional_rules_show_in_the_hands_the_export_and_the_figures(db, sync):
    sync("rules no_trump=on defend_any=on laps=on slams=on points_to_win=5")
    sync("N no trump, N all5, E hearts, S alone, S won")  # 6-0: a slam, and a point to carry
    sync("W clubs, W all5")
    assert [(game["slam"], game["scores"]["NS"]) for game in list_games(db)] == [
        (False, 1),
        (True, 6),
    ]
    lines = [hand_line(hand) for game in (1, 2) for hand in game_hands(db, game, adjustments=True)]
    assert [(line.call, line.result, line.scored, line.score) for line in lines] == [
        ("no trump", "march", "North & South +2", "2-0"),
        ("hearts", "euchred, South defended alone", "North & South +4", "6-0"),
        ("", "carried over", "North & South +1", "1-0"),
        ("clubs", "march", "East & West +2", "1-2"),
    ]
    columns = ("trump", "alone", "lone_defender", "slam", "north_score")
    assert [tuple(map(row.get, columns)) for row in export_rows(db)] == [
        ("no trump", False, None, True, 2),
        ("hearts", False, "S", True, 6),
        ("clubs", False, None, False, 1),
    ]
    found = records(db)
    north = found["North"]
    assert (fractions(north, ["games_won"]), north["slams"], north["points"]) == (["2/2"], 1, 6)
    assert (north["by_suit"]["no trump"]["calls"], statistics(db)["hands_without_trump"]) == (1, 0)
    assert fractions(found["South"], ["lone_defences", "called"]) == ["1/1", "0/3"]
    assert fractions(found["East"], ["games_won", "net_points_per_call"]) == ["0/2", "-4/1"]


@pytest.mark.parametrize(
    "played",
    [
        "rules super_euchre=on, E clubs, S all5, E clubs, S won, S all5, W won, E clubs, W renege",
        "rules euchred_loner_points=3 super_euchre=on, S alone, E won, S alone, E all5",
        "rules defend_any=on no_trump=on, E no trump, S alone, S won, W clubs, W alone, W all5",
        "rules two_suit=on laps=on points_to_win=3, S clubs, S hearts, S alone, S all5, E won",
        "rules seats=NES super_euchre=on, E clubs, S all5, E clubs, N won, S clubs, S all5",
        "rules seats=NES three_handed=sit_out, E clubs, N won, S clubs, S all5",
    ],
)
def test_a_hand_that_is_fixed_to_what_it_was_scores_the_same(db, sync, played):
    sync(played)
    for game in list_games(db):
        before = game_hands(db, game["game"])
        for hand in filter(lambda each: each["hand"], before):
            words = hand["trump"], hand["second_trump"], hand["alone"] and "alone"
            entries = [f"{hand['maker']} {word}" for word in words if word]
            entries += [f"{hand['lone_defender']} alone"] if hand["lone_defender"] else []
            entries.append(ending_of(hand, Rules().amend(game["rules"])))
            fix_hand(db, game["game"], hand["hand"], ",".join(entries))
        assert [hand | {"fixed": False} for hand in game_hands(db, game["game"])] == before
