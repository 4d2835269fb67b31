"""Power is cut at the programs and erases of a real flash, and the board is then examined."""

import dataclasses
import json

import pytest

from sixfour.device.flash import install
from tests.support.flashed import *  # noqa: F403
from tests.support.flashed import ask, assert_same_game, firmware
from tests.support.tools import sample
from tests.support.unix_pico import QUIET

# What a boot would find on each image: the games, main.py, and the whole of the current build.
# Every cut near the end is taken, since the switch is there.
SURVEY = """
import hashlib, vfs
def digest(*paths):
    total = hashlib.sha256()
    for path in paths:
        if os.stat(path)[0] & 0x4000:
            for name in sorted(os.listdir(path)):
                total.update(name + digest(path + "/" + name))
        else:
            with open(path, "rb") as file:
                total.update(file.read())
    return total.digest().hex()
def survey(image):
    FlashChip(image).mount("/cut")
    names = os.listdir("/cut")
    games = digest("/cut/sixfour") if "sixfour" in names else None
    if "main.py" not in names:
        return games, None, None
    with open("/cut/firmware/current") as file:
        return games, digest("/cut/main.py"), digest("/cut/firmware/" + file.read())
cuts = board.cuts[: board.cuts_in_flash]
chosen = [at for at in range(len(cuts)) if at % {step} == 0 or at >= board.cuts_in_copy]
result = [len(cuts), [(at, survey(cuts[at])) for at in chosen], survey(board.last_image)]
vfs.umount("/cut")
"""


def flash_and_survey(pico, bundle):
    """The number of cuts, what the chosen ones left, and what the whole flash left."""
    pico.run("board.cuts = board.flash.record_cuts()")

    def say(text):
        pico.run("board.cuts_in_flash, board.last_image = len(board.cuts), board.flash.blocks[:]")

    def copied(size):
        pico.run("board.cuts_in_copy = len(board.cuts)")

    install.flash(bundle, pico.port, dataclasses.replace(QUIET, say=say, copied=copied))
    count, states, finished = pico.run(SURVEY.format(step=sample(17, 1)))
    print(f"{len(states)} of {count} cuts examined")
    return count, dict(states), finished


def boot_from_cut(pico, number):
    pico.run(f"board.flash = FlashChip(board.cuts[{number}]); board.power_is_cut = True")


def next_release():
    files = {**firmware().files, "scorekeeper/extra.mpy": firmware().files["euchre/suits.mpy"]}
    return dataclasses.replace(firmware(), files=files)


def test_a_cut_in_an_update_leaves_the_old_firmware_or_the_new_with_the_games(pico):
    ask(pico, "hello")
    count, states, new = flash_and_survey(pico, next_release())
    old = states[0]
    assert old[:2] == new[:2] and old[2] != new[2] and None not in old
    switch = min(number for number, state in states.items() if state == new)
    assert {json.dumps(state) for state in states.values()} == {json.dumps(old), json.dumps(new)}
    assert all(state == new for number, state in states.items() if number > switch + 2)

    for number, build in ((count - 1, next_release().name), (count // 2, firmware().name)):
        boot_from_cut(pico, number)
        assert ask(pico, "hello")["build"] == build
        assert_same_game(pico)
    assert next_release().name in pico.value("os.listdir('/firmware')")  # half of it
    build = install.flash(firmware(), pico.port, QUIET)
    assert sorted(pico.value("os.listdir('/firmware')")) == [build, "current"]
    assert_same_game(pico)


@pytest.mark.slow
def test_a_cut_in_a_first_install_leaves_no_main_py_or_a_whole_firmware(new_pico):
    _, states, new = flash_and_survey(new_pico, firmware())
    assert None not in new[1:]
    assert all(state in ([None, None, None], new) for state in states.values())
