"""What a table's phones show, kept up to date for all of them at once."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from euchre import TIE, EuchreError, Event, Game, apply, entries
from euchre.scoring import lap_points
from sixfour.device.replies import Question, fetch_scoresheet
from sixfour.errors import SixfourError
from sixfour.hub.hosting import Hosting
from sixfour.hub.phones.keys import UNDO_KEY, Key, keys_for
from sixfour.hub.phones.names import shortened
from sixfour.hub.phones.presses import entry_after, is_open_to
from sixfour.hub.running import together
from sixfour.hub.state import TableState
from sixfour.hub.table import Table
from sixfour.hub.view import BoardView, board_view
from sixfour.latest import Latest
from sixfour.seats import SEAT_NAMES
from sixfour.text import english, rules

_OLD_FIRMWARE = "Keep score on the pods. After `sixfour flash`, a phone can keep it too."
_ROUND_OVER = "Round over"
# After a win the winners are the news, unless one of these entries has to be explained.
_TOLD_AFTER_A_WIN = (entries.RULES, entries.RENEGE, entries.FIX, entries.UNDO)


class PhoneView(BoardView, frozen=True):
    """A board with keys. Its names are shortened, and an unnamed seat has its compass point."""

    log: str = ""
    hosting: Hosting | None = None
    named: bool = False
    news: str = ""
    question: str = ""  # about a likely slip. It stays until play moves on
    restart: str = ""  # what New game would do
    keys: tuple[Key, ...] = ()
    no_keys: str | None = None  # why there are none


class PhoneFeed:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._state = table.state
        self._before: Game | None = None  # the game before the newest entry, if both were seen
        self._event: Event | None = None
        self._turn = asyncio.Lock()
        self.view = Latest(self._build_view())

    async def run(self) -> None:
        await together(self._follow(self._table.view), self._follow(self._table.hosting))

    async def refresh(self) -> PhoneView:
        async with self._turn:
            old, new = self._state, self._table.state
            if (old.log, old.last) != (new.log, new.last):
                self._before, self._event = old.game, await self._event_between(old, new)
                await self._find_fixed_hand()
            self._state = new
            self.view.set(self._build_view())
        return self.view.value

    async def _follow(self, source: Latest[Any]) -> None:
        async for _ in source.follow():
            await self.refresh()

    async def _event_between(self, old: TableState, new: TableState) -> Event | None:
        if new.game and new.status.undone:
            return english.undo_event(new.game, new.status.undone)
        if not (old.game and new.game) or (old.log, old.last + 1) != (new.log, new.last):
            return None
        with suppress(SixfourError, EuchreError):  # the score is still shown, without its news
            entry = await entry_after(self._table, old.last) or ""
            if entry == entries.UNDO:  # older firmware does not say what it took back
                return english.undo_event(new.game, None)
            return apply(Game.restore(old.game.snapshot()), entry)
        return None

    async def _find_fixed_hand(self) -> None:
        """A fix's entry has the hand's record. Only the scoresheet knows which hand that is."""
        event = self._event and (self._event.undone or self._event)
        if event and event.kind == entries.FIX:
            with suppress(SixfourError):  # the news then says "a hand"
                sheet, _ = await fetch_scoresheet(self._table.ask)
                event.fixed = sheet.find(event.entry.record)

    def _build_view(self) -> PhoneView:
        table, state, saved = self._table, self._state, self._state.saved
        names, next_names = shortened(saved.names), shortened(saved.next_names)
        short = replace(saved, names=names, next_names=next_names, hands=[], unsure=[])
        board = board_view(replace(state, saved=short), table.label, brief=True)
        hosting, game = table.hosting.value, state.game
        view = PhoneView(**asdict(board), log=state.log, hosting=hosting)
        if not (game and board.game):
            return view
        shown = board.game
        if hosting and hosting.closed and not game.winner:  # nobody is to deal another hand
            shown = replace(shown, headline=_ROUND_OVER, progress=_ROUND_OVER)
        has_wins = any([*saved.wins.values(), *game.games_won.values()])
        no_keys = _OLD_FIRMWARE if table.has_first_firmware else None
        return replace(
            view,
            game=shown,
            players=SEAT_NAMES | board.players,
            names=SEAT_NAMES | board.names,
            named=bool(board.names),
            won=board.won if has_wins else {},
            news=self._news(game, board.game.detail + ".", board.players),
            question=_question(state.status.question, board.players),
            restart=_restart_would(game, bool(board.players)),
            keys=() if no_keys else self._keys(game),
            no_keys=no_keys,
        )

    def _keys(self, game: Game) -> tuple[Key, ...]:
        keys = keys_for(game.snapshot(), self._table.can_fix)
        keys += (UNDO_KEY,) if self._state.status.undo_steps else ()
        return tuple(key for key in keys if is_open_to(self._table, key.kind))

    def _news(self, game: Game, detail: str, players: Mapping[str, str]) -> str:
        told = self._describe_event(game, players)
        if not game.winner:
            return told or (detail if game.maker else "")
        return (
            f"{told} {detail}" if self._event and self._event.kind in _TOLD_AFTER_A_WIN else detail
        )

    def _describe_event(self, game: Game, players: Mapping[str, str]) -> str:
        """The headline says what comes next, so this says only what happened."""
        if not (self._event and self._before):
            return ""
        if self._event.kind == entries.UNDO:
            return english.taken_back(self._event, game, players)
        if self._event.kind == entries.RULES:
            effects = rules.consequences(self._before, game.rules, players)
            return " ".join(effects) or "The house rules have changed."
        return english.what_happened(self._event, game, players)


def _question(asked: Question | None, names: Mapping[str, str]) -> str:
    return english.question(asked.about, asked.seat, asked.trump, names) if asked else ""


def _restart_would(game: Game, named: bool) -> str:
    if game.winner:
        lap = 0 if game.winner == TIE else lap_points(game.rules, game.scores[game.winner])
        loses = f" This key drops the {english.plural(lap, 'point')} carried over." if lap else ""
        return f"The next call starts one by itself.{loses}"
    if any(game.scores.values()):
        return "The score goes back to 0. Undo brings it back."
    if any(game.games_won.values()) and not named:  # a named player's come from the history
        return "At 0-0, this clears the games won. Undo brings them back."
    return "Nobody has scored yet."
