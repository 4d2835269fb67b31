"""The virtual table's routes. The page sends key moves, and is sent what the chips show."""

import msgspec
from aiohttp import web

from scorekeeper.pods.keys import HOLD_MS
from scorekeeper.wiring import KEYS, LEDS, SECOND_JOBS
from sixfour.errors import UserError
from sixfour.hub.view import BoardView
from sixfour.latest import Latest
from sixfour.sim.fingers import Move
from sixfour.sim.parts import max7219
from sixfour.sim.realtime import RealTime
from sixfour.sim.table import read_digits
from sixfour.web.access import Access
from sixfour.web.pages import json_reply, read_json
from sixfour.web.site import Site
from sixfour.web.streams import stream
from sixfour.web.table.menu_words import Question, open_questions
from sixfour.web.table.narrator import Narrator, News


class Action(msgspec.Struct):
    """The power switch, or one key."""

    power: bool | None = None
    seat: str = ""
    key: str = ""
    move: Move | None = None


class Face(msgspec.Struct, frozen=True):
    digits: list[int]
    text: str
    leds: list[int]
    brightness: int | None  # None while the display is off
    down: list[str]


class TableView(msgspec.Struct, frozen=True):
    power: bool
    pods: dict[str, Face]
    hertz: int  # of the beeper's note, or 0
    no_trump: bool  # the suits have a second job
    news: tuple[News, ...]
    advice: str
    questions: list[Question]
    board: BoardView


def install(site: Site, live: RealTime) -> None:
    board, circuit = site.overview.chosen, live.table.circuit
    narrator = Narrator(live.table, live.fingers, lambda: board.value.names)
    view = Latest(_look(live, narrator, board.value))
    live.on_pass = lambda: view.set(_look(live, narrator, board.value))

    async def wiring(request: web.Request) -> web.Response:
        pods = [
            {"seats": pod["seats"], "has_leds": not isinstance(display, max7219.Chip)}
            for pod, display in zip(circuit.layout["pod"], circuit.displays.values(), strict=True)
        ]
        parts = {"pods": pods, "has_beeper": "beeper" in circuit.layout}
        return json_reply(
            parts | {"keys": KEYS, "leds": LEDS, "held": SECOND_JOBS, "hold_ms": HOLD_MS}
        )

    async def table(request: web.Request) -> web.StreamResponse:
        held: set[tuple[str, str]] = set()

        async def act(text: str) -> None:
            action = read_json(text, Action)
            if action.power is not None:
                live.set_power(action.power)
            elif action.seat in circuit.seats and action.key in KEYS and action.move:
                (held.add if action.move is Move.DOWN else held.discard)((action.seat, action.key))
                live.move_key(action.seat, action.key, action.move)
            else:
                raise UserError("expected power, or seat, key and move")

        try:
            return await stream(request, view, act)
        finally:
            for seat, key in held:
                live.move_key(seat, key, Move.CANCEL)

    site.page("/", "table/page.html", Access.LOCAL)
    site.get("/api/wiring", wiring, Access.LOCAL)
    site.get("/api/table", table, Access.LOCAL)


def _look(live: RealTime, narrator: Narrator, board: BoardView) -> TableView:
    narrator.look()
    app = live.table.app
    return TableView(
        power=bool(app),
        pods={seat: _face(live, seat) for seat in live.table.seats},
        hertz=live.table.circuit.piezo.hertz,
        no_trump=bool(app and app.scorer.game.rules.no_trump),
        news=narrator.news,
        advice=(app and live.caption) or narrator.advice(),
        questions=open_questions(app.panel, narrator.names()) if app else [],
        board=board,
    )


def _face(live: RealTime, seat: str) -> Face:
    display = live.table.displays[seat]
    digits = display.digits()
    down = [key for key in KEYS if (seat, key) in live.fingers.down]
    return Face(digits, read_digits(digits), display.leds(), display.brightness, down)
