"""The carrier board as plain data: parts, nets, tracks and lettering.

Millimetres from the top left corner, seen from the parts' side with the USB socket at the top.
"""

from collections.abc import Iterator

from . import Point, pins
from .pcb import Design, Item, KeepOut, Lettering, Part, Track

WIDTH, HEIGHT = 88.0, 64.0
HOLES = [(x, y) for x in (4.0, WIDTH - 4) for y in (4.0, HEIGHT - 4)]
REVISION = 3
SERIES_OHMS = 33  # damps ringing on a metre of cable

PICO_X, PICO_TOP, PICO_ROWS_APART, PICO_PITCH = 47.0, 7.0, 17.78, 2.54
PLUG_INSET, PLUG_PITCH = 10.0, 2.5
PLUG_Y = {"N": 16.0, "E": 32.0, "S": 48.0, "W": 47.6}  # of each connector's middle pin
RESISTOR_INSET, RESISTOR_SPAN, RESISTOR_PITCH = 16.5, 10.16, 3.1
RAIL_INSET, RAIL_Y = 7.5, 3.9  # 3V3 runs outside the connectors, and crosses at the USB end
# A W board's antenna lies at the far end from USB, and wants 14 × 9 mm clear of copper. The
# clear strip runs on to the carrier's edge.
ANTENNA_WIDTH, ANTENNA_TOP = 15.0, 45.0
TERMINAL_X, TERMINAL_PITCH = 73.0, 5.08  # of its middle, on the USB edge
PIEZO_AT = (69.5, 33.4)
SIGNAL_WIDTH, POWER_WIDTH = 0.4, 1.0

SOCKET = "Connector_PinSocket_2.54mm:PinSocket_1x20_P2.54mm_Vertical"
PLUG = "Connector_JST:JST_XH_B5B-XH-A_1x05_P2.50mm_Vertical"
RESISTOR = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"
ELECTROLYTIC = "Capacitor_THT:CP_Radial_D6.3mm_P2.50mm"
CERAMIC = "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P2.50mm"
TERMINAL = "TerminalBlock_Phoenix:TerminalBlock_Phoenix_MKDS-1,5-2-5.08_1x02_P5.08mm_Horizontal"
DIODE = "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal"
PIEZO = "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm"
HOLE = "MountingHole:MountingHole_2.7mm_M2.5"


def design() -> Design:
    return Design(WIDTH, HEIGHT, list(layout()))


def layout() -> Iterator[Item]:
    """Everything on the board but its outline and the ground plane, which fills the back."""
    yield from _pico()
    yield from _power()
    yield from _cells()
    yield from _usb_sensing()
    yield from _beeper()
    for pod in pins.pods():
        yield from _seat(pod)
    for number, at in enumerate(HOLES, start=1):
        yield Part(f"H{number}", "2.7 mm", HOLE, at, 0, [""])
    yield Lettering("sixfour", (69, 57), 2.6)
    yield Lettering(f"carrier, revision {REVISION}", (69, 61))
    yield Lettering(f"R1-R12: {SERIES_OHMS}  R13-R16: 10k  R17: 220", (22, 57.6))
    yield Lettering("Pods take 3.3 V, never 5 V", (23, 61), 1.3)


def parts() -> dict[str, Part]:
    return {item.reference: item for item in layout() if isinstance(item, Part)}


def connector_name(seat: str) -> str:
    return f"J{list(PLUG_Y).index(seat) + 1}"


def resistor_name(seat: str, signal: str) -> str:
    return f"R{list(PLUG_Y).index(seat) * len(pins.SIGNALS) + pins.SIGNALS.index(signal) + 1}"


def outline_for_openscad() -> str:
    """What the box needs to know, with y running up as it does in OpenSCAD."""
    plugs = ", ".join(
        f'["{pod.seat}", {_inset(pod, PLUG_INSET):g}, {HEIGHT - PLUG_Y[pod.seat]:g}]'
        for pod in pins.pods()
    )
    holes = ", ".join(f"[{x:g}, {HEIGHT - y:g}]" for x, y in HOLES)
    return (
        "// Made from carrier.py by `make hardware`. Change that file, not this one.\n"
        f"carrier_size = [{WIDTH:g}, {HEIGHT:g}];\n"
        f"carrier_holes = [{holes}];\n"
        f"carrier_plugs = [{plugs}];\n"
        f"carrier_usb_x = {PICO_X:g};\n"
        f"carrier_terminal_x = {TERMINAL_X:g};\n"
        f"carrier_piezo = [{PIEZO_AT[0]:g}, {HEIGHT - PIEZO_AT[1]:g}];\n"
    )


