"""The tours of the pages that name players and put them on seats."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from tablebox.box.pages.lobby import Lobby
from tablebox.box.state import Open
from tablebox.presses import Millis
from tablebox.rules.players import PlayerAdded, PlayerChanged, Players
from tools.family import Family

_NAMES = ("Aino", "Eero", "Léa", "Маша", "Onni")
_LONG_NAMES = ("Maximiliane Wilhelmine", "Александра Владимировн", "Marie-Éléonore Château")


def some_players(crowded: bool) -> Players:
    """Five children, or a class of 36 in which some names have the greatest length."""
    names = islice(cycle((*_LONG_NAMES, *_NAMES)), 36)
    numbered = (f"{name}{number}" for number, name in enumerate(names))
    players = Players()
    for name in numbered if crowded else _NAMES:
        players = players.after(PlayerAdded(players.new(name)))
    return players.after(PlayerChanged(5, "extra_seconds", 15))


def naming(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    family.choose("Settings", "Players")
    yield "players-none", 0
    family.box.handle(some_players(crowded))
    yield "players", 0
    family.choose("New player")
    yield "name-empty", 0
    family.press("1")
    yield "name-one-group", 0
    family.press("no").write("Maximiliane Wilhelmine X" if crowded else "Vil")
    yield "name", 0
    family.press("stop")
    yield "name-all-latin", 0
    family.press("stop")
    yield "name-third-alphabet", 0
    family.press("yes")
    yield "pick-picture", 0
    family.press("raise")
    yield "pick-taken-picture", 0
    family.press("no").write("\x1b").press("skip yes")
    yield "player", 0
    family.choose("Extra time").press("raise")
    yield "player-extra-time", 0
    family.press("yes").choose("Remove")
    yield "player-remove", 0
    two_seats = Family(family.inner.chosen, seats=(1, 2))
    family.box = two_seats.choose("Settings", "Players", "New player").box
    yield "name-two-seats", 0


def seating(family: Family, crowded: bool) -> Iterator[tuple[str, Millis]]:
    players = some_players(crowded)
    family.box.handle(replace(players, last_seated={"alias": {1: (1, 2), 2: (3,)}}))
    family.choose("Junior Alias")
    yield "joining-as-last-time", 0
    family.press("stop 1 2 stop")
    yield "who-plays", 0
    family.press("yes")
    yield "pick-place", 0
    family.press("no").choose("Make teams")
    yield "make-teams", 0
    family.press("raise raise raise raise")
    yield "make-many-teams", 0
    family.press("yes" if crowded else "no no yes")
    yield "joining-teams", 0
    family.press("yes")
    yield "alias-explainer", 0
    family.press("stop").choose("Come and go", "Players")
    yield "who-plays-in-game", 0
    family.press("no no 1").wait(4)
    yield "alias-explaining", 0
    family.do(Open(Lobby()))
    family.choose("Assist").press("stop 1 2 3 no 6")
    yield "joining-one-each", 0
