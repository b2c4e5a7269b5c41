"""A game's rules in pictures, page by page."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from tablebox.box.speech import focus, how_to
from tablebox.box.state import BACK, LEAVE_PAGE, Commands, Page, Replace, State
from tablebox.presses import Button
from tablebox.rules.spec import AnySpec
from tablebox.scene.pictures import Poster
from tablebox.scene.scene import SIDE_BY_SIDE, Offer, View
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

_PAGE_STEPS = {Button.SKIP: 1, Button.YES: 1, Button.RAISE: -1}


@dataclass(frozen=True)
class Guide(Page):
    kind: AnySpec
    rules: Any
    index: int = 0

    @property
    def _pages(self) -> tuple[Poster, ...]:
        return tuple(self.kind.guide(self.rules))

    def view(self, state: State) -> View:
        poster = replace(self._pages[self.index], page=(self.index, len(self._pages)))
        offers = (
            Offer((Button.SKIP, Button.YES), text("Next")),
            Offer((Button.RAISE,) if self.index else (), text("Previous")),
            BACK,
        )
        return View(self.kind.title, poster, offers, arrows=SIDE_BY_SIDE)

    def says(self, view: View) -> tuple[Text, ...]:
        return focus(view.picture)

    def reminder(self, view: View) -> tuple[Text, ...]:
        return tuple(how_to((view.offers[0], BACK)))

    def press(self, button: Button, state: State) -> Commands | None:
        index = self.index + _PAGE_STEPS.get(button, 0)
        if button is Button.NO or index == len(self._pages):
            return LEAVE_PAGE
        if index in (-1, self.index):
            return None
        return Replace(replace(self, index=index)), Sound(Cue.NEXT)
