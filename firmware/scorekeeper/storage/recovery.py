"""Rebuilds the game from flash at power-up. It reads two files, or three, and writes none."""

from euchre import Entry, EuchreError, Game, apply, errors
from euchre.entries import RULES, UNDO
from euchre.game import UNDO_DEPTH
from scorekeeper.storage.archive import SEGMENT_RECORDS, Archive
from scorekeeper.storage.files import Files, random_id
from scorekeeper.storage.logfiles import HEAD, LogFile, Page, is_number
from scorekeeper.wiring import DEFAULT_BRIGHTNESS, MAX_BRIGHTNESS


class Recovery:
    def __init__(self, files: Files) -> None:
        self._begin()
        self._parsed: dict[str, Entry] = {}  # parsing is slow, and most entries come many times
        self.brightness = DEFAULT_BRIGHTNESS
        self.unreadable = False  # a later release wrote this log, or the game as it stands

        head = LogFile(files, HEAD)
        pages = list(head.pages())
        self.head_damaged = head.damaged
        self.archive = Archive(files, head.header[0] if head.header else "")
        if len(head.header) > 1 and is_number(head.header[-1]):
            self.brightness = min(int(head.header[-1]), MAX_BRIGHTNESS)

        newest = self.archive.newest(pages[0].at if pages else None)
        if newest is None or self._replay_archive(newest, pages):
            self._replay_head(head, pages)
            # The head always ends with a page of no entries.
            if (head.exists or newest is not None) and (not pages or pages[-1].count):
                self.head_damaged = self.tail_lost = True
        if self.unreadable:
            self._begin()
            self.head_damaged = head.exists
            self.archive = Archive(files, "")
        self.archive.log_id = self.archive.log_id or random_id()

    def _begin(self) -> None:
        self.game = Game()
        self.last = 0
        self.checkpoint = -1  # the record of the newest one
        self.replay_cost = 0  # of the entries since then
        self.unarchived: list[Page] = []
        self.tail_lost = False  # records past `last` may have existed

    def _replay_archive(self, newest: int, in_head: list[Page]) -> bool:
        """Returns False for an archive of a newer format."""
        pages = self._from_last_checkpoint(newest)
        if self.archive.found_newer:
            self.unreadable = True
            return False
        if not pages or pages[0].count:  # no checkpoint, so no undo steps: go back for one
            pages = self._from_last_checkpoint(newest - 1) + pages
        if pages and not pages[0].count:
            self.checkpoint = pages[0].at
        later = [page for page in in_head if pages and page.at >= pages[-1].end()]
        for page in pages[self._first_for_undo(pages + later) :]:
            if not self._replay(page):
                self.archive.damaged.add(page.at // SEGMENT_RECORDS)
        return True

    def _from_last_checkpoint(self, number: int) -> list[Page]:
        pages: list[Page] = []
        for page in self.archive.pages(number):
            if not page.count:
                pages.clear()
            pages.append(page)
        return pages

    def _replay_head(self, head: LogFile, pages: list[Page]) -> None:
        if head.header:
            self.archive.format = max(self.archive.format, head.format)
        # A second page of entries in the head means that the flash would not take the older ones.
        if 0 < len(pages) <= 2 and pages[0].at > self.last and not head.damaged:
            self.archive.damaged.add(self.last // SEGMENT_RECORDS)  # cut short, or missing
        for page in pages:
            if page.at >= self.last:
                if not self._replay(page):
                    self.head_damaged = True
                if page.count:
                    self.unarchived.append(page)

    def _replay(self, page: Page) -> bool:
        """Each page says how the game stood, so a lost line costs undo steps and not the score.

        Returns False for a page that this firmware cannot follow. A later page may still give the
        game, and if none does, the log is unreadable.
        """
        self.last = page.end()
        self.unreadable = False
        try:
            if page.snapshot != self.game.snapshot():
                self.game = Game.restore(page.snapshot, check_undo=False)
            for text in page.entries:
                self.replay_cost += replay_cost(apply(self.game, self._parse(text)).entry)
        except EuchreError as error:
            # An undo may reach behind a lost line, which was reported when it was found.
            if str(error) != errors.NOTHING_TO_UNDO:
                self.unreadable = True
                self.game = Game()  # the old game's undo steps would skip the entries not replayed
        return not self.unreadable

    def _first_for_undo(self, pages: list[Page]) -> int:
        """The newest page from which every undo step is rebuilt. Replay takes most of power-up."""
        steps = undone = 0
        for index in range(len(pages) - 1, 0, -1):
            for text in reversed(pages[index].entries):
                try:
                    entry = self._parse(text)
                except EuchreError:
                    return 0  # the replay reports it
                if entry.kind == UNDO:
                    undone += 1
                elif entry.is_undo_step():
                    steps += not undone
                    undone = max(undone - 1, 0)
            if steps >= UNDO_DEPTH and not undone:
                return index
        return 0

    def _parse(self, text: str) -> Entry:
        if text not in self._parsed:
            self._parsed[text] = Entry(text)
        return self._parsed[text]


def replay_cost(entry: Entry) -> int:
    """How much an entry slows power-up. An undo makes the replay longer, and rules read slowly."""
    return 1 if entry.kind == UNDO else 4 if entry.kind == RULES else 0
