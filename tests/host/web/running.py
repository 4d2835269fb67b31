"""Commands that run until stopped, and a browser to look at their pages."""

import json
import os
import queue
import re
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager

from tests.support.command import SIXFOUR
from tests.support.hub import PATIENCE_S, eventually
from tests.support.tools import need

__all__ = ["PATIENCE_S", "Running", "Simulator", "chromium", "eventually"]

TV = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


class Running:
    """`sixfour` with these arguments. When stopped, it must end cleanly and without complaint."""

    def __init__(self, *arguments, home=None, env=None):
        env = {**os.environ, **({"SIXFOUR_HOME": str(home)} if home else {}), **(env or {})}
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*SIXFOUR, *arguments],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env={**env, "PYTHONIOENCODING": "utf-8"},
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def prints(self, pattern):
        """Wait for a line like this. Returns the pattern's first group, or else the line."""
        while (line := self._lines.get(timeout=PATIENCE_S)) is not None:
            if found := re.search(pattern, line):
                return found[1] if found.groups() else line
        self._errors.seek(0)
        raise AssertionError(f"it ended without printing {pattern}: {self._errors.read()}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            status = self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
        with self._errors:
            self._errors.seek(0)
            complaints = self._errors.read()
        assert (status, complaints) == (0, ""), f"exit status {status}: {complaints}"

    def _read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self._lines.put(line.rstrip("\n"))
        self._lines.put(None)


class Simulator(Running):
    def __init__(self, *arguments, **options):
        super().__init__("sim", "--web-port", "0", *(arguments or ["--no-browser"]), **options)
        self.url = self.prints(r"Virtual table: +(\S+)")
        self.port = self.prints(r"Serial port: +(\S+)")
        self.flash = self.prints(r"Flash: +(.+)")

    def connect(self):
        host, number = self.port.removeprefix("socket://").split(":")
        return socket.create_connection((host, int(number)), PATIENCE_S)

    def ask(self, cmd, **fields):
        with self.connect() as client, client.makefile("rb") as replies:
            client.sendall(json.dumps({"cmd": cmd, **fields}).encode() + b"\n")
            reply = json.loads(replies.readline())
        assert "error" not in reply, reply
        return reply

    def press(self, *presses):
        """Each is a seat and a key: "E hearts"."""
        for press in presses:
            seat, key = press.split()
            assert self.ask("press", seat=seat, key=key)["refused"] is None, press


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    program = need("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as it:
        yield it
