"""The table's logic: it turns presses into entries, past the guards, and makes fixes.

It knows no pod, pin or clock. The pods are one user of it, and a phone table is another.
"""

from euchre import NO_TRUMP, SUITS, Entry, Event, Game, IllegalEntry, NotationError, entries, errors
from euchre.errors import RuleError
from euchre.rules import find_setting, write_changes
from euchre.seats import ALL_SEATS
from scorekeeper import const
from scorekeeper.guards import Guards
from scorekeeper.storage.journal import Journal, run_to_end

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from euchre.scoresheet import Draft, Row, Scoresheet
    from scorekeeper.ports import Passes


class Scorer:
    """A refusal raises `IllegalEntry`.

    `by` is the seat or the phone that pressed; without it no guard applies. `finger` is false for
    a program, which makes no slips.
    """

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.game: Game = journal.game
        self.listeners: list[Callable[[Event], None]] = []
        self.latest: Event | None = None  # of the newest record, if it was made since power-up
        self.draft: Draft | None = None  # the hand that the pods are entering again
        self.fixer: str | None = None  # the seat that began it
        self.pod_seats = ALL_SEATS  # the seats that have a pod of their own
        self._guards = Guards(journal.game)
        self._steps_since_final: int | None = None  # undo steps since `make_final`
        self._sheet: Scoresheet | None = None  # kept until the next entry
        self.tick = self._guards.tick
        self.wait_s = self._guards.wait_s
        self.is_repeat = self._guards.is_repeat

    @property
    def question(self) -> tuple[str, str | None, str | None] | None:
        """What every pod and phone should ask until play moves on: see `guards`."""
        return self._guards.question

    def press(self, seat: str, key: str, hold: bool = False, finger: bool = True) -> Event:
        job = self.second_job(seat, key, finger) if hold else None
        return self.enter(job or first_job(seat, key), seat, finger)

    def second_job(self, seat: str, key: str, finger: bool = True) -> str | None:
        """The entry that holding this key would make now. Without one, a hold is a tap."""
        game = self.draft.game if self.draft and finger else self.game
        if key in SUITS:
            names_second = game.awaits_second_trump()
            return f"{seat} {NO_TRUMP}" if game.rules.no_trump and not names_second else None
        if game.maker or game is not self.game:
            return None
        if key == "alone":
            return entries.PASS
        if key == "all5" and not (finger and self._guards.has_just_scored(seat)):
            return f"{seat} {entries.DEALS}"
        return None

    def enter(
        self, text: str, by: str | None = None, finger: bool = True, phone: bool = False
    ) -> Event:
        """Make an entry. A `phone` meets one more guard, since its keys move."""
        entry = self._in_oldest_format(Entry(text))
        if entry.kind == entries.FIX:
            raise NotationError("a fix's entry is worked out by the table: use the fix command")
        if entry.changes and "seats" in entry.changes:
            self.check_seats(str(entry.changes["seats"]))
        if by:
            if phone:
                self._guards.check_phone(entry, by)
            if finger and self._guards.claims_late_alone(entry):
                self._record(Entry(entries.UNDO), None)
            self._guards.check(entry, by, finger)
        if entry.kind == entries.UNDO and not self.undo_steps():
            raise IllegalEntry(errors.NOTHING_TO_UNDO)
        return self._record(entry, by)

    def set_rules(self, text: str) -> Event:
        return self.enter(f"{entries.RULES} {text}")

    def make_final(self) -> None:
        """Until the next power-up, no undo takes back an entry that has been made so far."""
        self._steps_since_final = 0

    def undo_steps(self) -> int:
        steps = self.game.undo_steps()
        return steps if self._steps_since_final is None else min(steps, self._steps_since_final)

    def check_seats(self, seats: str) -> None:
        """Partners can share a pod. With fewer than four, each player needs one."""
        missing = [seat for seat in seats if seat not in self.pod_seats]
        if missing and seats not in (ALL_SEATS, self.game.rules.seats):
            raise RuleError(
                f"this table has no pod at {' or '.join(missing)}; it seats four,"
                f" or two at {' and '.join(list(self.pod_seats))}"
            )

    def read_scoresheet(self) -> "Passes[Scoresheet]":
        """This game's hands, read from the log in short steps between which play can go on."""
        if not self._sheet:
            from scorekeeper.storage.lookback import read_scoresheet  # few games need it in memory

            self._sheet = yield from read_scoresheet(self.journal)
        return self._sheet

    def scoresheet(self) -> "Scoresheet":
        return run_to_end(self.read_scoresheet())

    def fix(self, record: int, plays: str, by: str | None = None) -> Event:
        """Replace the hand with that record's number by `plays`, and add the game up again."""
        sheet = self.scoresheet()
        old = sheet.find(record)
        if not old:
            raise IllegalEntry(errors.NO_SUCH_HAND)
        was = old.plays()
        row = sheet.fix(record, plays)
        entry = sheet.entry_for(row, self.game.sides)
        self._sheet = None
        if row.plays() != was:
            return self._record(entry, by, row)
        # Nothing is logged, so the log keeps its format. A partner may still press the result.
        event = Event(entry)
        event.fixed = row
        self._guards.note_fix_ended(row, by)
        return event

    def begin_fix(self, row: "Row", seat: str) -> None:
        """From now on the pods' presses go to `redo`, until `draft` is None again."""
        from euchre.scoresheet import Draft

        self.draft, self.fixer = Draft(row), seat

    def redo(self, text: str, seat: str, finger: bool = True) -> Event:
        """A press during a fix. The hand's result makes the fix, and an undo leaves it."""
        draft, entry = self.draft, Entry(text)
        assert draft
        if entry.kind == entries.UNDO:
            self.cancel_fix()
            self._guards.note_fix_left(seat)
            return Event(entry)
        if finger:
            self._guards.check_in_fix(entry, draft.game)
        event = draft.enter(text)
        if not draft.done:
            return event
        self.cancel_fix()
        return self.fix(draft.row.record, draft.done.plays(), seat)

    def take_out(self, seat: str) -> Event:
        """End a fix by taking its hand out of the game."""
        from euchre.scoresheet import OUT

        assert self.draft
        record = self.draft.row.record
        self.cancel_fix()
        return self.fix(record, OUT, seat)

    def cancel_fix(self) -> None:
        self.draft = self.fixer = None

    def _in_oldest_format(self, entry: Entry) -> Entry:
        """Drop whatever is new and changes nothing, so that older firmware can read the log."""
        if entry.under_call and not self.game.maker:
            return Entry(f"{entry.seat} {entries.DEALS}")
        if not entry.changes:
            return entry
        changes = {
            name: value
            for name, value in entry.changes.items()
            if find_setting(name).since == 1 or value != getattr(self.game.rules, name)
        }
        return Entry(f"{entries.RULES} {write_changes(changes)}")

    def _record(self, entry: Entry, by: str | None, fixed: "Row | None" = None) -> Event:
        event = self.journal.apply(entry)
        event.fixed = fixed
        if event.changed:
            self.latest, self._sheet = event, None
            self.cancel_fix()
            if self._steps_since_final is not None:
                self._steps_since_final += event.undo_step - (event.kind == entries.UNDO)
        self._guards.note(event, by)
        self._tell_listeners(event)
        return event

    def _tell_listeners(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)


def first_job(seat: str, key: str) -> str:
    """The entry that a tap makes."""
    return key if key == "undo" else f"{seat} {key}"


def keys_for(entry: Entry) -> tuple[str | None, str, bool] | None:
    """The seat (None for any), key and hold that make an entry. None if it needs the menu."""
    if entry.trump:
        held = entry.trump == NO_TRUMP
        return entry.seat, SUITS[0] if held else entry.trump, held
    if entry.kind == entries.RESULT:
        return entry.seat, "all5" if entry.all_five else "won", False
    if entry.kind in (entries.ALONE, entries.PASS):
        return entry.seat, "alone", entry.kind == entries.PASS
    if entry.kind == entries.DEALS:
        return entry.seat, "all5", True
    return (None, "undo", False) if entry.kind == entries.UNDO else None
