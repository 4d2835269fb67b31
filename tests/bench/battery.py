"""An estimate of the hours on three AA cells, from what a simulated evening lights.

The computer players play real hands through the pins, and the chips' memory is sampled as they do.
The currents are the estimates in hardware/README.md. Nothing here was measured on a board.
"""

import tempfile

from sixfour import layouts
from sixfour.practice.demo import next_presses
from sixfour.sim.parts.supply import DIODE_DROP_MV
from sixfour.sim.table import Table
from tests.bench.figure import Figure

GOAL_HOURS = 15
EVENING_MS = 3 * 3_600_000
BIDDING_MS, BETWEEN_PRESSES_MS, PLAYING_MS = 50_000, 2000, 70_000
SAMPLE_MS = 500

LEDS_IN_A_POD = 72  # eight digits of eight segments, and eight lights
LED_MA = 900 / (4 * LEDS_IN_A_POD)  # while the chip's duty cycle has it on
DUTY = {None: 0, 0: 1 / 16, 1: 2 / 16, 2: 4 / 16}
CHIP_MA = 6
PICO_MA = 30
RADIO_MA = 45  # a radio that is always receiving, which power saving can only lower
REGULATOR_EFFICIENCY = 0.85
CELLS_MV = 3600  # on average over their life
CELLS_MAH = 2100  # alkaline AA cells at 100 to 200 mA, down to 0.9 V each
DIVIDER_MA = CELLS_MV / 20_000


def evening(name):
    """Yields, at even intervals, how many LEDs each pod has lit, with its brightness."""
    with tempfile.TemporaryDirectory() as flash:
        layout = layouts.load(name)
        table = Table(flash, layout=layout.as_dict())
        table.circuit.supply.usb, table.circuit.supply.cells_mv = False, CELLS_MV
        pod_for = {seat: pod.seat for pod in layout.pods for seat in pod.seats}
        hands = 0
        while table.now_ms() < EVENING_MS:
            hands += 1
            presses = next_presses(table.app.journal.game, hands)
            for press in presses:
                if press is presses[0]:
                    pause_ms = BIDDING_MS
                else:
                    pause_ms = PLAYING_MS if press is presses[-1] else BETWEEN_PRESSES_MS
                for _ in range(pause_ms // SAMPLE_MS):
                    table.clock.sleep_ms(SAMPLE_MS - 6)
                    table.run(1)
                    yield [(lit(chip), chip.brightness) for chip in table.chips.values()]
                table.press(pod_for[press.seat], press.key, press.hold)
        assert sum(table.app.journal.game.games_won.values()) > 3


def lit(chip):
    return sum(digit.bit_count() for digit in chip.digits()) + sum(chip.leds())


def hours(milliamps_at_3v3):
    vsys_mv = CELLS_MV - DIODE_DROP_MV
    return CELLS_MAH / (milliamps_at_3v3 * 3300 / vsys_mv / REGULATOR_EFFICIENCY + DIVIDER_MA)


def figures():
    for name in ("four-pods", "two-pods"):
        samples = list(evening(name))
        pods = [pod for sample in samples for pod in sample]
        share = sum(count for count, _ in pods) / len(pods) / LEDS_IN_A_POD
        readings_ma = [CHIP_MA + count * LED_MA * DUTY[level] for count, level in pods]
        milliamps = sum(readings_ma) / len(samples) + PICO_MA
        yield Figure(
            f"hours on three alkaline AA cells, {name}",
            "an estimate, from a simulated evening at full brightness; the beeper is left out",
            f"{hours(milliamps):.0f} ({share:.0%} of the LEDs lit, {milliamps:.0f} mA at 3.3 V);"
            f" {hours(milliamps + RADIO_MA):.0f} with a radio always receiving",
            f"{GOAL_HOURS}, with no radio",
            hours(milliamps) >= GOAL_HOURS,
        )
