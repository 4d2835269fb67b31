"""MAX7219 modules with eight digits, whose rightmost is the chip's digit 0.

The timing, the registers and the state at power-up are from Maxim's MAX7219/MAX7221 datasheet.
"""

import random

from sixfour.sim.parts.wiring import LONG_AGO, OUT, ChipError, Wiring, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sixfour.sim.parts.wiring import Clock

MIN_PULSE_NS = 50  # CLK high, CLK low and LOAD high
MIN_SETUP_NS = 25
SEGMENT_MA = 40  # with the 10 kΩ RSET that the modules have
SUPPLY_MA = 8

_NO_OP, _DECODE_MODE, _INTENSITY, _SCAN_LIMIT, _SHUTDOWN, _DISPLAY_TEST = 0, 9, 10, 11, 12, 15
_CODE_B = b"\x7e\x30\x6d\x79\x33\x5b\x5f\x70\x7f\x7b\x01\x4f\x37\x0e\x67\x00"  # 0-9 - E H L P blank


class Chip:
    """It is told of every edge, with the time in nanoseconds."""

    def __init__(self) -> None:
        self.plugged = True
        self.power_up()

    def power_up(self) -> None:
        """The control registers are reset, which shuts the display down."""
        self.registers = bytearray(16)
        self.registers[1:9] = bytes([random.getrandbits(8) for _ in range(8)])
        self._shifted = 0
        self._bits = 0  # since LOAD last rose
        self._clk_at = self._din_at = self._load_at = LONG_AGO

    @property
    def brightness(self) -> int | None:
        """The intensity, from 0 to 15, or None while the display is off."""
        if self.plugged and self.registers[_DISPLAY_TEST] & 1:
            return 15
        is_on = self.plugged and self.registers[_SHUTDOWN] & 1
        return self.registers[_INTENSITY] & 15 if is_on else None

    def digits(self) -> list[int]:
        """The lit segments of each digit from the left: a is bit 0, the point is bit 7."""
        return [_from_chip_order(self._lit_in(digit)) for digit in range(7, -1, -1)]

    def leds(self) -> list[int]:
        """The module has no LEDs, so its points stand for them."""
        return [digit >> 7 for digit in self.digits()]

    def milliamps(self) -> float:
        intensity = self.brightness
        if intensity is None:
            return 0.15
        segments = sum([bin(digit).count("1") for digit in self.digits()])
        scanned = 8 if self.registers[_DISPLAY_TEST] & 1 else self._scanned_digits()
        return SUPPLY_MA + segments * SEGMENT_MA * (2 * intensity + 1) / 32 / scanned

    def on_din(self, now: int) -> None:
        self._din_at = now

    def on_clk(self, level: int, din: int | None, now: int) -> None:
        """The chip shifts whatever LOAD is doing. `din` is None while nothing drives it."""
        if not self.plugged:
            return
        if now - self._clk_at < MIN_PULSE_NS:
            raise ChipError("a CLK pulse was under 50 ns")
        self._clk_at = now
        if level:
            if din is None or now - self._din_at < MIN_SETUP_NS:
                raise ChipError("DIN was not steady as CLK rose")
            self._shifted = (self._shifted << 1 | din) & 0xFFFF
            self._bits += 1

    def on_load(self, level: int, now: int) -> None:
        if not self.plugged:
            return
        if level:
            require(self._bits > 0 and self._bits % 16 == 0, "LOAD rose without a whole frame")
            self._bits = 0
            self._latch(self._shifted >> 8 & 15, self._shifted & 0xFF)
        else:
            require(now - self._load_at >= MIN_PULSE_NS, "LOAD was high for under 50 ns")
        self._load_at = now

    def _latch(self, address: int, value: int) -> None:
        require(address not in (13, 14), f"0x{address:x} is not a register")
        if address != _NO_OP:
            self.registers[address] = value
        if self.registers[_SHUTDOWN] & 1:
            require(self._scanned_digits() > 3, "scanning under four digits overheats the chip")

    def _scanned_digits(self) -> int:
        return (self.registers[_SCAN_LIMIT] & 7) + 1

    def _lit_in(self, digit: int) -> int:
        if self.brightness is None:
            return 0
        if self.registers[_DISPLAY_TEST] & 1:
            return 0xFF
        if digit >= self._scanned_digits():
            return 0
        value = self.registers[digit + 1]
        is_decoded = self.registers[_DECODE_MODE] >> digit & 1
        return value & 0x80 | _CODE_B[value & 15] if is_decoded else value


class Bus(Wiring):
    """The lines to all the modules, through their 5 V buffer. A wire is its GPIO number."""

    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._chips: list[tuple[Chip, int, int, int]] = []
        self._levels: dict[int, int] = {}
        self._driven: set[int] = set()

    def attach(self, chip: Chip, load: int, clk: int, din: int) -> None:
        self._chips.append((chip, load, clk, din))
        self._levels.update({load: 0, clk: 0, din: 0})  # a Pico starts with its pins pulled down

    def configure(self, wire: int, mode: int, pull: int | None) -> None:
        (self._driven.add if mode == OUT else self._driven.discard)(wire)

    def put(self, wire: int, level: int) -> None:
        if level == self._levels[wire]:
            return
        self._levels[wire] = level
        now = self._clock.ns
        for chip, load, clk, din in self._chips:
            if wire == clk:
                chip.on_clk(level, self._levels[din] if din in self._driven else None, now)
            elif wire == din:
                chip.on_din(now)
            elif wire == load:
                chip.on_load(level, now)


def _from_chip_order(value: int) -> int:
    """The chip has the point in bit 7, and then a to g downwards."""
    return value & 0x80 | sum([(value >> 6 - segment & 1) << segment for segment in range(7)])
