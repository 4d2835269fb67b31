"""A hub whose address changes under a device. Prints each address at which the device reached it.

test_both_ends.py runs this in a network namespace of its own. The device gets a second one, and
the cable between the two is all the network that either has.
"""

import subprocess
import sys
import time
from pathlib import Path

from tests.support.hub import HubThread, eventually
from tests.wifi.rig import MicroPythonTable, is_listening, pair_with_hub, run_until, settings_for

FIRST, SECOND, DEVICE = "10.64.0.1", "10.64.0.77", "10.64.0.2"


def main(folder, ip_program):
    def ip(words, inside=()):
        subprocess.run([*inside, ip_program, *words.split()], check=True)

    def reach(last):
        def has_caught_up():
            time.sleep(0.005)
            device.skip(100)
            return [table.state.copied.last for table in running.hub.tables.values()] == [last]

        run_until(device, has_caught_up)
        print(device.ask("wifi")["hub"])

    assert not Path("/proc/net/route").read_text().splitlines()[1:], "this is on a real network"
    folder.mkdir(parents=True, exist_ok=True)
    with MicroPythonTable(
        folder / "flash", DEVICE, "255.255.255.0", ["unshare", "--net"]
    ) as device:
        at_device = ["nsenter", "--net", "--target", str(device.process.pid)]
        ip(f"link add hub type veth peer name pico netns {device.process.pid}")
        ip(f"address add {FIRST}/24 dev hub")
        ip("link set hub up")
        ip("link set lo up")
        ip(f"address add {DEVICE}/24 dev pico", at_device)
        ip("link set pico up", at_device)
        port = pair_with_hub(folder, device.device_id, address=FIRST)
        with HubThread(folder) as running:
            eventually(lambda: is_listening(port))
            device.ask("wifi", **settings_for(device, port, hub=FIRST))
            device.press("E", "hearts")
            reach(1)
            ip(f"address delete {FIRST}/24 dev hub")
            ip(f"address add {SECOND}/24 dev hub")
            device.press("W", "won")
            device.press("N", "clubs")
            reach(3)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
