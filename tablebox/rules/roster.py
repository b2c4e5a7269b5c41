"""Who sits at the table: the seats in order of play, and the players on each.

It is part of the game's state, so undo and replay cover it. It holds ids, and never a name.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablebox.presses import Seat
from tablebox.rules.players import Player, PlayerId

NO_SEAT = 0


@dataclass(frozen=True, slots=True)
class Member:
    """A player in one game."""

    player: PlayerId
    seat: Seat
    extra_seconds: int = 0

    @staticmethod
    def of(player: Player, seat: Seat) -> Member:
        return Member(player.id, seat, player.extra_seconds)


@dataclass(frozen=True, slots=True)
class Lineup:
    members: tuple[Member, ...] = ()  # of those on one seat, the first explains next
    # The last turn that each player has explained, and its number among all such turns.
    explained: tuple[tuple[Member, int], ...] = ()

    def on(self, seat: Seat) -> tuple[PlayerId, ...]:
        return tuple(each.player for each in self.members if each.seat == seat)

    def seat_of(self, player: PlayerId) -> Seat | None:
        return next((each.seat for each in self.members if each.player == player), None)

    def first_on(self, seat: Seat) -> Member | None:
        return next((each for each in self.members if each.seat == seat), None)

    def explainer(self, seat: Seat) -> PlayerId | None:
        member = self.first_on(seat)
        return member.player if member else None

    def extra_seconds(self, seat: Seat) -> int:
        """The extra time of the player who explains next on that seat."""
        member = self.first_on(seat)
        return member.extra_seconds if member else 0

    def after_turn(self, seat: Seat) -> Lineup:
        """The seat's explainer goes to the back of the queue."""
        if (member := self.first_on(seat)) is None:
            return self
        others = tuple(each for each in self.members if each is not member)
        turn = 1 + (self.explained[-1][1] if self.explained else 0)
        earlier = (each for each in self.explained if each[0].player != member.player)
        return Lineup((*others, member), (*earlier, (member, turn)))

    def with_(self, member: Member) -> Lineup:
        """Moves a player to a seat, to explain next there. `NO_SEAT` takes them out of the game.

        One who is on that seat already keeps their place in the queue.
        """
        if self.seat_of(member.player) == member.seat:
            members = (member if each.player == member.player else each for each in self.members)
            return replace(self, members=tuple(members))
        others = tuple(each for each in self.members if each.player != member.player)
        return replace(self, members=others if member.seat == NO_SEAT else (member, *others))

    @property
    def parts(self) -> dict[tuple[PlayerId, Seat], int]:
        """Who took part on which seat, with the number of their last turn as explainer, or 0.

        One who has left took part only if they explained.
        """
        last_turns = {each.player: turn for each, turn in self.explained}
        staying = {each.player for each in self.members}
        gone = (each for each, _ in self.explained if each.player not in staying)
        return {
            (each.player, each.seat): last_turns.get(each.player, 0)
            for each in (*self.members, *gone)
        }


NOBODY = Lineup()


@dataclass(frozen=True, slots=True)
class Roster:
    order: tuple[Seat, ...]
    sizes: range  # how many the game takes
    away: frozenset[Seat] = frozenset()
    lineup: Lineup = NOBODY

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(x for x in self.order if x not in self.away) if self.away else self.order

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
