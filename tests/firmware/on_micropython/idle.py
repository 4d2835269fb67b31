"""Prints the bytes of garbage that the loop leaves while nobody plays, on the layout that it is
given. Then prints the bytes that scanning and drawing a pod allocate, even if they free them again.

The pins are inert, so that whatever is allocated is the firmware's. They read as a table on
batteries with no key down.
"""

import gc
import json
import sys

import micropython

from scorekeeper import parts
from scorekeeper.app import App


class Inert:
    """A pin, a bus, a converter and a port."""

    IN = OUT = OPEN_DRAIN = PULL_UP = LSB = MSB = 0

    def __init__(self, gpio=None, *modes, **settings):
        self._level = int(gpio != layout.get("battery", {}).get("usb"))

    def __call__(self, level=None):
        return self._level

    def init(self, mode, pull=None):
        pass

    write = readinto = duty_u16 = init

    def read(self):
        return b""

    def read_u16(self):
        return 45_000


class Machine:
    Pin = SoftSPI = PWM = ADC = Inert


class Clock:
    ms = 0

    def ticks_ms(self):
        return self.ms

    def ticks_diff(self, later, earlier):
        return later - earlier

    def sleep_ms(self, ms):
        self.ms += ms

    def sleep_us(self, us):
        pass


layout, clock = json.load(sys.stdin), Clock()
app = App(parts.build(layout, Machine, clock), clock, Inert(), sys.argv[1])
for _ in range(3000):
    app.step()
gc.disable()
before = gc.mem_alloc()
for _ in range(3000):
    app.step()
print(gc.mem_alloc() - before)

app.scorer.enter("E won")
before = micropython.mem_total()
for pod in app.pods:
    pod.keys.update(pod.keypad.read_keys(), 1)
    pod.compose(app.scorer.game, False)
    pod.send(1)
print(micropython.mem_total() - before)
