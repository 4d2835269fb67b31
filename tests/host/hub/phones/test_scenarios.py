"""The pods' scenarios, as a phone's presses on a virtual clock."""

import asyncio
import math

import pytest

from euchre import Entry, entries
from euchre.scoresheet import OUT
from scorekeeper.scorer import first_job
from sixfour.hub.hub import Hub
from sixfour.hub.links.link import AsyncLink, InProcess
from sixfour.hub.phones.hands import draft_view, list_hands
from sixfour.hub.phones.presses import Press, make_press
from sixfour.hub.phones.table import PhoneScorekeeper
from sixfour.hub.table import Table
from sixfour.sim import script
from sixfour.sim.table import HOLD_MS, TAP_MS
from sixfour.tables import Kind
from tests.firmware.scenarios import FIXES, HOUSE_RULES, REGIONAL, SLIPS, STANDARD
from tests.support.keying import summary

_WITH_A_RULE = {
    name: (f"rules {rules}; power-cycle; {steps}", expected)
    for name, (rules, steps, expected, _) in HOUSE_RULES.items()
}
SCENARIOS = {
    name: (steps, expected)
    for name, (steps, expected) in (STANDARD | _WITH_A_RULE | REGIONAL | SLIPS).items()
    if "hold undo" not in steps  # the pod's menu
}


class Phones:
    """One at each seat. What a pod says by holding a key has a key of its own here."""

    def __init__(self, folder):
        self.folder, self.ms, self.scored_at = folder, 0, -math.inf
        self.table = Table(Hub(folder).registry.add(Kind.PHONE), lambda _: None)

    async def start_hub(self):
        self.keeper = PhoneScorekeeper(self.folder / "log", self.table.id, lambda: self.ms / 1000)
        await self.table.attach(AsyncLink(InProcess(self.keeper.answer)), Kind.PHONE)

    async def press(self, seat, key, hold):
        await self.table.refresh()
        entry = (hold and self.keeper.scorer.second_job(seat, key)) or first_job(seat, key)
        self.ms += HOLD_MS if hold else TAP_MS
        if Entry(entry).kind in (entries.CALL, entries.DEALS):  # a phone's suits wait after a hand
            self.ms = max(self.ms, self.scored_at + 3000)
        played = self.table.state.game.hands_played
        state = self.table.state
        await make_press(self.table, Press(entry, seat, state.log, state.last, math.inf))
        if self.table.state.game.hands_played > played:
            self.scored_at = self.ms

    async def fix(self, back, plays):
        """Only by what the list of hands and each step's keys offer."""
        self.ms += 30_000
        hands = [hand for hand in (await list_hands(self.table)).hands if hand.number]
        record, entries = hands[-back].record, [] if plays == OUT else plays.split("/")
        for made, entry in enumerate(entries):
            draft = await draft_view(self.table, record, entries[:made])
            assert entry in [key.entry for key in draft.keys]
        state = self.table.state
        press = Press(plays, "W", state.log, state.last, math.inf, fix=record)
        assert await make_press(self.table, press) is None

    async def play(self, steps):
        if not self.table.attachments:
            await self.start_hub()
        for step in script.parse(steps.replace(";", "\n")):
            self.ms += step.pause_ms
            if step.press:
                await self.press(*step.press)
            elif step.rules:
                await self.table.ask("rules", set=step.rules)
            else:
                await self.start_hub()
        return await self.table.ask("status")


@pytest.mark.parametrize("name", SCENARIOS)
def test_on_a_phone_table(tmp_path, name):
    steps, expected = SCENARIOS[name]
    assert summary(asyncio.run(Phones(tmp_path).play(steps))) == expected


@pytest.mark.parametrize("name", [name for name in FIXES if "hold undo" not in FIXES[name][0]])
def test_fixes_on_a_phone_table(tmp_path, name):
    before, back, plays, after, expected, games_won = FIXES[name]

    async def play():
        phones = Phones(tmp_path)
        await phones.play(before)
        await phones.fix(back, plays)
        return await phones.play(after)

    status = asyncio.run(play())
    assert summary(status) == expected
    assert "-".join(str(count) for count in status["games_won"].values()) == games_won


def test_a_slam_counts_twice(tmp_path):
    status = asyncio.run(Phones(tmp_path).play("rules slams=on points_to_win=2; E all5"))
    assert status["games_won"] == {"NS": 0, "EW": 2}
