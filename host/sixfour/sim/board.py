"""What the firmware gets from a Pico: a clock, pins and their peripherals, and a serial port."""

from array import array

from sixfour.sim.parts.piezo import Piezo
from sixfour.sim.parts.supply import Supply
from sixfour.sim.parts.wiring import IN, OPEN_DRAIN, OUT, PULL_UP, Wiring, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TICKS_PERIOD = 1 << 30
_LOWEST_PWM_HZ = 8


class Clock:
    """Time passes only when someone sleeps. The ticks wrap a minute after the start."""

    def __init__(self) -> None:
        self.ns = 0

    def ticks_ms(self) -> int:
        return (self.ns // 1_000_000 - 60_000) % _TICKS_PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + _TICKS_PERIOD // 2) % _TICKS_PERIOD - _TICKS_PERIOD // 2

    def sleep_ms(self, ms: int) -> None:
        self.ns += ms * 1_000_000

    def sleep_us(self, us: int) -> None:
        self.ns += us * 1000


class Pin:
    def __init__(self, wiring: Wiring, wire: int) -> None:
        self.wiring = wiring
        self.wire = wire

    def init(self, mode: int, pull: int | None = None) -> None:
        self.wiring.configure(self.wire, mode, pull)

    def __call__(self, level: int | None = None) -> int | None:
        if level is None:
            return self.wiring.sense(self.wire)
        self.wiring.put(self.wire, level)
        return None


class Pins:
    """Stands for the class `machine.Pin`."""

    IN, OUT, OPEN_DRAIN, PULL_UP = IN, OUT, OPEN_DRAIN, PULL_UP

    def __init__(self, wired: dict[int, Pin]) -> None:
        self._wired = wired

    def __call__(
        self, gpio: int, mode: int | None = None, pull: int | None = None, value: int | None = None
    ) -> Pin:
        require(gpio in self._wired, f"nothing is wired to GP{gpio}")
        pin = self._wired[gpio]
        if value is not None:
            pin(value)
        if mode is not None:
            pin.init(mode, pull)
        return pin


class SoftSPI:
    """Makes the same edges, in the same order, as MicroPython's."""

    LSB, MSB = 0, 1

    def __init__(
        self,
        clock: Clock,
        baudrate: int,
        polarity: int,
        phase: int,
        firstbit: int,
        sck: Pin,
        mosi: Pin,
        miso: Pin,
    ) -> None:
        assert sck.wiring is mosi.wiring and miso is mosi
        self._clock = clock
        self._wiring, self._sck, self._data = sck.wiring, sck.wire, mosi.wire
        self._bits = range(8) if firstbit == self.LSB else range(7, -1, -1)
        self._idle = polarity
        self._phase = phase
        self._half_ns = (-(-500_000 // baudrate) - 1) * 1000  # the shortest that a Pico makes it
        sck(polarity)
        miso.init(IN)

    def write(self, data: "bytes | bytearray | array[int]") -> None:
        for byte in bytes(data):
            self._exchange(byte, False)

    def readinto(self, buffer: bytearray) -> None:
        for index in range(len(buffer)):
            buffer[index] = self._exchange(0, True)

    def _exchange(self, sent: int, reads: bool) -> int:
        put, clock, sck, data = self._wiring.put, self._clock, self._sck, self._data
        before, after = (0, self._half_ns) if self._phase else (self._half_ns, 0)
        idle, received, last_sent = self._idle, 0, None
        for bit in self._bits:
            if sent >> bit & 1 != last_sent:
                last_sent = sent >> bit & 1
                put(data, last_sent)
            clock.ns += before
            put(sck, 1 - idle)
            clock.ns += after
            if reads:
                received |= self._wiring.sense(data) << bit
            clock.ns += before
            put(sck, idle)
            clock.ns += after
        return received


class SoftSPIs:
    """Stands for the class `machine.SoftSPI`."""

    LSB, MSB = SoftSPI.LSB, SoftSPI.MSB

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def __call__(self, baudrate: int, **settings: "Any") -> SoftSPI:
        return SoftSPI(self._clock, baudrate, **settings)


class PWM:
    def __init__(self, pin: Pin, freq: int, duty_u16: int) -> None:
        assert isinstance(pin.wiring, Piezo)
        self._piezo = pin.wiring
        self._duty = duty_u16
        self.freq(freq)

    def freq(self, hertz: int) -> None:
        if hertz < _LOWEST_PWM_HZ:
            raise ValueError("freq too small")
        self._hertz = hertz
        self.duty_u16(self._duty)

    def duty_u16(self, duty: int) -> None:
        self._duty = duty
        self._piezo.drive(self._hertz, duty)


class ADC:
    def __init__(self, pin: Pin) -> None:
        assert isinstance(pin.wiring, Supply)
        self._supply, self._wire = pin.wiring, pin.wire

    def read_u16(self) -> int:
        """The converter has 12 bits, and its reference is the Pico's 3.3 V."""
        reading = self._supply.pin_millivolts(self._wire) * 4095 // 3300
        return reading << 4 | reading >> 8


class Machine:
    """Stands for the module `machine`. `wired` says what each GPIO number is joined to."""

    def __init__(self, clock: Clock, wired: dict[int, Pin]) -> None:
        self.Pin = Pins(wired)
        self.SoftSPI = SoftSPIs(clock)
        self.PWM = PWM
        self.ADC = ADC


class Serial:
    """The host adds to `to_device` and empties `to_host`, which fills up if it does not."""

    BUFFER = 512

    def __init__(self) -> None:
        self.to_device = b""
        self.to_host = b""

    def read(self) -> bytes:
        if not self.to_device:
            return b""
        data, self.to_device = self.to_device[: self.BUFFER], self.to_device[self.BUFFER :]
        return data

    def write(self, data: bytes) -> int:
        count = min(len(data), max(0, self.BUFFER - len(self.to_host)))
        self.to_host += data[:count]
        return count

    def drain(self) -> bytes:
        data, self.to_host = self.to_host, b""
        return data
