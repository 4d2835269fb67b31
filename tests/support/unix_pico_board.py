"""Makes Unix MicroPython behave as a Pico. `unix_pico` starts it, with USB on stdin and stdout.

The file system is real littlefs. `machine`, `time`, the REPL and the order of a boot are stand-ins,
after the rp2 port's. Time is simulated, and keeps to the wall clock unless a test hurries it.
"""

import json
import os
import select
import sys

import vfs

from scorekeeper import layout
from scorekeeper.boards import identify
from sixfour.sim.board import Clock, Machine
from sixfour.sim.circuit import Circuit
from tests.support.flash_chip import FlashChip

_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
# The watchdog's CTRL (its clearing alias) and SCRATCH0. They are written out from the SDK, so that
# a wrong address in a board's profile fails.
_REGISTERS = {"RP2040": (0x4005B000, 0x4005800C), "RP2350": (0x400DB000, 0x400D800C)}


class Reset(BaseException):
    pass


class Module:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Alarm:
    """Stands for both `machine.WDT` and `machine.Timer`."""

    ONE_SHOT = 0

    def __init__(self, clock):
        self._clock = clock
        self.due_ns = None

    def __call__(self, timer_id=None, timeout=None):
        if timeout:
            assert timeout <= 8388
            self.init(self.ONE_SHOT, timeout, lambda _: board.reset())
        return self

    def init(self, mode, period, callback):
        self._period, self._callback = period, callback
        self.feed()

    def feed(self):
        self.due_ns = self._clock.ns + self._period * 1_000_000

    def check(self):
        if self.due_ns is not None and self._clock.ns >= self.due_ns:
            self.due_ns = None
            self._callback(self)


class Registers:
    def __init__(self, watchdog, chip):
        self._watchdog = watchdog
        self._ctrl_clear, self._scratch0 = _REGISTERS[chip]
        self.scratch = 0

    def __getitem__(self, address):
        assert address == self._scratch0
        return self.scratch

    def __setitem__(self, address, value):
        if (address, value) == (self._ctrl_clear, 1 << 30):
            self._watchdog.due_ns = None
        else:
            assert address == self._scratch0
            self.scratch = value


class SparePin:
    """One that no part of the layout is wired to. An input has its pull-up on."""

    level = 1

    def init(self, mode, pull=None):
        self.level = int(pull is not None)

    def __call__(self, level=None):
        if level is None:
            return self.level
        self.level = int(level)
        return None


