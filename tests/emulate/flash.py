"""The time that the flash chip takes to program and erase, which rp2040py leaves out."""

from rp2040py.peripherals.ssi import CMD_PAGE_PROGRAM, CMD_SECTOR_ERASE

# Typical figures for such chips, quoted second-hand. The page's is the slower end of 0.4 to 0.7.
PROGRAM_MS = 0.7
ERASE_MS = 45


class Flash:
    """The processor waits out each operation with its interrupts off, as it does on a board."""

    def __init__(self, mcu):
        self.erased_at = []  # when each erase began, in milliseconds
        self.programmed_at = []
        self._clock, self._ssi = mcu.clock, mcu.ssi
        self._apply = self._ssi._apply_command
        self._ssi._apply_command = self._apply_slowly

    def erases_between(self, start_ms, end_ms):
        return sum(start_ms < at + ERASE_MS and at < end_ms for at in self.erased_at)

    def erasing_ms(self, start_ms, end_ms):
        """How much of that time the chip spent erasing."""
        overlaps = (min(end_ms, at + ERASE_MS) - max(start_ms, at) for at in self.erased_at)
        return sum(ms for ms in overlaps if ms > 0)

    def _apply_slowly(self):
        command = self._ssi._tx_buffer[:1]
        self._apply()
        if command == bytes([CMD_PAGE_PROGRAM]):
            self._wait(self.programmed_at, PROGRAM_MS)
        elif command == bytes([CMD_SECTOR_ERASE]):
            self._wait(self.erased_at, ERASE_MS)

    def _wait(self, log, ms):
        log.append(self._clock.nanos / 1e6)
        self._clock.tick(ms * 1e6)
