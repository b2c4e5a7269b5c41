"""A question that a toddler cannot answer, for what cannot be taken back."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox.box.pages.menu import Confirm
from tablebox.box.pages.page import LEAVE_PAGE, Commands, PageContext, Replace
from tablebox.presses import Button
from tablebox.scene.pictures import Poster
from tablebox.scene.scene import View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

# Neither a sweep along the panel nor drumming on one or two buttons makes this order.
SEQUENCE = (Button.STOP, Button.SKIP, Button.RAISE, Button.SKIP, Button.YES)


@dataclass(frozen=True)
class Guarded(Confirm):
    """Follows its commands once `SEQUENCE` has been pressed. Any other press closes it."""

    done: int = 0

    def view(self, context: PageContext) -> View:
        to_do = SEQUENCE[self.done :]
        return View(
            self.question,
            Poster(
                (self.icon, *"•" * self.done, *to_do),
                text("If you are sure, press {buttons}", buttons=to_do),
            ),
            (offer(Button.NO, text("No")),),
            (text("This cannot be taken back."),),
        )

    def says(self, view: View) -> tuple[Text, ...]:
        """Leaves out the buttons, so that only someone who can read gets through."""
        return view.prompt, *view.instructions

    def press(self, button: Button, context: PageContext) -> Commands | None:
        if button is not SEQUENCE[self.done]:
            return LEAVE_PAGE
        if self.done + 1 == len(SEQUENCE):
            return self.commands
        return Replace(replace(self, done=self.done + 1)), Sound(Cue.NEXT)
