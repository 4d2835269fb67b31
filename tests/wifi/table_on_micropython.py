"""A simulated table with MicroPython's own sockets, worked by a JSON list on each line of input.

Arguments: the flash's folder, and the address and mask that the network gives the device.
"""

import gc
import json
import socket
import sys

from sixfour.sim.table import Table


class Wlan:
    """A network that is always there. It stands for the module `network` too."""

    PM_NONE = PM_PERFORMANCE = 0

    def WLAN(self):
        return self

    def country(self, code):
        pass

    def deinit(self):
        pass

    def config(self, pm):
        pass

    def active(self, on):
        pass

    def connect(self, network, password):
        pass

    def disconnect(self):
        pass

    def status(self):
        return 3

    def ifconfig(self):
        return sys.argv[2:4]


class Probed(Table):
    def skip(self, ms):
        self.clock.sleep_ms(ms)

    def state(self):
        return self.app.panel.radio.state()

    def modules(self):
        return sorted(name for name in sys.modules if "wifi" in name)

    def live_heap(self):
        gc.collect()
        return gc.mem_alloc()

    def idle_allocation(self, passes):
        radio = self.app.panel.radio
        gc.collect()
        before = gc.mem_alloc()
        for _ in range(passes):
            radio.step(1, False, False)
        return gc.mem_alloc() - before


def main():
    table = Probed(sys.argv[1], (Wlan(), socket))
    print(json.dumps(table.device_id))
    for line in sys.stdin:
        method, arguments, options = json.loads(line)
        print(json.dumps(getattr(table, method)(*arguments, **options)))


main()
