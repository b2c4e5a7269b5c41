"""The pages that put players on seats: before a game, and in the middle of one."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from tablebox.box.effects import PlayersRequest
from tablebox.box.pages.joining import Joining
from tablebox.box.pages.make_teams import make_teams_item
from tablebox.box.pages.menu import MenuItem, MenuItems
from tablebox.box.pages.page import (
    LEAVE_PAGE,
    Close,
    Commands,
    PageContext,
    Refuse,
    Replace,
)
from tablebox.box.pages.players import (
    AWAY,
    TileMenu,
    in_order,
    move_in_game,
    new_player_item,
    player_items,
)
from tablebox.presses import Button, Seat
from tablebox.rules.lineup import NO_SEAT, Lineup, Member
from tablebox.rules.players import Player, PlayerChanged, PlayerId
from tablebox.scene.animals import ANIMAL_NAMES
from tablebox.scene.pictures import Icon, Row
from tablebox.scene.scene import View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, own_words, said_as, text, verbatim, who

_TITLE = text("Who is playing?")


def _calling(player: Player) -> Text:
    call = text("{name}, press your colour!", name=own_words(player.name))
    return said_as(call, ANIMAL_NAMES[player.picture], text("Press your colour!"))


@dataclass(frozen=True, kw_only=True)
class WhoPlays(TileMenu):
    """A colour seats the player under the cursor, and the cursor goes on to the next."""

    # Fixed when the page opens, so that nobody's tile moves when they are marked away.
    order: tuple[PlayerId, ...] = ()

    @abstractmethod
    def lineup(self, context: PageContext) -> Lineup: ...

    @abstractmethod
    def seats(self, context: PageContext) -> tuple[Seat, ...]:
        """Those that a player can be put on."""

    @abstractmethod
    def moved(
        self, player: Player, seat: Seat, context: PageContext
    ) -> tuple[Self, Commands] | Refuse:
        """This page after the move, and what else must be done for it."""

    @property
    def leaving(self) -> Commands:
        return LEAVE_PAGE

    def more_items(self, context: PageContext) -> MenuItems:
        return ()

    def title(self, context: PageContext) -> Text:
        return _TITLE

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return {}  # a seat is its colour here, whoever is on it

    def opened(self, context: PageContext) -> Self:
        players = sorted(context.players, key=lambda each: each.is_away)
        return replace(self, order=tuple(each.id for each in players))

    def greeting(self, context: PageContext) -> Commands:
        return Replace(self.opened(context)), *super().greeting(context), PlayersRequest()

    def says(self, view: View) -> tuple[Text, ...]:
        return super().says(view) if view.prompt == _TITLE else (view.prompt,)

    def _players(self, context: PageContext) -> tuple[Player, ...]:
        return in_order(context.players, self.order)

    def _chosen(self, context: PageContext) -> Player | None:
        players = self._players(context)
        return players[self.cursor] if self.cursor < len(players) else None

    def items(self, context: PageContext) -> MenuItems:
        opens, lineup = partial(PickPlace, self), self.lineup(context)
        return (
            *player_items(context.players, self.cursor, opens, self.order, lineup),
            new_player_item(),
            MenuItem(Row(Button.YES, text("Done")), self.leaving),
            *self.more_items(context),
        )

    def view(self, context: PageContext) -> View:
        view, player = super().view(context), self._chosen(context)
        if player is None:
            return view
        seats = self.seats(context)
        *moves, back = view.offers
        return replace(
            view,
            prompt=_calling(player),
            offers=(*moves, offer(Button.STOP, text("Here") if player.is_away else AWAY), back),
            lamps=lamps((), seats),
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        player, seat = self._chosen(context), button.seat
        if button is Button.NO:
            return self.leaving
        if player and button is Button.STOP:
            return self.place(player, NO_SEAT, context, is_away=not player.is_away)
        if player and seat and seat in self.seats(context):
            is_there = seat == self.lineup(context).seat_of(player.id)
            return self.place(player, NO_SEAT if is_there else seat, context)
        return super().press(button, context)

    def place(
        self, player: Player, seat: Seat, context: PageContext, is_away: bool = False
    ) -> Commands:
        moved = self.moved(player, seat, context)
        if isinstance(moved, Refuse):
            return (moved,)
        page, commands = moved
        if is_away != player.is_away:
            commands += (PlayerChanged(player.id, "is_away", is_away),)
        if seat or is_away:
            page = replace(page, cursor=self._next_to_place(player, context))
        return Replace(page), *commands, Sound(Cue.JOIN if seat else Cue.LEAVE)

    def _next_to_place(self, placed: Player, context: PageContext) -> int:
        """The index of the next player who is here and has no seat, or else that of Done."""
        players, lineup = self._players(context), self.lineup(context)
        start = next((at for at, each in enumerate(players) if each.id == placed.id), 0)
        waiting = (
            at
            for at in range(start + 1, len(players))
            if not (players[at].is_away or lineup.seat_of(players[at].id))
        )
        return next(waiting, len(players) + 1)


@dataclass(frozen=True)
class BeforeGame(WhoPlays):
    """Stands in the place of the page for joining, and puts it back with the new line-up."""

    joining: Joining
    undone: Commands | None = field(default=None, repr=False)

    # Team-mates press the same colour one after another.
    repeatable = frozenset(Button) - {Button.YES, Button.STOP}

    def lineup(self, context: PageContext) -> Lineup:
        return self.joining.lineup

    def seats(self, context: PageContext) -> tuple[Seat, ...]:
        return context.seats

    def moved(
        self, player: Player, seat: Seat, context: PageContext
    ) -> tuple[Self, Commands] | Refuse:
        joining = self.joining.with_player(player.id, seat)
        undone = (Replace(self), PlayerChanged(player.id, "is_away", player.is_away))
        return joining.too_many or (replace(self, joining=joining, undone=undone), ())

    @property
    def leaving(self) -> Commands:
        return Replace(self.joining), Sound(Cue.BACK)

    def more_items(self, context: PageContext) -> MenuItems:
        return (make_teams_item(self.joining, context),) if self.joining.kind.has_teams else ()

    def undo(self, context: PageContext) -> Commands | None:
        return (*self.undone, Sound(Cue.UNDO)) if self.undone else None


@dataclass(frozen=True)
class InGame(WhoPlays):
    undo_reaches_game = True

    def lineup(self, context: PageContext) -> Lineup:
        assert context.live
        return context.live.lineup

    def seats(self, context: PageContext) -> tuple[Seat, ...]:
        assert context.live
        return tuple(sorted(context.live.table.game.roster.playing))

    def moved(
        self, player: Player, seat: Seat, context: PageContext
    ) -> tuple[Self, Commands] | Refuse:
        assert context.live
        lineup = context.live.lineup
        if seat == (lineup.seat_of(player.id) or NO_SEAT):
            return self, ()
        replaced = () if context.live.kind.has_teams else lineup.on(seat)
        members = (*(Member(each, NO_SEAT) for each in replaced), Member.of(player, seat))
        moves = [move_in_game(member, context) for member in members]
        return (self, sum(moves, ())) if all(moves) else Refuse(text("Wait for the turn to end"))


@dataclass(frozen=True)
class PickPlace(TileMenu):
    """The same choices as tiles, for a touch screen and for those who press ✓ on their picture."""

    under: WhoPlays
    player: Player

    def title(self, context: PageContext) -> Text:
        return _calling(self.player)

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return {}

    def items(self, context: PageContext) -> MenuItems:
        def item(row: Row, seat: Seat, is_away: bool = False) -> MenuItem:
            return MenuItem(row, (Close(), *self.under.place(self.player, seat, context, is_away)))

        seats = self.under.seats(context)
        return (
            *(item(Row(Button.of(seat), verbatim(who(seat))), seat) for seat in seats),
            item(Row(self.player.picture, text("No seat")), NO_SEAT),
            item(Row(Icon.GO, AWAY), NO_SEAT, is_away=True),
        )

    def view(self, context: PageContext) -> View:
        return replace(super().view(context), lamps=lamps((), self.under.seats(context)))

    def press(self, button: Button, context: PageContext) -> Commands | None:
        seats = self.under.seats(context)
        if button.seat in seats:
            return self.items(context)[seats.index(button.seat)].does
        return super().press(button, context)
