"""The page that saves a backup on the card's boot drive, and says how that went."""

from __future__ import annotations

from dataclasses import dataclass

from tablebox.box.effects import SaveCopy
from tablebox.box.events import CopyFinished
from tablebox.box.state import LEAVE_PAGE, Commands, Page, PageEvent, Replace, State
from tablebox.presses import Button
from tablebox.scene.pictures import Icon, Notice
from tablebox.scene.scene import View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import own_words, text

SAVE_A_COPY = text("Save a copy")


@dataclass(frozen=True)
class SavingCopy(Page):
    is_saved: bool | None = None  # None until the answer has come

    def greeting(self, state: State) -> Commands:
        return Sound(Cue.CHOOSE), SaveCopy()

    def view(self, state: State) -> View:
        if self.is_saved is None:
            notice = Notice(Icon.HOURGLASS, (text("Leave the power on."),))
            return View(SAVE_A_COPY, notice, (offer(Button.NO, text("Back")),))
        done = (offer(Button.YES, text("Done")),)
        if self.is_saved:
            where = text("Put the card in a computer, and copy this file from it:")
            notice = Notice(Icon.BOOK, (where, own_words(SaveCopy.FILE)))
            return View(text("The copy is saved"), notice, done)
        notice = Notice(Icon.WARNING, (text("The card may be full. The games are as they were."),))
        return View(text("The copy could not be saved"), notice, done)

    def press(self, button: Button, state: State) -> Commands | None:
        is_done = button is Button.YES and self.is_saved is not None
        return LEAVE_PAGE if is_done or button is Button.NO else None

    def handle(self, event: PageEvent, state: State) -> Commands:
        if not isinstance(event, CopyFinished):
            return ()
        cue = Cue.CHANGE if event.is_saved else Cue.TROUBLE
        return Replace(SavingCopy(event.is_saved)), Sound(cue)
