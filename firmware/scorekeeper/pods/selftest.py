"""A builder's check of each pod's lights and keys, of their order, and of the other parts."""

from euchre.seats import left_of
from scorekeeper import const
from scorekeeper.pods import messages
from scorekeeper.pods.dialog import Dialog
from scorekeeper.pods.pod import Pod
from scorekeeper.wiring import KEYS, WIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.parts.battery import Battery
    from scorekeeper.parts.beeper import Beeper
    from scorekeeper.pods.pod import Steps

_LOOK_MS = const(1500)
_KEY_MS = const(10_000)
_WALK_MS = const(30_000)
_LEFT_ALONE_MS = const(40_000)
_TOO_NOISY = const(5)  # corrupt scans in one test
_SEAT_SIGNS = {"N": "n", "E": "E", "S": "S", "W": "UU"}
_FAULT_SIGNS = {"missing": "no Pod", "noise": "noISE", "stuck": "HELd", "dead": "dEAd"}


class SelfTest:
    """Holding UNDO on any pod stops it. So does leaving it, with no key pressed or report read."""

    def __init__(self, pods: list[Pod], beeper: "Beeper | None", battery: "Battery | None") -> None:
        self._pods = pods
        self._beeper = beeper
        self._battery = battery
        self._state = "running"
        self.asking: dict[str, str] | None = None
        self.faults: list[dict[str, str]] = []
        self._screens: list[str] = []
        self._alone_ms = 0
        self._dialog = Dialog(self._pods, self._run())

    def report(self) -> dict[str, object]:
        self._alone_ms = 0
        return {"state": self._state, "asking": self.asking, "faults": self.faults}

    def stop(self) -> None:
        if self._state == "running":
            self._state, self.asking = "stopped", None
        self._dialog.close()

    def _run(self) -> "Steps[None]":
        for pod in self._pods:
            pod.keys.contacts.noisy_scans = 0
        for pod in self._pods:
            yield from self._check_pod(pod)
        if all(pod.keys.contacts.present for pod in self._pods):
            yield from self._check_order()
        self.asking = None
        yield from self._show_other_parts()
        self._state = "done"
        for screen in (self._screens or ["ALL Good"]) * 3:
            if (yield from self._tell_all(screen)):
                return

    def _show_other_parts(self) -> "Steps[None]":
        """Only the builder can judge these, by ear and with a meter."""
        beeper, battery = self._beeper, self._battery
        if beeper:
            beeper.play(WIN)
            yield from self._tell_all("bEEP" if beeper.on else "bEEP oFF")
        if battery:
            yield from self._tell_all("USb  on" if battery.on_usb() else "USb oFF")
            tenths = (battery.millivolts() + 50) // 100
            yield from self._tell_all(f"CELLS {tenths:02d}", points=1 << 6)

    def _tell_all(self, screen: str, points: int = 0) -> "Steps[bool]":
        """Returns whether a press cut it short."""
        for pod in self._pods:
            pod.ask(messages.SELFTEST, [screen], 0, points)
        return bool((yield 2 * _LOOK_MS))

    def _check_pod(self, pod: Pod) -> "Steps[None]":
        # All of one pod's lights at a time: four would strain the Pico's 3.3 V supply.
        yield from self._prompt(pod, "look", "88888888", 0xFF, _LOOK_MS)
        yield from self._prompt(pod, "look", "SEAt " + _SEAT_SIGNS[pod.seat], 0, _LOOK_MS)
        for index, key in enumerate(KEYS):
            pressed = None
            if pod.keys.contacts.present and not pod.keys.contacts.stuck >> index & 1:
                pressed = yield from self._prompt(
                    pod, key, f"PrESS {index + 1}", 1 << index, _KEY_MS
                )
            if not pod.keys.contacts.present:
                break
            if not pressed:
                self._fault(pod, "stuck" if pod.keys.contacts.stuck >> index & 1 else "dead", key)
        if pod.keys.contacts.noisy_scans >= _TOO_NOISY:
            self._fault(pod, "noise")
        elif not pod.keys.contacts.present:
            self._fault(pod, "missing")

    def _check_order(self) -> "Steps[None]":
        for pod, expected in zip(self._pods, self._pods[1:]):
            if expected.seat != left_of(pod.seat):
                continue  # the player on its left has no pod to press
            found = yield from self._prompt(pod, "left", "LEFt Pod", 0, _WALK_MS)
            if found is not expected:
                fault = {"seat": pod.seat, "fault": "order" if found else "unchecked"}
                if found:
                    fault["found"] = found.seat
                self.faults.append(fault)
                self._screens.append("ordEr" if found else "ordEr?")
                return

    def _prompt(self, pod: Pod, wanted: str, text: str, leds: int, ms: int) -> "Steps[Pod | None]":
        """Show `text` on one pod. Returns the pod that gave the wanted press, if one did."""
        self.asking = {"seat": pod.seat, "for": wanted}
        for each in self._pods:
            each.ask(messages.SELFTEST, [" "] if leds == 0xFF else ["HoLd", "Undo to", "StoP"])
        pod.ask(messages.SELFTEST, [text], leds, 0xFF if leds == 0xFF else 0)
        while True:
            press = yield ms
            self._alone_ms = 0 if press else self._alone_ms + ms
            if self._alone_ms >= _LEFT_ALONE_MS:
                self.stop()
                yield 0  # a closed dialog is never resumed
            if not press:
                return None
            source, key, hold, _ = press
            if hold and key == "undo":
                self.stop()
            elif (source is not pod) if wanted == "left" else (source is pod and key == wanted):
                return source

    def _fault(self, pod: Pod, fault: str, key: str = "") -> None:
        sign = _SEAT_SIGNS[pod.seat] + " "
        self.faults.append({"seat": pod.seat, "fault": fault})
        if key:
            self.faults[-1]["key"] = key
            sign += f"{KEYS.index(key) + 1} "
        screen = sign + _FAULT_SIGNS[fault]
        self._screens.append(screen if len(screen) <= 8 else screen.replace(" ", "", 1))
