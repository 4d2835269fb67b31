"""Installs the firmware on a Pico. See docs/building/flashing.md.

`bundle` compiles the firmware, and `origin` says where it came from. `locate` finds the board, and
`repl` reaches it through mpremote. `install` makes the change in an order that a power cut cannot
spoil, with `layout` and `copies` for the builder's own files. `mount` runs the firmware without
installing it. `micropython` loads an image that `uf2` has read, through the drive that `bootsel`
finds.
"""
