"""Runs a builder's own /extras.py, which hears every event. See docs/building/tinkering.md."""

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from euchre import Event, Game
    from scorekeeper.app import App


class Extras:
    """An error in the builder's code goes to `report`, and stops that code until the next start."""

    def __init__(self, app: "App", report: "Callable[[BaseException], None]") -> None:
        self._app = app
        self._report = report
        self._on_event: Callable[[Event, Game], None] | None = None
        self._stopped = False
        self._events: list[Event] = []
        app.scorer.listeners.append(self._events.append)
        app.about["extras"] = "running"

    def step(self) -> None:
        """Call this after each pass, so that the builder's code never delays a save or a score."""
        try:
            if not self._stopped:
                self._deliver_events()
        except (Exception, SystemExit) as error:
            self._stopped = True
            self._app.about["extras"] = "failed"
            self._report(error)
        if self._events:  # `clear` may allocate, which an idle pass must not
            self._events.clear()

    def _deliver_events(self) -> None:
        if not self._on_event:
            self._on_event = __import__("extras").on_event
        for event in self._events:
            self._on_event(event, self._app.scorer.game)
