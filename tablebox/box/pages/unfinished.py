"""What follows when a game is chosen: its unfinished one is offered, or else a new one set up."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tablebox.box.live_game import LiveGame
from tablebox.box.pages.joining import Joining
from tablebox.box.pages.page import (
    LEAVE_PAGE,
    Begin,
    Close,
    Commands,
    Later,
    Open,
    Page,
    PageContext,
    TakeUp,
)
from tablebox.presses import Button, Seat
from tablebox.rules.record import Standing, StoredGame
from tablebox.rules.spec import AnySpec
from tablebox.scene.pictures import Scores
from tablebox.scene.scene import View, lamps, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import text


def choose(kind: AnySpec, context: PageContext) -> Commands:
    page = _offer_of(kind, context)
    return (Open(page),) if page else new_game(kind)


def _offer_of(kind: AnySpec, context: PageContext) -> Unfinished | None:
    # The box's own copy comes first, since the store may be behind it, or failing.
    if live := next((each for each in reversed(context.held) if each.kind is kind), None):
        standing = Standing.of(live.table.game)
        if not standing.is_finished:
            return Unfinished(kind, live, standing, context.seat_names(live.lineup))
    elif stored := context.unfinished.get(kind.name):
        return Unfinished(kind, stored, stored.facts.standing, stored.facts.names)
    return None


def new_game(kind: AnySpec) -> Commands:
    """A game that needs no seats begins at once."""
    return (Begin(kind, ()),) if 0 in kind.newest.sizes else (Open(Joining(kind)),)


@dataclass(frozen=True)
class Unfinished(Page):
    """A seat's press joins a new game straight away, so the question costs that no press."""

    lists_games_held = True

    kind: AnySpec
    game: LiveGame | StoredGame
    standing: Standing
    seat_names: Mapping[Seat, str]

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return self.seat_names

    def up_to_date(self, context: PageContext) -> Page | None:
        return _offer_of(self.kind, context)

    def greeting(self, context: PageContext) -> Commands:
        return (Sound(Cue.ASK),)

    def view(self, context: PageContext) -> View:
        scores, away = self.standing.scores, self.standing.away
        return View(
            text("Shall we carry on?"),
            Scores(self.kind.icon, scores, away),
            (offer(Button.YES, text("Continue")), offer(Button.NO, text("New game"))),
            (self.kind.title,),
            lamps(tuple(seat for seat in scores if seat not in away)),
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if button is Button.YES:
            return TakeUp(self.game), Close()
        if button is Button.NO:
            return Close(), *new_game(self.kind)
        if button.seat in context.seats and 0 not in self.kind.newest.sizes:
            page = Joining(self.kind)
            return Close(), Open(page), Later(lambda then: page.press(button, then) or ())
        return None

    def undo(self, context: PageContext) -> Commands | None:
        return LEAVE_PAGE
