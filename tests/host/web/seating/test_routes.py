"""The seating form's requests."""

import pytest

from tests.host.web.phone.client import Client

FOUR = {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Zoë"}


def save(phone, applies, names, **more):
    saved = phone.json("api/names")["saved"]
    assert applies in [choice["applies"] for choice in saved["choices"]]
    change = {"names": names, "applies": applies, "stamp": saved["stamp"]}
    return phone.send("api/names", change | more)


def test_a_device_is_named_before_a_game_with_no_question(running):
    phone = Client(running, running.add_device().table)
    (only,) = phone.json("api/names")["saved"]["choices"]
    assert save(phone, only["applies"], FOUR | {"N": "  Ann "})[0] == 200
    assert phone.view()["names"] == FOUR


@pytest.mark.parametrize(("applies", "shown"), [("game", "Di"), ("hand", "Di"), ("next", "Ann")])
def test_in_a_game_a_new_name_starts_when_it_is_told_to(phone, applies, shown):
    phone.name(**FOUR)
    phone.play("E hearts", "E won")
    save(phone, applies, {"N": "Di"})
    view = phone.view()
    assert (view["names"], bool(view["next_game"])) == (FOUR | {"N": shown}, applies == "next")


def test_after_a_win_the_score_keeps_its_players_and_the_keys_have_the_next(phone):
    phone.name(**FOUR)
    phone.play(*["E hearts", "E all5"] * 5)
    save(phone, "next", {"N": "Bob", "E": "Ann"})
    view = phone.view()
    assert (view["players"]["E"], view["names"]["E"]) == ("Bob", "Ann")


def test_a_form_left_open_does_not_undo_anothers_names(phone):
    stamp = phone.json("api/names")["saved"]["stamp"]
    phone.name(**FOUR)
    assert save(phone, "next", {"N": "Eve"}, stamp=stamp)[0] == 400
    assert phone.view()["names"] == FOUR


@pytest.mark.parametrize(
    ("names", "more"),
    [
        ({"W": ""}, {"clears_score": False}),
        ({"W": "", "N": "Bob"}, {}),
        ({"W": "", "N": "x" * 41}, {}),
        ({}, {"seats": "N"}),
        ({}, {"seats": "NES points_to_win=1"}),
    ],
)
def test_a_refused_change_of_players_keeps_the_score(phone, names, more):
    phone.name(**FOUR)
    phone.play("E hearts", "E won")
    assert save(phone, "next", names, **{"seats": "NES", "clears_score": True} | more)[0] == 400
    view = phone.view()
    assert (view["game"]["scores"], view["names"]) == ({"NS": 0, "EW": 1}, FOUR)
