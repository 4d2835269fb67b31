"""Runs the precompiled firmware through 1,000 games, and prints what its heap holds.

The pins are inert, the flash is a plain folder and the entries come on standard input, so that
what is on the heap is the firmware's.
"""

import gc
import sys
import time


class Inert:
    """A pin, a bus and a port on which nothing happens."""

    IN = OUT = PULL_UP = LSB = 0

    def __init__(self, *arguments, **options):
        pass

    def __call__(self, level):
        pass

    def init(self, mode, pull=None):
        pass

    def write(self, data):
        pass

    readinto = write

    def read(self):
        return b""


class Machine:
    Pin = SoftSPI = Inert


def live():
    gc.collect()
    return gc.mem_alloc()


def play_until(app, games):
    """Play on to that many games, and stop where the journal has just archived a page."""
    while sum(app.journal.game.games_won.values()) < games or app.journal.last % 16:
        app.scorer.tick(30_000)
        app.panel.enter(app.pods[0], sys.stdin.readline().strip(), False)
        app.journal.tidy()
    app.panel.show()  # which words the last result. Those words must be over before the pods idle
    for pod in app.pods:
        pod.tick(30_000)
    app.step()


def idle_allocation(app, passes):
    gc.disable()
    before = gc.mem_alloc()
    for _ in range(passes):
        app.step()
    after = gc.mem_alloc()
    gc.enable()
    return after - before


def main():
    empty = live()
    from scorekeeper import layout, parts
    from scorekeeper.app import App

    code = live() - empty
    app = App(parts.build(layout.default(), Machine, time), time, Inert(), sys.argv[1])
    play_until(app, 100)
    after_100 = live() - empty
    play_until(app, 1000)
    after_1000 = live() - empty
    print(code, after_100, after_1000, idle_allocation(app, 1000))


main()
