"""The ids of what a pod can say or ask. `words` spells them in seven segments.

A refusal's id is its reason, and the id of one of the scorer's questions is what it is about.
"""

# Said for a moment.
GREETING = "greeting"
ENTRY = "entry"  # what has just been entered
MEANT_ALONE = "meant alone?"  # "all passed" may have been a slow tap of ALONE
MEANT_ALL_FIVE = "meant all five?"  # "my deal" may have been a slow tap of ALL 5
CLOSED = "closed"  # a menu or a fix is over, and its keys are off for a moment
NOT_A_MENU_KEY = "not a menu key"
NO_CHANGE = "no change"  # a fix has ended with the hand as it was
HAND_OUT = "hand out"  # the job of a held ALONE, at the start of a fix
NO_POD = "no pod"  # a player who has joined has no pod of their own
SETTING = "setting"  # the brightness or the sound, as it now is

# Said for the rest of the firmware.
BATTERY_LOW = "battery low"
FILE_BAD = "file bad"
FLASH_FULL = "flash full"
FLASH_FAULT = "flash fault"
USB = "usb"
RADIO_STARTING = "radio starting"
RADIO_OFF = "radio off"
HUB_LINKED = "hub linked"
HUB_LOST = "hub lost"

# Asked until answered. Each of the menu's lists has an id too, in `menu_words`.
NOTICE = "notice"  # a host's own words
SELFTEST = "selftest"
FIX = "fix"  # the hand that is being entered again
