"""Each name and score has one home, so nothing makes two histories disagree."""

import csv
import json
import random
import re
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import datetime
from html import unescape
from itertools import count

import pytest

from sixfour import history
from sixfour.errors import UserError
from sixfour.history.edits import corrections
from sixfour.history.edits import games as edits
from sixfour.history.transfer.merging import import_backup
from sixfour.party import facts, planning, store
from sixfour.party.hall.passes import Pass
from sixfour.party.standings import player_standings, season
from sixfour.sim.table import Table as Simulator
from tests.host.party.commands import asked, run
from tests.host.party.nights import NAMES, Organiser
from tests.support.hub import HubThread, request

HANDS = [("N hearts", "N won"), ("E clubs", "E all5"), ("S spades", "S alone", "S all5")]


class Laptop:
    """A history with a scorekeeper of its own. Each method is one thing that a club might do."""

    def __init__(self, folder, luck, clock, fresh_names):
        (folder / "flash").mkdir(parents=True)
        self.folder, self.luck, self.fresh_names = folder, luck, fresh_names
        self.db = history.Database(folder / "history.sqlite3", clock)
        self.sim = Simulator(str(folder / "flash"))
        self.hello = self.sim.ask("hello")

    def organiser(self, newest=True):
        nights = store.list_facts(self.db) or [self.new_night().night]
        night = nights[-1] if newest else self.luck.choice(nights)
        return Organiser(self.db, store.load(self.db, night.id))

    def waiting_sheet(self):
        """Starts a round, or a night, if no table is playing."""
        organiser = self.organiser()
        if organiser.night.is_over:
            organiser = self.new_night()
        if not (organiser.night.current and organiser.night.current.waiting_for()):
            organiser.start()
        return organiser, organiser.night.find_sheet(organiser.night.current.waiting_for()[0])

    def any_game(self):
        return self.luck.choice(history.list_games(self.db) or [{"game": 0}])["game"]

    def any_name(self):
        return self.luck.choice(history.list_players(self.db) or [{"name": "Ann"}])["name"]

    def new_night(self):
        roster = self.luck.sample(NAMES, self.luck.choice([4, 5, 8]))
        return Organiser.open(self.db, roster, rounds=2, rules="hands_per_game=2", bye_points=3)

    def type_result(self):
        organiser, sheet = self.waiting_sheet()
        organiser.type(sheet.table, 4, self.luck.randrange(3), "N", insist=True)

    def report_result(self):
        organiser, sheet = self.waiting_sheet()
        last = self.sim.ask("new_game", rules="hands_per_game=2")["last"]
        self.sync()
        position = facts.LogPosition(self.hello["log"], self.hello["device"], last)
        started = facts.GameStarted(sheet.round, sheet.table, position)
        for entry in (*self.luck.choice(HANDS), *self.luck.choice(HANDS)):
            self.sim.ask("enter", entry=entry)
        self.sync()
        news = [(organiser.night.current.time, started)]
        Pass(news, is_visited=True).make(self.db, organiser.night.id)

    def sync(self):
        history.Syncer.greeted(self.db, self.hello).sync(self.sim)

    def correct_in_the_night(self):
        organiser, totals = self.organiser(newest=False), self.luck.sample(range(9), 2)
        for sheet in [each for each in organiser.night.sheets() if each.result][:1]:
            names = history.list_players(self.db)
            organiser.type(sheet.table, *totals, round=sheet.round, insist=True)
            result = organiser.night.find_sheet(sheet.table, sheet.round).result
            assert [result.ns, result.ew] == totals and history.list_players(self.db) == names

    def rename_in_the_night(self):
        organiser, name = self.organiser(newest=False), next(self.fresh_names)
        games = [(game["game"], game["scores"]) for game in history.list_games(self.db)]
        organiser.do(planning.rename, 1, name, tonight_only=self.luck.random() < 0.3)
        assert organiser.night.name_of(1) == name
        assert [(game["game"], game["scores"]) for game in history.list_games(self.db)] == games

    def swap(self):
        organiser = self.organiser()
        organiser.do(planning.swap_now, *self.luck.sample(organiser.night.present, 2), insist=True)

    def rename(self):
        history.rename_player(self.db, self.any_name(), next(self.fresh_names))

    def merge(self):
        history.merge_players(self.db, self.any_name(), self.any_name())

    def set_score(self):
        scores = {"NS": self.luck.randrange(9), "EW": self.luck.randrange(9)}
        edits.set_score(self.db, self.any_game(), scores)

    def fix_hand(self):
        edits.fix_hand(self.db, self.any_game(), 1, "W hearts, W alone, W all5")

    def name_a_seat(self):
        history.name_games(self.db, [self.any_game()], {"E": next(self.fresh_names)})

    def delete(self):
        edits.delete_games(self.db, [self.any_game()])

    def take_back(self):
        corrections.take_back(self.db)

    def games(self):
        """Without their numbers, which each history gives for itself."""
        fields = ("date", "names", "scores", "winner", "hands")
        return sorted(str([game[name] for name in fields]) for game in history.list_games(self.db))

    def figures(self):
        """What the nights say, having checked it against sums made from the history's games."""
        nights, games = store.list_nights(self.db), history.list_games(self.db)
        games = {game["game"]: game for game in games}
        for night in nights:
            points = Counter()
            for sheet in (each for each in night.sheets() if each.result):
                game = games[sheet.paper_game or sheet.logged_game]
                assert game["scores"] == sheet.result.by_side
                for seat, name in night.seated_at(sheet).items():
                    assert game["names"][seat] in (name, None)  # a merge may have unseated a twin
                    points[name] += game["scores"]["NS" if seat in "NS" else "EW"]
            rows = player_standings(night)
            assert +Counter({row.name: row.points - 3 * row.byes for row in rows}) == +points
        tables = [*map(player_standings, nights), season(nights)]
        return [[(row.place, row.name, row.points, row.loners) for row in each] for each in tables]


