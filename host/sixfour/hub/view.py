"""What a scoreboard shows, in words that the pages and the terminal share."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from euchre import TIE, Game
from sixfour.history.games.live import SavedGame
from sixfour.hub.state import TableState
from sixfour.seats import SEAT_NAMES
from sixfour.tables import Kind
from sixfour.text import english
from sixfour.text.hands import HandLine, hand_line
from sixfour.text.rules import rule_labels

_NOT_SAVING = "The scorekeeper cannot save: a power cut would lose the latest entries"
_DISK_NOT_SAVING = "The computer cannot save this game. Make room on its disk before you stop it"


class TableLabel(msgspec.Struct, frozen=True):
    id: str
    name: str
    kind: Kind


class GameView(msgspec.Struct, frozen=True):
    scores: dict[str, int]
    games_won: dict[str, int]
    seats: list[str]
    sides: list[str]
    dealer: str
    leader: str
    trump: str | None
    second_trump: str | None
    maker: str | None
    alone: bool
    lone_defender: str | None
    winner: str | None
    hands_played: int
    sitting_out: list[str]
    roles: dict[str, list[str]]
    headline: str
    detail: str
    progress: str
    house_rules: list[str]


class BoardView(msgspec.Struct, frozen=True):
    gone: str | None
    table: TableLabel | None = None
    last: int = 0
    warning: str | None = None
    players: dict[str, str] = {}  # who plays, or played, the game on show
    names: dict[str, str] = {}  # who sits there now: after a win, the next game's players
    next_game: str | None = None  # who will play it, if others will
    won: dict[str, str] = {}  # each side's games, in words
    unsure: list[int] = []  # games of which the history asks who played
    game: GameView | None = None
    hands: list[HandLine] = []
    has_others: bool = False  # whether a page that shows the only table should now show all


def board_view(
    state: TableState, table: TableLabel | None = None, brief: bool = False
) -> BoardView:
    """`brief` shortens the words on games won, to fit a phone."""
    game, saved, warning = state.game, state.saved, state.history_warning
    if not state.can_save:
        warning = _DISK_NOT_SAVING if table and table.kind is Kind.PHONE else _NOT_SAVING
    if not game:
        return BoardView(state.gone, table, warning=warning)
    if state.copied.log != state.log:
        saved = SavedGame()
    elif saved.finished and not (game.winner or game.hands_played):
        # The next game has begun, and the history is a moment behind.
        wins = saved.wins if saved.names == saved.next_names else {}
        saved = replace(saved, names=saved.next_names, wins=wins, hands=[])
    seated = saved.next_names if game.winner else saved.names
    return BoardView(
        gone=state.gone,
        table=table,
        last=state.last,
        warning=warning,
        players=saved.names,
        names=seated,
        next_game=_next_game(game, saved),
        won={side: _games_won(game, side, saved, brief) for side in game.sides},
        unsure=saved.unsure,
        game=game_view(game, saved.names, seated),
        hands=[hand_line(hand) for hand in saved.hands],
    )


def game_view(game: Game, players: dict[str, str], seated: dict[str, str]) -> GameView:
    """`players` played this game, and `seated` will deal the next hand."""
    headline, detail = _headline_and_detail(game, players, english.player(game.dealer, seated))
    roles = {seat: _roles(game, seat) for seat in game.rules.seats}
    if players.get(game.dealer) != seated.get(game.dealer):
        roles[game.dealer].remove("dealer")
    words = {
        "seats": list(game.rules.seats),
        "sides": list(game.sides),
        "leader": game.leader(),
        "sitting_out": game.sitting_out(),
        "roles": roles,
        "headline": headline,
        "detail": detail,
        "progress": "Game over" if game.winner else english.progress(game),
        "house_rules": rule_labels(game.rules),
    }
    return msgspec.convert(game.as_dict() | words, GameView)


def _next_game(game: Game, saved: SavedGame) -> str | None:
    playing, coming = SEAT_NAMES | saved.names, SEAT_NAMES | saved.next_names
    if not saved.next_names or all(playing[seat] == coming[seat] for seat in game.rules.seats):
        return None
    return f"Next game: {english.matchup(coming, game.rules.seats)}"


def _games_won(game: Game, side: str, saved: SavedGame, brief: bool) -> str:
    """A named player's games come from the history. The device can count only by seat."""
    wins = {saved.names[seat]: saved.wins.get(seat, 0) for seat in side if seat in saved.names}
    counts = set(wins.values()) or {game.games_won[side]}
    if len(counts) == 1:
        return f"{english.plural(counts.pop(), 'game')} won"
    if brief:  # in the order of the names above it
        return f"{' and '.join(map(str, wins.values()))} games won"
    return "Games won: " + ", ".join(f"{name} {count}" for name, count in wins.items())


def _roles(game: Game, seat: str) -> list[str]:
    alone = seat == game.lone_defender or (game.alone and seat == game.maker)
    roles = {
        "maker": seat == game.maker and not alone,
        "alone": alone,
        "out": seat in game.sitting_out(),
        "dealer": seat == game.dealer,
    }
    return [role for role, has in roles.items() if has]


def _headline_and_detail(game: Game, names: Mapping[str, str], dealer: str) -> tuple[str, str]:
    deals = f"{dealer} deals"
    if game.winner == TIE:
        return "A tie", f"{deals} the next game"
    if game.winner:
        detail = ". ".join([*english.spoils(game), f"{deals} the next game"])
        return f"{english.side(game.winner, names)} win{'s' * (len(game.winner) == 1)}", detail
    if not game.maker:
        return deals, english.progress(game)
    return english.trump(game), english.caller(game, names)
