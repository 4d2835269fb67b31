"""The requests that any table answers, with pods or without. See docs/programming/protocol.md."""

import sys

from euchre import SEATS, Entry, IllegalEntry, Rules, entries, errors
from scorekeeper import VERSION, const
from scorekeeper.guards import STALE
from scorekeeper.links.protocol import PROTOCOL, Request
from scorekeeper.scorer import Scorer
from scorekeeper.wiring import KEYS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.links.protocol import Commands, Fields
    from scorekeeper.ports import Passes


_QUESTION_FIELDS = ("about", "seat", "trump")
_ROWS_IN_REPLY = const(4)  # 1 to 3 KB, which fits a line of the Wi-Fi link


class GameCommands:
    """`about` is what `hello` says besides: the build, the board and the device's id."""

    def __init__(self, scorer: Scorer, about: "Fields") -> None:
        self._scorer = scorer
        self._journal = scorer.journal
        self._about = about

    def by_name(self) -> "Commands":
        return {
            "hello": self._hello,
            "status": self._status,
            "history": self._history,
            "rules": self._rules,
            "press": self._press,
            "enter": self._enter,
            "new_game": self._new_game,
            "hands": self._hands,
            "fix": self._fix,
        }

    def _hello(self, request: Request) -> "Fields":
        python = sys.implementation
        fields: Fields = {
            "product": "sixfour",
            "protocol": PROTOCOL,
            "format": self._journal.format,
            "firmware": VERSION,
            "build": "",
            "runtime": python.name + " " + ".".join([str(part) for part in python.version[:3]]),
            "log": self._journal.log_id,
            "fixes": True,
        }
        fields.update(self._about)
        return fields

    def _status(self, request: Request) -> "Passes[Fields]":
        journal = self._journal
        set_aside = len(journal.set_aside())
        yield  # the rest is read in one step, so that no entry falls between two fields
        fields = journal.game.as_dict()
        fields["house_rules"] = str(journal.game.rules)
        fields["undo_steps"] = self._scorer.undo_steps()
        fields["snapshot"] = journal.game.snapshot()
        fields["brightness"] = journal.brightness
        fields["storage"] = journal.fault or "ok"
        fields["set_aside"] = set_aside
        fields["log"] = journal.log_id
        fields["last"] = journal.last
        fields["scored_last"] = list(journal.game.scored_last)
        latest, question = self._scorer.latest, self._scorer.question
        fields["undone"] = latest.undone.entry.text if latest and latest.undone else None
        fields["question"] = dict(zip(_QUESTION_FIELDS, question)) if question else None
        return fields

    def _history(self, request: Request) -> "Passes[Fields]":
        journal = self._journal
        page = yield from journal.find_page(request.record("after"))
        fields: Fields = {"log": journal.log_id, "last": journal.last, "page": None}
        if page:
            fields["page"] = {"at": page.at, "snapshot": page.snapshot, "entries": page.entries}
        return fields

    def _rules(self, request: Request) -> "Fields":
        changes = request.text("set", "points_to_win=11")
        if changes and request.once():
            self._scorer.set_rules(changes)
        return {"rules": self._scorer.game.rules.as_dict()}

    def _press(self, request: Request) -> "Fields":
        seat, key = request.choice("seat", SEATS), request.choice("key", KEYS)
        hold, finger = request.flag("hold"), request.flag("finger")
        return self._result(request, self._stale(request) or self._key(seat, key, hold, finger))

    def _key(self, seat: str, key: str, hold: bool, finger: bool) -> str | None:
        """Returns why the key was refused, if it was."""
        try:
            self._scorer.press(seat, key, hold, finger)
        except IllegalEntry as refusal:
            return str(refusal)
        return None

    def _enter(self, request: Request) -> "Fields":
        entry = Entry(_as_logged(request.text("entry", "E hearts")))
        by, phone = request.text("by"), request.flag("phone")
        if phone and by and self._scorer.is_repeat(entry, by):
            return self._result(request, None, repeat=True)
        refused = self._stale(request)
        try:
            if not refused:
                self._scorer.enter(entry.text, by or None, phone=phone)
        except IllegalEntry as refusal:
            refused = str(refusal)
        return self._result(request, refused)

    def _hands(self, request: Request) -> "Passes[Fields]":
        first = request.record("from")
        sheet = yield from self._scorer.read_scoresheet()
        last, rows = self._journal.last, []
        for row in sheet.rows[first : first + _ROWS_IN_REPLY]:
            yield
            rows.append(row.as_dict())
        yield
        return {
            "log": self._journal.log_id,
            "last": last,
            "start": sheet.start,
            "hands_before": sheet.hands_before,
            "count": len(sheet.rows),
            "rows": rows,
        }

    def _fix(self, request: Request) -> "Passes[Fields]":
        record, by = request.record("record"), request.text("by")
        typed = request.text("plays", "E spades/E won")
        plays = "/".join([_as_logged(play) for play in typed.split("/")])
        sheet = yield from self._scorer.read_scoresheet()
        row = sheet.find(record)
        was = row.plays() if row else None
        is_other_log = request.has("log") and request.text("log") != self._journal.log_id
        refused = errors.NO_SUCH_HAND if is_other_log else self._stale(request)
        try:
            if not refused:
                self._scorer.fix(record, plays, by or None)
        except IllegalEntry as refusal:
            refused = str(refusal)
        return self._result(request, refused, was=None if refused else was)

    def _new_game(self, request: Request) -> "Fields":
        from euchre.presets import changes_between

        scorer = self._scorer
        old = new = scorer.game.rules
        if request.has("rules"):
            new = Rules(seats=old.seats).amend(request.text("rules", "hands_per_game=8"))
            scorer.check_seats(new.seats)
        final = request.flag("final")
        dealer = request.choice("dealer", SEATS) if request.has("dealer") else None
        refused = errors.NOT_PLAYING if dealer and dealer not in new.seats else self._stale(request)
        if not refused:
            scorer.enter(entries.NEW)
            if new != old:
                scorer.set_rules(changes_between(old, new))
            if dealer:
                scorer.enter(f"{dealer} {entries.DEALS}")
            if final:
                scorer.make_final()
        return self._result(request, refused)

    def _stale(self, request: Request) -> str | None:
        moved_on = request.has("last") and request.record("last") != self._journal.last
        return STALE if moved_on else None

    def _result(self, request: Request, refused: str | None, **more: object) -> "Fields":
        request.remember_reply()
        fields: Fields = {"refused": refused, "last": self._journal.last}
        fields.update(more)
        return fields


def _as_logged(text: str) -> str:
    """An entry as someone typed it, in any case and with any spaces."""
    words = text.lower().split()
    if words and words[0].upper() in SEATS:
        words[0] = words[0].upper()
    return " ".join(words)
