"""The one polling loop: scan, act, save, show. An idle pass leaves no garbage."""

import os

from scorekeeper import const
from scorekeeper.housekeeping import Housekeeping
from scorekeeper.links.wire import Wire
from scorekeeper.pods.panel import Panel
from scorekeeper.pods.pod import Pod
from scorekeeper.scorer import Scorer
from scorekeeper.storage.journal import Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.links.protocol import Commands, Fields, Protocol, Request
    from scorekeeper.parts import Parts
    from scorekeeper.ports import Clock, Passes, Serial
    from scorekeeper.wifi.ports import Network

# The chip scans its keys every 4.7 ms. Whole ticks can cut a pass by up to 1 ms, and even then it
# must get a fresh reading, or one scan could count as two.
PASS_MS = 6


class App:
    """`about` is what `hello` says of the board, besides the build. `network` is its radio."""

    def __init__(
        self,
        parts: "Parts",
        clock: "Clock",
        serial: "Serial",
        folder: str,
        build: str = "",
        about: "Fields | None" = None,
        network: "Network | None" = None,
    ) -> None:
        self.folder = folder
        self.about: Fields = {"build": build}
        self.about.update(about or {})
        if parts.name:
            self.about["layout"] = parts.name
        self.beeper, self.battery = parts.beeper, parts.battery
        if self.beeper:
            self.beeper.keep_setting_in(folder)
        self.journal = Journal(folder, in_steps=True)
        self.scorer = Scorer(self.journal)
        self.pods = [Pod(*pod) for pod in parts.pods]
        self.panel = Panel(self.scorer, self.pods, self.beeper)
        self.panel.battery = self.battery
        self.housekeeping = Housekeeping(self.panel)
        self._power_saver = None
        if self.battery:
            from scorekeeper.power import PowerSaver

            self._power_saver = PowerSaver(self.battery, self.panel)
        self.usb_commands: Commands = {"wifi": self._wifi}  # those that no other link may have
        self._clock = clock
        self._usb = Wire(serial)
        self._usb_protocol: Protocol | None = None
        self._usb_steps: Passes[None] | None = None  # the answer that is being worked out
        self._network = network
        self._wifi_path = folder + ".wifi"  # outside the folder, so that no copy of it has a secret
        self._load_radio()
        self.worked = False  # the last pass had a slow job
        self._passed_at = clock.ticks_ms()

    def step(self) -> None:
        """One pass, and the rest of its time."""
        now = self._clock.ticks_ms()
        elapsed = self._clock.ticks_diff(now, self._passed_at)
        self._passed_at = now
        self.scorer.tick(elapsed)
        last = self.journal.last
        busy = self.panel.scan(elapsed)
        if self._power_saver:
            self._power_saver.tick(elapsed)
        self.panel.show()
        if self.beeper:
            self.beeper.tick(elapsed)
        self.housekeeping.tick(elapsed, busy)
        # Each pass takes on one slow job at most, so that the next scan is never long in coming.
        made_entry = self.journal.last != last
        self.worked = made_entry or self.housekeeping.step() or self._answer_usb(elapsed, now)
        if self.panel.radio:
            self.panel.radio.step(elapsed, busy, self.worked)
            self.panel.show()
        self.panel.resend(elapsed)
        self._clock.sleep_ms(max(0, PASS_MS - self._clock.ticks_diff(self._clock.ticks_ms(), now)))

    def open_link(self, extra_commands: "Commands | None" = None) -> "Protocol":
        """A protocol for one more link, with its own memory of repeated requests."""
        # Loaded here, since most evenings have no host.
        from scorekeeper.links.pod_commands import PodCommands
        from scorekeeper.links.protocol import Protocol

        commands = PodCommands(self.panel, self.folder, self.about).by_name()
        commands.update(extra_commands or {})
        return Protocol(commands)

    def show_everywhere(self, message: str) -> None:
        """For when the loop is about to stop, or to pause."""
        for pod in self.pods:
            pod.say(message)
        self.panel.show()
        if self.beeper:
            self.beeper.silence()

    def _answer_usb(self, elapsed: int, began: int) -> bool:
        """Work on a request until the pass has had its time. Returns whether there was one."""
        if not self._usb_steps and (request := self._usb.poll(elapsed)):
            self._usb_steps = self._answer(request)
        if not self._usb_steps:
            return self._usb.is_sending()  # a start of the radio must not hold up half a reply
        for _ in self._usb_steps:
            if self._clock.ticks_diff(self._clock.ticks_ms(), began) >= PASS_MS:
                break
        else:
            self._usb_steps = None
        self.panel.show()
        return True

    def _answer(self, request: bytes) -> "Passes[None]":
        if not self._usb_protocol:
            for module in ("protocol", "commands", "pod_commands"):  # an import is a slow step
                __import__("scorekeeper.links." + module)
                yield
            self._usb_protocol = self.open_link(self.usb_commands)
        self._usb.send((yield from self._usb_protocol.answer_in_steps(request)))

    def _load_radio(self) -> None:
        """Only a board that has a radio, and has been set up, spends heap on it."""
        self.panel.radio = None
        if self._network and _exists(self._wifi_path):
            from scorekeeper.wifi.radio import Radio

            self.panel.radio = Radio(self._network, self._wifi_path, self.panel, self.open_link)

    def _wifi(self, request: "Request") -> "Fields":
        if not self._network:
            return {"state": "no radio"}
        if request.has("key") or request.flag("forget"):
            from scorekeeper.wifi.setup import change

            change(self._wifi_path, request)
            if self.panel.radio:
                self.panel.radio.close()
            self._load_radio()
        return self.panel.radio.report() if self.panel.radio else {"state": "not set up"}


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
