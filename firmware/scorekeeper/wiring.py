"""What every layout has in common: the order of keys and lights, the levels and the sounds."""

# The GPIO numbers of each seat's (STB, CLK, DIO), on a device with no layout. Each seat has its own
# three, so that one bad cable cannot stop the others, and each three lie beside a ground pin.
POD_PINS = {
    "N": (2, 3, 4),
    "E": (6, 7, 8),
    "S": (10, 11, 12),
    "W": (18, 19, 20),
}

# Left to right, as the player sees them.
KEYS = ("spades", "hearts", "diamonds", "clubs", "alone", "won", "all5", "undo")
LEDS = ("spades", "hearts", "diamonds", "clubs", "alone", "our call", "your lead", "your deal")

# What a keypad reports in place of its keys, when it cannot read them.
NOISE = -1
UNPLUGGED = -2

# What a key does when it is held.
SECOND_JOBS = {"alone": "all passed", "all5": "my deal", "undo": "menu"}

# A display's levels. Level 3 on four TM1638s would draw more than the Pico's 3V3 pin gives.
MAX_BRIGHTNESS = 2
DEFAULT_BRIGHTNESS = MAX_BRIGHTNESS
DARK = -1  # the level of a display that is off

# The beeper's sounds.
ENTRY, QUESTION, WIN = 0, 1, 2
