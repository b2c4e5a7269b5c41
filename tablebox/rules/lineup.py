"""Which players sit on which seat in a game, and whose turn it is to explain.

It is part of the game's state, so undo and replay cover it. It holds ids, and never a name.
"""

from __future__ import annotations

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
    explained: tuple[Member, ...] = ()  # in each turn so far that a player has explained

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
        return Lineup((*others, member), (*self.explained, member))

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
        last_turns = {each.player: turn for turn, each in enumerate(self.explained, start=1)}
        staying = {each.player for each in self.members}
        gone = {each.player: each for each in self.explained if each.player not in staying}
        return {
            (each.player, each.seat): last_turns.get(each.player, 0)
            for each in (*self.members, *gone.values())
        }


NOBODY = Lineup()
