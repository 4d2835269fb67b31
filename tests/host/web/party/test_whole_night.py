"""Whole nights, with real processes and a real browser."""

import json
import os
import random
import re
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from decimal import ROUND_HALF_UP, Decimal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sixfour.hub.links.plugging import PortFollower
from sixfour.party.sheet import Score
from tests.host.party.hall import EW_MAKE, NORTH_ALONE, Hall, type_totals
from tests.host.party.nights import NAMES
from tests.host.web.running import LAPTOP, TV, Running, Simulator, chromium, eventually
from tests.support import released
from tests.support.command import sixfour
from tests.support.hub import HubThread, request

pytestmark = pytest.mark.slow

# The keys after a call, who presses the last, and the points.
ENDINGS = [(["won"], 0, 1)] * 5 + [(["all5"], 0, 2), (["won"], 1, 2), (["alone", "all5"], 0, 4)]


class Tally:
    """The organiser's own sums, on paper."""

    def __init__(self):
        self.rounds, self.loners = defaultdict(dict), Counter()
        self.won, self.byes = defaultdict(dict), Counter()

    def result(self, round, seated, ns, ew):
        for seat, name in seated.items():
            ours, theirs = (ns, ew) if seat in "NS" else (ew, ns)
            self.rounds[name][round], self.won[name][round] = ours, ours > theirs

    def rows(self):
        totals = {}
        for name, rounds in self.rounds.items():
            played = Decimal(sum(rounds.values()))
            average = (played / len(rounds)).quantize(Decimal("0.1"), ROUND_HALF_UP)
            totals[name] = played + self.byes[name] * average
        return sorted(
            [
                str(1 + sum(other > total for other in totals.values())),
                name,
                f"{float(total):g}",
                str(self.loners[name]),
                str(sum(self.won[name].values())),
            ]
            for name, total in totals.items()
        )


def deal(luck):
    """Eight hands: their entries, the points by side, and the seats that took five alone."""
    entries, points, loners = [], Counter(), []
    for _ in range(8):
        maker, (keys, taker, worth) = luck.randrange(4), luck.choice(ENDINGS)
        seat = "NESW"[(maker + taker) % 4]
        entries += [f"{'NESW'[maker]} hearts", *(f"{seat} {key}" for key in keys)]
        points["NS" if seat in "NS" else "EW"] += worth
        loners += [seat] * ("alone" in keys)
    return entries, (points["NS"], points["EW"]), loners


def phone_enters(link, entries):
    path = urlsplit(link).path
    for entry in entries:
        view = json.loads(request(link, path + "live")[1])
        press = {name: view[name] for name in ("log", "last")}
        press |= {"entry": entry, "by": "phone", "expires": 1000 * (time.time() + 60)}
        assert json.loads(request(link, path + "press", press)[1])["refused"] is None


@contextmanager
def party_hub(port=0):
    """It is killed, and not stopped."""
    hub = Running("party", "--web-port", str(port), "--lan-address", "127.0.0.1")
    try:
        yield hub.prints(r"Organiser: +(\S+)party/run")
    finally:
        hub.process.kill()
        hub.process.wait()
        hub._errors.seek(0)
        assert hub._errors.read() == ""


def go_to(page, link):
    page.get_by_role("link", name=link, exact=True).click()
    page.wait_for_load_state()  # or the test would type before the page's script has run


def type_result(page, sheet, ns, ew, loners=()):
    if loners:
        sheet.locator("summary").click()
        for seat, count in Counter(loners).items():
            sheet.locator(f"[name={seat}]").fill(str(count))
    sheet.locator("[name=ns]").focus()
    type_totals(page, ns, ew)


def assert_winners_moved_up(before, points, after):
    """Whoever played in both rounds is at the right table, and against their last partner."""
    table_of = {name: at for at, four in enumerate(after) for name in four.values()}
    for at, (four, (ns, ew)) in enumerate(zip(before, points, strict=True)):
        for side, ours, theirs in (("NS", ns, ew), ("EW", ew, ns)):
            tables = {table_of[four[seat]] for seat in side if four[seat] in table_of}
            up, down = max(at - 1, 0), at or len(before) - 1
            assert tables <= ({up} if ours > theirs else {down} if ours < theirs else {up, down})
            two = {four[seat] for seat in side}
            assert all(two not in ({e["N"], e["S"]}, {e["E"], e["W"]}) for e in after)


