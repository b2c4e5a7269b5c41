"""A list to choose from, and a question to confirm."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from tablebox.box.pages.page import (
    BACK,
    LEAVE_PAGE,
    Commands,
    Open,
    Page,
    PageContext,
    Replace,
)
from tablebox.presses import Button, Seat
from tablebox.scene.pictures import AnyIcon, Cards, Poster, Row, Rows
from tablebox.scene.scene import DOWN_A_LIST, SIDE_BY_SIDE, Beads, Offer, Tint, View, offer
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

CURSOR_STEPS = {Button.SKIP: 1, Button.RAISE: -1}


@dataclass(frozen=True)
class MenuItem:
    row: Row
    does: Commands = ()
    help: Text | None = None


MenuItems: TypeAlias = tuple[MenuItem, ...]


def link(icon: AnyIcon, label: Text, page: Page) -> MenuItem:
    return MenuItem(Row(icon, label), (Open(page),))


@dataclass(frozen=True, kw_only=True)
class Menu(Page):
    """A list that runs in a ring: » moves down it, + moves up, and ✓ chooses."""

    cursor: int = 0

    @abstractmethod
    def title(self, context: PageContext) -> Text: ...

    @abstractmethod
    def items(self, context: PageContext) -> MenuItems: ...

    def instructions(self, context: PageContext) -> tuple[Text, ...]:
        return ()

    def scores(self, context: PageContext) -> Mapping[Seat, int] | None:
        """The scores to show beside the list."""
        return None

    def back(self, context: PageContext) -> Offer | None:
        return BACK

    def view(self, context: PageContext) -> View:
        items = self.items(context)
        cursor = self.cursor % len(items)
        item = items[cursor]
        offers = (
            Offer((Button.YES,) if item.does else (), text("Choose")),
            offer(Button.SKIP, text("Next")) if len(items) > 1 else None,
            offer(Button.RAISE, text("Previous")) if len(items) > 3 else None,
            self.back(context),
        )
        return View(
            self.title(context),
            Rows(tuple(each.row for each in items), cursor, self.scores(context)),
            tuple(filter(None, offers)),
            (*([item.help] if item.help else []), *self.instructions(context)),
            # Without a screen, the strip tells how far down the list the cursor is.
            strip=Beads(((Tint.WHITE, cursor + 1),)),
            arrows=DOWN_A_LIST,
        )

    def press(self, button: Button, context: PageContext) -> Commands | None:
        items = self.items(context)
        if button in CURSOR_STEPS and len(items) > 1:
            cursor = (self.cursor + CURSOR_STEPS[button]) % len(items)
            return Replace(replace(self, cursor=cursor)), self.sound_at(cursor, context)
        if button is Button.NO and self.back(context):
            return LEAVE_PAGE
        does = items[self.cursor % len(items)].does
        return does if does and button is Button.YES else None

    def sound_at(self, cursor: int, context: PageContext) -> Sound:
        """What is heard as the cursor comes to that row."""
        return Sound(Cue.NEXT)


@dataclass(frozen=True)
class CardMenu(Menu):
    """A few choices, large and side by side."""

    def view(self, context: PageContext) -> View:
        view = super().view(context)
        assert isinstance(view.picture, Rows)
        return replace(
            view, picture=Cards(view.picture.rows, view.picture.cursor), arrows=SIDE_BY_SIDE
        )

    def says(self, view: View) -> tuple[Text, ...]:
        return *super().says(view), *view.instructions


@dataclass(frozen=True)
class Confirm(Page):
    icon: AnyIcon
    question: Text
    commands: Commands

    def greeting(self, context: PageContext) -> Commands:
        return (Sound(Cue.ASK),)

    def view(self, context: PageContext) -> View:
        offers = (offer(Button.YES, text("Yes")), offer(Button.NO, text("No")))
        return View(self.question, Poster((self.icon, "?")), offers)

    def press(self, button: Button, context: PageContext) -> Commands | None:
        return {Button.YES: self.commands, Button.NO: LEAVE_PAGE}.get(button)
