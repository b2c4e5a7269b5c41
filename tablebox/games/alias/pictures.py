"""The pictures of Junior Alias, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tablebox.games.alias.rules import Marks
from tablebox.presses import Button, Millis, Seat
from tablebox.rules.players import Player
from tablebox.scene.scene import Sand
from tablebox.scene.text import Text, joined, text, who


@dataclass(frozen=True, slots=True)
class PawnMove:
    """Where the players should put a pawn on their board."""

    team: Seat
    space: int

    @property
    def words(self) -> Text:
        if not self.space:
            return text("{team}, your pawn is at the start.", team=who(self.team))
        return text("{team}, put your pawn on {space}.", team=who(self.team), space=self.space)


@dataclass(frozen=True, slots=True)
class Track:
    """The pawns, beside the team that is up: its button or its countdown, and who explains."""

    team: Seat
    positions: Mapping[Seat, int]
    finish: int
    hop_from: Mapping[Seat, int]
    hop_at: Millis
    explainer: Text
    pawn: PawnMove | None
    countdown: Sand | None = None
    player: Player | None = None  # who explains

    def lines(self) -> tuple[Text, ...]:
        lanes = (
            joined(f"{position:3}/{self.finish}", who(seat))
            for seat, position in self.positions.items()
        )
        return (*lanes, *([self.pawn.words] if self.pawn else []), self.explainer)


@dataclass(frozen=True, slots=True)
class Hourglass:
    team: Seat
    sand: Sand
    marks: Marks
    positions: Mapping[Seat, int]  # shown only on a television

    def lines(self) -> tuple[Text, ...]:
        return (_tally(self.marks),)


@dataclass(frozen=True, slots=True)
class LastWord:
    may_try: tuple[Seat, ...]
    sand: Sand
    just_stopped: bool

    def lines(self) -> tuple[Text, ...]:
        return (joined(who(*self.may_try)),)


@dataclass(frozen=True, slots=True)
class Buzzed:
    team: Seat

    def lines(self) -> tuple[Text, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Stolen:
    """A team has got the last word."""

    pawn: PawnMove

    def lines(self) -> tuple[Text, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Sum:
    """The count: how the marks add up to the steps, and where the pawn moves."""

    team: Seat
    marks: Marks
    costly: tuple[Button, ...]  # the marks that cost a step
    steps: int
    start: int
    end: int
    wins: bool

    def lines(self) -> tuple[Text, ...]:
        return (_tally(self.marks),)


def _tally(marks: Marks) -> Text:
    yes, skip, no = (Button.YES,), (Button.SKIP,), (Button.NO,)
    return joined(yes, marks.guessed, " ", skip, marks.skipped, " ", no, marks.mistakes)
