"""A hub with a night on it, worked as the organiser's pages would work it."""

import json
from urllib.parse import urlencode

from sixfour import history
from sixfour.party import store
from sixfour.party.questions import open_questions
from sixfour.party.standings import standings
from tests.host.party.nights import NAMES
from tests.support.hub import eventually, request

NS_MAKE, EW_MAKE = ("N hearts", "N won"), ("E clubs", "E won")
NORTH_ALONE = ("N spades", "N alone", "N all5")


class Hall:
    """Rounds are of two hands, unless the form says otherwise."""

    def __init__(self, running, players=4, **form):
        self.running = running
        if players:
            roster = "\n".join(NAMES[:players])
            fields = {"name": "Friday", "roster": roster, "rounds": 3, "hands": 2, "seed": 1} | form
            assert self.post("/party/new", **fields) == {"go": "/party/run"}

    def read(self, job):
        with history.Database(self.running.hub.database.path) as db:
            return job(db)

    @property
    def night(self):
        return self.read(lambda db: store.load(db, store.find_night(store.list_facts(db)).id))

    def post(self, path, **fields):
        return json.loads(request(self.running.url, path, urlencode(fields).encode())[1])

    def do(self, action, **fields):
        return self.post(f"/party/do/{action}", night=self.night.id, **fields)

    def add_device(self, sim=None):
        device = self.running.add_device(sim=sim)
        eventually(
            lambda: device.table.id in [e.scorekeeper for e in self.night.equipment.values()]
        )
        return device

    def start(self, *tables):
        """The next round, and wait for these tables to have their games."""
        assert "said" in (reply := self.do("next", round=len(self.night.rounds) + 1)), reply
        eventually(lambda: all(self.sheet(table).started for table in tables))

    def type(self, ns, ew, table=1, round=None):
        round = round or len(self.night.rounds)
        assert "said" in self.do("score", round=round, table=table, ns=ns, ew=ew, insist="yes")

    def sheet(self, table=1, round=None):
        return self.night.find_sheet(table, round)

    def wait_for(self, result, table=1, round=None):
        eventually(lambda: str(self.sheet(table, round).result) == str(result))

    def question(self, words):
        return eventually(lambda: [q for q in open_questions(self.night) if words in q.text])[0]

    def answer(self, words, word):
        assert "said" in self.do("answer", key=self.question(words).key, word=word)

    def points_in_all(self):
        return sum(line.points for line in standings(self.night))

    def games(self):
        """The history's finished ones, oldest first: the names, and the scores."""
        listed = self.read(history.list_games)[::-1]
        return [(g["names"], (g["scores"]["NS"], g["scores"]["EW"])) for g in listed if g["winner"]]


def enter(device, *entries):
    for entry in entries:
        assert device.ask("enter", entry=entry)["refused"] is None, entry


def finish_round_one(hall, device):
    enter(device, *NS_MAKE, *NS_MAKE)
    hall.wait_for("2–0")


def screens(device, seat):
    """All that a pod shows in ten seconds."""

    def watch():
        seen = set()
        for _ in range(20):
            device.sim.wait(500)
            seen.add(" ".join(device.sim.shows(seat).split()))
        return seen

    return device._running.call(watch)


def type_totals(page, ns, ew, then="Enter"):
    """Into the sheet that has the focus."""
    for key in (*str(ns), "Tab", *str(ew), *filter(None, [then])):
        page.keyboard.press(key)
