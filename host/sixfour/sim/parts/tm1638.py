"""A TM1638 on an LED&KEY module at the end of a cable, modelled from the datasheet.

It is told of every edge, with the time in nanoseconds, and raises on what the chip would not take.
"""

import random

from sixfour.sim.parts.wiring import LONG_AGO, OUT, PULL_UP, ChipError, Wiring, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sixfour.sim.parts.wiring import Clock

STB, CLK, DIO = 0, 1, 2

MIN_PULSE_NS = 400
MIN_PERIOD_NS = 1000
MIN_STB_HIGH_NS = 1000
MIN_SETUP_NS = 100
# The chip needs 2 µs before a read; a metre of cable on its 10 kΩ pull-up needs these.
READ_WAIT_NS = 10_000
READ_HALF_PERIOD_NS = 5000
KEY_SCAN_NS = 4_700_000


class Chip:
    def __init__(self) -> None:
        self.plugged = True
        self.clock: Clock | None = None  # a cable sets it
        self.scan_offset_ns = 0  # each real chip scans to its own oscillator
        self._switches = 0
        self.glitches: list[bytes] = []  # what the next reads return in place of the keys
        self.power_up()

    @property
    def switches(self) -> int:
        """A bit for each key that is physically down. The chip sees it at its next scan."""
        return self._switches

    @switches.setter
    def switches(self, switches: int) -> None:
        if self.clock:
            self._latch_keys(self.clock.ns)
        self._switches = switches

    def power_up(self) -> None:
        self.memory = bytearray([random.getrandbits(8) for _ in range(16)])
        self.brightness: int | None = None  # None while the display is off
        self.reading = False
        self._fixed_address = False
        self._selected = False
        self._scanned = 0
        self._scanned_in = -1
        self._stb_at = self._rose_at = self._fell_at = self._dio_at = LONG_AGO
        self._start_command()

    def digits(self) -> list[int]:
        """The lit segments of each digit from the left: a is bit 0, the point is bit 7."""
        return [self.memory[2 * place] if self._is_lit() else 0 for place in range(8)]

    def leds(self) -> list[int]:
        return [self.memory[2 * place + 1] & 1 if self._is_lit() else 0 for place in range(8)]

    def dio(self) -> int:
        """The chip's open-drain output: 0 pulls the line low."""
        return self._output if self.plugged else 1

    def on_stb(self, level: int, now: int) -> None:
        if not self.plugged:
            return
        if level and self._selected:
            require(self._bits % 8 == 0, "STB rose in the middle of a byte")
            require(not self.reading or self._bits == 40, "a read must take all four bytes")
            require(now - self._rose_at >= MIN_STB_HIGH_NS, "STB rose too soon after CLK")
        elif not level:
            require(now - self._stb_at >= MIN_STB_HIGH_NS, "STB was not high for 1 µs")
        self._selected = not level
        self._stb_at = now
        self._start_command()

    def on_dio(self, now: int) -> None:
        """The controller changed what it drives."""
        if self._selected and self.plugged:
            require(now - self._rose_at >= MIN_SETUP_NS, "DIO changed too soon after CLK rose")
        self._dio_at = now

    def on_clk(self, level: int, driven: int | None, now: int) -> None:
        """`driven` is the level that the controller puts on DIO, or None if it has let go."""
        if not (self._selected and self.plugged):
            return
        if self.reading:
            self._clock_out(level, driven, now)
        elif level:
            self._clock_in(driven, now)
        elif now - self._rose_at < MIN_PULSE_NS:
            raise ChipError("CLK was high for under 400 ns")
        if level:
            self._rose_at = now
        else:
            self._fell_at = now

    def _is_lit(self) -> bool:
        return self.plugged and self.brightness is not None

    def _start_command(self) -> None:
        self.reading = False
        self._bits = self._byte = self._keys = 0
        self._address: int | None = None
        self._output = 1

    def _clock_in(self, driven: int | None, now: int) -> None:
        if now - self._fell_at < MIN_PULSE_NS or now - self._rose_at < MIN_PERIOD_NS:
            raise ChipError("CLK is faster than 1 MHz, or was low for under 400 ns")
        if driven is None or now - self._dio_at < MIN_SETUP_NS:
            raise ChipError("DIO was not steady as CLK rose")
        self._byte = self._byte >> 1 | driven << 7
        self._bits += 1
        if self._bits == 8:
            self._command(self._byte, now)
        elif self._bits % 8 == 0:
            if self._address is None or self._address > 15:
                raise ChipError("a data byte with no address to go to")
            self.memory[self._address] = self._byte
            self._address = None if self._fixed_address else self._address + 1

    def _clock_out(self, level: int, driven: int | None, now: int) -> None:
        if driven is not None:
            raise ChipError("DIO must be released for all 32 bits of a read")
        if level:
            if now - self._fell_at < READ_HALF_PERIOD_NS:
                raise ChipError("read too fast for the cable")
            self._output = self._keys >> (self._bits - 8) & 1
            self._bits += 1
        else:
            if now - self._rose_at < (READ_WAIT_NS if self._bits == 8 else READ_HALF_PERIOD_NS):
                raise ChipError("read too soon for the cable")
            # A bit is valid only from the rising edge, so until then the model gives the wrong one.
            self._output = ~self._keys >> (self._bits - 8) & 1

    def _command(self, command: int, now: int) -> None:
        if command == 0x42:
            self.reading = True
            self._keys = self._key_bits(now)
        elif command in (0x40, 0x44):
            self._fixed_address = command == 0x44
        elif command & 0xF0 == 0xC0:
            self._address = command & 0x0F
        elif command & 0xF0 == 0x80:
            self.brightness = command & 7 if command & 8 else None
        else:
            raise ChipError(f"0x{command:02x} is not a command")

    def _latch_keys(self, now: int) -> None:
        """Catch up with the chip's last scan. No switch has moved since the previous call."""
        scan = (now + self.scan_offset_ns) // KEY_SCAN_NS
        if scan != self._scanned_in:
            self._scanned_in = scan
            self._scanned = self._switches

    def _key_bits(self, now: int) -> int:
        self._latch_keys(now)
        if self.glitches:
            return int.from_bytes(self.glitches.pop(0), "little")
        return sum([(self._scanned >> byte & 0x11) << 8 * byte for byte in range(4)])


class Cable(Wiring):
    """STB, CLK and DIO between the Pico and one chip."""

    def __init__(self, chip: Chip, clock: "Clock") -> None:
        self.chip = chip
        self.clock = chip.clock = clock
        self.levels = [1, 1, 1]
        self.drives_dio = False
        self.pulls_dio_up = False

    def configure(self, wire: int, mode: int, pull: int | None) -> None:
        if wire == DIO:
            self.drives_dio = mode == OUT
            self.pulls_dio_up = pull == PULL_UP

    def put(self, wire: int, level: int) -> None:
        levels = self.levels
        if level == levels[wire]:
            return
        levels[wire] = level
        if wire == CLK:
            self.chip.on_clk(level, levels[DIO] if self.drives_dio else None, self.clock.ns)
        elif wire == STB:
            self.chip.on_stb(level, self.clock.ns)
        elif self.drives_dio:
            self.chip.on_dio(self.clock.ns)

    def sense(self, wire: int) -> int:
        if wire != DIO or self.drives_dio:
            return self.levels[wire]
        return self.chip.dio() if self.chip.plugged else int(self.pulls_dio_up)
