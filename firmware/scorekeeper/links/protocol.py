"""Answers one link's requests, and applies none of them twice. See docs/programming/protocol.md."""

import binascii
import json

from scorekeeper import const
from scorekeeper.links import wire
from scorekeeper.storage.journal import run_to_end

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Callable, TypeAlias  # noqa: UP035

    from scorekeeper.ports import Passes

    Fields: TypeAlias = dict[str, object]
    Commands: TypeAlias = dict[str, Callable[["Request"], Fields | Passes[Fields]]]

PROTOCOL = 1

_REMEMBERED = const(16)
_CLIENTS = const(8)
_CLIENT_LETTERS = const(32)


class Request:
    """A request's fields, each checked as it is read. A command that changes anything says so."""

    def __init__(self, fields: "Fields") -> None:
        self._fields = fields
        self.is_repeat = False
        self.changed = False
        self.keep_reply = False

    def choice(self, name: str, choices: tuple[str, ...] | list[str]) -> str:
        given = str(self._fields.get(name)).strip().lower()
        for choice in choices:
            if given == choice.lower():
                return choice
        raise ValueError(f"{name} must be one of {', '.join(choices)}")

    def flag(self, name: str) -> bool:
        value = self._fields.get(name, False)
        if not isinstance(value, bool):
            raise ValueError(name + " must be true or false")
        return value

    def text(self, name: str, example: str = "") -> str:
        value = self._fields.get(name, "")
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text" + (example and ", such as " + example))
        return value

    def record(self, name: str) -> int:
        value = self._fields.get(name, 0)
        if isinstance(value, bool) or not isinstance(value, int):
            raise ValueError(name + " must be a record's number")
        return value

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def once(self) -> bool:
        """Whether to make this request's change. It is false for a request that is resent."""
        self.changed = True
        return not self.is_repeat

    def remember_reply(self) -> None:
        """Keep this request's reply, so that a resent copy gets it and changes nothing."""
        self.changed = self.keep_reply = True


class Protocol:
    def __init__(self, commands: "Commands") -> None:
        self._commands = commands
        # Oldest first: a line's checksum, the client that sent it, and the reply if it was kept.
        self._changes: list[tuple[int, str, bytes | None]] = []

    def answer(self, line: bytes) -> bytes:
        return run_to_end(self.answer_in_steps(line))

    def answer_in_steps(self, line: bytes) -> "Passes[bytes]":
        """`answer`, yielding between steps so that the keys are still scanned."""
        checksum = binascii.crc32(line) & 0x3FFFFFFF  # a longer number would allocate
        fields: Fields = {}
        is_repeat = False
        for earlier, _, reply in self._changes:
            if earlier == checksum:
                if reply:
                    return reply
                is_repeat = True
        try:
            fields = wire.parse(line)
            request = Request(fields)
            request.is_repeat = is_repeat
            client = str(fields.get("client") or "")[:_CLIENT_LETTERS]
            command = self._commands[request.choice("cmd", sorted(self._commands))]
            yield
            result = command(request)
            answer = result if isinstance(result, dict) else (yield from result)
        except (ValueError, OSError) as error:
            return _reply({"error": str(error)}, fields)
        reply = _reply(answer, fields)
        if request.changed and not is_repeat and answer["id"] is not None:
            self._remember((checksum, client, reply if request.keep_reply else None))
        return reply

    def _remember(self, change: tuple[int, str, bytes | None]) -> None:
        """Keep the latest changes, and also the newest change of each recent named client."""
        changes: list[tuple[int, str, bytes | None]] = []
        clients = [""]
        for each in reversed(self._changes + [change]):
            is_newest = each[1] not in clients and len(clients) <= _CLIENTS
            if is_newest:
                clients.append(each[1])
            if is_newest or len(changes) < _REMEMBERED:
                changes.append(each)
        changes.reverse()
        self._changes = changes


def _reply(answer: "Fields", request: "Fields") -> bytes:
    request_id = request.get("id")
    answer["id"] = request_id if isinstance(request_id, int) else None
    return json.dumps(answer, separators=(",", ":")).encode()
