"""Ways to make rp2040py quicker on this computer that leave emulated times as they were."""

import operator

from rp2040py.peripherals.timer import TIMERAWL

_LONGEST_POLL_NS = 200  # 25 cycles: only a loop that does nothing else reads the timer so often


def take(mcu, has_radio):
    mcu.core.bl_taken = operator.is_  # a debugger's hook on every call; this one is not Python
    if not has_radio:
        mcu.pio = []  # each is looked at after every instruction, and only a radio uses one
    _skip_timer_polls(mcu)


def _skip_timer_polls(mcu):
    """A delay polls the microsecond timer. Skip the turns of its loop that would read the same."""
    timer, clock, read = mcu.timer, mcu.clock, mcu.timer.read_uint32
    last_ns = last_value = 0

    def read_and_skip(offset):
        nonlocal last_ns, last_value
        value = read(offset)
        if offset == TIMERAWL:
            turn_ns = clock.nanos - last_ns
            if value == last_value and 0 < turn_ns < _LONGEST_POLL_NS:
                # The clock can stand at a fraction of a nanosecond, and must never go back.
                left_ns = max(0, 999 - (clock.nanos - timer._epoch_nanos) % 1000)
                clock.tick(left_ns // turn_ns * turn_ns)
            last_ns, last_value = clock.nanos, value
        return value

    timer.read_uint32 = read_and_skip
