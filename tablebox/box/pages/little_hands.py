"""The page shown after a toddler's mashing has been undone. It waits for someone to press ✓."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox.box.pages.page import Close, Commands, Page, PageContext, Replace
from tablebox.presses import Button, Millis
from tablebox.scene.pictures import Icon, Poster
from tablebox.scene.scene import Offer, View
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import text

QUIET: Millis = 2000  # the toddler's own ✓ must not count, so all buttons must first rest this long


@dataclass(frozen=True)
class LittleHands(Page):
    last_press: Millis

    takes_every_press = True
    repeatable = frozenset(Button)

    def greeting(self, context: PageContext) -> Commands:
        return (Sound(Cue.LULLABY),)

    def view(self, context: PageContext) -> View:
        is_quiet = context.now >= self.last_press + QUIET
        return View(
            text("Shall we carry on?") if is_quiet else text("Hello, little hands!"),
            Poster(
                (Icon.TEDDY, Button.YES if is_quiet else Icon.HAND),
                text("Nothing was lost. The game will wait."),
            ),
            (Offer((Button.YES,) if is_quiet else (), text("Continue")),),
            stale_at=None if is_quiet else self.last_press + QUIET,
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if button is Button.YES and context.now >= self.last_press + QUIET:
            return Sound(Cue.RESUME), Close()
        return (Replace(replace(self, last_press=context.now)),)
