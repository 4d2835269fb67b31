"""A stand-in Pico on a pty: real MicroPython and littlefs, for the real mpremote to talk to."""

import json
import os
import select
import subprocess
import sys
import time
import tty
from pathlib import Path

from scorekeeper import boards
from scorekeeper.wiring import KEYS
from sixfour.device.flash import install
from sixfour.sim.table import read_digits
from tests.support import micropython

QUIET = install.Reporter(say=lambda text: None, copied=lambda count: None)

# What `os.uname().machine` gives on each board.
MODELS = {
    boards.PICO: "Raspberry Pi Pico with RP2040",
    boards.PICO_W: "Raspberry Pi Pico W with RP2040",
    boards.PICO_2: "Raspberry Pi Pico2 with RP2350",
    boards.PICO_2_W: "Raspberry Pi Pico 2 W with RP2350",
}

# A boot.py that spoils two of West's keys: spades raises, and clubs never returns.
PLANT_FAULTS = b"""
import time, vfs
with open("/main.py") as main:
    exec(main.read().replace("run(build)", ""))
from scorekeeper.app import App
from scorekeeper.pods.panel import Panel
def enter(panel, pod, entry, finger, enter=Panel.enter):
    if entry == "W spades":
        raise ZeroDivisionError("planted")
    while entry == "W clubs":
        time.sleep_ms(1000)
    return enter(panel, pod, entry, finger)
Panel.enter = enter
vfs.umount("/modules")
"""

_LIST_FILES = """
def walk(folder):
    for name, kind, *_ in list(os.ilistdir(folder + "/")):
        if kind == 0x4000:
            yield from walk(folder + "/" + name)
        else:
            with open(folder + "/" + name, "rb") as file:
                yield folder + "/" + name, file.read().hex()
result = dict(walk(""))
"""


class UnixPico:
    def __init__(self, image="", board=boards.PICO, unique_id="e660583883265a2b"):
        """`image` is the path of a saved flash. Without one, MicroPython is freshly installed."""
        usb, self._tty = os.openpty()
        tty.setraw(self._tty)
        self.port = os.ttyname(self._tty)
        orders, self._orders = os.pipe()
        script = Path(__file__).with_name("unix_pico_board.py")
        arguments = [str(image), str(orders), MODELS[board], unique_id]
        self._process = subprocess.Popen(
            [micropython.executable(), "-X", "heapsize=48M", script, *arguments],
            stdin=usb,
            stdout=usb,
            stderr=subprocess.PIPE,
            pass_fds=[orders],
            env={"MICROPYPATH": ":".join(map(str, micropython.SOURCES))},
        )
        os.close(usb)
        os.close(orders)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.unplug()
        self._process.stderr.close()
        os.close(self._tty)
        os.close(self._orders)

    def unplug(self):
        self._process.kill()
        self._process.wait()

    def run(self, code):
        """Run `code` beside the board's program, and return what it left in `result`."""
        os.write(self._orders, json.dumps(code).encode() + b"\n")
        assert select.select([self._process.stderr], [], [], 600)[0], "the board is stuck"
        reply = self._process.stderr.readline()
        assert reply and not reply.startswith(b"Traceback"), self._process.stderr.read().decode()
        return json.loads(reply)

    def value(self, expression):
        return self.run("result = " + expression)

    def hurry(self, ms):
        """Let that much time pass on the board, as fast as it can."""
        end = self.run(f"result = board.hurry_until_ms = board.now_ms() + {ms}")
        while self.value("board.now_ms()") < end:
            time.sleep(0.01)

    def power_cycle(self):
        restarts = self.value("board.restarts")
        self.run("board.power_is_cut = True")
        while self.value("board.restarts") == restarts:
            time.sleep(0.01)

    def send(self, data):
        os.write(self._tty, data)

    def shows(self, seat):
        return read_digits(self.value(f"board.circuit.displays[{seat!r}].digits()"))

    def tap(self, seat, key):
        self.hurry(100)
        for switches in (1 << KEYS.index(key), 0):
            self.run(f"board.circuit.keypads[{seat!r}].switches = {switches}")
            self.hurry(60)

    def mpremote(self, *arguments, cwd=None):
        """Runs the real mpremote on this board, and returns what it printed."""
        command = [sys.executable, "-m", "mpremote", "connect", self.port, *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def files(self):
        return {path: bytes.fromhex(data) for path, data in self.run(_LIST_FILES).items()}

    def write(self, path, data):
        self.run(f"with open({path!r}, 'wb') as file: file.write({data!r})")

    def image(self):
        """In pieces, since MicroPython is slow to build one long reply."""
        self.run("board.copy = [block.hex() for block in board.flash.blocks]")
        count = self.value("len(board.copy)")
        return bytes.fromhex("".join(self.value(f"board.copy[{at}]") for at in range(count)))
