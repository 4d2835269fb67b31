"""The firmware and its parts on a virtual clock, worked as players and a host would work them."""

import binascii
import hashlib
import json

from scorekeeper.app import App
from scorekeeper.housekeeping import PAUSE_MS
from scorekeeper.layout import default
from scorekeeper.pods import glyphs
from scorekeeper.wiring import KEYS
from sixfour.sim.board import Clock, Serial
from sixfour.sim.circuit import Circuit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekeeper.layout import Layout
    from scorekeeper.wifi.ports import Network

TAP_MS = 80
HOLD_MS = 1500

_CLOSE_MS = 60  # passes run one by one for this long after a key moves, and before the next
_BETWEEN_WORDS = " -" + glyphs.MARKS


class Table:
    """`folder` is the simulated flash. With a `network`, the board has a radio.

    `layout` is in its stored form, as a dictionary. Seats here are those at which a pod sits.
    """

    def __init__(
        self, folder: str, network: "Network | None" = None, layout: "Layout | None" = None
    ) -> None:
        self.folder = folder
        self.network = network
        # A chip's id outlasts its files, so this one comes from where they are.
        digest = hashlib.sha256(folder.encode()).digest()
        self.device_id = binascii.hexlify(digest[:8]).decode()
        self.clock = Clock()
        self.serial = Serial()
        self.circuit = Circuit(layout or default(), self.clock)
        self.keypads, self.displays = self.circuit.keypads, self.circuit.displays
        self.chips = self.circuit.chips
        self.seats = self.circuit.seats
        self.app: App | None = None
        self._requests = 0
        self.power_on()

    def power_on(self) -> None:
        self.circuit.reset()
        self.serial = Serial()
        parts = self.circuit.drivers()
        about: dict[str, object] = {"device": self.device_id, "board": "simulator"}
        self.app = App(
            parts, self.clock, self.serial, self.folder, about=about, network=self.network
        )
        self.run(_CLOSE_MS)

    def power_off(self) -> None:
        if self.app and self.app.panel.radio:
            self.app.panel.radio.close()  # its sockets are real, and would outlive the cut
        self.app = None
        self.circuit.reset()

    def power_cycle(self) -> None:
        self.power_off()
        self.power_on()

    def now_ms(self) -> int:
        return self.clock.ns // 1_000_000

    def run(self, ms: int) -> None:
        """Let time pass, with every pass of the firmware's loop."""
        end = self.now_ms() + ms
        if not self.circuit.supply.runs_a_pico():
            self.power_off()
        while self.now_ms() < end:
            if self.app:
                self.app.step()
            else:
                self.clock.sleep_ms(ms)

    def wait(self, ms: int) -> None:
        """Let time pass, skipping the passes in which nothing can happen."""
        end = self.now_ms() + ms
        self.run(min(ms, _CLOSE_MS))
        while (left := end - self.now_ms()) > 0:
            if left > 10 and not self.serial.to_device:
                self.clock.sleep_ms(min(left - 10, self._longest_jump_ms()))
            self.run(1)

    def _longest_jump_ms(self) -> int:
        """Up to the next moment at which the firmware needs a pass."""
        pods = self.app.pods if self.app else []
        waits = [3_600_000] + [pod.dialog.left_ms for pod in pods if pod.dialog]
        if any(keypad.switches for keypad in self.keypads.values()):
            waits.append(200)
        if self.app and self.app.journal.needs_archiving:
            waits.append(max(0, PAUSE_MS - self.app.housekeeping.quiet_ms))
        if self.is_beeping():
            waits.append(50)
        if not self.circuit.supply.usb:
            waits.append(1000)  # the firmware counts its readings of the cells
        return min(waits)

    def is_beeping(self) -> bool:
        return bool(self.app and self.app.beeper and self.app.beeper.playing())

    def set_key(self, seat: str, key: str, down: bool) -> None:
        keypad, bit = self.keypads[seat], 1 << KEYS.index(key)
        keypad.switches = keypad.switches | bit if down else keypad.switches & ~bit

    def press(self, seat: str, key: str, hold: bool = False) -> None:
        """Press and release a key, and let the firmware see the release."""
        self.set_key(seat, key, True)
        self.wait(HOLD_MS if hold else TAP_MS)
        self.set_key(seat, key, False)
        self.run(_CLOSE_MS)

    def plug(self, seat: str, plugged: bool) -> None:
        for part in (self.keypads[seat], self.displays[seat]):
            part.plugged = plugged
            part.power_up()

    def ask(self, cmd: str, **fields: object) -> "dict[str, Any]":
        """Send a request over the serial port, and return the reply without its id."""
        self._requests += 1
        fields["id"], fields["cmd"] = self._requests, cmd
        self.serial.to_device += json.dumps(fields).encode() + b"\n"
        heard, end = b"", self.now_ms() + 10_000
        while self.now_ms() < end:
            self.run(1)
            lines = (heard + self.serial.drain()).split(b"\n")
            heard = lines.pop()
            for line in lines:
                reply = _parse(line)
                if reply.pop("id", None) == self._requests:
                    return reply
        raise OSError("the firmware did not answer")

    def pods(self) -> dict[str, dict[str, list[int]]]:
        """What is lit, read from the chips' memory."""
        faces = [(seat, self.displays[seat]) for seat in self.seats]
        return {seat: {"digits": face.digits(), "leds": face.leds()} for seat, face in faces}

    def shows(self, seat: str) -> str:
        return read_digits(self.displays[seat].digits())


def read_digits(digits: list[int]) -> str:
    """Segments as a person reads them, points aside. Beside a letter, 0 and 5 are O and S."""
    places = [glyphs.SEGMENTS.find(bytes([digit & ~glyphs.POINT])) for digit in digits]
    text = "".join([glyphs.CHARACTERS[place] if place >= 0 else "#" for place in places])
    read, word = "", ""
    for character in text + " ":
        if character in _BETWEEN_WORDS:
            read, word = read + _read_word(word) + character, ""
        else:
            word += character
    return read[:-1]


def _read_word(word: str) -> str:
    return word.replace("0", "O").replace("5", "S") if any(c.isalpha() for c in word) else word


def _parse(line: bytes) -> "dict[str, Any]":
    try:
        reply = json.loads(line.decode())
    except ValueError:
        return {}  # the stale end of a reply that nobody read
    return reply if isinstance(reply, dict) else {}
