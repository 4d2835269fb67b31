"""A phone at a table, as its requests alone."""

import json
import subprocess
import time
from urllib.parse import urlencode, urlsplit

from sixfour.hub.phones.table import add_phone_table
from tests.support.hub import request
from tests.support.tools import need


def new_table(running, name=None):
    return running.call(add_phone_table(running.hub, name))


def printed_link(play, folder):
    """Read the QR code that `sixfour play` draws in the terminal, as a camera would."""
    play.prints("scan this")
    lines = [play.prints("")]
    while 2 * len(lines) < len(lines[0]):
        lines.append(play.prints(""))
    rows = [[cell in dark for cell in line] for line in lines for dark in ("▀█", "▄█")]
    pixels = b"".join(bytes(255 * (not dark) for dark in row for _ in range(4)) * 4 for row in rows)
    picture = folder / "code.pgm"
    picture.write_bytes(b"P5 %d %d 255\n" % (4 * len(rows[0]), 4 * len(rows)) + pixels)
    scan = [need("zbarimg"), "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(scan, capture_output=True, text=True, check=True).stdout.strip()


class Client:
    """What the page would send, from the network unless `local`."""

    def __init__(self, running, table, local=False, by="phone1"):
        self.link = running.site.table_link(table)
        self._site = running.url if local else running.lan_url
        self._path = urlsplit(self.link).path
        self._by = by

    def send(self, page, fields=None):
        return request(self._site, self._path + page, fields)

    def submit(self, page, **fields):
        return self.send(page, urlencode(fields).encode())

    def name(self, applies="next", **names):
        return self.send("api/names", {"names": names, "applies": applies})

    def view(self):
        return self.json("live")

    def prepare(self, entry, life_ms=60_000):
        view = self.view()
        seen = {"log": view["log"], "last": view["last"]}
        return {"entry": entry, "by": self._by, "expires": time.time() * 1000 + life_ms, **seen}

    def fix(self, number, plays):
        (hand,) = (each for each in self.json("hands")["hands"] if each["number"] == number)
        return self.deliver(self.prepare(plays) | {"fix": hand["record"]})

    def deliver(self, press):
        return self.json("press", press)

    def play(self, *entries):
        for entry in entries:
            reply = self.deliver(self.prepare(entry))
            assert reply["refused"] is None, (entry, reply["refused"])
        return reply["view"]

    def json(self, page, fields=None):
        status, text = self.send(page, fields)
        assert status == 200, text
        return json.loads(text)
