"""The TM1638's wire protocol, for an LED&KEY module on up to a metre of cable.

SoftSPI clocks the bits, since a Python loop is several times slower. Nothing here allocates,
and the steps are written out, since a method call takes as long as a byte on the wire.
"""

from array import array

from scorekeeper import const
from scorekeeper.wiring import MAX_BRIGHTNESS, NOISE, UNPLUGGED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Clock, Machine

_WRITE_FROM_ADDRESS = b"\x40"
_READ_KEYS = b"\x42"
_FIRST_ADDRESS = b"\xc0"
_DISPLAY_OFF = const(0x80)
_DISPLAY_ON = const(0x88)

# SoftSPI's delays can run up to 1 µs short, so each rate has that much in hand.
_WRITE_HZ = const(250_000)  # 2 µs half-periods: the Pico drives both edges
_READ_HZ = const(90_000)  # 6 µs half-periods: only a 10 kΩ pull-up lifts the cable
_TURNAROUND_US = const(10)
_STB_HIGH_US = const(2)


class TM1638:
    """Both a keypad and a display."""

    def __init__(self, machine: "Machine", clock: "Clock", stb: int, clk: int, dio: int) -> None:
        pin, spi = machine.Pin, machine.SoftSPI
        self._stb = pin(stb, pin.OUT, value=1)
        self._clk = pin(clk, pin.OUT, value=1)
        data = pin(dio, pin.OUT, value=1)
        wires = {"firstbit": spi.LSB, "sck": self._clk, "mosi": data, "miso": data}
        # Key bits are valid from the rising edge, and only mode 0 samples after that edge.
        self._reader = spi(_READ_HZ, polarity=0, phase=0, **wires)
        self._writer = spi(_WRITE_HZ, polarity=1, phase=1, **wires)
        data.init(pin.OUT)
        # Looked up once: a scan has so little else to do that each lookup shows.
        self._read, self._write = self._reader.readinto, self._writer.write
        self._set_dio, self._sleep_us = data.init, clock.sleep_us
        self._in, self._out, self._pull_up = pin.IN, pin.OUT, pin.PULL_UP
        self._keys = bytearray(4)
        self._control = bytearray(1)
        # For each place in turn, a digit in the low byte, which is sent first, and then a light.
        self._memory = array("H", [0] * 8)

    def show(self, digits: bytearray, lights: int, level: int) -> None:
        """Send all 16 bytes and every mode, so that a chip in any state ends up right."""
        if level < 0:
            self._control[0] = _DISPLAY_OFF
        else:
            self._control[0] = _DISPLAY_ON | (level if level < MAX_BRIGHTNESS else MAX_BRIGHTNESS)
        memory = self._memory
        for place in range(8):
            memory[place] = (lights >> place & 1) << 8 | digits[place]
        self._send()

    def _send(self) -> None:
        stb, write, sleep_us = self._stb, self._write, self._sleep_us
        sleep_us(_STB_HIGH_US)
        stb(0)
        write(_WRITE_FROM_ADDRESS)
        stb(1)

        sleep_us(_STB_HIGH_US)
        stb(0)
        write(_FIRST_ADDRESS)
        write(self._memory)
        stb(1)

        sleep_us(_STB_HIGH_US)
        stb(0)
        write(self._control)
        stb(1)

    def read_keys(self) -> int:
        """A bit for each key that is down, leftmost lowest; or `NOISE`, or `UNPLUGGED`."""
        self._sleep_us(_STB_HIGH_US)
        self._stb(0)
        self._write(_READ_KEYS)
        self._set_dio(self._in, self._pull_up)  # with no pod, the pull-up reads as 0xFF
        self._sleep_us(_TURNAROUND_US)
        self._clk(0)
        self._read(self._keys)
        self._stb(1)
        self._clk(1)
        self._set_dio(self._out)
        a, b, c, d = self._keys
        if (a | b | c | d) & 0xEE:
            return UNPLUGGED if a & b & c & d == 0xFF else NOISE
        return a | b << 1 | c << 2 | d << 3
