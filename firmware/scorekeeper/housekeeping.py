"""The slow jobs that entries and requests leave behind, done in steps when no key is moving."""

from scorekeeper import const
from scorekeeper.pods import messages

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.pods.panel import Panel
    from scorekeeper.ports import Heap

# Some steps of archiving stop the scans for long enough to lose a tap. They wait for this long a
# pause, by when corrections have been made, and the cards are being dealt or played.
PAUSE_MS = 5000
_AFTER_RELEASE_MS = const(45)  # with no pause, they go this soon after a press, before the next
# Any pass that runs long has left garbage. Measuring the heap takes a pass of its own, so that is
# done only after several.
_LONG_PASS_MS = const(8)
_LONG_PASSES_BETWEEN_MEASURES = const(6)
# Garbage must never spread over the whole heap, or live objects would cut it into fragments. A
# module that loads late can need 8 KB in one piece, when MicroPython's table of names grows.
_MOST_GARBAGE_BYTES = const(20_000)


class Housekeeping:
    def __init__(self, panel: "Panel") -> None:
        self.heap: Heap | None = None  # given by the board
        self._panel = panel
        self._journal = panel.scorer.journal
        self._collected_at = -1  # the record after which garbage was last collected
        self._long_passes = 0  # since the heap was last measured or collected
        self._free_when_clean = 0  # bytes, measured in the pass after a collection
        self._has_much_garbage = False
        self.quiet_ms = 0  # since a key was last down or moving, up to `PAUSE_MS`

    def tick(self, elapsed: int, keys_are_moving: bool) -> None:
        if elapsed >= _LONG_PASS_MS:
            self._long_passes += 1
        for pod in self._panel.pods:
            keys_are_moving = keys_are_moving or pod.keys.lit
        if keys_are_moving:
            self.quiet_ms = 0
        elif self.quiet_ms < PAUSE_MS:
            self.quiet_ms += elapsed

    def step(self) -> bool:
        """Take one step, if there is one and now is a good time. Returns whether it did."""
        journal, quiet_ms = self._journal, self.quiet_ms
        if journal.needs_archiving and journal.must_tidy():
            journal.tidy()
        elif journal.needs_archiving and (
            quiet_ms >= PAUSE_MS or (0 < quiet_ms < _AFTER_RELEASE_MS and journal.is_behind())
        ):
            journal.tidy_step()
        else:
            return bool(quiet_ms and self.heap and self._step_heap(self.heap))
        self._warn_of_flash()
        return True

    def _step_heap(self, heap: "Heap") -> bool:
        """Left to itself, a collection would come in the middle of an entry or a request."""
        # A call's garbage stays until the hand ends. It fills the heap's small gaps, which the
        # result would otherwise have to search past for each larger object.
        is_due = self._collected_at != self._journal.last and not self._journal.game.maker
        if self._has_much_garbage or is_due:
            heap.collect()
            self._collected_at = self._journal.last
            self._has_much_garbage, self._free_when_clean = False, 0
        elif not self._free_when_clean:
            self._free_when_clean = heap.mem_free()
        elif self._long_passes >= _LONG_PASSES_BETWEEN_MEASURES:
            self._has_much_garbage = self._free_when_clean - heap.mem_free() > _MOST_GARBAGE_BYTES
        else:
            return False
        self._long_passes = 0
        return True

    def _warn_of_flash(self) -> None:
        journal = self._journal
        if journal.found_damage:
            journal.found_damage = False
            self._panel.say(messages.FILE_BAD)
        if journal.fault:
            self._panel.say(
                messages.FLASH_FULL if journal.fault == "full" else messages.FLASH_FAULT
            )
