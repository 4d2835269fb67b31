"""A night as it stands: what follows from its facts, with names and results from the history."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date

import msgspec

from euchre import SEATS, Rules
from sixfour.errors import UserError
from sixfour.history import Database
from sixfour.history.results import Player
from sixfour.inputs.dates import evening_of
from sixfour.inputs.names import clean_name, name_key
from sixfour.party import facts
from sixfour.party.charts import ChartSpec, Round
from sixfour.party.charts.chart import Pair
from sixfour.party.facts import Fact, Settings
from sixfour.party.sheet import Sheet
from sixfour.party.teams import Teams

IDLE_S = 6 * 3600  # after which a night that nobody ended lets go of its tables
_NOT_THE_ORGANISERS = (
    facts.Equipped, facts.GameStarted, facts.GameLinked, facts.UnclaimedGameFound,
    facts.TimeExpired, facts.Flagged, facts.Identified, facts.Unscored, facts.Migrated,
)  # fmt: skip

# A change to the history, made when the night is saved. The night records a fact that it returns.
HistoryEdit = Callable[[Database], Fact | None]


@dataclass
class StartedRound:
    number: int
    seating: Round
    first_seating: Round  # before any swap
    rules: Rules
    time: float
    ends: int | None  # by the clock
    sheets: list[Sheet]
    team_of: dict[int, Pair]  # by player, if partners are fixed
    pays_byes_at_once: bool  # as format 1 did, whose standings stand
    unpaid_byes: set[int] = field(default_factory=set)  # of those who gave up a seat to go home

    def waiting_for(self) -> list[int]:
        return [sheet.table for sheet in self.sheets if not sheet.result]

    def reseat(self, seating: Round) -> None:
        self.seating = seating
        for sheet, four in zip(self.sheets, seating.tables, strict=True):
            sheet.players = four


class Night:
    def __init__(self, id: str, now: float) -> None:
        self.id = id
        self.now = now
        self.opening = facts.Opened(facts.FORMAT, "", now)
        self.name = ""
        self.day = date.min  # the evening of its first round, or until then of its making
        self.settings = Settings()
        self.is_ended = self.is_discarded = False
        self.attended = 0.0  # when the organiser last did something

        self.people: dict[int, str] = {}  # the uid of each player's person
        self.players: dict[int, Player] = {}  # those people, as the history knows them now
        self.present: list[int] = []
        self.teams = Teams()
        self.penalties: dict[int, int] = {}

        self.rounds: list[StartedRound] = []
        self.unscored: set[tuple[int, int]] = set()  # by round and table
        self.planned: tuple[Round, ...] = ()  # as it is stored
        self.coming: tuple[Round, ...] = ()  # the rounds to come, as far as they are known
        self.swaps: list[facts.Swapped] = []  # in the next round
        self.earlier_plans: list[tuple[ChartSpec, tuple[Round, ...]]] = []  # since this round began
        self.printed_cards: dict[int, list[Round]] = {}  # the chart on each player's card
        self.printed_for: str | None = None  # the address in the QR codes
        self.equipment: dict[int, facts.Equipped] = {}

        self.last_note = self.checksum = 0  # of what is stored
        self.unsaved: list[Fact | HistoryEdit] = []

    @property
    def current(self) -> StartedRound | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def is_over(self) -> bool:
        played_out = len(self.rounds) >= self.settings.rounds and not self.rounds[-1].waiting_for()
        return self.is_ended or played_out

    @property
    def is_idle(self) -> bool:
        return self.is_idle_at(self.now)

    @property
    def heading(self) -> str:
        if self.is_over:
            return "Final standings"
        if not self.current:
            return "Before round 1"
        done = "" if self.current.waiting_for() else " is over"
        return f"Round {self.current.number} of {self.settings.rounds}{done}"

    @property
    def last_used(self) -> float:
        return max(self.opening.time, self.current.time if self.current else 0)

    @property
    def next_round(self) -> Round | None:
        return self.coming[0] if self.coming and not self.is_ended else None

    @property
    def table_count(self) -> int:
        """In this round or the next, whichever has more."""
        return max(len(self.present) // 4, len(self.current.sheets) if self.current else 0)

    def for_next_pass(self, now: float) -> "Night":
        """A copy whose sheets and equipment can change while pages go on reading this night."""
        night = copy(self)
        night.now, night.unsaved = now, []
        night.players, night.equipment = dict(self.players), dict(self.equipment)
        night.rounds = [
            replace(each, sheets=[*map(msgspec.structs.replace, each.sheets)])
            for each in self.rounds
        ]
        return night

    def is_idle_at(self, now: float) -> bool:
        return abs(now - self.attended) > IDLE_S  # the clock may have been put back

    def chart(self) -> list[Round]:
        return [each.seating for each in self.rounds] + list(() if self.is_ended else self.coming)

    def chart_spec(self) -> ChartSpec:
        """What the rounds to come have to seat."""
        settings = self.settings
        teams = tuple(self.teams.playing.values()) if settings.fixed_partners else None
        players = set(self.present if teams is None else (one for two in teams for one in two))
        return ChartSpec(
            players=tuple(sorted(players)),
            rounds=settings.rounds - len(self.rounds),
            seed=settings.seed,
            played=tuple(each.seating for each in self.rounds),
            kept={player: table for player, table in settings.kept.items() if player in players},
            apart=tuple(two for two in settings.apart if players.issuperset(two)),
            teams=teams,
        )

    def singles(self) -> list[int]:
        """Those who wait for a partner, when partners are fixed."""
        playing = set(self.chart_spec().players)
        return [player for player in self.present if player not in playing]

    def sheets(self) -> Iterator[Sheet]:
        return (sheet for each in self.rounds for sheet in each.sheets)

    def scorekeeper_of(self, table: int) -> str | None:
        return self.equipment[table].scorekeeper if table in self.equipment else None

    def name_of(self, player: int) -> str:
        """A seat whose player is not known yet has no name."""
        return self.players[player].name if player else ""

    def seated_at(self, sheet: Sheet) -> dict[str, str]:
        """Names by seat."""
        return dict(zip(SEATS, map(self.name_of, sheet.players), strict=True))

    def find_sheet(self, table: int, round: int | None = None) -> Sheet:
        if not self.rounds:
            raise UserError(f"no round of {self.name} has started yet")
        number = len(self.rounds) if round is None else round
        if not 1 <= number <= len(self.rounds):
            raise UserError(f"round {number} has not started; this is round {len(self.rounds)}")
        sheets = self.rounds[number - 1].sheets
        if not 1 <= table <= len(sheets):
            raise UserError(f"round {number} has no table {table}; its last is {len(sheets)}")
        return sheets[table - 1]

    def player_named(self, typed: str) -> int | None:
        """After a merge two players can have one name, so one who is present comes first."""
        key = name_key(clean_name(typed))
        roster = (*self.present, *self.people)
        return next((player for player in roster if name_key(self.name_of(player)) == key), None)

    def player_for(self, person: int | None) -> int | None:
        """The player who has that lasting id in the history."""
        roster = (*self.present, *self.players)
        return next((player for player in roster if self.players[player].id == person), None)

    def find_player(self, typed: str, among: tuple[int, ...] = ()) -> int:
        """By the whole name, or by a first or last name that only one has, or one `among` these."""
        name = clean_name(typed)
        key = name_key(name)
        keys = {
            each: name_key(self.name_of(each)) for each in (*among, *self.present, *self.people)
        }
        if whole := next((each for each in keys if keys[each] == key), None):
            return whole
        found = [each for each in keys if key in keys[each].split()]
        found = [each for each in found if each in among] or found
        if len(found) > 1:
            raise UserError(f"'{name}' could be {' or '.join(map(self.name_of, found[:6]))}")
        if not found:
            raise UserError(f"there is no '{name}' at {self.name}")
        return found[0]

    def record(self, fact: Fact) -> None:
        self.apply(fact, self.now)
        self.unsaved.append(fact)

    def edit_history(self, edit: HistoryEdit) -> None:
        """The edit is made in the transaction that saves the night's facts."""
        self.unsaved.append(edit)

    def apply(self, fact: Fact, time: float) -> None:
        if not isinstance(fact, _NOT_THE_ORGANISERS):
            self.attended = time
        match fact:
            case facts.AtTable():
                self.rounds[fact.round - 1].sheets[fact.table - 1].apply(fact)
            case facts.Opened():
                self.opening, self.name = fact, fact.name
                self.day = date.fromisoformat(fact.day or evening_of(fact.time))
            case facts.Retitled():
                self.name = fact.name
            case facts.Joined() | facts.Left() | facts.Chosen():
                self._change_players_or_settings(fact)
            case facts.Identified():
                self.people[fact.player] = fact.person
            case facts.Penalised():
                self.penalties[fact.player] = fact.points
            case facts.Planned():
                self.planned = fact.rounds
            case facts.Swapped():
                self.swaps.append(fact)
                self.earlier_plans = []
            case facts.Started():
                self._start(fact, time)
            case facts.Unstarted():
                self.planned = (self.rounds.pop().seating, *self.planned)
                self.swaps, self.earlier_plans = [], []
            case facts.Reseated():
                self.rounds[-1].reseat(fact.seating)
                self.earlier_plans = []
            case facts.Timed():
                self.rounds[-1].ends = fact.ends
            case facts.Equipped():
                self.equipment[fact.table] = fact
            case facts.CodesPrinted():
                self.printed_for = fact.address
            case facts.CardsPrinted():
                chart = [*(each.seating for each in self.rounds), *self.planned]
                self.printed_cards |= dict.fromkeys(fact.players, chart)
            case facts.Ended():
                self.is_ended = fact.ended
                if not fact.ended:
                    self.unscored = set()
            case facts.Unscored():
                self.unscored.add((fact.round, fact.table))
            case facts.Migrated() if fact.day and self.rounds:
                self.day = date.fromisoformat(fact.day)
            case facts.Discarded():
                self.is_discarded = True

    def _change_players_or_settings(self, fact: facts.Joined | facts.Left | facts.Chosen) -> None:
        if self.planned:
            self.earlier_plans.append((self.chart_spec(), self.planned))
        current = self.current
        match fact:
            case facts.Chosen():
                self.settings = fact.settings
            case facts.Joined():
                self.people.setdefault(fact.player, "")
                self.present.append(fact.player)
                if current:
                    current.unpaid_byes.discard(fact.player)
            case facts.Left():
                self.present.remove(fact.player)
                if current and fact.player not in current.first_seating.byes:
                    current.unpaid_byes.add(fact.player)
        if self.settings.fixed_partners:
            self.teams.regroup(self.present)

    def _start(self, fact: facts.Started, time: float) -> None:
        seating, settings = fact.seating or self.planned[0], self.settings
        number = len(self.rounds) + 1
        teams = self.teams.playing if settings.fixed_partners else {}
        self.rounds.append(
            StartedRound(
                number=number,
                seating=seating,
                first_seating=seating,
                rules=Rules().amend(settings.rules),
                time=fact.time or time,
                ends=int(time) + 60 * settings.minutes if settings.minutes else None,
                sheets=[Sheet(number, at, four) for at, four in enumerate(seating.tables, 1)],
                team_of={player: team for team, two in teams.items() for player in two},
                pays_byes_at_once=not fact.seating,
            )
        )
        self.planned, self.swaps, self.earlier_plans = self.planned[1:], [], []
        if number == 1:
            self.day = date.fromisoformat(fact.day or evening_of(time))
