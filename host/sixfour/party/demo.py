"""A whole night with no hardware: simulated devices, phone tables and a paper table."""

import asyncio
import random
from collections.abc import Callable
from functools import partial

from euchre import LONE_MARCH, SEATS, SUITS, Game, apply
from euchre.seats import left_of
from sixfour.hub.links.link import InProcess
from sixfour.hub.links.polling import follow
from sixfour.hub.phones.table import add_phone_table
from sixfour.party import planning, rounds, store, typed
from sixfour.party.facts import Settings
from sixfour.party.hall.director import Director
from sixfour.party.hall.signs import pod_screens
from sixfour.party.night import Night
from sixfour.party.sheet import Score
from sixfour.party.standings import prizes, standings
from sixfour.sim.direct import answer
from sixfour.sim.table import Table as Simulator
from sixfour.tables import Kind

_ROSTER = "Ann Bob Cy Dee Eli Flo Gus Hal Ida Joe Kay Lou Mia Ned Oz Pat Raj Sue Tom Una Walt Zoë"
_DEVICES = _PHONES = 2  # and the fifth table is on paper
_HAND_S, _BREAK_S = 1.5, 8.0
_HOW_REPORTED = {Kind.SIMULATOR: "a device reports", Kind.PHONE: "a phone reports"}

Press = tuple[str, str]


class Demo:
    def __init__(self, director: Director, speed: float, say: Callable[[str], None]) -> None:
        self._director, self._speed, self._say = director, speed, say

    async def play(self) -> None:
        await self._set_up()
        draft = await self._director.hub.database.run(lambda db: store.draft(db, "Demo night"))
        await self._director.change(
            draft, lambda night: planning.open_night(night, _ROSTER.split(), Settings())
        )
        await self._until(lambda night: len(night.equipment) == _DEVICES + _PHONES)
        while not self._night.is_over:
            await asyncio.sleep(_BREAK_S / self._speed)
            await self._play_round()
        for prize in prizes(self._night, standings(self._night)):
            self._say(str(prize))

    @property
    def _night(self) -> Night:
        assert self._director.night
        return self._director.night

    async def _set_up(self) -> None:
        hub = self._director.hub
        for number in range(_DEVICES):
            flash = hub.folder / f"flash-{number}"
            flash.mkdir()
            simulator, attached = Simulator(str(flash)), asyncio.get_running_loop().create_future()
            link = InProcess(partial(answer, simulator))
            hub.spawn(follow(hub, link, Kind.SIMULATOR, poll_s=1, on_attach=attached.set_result))
            await attached
        for _ in range(_PHONES):
            await add_phone_table(hub)

    async def _play_round(self) -> None:
        if not (self._night.current and self._night.current.waiting_for()):  # or a visitor began it
            await self._change(rounds.start_round)
        number = len(self._night.rounds)
        self._say(f"Round {number} starts.")
        if number == 3:
            self._say("  Vic comes late, and joins from round 4.")
            await self._change(lambda night: planning.join(night, "Vic"))
        if number == 5:
            self._say("  Gus has to leave after this round.")
            await self._change(lambda night: planning.leave(night, night.find_player("Gus")))
        tables = self._night.rounds[-1].waiting_for()
        await asyncio.gather(*(self._play_table(number, table) for table in tables))

    async def _play_table(self, round: int, table: int) -> None:
        scorekeeper, luck = self._director.scorekeeper(table), random.Random(100 * round + table)
        if scorekeeper:
            await self._until(lambda night: bool(night.find_sheet(table, round).started))
        game, loners = Game(self._night.rounds[-1].rules), []
        while not game.winner:
            await asyncio.sleep(_HAND_S * luck.uniform(0.5, 1.5) / self._speed)
            for seat, key in _a_hand(luck):
                outcome = apply(game, f"{seat} {key}").outcome
                loners += [seat] if outcome and outcome.kind == LONE_MARCH else []
                if scorekeeper:
                    await scorekeeper.ask("enter", entry=f"{seat} {key}")
        if not scorekeeper:
            score = Score(
                game.scores["NS"], game.scores["EW"], "".join(sorted(loners, key=SEATS.index))
            )
            await self._change(
                lambda night: typed.type_result(night, night.find_sheet(table, round), score)
            )
        await self._until(lambda night: bool(night.find_sheet(table, round).result))
        sheet = self._night.find_sheet(table, round)
        how = _HOW_REPORTED[scorekeeper.kind] if scorekeeper else "typed from paper"
        self._say(f"  Table {table}, {how}: {sheet.result}")
        if scorekeeper and scorekeeper.kind is Kind.SIMULATOR:
            north, screens = self._night.seated_at(sheet)["N"], pod_screens(self._night, table)
            self._say(f"    {north}'s pod shows: {screens['N'].replace('|', ' / ')}")

    async def _change(self, action: Callable[[Night], object]) -> None:
        await self._director.change(await self._director.load(self._night.id), action)

    async def _until(self, is_so: Callable[[Night], bool]) -> None:
        async for _ in self._director.passes.follow():
            if self._director.night and is_so(self._night):
                return


def _a_hand(luck: random.Random) -> list[Press]:
    maker = luck.choice(SEATS)
    endings = [
        [(maker, "won")],
        [(maker, "all5")],
        [(left_of(maker), "won")],
        [(maker, "alone"), (maker, "all5")],
    ]
    return [(maker, luck.choice(SUITS)), *luck.choices(endings, [60, 17, 17, 6])[0]]