class Board:
    def __init__(self, image, orders, model, unique_id):
        self.flash = FlashChip.load(image) if image else FlashChip(board=identify(model)).format()
        self.model = model
        self.unique_id = bytes.fromhex(unique_id)
        self.clock = Clock()
        self.restarts = 0
        self.in_bootsel = False
        self.hurry_until_ms = 0
        self.power_is_cut = False
        self._orders = orders
        self._watchdog, self._timer = Alarm(self.clock), Alarm(self.clock)
        self._registers = Registers(self._watchdog, model.split()[-1])
        self._usb, self._order_waits, self._either = select.poll(), select.poll(), select.poll()
        self._usb.register(sys.stdin, select.POLLIN)
        self._order_waits.register(orders, select.POLLIN)
        for stream in (sys.stdin, orders):
            self._either.register(stream, select.POLLIN)

    def now_ms(self):
        return self.clock.ns // 1_000_000

    def reset(self):
        raise Reset

    def _wait_in_bootsel(self):
        """Until the test, having played the part of the drive, cuts the power."""
        self.in_bootsel = True
        while True:
            self.sleep_ms(10)

    def run(self):
        while True:
            self._watchdog.due_ns = None
            self._wire_parts()
            try:
                raw = False
                while True:
                    raw = self._session(raw)
                    _send(b"MPY: soft reboot\r\n")
            except Reset:
                self.restarts += 1

    def _wire_parts(self):
        """The board is wired as its stored layout says."""
        self.flash.mount("/")
        try:
            wiring = layout.load("/sixfour.layout")
        except ValueError:
            wiring = layout.default()
        self.circuit = Circuit(wiring, self.clock)
        self.chips = self.circuit.chips

    def sleep_ms(self, ms):
        """Alarms ring, and the test's orders run, only in here."""
        for step in [10] * (ms // 10) + [ms % 10]:
            self._either.poll(0 if self.now_ms() < self.hurry_until_ms else step)
            self.clock.sleep_ms(step)
            if self._order_waits.poll(0):
                self._obey(self._orders.readline())
            if self.power_is_cut:
                self.power_is_cut, self._registers.scratch = False, 0
                self.reset()
            self._watchdog.check()
            self._timer.check()

    def _obey(self, order):
        if not order:
            sys.exit()  # the test has gone
        names = {"board": self, "FlashChip": FlashChip, "os": os, "sys": sys, "result": None}
        try:
            exec(json.loads(order), names)
        except Exception as error:
            sys.print_exception(error, sys.stderr)
            sys.exit(1)
        print(json.dumps(names["result"]), file=sys.stderr)  # `dump` would write a byte at a time

    def _session(self, raw):
        """From one soft reset to the next. Returns whether that came in the raw REPL."""
        self._timer.due_ns = None  # the watchdog, though, runs on
        self._stand_in()
        self._names = {"__name__": "__main__"}
        for name in ["boot.py"] if raw else ["boot.py", "main.py"]:
            if name in os.listdir("/"):
                with open(name) as file:
                    source = file.read()
                self._execute(source, b"")
        while True:
            while not raw:
                byte = self._receive()
                if byte == b"\x04":
                    return False
                raw = byte == b"\x01"
            if self._raw_repl():
                return True
            raw = False

    def _stand_in(self):
        clock = self.clock
        wired = self.circuit.pins()
        self.spare_pins = {gpio: SparePin() for gpio in range(23) if gpio not in wired}
        wired.update(self.spare_pins)
        pins = Machine(clock, wired)
        sys.path[:] = ["", "/lib"]
        sys.modules.clear()
        sys.modules["machine"] = Module(
            Pin=pins.Pin,
            SoftSPI=pins.SoftSPI,
            PWM=pins.PWM,
            ADC=pins.ADC,
            WDT=self._watchdog,
            Timer=self._timer,
            mem32=self._registers,
            reset=self.reset,
            bootloader=self._wait_in_bootsel,
            reset_cause=lambda: 3 if self.restarts else 1,
            WDT_RESET=3,
            unique_id=lambda: self.unique_id,
        )
        sys.modules["time"] = Module(
            ticks_ms=clock.ticks_ms,
            ticks_diff=clock.ticks_diff,
            sleep_us=clock.sleep_us,
            sleep_ms=self.sleep_ms,
        )
        if " W " in self.model:  # a radio that nobody has set up is never used
            sys.modules["network"] = Module(WLAN=Module)
        sys.modules["os"] = Module(**{name: getattr(os, name) for name in dir(os)})
        sys.modules["os"].uname = lambda: Module(machine=self.model)
        self.flash.mount("/")
        for name in ("modules", "remote"):  # a soft reset forgets what was mounted
            if name in os.listdir("/"):
                vfs.umount("/" + name)
        os.chdir("/")

    def _raw_repl(self):
        """Returns True for a soft reset, or False to go back to the friendly REPL."""
        _send(_RAW_BANNER)
        line = b""
        while True:
            byte = self._receive()
            if byte == b"\x01" and line == b"\x05A":  # raw paste, with a window too big to fill
                _send(b"R\x01\xff\x7f")
                source = bytearray()
                while (byte := self._receive()) not in b"\x03\x04":
                    source += byte
                _send(b"\x04")
                self._execute(str(source, "utf-8") if byte == b"\x04" else "", b"\x04")
                _send(b">")
            elif byte == b"\x01":
                _send(_RAW_BANNER)
            elif byte in b"\x02\x04":
                return byte == b"\x04"
            line = b"" if byte in b"\x01\x03\x04" else line + byte

    def _execute(self, source, mark):
        try:
            exec(source, self._names)
            _send(mark)
        except (Exception, KeyboardInterrupt) as error:
            _send(mark)
            sys.print_exception(error, sys.stdout)
        _send(mark)

    def _receive(self):
        while not self._usb.poll(0):
            self.sleep_ms(1)
        return sys.stdin.buffer.read(1)


def _send(data):
    sys.stdout.buffer.write(data)


board = Board(sys.argv[1], open(int(sys.argv[2])), sys.argv[3], sys.argv[4])  # noqa: SIM115
board.run()
