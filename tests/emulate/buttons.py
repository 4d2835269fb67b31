"""A game on the `buttons` layout: a key matrix, MAX7219 displays and a beeper."""

import itertools

from sixfour import layouts
from tests.emulate import images
from tests.emulate.pico import Pico
from tests.emulate.steps import expect_score, play

_LONGEST_SOUND_MS = 1500


def tour(image):
    layout = layouts.load("buttons")
    pico = Pico(image.path, images.flashed(image.board, layout), layout.as_dict())
    return pico, (hear_an_entry, hear_a_refusal, win_to_a_tune)


def hear_an_entry(pico):
    expect_score(pico, 0, 0)
    assert not pico.wiring.beeper_rose_at
    play(pico, "E hearts", "E alone")
    assert len(notes_after(pico, "W all5")) == 1
    expect_score(pico, 0, 4)


def hear_a_refusal(pico):
    """East presses the result that West has just entered."""
    notes = notes_after(pico, "E all5")
    assert len(notes) == 2 and notes[0] == notes[1]
    expect_score(pico, 0, 4)


def win_to_a_tune(pico):
    play(pico, "N spades", "S won", "W diamonds", "W alone", "E all5", "S clubs")
    assert len(set(notes_after(pico, "E won"))) > 2
    expect_score(pico, 1, 10)


def notes_after(pico, entry):
    """Each note's pitch to the nearest 100 Hz, from the edges on the beeper's pin."""
    edges = pico.wiring.beeper_rose_at
    edges.clear()
    pico.press(*entry.split())
    pico.run(_LONGEST_SOUND_MS)
    pitches = [round(1000 / (later - earlier), -2) for earlier, later in itertools.pairwise(edges)]
    notes = [hertz for hertz, cycles in itertools.groupby(pitches) if len(list(cycles)) > 10]
    print(f"  {entry:12}the beeper plays {', '.join(f'{hertz:.0f}' for hertz in notes)} Hz")
    return notes
