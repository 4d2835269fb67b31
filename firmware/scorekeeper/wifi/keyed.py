"""The handshake and the keyed lines, for both ends. See docs/programming/wifi-link.md."""

import binascii
import hashlib
import os

from scorekeeper import const

GREETING = b"sixfour-wifi 1 "

# Every hash starts with what it is for, so that none can stand in for another.
HUB = b"H"
DEVICE = b"D"
FOUND = b"F"
_OPENING = b"O"
_FINGERPRINT = b"P"

_BLOCK = const(64)
_TAG_DIGITS = const(32)


class Key:
    """HMAC-SHA-256 (RFC 2104), which MicroPython lacks."""

    def __init__(self, secret: bytes) -> None:
        if len(secret) > _BLOCK:
            secret = hashlib.sha256(secret).digest()
        secret += bytes(_BLOCK - len(secret))
        self._inner = bytes([byte ^ 0x36 for byte in secret])
        self._outer = bytes([byte ^ 0x5C for byte in secret])

    def sign(self, message: bytes) -> bytes:
        """The hash, in hexadecimal."""
        inner = hashlib.sha256(self._inner + message).digest()
        return binascii.hexlify(hashlib.sha256(self._outer + inner).digest())

    def fingerprint(self) -> str:
        """Tells whether two ends hold the same secret, without giving it away."""
        return self.sign(_FINGERPRINT)[:8].decode()


class Session:
    """Each line's tag covers the device's last reply, and through it both ends' challenges.

    So a line is good in one place only, and the hub cannot ask again until it has read an answer.
    """

    def __init__(self, key: Key, greeting: bytes, hub_challenge: bytes = b"") -> None:
        self._key = key
        self._chain = key.sign(_OPENING + greeting + b"\n" + hub_challenge)[:_TAG_DIGITS]

    def seal(self, sender: bytes, text: bytes) -> bytes:
        """`text` as a keyed line, without its newline."""
        tag = self._key.sign(sender + self._chain + text)[:_TAG_DIGITS]
        if sender == DEVICE and text:  # an empty line is news, which may cross with a request
            self._chain = tag
        return tag + b" " + text

    def unseal(self, sender: bytes, line: bytes) -> bytes:
        """The line's text. A bad line ends the session, so its timing can teach nothing."""
        text = line[_TAG_DIGITS + 1 :]
        if self.seal(sender, text) != line:
            raise ValueError("a line has the wrong tag")
        return text


def challenge() -> bytes:
    return binascii.hexlify(os.urandom(16))


def greeting(device: str) -> bytes:
    """What a device says first, in a connection or a search for its hub."""
    return GREETING + device.encode() + b" " + challenge()
