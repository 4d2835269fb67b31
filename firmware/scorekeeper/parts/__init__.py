"""The drivers, a file for each kind of part. A board loads only those that its layout names."""

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from scorekeeper.layout import Layout
    from scorekeeper.parts.battery import Battery
    from scorekeeper.parts.beeper import Beeper
    from scorekeeper.ports import Clock, Display, Keypad, Machine


class Parts:
    """What a table is built from. Each pod is its seats, its keypad and its display."""

    def __init__(self, name: str | None, pods: "list[tuple[str, Keypad, Display]]") -> None:
        self.name = name  # of the layout, if the device has one
        self.pods = pods
        self.beeper: Beeper | None = None
        self.battery: Battery | None = None


def build(layout: "Layout", machine: "Machine", clock: "Clock") -> Parts:
    parts = Parts(layout.get("name"), [])
    for pod in layout["pod"]:
        keypad = _driver(pod["keypad"], machine, clock)
        display = _driver(pod["display"], machine, clock) if "display" in pod else keypad
        parts.pods.append((pod["seats"], keypad, display))
    if "beeper" in layout:
        from scorekeeper.parts.beeper import Beeper

        parts.beeper = Beeper(machine, **layout["beeper"])
    if "battery" in layout:
        from scorekeeper.parts.battery import Battery

        parts.battery = Battery(machine, **layout["battery"])
    return parts


def _driver(part: "dict[str, Any]", machine: "Machine", clock: "Clock") -> "Any":
    kind = part["part"]
    if kind == "tm1638":
        from scorekeeper.parts.tm1638 import TM1638

        return TM1638(machine, clock, part["stb"], part["clk"], part["dio"])
    if kind == "matrix":
        from scorekeeper.parts.matrix import MatrixRow

        return MatrixRow(machine, clock, part["row"], part["columns"])
    if kind == "max7219":
        from scorekeeper.parts.max7219 import MAX7219

        return MAX7219(machine, clock, part["load"], part["clk"], part["din"])
    if kind == "own":
        return _builders_own(part)
    raise ValueError("this firmware has no driver for the layout's " + kind)


def _builders_own(part: "dict[str, Any]") -> "Any":
    arguments = {}
    for group in ("pins", "shared_pins", "options"):
        arguments.update(part.get(group, {}))
    module, _, name = part["class"].rpartition(".")
    return getattr(__import__(module, None, None, [name]), name)(**arguments)
