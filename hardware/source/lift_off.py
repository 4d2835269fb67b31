"""The lift-off board's shape, which the template, the laser file and the pictures all share.

The board is a square top on four walls, like a tray turned over. Places are in millimetres from
the middle of the top, seen from above with N at the top and y running down.
"""

from collections.abc import Iterator
from typing import NamedTuple

from . import Point, label, module, pins

SIZE = 450
FELT = 250
# Each wall butts against the side of the next, so one length suits any thickness of sheet.
WALL_LENGTH, WALL_HEIGHT = 425, 35
THICKNESS = 5  # of the sheet in the pictures
EDGE_MARGIN = 8  # from a label to the edge
TURNS = {"S": 0, "W": 90, "N": 180, "E": 270}  # degrees clockwise, from S's place to each seat's
HOOD_HEIGHT = 28  # over the module, its header, a 14 mm plug and the bend of its wire
USB_NOTCH = (16, 12)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def corners(self) -> list[Point]:
        right, bottom = self.left + self.width, self.top + self.height
        return [(self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)]


# These two are measured from a module's top left corner.
SLOT = Box(-14, 23.9, 8, 15)
HOOD = Box(-16, 22.9, 22.5, 17)

SWITCH_WINDOW = Box(148, 152, 24, 16)
SOUND_HOLE = Box(-163, 157, 6, 6)


def module_corner() -> Point:
    """The top left corner of S's module."""
    width, height = module.point("module_size")
    return -width / 2, SIZE / 2 - EDGE_MARGIN - label.BOTTOM - height


def label_box() -> Box:
    """From a module's top left corner."""
    width, height = module.point("module_size")
    return Box(-label.SIDE, -label.TOP, width + 2 * label.SIDE, label.TOP + height + label.BOTTOM)


def at_seat(seat: str, box: Box) -> Box:
    """Where a box that is measured from a module lies on the board."""
    x, y = module_corner()
    turn = 1j ** (TURNS[seat] // 90)
    corners = [complex(x + across, y + down) * turn for across, down in box.corners()]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def seats() -> list[str]:
    return [pod.seat for pod in pins.layout().pods]


def holes() -> Iterator[tuple[str, Box]]:
    """Each hole in the top, with its name."""
    for seat in seats():
        yield f"{seat} cable", at_seat(seat, SLOT)
    yield "switch", SWITCH_WINDOW
    yield "beeper", SOUND_HOLE
