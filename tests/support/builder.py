"""Someone at the table during a self-test, who does what the pods show."""

from scorekeeper.wiring import KEYS


class Builder:
    def __init__(self, table, clockwise=None, dead=()):
        self._table = table
        self._clockwise = clockwise or table.seats
        self._dead = dead

    def act(self):
        table = self._table
        for place, seat in enumerate(self._clockwise):
            text = table.shows(seat).strip()
            if text == "LEFt Pod":
                return table.press(self._clockwise[(place + 1) % len(self._clockwise)], "clubs")
            if text.startswith("PrESS"):
                index = int(text[-1]) - 1
                is_stuck = table.keypads[seat].switches >> index & 1
                if (seat, KEYS[index]) not in self._dead and not is_stuck:
                    return table.press(seat, KEYS[index])
        return table.wait(1600)
