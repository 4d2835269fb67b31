"""On batteries, warns that the cells are low, and dims and then darkens pods that nobody uses.

On USB it does none of this, since a power bank switches off when too little is drawn.
"""

from scorekeeper import const
from scorekeeper.pods import messages
from scorekeeper.wiring import DARK, MAX_BRIGHTNESS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from euchre import Event
    from scorekeeper.parts.battery import Battery
    from scorekeeper.pods.panel import Panel

DIM_AFTER_MS = 10 * 60_000
SLEEP_AFTER_MS = 30 * 60_000
LOW_MV = 3400  # three alkaline cells have roughly a fifth of their charge left
WARN_EVERY_MS = 5 * 60_000

_SAMPLE_EVERY_MS = const(1000)
_LOW_SAMPLES = const(10)  # in a row, since a lamp test or the radio makes the voltage dip


class PowerSaver:
    def __init__(self, battery: "Battery", panel: "Panel") -> None:
        self._battery = battery
        self._panel = panel
        self._limit = MAX_BRIGHTNESS
        self._unused_ms = 0
        self._since_sample_ms = 0
        self._low_samples = 0
        self._until_warning_ms = 0
        panel.scorer.listeners.append(self._hear)

    def tick(self, elapsed: int) -> None:
        """Call this after each scan of the keys."""
        self._since_sample_ms += elapsed
        if self._since_sample_ms >= _SAMPLE_EVERY_MS:
            self._sample(self._since_sample_ms)
            self._since_sample_ms = 0
        for pod in self._panel.pods:
            if pod.keys.contacts.just_pressed:
                self._wake()

    def _hear(self, event: "Event") -> None:
        """An entry from a phone or a program is play too."""
        self._wake()

    def _wake(self) -> None:
        self._unused_ms = self._since_sample_ms = 0
        self._set_limit(MAX_BRIGHTNESS)

    def _sample(self, elapsed: int) -> None:
        if self._battery.on_usb():
            self._low_samples = self._until_warning_ms = 0
            self._wake()
            return
        self._unused_ms = min(self._unused_ms + elapsed, SLEEP_AFTER_MS)
        if self._unused_ms >= DIM_AFTER_MS:
            self._set_limit(DARK if self._unused_ms == SLEEP_AFTER_MS else 0)
        is_low = self._battery.millivolts() < LOW_MV
        self._low_samples = min(self._low_samples + 1, _LOW_SAMPLES) if is_low else 0
        self._until_warning_ms = max(self._until_warning_ms - elapsed, 0)
        if self._low_samples == _LOW_SAMPLES and not self._until_warning_ms and self._limit != DARK:
            self._until_warning_ms = WARN_EVERY_MS
            self._panel.say(messages.BATTERY_LOW)

    def _set_limit(self, limit: int) -> None:
        if limit != self._limit:
            self._limit = limit
            self._panel.limit_light(limit)
            for pod in self._panel.pods:
                pod.keys.contacts.asleep = limit == DARK
