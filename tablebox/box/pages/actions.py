"""The questions that a menu action asks: whose, how many, and whether it is meant."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox.box.pages.menu import CURSOR_STEPS, CardMenu, Confirm, MenuItem, MenuItems
from tablebox.box.state import (
    BACK,
    LEAVE_PAGE,
    Commands,
    Open,
    Page,
    Perform,
    Replace,
    State,
    Then,
)
from tablebox.presses import Action, Button, Seat
from tablebox.rules.actions import MenuAction
from tablebox.rules.game import AnyGame
from tablebox.scene.pictures import Correction, Row, Seats
from tablebox.scene.scene import MORE_OR_LESS, SIDE_BY_SIDE, Beads, Offer, View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text, verbatim

_LEAP = 5
_AMOUNT_STEPS = {Button.NO: -1, Button.RAISE: 1, Button.SKIP: _LEAP}


def action_item(action: MenuAction, state: State) -> MenuItem | None:
    """The action's row in the stop menu, or None if the rules do not allow it now."""
    if not (_candidates(action, (), state) if action.seats else _tried(action, (), state)):
        return None
    return MenuItem(Row(action.icon, action.label), _next_step(action, (), state))


def _tried(action: MenuAction, values: tuple[int, ...], state: State) -> AnyGame | None:
    """The game after the action, if it is allowed. Missing arguments get likely values."""
    assert state.live
    table = state.live.table
    values += values[-1:] * (len(action.seats) - len(values))
    if action.amount and len(values) == len(action.seats):
        values += (1,)
    move = (
        None
        if table.game.over
        else table.game.act(Action(action.name, table.now, values), table.clock)
    )
    return move.game if move else None


def _candidates(action: MenuAction, chosen: tuple[Seat, ...], state: State) -> tuple[Seat, ...]:
    assert state.live
    # A resumed game may have a seat whose button has gone. It must be able to leave.
    seats = sorted({*state.seats, *state.live.table.game.roster.playing})
    others = (seat for seat in seats if seat not in chosen)
    return tuple(seat for seat in others if _tried(action, (*chosen, seat), state))


def _next_step(action: MenuAction, chosen: tuple[Seat, ...], state: State) -> Commands:
    assert state.live
    if len(chosen) < len(action.seats):
        return (Open(PickSeat(action, chosen)),)
    if action.amount:
        return (Open(PickAmount(action, chosen)),)
    if not action.confirm:
        return (_perform(action, chosen),)
    known = state.live.table.game.version.actions
    gentler = [each for each in known if each.instead_of == action.name and _tried(each, (), state)]
    if gentler:
        return (Open(PickEnding(action.confirm, (*gentler, action))),)
    return (Open(Confirm(action.icon, action.confirm, (_perform(action, chosen),))),)


def _perform(action: MenuAction, seats: tuple[Seat, ...]) -> Perform:
    return Perform(action.name, seats, Then.STOP_MENU if action.seats else Then.RESUME)


@dataclass(frozen=True)
class PickEnding(CardMenu):
    question: Text
    actions: tuple[MenuAction, ...]

    def greeting(self, state: State) -> Commands:
        return (Sound(Cue.ASK),)

    def title(self, state: State) -> Text:
        return self.question

    def items(self, state: State) -> MenuItems:
        return tuple(
            MenuItem(Row(each.icon, each.label), (_perform(each, ()),)) for each in self.actions
        )

    def instructions(self, state: State) -> tuple[Text, ...]:
        return (text("Not everyone has had as many turns."),)


@dataclass(frozen=True)
class PickSeat(Page):
    action: MenuAction
    chosen: tuple[Seat, ...]
    cursor: int = 0

    def view(self, state: State) -> View:
        seats = _candidates(self.action, self.chosen, state)
        choose = Offer((Button.YES, *map(Button.of, seats)), text("Choose"))
        return View(
            list(self.action.seats.values())[len(self.chosen)],
            Seats(seats, cursor=seats[self.cursor]),
            (choose, offer(Button.SKIP, text("Next")), BACK),
            lamps=lamps((), seats),
            arrows=SIDE_BY_SIDE,
        )

    def press(self, button: Button, state: State) -> Commands | None:
        seats = _candidates(self.action, self.chosen, state)
        seat = seats[self.cursor] if button is Button.YES else button.seat
        if seat is not None and seat in seats:
            return _next_step(self.action, (*self.chosen, seat), state)
        if button in CURSOR_STEPS:
            cursor = (self.cursor + CURSOR_STEPS[button]) % len(seats)
            return Replace(replace(self, cursor=cursor)), Sound(Cue.NEXT)
        return LEAVE_PAGE if button is Button.NO else None


@dataclass(frozen=True)
class PickAmount(Page):
    action: MenuAction
    seats: tuple[Seat, ...]
    amount: int = 1

    undo_cancels = True

    def _after(self, button: Button, state: State) -> int | None:
        """The amount after that button. None if it is not allowed, or gives the same scores."""
        limits, by = self.action.amount, _AMOUNT_STEPS[button]
        assert limits
        amount = self.amount + by or by // abs(by)  # steps over 0, which would move nothing
        if abs(amount) > limits.most or not (limits.signed or amount > 0):
            return None
        game, now = (
            _tried(self.action, (*self.seats, each), state) for each in (amount, self.amount)
        )
        return amount if game and now and game.scores != now.scores else None

    def view(self, state: State) -> View:
        after = _tried(self.action, (*self.seats, self.amount), state)
        assert self.action.amount and state.live and after
        before = state.live.table.game
        scores = {seat: (before.scores[seat], after.scores[seat]) for seat in self.seats}
        labels = (text("One less"), text("One more"), verbatim(f"+{_LEAP}"))
        offers = (
            *(
                Offer((button,) if self._after(button, state) else (), label)
                for button, label in zip(_AMOUNT_STEPS, labels, strict=True)
            ),
            offer(Button.YES, self.action.amount.confirm),
            offer(Button.UNDO, text("Cancel")),
        )
        return View(
            self.action.amount.question,
            Correction(scores),
            offers,
            lamps=lamps(self.seats),
            strip=Beads(((self.seats[-1], abs(self.amount)),), backwards=self.amount < 0),
            arrows=MORE_OR_LESS,
        )

    def press(self, button: Button, state: State) -> Commands | None:
        if button in _AMOUNT_STEPS and (amount := self._after(button, state)):
            cue = Cue.LESS if button is Button.NO else Cue.MORE
            return Replace(replace(self, amount=amount)), Sound(cue)
        if button is Button.YES:
            return (Perform(self.action.name, (*self.seats, self.amount)),)
        return None
