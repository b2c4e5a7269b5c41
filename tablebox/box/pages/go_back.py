"""Lists the earlier moments of the game, and restores any of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tablebox.box.live_game import LiveGame
from tablebox.box.pages.menu import Menu, MenuItem, MenuItems
from tablebox.box.pages.page import Commands, PageContext, Perform, Replace, TakeUp
from tablebox.presses import Button, Millis, Seat
from tablebox.rules import words
from tablebox.rules.actions import GO_BACK
from tablebox.rules.game import TableEvent
from tablebox.scene.pictures import Icon, Row, Sign
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, labelled, said_as, text, verbatim
from tablebox.scene.units import minutes_and_seconds


@dataclass(frozen=True)
class _Stop:
    item: MenuItem
    scores: Mapping[Seat, int]


def _moments(live: LiveGame) -> Iterator[_Stop]:
    """Yields the moments that Go back offers, the latest first.

    They are each turn's or word's end, the moment before each undo or going back, and the start.
    """

    def stop(sign: Sign, label: Text, at: Millis, scores: Mapping[Seat, int]) -> _Stop:
        row = Row(sign, label, verbatim(minutes_and_seconds(at)))
        return _Stop(MenuItem(row, (Perform(GO_BACK.name, (at,)),)), scores)

    for outcome in live.table.outcomes():
        table, at = outcome.table, outcome.table.now
        if table.latest is None:
            yield stop(Icon.FLAG, text("The start of the game"), 0, table.game.scores)
            return
        first, before = outcome.events[0], table.latest.table.game.scores
        if outcome.settled:
            sign = Icon.CUP if table.game.over else live.kind.icon
            yield stop(sign, words.tell(live.kind, (first,)), at + 1, table.game.scores)
        elif outcome.taken_back:
            what = words.tell(live.kind, outcome.taken_back[:1])
            label = text("Before taking back: {what}", what=what)
            yield stop(Button.UNDO, said_as(label, text("Before taking back"), what), at, before)
        elif first.kind is TableEvent.WENT_BACK:
            yield stop(GO_BACK.icon, text("Before going back"), at, before)


@dataclass(frozen=True)
class GoBackMenu(Menu):
    lists_games_held = True
    stops: tuple[_Stop, ...] = ()  # listed once, as the page opens

    def greeting(self, context: PageContext) -> Commands:
        assert context.live
        stops = list(_moments(context.live))
        for before in context.held[-2:-1]:
            row = Row(before.kind.icon, labelled(text("The game before"), before.kind.title))
            stops.append(
                _Stop(MenuItem(row, (TakeUp(before), Sound(Cue.UNDO))), before.table.game.scores)
            )
        return Replace(GoBackMenu(tuple(stops))), Sound(Cue.CHOOSE)

    def title(self, context: PageContext) -> Text:
        return GO_BACK.label

    def items(self, context: PageContext) -> MenuItems:
        return tuple(stop.item for stop in self.stops)

    def scores(self, context: PageContext) -> Mapping[Seat, int] | None:
        return self.stops[self.cursor].scores
