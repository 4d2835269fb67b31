"""Gives a table a fresh game under the night's rules, whichever firmware it runs."""

from euchre import SEATS, Game, Rules
from euchre.presets import changes_between
from euchre.rules import read_changes, write_changes
from sixfour.device.requests import Unsupported
from sixfour.hub.table import Table

_MENU_RESTART = (("undo", True), ("hearts", False), ("won", False))


async def start_game(table: Table, game: Game, rules: Rules, last: int) -> int | None:
    """The record after which its game begins, or None if a key has been pressed since `last`."""
    try:
        if game.rules.seats != rules.seats:
            await table.ask("rules", set=f"seats={rules.seats}")
            return None
        reply = await table.ask(
            "new_game", rules=str(rules), dealer=SEATS[0], last=last, final=True
        )
        return None if reply["refused"] else int(reply["last"])
    except Unsupported:
        return await _start_on_first_firmware(table, game, rules, last)


async def set_rules(table: Table, game: Game, rules: Rules) -> None:
    """Leaves out a rule that the table's firmware does not have. Its result is then flagged."""
    known = (await table.ask("rules"))["rules"]
    changes = read_changes(changes_between(game.rules, rules))
    if text := write_changes({name: value for name, value in changes.items() if name in known}):
        await table.ask("rules", set=text)


async def _start_on_first_firmware(table: Table, game: Game, rules: Rules, last: int) -> int:
    """It has no `new_game`, but its menu can restart a game."""
    if game.winner or game.in_progress() or game.hands_played:
        for key, hold in _MENU_RESTART:
            last = int((await table.ask("press", seat=SEATS[0], key=key, hold=hold))["last"])
    await set_rules(table, game, rules)
    return last
