"""Simulated pins, parts, clock and serial port, under the unchanged firmware.

`parts`, `board`, `circuit`, `table` and `script` also run on MicroPython.
"""
