import sys
import time
from contextlib import nullcontext

import pytest

from sixfour import cli
from sixfour.cli.history import common
from sixfour.cli.history import names as commands
from sixfour.history import Database, Syncer
from tests.host.history.desk import Clock, Desk


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def db(clock):
    with Database(clock=clock) as opened:
        yield opened


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "flash")


@pytest.fixture
def sync(db, desk):
    """Makes any entries it is given, then syncs."""
    syncer = Syncer(db)

    def enter_and_sync(entries="", **options):
        desk.enter(entries)
        return syncer.sync(desk, **options)

    return enter_and_sync


@pytest.fixture
def desk_on_the_port(desk, monkeypatch):
    monkeypatch.setattr(commands, "connect", lambda port, table: nullcontext(desk))
    monkeypatch.setattr(common, "reach", lambda port: lambda log, device: nullcontext(desk))


@pytest.fixture
def move_to(monkeypatch):
    """Sets this computer's time zone."""

    def set_zone(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield set_zone
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def run(desk_on_the_port, monkeypatch, capsysbinary):
    """The command in this process, with `desk` on its port. Gives all that it printed."""
    monkeypatch.setenv("COLUMNS", "120")

    def run_command(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["sixfour", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        printed = b"".join(capsysbinary.readouterr()).decode()
        assert stop.value.code == status, printed
        return printed

    return run_command
