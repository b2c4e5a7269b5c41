"""The pages that put players on seats and make teams: before a game, and in the middle of one."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from random import Random
from typing import Self

from tablebox.box.effects import PlayersRequest
from tablebox.box.pages.menu import MenuItem, MenuItems
from tablebox.box.pages.players import (
    AWAY,
    TileMenu,
    in_order,
    move_in_game,
    new_player_item,
    player_items,
)
from tablebox.box.state import (
    LEAVE_PAGE,
    QUICKEST_CHOICE,
    Close,
    Commands,
    Open,
    Page,
    Refuse,
    Replace,
    State,
    Undoable,
)
from tablebox.presses import Button, Press, Seat
from tablebox.rules import seating
from tablebox.rules.players import Player, PlayerChanged, PlayerId
from tablebox.rules.roster import NO_SEAT, NOBODY, Lineup, Member
from tablebox.rules.spec import AnySpec
from tablebox.scene.animals import ANIMAL_NAMES
from tablebox.scene.pictures import Icon, Row
from tablebox.scene.scene import MORE_OR_LESS, Beads, Offer, View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, own_words, said_as, text, verbatim, who

MOST_IN_TEAMS = 36
_USUAL_TEAM = 4  # the most in a team, where nobody has said how many teams to make


@dataclass(frozen=True)
class Seating(Page):
    """A page that holds the seats and players of a game that is about to begin."""

    kind: AnySpec
    joined: tuple[Seat, ...] = ()
    lineup: Lineup = NOBODY  # a seat that leaves keeps its players here, in case it comes back

    def with_(self, joined: tuple[Seat, ...], lineup: Lineup) -> Self:
        return replace(self, joined=joined, lineup=lineup)

    def with_player(self, player: PlayerId, seat: Seat) -> Self:
        """Moves a player. A seat joins with its first player, and leaves with its last."""
        left = self.lineup.seat_of(player)
        others = tuple(
            each
            for each in self.lineup.members
            if each.player != player and (self.kind.has_teams or each.seat != seat)
        )
        lineup = Lineup(others if seat == NO_SEAT else (*others, Member(player, seat)))
        joined = [each for each in self.joined if each != left or lineup.on(each)]
        if seat not in (NO_SEAT, *joined):
            # Players are seated in the order of their names, which says nothing of who is next.
            joined = sorted([*joined, seat]) if joined == sorted(joined) else [*joined, seat]
        return self.with_(tuple(joined), lineup)

    def too_many(self, state: State) -> Refuse | None:
        most = self.kind.sizes_in(state.settings)[-1]
        is_over = len(self.joined) > most
        return Refuse(text("There is room for only {count}", count=most)) if is_over else None


def _make_teams_item(joining: Seating, state: State) -> MenuItem:
    row, here = Row(Icon.TEAMS, text("Make teams")), len(_here(state))
    if here < 2:
        return MenuItem(row, (Refuse(text("At least {count} must join", count=2)),))
    if here > MOST_IN_TEAMS:
        hint = text("Teams take {count} at most. Mark the others away.", count=MOST_IN_TEAMS)
        return MenuItem(row, (Refuse(said_as(hint, text("There are too many players."))),))
    usual = max(2, -(-here // _USUAL_TEAM)) if here >= 4 else 1
    page = MakeTeams(joining, len(joining.joined) if len(joining.joined) > 1 else usual, state.now)
    return MenuItem(row, (Open(page),))


def _here(state: State) -> list[Player]:
    return [each for each in state.players if not each.is_away]


@dataclass(frozen=True)
class MakeTeams(Page):
    joining: Seating
    count: int
    seed: int

    undo_cancels = True

    def _all_seats(self, state: State) -> tuple[Seat, ...]:
        """The seats that teams can have, those that have joined first."""
        most = min(self.joining.kind.sizes_in(state.settings)[-1], len(_here(state)))
        return tuple(dict.fromkeys((*self.joining.joined, *state.seats)))[: max(1, most)]

    def _teams(self, state: State) -> tuple[tuple[Seat, ...], Lineup]:
        seats, players = self._all_seats(state)[: self.count], _here(state)
        Random(self.seed).shuffle(players)
        # Those with extra time are dealt out first, so that the youngest do not share a team.
        players.sort(key=lambda each: not each.extra_seconds)
        return seats, Lineup(tuple(map(Member.of, players, cycle(seats))))

    def _counts(self, state: State) -> dict[Button, int]:
        """The number of teams after ✗ and after +, where there can be so many."""
        most = len(self._all_seats(state))
        count = min(self.count, most)
        counts = {Button.NO: count - 1, Button.RAISE: count + 1}
        return {button: each for button, each in counts.items() if 1 <= each <= most}

    def names(self, state: State) -> Mapping[Seat, str]:
        return state.seat_names(self._teams(state)[1])

    def view(self, state: State) -> View:
        (seats, lineup), counts = self._teams(state), self._counts(state)
        labels = {Button.NO: text("Fewer teams"), Button.RAISE: text("More teams")}
        return View(
            text("Are these teams good?"),
            seating.picture(seats, seats, lineup, state.players),
            (
                offer(Button.YES, text("Yes")),
                offer(Button.SKIP, text("Shuffle")),
                *(Offer((each,) if each in counts else (), labels[each]) for each in labels),
                offer(Button.UNDO, text("Cancel")),
            ),
            lamps=lamps(seats),
            strip=Beads(tuple((seat, len(lineup.on(seat))) for seat in seats)),
            arrows=MORE_OR_LESS,
        )

    def press(self, button: Button, state: State) -> Commands | None:
        if count := self._counts(state).get(button):
            cue = Cue.LESS if button is Button.NO else Cue.MORE
            return Replace(replace(self, count=count)), Sound(cue)
        if button is Button.SKIP:
            return Replace(replace(self, seed=self.seed + 1)), Sound(Cue.CHANGE)
        if button is Button.YES:
            return (
                Undoable(),
                Close(),
                Replace(self.joining.with_(*self._teams(state))),
                Sound(Cue.JOIN),
            )
        return None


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
    def lineup(self, state: State) -> Lineup: ...

    @abstractmethod
    def seats(self, state: State) -> tuple[Seat, ...]:
        """Those that a player can be put on."""

    @abstractmethod
    def moved(self, player: Player, seat: Seat, state: State) -> tuple[Self, Commands] | Refuse:
        """This page after the move, and what else must be done for it."""

    @property
    def leaving(self) -> Commands:
        return LEAVE_PAGE

    def more_items(self, state: State) -> MenuItems:
        return ()

    def title(self, state: State) -> Text:
        return _TITLE

    def names(self, state: State) -> Mapping[Seat, str]:
        return {}  # a seat is its colour here, whoever is on it

    def opened(self, state: State) -> Self:
        players = sorted(state.players, key=lambda each: each.is_away)
        return replace(self, order=tuple(each.id for each in players))

    def greeting(self, state: State) -> Commands:
        return Replace(self.opened(state)), *super().greeting(state), PlayersRequest()

    def says(self, view: View) -> tuple[Text, ...]:
        return super().says(view) if view.prompt == _TITLE else (view.prompt,)

    def _players(self, state: State) -> tuple[Player, ...]:
        return in_order(state.players, self.order)

    def _chosen(self, state: State) -> Player | None:
        players = self._players(state)
        return players[self.cursor] if self.cursor < len(players) else None

    def items(self, state: State) -> MenuItems:
        opens, lineup = partial(PickPlace, self), self.lineup(state)
        return (
            *player_items(state.players, self.cursor, opens, self.order, lineup),
            new_player_item(),
            MenuItem(Row(Button.YES, text("Done")), self.leaving),
            *self.more_items(state),
        )

    def view(self, state: State) -> View:
        view, player = super().view(state), self._chosen(state)
        if player is None:
            return view
        seats = self.seats(state)
        *moves, back = view.offers
        return replace(
            view,
            prompt=_calling(player),
            offers=(*moves, offer(Button.STOP, text("Here") if player.is_away else AWAY), back),
            lamps=lamps((), seats),
        )

    def press(self, button: Button, state: State) -> Commands | None:
        player, seat = self._chosen(state), button.seat
        if button is Button.NO:
            return self.leaving
        if player and button is Button.STOP:
            return self.place(player, NO_SEAT, state, is_away=not player.is_away)
        if player and seat and seat in self.seats(state):
            is_there = seat == self.lineup(state).seat_of(player.id)
            return self.place(player, NO_SEAT if is_there else seat, state)
        return super().press(button, state)

    def place(self, player: Player, seat: Seat, state: State, is_away: bool = False) -> Commands:
        moved = self.moved(player, seat, state)
        if isinstance(moved, Refuse):
            return (moved,)
        page, commands = moved
        if is_away != player.is_away:
            commands += (PlayerChanged(player.id, "is_away", is_away),)
        if seat or is_away:
            page = replace(page, cursor=self._next_to_place(player, state))
        return Replace(page), *commands, Sound(Cue.JOIN if seat else Cue.LEAVE)

    def _next_to_place(self, placed: Player, state: State) -> int:
        """The index of the next player who is here and has no seat, or else that of Done."""
        players, lineup = self._players(state), self.lineup(state)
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

    joining: Seating

    def is_repeat(self, press: Press, state: State) -> bool:
        """Team-mates press the same colour one after another, but a double ■ would be a slip."""
        if press.button is Button.STOP:
            return state.guard.follows_itself(press, QUICKEST_CHOICE)
        return press.button.seat is None and super().is_repeat(press, state)

    def lineup(self, state: State) -> Lineup:
        return self.joining.lineup

    def seats(self, state: State) -> tuple[Seat, ...]:
        return state.seats

    def moved(self, player: Player, seat: Seat, state: State) -> tuple[Self, Commands] | Refuse:
        joining = self.joining.with_player(player.id, seat)
        return joining.too_many(state) or (replace(self, joining=joining), (Undoable(),))

    @property
    def leaving(self) -> Commands:
        return Replace(self.joining), Sound(Cue.BACK)

    def more_items(self, state: State) -> MenuItems:
        return (_make_teams_item(self.joining, state),) if self.joining.kind.has_teams else ()


@dataclass(frozen=True)
class InGame(WhoPlays):
    undo_reaches_game = True

    def lineup(self, state: State) -> Lineup:
        assert state.live
        return state.live.lineup

    def seats(self, state: State) -> tuple[Seat, ...]:
        assert state.live
        return tuple(sorted(state.live.table.game.roster.playing))

    def moved(self, player: Player, seat: Seat, state: State) -> tuple[Self, Commands] | Refuse:
        assert state.live
        lineup = state.live.lineup
        if seat == (lineup.seat_of(player.id) or NO_SEAT):
            return self, ()
        replaced = () if state.live.kind.has_teams else lineup.on(seat)
        members = (*(Member(each, NO_SEAT) for each in replaced), Member.of(player, seat))
        moves = [move_in_game(member, state) for member in members]
        return (self, sum(moves, ())) if all(moves) else Refuse(text("Wait for the turn to end"))


@dataclass(frozen=True)
class PickPlace(TileMenu):
    """The same choices as tiles, for a touch screen and for those who press ✓ on their picture."""

    under: WhoPlays
    player: Player

    def title(self, state: State) -> Text:
        return _calling(self.player)

    def names(self, state: State) -> Mapping[Seat, str]:
        return {}

    def items(self, state: State) -> MenuItems:
        def item(row: Row, seat: Seat, is_away: bool = False) -> MenuItem:
            return MenuItem(row, (Close(), *self.under.place(self.player, seat, state, is_away)))

        seats = self.under.seats(state)
        return (
            *(item(Row(Button.of(seat), verbatim(who(seat))), seat) for seat in seats),
            item(Row(self.player.picture, text("No seat")), NO_SEAT),
            item(Row(Icon.GO, AWAY), NO_SEAT, is_away=True),
        )

    def view(self, state: State) -> View:
        return replace(super().view(state), lamps=lamps((), self.under.seats(state)))

    def press(self, button: Button, state: State) -> Commands | None:
        seats = self.under.seats(state)
        if button.seat in seats:
            return self.items(state)[seats.index(button.seat)].does
        return super().press(button, state)
