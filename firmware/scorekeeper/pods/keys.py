"""Turns one pod's scans into taps and holds. docs/architecture.md draws the states."""

from scorekeeper import const
from scorekeeper.wiring import NOISE

QUIET, CHANGED, TAP, HOLD = 0, 1, 2, 3

HOLD_MS = 1000
_STUCK_MS = const(5000)
_REBOUND_MS = const(40)
_LONGEST_STALL_MS = const(400)  # a longer gap between two scans may hide a release
_LOST_SCANS = const(8)
_WAKING_SCANS = const(6)  # a chip that has just got power has not yet looked at its keys


class Contacts:
    """Which keys are really down: once two scans running say so, and until three say not.

    Each set of keys is a number with a bit for each.
    """

    def __init__(self) -> None:
        self.present = False  # the pod answers
        self.settling = False  # the last scan disagrees with the keys that count as down
        self.just_pressed = 0  # the keys that came down at the last scan, set aside or not
        self.stuck = 0  # the keys that are set aside until they are released
        self.asleep = False  # a key that goes down now only wakes the pods
        self.noisy_scans = 0
        self._down = 0
        self._recent = 0  # the two scans before this one, a byte each
        self._bad_scans = 0
        self._waking = _WAKING_SCANS
        self._rebounding = 0  # the keys that have just come up, and may yet bounce
        self._rebound_ms = 0

    def scan(self, reading: int, elapsed: int, lit: int) -> int:
        """The keys that are down and not set aside. `lit` is the key of a press under way."""
        self._bad_scans = 0
        self.present = True
        recent, was_down = self._recent, self._down
        rising = reading & recent
        if lit and not (reading | recent) & lit:
            rising = 0  # let the lit key finish its release, or the next would seem to overlap it
        self._down = (was_down | rising) & (reading | recent | recent >> 8)
        self._recent = (recent & 0xFF) << 8 | reading
        self.settling = reading != self._down
        self.just_pressed = self._down & ~was_down
        self._set_aside(was_down & ~self._down, elapsed)
        return self._down & ~self.stuck

    def miss(self, reading: int) -> bool:
        """Take a scan that failed. Returns whether the pod now counts as unplugged."""
        self.just_pressed = 0
        if reading == NOISE and self.noisy_scans < 1000:
            self.noisy_scans += 1
        if self._bad_scans < _LOST_SCANS:
            self._bad_scans += 1
            return False
        self.present = self.settling = False
        self._waking = _WAKING_SCANS
        self._recent = self._down = 0
        return True

    def _set_aside(self, released: int, elapsed: int) -> None:
        """A key that is down as the pod wakes, or that bounces as it comes up, is no press."""
        down = self._down
        if self._waking:
            self._waking -= 1
            self.stuck |= down
        if self.asleep:
            self.stuck |= down
        if self._rebound_ms > 0:
            self._rebound_ms -= elapsed
            self.stuck |= down & self._rebounding
        if released:
            self._rebounding = released | (self._rebounding if self._rebound_ms > 0 else 0)
            self._rebound_ms = _REBOUND_MS
        self.stuck &= down


class Keys:
    """A press lasts from a key going down until all are up. It counts only if it had one key."""

    def __init__(self) -> None:
        self.contacts = Contacts()
        self.key = 0  # the key that is lit, or that was last released
        self.lit = False
        self.holding = False
        self._pressed = 0  # every key that has been down in this press
        self._pressed_ms = 0

    def update(self, reading: int, elapsed: int) -> int:
        """Take one scan. Returns `TAP` or `HOLD` on a release, `CHANGED` if the light changed."""
        if reading < 0:
            return self._end(CHANGED) if self.contacts.miss(reading) else QUIET
        down = self.contacts.scan(reading, elapsed, self._pressed if self.lit else 0)
        if down:
            return self._press(down, min(elapsed, _LONGEST_STALL_MS) if reading & down else 0)
        return self._end(HOLD if self.holding else TAP) if self._pressed else QUIET

    def _press(self, down: int, elapsed: int) -> int:
        self._pressed_ms = self._pressed_ms + elapsed if self._pressed else 0
        self._pressed |= down
        if self._pressed_ms > _STUCK_MS:
            self.contacts.stuck |= down
            return self._end(CHANGED)
        lit = self._pressed & (self._pressed - 1) == 0  # just one key
        holding = lit and self._pressed_ms >= HOLD_MS
        if lit == self.lit and holding == self.holding:
            return QUIET
        self.lit, self.holding = lit, holding
        if lit:
            self.key = 0
            while down >> self.key > 1:
                self.key += 1
        return CHANGED

    def _end(self, gesture: int) -> int:
        was_lit = self.lit
        self._pressed = 0
        self.lit = self.holding = False
        return gesture if was_lit else QUIET
