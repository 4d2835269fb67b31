// Made from carrier.py by `make hardware`. Change that file, not this one.
carrier_size = [88, 64];
carrier_holes = [[4, 60], [4, 4], [84, 60], [84, 4]];
carrier_plugs = [["N", 10, 48], ["E", 10, 32], ["S", 10, 16], ["W", 78, 16.4]];
carrier_usb_x = 47;
carrier_terminal_x = 73;
carrier_piezo = [69.5, 30.6];
