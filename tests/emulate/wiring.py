"""Joins the simulator's models of a layout's parts to the emulated chip's GPIO pins."""

from functools import partial

from rp2040py.gpio_pin import GPIOPinState

from sixfour.sim.parts import matrix, max7219, piezo, tm1638
from sixfour.sim.parts.wiring import IN, OUT

_DRIVEN = (GPIOPinState.LOW, GPIOPinState.HIGH)


class Wiring:
    """The display chips check every edge's timing. A matrix cannot tell when it is read here."""

    def __init__(self, mcu, circuit):
        self.on_key_scan = lambda chip: None  # told as each read of a TM1638's keys ends
        self.beeper_rose_at = []  # in milliseconds
        self._mcu, self._circuit = mcu, circuit
        self._pins = circuit.pins()
        handlers = {
            tm1638.Cable: self._on_cable,
            max7219.Bus: self._on_bus,
            matrix.Matrix: self._on_matrix,
            piezo.Piezo: self._on_piezo,
        }
        for number, pin in self._pins.items():
            if handler := handlers.get(type(pin.wiring)):
                mcu.gpio[number].add_listener(partial(handler, number))
        self._rows = [p["keypad"]["row"] for p in circuit.layout["pod"] if "row" in p["keypad"]]

    def power_up(self):
        self._circuit.reset()
        self._pins = self._circuit.pins()

    def _on_cable(self, number, state, _):
        pin = self._pins[number]
        cable, wire, chip = pin.wiring, pin.wire, pin.wiring.chip
        if wire == tm1638.DIO:
            cable.drives_dio = state in _DRIVEN
            if not cable.drives_dio:
                self._dio = self._mcu.gpio[number]  # the firmware lets go of one at a time
                return
        elif wire == tm1638.STB and chip.reading:
            self.on_key_scan(chip)
        cable.put(wire, int(state != GPIOPinState.LOW))
        if chip.reading and not cable.drives_dio:
            self._dio.set_input_value(bool(chip.dio()))

    def _on_bus(self, number, state, _):
        bus = self._pins[number].wiring
        bus.configure(number, OUT if state in _DRIVEN else IN, None)
        bus.put(number, int(state == GPIOPinState.HIGH))

    def _on_matrix(self, number, state, _):
        grid = self._pins[number].wiring
        if number in self._rows:
            assert state != GPIOPinState.HIGH, "a row was driven high"
            grid.put(number, int(state != GPIOPinState.LOW))
        low = grid.low_wires()
        for column, pin in self._pins.items():
            if pin.wiring is grid and column not in self._rows:
                gpio = self._mcu.gpio[column]
                gpio.set_input_value(column not in low and gpio.pullup_enabled)

    def _on_piezo(self, number, state, _):
        if state == GPIOPinState.HIGH:
            self.beeper_rose_at.append(self._mcu.clock.nanos / 1e6)
