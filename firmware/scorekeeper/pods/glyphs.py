"""What seven segments can draw. There is no K, M, V, W or X, and most letters have one case."""

POINT = 0x80

# < > ^ _ = point at a seat, and * ' ` mark a score. Segment a is bit 0 and g is bit 6.
MARKS = "<>^_=*'`"
CHARACTERS = " 0123456789AbCcdEFGHhIJLnOoPrStUuY-?" + MARKS
SEGMENTS = (
    b"\x00\x3f\x06\x5b\x4f\x66\x6d\x7d\x07\x7f\x6f"
    b"\x77\x7c\x39\x58\x5e\x79\x71\x3d\x76\x74\x30\x1e\x38\x54\x3f\x5c\x73\x50\x6d\x78\x3e\x1c\x6e"
    b"\x40\x53\x70\x46\x01\x08\x48\x63\x20\x02"
)

# Indexed by a character's code, since MicroPython keeps for good each character that is taken
# from a string.
_BY_CODE = bytearray(128)
for _index, _code in enumerate(CHARACTERS.encode()):
    _BY_CODE[_code] = SEGMENTS[_index]


def can_draw(text: str) -> bool:
    known = CHARACTERS.encode()
    return len(text) <= 8 and all(bytes([code]) in known for code in text.encode())


def segments(text: str) -> bytes:
    return bytes([_BY_CODE[code] for code in text.encode()])


def draw(digits: bytearray, text: str) -> None:
    """Fill the eight digits with `text`, centred."""
    for place in range(8):
        digits[place] = 0
    place = (8 - len(text)) // 2
    for code in text.encode():
        digits[place] = _BY_CODE[code]
        place += 1


def add_points(digits: bytearray, points: int) -> None:
    """`points` has a bit for each digit, the leftmost lowest."""
    for place in range(8):
        digits[place] |= (points >> place & 1) * POINT
