"""What the hub gives a phone to show."""

import pytest

from euchre import Game, Rules, enter
from sixfour.hub.phones.keys import keys_for
from sixfour.hub.phones.names import shortened


def keys(rules, *entries, kind):
    game = Game(Rules().amend(rules))
    for entry in entries:
        enter(game, entry)
    return {key.entry: key.points for key in keys_for(game.snapshot()) if key.kind == kind}


def test_each_result_says_what_it_would_score():
    results = keys("super_euchre=on", "E hearts", kind="result")
    assert [results[each] for each in ("E won", "W all5", "N won", "S all5")] == [1, 2, 2, 4]


def test_no_trump_is_a_key_only_under_its_rule():
    assert len(keys("", kind="call")) == 16
    assert "S no trump" in keys("no_trump=on", kind="call")


def test_after_a_call_the_only_suits_are_the_makers_second():
    assert keys("", "E hearts", kind="call") == {}
    seconds = keys("two_suit=on no_trump=on", "E hearts", kind="call")
    assert list(seconds) == ["E spades", "E diamonds", "E clubs"]


@pytest.mark.parametrize(
    ("rules", "entries", "loners"),
    [
        ("", [], []),
        ("", ["E hearts"], ["E alone"]),
        ("", ["E hearts", "E alone"], []),
        ("defend_alone=on", ["E hearts", "E alone"], ["N alone", "S alone"]),
        ("defend_any=on", ["E hearts"], ["N alone", "E alone", "S alone"]),
        ("seats=NES", ["E hearts"], []),
    ],
)
def test_who_is_offered_going_alone(rules, entries, loners):
    assert list(keys(rules, *entries, kind="alone")) == loners


def test_a_stuck_dealer_has_no_key_for_all_passed():
    assert (keys("", kind="pass"), keys("stick_the_dealer=on", kind="pass")) == ({"pass": 0}, {})


@pytest.mark.parametrize(("rule", "leader"), [("dealers_left", "S"), ("loners_left", "N")])
def test_the_leader(phone, rule, leader):
    phone.submit("rules", set=f"loner_lead={rule}")
    assert phone.play("W clubs", "W alone")["game"]["leader"] == leader


def test_the_news_is_the_last_entry_in_words(phone):
    phone.name(N="Ann Abernathy-Wu", S="Cy", applies="next")
    assert "Ann and Cy euchred the makers" in phone.play("E hearts", "N won")["news"]
    assert phone.play("undo")["news"] == "Undo took back 2 points to Ann and Cy."
    assert phone.play("undo")["news"] == "Undo took back East’s call of hearts."


def test_a_win_says_once_who_deals_and_what_new_game_would_drop(phone):
    phone.submit("rules", set="laps=on points_to_win=3")
    assert phone.play("E hearts", "E all5")["restart"].startswith("The score goes back to 0")
    phone.play("E hearts", "E all5", "N clubs")
    view = phone.play("undo")
    assert view["news"] == (
        "Undo took back North’s call of clubs. 1 point carries over. South deals the next game."
    )
    assert view["restart"].endswith("drops the 1 point carried over.")
    assert "clears the games won" in phone.play("new")["restart"]


def test_new_partners_games_are_counted_in_the_order_of_their_names(running, table, phone):
    phone.name(N="Ann", E="Bob", S="Cy", W="Di", applies="next")
    phone.play(*["E hearts", "E all5"] * 5)
    phone.name(N="Ann", E="Bob", S="Di", W="Cy", applies="next")
    phone.play("N clubs")
    running.call(running.hub.history.sync(table))
    assert phone.view()["won"] == {"NS": "0 and 1 games won", "EW": "1 and 0 games won"}


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Mary Jane Wu"], ["Ann", "Mary Jane Wu"]),
        (["Bartholomew Featherstonehaugh"], ["Bartholomew"]),
        (["Wolfeschlegelsteinhausen"], ["Wolfeschl…"]),
        (["Ann", "Ann Featherstone", "Ann Abernathy-Wu"], ["Ann", "Ann F.", "Ann A."]),
        (["Ann Featherstone", "Ann Fotheringham"], ["Ann Featherstone", "Ann Fotheringham"]),
    ],
)
def test_long_names_are_shortened_and_stay_apart(names, shown):
    assert list(shortened(dict(zip("NESW", names, strict=False))).values()) == shown
