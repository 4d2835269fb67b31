"""Changes to a chart in progress, and how many seats they move."""

from msgspec.structs import replace


def after_rounds(spec, chart, count):
    """The spec for what is left once that many more rounds are played, and those rounds."""
    played = (*spec.played, *chart[:count])
    return replace(spec, played=played, rounds=spec.rounds - count), chart[count:]


def without(spec, player):
    """With fixed partners, the partner goes too."""
    going = next((team for team in spec.teams or () if player in team), (player,))
    teams = spec.teams and tuple(team for team in spec.teams if team != going)
    return replace(spec, players=tuple(p for p in spec.players if p not in going), teams=teams)


def with_newcomer(spec, player):
    """With fixed partners, `player + 1` comes too."""
    coming = (player, player + 1) if spec.teams else (player,)
    teams = spec.teams and (*spec.teams, coming)
    return replace(spec, players=(*spec.players, *coming), teams=teams)


def swapped(chart, one, other):
    return [chart[0].renamed({one: other, other: one}), *chart[1:]]


def seats_moved(before, after):
    """Over all rounds: the places, byes included, that differ for someone in both charts."""
    return sum(
        old.place_of(player) != new.place_of(player)
        for old, new in zip(before, after, strict=False)
        for player in {*old.seated(), *old.byes} & {*new.seated(), *new.byes}
    )
