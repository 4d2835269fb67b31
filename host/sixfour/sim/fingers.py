"""Moves keys no faster than fingers do, since a click can be over before the next scan."""

from collections import deque
from collections.abc import Callable
from enum import StrEnum

from scorekeeper.pods.pod import Pod
from scorekeeper.wiring import KEYS
from sixfour.sim.table import Table

_DOWN_PASSES = 6
_UP_PASSES = 16  # the firmware takes a quicker second press for the first one's bounce
_MOST_WAITING = 128


class Move(StrEnum):
    DOWN = "down"
    UP = "up"
    UP_WHEN_HELD = "up when held"  # not before the firmware counts the press as a hold
    CANCEL = "cancel"  # up, in such a way that the press does nothing
    SECOND_JOB = "second job"  # a whole hold, but only if the key has a second job by then


class Fingers:
    """Moves are made in the order asked, so that quick presses at two seats cannot swap."""

    def __init__(self, table: Table) -> None:
        self.waiting: deque[tuple[str, str, Move]] = deque()
        self.down: set[tuple[str, str]] = set()
        self.on_no_job: Callable[[str, str], None] = lambda seat, key: None
        self._table = table
        self._will_be_down: set[tuple[str, str]] = set()  # once every waiting move is made
        self._resting = dict.fromkeys(table.seats, 0)

    def move(self, seat: str, key: str, move: Move) -> None:
        if move in (Move.DOWN, Move.SECOND_JOB):
            if (seat, key) in self._will_be_down or len(self.waiting) >= _MOST_WAITING:
                return
        elif (seat, key) not in self._will_be_down:
            return
        if move is not Move.SECOND_JOB:
            self._will_be_down ^= {(seat, key)}
        self.waiting.append((seat, key, move))

    def busy(self) -> bool:
        return bool(self.waiting) or any(self._resting.values())

    def before_pass(self) -> None:
        self._resting = {seat: max(0, left - 1) for seat, left in self._resting.items()}
        if not self.waiting:
            return
        seat, key, move = self.waiting[0]
        if self._resting[seat] or (move is Move.UP_WHEN_HELD and self._is_still_a_tap(seat)):
            return
        self.waiting.popleft()
        if move is Move.SECOND_JOB:
            self._start_second_job(seat, key)
        elif move is Move.CANCEL:
            # A switch cannot take a press back, but a pod ignores keys that overlap.
            self._set_switches(seat, set(KEYS), _DOWN_PASSES)
            self.waiting.appendleft((seat, key, Move.UP))
        else:
            (self.down.add if move is Move.DOWN else self.down.discard)((seat, key))
            keys = {each for each in KEYS if (seat, each) in self.down}
            self._set_switches(seat, keys, _DOWN_PASSES if move is Move.DOWN else _UP_PASSES)

    def _set_switches(self, seat: str, closed: set[str], passes: int) -> None:
        for key in KEYS:
            self._table.set_key(seat, key, key in closed)
        self._resting[seat] = passes

    def _start_second_job(self, seat: str, key: str) -> None:
        """With no second job a hold is a tap, which would do something else than was asked."""
        app = self._table.app
        if not app:
            return
        if app.panel.has_second_job(seat, key):
            self.waiting.extendleft([(seat, key, Move.UP_WHEN_HELD), (seat, key, Move.DOWN)])
        else:
            self.on_no_job(seat, key)

    def _is_still_a_tap(self, seat: str) -> bool:
        pod = pod_at(self._table, seat)
        return bool(pod and pod.keys.lit and not pod.keys.holding)


def pod_at(table: Table, seat: str) -> Pod | None:
    """None while the power is off."""
    return table.app.panel.pod_for(seat) if table.app else None
