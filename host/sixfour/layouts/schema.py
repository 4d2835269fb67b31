"""The shape of a layout. A file and the copy on a board have the same fields."""

from typing import Any, ClassVar, NamedTuple

import msgspec


class Wire(NamedTuple):
    """One use of a pin. `seat` is empty for the beeper and the battery."""

    gpio: int
    seat: str
    part: str
    name: str
    shared: bool = False  # other pods' parts of this kind may put the same wire on this pin

    def __str__(self) -> str:
        return f"{self.seat}'s {self.part} {self.name}" if self.seat else f"{self.part} {self.name}"


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Part(Section, frozen=True, tag_field="part"):
    shared_wires: ClassVar[tuple[str, ...]] = ()

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def named_pins(self) -> dict[str, int]:
        return msgspec.structs.asdict(self)

    def wires(self, seat: str) -> list[Wire]:
        return [
            Wire(gpio, seat, self.kind, name, name in self.shared_wires)
            for name, gpio in self.named_pins().items()
        ]


class TM1638(Part, frozen=True, tag="tm1638"):
    stb: int
    clk: int
    dio: int


class Matrix(Part, frozen=True, tag="matrix"):
    """Eight buttons between this pod's row and the columns, leftmost key first."""

    shared_wires: ClassVar = tuple(f"column {number}" for number in range(1, 9))

    row: int
    columns: tuple[int, int, int, int, int, int, int, int]

    def named_pins(self) -> dict[str, int]:
        return {"row": self.row} | dict(zip(self.shared_wires, self.columns, strict=True))


class MAX7219(Part, frozen=True, tag="max7219"):
    shared_wires: ClassVar = ("clk", "din")

    load: int
    clk: int
    din: int


class Own(Part, frozen=True, tag="own"):
    """A builder's own class. The board calls it with the pins and options as keyword arguments."""

    class_path: str = msgspec.field(name="class")
    pins: dict[str, int] = {}
    shared_pins: dict[str, int] = {}  # those of a bus
    options: dict[str, bool | int | str] = {}

    def wires(self, seat: str) -> list[Wire]:
        return [
            Wire(gpio, seat, self.class_path, name, shared)
            for shared, pins in ((False, self.pins), (True, self.shared_pins))
            for name, gpio in pins.items()
        ]


class Pod(Section, frozen=True):
    """It sits at the first of its `seats`. With no `display`, the keypad is the display too."""

    seats: str
    keypad: TM1638 | Matrix | Own
    display: TM1638 | MAX7219 | Own | None = None

    @property
    def seat(self) -> str:
        return self.seats[0]

    def parts(self) -> list[Part]:
        return [self.keypad, self.display] if self.display else [self.keypad]


class Beeper(Section, frozen=True):
    pin: int


class Battery(Section, frozen=True):
    """Each pin sees half of a voltage: that of the cells, and that of USB."""

    cells: int
    usb: int


class Layout(Section, frozen=True):
    version: int
    name: str
    pods: tuple[Pod, ...] = msgspec.field(name="pod")
    beeper: Beeper | None = None
    battery: Battery | None = None

    def wires(self) -> list[Wire]:
        wires = [wire for pod in self.pods for part in pod.parts() for wire in part.wires(pod.seat)]
        if self.beeper:
            wires.append(Wire(self.beeper.pin, "", "beeper", "pin"))
        if self.battery:
            wires.append(Wire(self.battery.cells, "", "battery", "cells"))
            wires.append(Wire(self.battery.usb, "", "battery", "usb"))
        return wires

    def stored(self) -> bytes:
        """The file that a board keeps."""
        return msgspec.json.encode(self) + b"\n"

    def as_dict(self) -> dict[str, Any]:
        """What the firmware reads from that file."""
        return msgspec.json.decode(self.stored(), type=dict[str, Any])