STEPS = [Laptop.type_result, Laptop.report_result] * 3 + [
    Laptop.new_night, Laptop.correct_in_the_night, Laptop.rename_in_the_night, Laptop.swap,
    Laptop.rename, Laptop.merge, Laptop.set_score, Laptop.fix_hand, Laptop.name_a_seat,
    Laptop.delete, Laptop.take_back,
]  # fmt: skip


def exchange_backups(one, other):
    for into, source in ((one, other), (other, one)):
        source.db.copy_to(source.folder / "backup")
        import_backup(into.db, source.folder / "backup")
        (source.folder / "backup").unlink()
    assert one.figures() == other.figures()
    assert one.games() == other.games()


def live_through(folder, seed, steps):
    """Returns one of two laptops that have exchanged backups now and then, and at the end."""
    luck, names = random.Random(seed), (f"Player {number}" for number in count(1))
    clock = count(datetime.now().timestamp() - 3600).__next__
    with ExitStack() as stack:
        laptops = [Laptop(folder / name, luck, clock, names) for name in ("one", "other")]
        for laptop in laptops:
            stack.enter_context(laptop.db)
        for step in range(1, steps + 1):
            laptop = luck.choice(laptops)
            with suppress(UserError):
                luck.choice(STEPS)(laptop)
            laptop.figures()
            if step % 10 == 0:
                exchange_backups(*laptops)
        db = laptops[0].db
        # A merge can give a sheet both a paper game and a logged one, which a hub then settles.
        for night in store.list_facts(db):
            Pass([], is_visited=True).make(db, night.id)
        figures = laptops[0].figures()
        before = figures, history.list_games(db), history.statistics(db)
        corrections.rebuild_history(db)
        assert (laptops[0].figures(), history.list_games(db), history.statistics(db)) == before
    return laptops[0].folder, figures


@pytest.mark.usefixtures("hasty_charts")
def test_two_histories_agree_after_anything(tmp_path):
    live_through(tmp_path, seed=0, steps=30)


def check_the_history_s_pages_and_commands(url, games):
    def printed(*words):
        return json.loads(run(*words, "--json").stdout)

    def served(path):
        return json.loads(request(url, path)[1])

    assert printed("games")["games"] == games[::-1]
    exported = {row["game"]: row for row in printed("export", "--all")}  # each game's last row
    assert list(exported) == [game["game"] for game in games[::-1]]
    wins = Counter()
    for game in games:
        on_page = served(f"/api/game?game={game['game']}")
        assert {field: on_page[field] for field in game} == game
        row = exported[game["game"]]
        assert [row["north_final"], row["east_final"]] == [*game["scores"].values()]
        assert [row[seat] for seat in ("north", "east", "south", "west")] == [
            *game["names"].values()
        ]
        winners = [name for seat, name in game["names"].items() if seat in (game["winner"] or "")]
        wins.update(filter(None, winners))
    assert served("/export.json?all=true") == printed("export", "--all")
    assert served("/api/players") == printed("players")["players"]
    pages = [served(f"/api/stats?start={start}") for start in (0, 25)]
    on_pages = [standing for page in pages for standing in page["standings"]]
    for standings in (on_pages, printed("stats")["players"]):
        won = {each["name"]: each["games_won"]["count"] for each in standings if each["named"]}
        assert +Counter(won) == wins


@pytest.mark.slow
@pytest.mark.usefixtures("hasty_charts")
@pytest.mark.parametrize("seed", range(1, 13))
def test_every_page_and_command_agrees_too(tmp_path, monkeypatch, seed):
    folder, (*nights, whole_season) = live_through(tmp_path, seed, steps=60)
    monkeypatch.setenv("SIXFOUR_HOME", str(folder))

    def of(rows):
        return [(int(e["place"]), e["name"], int(e["points"]), int(e["loners"])) for e in rows]

    def on_page(html):
        cells = re.findall(
            r"<td>(\d+)</td>\s*<th.*?<bdi>(.*?)<.*?<b>(-?\d+)</b></td><td>(\d+)", html, re.S
        )
        return [(int(at), unescape(name), int(points), int(n)) for at, name, points, n in cells]

    assert of(asked("season")["standings"]) == whole_season
    with history.Database() as db:
        ids, games = [night.id for night in store.list_facts(db)], history.list_games(db)
    with HubThread(folder) as running:
        check_the_history_s_pages_and_commands(running.url, games)
        assert on_page(request(running.url, "/party/season")[1]) == whole_season
        for number, (id, rows) in enumerate(zip(ids, nights, strict=True), 1):
            assert of(asked("standings", "--party", number)["standings"]) == rows
            assert on_page(request(running.url, f"/party/print/standings?night={id}")[1]) == rows
            saved = request(running.url, f"/party/standings.csv?night={id}")[1]
            assert of(csv.DictReader(saved.lstrip("\ufeff").splitlines())) == rows
