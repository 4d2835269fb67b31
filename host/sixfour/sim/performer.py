"""Presses the keys for `sixfour sim --demo`, at a pace that can be followed."""

import itertools
from asyncio import sleep

from scorekeeper.guards import SETTLE_MS
from sixfour.practice.demo import Press, next_presses
from sixfour.sim.fingers import Move
from sixfour.sim.realtime import RealTime
from sixfour.sim.table import HOLD_MS

_TAP_S = 0.3
_BETWEEN_PRESSES_S = 3.5
_AFTER_A_GAME_S = 6


async def perform(live: RealTime, first_seed: int) -> None:
    """Play for ever. A watcher may press keys or cut the power: play goes on from there."""
    live.caption = "The computer plays all four seats."
    pressed_ms = -SETTLE_MS
    for seed in itertools.count(first_seed):
        await sleep(_BETWEEN_PRESSES_S)
        app = live.table.app
        if not app:
            continue
        if app.journal.game.winner:
            await sleep(_AFTER_A_GAME_S)
        presses, expected = next_presses(app.journal.game, seed), app.journal.last
        # So soon after a hand, the pods would take a pass for a double press.
        if presses[0].hold and presses[0].key == "alone":
            live.caption = "Nobody likes their cards. The bidding goes round twice."
            await sleep(max(0, pressed_ms + SETTLE_MS - live.table.now_ms()) / 1000)
        for number, press in enumerate(presses):
            await sleep(_BETWEEN_PRESSES_S if number else 0)
            if live.table.app is not app or app.journal.last != expected + number:
                break
            await _press(live, press)
            pressed_ms = live.table.now_ms()


async def _press(live: RealTime, press: Press) -> None:
    live.caption = press.says
    live.move_key(press.seat, press.key, Move.DOWN)
    await sleep(HOLD_MS / 1000 if press.hold else _TAP_S)
    live.move_key(press.seat, press.key, Move.UP_WHEN_HELD if press.hold else Move.UP)
