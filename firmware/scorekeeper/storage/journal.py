"""The game, and the numbered log of everything that made it.

An entry is saved by rewriting the file `head`. That file is small enough for littlefs to keep
inside its directory's block, so rewriting it seldom needs an erase. Appending to a segment always
needs one, so entries move to their segment a page at a time.
"""

from euchre import Entry, Event, Outcome, apply
from scorekeeper import const
from scorekeeper.storage.archive import FOLDER, SEGMENT_RECORDS
from scorekeeper.storage.files import ENOSPC, Files
from scorekeeper.storage.logfiles import HEAD, Page, header, page_line
from scorekeeper.storage.recovery import Recovery, replay_cost

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypeVar

    Result = TypeVar("Result")

PAGE_RECORDS = 16
_PAGES_IN_HEAD = const(2)  # a longer head would need a block, which a full flash cannot give
_PAGES_IN_MEMORY = const(8)
_BEHIND_RECORDS = const(19)  # a page, and a hand with a loner in it
_MOST_REPLAY_COST = const(16)  # at this cost a checkpoint is written, to keep power-up quick


def run_to_end(steps: "Generator[None, None, Result]") -> "Result":
    """Do at once some work that is written in steps, where no key can be kept waiting."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


class Journal:
    """With `in_steps`, an entry leaves the archiving to `tidy_step` for as long as it can."""

    def __init__(self, folder: str, in_steps: bool = False) -> None:
        self._in_steps = in_steps
        self._steps: Generator[None, None, None] | None = None  # the archiving that is under way
        self._files = Files(folder)
        found = Recovery(self._files)
        self._archive = found.archive
        self.game = found.game
        self.last = found.last
        self.log_id = found.archive.log_id
        self.brightness = found.brightness
        self.fault: str | None = None  # "full" or "failing", while saving does not work
        self.found_damage = found.unreadable or found.head_damaged or bool(self._archive.damaged)
        self.needs_archiving = True
        self._pages = found.unarchived
        self._checkpoint = -1 if self.found_damage else found.checkpoint
        self._replay_cost = found.replay_cost
        self._unreadable_log = found.unreadable
        self._head_damaged = found.head_damaged
        self._started = False
        self._header_fields: tuple[int, str, int] | None = None
        if found.tail_lost:  # a host may hold the lost records, so skip their numbers
            self.last += _PAGES_IN_HEAD * PAGE_RECORDS

    @property
    def format(self) -> int:
        """The oldest stored format that can hold all of this log."""
        return self._archive.format

    def apply(self, entry: Entry) -> Event:
        """Make an entry and save it. One that changes nothing is not recorded."""
        if self.needs_archiving and self.must_tidy():
            self.tidy()
        starts_page = not self._pages or self._is_closed(self._pages[-1])
        before = self.game.snapshot() if starts_page else ""
        event = apply(self.game, entry)
        if event.changed:
            if entry.since() > self._archive.format:
                self._raise_format(entry.since())
            if starts_page:
                self._pages = self._pages[1 - _PAGES_IN_MEMORY :] + [Page(self.last, before)]
            self._pages[-1].add(entry.text)
            self.last += 1
            self._replay_cost += replay_cost(entry)
            self.save()
        return event

    def enter(self, entry: str) -> Outcome | None:
        """`apply`, from an entry's text. Returns the outcome if it scored a hand."""
        return self.apply(Entry(entry)).outcome

    def set_brightness(self, level: int) -> None:
        self.brightness = level
        self.save()

    def save(self) -> None:
        """Write the head. Each entry does so, and after a fault a caller may try again sooner."""
        self.fault = None
        self.needs_archiving = True
        if not self._attempt(self._save_head) and self.fault == "full":
            # A head with long entries needs a block of flash. A head with only the score does not.
            self._attempt(lambda: self._files.rewrite(HEAD, self._head([])))

    def tidy(self) -> None:
        """Do all the slow writes now."""
        self._steps = None
        worked = self._attempt(lambda: run_to_end(self._archive_pages()))
        self.needs_archiving = worked and bool(self._archive.damaged)

    def tidy_step(self) -> None:
        """Do one step of `tidy`. Entries may be made between steps."""
        self._steps = self._steps or self._archive_pages()
        try:
            next(self._steps)
        except StopIteration:
            self._steps = None
            self.needs_archiving = self._is_checkpoint_due() or self._has_closed_page()
        except OSError:
            self.tidy()  # which makes room on a full flash, or reports the fault

    def must_tidy(self) -> bool:
        """Whether archiving cannot wait: something is wrong, or the head has no more room."""
        if not (self._in_steps and self._started) or self.fault or self._archive.damaged:
            return True
        return len(self._pages) >= _PAGES_IN_HEAD and self._is_closed(self._pages[-1])

    def is_behind(self) -> bool:
        """Whether the archiving has waited too long for a pause in play."""
        waiting = self.last - self._pages[0].at if self._pages else 0
        return waiting >= _BEHIND_RECORDS or self._replay_cost >= _MOST_REPLAY_COST

    def page_after(self, record: int) -> Page | None:
        """The oldest surviving page that holds a record later than `record`."""
        return run_to_end(self.find_page(record))

    def find_page(self, record: int) -> "Generator[None, None, Page | None]":
        """`page_after` in short steps, between which play can go on."""
        if record >= self.last:
            return None
        found, unarchived = None, list(self._pages)
        if not self._unreadable_log and (not unarchived or record < unarchived[0].at):
            found = yield from self._archive.find_page(record)
            if self._archive.damaged and not self.fault:
                self.found_damage = self.needs_archiving = True
        for page in unarchived:
            if not found and page.end() > record:
                found = page
        return found

    def set_aside(self) -> list[str]:
        return sorted(self._files.names_in("aside"))

    def _is_closed(self, page: Page) -> bool:
        return page.end() < self.last or page.end() % PAGE_RECORDS == 0

    def _attempt(self, write: "Callable[[], None]") -> bool:
        """Returns whether `write` worked. On a full flash, the oldest history makes way for it."""
        try:
            while True:
                try:
                    self._start()
                    write()
                    return True
                except OSError as error:
                    if error.args[0] != ENOSPC or not self._drop_oldest():
                        raise
        except OSError as error:
            self.fault = "full" if error.args[0] == ENOSPC else "failing"
            return False

    def _drop_oldest(self) -> bool:
        self._steps = None  # they may have listed the segments that are about to go
        current = self.last // SEGMENT_RECORDS
        return not self._unreadable_log and run_to_end(self._archive.drop_oldest(current, 1))

    def _start(self) -> None:
        """Make the flash fit to write on. Nothing that could not be read is overwritten."""
        if self._started:
            return
        self._files.make_folder()
        self._files.make_folder("aside")
        if self._unreadable_log and self._files.exists(FOLDER):
            self._files.move_aside(FOLDER)
        self._unreadable_log = False
        if self._head_damaged:
            self._files.copy_aside(HEAD)
        if self._head_damaged or not self._files.exists(HEAD):
            self._files.write(HEAD, [self._head(self._pages)])
        self._head_damaged = False
        self._started = True

    def _raise_format(self, stored_format: int) -> None:
        self._archive.format = stored_format
        self._attempt(lambda: self._archive.mark_newest(self.last))

    def _save_head(self) -> None:
        self._files.rewrite(HEAD, self._head(self._pages))

    def _head(self, pages: list[Page]) -> bytes:
        data = self._header_line()
        for page in pages[-_PAGES_IN_HEAD:]:
            data += page.line()
        return data + page_line(self.last, self.game.snapshot())

    def _header_line(self) -> bytes:
        fields = (self._archive.format, self.log_id, self.brightness)
        if fields != self._header_fields:  # they seldom change, and a player is waiting
            self._header_fields, self._header = fields, header(*fields)
        return self._header

    def _has_closed_page(self) -> bool:
        return bool(self._pages) and self._is_closed(self._pages[0])

    def _is_checkpoint_due(self) -> bool:
        in_new_segment = self.last // SEGMENT_RECORDS > self._checkpoint // SEGMENT_RECORDS
        return in_new_segment or self._replay_cost >= _MOST_REPLAY_COST

    def _archive_pages(self) -> "Generator[None, None, None]":
        """A page leaves memory in the same step that writes it, so no entry can fall between."""
        self._archive.repair()
        while self._has_closed_page() or (self._pages and self._is_checkpoint_due()):
            yield from self._add(self._pages[0])
            self._pages.pop(0)
            yield
        if self._is_checkpoint_due():
            checkpoint, cost = Page(self.last, self.game.snapshot(undo=True)), self._replay_cost
            yield from self._add(checkpoint)
            self._checkpoint = checkpoint.at
            self._replay_cost -= cost

    def _add(self, page: Page) -> "Generator[None, None, None]":
        while not (yield from self._archive.add_page(page)):
            self.found_damage = True
            self._archive.repair()
