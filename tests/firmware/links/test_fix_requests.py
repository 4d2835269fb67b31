"""Listing and fixing hands over the protocol, and phones that press together, with no pods."""

import asyncio
import json

import pytest

from euchre import errors
from scorekeeper.guards import HAND_JUST_ENDED, STALE
from scorekeeper.links.commands import GameCommands
from scorekeeper.links.protocol import Protocol
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal
from sixfour.device.replies import fetch_scoresheet
from tests.support.games import EVERY_RULE


class Link:
    def __init__(self, folder):
        self.scorer = Scorer(Journal(str(folder)))
        self._protocol = Protocol(GameCommands(self.scorer, {}).by_name())

    def ask(self, cmd, **fields):
        reply = json.loads(self._protocol.answer(json.dumps({"cmd": cmd, **fields}).encode()))
        del reply["id"]
        return reply

    def play(self, script):
        for entry in script.split(", "):
            self.scorer.enter(entry)


@pytest.fixture
def link(tmp_path):
    link = Link(tmp_path / "log")
    link.play("N hearts, N won, E spades, N won")
    return link


def test_a_fix_says_what_it_replaced_so_that_it_can_be_taken_back(link):
    assert link.ask("hello")["fixes"] is True
    reply = link.ask("fix", record=4, plays=" OUT ", last=4, log=link.scorer.journal.log_id)
    assert reply == {"refused": None, "last": 5, "was": "E spades/N won"}
    assert link.ask("fix", record=4, plays="e Spades / n won")["was"] == "out"
    assert link.ask("status")["scores"] == {"NS": 3, "EW": 0}


def test_a_fix_that_is_sent_again_gets_its_first_reply(link):
    replies = [link.ask("fix", id=7, record=4, plays="E won", last=4) for _ in range(2)]
    assert replies == [{"refused": None, "last": 5, "was": "E spades/N won"}] * 2


@pytest.mark.parametrize(
    ("fields", "refused"),
    [
        ({"last": 3}, STALE),
        ({"log": "another"}, errors.NO_SUCH_HAND),
        ({"record": 3}, errors.NO_SUCH_HAND),
        ({"plays": "E clubs"}, errors.NOT_ONE_HAND),
        ({"plays": "E no trump/E won"}, errors.NEEDS_A_SUIT),
    ],
)
def test_a_fix_that_is_refused(link, fields, refused):
    reply = link.ask("fix", **{"record": 4, "plays": "E won"} | fields)
    assert reply == {"refused": refused, "last": 4, "was": None}
    assert link.ask("hello")["format"] == 1


def test_a_game_is_the_historys_once_the_next_has_begun(link):
    link.play("new")
    assert link.ask("fix", record=4, plays="E won")["refused"] == errors.NO_SUCH_HAND


def test_undo_stops_at_a_new_game_that_is_final(link):
    link.ask("new_game", rules="hands_per_game=8", dealer="N", final=True)
    link.play("E clubs, rules laps=on, E won, undo")
    assert link.ask("status")["undo_steps"] == 1
    refusals = [link.ask("enter", entry="undo")["refused"] for _ in range(2)]
    assert refusals == [None, errors.NOTHING_TO_UNDO]
    assert link.ask("status")["scores"] == {"NS": 0, "EW": 0}


def test_a_host_fetches_every_row_even_while_play_goes_on(link):
    link.play("rules laps=on, E +1, " + ", ".join(["W renege", "S won", "E all5"] * 2))
    link.ask("fix", record=2, plays="out")
    asked = []

    async def ask(cmd, **fields):
        asked.append(fields.get("from", 0))
        if len(asked) == 2:
            link.play("W won")
        return link.ask(cmd, **fields)

    sheet, last = asyncio.run(fetch_scoresheet(ask))
    assert (asked, last) == ([0, 4, 0, 4, 8], 14)
    assert [row.as_dict() for row in sheet.rows] == [
        row.as_dict() for row in link.scorer.scoresheet().rows
    ]


def test_a_reply_of_hands_is_short_even_with_every_rule_on(link):
    link.play(f"new, {EVERY_RULE}, " + ", ".join(["E diamonds, E spades, E alone, N renege"] * 5))
    assert 2500 < len(json.dumps(link.ask("hands"), separators=(",", ":"))) < 3200


def test_status_says_what_a_snapshot_cannot(link):
    def said():
        status = link.ask("status")
        return status["scored_last"], status["undone"], status["question"]

    link.play("E won")
    assert said() == (["EW"], None, {"about": "no call", "seat": None, "trump": None})
    link.play("undo")
    assert said() == (["NS"], "E won", None)


@pytest.mark.parametrize(
    ("first", "ms", "by", "second", "refused"),
    [
        ("N won", 14_000, "b", "S won", None),
        ("N won", 500, "b", "S all5", STALE),
        ("N won", 500, "b", "E won", STALE),
        ("N won", 500, "a", "N won", STALE),
        ("N won", 15_000, "b", "S won", STALE),
        ("N won", 500, "b", "S clubs", STALE),
        ("N won", 500, "b", "pass", STALE),
        ("N renege", 500, "b", "E won", STALE),
        ("pass", 500, "b", "pass", None),
        ("N +1", 2900, "b", "S +1", None),
        ("N +1", 3000, "b", "S +1", STALE),
        ("N +1", 500, "b", "S -1", STALE),
        ("N +1", 500, "b", "E +1", STALE),
        ("N clubs", 500, "b", "S clubs", STALE),
    ],
)
def test_two_phones_that_press_at_the_same_sight(link, first, ms, by, second, refused):
    link.ask("enter", entry=first, by="a", last=4, phone=True)
    link.scorer.tick(ms)
    reply = link.ask("enter", entry=second, by=by, last=4, phone=True)
    assert (reply["refused"], reply.get("repeat", False)) == (refused, refused is None)
    assert reply["last"] == 5


def test_only_a_phone_meets_the_phones_guards(link):
    link.ask("enter", entry="N won", by="a")
    assert link.ask("enter", entry="S won", by="b")["refused"] == HAND_JUST_ENDED
    assert link.ask("enter", entry="S clubs", by="b", phone=True)["refused"] == HAND_JUST_ENDED
    assert link.ask("enter", entry="S clubs", by="b")["refused"] is None
