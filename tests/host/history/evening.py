"""A scripted evening. Each comment gives the dealer, the maker's seat, and the score NS-EW."""

import csv
import io
from pathlib import Path

from sixfour.history import Syncer, name_tonight

SAMPLES = Path(__file__).with_name("samples")  # each made by its release, and never made again
PAPER_GAMES = SAMPLES / "paper-games.csv"
FIRST_TABLE = {"N": "Ann", "E": "Bob", "S": "Cy", "W": "Zoë"}
FIRST_GAME = [
    "E hearts, E won",  # N, first, 0-1
    "E spades, W all5",  # E, dealer, 0-3
    "N clubs, E won",  # S, second, 0-5
    "pass",  # W
    "S diamonds, S alone, S all5",  # N, second, 4-5
    "N won",  # E, nobody, 5-5
    "W hearts, W all5, undo, N won",  # S, first, 7-5
    "S spades, S alone, S won",  # W, third, 8-5
    "N hearts, E renege",  # N, dealer, 10-5
]
SECOND_TABLE = {"E": "Cy", "S": "Bob"}
LATER_GAMES = [
    "N clubs, N alone, N all5",  # E, third, 4-0
    "W alone, W all5",  # S, first but with no trump, 4-4
    "E diamonds, E alone, N won",  # W, second, 6-4
    "S hearts, S all5",  # N, second, 8-4
    "S hearts, N all5",  # E, first, 10-4
    "W spades, W won, new",  # S, first, 0-1 and abandoned
    "N clubs, N won, undo, undo",
]


def play_evening(db, desk):
    """The host sees the first game live, and the rest afterwards."""
    syncer = Syncer(db)
    log = syncer.sync(desk).log
    for names, hands in ((FIRST_TABLE, FIRST_GAME), (SECOND_TABLE, LATER_GAMES)):
        name_tonight(db, log, names)
        for hand in hands:
            desk.enter(hand)
            syncer.sync(desk, watching=hands is FIRST_GAME)


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