@pytest.mark.parametrize("movement", ["everyone follows a chart", "winners move up"])
def test_fourteen_players_and_eight_rounds(movement):
    tally, luck, present = Tally(), random.Random(13), set(NAMES[:14])
    with ExitStack() as hub, Simulator() as device, chromium() as browser:
        url = hub.enter_context(party_hub())
        page, tv = browser.new_page(viewport=LAPTOP), browser.new_page(viewport=TV)
        page.goto(url + "party/run")
        page.get_by_label("Players: paste").fill("\n".join(NAMES[:14]))
        page.get_by_label(movement).check()
        page.get_by_text("More choices").click()
        page.get_by_label("Chart number").fill("13")
        page.get_by_role("button", name="Make the night").click()
        go_to(page, "Tables")
        expect(page.locator("#table-1 option:checked")).to_contain_text("Scorekeeper")
        page.get_by_label("Table 2", exact=False).first.select_option("phone")
        page.get_by_role("button", name="Save table 2").click()
        phone = urlsplit(
            page.request.get(url + page.locator("#table-2 a").get_attribute("href")[1:]).url
        ).path
        tv.goto(url + "party/tv")
        last = None
        for round in range(1, 9):
            go_to(page, "Round")
            page.get_by_role("button", name=f"Start round {round}").click()
            sheets = [page.locator(f"#sheet-{round}-{table}") for table in (1, 2, 3)]
            for sheet in sheets[:2]:
                expect(sheet).to_contain_text("0–0 hand 1 of 8")
            names = [
                sheet.locator(".side-NS bdi, .side-EW bdi").all_inner_texts() for sheet in sheets
            ]
            seated = [dict(zip("NSEW", four, strict=True)) for four in names]
            tally.byes.update(present.difference(*names))
            games = [deal(luck) for _ in sheets]
            if last and movement == "winners move up":
                assert_winners_moved_up(*last, seated)
            last = seated, [points for _, points, _ in games]
            for table, (_, points, loners) in zip(seated, games, strict=True):
                tally.result(round, table, *points)
                tally.loners.update(table[seat] for seat in loners)
            phone_enters(url + phone[1:], games[1][0][:9])
            if round == 4:
                hub.close()
                expect(page.locator("#said")).to_contain_text("not answering")
            for entry in games[0][0]:
                device.ask("enter", entry=entry)
            if round == 4:
                assert hub.enter_context(party_hub(urlsplit(url).port)) == url
            phone_enters(url + phone[1:], games[1][0][9:])
            type_result(page, sheets[2], *games[2][1], games[2][2])
            expect(page.get_by_role("heading", level=2).first).to_have_text(
                re.compile("is over|Final")
            )
            if round == 1:
                to_correct = seated[2], games[2][1]
            elif round == 2:
                go_to(page, "Players")
                page.get_by_label("Someone has come late").fill("Vic")
                page.keyboard.press("Enter")
                expect(page.locator("#said")).to_contain_text("Vic plays from round 3")
                present.add("Vic")
            elif round == 5:
                go_to(page, "Players")
                page.get_by_role("button", name="Dee leaves").click()
                expect(page.locator("#said")).to_contain_text("Dee leaves after round 5")
                present.remove("Dee")
            elif round == 6:
                table, (ns, ew) = to_correct
                go_to(page, "Results")
                type_result(page, page.locator("#sheet-1-3"), ns + 1, ew)
                expect(page.locator("#said")).to_contain_text("in place of")
                tally.result(1, table, ns + 1, ew)
        expect(page.locator(".question")).to_have_count(0)
        rows = page.locator(".standings tbody tr").all_inner_texts()
        assert sorted(row.split() for row in rows) == tally.rows()
        expect(tv.locator("#standings li").first).to_have_text("".join(rows[0].split()[:3]))
    games = json.loads(sixfour("games", "--json", "--player", "Vic").stdout)["games"]
    assert len(games) == len(tally.rounds["Vic"])


def test_the_first_firmware_plays_its_rounds_and_reports(data_folder, tmp_path):
    (released.sources()[-1] / "sixfour" / "web" / "static").mkdir(exist_ok=True)
    its_own_code = {"PYTHONPATH": os.pathsep.join(map(str, released.sources()))}
    with (
        Simulator(home=tmp_path / "old", env=its_own_code) as old,
        HubThread(data_folder) as running,
    ):
        assert old.ask("hello")["firmware"] == "1.0.0"
        old.press("N hearts", "N all5")  # last week's, left unfinished
        running.call(lambda: running.hub.spawn(PortFollower(running.hub, old.port).run()))
        eventually(
            lambda: any(table.state.copied.last == 2 for table in running.hub.tables.values())
        )
        hall = Hall(running, hands=1, laps="on")
        eventually(lambda: hall.night.equipment)
        for presses, result in ((NORTH_ALONE, Score(4, 0, "N")), (EW_MAKE, Score(0, 1))):
            hall.start(1)
            assert old.ask("status")["scores"] == {"NS": 0, "EW": 0}
            old.press(*presses)
            hall.wait_for(result)
            assert hall.sheet().result == result
            hall.answer("other rules (hands_per_game=1)", "ok")


def test_the_demo_plays_a_night_and_leaves_the_history_alone(data_folder):
    with Running("party", "--demo", "--speed", "200", "--web-port", "0") as demo:
        url = demo.prints(r"Organiser: +(\S+)party/run")
        demo.prints(r"pod shows: .*(tAbLE|bYE)")
        demo.prints("Round 8 starts")
        winner = demo.prints(r"Most points: (\w+)")
        demo.prints("The night is over")
        assert winner in request(url, "/party/standings.csv")[1].splitlines()[1]
    assert not (data_folder / "history.sqlite3").exists()
