"""The hub's links to devices, over USB, a socket or Wi-Fi."""
