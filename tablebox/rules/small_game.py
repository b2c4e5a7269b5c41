"""The part of `Game` that is the same in every small game, so that its rules need only `press`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Generic, Self, TypeVar

from tablebox.config.setting import described
from tablebox.presses import Action, Button, Millis, Seat
from tablebox.rules.actions import (
    END_GAME,
    GO_BACK,
    JOIN,
    LEAVE,
    PLAYER,
    RESUME,
    RULE,
    MenuAction,
    TableAction,
)
from tablebox.rules.game import Attempt, Event, Move, Refusal, TableEvent
from tablebox.rules.guards import RUNS
from tablebox.rules.lineup import Lineup
from tablebox.rules.roster import Roster
from tablebox.rules.version import Version

R = TypeVar("R")


def first_version(rules: type, sizes: range, *actions: MenuAction) -> Version:
    """Version 1 of a small game, with the usual guards and menu actions."""
    usual = (JOIN, LEAVE, END_GAME, GO_BACK, RULE, PLAYER)
    return Version(
        number=1,
        sizes=sizes,
        guards=RUNS,
        settings=described(rules),
        actions=(RESUME, *actions, *usual),
    )


@dataclass(frozen=True, kw_only=True)
class SmallGame(Generic[R]):
    """It has no timer, no races and no records, until a subclass gives it some."""

    version: Version
    rules: R
    roster: Roster
    scores: Mapping[Seat, int]
    over: bool = False
    attempts: tuple[Attempt, ...] = ()

    @classmethod
    def start(cls, seats: tuple[Seat, ...], rules: R, version: Version) -> Self:
        roster = Roster(seats, version.sizes)
        return cls(version=version, rules=rules, roster=roster, scores=dict.fromkeys(seats, 0))

    def press(self, button: Button, now: Millis) -> Move[Self] | Refusal:
        raise NotImplementedError

    def state(self, now: Millis) -> dict[str, object]:
        scores = {str(seat): score for seat, score in self.scores.items()}
        return {"phase": str(self.phase), **({"scores": scores} if scores else {})}

    @property
    def phase(self) -> str:
        """A subclass may name more phases than these, but its last is "over" too."""
        return "over" if self.over else "playing"

    @property
    def up(self) -> Seat | None:
        """The seat that is in the middle of something, and so may not leave."""
        return None

    @property
    def leaders(self) -> tuple[Seat, ...]:
        return self.roster.leaders(self.scores)

    def act(self, action: Action, now: Millis) -> Move[Self] | None:
        match action.name, action.values:
            case TableAction.JOIN, (int(seat),):
                return self.join(seat)
            case TableAction.LEAVE, (int(seat),) if seat != self.up:
                if roster := self.roster.without(seat):
                    return self.with_roster(roster).did(TableEvent.LEFT, seat)
            case TableAction.ADD_POINTS, (int(seat), int(points)) if seat in self.scores:
                game = self.with_points(seat, points)
                return game.did(TableEvent.POINTS_ADDED, seat, points, game.scores[seat])
            case TableAction.END_GAME, _ if self.scores:
                return replace(replace(self, over=True).did(TableEvent.ENDED), cuts_time_short=True)
        return None

    def join(self, seat: Seat) -> Move[Self] | None:
        if (roster := self.roster.with_(seat)) is None:
            return None
        return self.with_roster(roster).with_points(seat, 0).did(TableEvent.JOINED, seat)

    def with_points(self, seat: Seat, points: int) -> Self:
        return replace(self, scores={**self.scores, seat: self.scores.get(seat, 0) + points})

    def did(self, kind: Enum, seat: Seat | None = None, *numbers: int) -> Move[Self]:
        """This state as the outcome of a move with one event."""
        return Move(self, (Event(kind, (seat,) if seat else (), numbers),))

    @property
    def next_rules(self) -> R:
        return self.rules

    def with_rules(self, rules: R) -> Self:
        return replace(self, rules=rules)

    def with_roster(self, roster: Roster) -> Self:
        return replace(self, roster=roster)

    def takes_lineup(self, lineup: Lineup) -> bool:
        return not self.over

    @property
    def sand_runs(self) -> bool:
        return False

    @property
    def seats_race(self) -> bool:
        return False

    @property
    def timer(self) -> Millis | None:
        return None

    @property
    def note_every(self) -> Millis | None:
        return None if self.timer is None else 1000

    def on_timer(self, now: Millis) -> Move[Self]:
        raise NotImplementedError

    def is_marking(self, now: Millis) -> bool:
        return False

    def takes_in_a_run(self, button: Button, now: Millis) -> bool:
        return False

    def taken_back_to(self, now: Millis) -> Self:
        return self
