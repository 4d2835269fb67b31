"""The journal's older pages, in numbered segments. The oldest go when the flash needs the room.

Slow work is written as generators that yield after each call to the file system, so that the keys
can be scanned in between. No file is left half written at a yield, so the steps can be abandoned.
"""

from scorekeeper import const
from scorekeeper.storage.files import Files
from scorekeeper.storage.logfiles import FIRST_FORMAT, LogFile, Page, header, is_number

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scorekeeper.ports import Passes

FOLDER = "log"
SEGMENT_RECORDS = 192  # part of the format: a record's number says which file it is in
SPARE_BLOCKS = 32  # left free, for the second copy of the firmware during an update

_FILES_AT_ONCE = const(6)  # to drop or repair: each may erase, and the watchdog is running
_NAMES_A_STEP = const(8)  # littlefs takes about a millisecond to list each


def segment_name(number: int) -> str:
    return f"{FOLDER}/{number}"


class Archive:
    """With no `log_id`, it takes that of the first segment that it reads."""

    def __init__(self, files: Files, log_id: str) -> None:
        self._files = files
        self.log_id = log_id
        self.format = FIRST_FORMAT
        self.damaged: set[int] = set()  # or of another log
        self.found_newer = False

    def pages(self, number: int) -> "Iterator[Page]":
        """The sound pages of a segment, unless it belongs to another log."""
        segment = self._open(number)
        self.found_newer = segment.is_newer()
        if not self._is_foreign(segment):
            yield from segment.pages()
        if segment.damaged or self._is_foreign(segment):
            self.damaged.add(number)

    def newest(self, record: int | None) -> int | None:
        """The last segment. Given a recent `record`, it is found without listing them all."""
        if record is None:
            return max(self._numbers(), default=None)
        number = max(record - 1, 0) // SEGMENT_RECORDS
        while (after := self._open(number + 1)).exists:
            if self._is_foreign(after):
                self.damaged.add(number + 1)
                break
            number += 1
        if self._files.exists(segment_name(number)):
            return number
        return max([each for each in self._numbers() if each < number], default=None)

    def find_page(self, record: int) -> "Passes[Page | None]":
        """The first page with a later record than `record`. It yields after each line it reads."""
        first = record // SEGMENT_RECORDS
        page = yield from self._find(first, record)
        for number in () if page else (yield from self._list_in_steps()):
            if not page and number > first:
                page = yield from self._find(number, record)
        return page

    def add_page(self, page: Page) -> "Passes[bool]":
        """Returns False, and adds nothing, if the page's segment has to be repaired first."""
        number = page.at // SEGMENT_RECORDS
        segment = self._open(number)
        yield
        if not segment.exists:
            self._files.make_folder(FOLDER)
            yield
            yield from self.drop_oldest(number)
            self._files.write(segment_name(number), [self._header(), page.line()])
        elif self._bring_to_format(number, segment):
            self._files.append(segment_name(number), page.line())
        else:
            return False
        return True

    def drop_oldest(self, current: int, needed: int = 0) -> "Passes[bool]":
        """Drop segments to keep the spare blocks, and free `needed` more. Says whether any went."""
        free = self._files.free_blocks(FOLDER)
        yield
        if free > SPARE_BLOCKS and not needed:
            return False
        numbers = [number for number in (yield from self._list_in_steps()) if number <= current]
        # Where other files leave little room, the log and the spare blocks share it equally.
        wanted = max(min(SPARE_BLOCKS, len(numbers)) + 1, free + needed)
        dropped = False
        for number in numbers[:-1][:_FILES_AT_ONCE]:
            if free < wanted:
                free += self._files.blocks_of(segment_name(number))
                yield
                self._files.remove(segment_name(number))
                self.damaged.discard(number)
                dropped = True
                yield
        return dropped

    def mark_newest(self, record: int) -> None:
        """Put `format` in the newest segment's header, by which older firmware judges a log."""
        number = self.newest(record)
        if number is not None:
            self._bring_to_format(number, self._open(number))

    def repair(self) -> None:
        """Set aside damaged segments, the newest first, and leave their sound pages in place."""
        for number in sorted(self.damaged, reverse=True)[:_FILES_AT_ONCE]:
            name = segment_name(number)
            sound_pages = sum([1 for _ in self.pages(number)])
            self._files.copy_aside(name)
            if sound_pages and self._files.exists(name):
                self._files.write(name, self._lines(number))
            else:
                self._files.remove(name)
            self.damaged.remove(number)

    def _open(self, number: int) -> LogFile:
        segment = LogFile(self._files, segment_name(number))
        if segment.header and not self._is_foreign(segment):
            self.log_id = segment.header[0]
            self.format = max(self.format, segment.format)
        return segment

    def _is_foreign(self, segment: LogFile) -> bool:
        return bool(segment.header) and self.log_id not in ("", segment.header[0])

    def _bring_to_format(self, number: int, segment: LogFile) -> bool:
        """Returns whether the segment can be added to. One that cannot is left for `repair`."""
        if not segment.header or self._is_foreign(segment):
            self.damaged.add(number)
        elif segment.format < self.format:
            for _ in self.pages(number):  # or rewriting would drop a damaged line unseen
                pass
            if number not in self.damaged:
                self._files.write(segment_name(number), self._lines(number))
        return number not in self.damaged

    def _header(self) -> bytes:
        return header(self.format, self.log_id)

    def _lines(self, number: int) -> "Iterator[bytes]":
        yield self._header()
        for page in self.pages(number):
            yield page.line()

    def _find(self, number: int, record: int) -> "Passes[Page | None]":
        found = None
        for page in self.pages(number):  # to the end, so that any damage is seen
            if not found and page.count and page.end() > record:
                found = page
            yield
        return found

    def _numbers(self) -> list[int]:
        return sorted([int(name) for name in self._files.names_in(FOLDER) if is_number(name)])

    def _list_in_steps(self) -> "Passes[list[int]]":
        numbers = []
        for name in self._files.each_name_in(FOLDER):
            if is_number(name):
                numbers.append(int(name))
                if len(numbers) % _NAMES_A_STEP == 0:
                    yield
        return sorted(numbers)
