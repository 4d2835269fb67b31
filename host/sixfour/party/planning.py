"""What the organiser does to the roster, the choices and the seats. Rounds played never change.

A function that returns text gives a sentence for the organiser.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from sixfour.errors import UserError
from sixfour.inputs.names import COUPLE, clean_name, name_key
from sixfour.party import cards, facts, games, movements
from sixfour.party.charts import FEWEST_PLAYERS, MOST_PLAYERS, Round
from sixfour.party.charts.chart import pair
from sixfour.party.choices import check_settings
from sixfour.party.facts import Settings
from sixfour.party.movements import NOT_KNOWN
from sixfour.party.movements.chart import search
from sixfour.party.night import Night
from sixfour.party.questions import ConfirmationNeeded

_NO_MOVES = "No other seat changes."


def open_night(
    night: Night, roster: Sequence[str], settings: Settings, like: Night | None = None
) -> None:
    """The wishes in `settings` are about players of the night that it is `like`."""
    if not FEWEST_PLAYERS <= len(roster) <= MOST_PLAYERS:
        raise UserError(
            f"a night takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(roster)}"
        )
    if settings.fixed_partners and len(roster) % 2:
        raise UserError(f"partners are fixed in the roster's order, and {roster[-1]} has none")
    numbers = {name_key(name): games.add_player(night, name) for name in roster}
    if len(numbers) < len(roster):
        twice = next(name for at, name in enumerate(roster, 1) if numbers[name_key(name)] != at)
        raise UserError(f"{twice} is on the roster twice; give one of them an initial")
    if like:
        settings = _with_wishes_renumbered(settings, like, numbers)
    night.record(facts.Chosen(check_settings(settings)))
    replan(night)


def choose(night: Night, settings: Settings, name: str | None = None) -> str:
    """Scoring changes for the whole night, and rules and the clock from the next round."""
    if check_settings(settings).rounds < len(night.rounds):
        raise UserError(f"{len(night.rounds)} rounds have started, so the night cannot have fewer")
    summary, old, spec = "Saved.", night.settings, night.chart_spec()
    if name is not None and _usable_name(name) != night.name:
        summary = f"{night.name} is now called {clean_name(name)}."
        night.record(facts.Retitled(clean_name(name)))
    if settings != old:
        night.record(facts.Chosen(settings))
    if (night.chart_spec(), settings.movement) == (spec, old.movement):
        return summary
    is_new_chart = (settings.seed, settings.fixed_partners) != (old.seed, old.fixed_partners)
    return f"{summary} {replan(night, afresh=is_new_chart)}".strip()


def keep_at_table(night: Night, player: int, table: int | None) -> str:
    kept = {each: at for each, at in night.settings.kept.items() if each != player}
    if table is not None:
        if not 1 <= table <= night.table_count:
            raise UserError(f"there is no table {table}; the last is {night.table_count}")
        kept[player] = table
    return choose(night, replace(night.settings, kept=kept))


def keep_apart(night: Night, one: int, other: int, apart: bool = True) -> str:
    if one == other:
        raise UserError("name two different players")
    pairs = {*night.settings.apart} - {pair(one, other)} | ({pair(one, other)} if apart else set())
    return choose(night, replace(night.settings, apart=tuple(sorted(pairs))))


def join(night: Night, typed: str) -> str:
    name = _usable_name(typed)
    player = night.player_named(name)
    if player in night.present:
        raise UserError(
            f"{night.name_of(player)} is playing already; give another of that name an initial"
        )
    if len(night.present) >= MOST_PLAYERS:
        raise UserError(f"a night takes at most {MOST_PLAYERS} players")
    if player:
        night.record(facts.Joined(player))
    else:
        player = games.add_player(night, name)
    name, moves = night.name_of(player), replan(night)
    if len(night.rounds) >= night.settings.rounds:
        return f"{name} is on the roster, but there is no round to come."
    if player in night.singles():
        return f"{name} plays once there is a partner."
    tables, spare = divmod(len(night.chart_spec().players), 4)
    more = "" if spare else f" Table {tables} is needed from then."
    return f"{name} plays from round {len(night.rounds) + 1}.{more} {moves}".strip()


def leave(night: Night, player: int) -> str:
    name, current = night.name_of(player), night.current
    if player not in night.present:
        raise UserError(f"{name} has left already")
    night.record(facts.Left(player))
    when = f"after round {current.number}" if current else "before the night starts"
    if current and player in current.seating.byes and player in current.unpaid_byes:
        when = f"during round {current.number}, and gets no bye for it"
    return f"{name} leaves {when}. {replan(night)}".strip()


def rename(night: Night, player: int, typed: str, tonight_only: bool = False) -> str:
    """Respell the person throughout the history, unless tonight's player is someone else.

    That is so with `tonight_only`, and when the history knows another person by the new name.
    """
    name, was = _usable_name(typed), night.name_of(player)
    if night.player_named(name) not in (None, player):
        raise UserError(f"there is already a {name} at {night.name}")
    games.rename(night, player, name, tonight_only)
    return f"{was} is now {name}."


def swap_now(night: Night, one: int, other: int, insist: bool = False) -> str:
    """In the newest round. That two sat in each other's seats often comes out with the result."""
    if not (current := night.current):
        raise UserError("no round has started yet")
    before = current.seating
    seating = _swapped(night, before, one, other)
    tables = {place[0] for place in map(seating.place_of, (one, other)) if place}
    sheets = [current.sheets[table - 1] for table in sorted(tables)]
    for sheet in sheets:
        if sheet.result and not insist:
            raise ConfirmationNeeded(
                f"table {sheet.table} has finished round {current.number},"
                " so its points would go with the seats"
            )
    night.record(facts.Reseated(seating))
    for sheet in sheets:
        games.seat_next_game(night, sheet)
        games.seat_games(night, sheet, [sheet.paper_game, sheet.logged_game])
    both = f"{night.name_of(one)} and {night.name_of(other)}"
    moves = _NO_MOVES if _same_meetings(before, seating) else replan(night)
    return f"{both} swap places in round {current.number}. {moves}".strip()


