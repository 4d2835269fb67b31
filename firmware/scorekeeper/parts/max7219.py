"""An 8-digit MAX7219 module. The pods share CLK and DIN, and each has its own LOAD.

Every chip shifts in every frame, and only the one whose LOAD rises takes it. LOAD rests low, as it
is while the Pico starts, so that no stray edge can latch a chip into its full-current display test.
"""

from scorekeeper import const
from scorekeeper.wiring import MAX_BRIGHTNESS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Clock, Machine

# The intensity for each level. At 3, four modules with every segment lit draw about 310 mA.
INTENSITIES = (0, 1, 3)

_LEFTMOST_DIGIT = const(0x08)
_DECODE_MODE = const(0x09)
_INTENSITY = const(0x0A)
_SCAN_LIMIT = const(0x0B)
_SHUTDOWN = const(0x0C)
_DISPLAY_TEST = const(0x0F)

_WRITE_HZ = const(250_000)  # as for the TM1638, on the same cable


def _mirrored_segments() -> bytes:
    """Our segments run from a in bit 0 to g in bit 6, and the chip's run the other way."""
    table = [0]
    for bit in range(7):
        table += [segments | 0x40 >> bit for segments in table]
    return bytes(table)


_CHIP_SEGMENTS = _mirrored_segments()


class MAX7219:
    points_are_lights = True

    def __init__(self, machine: "Machine", clock: "Clock", load: int, clk: int, din: int) -> None:
        pin, spi = machine.Pin, machine.SoftSPI
        self._load = pin(load, pin.OUT, value=0)
        data = pin(din, pin.OUT, value=0)
        # SoftSPI insists on a pin to read from, and makes that pin an input.
        wires = {"firstbit": spi.MSB, "sck": pin(clk, pin.OUT, value=0), "mosi": data, "miso": data}
        self._write = spi(_WRITE_HZ, polarity=0, phase=0, **wires).write
        data.init(pin.OUT)
        self._sleep_us = clock.sleep_us
        self._frame = bytearray(2)

    def show(self, digits: bytearray, lights: int, level: int) -> None:
        """Send every register, so that a chip in any state ends up right."""
        self._send_modes(level)
        for place in range(8):
            self._send_digit(place, digits, lights)
        self._send(_SHUTDOWN, 0 if level < 0 else 1)

    def _send_modes(self, level: int) -> None:
        self._send(_DISPLAY_TEST, 0)
        self._send(_DECODE_MODE, 0)
        self._send(_SCAN_LIMIT, 7)
        self._send(_INTENSITY, INTENSITIES[max(0, min(level, MAX_BRIGHTNESS))])

    def _send_digit(self, place: int, digits: bytearray, lights: int) -> None:
        point = (digits[place] | lights << 7 - place) & 0x80
        self._send(_LEFTMOST_DIGIT - place, _CHIP_SEGMENTS[digits[place] & 0x7F] | point)

    def _send(self, register: int, value: int) -> None:
        self._frame[0] = register
        self._frame[1] = value
        self._write(self._frame)
        self._load(1)
        self._sleep_us(1)
        self._load(0)
