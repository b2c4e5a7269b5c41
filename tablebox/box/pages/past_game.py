"""One past game on the box: its result, its log, and deleting it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from tablebox.box.effects import GameDeleted, LogRequest
from tablebox.box.pages.guarded import Guarded
from tablebox.box.pages.page import (
    BACK,
    LEAVE_PAGE,
    Close,
    Commands,
    Open,
    Page,
    PageContext,
    Replace,
)
from tablebox.presses import Button, Seat
from tablebox.rules.record import PastGame
from tablebox.scene.pictures import Icon, Scores, Sheet
from tablebox.scene.scene import Arrows, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, joined, text, verbatim
from tablebox.scene.units import minutes_and_seconds

_LINES_ON_A_PAGE = 7


def heading(game: PastGame) -> Text:
    return joined(game.kind.title, game.date, between=" · ")


@dataclass(frozen=True)
class Result(Page):
    game: PastGame

    def names(self, context: PageContext) -> Mapping[Seat, str]:
        return self.game.names

    def view(self, context: PageContext) -> View:
        standing = self.game.standing
        return View(
            heading(self.game),
            Scores(self.game.kind.icon, standing.scores, standing.away, standing.winners),
            (offer(Button.YES, text("Turn by turn")), offer(Button.RAISE, text("Delete")), BACK),
            () if standing.is_finished else (text("This game was not finished."),),
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if button is Button.RAISE:
            delete = (GameDeleted(self.game.id), Close(), Close(), Sound(Cue.LEAVE))
            return (Open(Guarded(Icon.BIN, text("Delete this game?"), delete)),)
        return {Button.YES: (Open(Log(self.game)),), Button.NO: LEAVE_PAGE}.get(button)


@dataclass(frozen=True)
class Log(Result):
    """A past game's log. It opens on the last page, since disputes are about recent moves."""

    pages_back: int = 0

    def greeting(self, context: PageContext) -> Commands:
        return Sound(Cue.CHOOSE), LogRequest(self.game.id)

    def _pages(self, context: PageContext) -> list[tuple[tuple[str, Text], ...]]:
        if context.log is None:
            return [(("", text("Wait a moment")),)]
        if not context.log.is_readable:
            return [(("", text("This game cannot be read")),)]
        lines = []
        for what, same in groupby(context.log.lines, lambda line: line.what):
            first, *more = same
            words = joined(what, f"×{len(more) + 1}") if more else what
            lines.append((minutes_and_seconds(first.at), words))
        ends = range(len(lines), 0, -_LINES_ON_A_PAGE)
        return [tuple(lines[max(0, end - _LINES_ON_A_PAGE) : end]) for end in ends] or [()]

    def view(self, context: PageContext) -> View:
        pages = self._pages(context)
        offers = (offer(Button.SKIP, text("Earlier")), offer(Button.RAISE, text("Later")))
        return View(
            heading(self.game),
            Sheet(pages[self.pages_back % len(pages)]),
            (*offers, BACK) if len(pages) > 1 else (BACK,),
            (verbatim(f"{len(pages) - self.pages_back % len(pages)} / {len(pages)}"),),
            arrows=Arrows(up=Button.SKIP, down=Button.RAISE, left=Button.SKIP, right=Button.RAISE),
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if button in (Button.SKIP, Button.RAISE) and len(self._pages(context)) > 1:
            pages_back = self.pages_back + (1 if button is Button.SKIP else -1)
            return Replace(replace(self, pages_back=pages_back)), Sound(Cue.NEXT)
        return LEAVE_PAGE if button is Button.NO else None
