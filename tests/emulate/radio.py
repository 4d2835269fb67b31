"""The Pico W's radio, on a network that holds nothing but the test's own listener.

rp2040py's own bridge opens real sockets to whatever the guest names, so it is replaced here.
"""

import asyncio
import atexit
from contextlib import suppress

from rp2040py.external.cyw43 import Cyw43439, nat, net


class Radio:
    """Any network can be joined. The guest gets a lease, and its gateway answers ARP.

    A TCP connection to `listener_port`, at any address, reaches that port on this computer's
    loopback. Every other one is refused, and no datagram leaves.
    """

    def __init__(self, simulator):
        self.listener_port = None
        self.is_deaf = False  # it stays joined, and no frame passes
        self.dialled = []  # each (address, port) that the guest tried
        self.datagrams = []  # the payload of each one that was dropped
        self.on_relay = lambda: None  # the listener's turn, if it lives on this thread
        self._loop = asyncio.new_event_loop()
        atexit.register(self._close)
        simulator.bind_loop(self._loop)
        chip = Cyw43439()
        chip.attach(simulator.rp2040)
        chip.bus.nat_bridge = self
        self._bus = chip.bus
        self._arp, self._dhcp = nat.ArpResponder(), nat.DhcpServer()
        self._tcp = nat.TcpReflector(simulator.rp2040, self._to_guest, connect_fn=self._connect)

    def relay(self):
        """Move what is waiting on the real sockets. This runs between slices of emulated time."""
        self.on_relay()
        self._loop.run_until_complete(asyncio.sleep(0))

    def reset(self):
        """The guest left the network."""
        self._tcp.reset()

    def handle_outbound_ethernet_frame(self, data):
        frame = net.parse_ethernet(data)
        if not frame or self.is_deaf:
            return
        if frame.ethertype == net.ETHERTYPE_ARP:
            if reply := self._arp.maybe_handle(frame):
                self._to_guest(reply)
        elif reply := self._dhcp.maybe_handle(frame):
            self._to_guest(reply)
        elif frame.ethertype == net.ETHERTYPE_IPV4 and (packet := net.parse_ipv4(frame.payload)):
            if packet.proto == net.IP_PROTO_UDP:
                self.datagrams.append(net.parse_udp(packet.payload).payload)
            else:
                with suppress(OSError):  # rp2040py half-closes a socket that may have been reset
                    self._tcp.maybe_handle(frame, packet)

    def _to_guest(self, frame):
        if self.is_deaf:
            return
        # rp2040py grants a credit to send with every such frame. Unspent, the count wraps round
        # after 256 of them, and the driver then stalls as if it had none.
        self._bus._bus_data_credit -= 1
        self._bus.queue_rx_ethernet_frame(frame)

    def _close(self):
        self.on_relay = lambda: None
        self.reset()
        self.relay()
        self._loop.close()

    async def _connect(self, address, port):
        self.dialled.append((address, port))
        if port != self.listener_port:
            raise ConnectionRefusedError
        return await asyncio.open_connection("127.0.0.1", port)
