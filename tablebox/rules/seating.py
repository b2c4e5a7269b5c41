"""Puts players on seats, and says what each seat is called then."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tablebox.config.settings import SeatSettings, Settings
from tablebox.presses import SEATS, Seat
from tablebox.rules.players import Player, Players, name_key
from tablebox.rules.roster import Lineup, Member
from tablebox.scene.player_pictures import Teams


def in_the_file(seat: Seat, settings: Settings, players: Players, teams: bool) -> list[Player]:
    """The players that the settings file puts on a seat: a team's members, or else its name."""
    given = settings.seats.get(seat, SeatSettings())
    names = given.members if teams else (given.name,)
    return list(dict.fromkeys(filter(None, map(players.member, names))))


def from_the_file(
    seats: Sequence[Seat], settings: Settings, players: Players, teams: bool
) -> Lineup:
    """The line-up of a game that begins without joining. A player stays on their first seat."""
    given = ((x, seat) for seat in seats for x in in_the_file(seat, settings, players, teams))
    members: dict[Player, Member] = {}
    for player, seat in given:
        members.setdefault(player, Member.of(player, seat))
    return in_fair_order(Lineup(tuple(members.values())), players)


def names_in_the_file(settings: Settings) -> list[str]:
    return [name for seat in settings.seats.values() for name in (seat.name, *seat.members) if name]


def is_in_the_file(name: str, settings: Settings) -> bool:
    return name_key(name) in map(name_key, names_in_the_file(settings))


def for_new_game(members: Iterable[Member], seats: Sequence[Seat], players: Players) -> Lineup:
    """Those of the members who are here, with the extra time that they have today."""
    found = ((players.get(each.player), each.seat) for each in members if each.seat in seats)
    return Lineup(tuple(Member.of(each, seat) for each, seat in found if each and not each.is_away))


def in_fair_order(lineup: Lineup, players: Players) -> Lineup:
    """In each team, the one who has waited longest explains first."""
    return Lineup(
        tuple(sorted(lineup.members, key=lambda each: players.by_id[each.player].last_explained))
    )


def last_time(
    game: str, with_buttons: Sequence[Seat], players: Players
) -> tuple[tuple[Seat, ...], Lineup]:
    """The seats and players of the last such game, less any seat whose players are all away."""
    last = {
        seat: ids for seat, ids in players.last_seated.get(game, {}).items() if seat in with_buttons
    }
    members = (Member(player, seat) for seat, ids in last.items() for player in ids)
    lineup = for_new_game(members, tuple(last), players)
    return tuple(seat for seat, ids in last.items() if lineup.on(seat) or not ids), lineup


def picture(
    seats: tuple[Seat, ...], joined: tuple[Seat, ...], lineup: Lineup, players: Players
) -> Teams:
    teams = seated(lineup, players).items()
    return Teams(
        seats, joined, {seat: tuple((x.picture, x.name) for x in team) for seat, team in teams}
    )


def labels(settings: Settings, lineup: Lineup, players: Players) -> dict[Seat, str]:
    """The seats' names in the settings file, less those that the line-up has made untrue."""

    def holds(seat: Seat, name: str) -> bool:
        seated = seated_on(seat, lineup, players)
        if seated and {*seated} <= {*in_the_file(seat, settings, players, teams=True)}:
            return True
        if owner := players.named(name):
            return not seated and lineup.seat_of(owner.id) is None
        return len(seated) != 1

    names = ((seat, players.name_now(name)) for seat, name in settings.names.items())
    return {seat: name for seat, name in names if name and holds(seat, name)}


def seated_on(seat: Seat, lineup: Lineup, players: Players) -> tuple[Player, ...]:
    """In an order that stays the same while they take turns. Removed players are left out."""
    return tuple(player for each in sorted(lineup.on(seat)) if (player := players.get(each)))


def seated(lineup: Lineup, players: Players) -> dict[Seat, tuple[Player, ...]]:
    if not lineup.members:
        return {}
    return {seat: team for seat in SEATS if (team := seated_on(seat, lineup, players))}


def seat_names(
    labels: Mapping[Seat, str], seated: Mapping[Seat, Sequence[Player]]
) -> dict[Seat, str]:
    """A seat is called by its label, or else by its one player. A team goes by its colour."""
    return {**{seat: team[0].name for seat, team in seated.items() if len(team) == 1}, **labels}


def names(settings: Settings, lineup: Lineup, players: Players) -> dict[Seat, str]:
    return seat_names(labels(settings, lineup, players), seated(lineup, players))
