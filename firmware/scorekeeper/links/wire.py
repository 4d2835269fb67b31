"""Requests and replies on the serial port: one flat JSON object a line. It never waits."""

import json

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.ports import Serial

LINE_LIMIT = 512
_READER_PATIENCE_MS = const(1000)
# Only a line with this in it is answered. No reply has it, so an echo cannot start a conversation.
_REQUEST_MARK = b'"cmd"'


class Wire:
    def __init__(self, serial: "Serial") -> None:
        self._serial = serial
        self._inbox = b""
        self._outbox = b""
        self._unread_ms = 0

    def poll(self, elapsed: int) -> bytes | None:
        """Move some bytes each way. Returns at most one request."""
        if self._outbox:
            sent = self._serial.write(self._outbox)
            if sent:
                self._outbox = self._outbox[sent:]
            self._unread_ms = 0 if sent else min(self._unread_ms + elapsed, _READER_PATIENCE_MS)
            if self._outbox and self._unread_ms < _READER_PATIENCE_MS:
                return None
        if self._inbox.find(b"\n") < 0:
            received = self._serial.read()
            if not received:
                return None
            self._inbox += received.replace(b"\r", b"\n").replace(b"\t", b" ")
        return self._next_request()

    def is_sending(self) -> bool:
        """Whether part of a reply is still to go, to a host that is reading it."""
        return bool(self._outbox) and not self._unread_ms

    def send(self, reply: bytes) -> None:
        """A reply that nobody read gives way to this one, which then starts on a fresh line."""
        self._outbox = (b"\n" if self._outbox else b"") + reply + b"\n"

    def _next_request(self) -> bytes | None:
        while b"\n" in self._inbox:
            line, self._inbox = self._inbox.split(b"\n", 1)
            if _REQUEST_MARK in line:
                # A request has one opening brace. Whatever came before it is someone else's.
                tail = line[max(line.rfind(b"{"), 0) :]
                return tail if _REQUEST_MARK in tail else line
        if len(self._inbox) > 2 * LINE_LIMIT:
            mark = _REQUEST_MARK if _REQUEST_MARK in self._inbox else b""
            self._inbox = mark + self._inbox[-LINE_LIMIT:]
        return None


def parse(line: bytes) -> dict[str, object]:
    """The request's fields. MicroPython's `json` takes malformed text, so the shape is checked."""
    if len(line) > LINE_LIMIT:
        raise ValueError(f"a request is at most {LINE_LIMIT} bytes")
    if min(line) < 32 or max(line) > 126 or b"\\" in line:
        raise ValueError("a request is printable ASCII, with no backslash")
    parts = line.decode().split('"')
    shape = '"'.join(parts[::2]).strip()  # each string has become one quote mark
    pairs = [pair.partition(":") for pair in shape[1:-1].split(",")]
    flat = all(name.strip() == '"' and _is_value(value.strip()) for name, _, value in pairs)
    if not (flat and len(parts) % 2 and shape[:1] + shape[-1:] == "{}"):
        raise ValueError("a request is a flat JSON object of text, booleans and whole numbers")
    fields: dict[str, object] = json.loads(line.decode())
    return fields


def _is_value(text: str) -> bool:
    if text in ('"', "true", "false", "null"):
        return True
    return text.isdigit() and len(text) <= 18 and str(int(text)) == text
