"""How a menu changes one setting: its row, and the page on which its value is set."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from tablebox.box.pages.menu import MenuItem
from tablebox.box.state import (
    Close,
    Commands,
    Open,
    Page,
    Replace,
    State,
)
from tablebox.config.limits import Choice, Flag, Number
from tablebox.config.setting import Setting
from tablebox.config.settings import Settings
from tablebox.presses import Button
from tablebox.scene.pictures import Dial, Row, Sign
from tablebox.scene.scene import MORE_OR_LESS, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

Save: TypeAlias = Callable[[Any], Commands]  # returns the commands that save a value


def setting_item(
    key: str | None, setting: Setting, value: Any, save: Save, sign: Sign | None = None
) -> MenuItem:
    """The menu row of a setting. ✓ toggles a flag, and opens `PickValue` for any other value."""
    assert setting.row
    row = Row(sign or setting.row.icon, setting.row.label, setting.row.shown(value))
    help_ = setting.help if isinstance(setting.help, Text) else None
    if isinstance(setting.limits, Flag):
        return MenuItem(row, (*save(not value), Sound(Cue.CHANGE)), help_)
    return MenuItem(row, (Open(PickValue(key, setting, row.sign, save, value, value)),), help_)


@dataclass(frozen=True)
class PickValue(Page):
    """Sets one value. + and ✗ step through the usual values, or after » through every number."""

    key: str | None  # None for a value that is not among the box's settings
    setting: Setting
    sign: Sign
    save: Save
    old: Any
    value: Any
    by_ones: bool = False

    undo_cancels = True

    def settings(self, chosen: Settings) -> Settings:
        """Applies the value at once, so that a volume or language can be tried before keeping."""
        return chosen.with_value(self.key, self.value) if self.key else chosen

    def _step(self, by: int) -> Any:
        limits = self.setting.limits
        if isinstance(limits, Number):
            return (replace(limits, stops=()) if self.by_ones else limits).step(self.value, by)
        assert isinstance(limits, Choice)
        return limits.step(self.value, by)

    def view(self, state: State) -> View:
        row, help_ = self.setting.row, self.setting.help
        assert row
        less, value, more = map(row.shown, (self._step(-1), self.value, self._step(1)))
        offers = [offer(Button.NO, text("Previous")), offer(Button.RAISE, text("Next"))]
        if isinstance(self.setting.limits, Number):
            offers = [
                offer(Button.NO, text("One less") if self.by_ones else text("Less")),
                offer(Button.RAISE, text("One more") if self.by_ones else text("More")),
                offer(Button.SKIP, text("Big steps") if self.by_ones else text("Small steps")),
            ]
        return View(
            row.label,
            Dial(self.sign, less, value, more),
            (*offers, offer(Button.YES, text("Done")), offer(Button.UNDO, text("Cancel"))),
            (help_,) if isinstance(help_, Text) else (),
            arrows=MORE_OR_LESS,
        )

    def press(self, button: Button, state: State) -> Commands | None:
        match button:
            case Button.RAISE:
                return Replace(replace(self, value=self._step(1))), Sound(Cue.MORE)
            case Button.NO:
                return Replace(replace(self, value=self._step(-1))), Sound(Cue.LESS)
            case Button.SKIP if isinstance(self.setting.limits, Number):
                return Replace(replace(self, by_ones=not self.by_ones)), Sound(Cue.NEXT)
            case Button.YES:
                saving = () if self.value == self.old else self.save(self.value)
                return Close(), *saving, Sound(Cue.CHANGE)
        return None
