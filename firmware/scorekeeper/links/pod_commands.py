"""The requests that need pods or a board. See docs/programming/protocol.md."""

from scorekeeper import const
from scorekeeper.links.commands import GameCommands
from scorekeeper.links.protocol import Request
from scorekeeper.pods import glyphs, messages, words
from scorekeeper.pods.panel import Panel
from scorekeeper.storage import crashlog

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.links.protocol import Commands, Fields

_MOST_SCREENS = const(6)


class PodCommands(GameCommands):
    def __init__(self, panel: Panel, folder: str, about: "Fields") -> None:
        super().__init__(panel.scorer, about)
        self._panel = panel
        self._folder = folder

    def by_name(self) -> "Commands":
        commands = super().by_name()
        commands.update({"show": self._show, "crash": self._crash, "selftest": self._selftest})
        return commands

    def _key(self, seat: str, key: str, hold: bool, finger: bool) -> str | None:
        return self._panel.press(seat, key, hold, finger)

    def _show(self, request: Request) -> "Fields":
        notices = [(pod, _notice(request, pod.seats)) for pod in self._panel.pods]
        if request.once():
            for pod, screens in notices:
                if pod.dialog:
                    continue
                if screens:
                    pod.ask(messages.NOTICE, screens + [words.GAME])
                else:
                    pod.stop_asking()
        return {}

    def _crash(self, request: Request) -> "Fields":
        report = crashlog.load(self._folder)
        if request.flag("clear"):
            crashlog.clear(self._folder)
        return {"crash": report}

    def _selftest(self, request: Request) -> "Fields":
        start, stop = request.flag("start"), request.flag("stop")
        acts = (start or stop) and request.once()
        if acts and start:
            self._panel.start_selftest()
        test = self._panel.selftest
        if not test:
            return {"state": "idle", "asking": None, "faults": []}
        if acts and stop:
            test.stop()
        return test.report()


def _notice(request: Request, seats: str) -> list[str]:
    """A pod that speaks for a side shows the far partner's screens after its own."""
    screens = _screens(request.text(seats[0]))
    for partner in seats[1:]:
        theirs = _screens(request.text(partner))
        if theirs and theirs != screens:
            screens += [words.PARTNER] + theirs
    return screens


def _screens(text: str) -> list[str]:
    screens = text.split("|") if text else []
    if len(screens) > _MOST_SCREENS or not all(glyphs.can_draw(screen) for screen in screens):
        raise ValueError(
            f"a pod shows up to {_MOST_SCREENS} screens, each up to 8 of '{glyphs.CHARACTERS}'"
        )
    return screens
