"""Asks for each button in turn, to learn what the buttons of a USB device stand for.

The pages need no working button: each one can be used as soon as it has been pointed out, and
pressing nothing leaves. Nothing is kept until a last test that a toddler cannot pass.
"""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, replace

from tablebox.box.buttons import Bindings, UsbButton
from tablebox.box.effects import ButtonsSetUp
from tablebox.box.events import ButtonsChanged, TimePassed, UsbPressed
from tablebox.box.speech import press
from tablebox.box.state import (
    LEAVE_PAGE,
    Close,
    Commands,
    Page,
    PageEvent,
    Refuse,
    Replace,
    Say,
    State,
)
from tablebox.presses import CONTROLS, SEATS, Button, Millis, Press
from tablebox.scene.pictures import Icon, Poster, Tint
from tablebox.scene.scene import Beads, Offer, View, lamps
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import said_as, text

ORDER = (*CONTROLS, *map(Button.of, SEATS))
# With these three the menus can be worked, and so a poor set-up can always be done again.
TEST = (Button.SKIP, Button.NO, Button.SKIP, Button.YES)
TRIES = 3
PATIENCE: Millis = 20_000
_DOUBLE_PRESS: Millis = 1000
_PRESS_FOLLOWS: Millis = 200
_HOW_TO_LEAVE = text("To change nothing, wait {seconds} s.", seconds=PATIENCE // 1000)
READY = Say(text("The buttons are ready"))
_COMMANDS = (Button.YES, Button.NO, Button.SKIP, Button.UNDO)


@dataclass(frozen=True)
class _NotNeeded(Page):
    """Stays for a moment, so that the press which proved a ✓ does not answer an unseen page."""

    shown: View
    until: Millis

    takes_every_press = True

    @property
    def due(self) -> Millis:
        return self.until

    def view(self, state: State) -> View:
        return self.shown

    def press(self, button: Button, state: State) -> Commands:
        return Close(), Sound(Cue.CHOOSE)

    def handle(self, event: PageEvent, state: State) -> Commands:
        is_needed_again = isinstance(event, ButtonsChanged) and state.buttons.needs_set_up
        return (Close(),) if is_needed_again or isinstance(event, TimePassed) else ()


@dataclass(frozen=True, kw_only=True)
class _SettingUp(Page):
    answers: tuple[UsbButton | None, ...] = ()  # in `ORDER`; None for one that is not on USB
    changed_at: Millis | None = None  # None while it waits for ever

    takes_every_press = True
    hears_usb = True
    tests_buttons = True

    def is_repeat(self, press: Press, state: State) -> bool:
        return False

    @property
    def bindings(self) -> Bindings:
        return {each: button for each, button in zip(self.answers, ORDER, strict=False) if each}

    @property
    def due(self) -> Millis | None:
        return None if self.changed_at is None else self.changed_at + PATIENCE

    def handle(self, event: PageEvent, state: State) -> Commands:
        match event:
            case UsbPressed(source, usual):
                return self.usb_press(source, usual, state)
            case TimePassed():
                return self._leave(state)
            # It goes away unused, if it came for want of a ✓ and there now is one.
            case ButtonsChanged() if self.changed_at is None and not state.buttons.needs_set_up:
                fitted, until = state.buttons, state.now + _PRESS_FOLLOWS
                was_pressed = fitted.remote_was_pressed or fitted.pin_was_pressed
                # Beside an unknown device, a keyboard too counts only once it is pressed.
                if was_pressed or fitted.has_unknown_device:
                    return (Replace(_NotNeeded(self.view(state), until)),)
                return (Close(),)
        return ()

    @abstractmethod
    def usb_press(self, source: UsbButton, usual: Button | None, state: State) -> Commands: ...

    def _leave(self, state: State) -> Commands:
        if state.buttons.needs_set_up:
            return Replace(SetUpButtons()), Sound(Cue.BACK)
        return LEAVE_PAGE

    def _is_double_press(self, source: UsbButton, state: State) -> bool:
        is_last = self.answers[-1:] == (source,)
        return is_last and state.now < (self.changed_at or 0) + _DOUBLE_PRESS


@dataclass(frozen=True, kw_only=True)
class SetUpButtons(_SettingUp):
    @property
    def _asked(self) -> Button:
        return ORDER[len(self.answers)]

    def greeting(self, state: State) -> Commands:
        began_at = None if state.buttons.needs_set_up else state.now
        return Replace(replace(self, changed_at=began_at)), Sound(Cue.ASK)

    def view(self, state: State) -> View:
        asked, fitted = self._asked, state.buttons
        if self.changed_at is None and not fitted.has_unknown_device:
            plug_in = text("Plug in USB buttons, a gamepad or a keyboard.")
            return View(text("No buttons"), Poster((Button.YES, "?"), plug_in))
        usable = set(self.bindings.values())
        if fitted.has_touch or fitted.pin_was_pressed:
            usable |= {Button.YES, Button.SKIP} | ({Button.NO} - {asked})
        if asked.seat is None:
            usable.discard(Button.YES)
        labels = {Button.YES: text("Done"), Button.SKIP: text("Skip"), Button.NO: text("Cancel")}
        is_new = self.changed_at is None
        return View(
            text("Set up buttons"),
            Poster(
                (Icon.HAND, asked),
                said_as(text("Press the button for {button}", button=(asked,)), press(asked)),
                (len(self.answers), len(ORDER)),
            ),
            tuple(Offer((each,) if each in usable else (), labels[each]) for each in labels),
            (text("These buttons are new to the box.") if is_new else _HOW_TO_LEAVE,),
            lamps((), (asked.seat,) if asked.seat else ()),
            Beads(((Tint.WHITE, len(self.answers) + 1),)),
        )

    def usb_press(self, source: UsbButton, usual: Button | None, state: State) -> Commands:
        button = self.bindings.get(source)
        if button is None:
            return Sound(Cue.RIGHT), *self._go_on((*self.answers, source), state)
        if self._is_double_press(source, state):
            return ()
        commands = self.press(button, state) if button in _COMMANDS else None
        hint = said_as(text("That one is {button}", button=(button,)), text("That one is taken."))
        return commands or (Refuse(hint),)

    def press(self, button: Button, state: State) -> Commands | None:
        """Takes a button that has its meaning already: one pointed out here, a pin or a touch."""
        if button in (self._asked, Button.SKIP):
            return Sound(Cue.NEXT), *self._go_on((*self.answers, None), state)
        if button is Button.UNDO and self.answers:
            return Sound(Cue.UNDO), *self._go_on(self.answers[:-1], state)
        if button is Button.YES and self._asked.seat:
            return Sound(Cue.CHOOSE), *self._finish(self.answers, state)
        return self._leave(state) if button in (Button.NO, Button.STOP) else None

    def _go_on(self, answers: tuple[UsbButton | None, ...], state: State) -> Commands:
        if len(answers) == len(ORDER):
            return self._finish(answers, state)
        return (Replace(SetUpButtons(answers=answers, changed_at=state.now)),)

    def _finish(self, answers: tuple[UsbButton | None, ...], state: State) -> Commands:
        if not any(answers):
            return self._leave(state)
        return (Replace(TryButtons(answers=answers, changed_at=state.now)),)


@dataclass(frozen=True, kw_only=True)
class TryButtons(_SettingUp):
    """Keeps the answers once `TEST` has been pressed with them."""

    done: int = 0
    mistakes: int = 0

    def view(self, state: State) -> View:
        to_do = TEST[self.done :]
        return View(
            text("Set up buttons"),
            Poster(
                (*"•" * self.done, *to_do),
                said_as(text("To keep them, press {buttons}", buttons=to_do), press(to_do[0])),
            ),
            (Offer(to_do[:1], text("Next")),) if state.buttons.is_touch_only else (),
            (_HOW_TO_LEAVE,),
        )

    def usb_press(self, source: UsbButton, usual: Button | None, state: State) -> Commands:
        if not self.done and self._is_double_press(source, state):
            return ()
        return self.press(self.bindings.get(source) if self._took_part(source) else usual, state)

    def _took_part(self, source: UsbButton) -> bool:
        """Whether any button of its device has been pointed out."""
        return any(each[:2] == source[:2] for each in self.bindings)

    def press(self, button: Button | None, state: State) -> Commands:
        if button is not TEST[self.done]:
            if self.mistakes + 1 == TRIES:
                return self._leave(state)
            again = replace(self, done=0, mistakes=self.mistakes + 1, changed_at=state.now)
            return Replace(again), Sound(Cue.WRONG)
        if self.done + 1 == len(TEST):
            others = {x: y for x, y in sorted(state.buttons.bindings) if not self._took_part(x)}
            return ButtonsSetUp({**others, **self.bindings}), Close(), READY, Sound(Cue.BEGIN)
        return Replace(replace(self, done=self.done + 1, changed_at=state.now)), Sound(Cue.NEXT)
