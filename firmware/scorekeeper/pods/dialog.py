"""Lets a conversation with the players be written as a straight function, without blocking.

The function is a generator. `press = yield ms` waits that long for a key on the dialog's pods, and
gets `(pod, key, hold, finger)`, or None if the time runs out. A bare `yield` only lets the loop
take a pass, in the middle of slow work. Returning gives the pods back to the game, along with the
press that it returns, if any.
"""

from scorekeeper import const
from scorekeeper.pods import messages, words
from scorekeeper.pods.pod import Pod

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.pods.pod import Press, Steps


class Dialog:
    def __init__(self, pods: list[Pod], steps: "Steps[Press | None]") -> None:
        self._pods = pods
        self._steps = steps
        self.left_ms = 0
        self._working = False
        self._keys_off: tuple[tuple[str, ...], int] | None = None
        for pod in pods:
            pod.dialog = self
            pod.hush()
        self.resume(None)

    def tick(self, pod: Pod, elapsed: int) -> None:
        if pod is self._pods[0]:
            self.left_ms -= elapsed
            if self.left_ms <= 0:
                self.resume(None)

    def resume(self, press: "Press | None") -> "Press | None":
        try:
            while press and self._working:  # finish the work first, or the press would be lost
                self._advance(None)
            self._advance(press)
        except StopIteration as end:
            self.close()
            return press if end.value else None
        return None

    def close_unseen(self, keys: tuple[str, ...], ms: int) -> None:
        """It is about to end, perhaps unnoticed. For `ms` after that, `keys` will do nothing."""
        self._keys_off = (keys, ms)

    def close(self) -> None:
        for pod in self._pods:
            if pod.dialog is not self:
                continue
            pod.dialog, pod.choices, pod.at = None, (), None
            pod.stop_asking()
            if self._keys_off:
                pod.ignore(*self._keys_off)
                pod.ask(messages.CLOSED, words.fixed(messages.CLOSED)[:1] + [words.GAME])

    def _advance(self, press: "Press | None") -> None:
        wait_ms = self._steps.send(press)
        self.left_ms, self._working = wait_ms or 0, wait_ms is None
