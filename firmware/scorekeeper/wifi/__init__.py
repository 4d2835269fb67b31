"""The link to the hub, on a board with a radio that has been set up. See docs/building/wifi.md."""
