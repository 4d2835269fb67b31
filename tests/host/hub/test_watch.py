import io

import pytest
from rich.console import Console

from euchre import Game, enter
from sixfour.device.replies import LogEnd, Status
from sixfour.history.games.live import SavedGame
from sixfour.hub.screen import draw, summary
from sixfour.hub.state import TableState
from sixfour.hub.view import board_view
from sixfour.sim.table import Table
from tests.host.web.running import Running, Simulator
from tests.support.command import sixfour
from tests.support.pty_device import PtyDevice

NAMES = {"N": "[red]", "E": "<b>x</b>", "S": "Zoë", "W": "O'Neil :smile:"}


def view_after(entries, names=NAMES, gone=None, storage="ok"):
    game = Game()
    for entry in filter(None, entries.split(", ")):
        enter(game, entry)
    status = Status("log", 0, game.snapshot(), storage, 0)
    return board_view(TableState(game, status, gone, SavedGame(names), LogEnd("log", 0)))


def drawn(view):
    console = Console(file=io.StringIO(), width=80)
    console.print(draw(view, most_hands=5))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("entries", "news"),
    [
        ("", "North deals: Hand 1, game to 10"),
        ("rules hands_per_game=8, E won", "East deals: Hand 2 of 8"),
        ("E hearts", "Hearts are trump: East called it"),
        ("E alone", "Trump to come: East goes alone"),
        ("rules two_suit=on, E hearts, E clubs", "Hearts and clubs are trump: East called it"),
        ("rules defend_alone=on, E clubs, E alone, S alone", "alone, and South defends alone"),
        ("rules points_to_win=1, E won", "East and West win: East deals the next game"),
        ("rules points_to_win=1 seats=NS, S won", "North 0, South 1. South wins"),
        ("rules no_trump=on, E no trump", "No trump: East called it"),
        ("rules points_to_win=1 slams=on, E won", "win: A slam, which counts as two games. East"),
        ("rules points_to_win=3 laps=on, E all5, E all5", "win: 1 point carries over. South"),
        ("rules hands_per_game=2, E won, N won", "A tie"),
    ],
)
def test_the_news(entries, news):
    assert news in summary(view_after(entries, names={}))


def test_the_screen_shows_names_as_they_were_typed_and_the_score_large():
    screen = drawn(view_after("N +1, N +1, N +1, N +1, E hearts, E alone"))
    for text in ("[red] (dealer)", "<b>x</b> (alone)", "Zoë", "O'Neil :smile: (out)"):
        assert text in screen
    four = [line[:40].strip("│ ") for line in screen.split("\n") if "█" in line]
    assert four == ["██  ██", "██  ██", "██████", "██", "██"]


def test_trouble_is_shown_and_cannot_drive_the_terminal():
    view = view_after("", gone="lost \x1b[2J it", storage="full")
    assert "No scorekeeper" in drawn(view) and "cannot save" in drawn(view)
    assert "\x1b" not in drawn(view) + summary(view)


@pytest.mark.slow
def test_watch_follows_a_game_into_a_pipe_and_on_a_terminal():
    with (
        Simulator() as sim,
        Running("watch", "--port", sim.port) as piped,
        Running("watch", "--port", sim.port, env={"FORCE_COLOR": "1", "TERM": "xterm"}) as screen,
    ):
        piped.prints("North and South 0, East and West 0")
        sim.press("E hearts", "W all5")
        piped.prints("North and South 0, East and West 2. East deals")
        screen.prints("East.*hearts.*march.*0-2")


@pytest.mark.slow
def test_on_a_real_port_watch_lets_commands_through_and_outlasts_an_unplug(tmp_path):
    table, port = Table(str(tmp_path)), tmp_path / "ttyACM0"
    with Running("watch", "--port", str(port)) as watch:
        watch.prints("No scorekeeper: there is no port")
        for points in (1, 2):
            table.wait(20_000)
            table.press("E", "won")
            device = PtyDevice(table)
            port.symlink_to(device.port)
            watch.prints(f"East and West {points}")
            if points == 1:
                assert sixfour("status", "--port", port).stdout.startswith("NS 0   EW 1")
            port.unlink()
            device.unplug()
            watch.prints("No scorekeeper: lost")