def _pico() -> Iterator[Item]:
    nets = dict.fromkeys(pins.GROUNDS, "GND") | {pins.POWER: "3V3"}
    nets |= {pin: _net_of(pin) for pin in (pins.VSYS, pins.VBUS, *pins.accessories())}
    for pod in pins.pods():
        nets |= {pod.pins[signal]: _nets(pod, signal)[0] for signal in pins.SIGNALS}
    for name, first, angle in (("J5", 1, 0), ("J6", 21, 180)):
        side = [nets.get(pin, "") for pin in range(first, first + 20)]
        yield Part(name, f"Pico pins {first}-{first + 19}", SOCKET, _pico_pad(first), angle, side)
    yield Lettering("USB", (PICO_X, 4), 2)
    yield Lettering("this end", (PICO_X, 7))
    yield Lettering("Pico", (PICO_X, 35), 2)
    half = ANTENNA_WIDTH / 2
    yield KeepOut("antenna", (PICO_X - half, ANTENNA_TOP), (PICO_X + half, HEIGHT))
    yield Lettering("antenna", (PICO_X, 59), 1.3)
    yield Lettering("no metal here", (PICO_X, 61.3))
    for pin, shift in ((1, 3), (20, 3), (21, -3), (40, -3)):
        x, y = _pico_pad(pin)
        yield Lettering(str(pin), (x + shift, y))


def _power() -> Iterator[Item]:
    start = _, y = _pico_pad(pins.POWER)
    left, right = RAIL_INSET, WIDTH - RAIL_INSET
    for name, value, footprint, x in (
        ("C1", "100uF", ELECTROLYTIC, 31.5),
        ("C2", "100nF", CERAMIC, 21.5),
    ):
        yield Part(name, value, footprint, (x, RAIL_Y), 270, ["3V3", "GND"])
        yield Lettering(f"{name} {value}", (x, RAIL_Y + 5.9))
    left_end, right_end = (
        max(_plug_pad(pod, "VCC")[1] for pod in pins.pods() if pod.on_left == on_left)
        for on_left in (True, False)
    )
    yield Track("3V3", POWER_WIDTH, [start, (right - 3, y), (right, y + 3), (right, right_end)])
    under = [(PICO_X + 3, y), (PICO_X, y - 3), (PICO_X, RAIL_Y + 3), (PICO_X - 3, RAIL_Y)]
    round_left = [(left + 5, RAIL_Y), (left, RAIL_Y + 5), (left, left_end)]
    yield Track("3V3", POWER_WIDTH, [start, *under, *round_left])


def _cells() -> Iterator[Item]:
    """The cells reach VSYS only through D1. R13 steps over the 3V3 track."""
    plus = (TERMINAL_X + TERMINAL_PITCH / 2, 5.6)
    yield Part("J7", "3 x AA", TERMINAL, plus, 180, ["/CELLS", "GND"])
    yield Lettering("+", (plus[0] + 4.2, 9.5), 1.8)
    yield Lettering("-", (plus[0] - 9.3, 9.5), 1.8)
    yield Lettering("3 x AA", (63, 3.5), 1.3)
    yield Lettering("J7", (63, 6.2))
    cathode, anode, tap = (60.5, 13.4), (60.5 + RESISTOR_SPAN, 13.4), (plus[0], 13.4)
    yield Part("D1", "1N5817", DIODE, cathode, 0, [_net_of(pins.VSYS), "/CELLS"])
    yield Lettering("D1", (66.2, 13.4))
    yield Track("/CELLS", POWER_WIDTH, [plus, tap, anode])
    vsys = _pico_pad(pins.VSYS)
    yield Track(_net_of(pins.VSYS), POWER_WIDTH, [vsys, (58, vsys[1]), (60.5, 12.04), cathode])
    pin = pins.accessories().cells
    (_, y), half = _pico_pad(pin), _net_of(pin)
    yield from _resistor("R13", "10k", tap, 270, ["/CELLS", half])
    yield from _resistor("R14", "10k", (anode[0], 19.7), 180, [half, "GND"])
    yield Track(half, SIGNAL_WIDTH, _dogleg(_pico_pad(pin), (anode[0], y)))
    yield Track(half, SIGNAL_WIDTH, [(anode[0], 19.7), (anode[0], y)])
    yield Track(half, SIGNAL_WIDTH, _dogleg((anode[0], y), (tap[0], tap[1] + RESISTOR_SPAN)))


def _usb_sensing() -> Iterator[Item]:
    """R15 lies under the Pico, where it steps over the 3V3 track."""
    pin, vbus, top = pins.accessories().usb, _pico_pad(pins.VBUS), (52.0, 12.0)
    pad, half = _pico_pad(pin), _net_of(pin)
    yield Track(_net_of(pins.VBUS), SIGNAL_WIDTH, [vbus, (54, vbus[1]), (52, vbus[1] + 2), top])
    yield from _resistor("R15", "10k", top, 270, [_net_of(pins.VBUS), half])
    inside = [(52, top[1] + RESISTOR_SPAN), (52, pad[1] - 2), (54, pad[1]), pad]
    yield Track(half, SIGNAL_WIDTH, inside)
    yield from _resistor("R16", "10k", (60.5, 25), 0, [half, "GND"])
    yield Track(half, SIGNAL_WIDTH, _dogleg(pad, (60.5, 25)))