def swap_next(night: Night, one: int, other: int) -> str:
    if not (before := night.next_round):
        raise UserError("there is no round to come")
    for player in (one, other):
        if player not in night.present:
            raise UserError(f"{night.name_of(player)} has left")
        if player in night.singles():
            raise UserError(f"{night.name_of(player)} has no partner, and so no place to swap")
    if NOT_KNOWN in before.seated():
        raise UserError("the next round's seats are not known until every table has finished")
    seating = _swapped(night, before, one, other)
    night.record(facts.Swapped(one, other))
    later = night.planned[1:]
    if later and not _same_meetings(before, seating):
        spec = night.chart_spec()
        later = search(replace(spec, rounds=len(later), played=(*spec.played, seating)), later, [])
    moved = cards.moved(night.planned[1:], later, night.present)
    if night.planned:
        night.record(facts.Planned((seating, *later)))
    night.coming = movements.of(night).rounds_to_come(night)
    both = f"{night.name_of(one)} and {night.name_of(other)}"
    return f"{both} swap places in round {len(night.rounds) + 1}. {_moves(night, moved)}"


def replan(night: Night, afresh: bool = False) -> str:
    """Returns whose seats have changed, if there were any to change."""
    before, movement = night.planned, movements.of(night)
    movement.replan(night, afresh)
    night.coming = movement.rounds_to_come(night)
    if not (before and night.planned):
        return ""
    return _moves(night, cards.moved(before, night.planned, night.present))


def notices(night: Night) -> list[str]:
    """What the organiser should know of the rounds to come, such as an aim that they miss."""
    if night.is_ended or len(night.rounds) >= night.settings.rounds:
        return []
    names = [night.name_of(player) for player in night.present]
    sentences = movements.of(night).notices(night)
    sentences += [f"{night.name_of(each)} is waiting for a partner." for each in night.singles()]
    sentences += [
        f"{name} is on the roster twice, since a merge. Have one of the two leave."
        for name, times in Counter(names).items()
        if times > 1
    ]
    if not night.rounds:
        sentences += [
            f"{name} counts as one player. If they are two, rename one and add the other."
            for name in filter(COUPLE.search, names)
        ]
    return (
        sentences if night.coming else [*sentences, "There are too few players for another round."]
    )


def _moves(night: Night, moved: list[int]) -> str:
    return f"Later seats change for {cards.in_words(night, moved)}." if moved else _NO_MOVES


def _with_wishes_renumbered(settings: Settings, like: Night, numbers: dict[str, int]) -> Settings:
    """Wishes about people who are not coming are dropped, as are tables that there will not be."""
    keys = {player: name_key(like.name_of(player)) for player in like.people}
    new = {player: numbers[key] for player, key in keys.items() if key in numbers}
    tables = len(numbers) // 4
    kept = {new[old]: at for old, at in settings.kept.items() if old in new and at <= tables}
    apart = {pair(new[a], new[b]) for a, b in settings.apart if a in new and b in new}
    return replace(settings, kept=kept, apart=tuple(sorted(apart)))


def _same_meetings(one: Round, other: Round) -> bool:
    return {*one.partners()} == {*other.partners()} and {*one.opponents()} == {*other.opponents()}


def _swapped(night: Night, seating: Round, one: int, other: int) -> Round:
    """A latecomer may take a seat too. Whoever gives it up has a bye, unless they have left."""
    if one == other:
        raise UserError("name two different players")
    if not (seating.place_of(one) or seating.place_of(other)):
        raise UserError(f"neither {night.name_of(one)} nor {night.name_of(other)} has a seat")
    swapped = seating.renamed({one: other, other: one})
    unseated = {one, other} - {*swapped.seated()}
    byes = {*swapped.byes} - unseated | unseated & {*night.present}
    return Round(swapped.tables, tuple(sorted(byes)))


def _usable_name(typed: str) -> str:
    if not (name := clean_name(typed)):
        raise UserError("the name is empty")
    return name
