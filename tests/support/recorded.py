"""Compares what commands print with a transcript that is committed beside the test.

`RECORD=1 pytest ...` writes the transcripts afresh. Read the diff before you commit it.
"""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from sixfour import cli


class Transcript:
    """Runs `sixfour` in this process, and keeps each command line with all that it printed."""

    def __init__(self, file: Path, monkeypatch, capsysbinary):
        self._file, self._monkeypatch, self._capture = file, monkeypatch, capsysbinary
        self._text = ""
        self._masks = []
        monkeypatch.setenv("COLUMNS", "100")

    def mask(self, pattern, shown_as):
        """Hides what differs from run to run, such as a port's number."""
        self._masks.append((pattern, shown_as))

    def run(self, *arguments):
        """Returns what the command printed. An exit status other than 0 is recorded too."""
        words = ["sixfour", *map(str, arguments)]
        self._monkeypatch.setattr(sys, "argv", words)
        self._capture.readouterr()
        with pytest.raises(SystemExit) as stop:
            cli.main()
        printed = b"".join(self._capture.readouterr()).decode()
        status = f"[exit status {stop.value.code}]\n" if stop.value.code else ""
        self._text += f"$ {shlex.join(words)}\n{printed}{status}\n"
        return printed

    def check(self):
        text = self._text
        for pattern, shown_as in self._masks:
            text = re.sub(pattern, shown_as, text)
        text = "\n".join(line.rstrip() for line in text.splitlines()).rstrip() + "\n"
        if os.environ.get("RECORD"):
            self._file.parent.mkdir(exist_ok=True)
            self._file.write_text(text, encoding="utf-8")
        assert text == self._file.read_text(encoding="utf-8"), "if this is right, use RECORD=1"
