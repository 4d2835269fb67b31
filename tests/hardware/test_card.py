"""The card against the pods: what they show is on it, and its advice works."""

import random
import re

import pytest

from euchre import SEATS, SUITS
from euchre.presets import PRESETS
from hardware.source import BuildError, card
from scorekeeper.pods import glyphs, menu, menu_words, words
from sixfour.sim.table import read_digits
from tests.firmware.pods.unwired import UnwiredTable
from tests.firmware.scenarios import THREE_HANDS
from tests.hardware.reading import HARDWARE
from tests.support.keying import key_in, summary, tap

FRONT = [screen for row in card.front().screens.rows for screen in row.screens]
BACK = {block.heading: block.rows for block in card.back()}
SIGNS = {"WHO": "YOU|LEFt|PArd|rIGHt", "SUIT": r"SP|HE|dI|CL|\?\?"}


@pytest.fixture
def table(tmp_path):
    return UnwiredTable(tmp_path / "flash", "four-pods")


def as_read(screen):
    """A screen of the card's, as it would be read from a pod's segments."""
    digits = bytearray(8)
    glyphs.draw(digits, screen)
    return read_digits(list(digits))


def parts(screen):
    """What a reader must have been shown to understand it. Any number stands for the rest."""
    if re.fullmatch(r"[ \d]\d.{4}[ \d]\d", screen):
        left, middle, right = screen[2], screen[3:5], screen[5]
        if re.fullmatch(SIGNS["SUIT"], middle):
            return {middle, f"trump between {left!r} and {right!r}"}
        return {middle} | {f"mark {at}{screen[at]}" for at in (2, 5) if screen[at] != " "}
    found, shape = set(), re.sub(r"\d+", "N", screen.strip())
    for name, pattern in SIGNS.items():
        found.update(re.findall(rf"(?<!\S)(?:{pattern})(?!\S)", shape))
        shape = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", name, shape)
    return found | {shape}


def watch(table, seen, ms):
    for _ in range(ms // 600):
        table.clock.sleep_ms(594)
        table.run(1)
        seen.update(table.shows(seat) for seat in SEATS)


def ordinary_games(table, dice):
    """Every screen of two games, with their loners, passes, undos and commonest slips."""
    seen, game = set(), table.app.scorer.game

    def press(seat, key, hold=False, then_ms=13_000):
        if hold:
            table.set_key(seat, key, True)
            table.run(30)
            for _ in range(5):
                table.wait(250)
            seen.add(table.shows(seat))
        table.press(seat, key)
        watch(table, seen, then_ms)

    def anyone():
        return dice.choice(SEATS)

    press("W", "all5", hold=True, then_ms=3000)
    while sum(game.games_won.values()) < 2:
        maker, suit, hand = anyone(), dice.choice(SUITS), game.hands_played % 6
        if hand == 1:
            press(anyone(), "alone", hold=True, then_ms=2000)
            press(anyone(), "alone", hold=True, then_ms=16_000)
        if hand == 2:
            press(maker, "alone", then_ms=5000)
        press(maker, suit, then_ms=5000)
        table.wait(60_000)
        if hand == 3:
            press(anyone(), dice.choice(SUITS), then_ms=4000)
        scorer = anyone()
        press(scorer, dice.choice(("won", "all5")))
        press(scorer, "won", then_ms=3000)
        if hand == 4 and not game.winner:
            press(scorer, "won")
            press("N", "undo", then_ms=1200)
            press("E", "undo", then_ms=4000)
    return seen


def test_the_front_draws_every_screen_of_an_ordinary_game_and_no_other(table):
    on_card = set().union(*(parts(as_read(screen)) for screen in FRONT))
    seen = ordinary_games(table, random.Random(1))
    assert [screen for screen in seen if not parts(screen) <= on_card] == []
    assert on_card - set().union(*map(parts, seen)) == set()


def test_the_picture_is_of_a_real_pod(table):
    key_in(table, "N all5; N all5; N all5; N won; E all5; E all5; N hold all5; E hearts")
    leds = zip(card.wiring.LEDS, table.chips["N"].leds(), strict=True)
    assert (table.shows("N"), tuple(name for name, on in leds if on)) == (
        card.POD_DIGITS,
        card.POD_LEDS,
    )


def test_every_message_is_on_the_card_or_in_the_reference():
    text = card.markdown() + (HARDWARE.parent / "docs/playing/pods-reference.md").read_text()
    screens = [screen for message in words.FIXED for screen in words.fixed(message)]
    screens += [*menu_words.LABELS.values(), *(label for _, label, _ in PRESETS)]
    assert [screen for screen in screens if f"`{screen}`" not in text] == []


def test_the_back_lists_the_menu_and_rules_in_the_order_that_a_pod_does(table):
    def screens_passed(count):
        screens = []
        for _ in range(count):
            screens.append(table.shows("S").strip())
            table.press("S", "hearts")
        return screens

    items = [row.screens[0] for row in BACK["The menu"] if row.screens != ("rAdIO",)]
    tap(table, "S", "undo! hearts")
    assert screens_passed(len(items)) == items
    screens_passed(items.index("rULES"))
    table.press("S", "won")
    rules = [row.screens[0] for row in BACK["House rules"]]
    shown = screens_passed(len(rules))
    assert [screen[: len(rule)] for screen, rule in zip(shown, rules, strict=True)] == rules


def test_the_advice_for_a_wrong_suit_noticed_late_scores_no_hand(table):
    key_in(table, "E hearts")
    table.wait(20_000)
    table.press("E", "clubs")
    row = next(row for row in card.front().screens.rows if table.shows("E").strip() in row.screens)
    key = re.search(r"suit is wrong, press (\w+)", row.meaning)[1]
    tap(table, "E", f"{key.lower()} clubs")
    assert summary(table.ask("status")) == "0-0, N deals, E clubs"


def test_the_advice_for_a_wrong_dealer_says_when_it_is_safe(table):
    assert "holds ALL 5, before any call" in " ".join(card.front().hints)
    assert summary(key_in(table, f"{THREE_HANDS}; S hold all5")) == "4-0, S deals"


def test_a_new_menu_item_must_be_explained(monkeypatch):
    monkeypatch.setattr(menu, "items", lambda **parts: ["song"])
    with pytest.raises(BuildError, match="song"):
        card.sides()


@pytest.mark.slow
def test_the_printed_card_has_every_screen():
    from pypdf import PdfReader

    front, back = (page.extract_text() for page in PdfReader(HARDWARE / "card.pdf").pages)
    assert [screen for screen in FRONT if screen.strip() not in front] == []
    screens = [screen for rows in BACK.values() for row in rows for screen in row.screens]
    assert [screen for screen in screens if screen.strip() not in back] == []
