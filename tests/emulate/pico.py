"""An emulated Pico with a layout's parts on its pins and its USB port on a pty.

Emulated time passes only inside `run` and `until`, so every measurement can be repeated.
"""

import ast
import contextlib
import os
import subprocess
import tempfile
import time
import tty
from pathlib import Path

from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.execute_batch import execute_batch

from scorekeeper.layout import default as default_layout
from scorekeeper.wiring import KEYS
from sixfour.device.flash import uf2
from sixfour.sim.circuit import Circuit
from sixfour.sim.table import read_digits
from tests.emulate import shortcuts
from tests.emulate.flash import Flash
from tests.emulate.lockstep import SharedClock
from tests.emulate.radio import Radio
from tests.emulate.wiring import Wiring

_FLASH_SIZE = 2 << 20  # the file system ends here
_RADIO_STEP_MS = 5


class Pico:
    def __init__(self, path, files=None, layout=None):
        """`path` is a UF2 file, and `files` a littlefs image. Without one, the flash is blank."""
        self.board = uf2.read(path).board
        self._device = BaseDevice(board=BoardSpec(image=str(path)))
        self.mcu = self._device.mcu
        self._clock = self.mcu.clock
        self._pause = self._clock.create_alarm(self._device.simulator.stop)
        if files:
            self.mcu.flash[_FLASH_SIZE - len(files) : _FLASH_SIZE] = files
        self.radio = Radio(self._device.simulator) if self.board.radio else None
        self.flash = Flash(self.mcu)
        self._pio = self.mcu.pio
        shortcuts.take(self.mcu, self.board.radio)
        circuit = Circuit(layout or default_layout(), self)
        self.keypads, self.displays = circuit.keypads, circuit.displays
        self.wiring = Wiring(self.mcu, circuit)
        self._folder = tempfile.TemporaryDirectory()
        self._shared_clock = SharedClock(Path(self._folder.name, "clock"))
        self.sixfour = self._shared_clock.command  # the command, with its timeouts on our clock
        self.restarts = 0
        self.heard = b""
        self._unsent = b""
        self._waiting_read = None
        self._attach_usb()
        self.mcu.watchdog.on_watchdog_trigger = lambda: self.reset(ResetCause.WATCHDOG)
        self.mcu.leave_reset()

    @property
    def ns(self):
        return int(self._clock.nanos)

    @property
    def ms(self):
        return self._clock.nanos / 1e6

    def reset(self, cause=ResetCause.POWER_ON):
        """The pods lose their memory too, so whatever they show next was drawn afresh."""
        self.restarts += 1
        self._waiting_read = None
        stepped, self.mcu.pio = self.mcu.pio, self._pio  # a reset needs the PIO blocks back
        self._device.hard_reset(cause=cause)
        self.mcu.pio = stepped
        self.wiring.power_up()

    def run(self, ms):
        end = self.ms + ms
        while self.radio and end - self.ms > _RADIO_STEP_MS:
            self._run_one_slice(_RADIO_STEP_MS)
        self._run_one_slice(max(0, end - self.ms))

    def _run_one_slice(self, ms):
        simulator = self._device.simulator
        simulator.stopped = False
        self._pause.schedule(ms * 1e6)
        while not simulator.stopped:
            execute_batch(simulator, 1)
        self._shared_clock.set(self.ms)
        if self.radio:
            self.radio.relay()

    def skip(self, ms):
        """Let the clock jump while the processor sleeps, so that it wakes that much later."""
        self.until(lambda: self.mcu.core.waiting, 3000, step_ms=0.2)
        self._clock.tick(ms * 1e6)

    def at(self, ms, action):
        """Call `action` at that time exactly. `run` can overshoot, while the flash is busy."""
        self._clock.create_alarm(action).schedule(max(0, ms - self.ms) * 1e6)

    def until(self, condition, within_ms, step_ms=1):
        """Run until `condition()` holds, and return how long that took."""
        start = self.ms
        while not condition():
            assert self.ms - start < within_ms, (
                f"not in {within_ms} ms; {self.screens()} {self.heard}"
            )
            self.run(step_ms)
        return self.ms - start

    def set_key(self, seat, key, down):
        self.keypads[seat].switches = down << KEYS.index(key)

    def press(self, seat, key):
        self.set_key(seat, key, True)
        self.run(80)
        self.set_key(seat, key, False)
        self.run(100)

    def screens(self):
        return {seat: read_digits(display.digits()) for seat, display in self.displays.items()}

    def send(self, data):
        self._unsent += data
        self._deliver()

    def evaluate(self, expression, after=""):
        """Stop the firmware, and work something out in the raw REPL. Its heap is left as it was."""
        self.heard = b""
        self.send(b"\x03\r\x01")
        self.until(lambda: self.heard.endswith(b"to exit\r\n>"), 1000)
        self.heard = b""
        self.send(f"{after}\nprint(repr({expression}))\x04".encode())
        self.until(lambda: self.heard.endswith(b"\x04>"), 2500)
        printed, error, _ = self.heard.removeprefix(b"OK").decode().split("\x04")
        assert not error, error
        return ast.literal_eval(printed)

    def use(self, command, within_s=1800, stdin="", home=None):
        """Run a program on this computer, with the board's port in place of PORT.

        The board meanwhile runs no faster than the wall clock, since both sides have timeouts.
        `home` is the program's data folder, if that must outlast it.
        """
        ours, theirs = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        command = [os.ttyname(theirs) if word == "PORT" else str(word) for word in command]
        deadline = time.monotonic() + within_s
        self.heard = b""
        with tempfile.TemporaryDirectory() as temp, Path(temp, "output").open("w+") as output:
            environment = {**os.environ, "SIXFOUR_HOME": str(home or temp)}
            tool = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=environment
            )
            try:
                with tool.stdin:
                    tool.stdin.write(stdin.encode())
                while tool.poll() is None:
                    assert time.monotonic() < deadline, f"{command} did not finish"
                    self._relay(ours)
                self._relay(ours)
            finally:
                tool.kill()
                os.close(ours)
                os.close(theirs)
            output.seek(0)
            printed = output.read()
        assert tool.returncode == 0, printed
        return printed

    def _relay(self, pty):
        with contextlib.suppress(BlockingIOError):
            self.send(os.read(pty, 4096))
        began = time.monotonic()
        self.run(1)
        time.sleep(max(0, began + 0.001 - time.monotonic()))
        with contextlib.suppress(BlockingIOError):
            self.heard = self.heard[os.write(pty, self.heard) :]

    def _attach_usb(self):
        """rp2040py's host answers each read at once with an empty packet, and the board spends its
        time on the interrupts. A real host sends nothing until it has something to send."""
        usb, cdc = self.mcu.usb_ctrl, self._device.cdc
        control_read = usb.on_endpoint_read

        def on_read(endpoint, size):
            if endpoint == 0:
                control_read(endpoint, size)
            else:
                self._waiting_read = (endpoint, size)
                self._deliver()

        def on_data(data):
            self.heard += bytes(data)

        usb.on_endpoint_read = on_read
        cdc.on_serial_data = on_data

    def _deliver(self):
        if self._waiting_read and self._unsent:
            (endpoint, size), self._waiting_read = self._waiting_read, None
            packet, self._unsent = self._unsent[:size], self._unsent[size:]
            self.mcu.usb_ctrl.endpoint_read_done(endpoint, packet)
