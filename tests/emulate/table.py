"""A tour of the table: install, play, restart and crash the firmware."""

import json
import sys
import tempfile
from pathlib import Path

from tests.emulate.pico import Pico
from tests.emulate.steps import NEW_GAME, expect, report, sixfour
from tests.support.unix_pico import PLANT_FAULTS

MPREMOTE = [sys.executable, "-m", "mpremote", "connect", "PORT"]

SPADES_AT_4_TO_2 = {"N": " 2_SP_ 4", "E": " 4 SP= 2", "S": " 2^SP^ 4", "W": " 4=SP  2"}
HANDS = ["E hearts", "E alone", "W all5", "W clubs", "N won", "N spades"]


def tour(image):
    return Pico(image.path), (
        install,
        play,
        cut_the_power,
        send_a_stray_ctrl_c,
        copy_slowly_with_plain_mpremote,
        raise_an_error,
        hang_the_loop,
        play_on,
    )


def install(pico):
    pico.run(500)
    sixfour(pico, "flash")
    expect(pico, NEW_GAME)


def play(pico):
    for entry in HANDS:
        pico.press(*entry.split())
        report(pico, entry)
    expect(pico, SPADES_AT_4_TO_2)


def cut_the_power(pico):
    pico.reset()
    expect(pico, SPADES_AT_4_TO_2)
    status = json.loads(sixfour(pico, "status", "--json"))
    assert (status["scores"], status["trump"]) == ({"NS": 2, "EW": 4}, "spades")
    assert status["undo_steps"] == len(HANDS)


def send_a_stray_ctrl_c(pico):
    pico.send(b"\x03")
    expect(pico, dict.fromkeys("NESW", "  USb   "))
    pico.send(b"import gc; gc.collect()\r")  # which must not cancel the restart
    expect_restart(pico)


def copy_slowly_with_plain_mpremote(pico):
    restarts, start = pico.restarts, pico.ms
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "faults.py")
        source.write_bytes(PLANT_FAULTS)
        wait = "import time; time.sleep(31)"
        pico.use(
            [*MPREMOTE, "cp", source, ":copy", "+", "exec", wait, "+", "cp", source, ":boot.py"]
        )
    print(f"  mpremote held the board for {(pico.ms - start) / 1000:.0f} s")
    assert pico.ms - start > 30_000 and pico.restarts == restarts
    pico.use([*MPREMOTE, "reset"])
    expect_restart(pico, restarts)


def raise_an_error(pico):
    pico.run(3000)  # any sooner, it would count as a crash at the start, and wait for a tool
    restarts = pico.restarts
    pico.press("W", "spades")
    expect_restart(pico, restarts)
    assert "ZeroDivisionError: planted" in sixfour(pico, "doctor")


def hang_the_loop(pico):
    pico.press("W", "clubs")
    expect_restart(pico)
    assert "watchdog" in sixfour(pico, "doctor")


def play_on(pico):
    pico.press("S", "won")
    expect(pico, {"N": " 3*->  4", "E": " 4 ^^* 3", "S": " 3*<-  4", "W": " 4 __* 3"})


def expect_restart(pico, restarts=None):
    """The pods lose their memory in a restart, so the game that they then show came from flash."""
    restarts = pico.restarts if restarts is None else restarts
    waited = pico.until(lambda: pico.restarts > restarts, 10_000, step_ms=10)
    waited += pico.until(lambda: pico.screens() == SPADES_AT_4_TO_2, 6000, step_ms=10)
    report(pico, f"{waited / 1000:.1f} s on")
