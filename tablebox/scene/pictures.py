"""The pictures that belong to no one game, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tablebox.presses import Button, Millis, Seat
from tablebox.scene.text import Text, joined, labelled, text, verbatim, who


class AnyIcon(Enum):
    """Names a small drawing. A game lists its own in a subclass, drawn in its `drawing.py`."""


class Icon(AnyIcon):
    """The icons of the menus and of every game."""

    CARDS = auto()
    QUESTION = auto()
    ANSWER = auto()
    FLAG = auto()
    PLAY = auto()
    COME = auto()
    GO = auto()
    SPEAKER = auto()
    MUTED = auto()
    TUNE = auto()
    SUN = auto()
    GLOBE = auto()
    SLIDERS = auto()
    COG = auto()
    BOOK = auto()
    CUP = auto()
    CLOCK = auto()
    HOURGLASS = auto()
    RUN_OUT = auto()
    SCALES = auto()
    BULB = auto()
    POWER = auto()
    WARNING = auto()
    REWIND = auto()
    HAND = auto()
    TEDDY = auto()
    TELEVISION = auto()
    BIN = auto()
    DICE = auto()
    CROWN = auto()
    ROCKET = auto()
    BOLT = auto()
    TARGET = auto()
    RAINBOW = auto()
    PEOPLE = auto()
    TEAMS = auto()
    PENCIL = auto()


# A seat's button is drawn as the seat's shape, and any other button as its mark, such as ✓.
Sign = AnyIcon | Button


class Tint(Enum):
    """The strip's colours besides those of the seats."""

    GOLD = auto()
    WHITE = auto()
    RED = auto()
    GREEN = auto()
    BLUE = auto()


class Medal(NamedTuple):
    """Something to be proud of. Its sign and number say it without the title."""

    sign: Sign
    title: Text
    number: int | None = None

    @property
    def words(self) -> Text:
        return self.title if self.number is None else labelled(self.title, self.number)


class Cheer(NamedTuple):
    """A record that has just been broken."""

    face: Sign
    words: Text
    size: int
    since: Millis


@dataclass(frozen=True, slots=True)
class Row:
    sign: Sign
    label: Text
    value: Text | None = None


