"""The simulated table, kept in step with the wall clock."""

import asyncio
import time
from collections.abc import Callable

from sixfour.sim.fingers import Fingers, Move
from sixfour.sim.table import Table

_IDLE_S = 0.05  # between passes, while no key moves, no request waits and nothing sounds
_SILENT_PASSES = 3  # after which the firmware has ignored a line


class RealTime:
    """Runs the firmware a pass at a time. Everything else happens between two passes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.fingers = Fingers(table)
        self.caption = ""  # what the demo's players are doing
        self.on_pass: Callable[[], None] = lambda: None
        self.on_power_off: Callable[[], None] = lambda: None
        self._port = asyncio.Lock()
        self._wanted = asyncio.Event()
        self._passed = asyncio.Event()

    async def run(self) -> None:
        table = self.table
        started = time.monotonic() - table.now_ms() / 1000
        while True:
            behind_ms = int((time.monotonic() - started) * 1000) - table.now_ms()
            if behind_ms > 0 and not self.fingers.waiting:  # or a stall would make a tap a hold
                table.clock.sleep_ms(behind_ms)
            self.fingers.before_pass()
            table.run(5 if table.app is None else 1)
            self.on_pass()
            self._passed.set()
            await asyncio.sleep(started + table.now_ms() / 1000 - time.monotonic())
            if not (self.fingers.busy() or self._port.locked() or table.is_beeping()):
                await self._idle()

    def move_key(self, seat: str, key: str, move: Move) -> None:
        self.fingers.move(seat, key, move)
        self._wanted.set()

    def set_power(self, on: bool) -> None:
        if on and not self.table.app:
            self.table.power_on()
        elif not on:
            self.table.power_off()
            self.on_power_off()
        self.on_pass()
        self._wanted.set()

    async def exchange(self, line: bytes) -> bytes:
        """Send a line to the serial port, and return the reply if it gets one. Callers queue."""
        serial = self.table.serial  # a power cycle replaces it, and loses what was on its way
        async with self._port:
            serial.to_device += line + b"\n"
            self._wanted.set()
            reply, silent = b"", 0
            while not reply.endswith(b"\n") and silent < _SILENT_PASSES:
                self._passed.clear()
                await self._passed.wait()
                if not self.table.app or serial is not self.table.serial:
                    return b""
                reply += serial.drain()
                is_under_way = serial.to_device or reply or self.table.app.worked
                silent = 0 if is_under_way else silent + 1
            return reply

    async def _idle(self) -> None:
        self._wanted.clear()
        timer = asyncio.get_running_loop().call_later(_IDLE_S, self._wanted.set)
        await self._wanted.wait()
        timer.cancel()
