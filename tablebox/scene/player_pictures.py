"""The pictures of the pages that name players and put them on seats, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from tablebox.presses import Button, Seat
from tablebox.scene.animals import Animal
from tablebox.scene.pictures import NO_WAYS, Row, Rows, Ways
from tablebox.scene.text import Text, joined, own_words, verbatim, who


@dataclass(frozen=True, slots=True)
class Tile(Row):
    """A row of `Tiles`. Its value is only for a terminal: a screen shows the seat, or fades it."""

    seat: Seat | None = None
    is_faded: bool = False


@dataclass(frozen=True, slots=True)
class Tiles(Rows):
    """Choices in a grid, each a large sign over its label."""

    has_labels: bool = True


@dataclass(frozen=True, slots=True)
class Teams:
    """Seats, with the picture and name of each player on them."""

    seats: tuple[Seat, ...]
    joined: tuple[Seat, ...]  # in order of play
    players: Mapping[Seat, tuple[tuple[Animal, str], ...]]
    ways: Ways = NO_WAYS

    def names(self, seat: Seat) -> str:
        return ", ".join(name for _, name in self.players.get(seat, ()))

    def lines(self) -> tuple[Text, ...]:
        def line(seat: Seat) -> Text:
            place = f"{self.joined.index(seat) + 1}." if seat in self.joined else "  "
            is_team = len(self.players.get(seat, ())) > 1
            return joined(verbatim(place), who(seat), own_words(self.names(seat) * is_team))

        return *self.ways.lines(), *map(line, self.seats)


@dataclass(frozen=True, slots=True)
class Letters:
    """A name so far, and letters shared out among buttons.

    Pressing a button shares its letters out again, until one is left.
    """

    name: str
    letters: str
    buttons: tuple[Button, ...]
    hint: Text

    @property
    def groups(self) -> dict[Button, str]:
        count = min(len(self.buttons), len(self.letters))
        size, spare = divmod(len(self.letters), count)
        # The larger groups come last, where the rarer letters are.
        ends = (index * size + max(0, index - count + spare) for index in range(count + 1))
        groups = (self.letters[start:end] for start, end in pairwise(ends))
        return dict(zip(self.buttons, groups, strict=False))

    def presses_for(self, letter: str) -> tuple[Button, ...]:
        button, group = next(each for each in self.groups.items() if letter in each[1])
        if group == letter:
            return (button,)
        return button, *Letters(self.name, group, self.buttons, self.hint).presses_for(letter)

    def lines(self) -> tuple[Text, ...]:
        return (verbatim(f"{self.name}_"),)  # a terminal has a keyboard
