"""A list to choose from, and questions to confirm."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from tablebox.box.state import (
    BACK,
    LEAVE_PAGE,
    Commands,
    Open,
    Page,
    Replace,
    State,
)
from tablebox.presses import Button, Seat
from tablebox.scene.pictures import AnyIcon, Cards, Poster, Row, Rows, Tint
from tablebox.scene.scene import DOWN_A_LIST, SIDE_BY_SIDE, Beads, Offer, View, offer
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
    def title(self, state: State) -> Text: ...

    @abstractmethod
    def items(self, state: State) -> MenuItems: ...

    def instructions(self, state: State) -> tuple[Text, ...]:
        return ()

    def scores(self, state: State) -> Mapping[Seat, int | str] | None:
        """The scores to show beside the list."""
        return None

    def back(self, state: State) -> Offer | None:
        return BACK

    def view(self, state: State) -> View:
        items = self.items(state)
        cursor = self.cursor % len(items)
        item = items[cursor]
        offers = (
            Offer((Button.YES,) if item.does else (), text("Choose")),
            offer(Button.SKIP, text("Next")) if len(items) > 1 else None,
            offer(Button.RAISE, text("Previous")) if len(items) > 3 else None,
            self.back(state),
        )
        return View(
            self.title(state),
            Rows(tuple(each.row for each in items), cursor, self.scores(state)),
            tuple(filter(None, offers)),
            (*([item.help] if item.help else []), *self.instructions(state)),
            # Without a screen, the strip tells how far down the list the cursor is.
            strip=Beads(((Tint.WHITE, cursor + 1),)),
            arrows=DOWN_A_LIST,
        )

    def press(self, button: Button, state: State) -> Commands | None:
        items = self.items(state)
        if button in CURSOR_STEPS and len(items) > 1:
            cursor = (self.cursor + CURSOR_STEPS[button]) % len(items)
            return Replace(replace(self, cursor=cursor)), self.sound_at(cursor, state)
        if button is Button.NO and self.back(state):
            return LEAVE_PAGE
        does = items[self.cursor % len(items)].does
        return does if does and button is Button.YES else None

    def sound_at(self, cursor: int, state: State) -> Sound:
        """What is heard as the cursor comes to that row."""
        return Sound(Cue.NEXT)


@dataclass(frozen=True)
class CardMenu(Menu):
    """A few choices, large and side by side."""

    def view(self, state: State) -> View:
        view = super().view(state)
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

    def greeting(self, state: State) -> Commands:
        return (Sound(Cue.ASK),)

    def view(self, state: State) -> View:
        offers = (offer(Button.YES, text("Yes")), offer(Button.NO, text("No")))
        return View(self.question, Poster((self.icon, "?")), offers)

    def press(self, button: Button, state: State) -> Commands | None:
        return {Button.YES: self.commands, Button.NO: LEAVE_PAGE}.get(button)


# Neither a sweep along the panel nor drumming on one or two buttons makes this order.
SEQUENCE = (Button.STOP, Button.SKIP, Button.RAISE, Button.SKIP, Button.YES)


@dataclass(frozen=True)
class Guarded(Confirm):
    """A question that a toddler cannot answer, for what cannot be taken back.

    It follows its commands once `SEQUENCE` has been pressed. Any other press closes it.
    """

    done: int = 0

    def view(self, state: State) -> View:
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

    def press(self, button: Button, state: State) -> Commands | None:
        if button is not SEQUENCE[self.done]:
            return LEAVE_PAGE
        if self.done + 1 == len(SEQUENCE):
            return self.commands
        return Replace(replace(self, done=self.done + 1)), Sound(Cue.NEXT)
