"""The page that fits the picture to a television which cuts off its edges."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox.box.pages.menu import MenuItem
from tablebox.box.pages.page import (
    LEAVE_PAGE,
    Change,
    Close,
    Commands,
    Open,
    Page,
    PageContext,
    Replace,
)
from tablebox.config.setting import described
from tablebox.config.settings import MOST_MARGIN, DisplaySettings, Settings
from tablebox.presses import Button
from tablebox.scene.corners import Corners
from tablebox.scene.pictures import Row
from tablebox.scene.scene import MORE_OR_LESS, Offer, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import text

_KEY = "display.margin"
_ROW = described(DisplaySettings)["margin"].row


def margin_item(context: PageContext) -> MenuItem:
    assert _ROW
    margin = context.settings.display.margin
    return MenuItem(Row(_ROW.icon, _ROW.label, _ROW.shown(margin)), (Open(Fit(margin, margin)),))


@dataclass(frozen=True)
class Fit(Page):
    """✗ shrinks the picture and + grows it at once. It stops at the ends."""

    old: int
    margin: int

    def settings(self, chosen: Settings) -> Settings:
        return chosen.with_value(_KEY, self.margin)

    def view(self, context: PageContext) -> View:
        assert _ROW
        offers = (
            Offer((Button.NO,) if self.margin < MOST_MARGIN else (), text("Smaller")),
            Offer((Button.RAISE,) if self.margin else (), text("Larger")),
            offer(Button.YES, text("Done")),
            offer(Button.UNDO, text("Cancel")),
        )
        return View(
            text("Can you see all four corners?"),
            Corners(_ROW.shown(self.margin)),
            offers,
            (text("If not, make the picture smaller."),),
            arrows=MORE_OR_LESS,
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        match button:
            case Button.NO if self.margin < MOST_MARGIN:
                return Replace(replace(self, margin=self.margin + 1)), Sound(Cue.LESS)
            case Button.RAISE if self.margin:
                return Replace(replace(self, margin=self.margin - 1)), Sound(Cue.MORE)
            case Button.YES:
                changes = () if self.margin == self.old else (Change(_KEY, self.old, self.margin),)
                return Close(), *changes, Sound(Cue.CHANGE)
        return None

    def undo(self, context: PageContext) -> Commands | None:
        return LEAVE_PAGE