def _beeper() -> Iterator[Item]:
    pin, near, piezo = pins.accessories().beeper, (60.5, 38.5), (PIEZO_AT[0] - 2.5, PIEZO_AT[1])
    yield Track(_net_of(pin), SIGNAL_WIDTH, _dogleg(_pico_pad(pin), near))
    yield from _resistor("R17", "220R", near, 90, [_net_of(pin), "/PIEZO"])
    yield Track("/PIEZO", SIGNAL_WIDTH, _dogleg((near[0], near[1] - RESISTOR_SPAN), piezo))
    yield Part("BZ1", "piezo", PIEZO, piezo, 0, ["/PIEZO", "GND"])
    yield Lettering("BZ1", (PIEZO_AT[0], PIEZO_AT[1] + 3.4))


def _resistor(name: str, value: str, at: Point, angle: int, nets: list[str]) -> Iterator[Item]:
    yield Part(name, value, RESISTOR, at, angle, nets)
    middle = complex(*at) + RESISTOR_SPAN / 2 * (-1j) ** (angle // 90)
    yield Lettering(name, (middle.real, middle.imag), angle=angle % 180)


def _seat(pod: pins.Pod) -> Iterator[Item]:
    supply = _plug_pad(pod, "VCC")
    nets = ["3V3", "GND", *(_nets(pod, signal)[1] for signal in pins.SIGNALS)]
    yield Part(connector_name(pod.seat), pod.seat, PLUG, supply, 270 if pod.on_left else 90, nets)
    yield Track("3V3", POWER_WIDTH, [(_inset(pod, RAIL_INSET), supply[1]), supply])
    yield Lettering(pod.seat, (_inset(pod, 16), _along(pod, -4.2)), 3)
    yield Lettering(connector_name(pod.seat), (_inset(pod, 20), _along(pod, -4.2)))
    for name in pins.HEADER:
        yield Lettering(name, (_inset(pod, 3.6), _plug_pad(pod, name)[1]))
    for place, signal in enumerate(pins.SIGNALS, start=-1):
        yield from _signal(pod, signal, _along(pod, PLUG_PITCH + place * RESISTOR_PITCH))


def _signal(pod: pins.Pod, signal: str, y: float) -> Iterator[Item]:
    """One line, from the Pico through its resistor to the connector."""
    gpio, line = _nets(pod, signal)
    inner, outer = ((_inset(pod, RESISTOR_INSET + span), y) for span in (RESISTOR_SPAN, 0))
    name, angle = resistor_name(pod.seat, signal), 180 if pod.on_left else 0
    yield from _resistor(name, f"{SERIES_OHMS}R", inner, angle, [gpio, line])
    yield Track(gpio, SIGNAL_WIDTH, _dogleg(_pico_pad(pod.pins[signal]), inner))
    yield Track(line, SIGNAL_WIDTH, _dogleg(outer, _plug_pad(pod, signal)))


def _nets(pod: pins.Pod, signal: str) -> tuple[str, str]:
    """The nets before and after a resistor."""
    return _net_of(pod.pins[signal]), f"/{pod.seat}_{signal}"


def _net_of(pin: int) -> str:
    """KiCad starts the net of a schematic's label with a slash."""
    return f"/{pins.PICO[pin]}"


def _dogleg(start: Point, end: Point) -> list[Point]:
    """Level, then at 45 degrees, then level again."""
    middle = (start[0] + end[0]) / 2
    half = abs(end[1] - start[1]) / 2 * (1 if end[0] > start[0] else -1)
    return [start, (middle - half, start[1]), (middle + half, end[1]), end]


def _pico_pad(pin: int) -> Point:
    side = -1 if pins.on_left(pin) else 1
    return PICO_X + side * PICO_ROWS_APART / 2, PICO_TOP + (pins.row(pin) - 1) * PICO_PITCH


def _plug_pad(pod: pins.Pod, name: str) -> Point:
    return _inset(pod, PLUG_INSET), _along(pod, (pins.HEADER.index(name) - 2) * PLUG_PITCH)


def _inset(pod: pins.Pod, distance: float) -> float:
    """The x at this distance from the pod's own edge of the board."""
    return distance if pod.on_left else WIDTH - distance


def _along(pod: pins.Pod, distance: float) -> float:
    """The y at this distance from the connector's middle, the way that the Pico's pins count."""
    return PLUG_Y[pod.seat] + (distance if pod.on_left else -distance)
