"""Keeps the hub's link up, a small step each pass, and tells the pods how it stands."""

from scorekeeper import const
from scorekeeper.pods import messages
from scorekeeper.wifi import settings
from scorekeeper.wifi.link import HubLink
from scorekeeper.wifi.station import Station

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from scorekeeper.links.protocol import Protocol
    from scorekeeper.pods.panel import Panel
    from scorekeeper.ports import Passes
    from scorekeeper.wifi.ports import Network

_LONGEST_DEFERRAL_MS = const(120)  # longer than a tap; a held key must not starve the link
_LOSS_MS = const(5000)  # a shorter gap in the link is not worth the players' attention
# A radio can say that it has joined and hear nothing. That looks just like a hub that is switched
# off, so each restart that does not help makes the next wait four times as long.
_FIRST_PATIENCE_MS = const(20_000)
_LONGEST_PATIENCE_MS = const(1_280_000)
_IDLE_MS = const(5000)  # the table must have been left alone for this long before either cure
_LEAVING_MS = const(500)  # the chip's late report of leaving would cancel a join begun sooner


class Radio:
    """`new_protocol` gives what answers the hub, which must not know the set-up commands."""

    def __init__(
        self,
        network: "Network",
        path: str,
        panel: "Panel",
        new_protocol: "Callable[[], Protocol]",
    ) -> None:
        self._path = path
        self._panel = panel
        self._new_protocol = new_protocol
        self._settings = saved = settings.load(path)
        if saved:
            self._station = Station(network[0], saved)
            self._link = HubLink(network[1], saved, panel.scorer.journal)
        self._steps: Passes[None] | None = None
        self._error: str | None = None
        self._deferred_ms = self._idle_ms = self._silent_ms = self._lost_ms = 0
        self._announced = False  # the pods last said that the link is up
        self.on = False
        if saved and saved.on:
            self._start()

    def step(self, elapsed: int, busy: bool, worked: bool) -> None:
        """The radio's work waits while a key is `busy`, and never shares a pass that `worked`."""
        if not self._steps:
            return
        link, panel = self._link, self._panel
        link.left_ms = link.left_ms - elapsed if link.left_ms > elapsed else 0
        self._deferred_ms += elapsed
        if link.state != "linked":
            self._silent_ms = min(self._silent_ms + elapsed, _LONGEST_PATIENCE_MS)
            self._idle_ms = min(self._idle_ms + elapsed, _IDLE_MS) if panel.is_quiet() else 0
        for pod in panel.pods:
            busy = busy or pod.keys.lit  # its release, and the score, may come at any moment
        if not worked and (not busy or self._deferred_ms > _LONGEST_DEFERRAL_MS):
            self._deferred_ms = 0
            self._station.save_power(bool(panel.battery and not panel.battery.on_usb()))
            next(self._steps)
        self._announce(link.state == "linked", elapsed)

    def switch(self, on: bool) -> None:
        """Turn the radio on or off, now and after a restart. Off cuts the chip's power."""
        if not self._settings or on == self.on:
            return
        self._settings.on = on
        try:
            self._settings.save(self._path)
        except OSError:
            pass  # On a full flash, the choice lasts until a restart.
        if on:
            self._start()
        else:
            self.close()
            self._say(messages.RADIO_OFF)

    def close(self) -> None:
        if self._settings:
            self._link.close()
            self._station.stop()
            self._station.trouble = "off"
        self._steps = None
        self.on = self._announced = False

    def state(self) -> str:
        return (self._station.trouble or self._link.state) if self._settings else "bad settings"

    def report(self) -> dict[str, object]:
        """For the `wifi` command. The password and the key never leave the device."""
        fields: dict[str, object] = {"state": self.state(), "last_error": self._error}
        if saved := self._settings:
            fields["network"] = saved.network
            fields["country"] = saved.country or None
            fields["wpa3"] = saved.wpa3
            fields["pairing"] = self._link.key.fingerprint()
            fields["hub"] = self._link.address
            fields["port"] = saved.port
            fields["address"] = self._station.address()
        return fields

    def _start(self) -> None:
        self.on = True
        self._station.trouble = "joining"
        self._steps = self._run()

    def _run(self) -> "Passes[None]":
        """If the network stays silent, join it again. If that does not help, restart the chip."""
        link, station = self._link, self._station
        yield from self._announce_start()
        protocol = self._new_protocol()  # loading it takes time too, so it shares the one pause
        station.start()
        patience_ms, has_rejoined, self._silent_ms = _FIRST_PATIENCE_MS, False, 0
        while True:
            yield from self._try_to_link(protocol)
            if link.heard or station.trouble == "wrong password":
                patience_ms, has_rejoined, self._silent_ms = _FIRST_PATIENCE_MS, False, 0
                link.heard, self._idle_ms = False, 0
            if self._silent_ms < patience_ms or self._idle_ms < _IDLE_MS:
                continue
            self._silent_ms = 0
            station.trouble = station.trouble or "joining"
            if station.is_joined() and not has_rejoined:
                has_rejoined = True
                station.leave()
                link.left_ms = _LEAVING_MS
                yield from self._wait_out()
            else:
                patience_ms, has_rejoined = min(4 * patience_ms, _LONGEST_PATIENCE_MS), False
                yield from self._announce_start()
                station.start()

    def _try_to_link(self, protocol: "Protocol") -> "Passes[None]":
        """Join, or else dial the hub and serve it for as long as it stays, and then look for it."""
        link, station = self._link, self._station
        if station.trouble or not station.is_joined():
            yield from self._attempt(station.join(link))
        else:
            yield from self._attempt(link.serve(protocol))
            yield from self._attempt(link.search(station.broadcast_address()))
            yield from self._wait_out()  # a search that failed at once still takes its time

    def _attempt(self, steps: "Passes[None]") -> "Passes[None]":
        """Whatever the network causes ends here, and the game goes on."""
        try:
            yield from steps
        except (OSError, ValueError):
            pass
        except Exception as error:
            self._error = type(error).__name__
        self._link.close()
        yield

    def _wait_out(self) -> "Passes[None]":
        while self._link.left_ms:
            yield

    def _announce_start(self) -> "Passes[None]":
        """Ends once the pods are showing why their keys are about to stop."""
        while not self._panel.pods[0].says(messages.RADIO_STARTING) or self._has_key_down():
            if self._panel.is_quiet():
                self._say(messages.RADIO_STARTING)
            yield

    def _has_key_down(self) -> bool:
        return any(pod.keys.lit for pod in self._panel.pods)

    def _announce(self, linked: bool, elapsed: int) -> None:
        self._lost_ms = 0 if linked else min(self._lost_ms + elapsed, _LOSS_MS)
        is_news = linked != self._announced and (linked or self._lost_ms == _LOSS_MS)
        if is_news and self._panel.is_quiet():
            self._announced = linked
            self._say(messages.HUB_LINKED if linked else messages.HUB_LOST)

    def _say(self, message: str) -> None:
        for pod in self._panel.pods:
            pod.say(message)