@dataclass(frozen=True, slots=True)
class Rows:
    """A list. Beside it stand the scores, or else the sign of the chosen row, drawn large."""

    rows: tuple[Row, ...]
    cursor: int
    scores: Mapping[Seat, int | str] | None = None

    def in_sight(self, most: int) -> range:
        first = max(0, min(self.cursor - most // 2, len(self.rows) - most))
        return range(first, min(first + most, len(self.rows)))

    def lines(self) -> tuple[Text, ...]:
        scores = (joined(who(seat), score) for seat, score in (self.scores or {}).items())
        rows = tuple(
            joined(
                verbatim(">" if index == self.cursor else " "),
                self.rows[index].label,
                self.rows[index].value or verbatim(""),
                between="  ",
            )
            for index in self.in_sight(9)
        )
        return (*rows, joined(*scores, between=" · ")) if self.scores else rows


@dataclass(frozen=True, slots=True)
class Cards(Rows):
    """A few large choices side by side."""


@dataclass(frozen=True, slots=True)
class Findings(Rows):
    """What the self-test has found."""

    faults: int = 0


class Ways(NamedTuple):
    """The ways to play, beside the seats that are joining. Most games have none."""

    ways: tuple[Row, ...] = ()
    chosen: int = 0

    def lines(self) -> tuple[Text, ...]:
        marked = (joined(">" * (at == self.chosen), x.label) for at, x in enumerate(self.ways))
        return (joined(*marked, between="   "),) if self.ways else ()


NO_WAYS = Ways()


@dataclass(frozen=True, slots=True)
class Seats:
    """Seat buttons to pick from. Those already picked are numbered in the order of picking."""

    seats: tuple[Seat, ...]
    picked: tuple[Seat, ...] = ()
    cursor: Seat | None = None
    ways: Ways = NO_WAYS

    def lines(self) -> tuple[Text, ...]:
        def place(seat: Seat) -> str:
            if seat in self.picked:
                return f"{self.picked.index(seat) + 1}."
            return "> " if seat == self.cursor else "  "

        return *self.ways.lines(), *(joined(verbatim(place(x)), who(x)) for x in self.seats)


@dataclass(frozen=True, slots=True)
class Poster:
    """A few signs in a row, as a sentence for those who cannot read, and the words under them."""

    signs: tuple[Sign | str, ...]
    words: Text | None = None
    page: tuple[int, int] | None = None  # this page's index from 0, and the number of pages

    def lines(self) -> tuple[Text, ...]:
        figures = tuple(verbatim(sign) for sign in self.signs if type(sign) is str)
        return (self.words,) if self.words else figures


@dataclass(frozen=True, slots=True)
class Dial:
    """A value that is being set, shown between the values that ✗ and + would change it to."""

    sign: Sign
    less: Text
    value: Text
    more: Text

    def lines(self) -> tuple[Text, ...]:
        return (joined(self.less, " < ", self.value, " > ", self.more),)


@dataclass(frozen=True, slots=True)
class Correction:
    """Each score that a correction changes, before and after."""

    scores: Mapping[Seat, tuple[int, int]]

    def lines(self) -> tuple[Text, ...]:
        return tuple(joined(who(seat), old, "→", new) for seat, (old, new) in self.scores.items())


@dataclass(frozen=True, slots=True)
class Swatch:
    """How the LED strip should look during the self-test, to compare with the real one."""

    tint: Tint
    lit: int
    length: int

    def lines(self) -> tuple[Text, ...]:
        return (verbatim(f"{self.lit} / {self.length}"),)


@dataclass(frozen=True, slots=True)
class Notice:
    """A sign beside a few paragraphs, for a message that is too long for a `Poster`."""

    sign: Sign
    paragraphs: tuple[Text, ...]

    def lines(self) -> tuple[Text, ...]:
        return self.paragraphs


@dataclass(frozen=True, slots=True)
class Sheet:
    """A page of a game's log: each line's time, and its words."""

    entries: tuple[tuple[str, Text], ...]

    def lines(self) -> tuple[Text, ...]:
        return tuple(joined(time.rjust(6), words) for time, words in self.entries)


@dataclass(frozen=True, slots=True)
class Scores:
    """The standings. Beside them are the winners, or the game's icon if nobody has won yet."""

    icon: AnyIcon
    scores: Mapping[Seat, int]
    away: tuple[Seat, ...] = ()
    winners: tuple[Seat, ...] = ()
    party_since: Millis | None = None
    clocks: Mapping[Seat, str] = field(default_factory=dict)  # shown in place of the scores

    @property
    def ranking(self) -> list[Seat]:
        """Until there are winners it is the order of play, since the lowest score may be best."""
        if not self.winners:
            return sorted(self.scores, key=lambda seat: seat in self.away)
        return ranking(self.scores, self.away, self.winners)

    def lines(self) -> tuple[Text, ...]:
        shown = {**self.scores, **self.clocks}
        return tuple(joined(verbatim(f"{shown[seat]:>3}"), who(seat)) for seat in self.ranking)


@dataclass(frozen=True, slots=True)
class BeforeAndNow:
    """Two sets of scores to choose between. Either may be empty."""

    before: Mapping[Seat, int]
    now: Mapping[Seat, int]

    @property
    def sides(self) -> tuple[tuple[Button, Text, Mapping[Seat, int]], ...]:
        return (Button.YES, text("Before"), self.before), (Button.NO, text("Now"), self.now)

    def lines(self) -> tuple[Text, ...]:
        def line(scores: Mapping[Seat, int]) -> Text:
            return joined(*(joined(who(seat), scores[seat]) for seat in scores), between=" · ")

        return tuple(labelled(title, line(scores)) for _, title, scores in self.sides)


def ranking(
    scores: Mapping[Seat, int], away: tuple[Seat, ...], winners: tuple[Seat, ...]
) -> list[Seat]:
    """The winners first, and then by how near each came. That suits games of lowest score too."""
    best = scores[winners[0]] if winners else max(scores.values(), default=0)
    return sorted(
        scores, key=lambda seat: (seat in away, seat not in winners, abs(scores[seat] - best))
    )


@dataclass(frozen=True, slots=True)
class Album(Rows):
    """A list, and beside it the figures of the chosen row alone, so that no two are compared."""

    counts: tuple[Medal, ...] = ()
    bests: tuple[Medal, ...] = ()

    def lines(self) -> tuple[Text, ...]:
        return *Rows.lines(self), *(each.words for each in (*self.counts, *self.bests))


@dataclass(frozen=True, slots=True)
class Corners:
    """A mark in each corner of all that the screen must show, and the margin that is set."""

    margin: Text

    def lines(self) -> tuple[Text, ...]:
        return (self.margin,)
