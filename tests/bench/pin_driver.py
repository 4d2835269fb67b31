"""The benchmark's baseline, and its stopwatch. This file runs on the emulated Pico.

`PlainDriver` sends the same bytes as the firmware's driver, a bit at a time through `Pin`. It has
no delays in its loops, and it calls each pin directly, as the usual MicroPython driver does.
"""

import time

import machine

from scorekeeper.parts.tm1638 import TM1638
from scorekeeper.wiring import POD_PINS

ROUNDS = 5


class PlainDriver:
    def __init__(self, pins):
        self.stb, self.clk, self.dio = [machine.Pin(pin, machine.Pin.OUT, value=1) for pin in pins]

    def show(self, digits, lights, brightness):
        memory = bytearray(16)
        for place in range(8):
            memory[2 * place] = digits[place]
            memory[2 * place + 1] = lights >> place & 1
        for command in (b"\x40", b"\xc0" + memory, bytes([0x88 | brightness])):
            self.stb(0)
            for byte in command:
                self.write_byte(byte)
            self.stb(1)

    def read_keys(self):
        self.stb(0)
        self.write_byte(0x42)
        self.dio.init(machine.Pin.IN, machine.Pin.PULL_UP)
        keys = 0
        for index in range(4):
            keys |= self.read_byte() << index
        self.stb(1)
        self.dio.init(machine.Pin.OUT)
        return keys

    def write_byte(self, byte):
        for bit in range(8):
            self.clk(0)
            self.dio(byte >> bit & 1)
            self.clk(1)

    def read_byte(self):
        byte = 0
        for bit in range(8):
            self.clk(0)
            self.clk(1)
            byte |= self.dio() << bit
        return byte


def measure(plain, digits):
    """Microseconds to scan four pods and to redraw four, and the keys that were read."""
    chips = [
        PlainDriver(pins) if plain else TM1638(machine, time, *pins)
        for _, pins in sorted(POD_PINS.items())
    ]
    start = time.ticks_us()
    for _ in range(ROUNDS):
        for chip in chips:
            chip.read_keys()
    scanned = time.ticks_us()
    for _ in range(ROUNDS):
        for chip in chips:
            chip.show(digits, 0, 1)
    drawn = time.ticks_us()
    scan, redraw = time.ticks_diff(scanned, start), time.ticks_diff(drawn, scanned)
    return scan // ROUNDS, redraw // ROUNDS, [chip.read_keys() for chip in chips]
