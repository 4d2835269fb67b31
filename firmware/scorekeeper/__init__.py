"""The scorekeeper's firmware. It runs on a Pico, and unchanged on the simulator's pins."""

VERSION = "1.2.0"


def const(value: int) -> int:
    """MicroPython's compiler folds this away, with a `_NAME` for it and any code it rules out."""
    return value
