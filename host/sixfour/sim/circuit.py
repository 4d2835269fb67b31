"""Wires models of a layout's parts to simulated pins, as a builder would wire the real ones."""

from scorekeeper.parts import Parts, build
from sixfour.sim.board import Clock, Machine, Pin
from sixfour.sim.parts import matrix, max7219, supply, tm1638
from sixfour.sim.parts.piezo import Piezo
from sixfour.sim.parts.stand_in import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekeeper.layout import Layout

_STAND_IN = "sixfour.sim.parts.stand_in.existing"
_ROLES = ("keypad", "display")


class Circuit:
    """The models are kept by the seat at which their pod sits, and outlast a power cut."""

    def __init__(self, layout: "Layout", clock: Clock) -> None:
        self.layout = layout
        self.seats: list[str] = [pod["seats"][0] for pod in layout["pod"]]
        self.keypads: dict[str, tm1638.Chip | matrix.Buttons | StandIn] = {}
        self.displays: dict[str, tm1638.Chip | max7219.Chip | StandIn] = {}
        self.chips: dict[str, tm1638.Chip] = {}  # of the pods whose keypad is a TM1638
        self.piezo = Piezo(clock)
        self.supply = supply.Supply()
        self._clock = clock
        self._models: list[tuple[dict[str, Any], Any]] = []  # each with its part of the layout
        for seat, pod in zip(self.seats, layout["pod"]):
            self.keypads[seat] = keypad = self._add_model(pod["keypad"])
            self.displays[seat] = self._add_model(pod["display"]) if "display" in pod else keypad
            if isinstance(keypad, tm1638.Chip):
                self.chips[seat] = keypad

    def reset(self) -> None:
        """Put every part as it is when its power comes on."""
        for _, model in self._models:
            model.power_up()
        self.piezo.power_up()

    def drivers(self) -> Parts:
        """The firmware's own drivers, on fresh pins."""
        pods = [dict(pod) for pod in self.layout["pod"]]
        for seat, pod in zip(self.seats, pods):
            for role, model in zip(_ROLES, (self.keypads[seat], self.displays[seat])):
                if role in pod and isinstance(model, StandIn):
                    pod[role] = {"part": "own", "class": _STAND_IN, "options": {"stand_in": model}}
        return build(dict(self.layout, pod=pods), self.machine(), self._clock)

    def machine(self) -> Machine:
        return Machine(self._clock, self.pins())

    def pins(self) -> dict[int, Pin]:
        """What each GPIO number is joined to, with the pins as they are at power-up."""
        pins = {}
        bus, grid = max7219.Bus(self._clock), matrix.Matrix(self._clock)
        for part, model in self._models:
            if isinstance(model, tm1638.Chip):
                cable = tm1638.Cable(model, self._clock)
                for wire, name in enumerate(("stb", "clk", "dio")):
                    pins[part[name]] = Pin(cable, wire)
            elif isinstance(model, max7219.Chip):
                lines = (part["load"], part["clk"], part["din"])
                bus.attach(model, *lines)
                pins.update({gpio: Pin(bus, gpio) for gpio in lines})
            elif isinstance(model, matrix.Buttons):
                grid.attach(model, part["row"], part["columns"])
                pins.update({gpio: Pin(grid, gpio) for gpio in [part["row"]] + part["columns"]})
        if "beeper" in self.layout:
            pins[self.layout["beeper"]["pin"]] = Pin(self.piezo, 0)
        if "battery" in self.layout:
            pins[self.layout["battery"]["cells"]] = Pin(self.supply, supply.CELLS)
            pins[self.layout["battery"]["usb"]] = Pin(self.supply, supply.USB)
        return pins

    def _add_model(self, part: "dict[str, Any]") -> "Any":
        kinds = {"tm1638": tm1638.Chip, "max7219": max7219.Chip, "matrix": matrix.Buttons}
        model = kinds.get(part["part"], StandIn)()
        self._models.append((part, model))
        return model
