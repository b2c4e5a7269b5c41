"""Who sits at the table, in order of play, and who has gone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablebox.presses import Seat
from tablebox.rules.lineup import NO_SEAT, NOBODY, Lineup, Member


@dataclass(frozen=True, slots=True)
class Roster:
    order: tuple[Seat, ...]
    sizes: range  # how many the game takes
    away: frozenset[Seat] = frozenset()
    lineup: Lineup = NOBODY

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.order if seat not in self.away)

    def after(self, seat: Seat, but: Seat | None = None) -> Seat:
        start = self.order.index(seat) + 1
        clockwise = self.order[start:] + self.order[:start]
        return next(each for each in clockwise if each not in self.away and each != but)

    def without(self, seat: Seat) -> Roster | None:
        """The roster after that seat leaves, or None if it may not."""
        if seat not in self.playing or len(self.playing) - 1 not in self.sizes:
            return None
        return replace(self, away=self.away | {seat})

    def with_(self, seat: Seat) -> Roster | None:
        """The roster after that seat joins, or None if it may not. One who left can always return.

        Their place is kept for them, so it counts towards the most that may play.
        """
        if seat in self.away:
            return replace(self, away=self.away - {seat})
        if seat in self.order or len(self.order) + 1 not in self.sizes:
            return None
        return replace(self, order=(*self.order, seat))

    def with_member(self, member: Member) -> Roster | None:
        """The roster after a player moves, or None if that changes nothing or is to no seat."""
        lineup = self.lineup.with_(member)
        is_allowed = member.seat in (NO_SEAT, *self.playing) and lineup != self.lineup
        return replace(self, lineup=lineup) if is_allowed else None

    def after_turn(self, seat: Seat) -> Roster:
        return replace(self, lineup=self.lineup.after_turn(seat))

    def leaders(self, scores: Mapping[Seat, int]) -> tuple[Seat, ...]:
        """The playing seats that share the best score, in order of play."""
        best = max(scores[seat] for seat in self.playing)
        return tuple(seat for seat in self.playing if scores[seat] == best)
