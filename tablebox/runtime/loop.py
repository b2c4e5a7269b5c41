"""Waits for the next press or timer, gives it to the box, and hands the result to the outputs.

It never waits on a device. Times here are nanoseconds on the monotonic clock, except those that
the box is told.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from typing import Protocol

from tablebox.box.box import Box, Event
from tablebox.box.buttons import UsbButton
from tablebox.box.effects import (
    ButtonsSetUp,
    Effect,
    JournalItem,
    PowerOff,
    SaveCopy,
    StoreAnswer,
    StoreRequest,
)
from tablebox.box.events import (
    ButtonsChanged,
    CopyFinished,
    CuePlayed,
    HeldLong,
    LettersTyped,
    PartsFailing,
    ScreenLost,
    ScreenTouched,
    ShortcutUsed,
    ShuttingDown,
    TimePassed,
    UsbPressed,
)
from tablebox.devices.clock import NANOS_IN_A_MILLI, Clock
from tablebox.devices.device import (
    Device,
    Edge,
    Input,
    InputsChanged,
    LongHold,
    Output,
    Quit,
    StuckButtons,
    Tap,
    TelevisionLeft,
    Touched,
    Typed,
    UsbPress,
    buttons_of,
)
from tablebox.devices.inputs.debounce import Wires
from tablebox.errors import ButtonFault, Part, warn
from tablebox.pi import copy_request, power
from tablebox.pi.notify import Notifier
from tablebox.presses import Button, Press, soonest
from tablebox.runtime.inbox import Inbox, Incoming, Trouble
from tablebox.runtime.race import Race
from tablebox.runtime.recovery import start_over, surviving
from tablebox.scene.scene import Scene
from tablebox.scene.sound import Cue, Sound

# A hint does not cut into a cue younger than this: the loser of a race must not silence the winner.
_RIGHT_OF_WAY = 400 * NANOS_IN_A_MILLI


class Storage(Protocol):
    """What the loop needs of the store."""

    def keep(self, item: JournalItem) -> None: ...

    def ask(self, request: StoreRequest, answer: Callable[[StoreAnswer], None]) -> None: ...


class Loop:
    def __init__(
        self,
        box: Box,
        inputs: Sequence[Input],
        outputs: Sequence[Output],
        storage: Storage,
        inbox: Inbox,
        clock: Clock,
    ) -> None:
        self.failing: dict[Part, str] = {}
        self.running = True
        self.exit_code = 0

        self._box, self._storage, self._inbox, self._clock = box, storage, inbox, clock
        self._inputs, self._outputs = inputs, outputs
        self._devices: tuple[Device, ...] = tuple(dict.fromkeys((*inputs, *outputs)))
        self._notifier = Notifier()
        self._feed_at = None if self._notifier.watchdog_seconds is None else 0
        self._wires, self._race = Wires(), Race()
        self._scene: Scene | None = None
        self._changed = True
        self._box_due: int | None = None
        self._hints_from = 0
        self._to_narrate: Sound | None = None  # the box's latest cue, until its scene is out
        self._frozen_late_by = 0
        self._pin_was_pressed = False
        self._stuck_on_usb: dict[Button, ButtonFault] = {}

    def run(self, first: Iterable[Effect]) -> None:
        """Carries out the box's first effects, and then steps until it is asked to quit."""
        self.start(first)
        while self.running:
            due = self.due
            self.step(None if due is None else max(0, due - time.monotonic_ns()) / 1e9)

    def start(self, first: Iterable[Effect]) -> None:
        self._tick_devices(time.monotonic_ns())
        # However long the start took, the first page's timers begin with its sound.
        self._clock.shift(time.monotonic_ns() - self._clock.nanos(self._box.clocks.now))
        self._carry_out(first)
        self._notifier.ready()

    def close(self) -> None:
        """Closes every device in order, even if one of them raises."""
        self._notifier.stopping()
        with ExitStack() as stack:
            for device in reversed(self._devices):
                stack.callback(device.close)

    @property
    def due(self) -> int | None:
        """When `step` has work, even if nothing comes in."""
        # While a race is open the game's timers wait, for a press stamped before them may yet come.
        game = self._box_due if self._race.due is None else self._race.due
        devices = (device.due for device in self._devices)
        return soonest(game, *devices, self._wires.due, self._feed_at)

    def step(self, patience: float | None = 0) -> None:
        """Takes all that has come, waiting that many seconds for the first, then what is due."""
        self._take_all(patience)
        now = time.monotonic_ns()
        self._press_pins(self._wires.release(now))
        if self._race.due is not None and self._race.due <= now:
            # If the box was held up, an earlier press may be waiting unread.
            for each in self._inputs:
                each.catch_up()
            self._take_all(0)
            self._press_pins(self._wires.release(now))
            self._decide_race()
        if self._race.due is None and self._box_due is not None and self._box_due <= now:
            self._tell_box(TimePassed(self._clock.now()))
        self._tick_devices(now)
        if self._wires.check(now):
            self._warn_box()
        if self._feed_at is not None and self._feed_at <= now:
            self._notifier.watchdog()
            self._feed_at = now + round(1e9 * (self._notifier.watchdog_seconds or 0))
        if self._changed:
            self.publish()

    def publish(self) -> None:
        """Gives the box's scene to the outputs, if it is new."""
        try:
            scene, due = self._box.scene(), self._box.due
        except Exception as error:
            self._carry_out(start_over(self._box, error))
            scene, due = self._box.scene(), self._box.due
        due, self._changed = soonest(due, scene.view.stale_at), False
        self._box_due = None if due is None else self._clock.nanos(due)
        if scene != self._scene:
            self._scene = scene
            for output in self._outputs:
                output.show(scene)
        sound, self._to_narrate = self._to_narrate, None
        if sound:
            self._tell_box(CuePlayed(sound))
            self._changed = False  # words change no scene

    def _take_all(self, patience: float | None) -> None:
        for message in self._inbox.take(patience):
            self._take(message)

    def _take(self, message: Incoming) -> None:
        match message:
            case Edge():
                self._press_pins(self._wires.take(message))
            case Tap(control, at):
                if isinstance(control, Button):
                    self._press(control, at)
                else:
                    self._tell_box(ShortcutUsed(control, self._clock.stamp(at)))
            case Typed(letters):
                self._tell_box(LettersTyped(letters, self._clock.now()))
            case Touched():
                self._tell_box(ScreenTouched(self._clock.now()))
            case UsbPress(button, at, source):
                if button:
                    self._press(button, at, is_polled=True, source=source)
                elif source:
                    self._tell_box(UsbPressed(source, None, self._clock.stamp(at)))
            case LongHold():
                self._tell_box(HeldLong(self._clock.now()))
            case StuckButtons(buttons):
                self._stuck_on_usb = dict.fromkeys(sorted(buttons), ButtonFault.STUCK)
                self._warn_box()
            case TelevisionLeft():
                self._tell_box(ScreenLost(self._clock.now()))
            case InputsChanged():
                self._refit()
            case Trouble(part, cause):
                self._trouble(part, cause)
            case Quit(exit_code):
                self._decide_race()
                self._tell_box(ShuttingDown(self._clock.now()))
                self.running, self.exit_code = False, self.exit_code or exit_code
            case _:
                self._tell_box(message)
        if isinstance(message, Tap | Touched | Typed | UsbPress):
            self._tell_of_press()

    def _tell_of_press(self) -> None:
        for output in self._outputs:
            output.someone_pressed()

    def _press_pins(self, presses: list[Edge]) -> None:
        if presses and not self._pin_was_pressed:
            self._pin_was_pressed = True
            self._refit()
        for each in presses:
            self._press(each.button, each.at)
            self._tell_of_press()

    def _refit(self) -> None:
        fitted = buttons_of(self._inputs)._replace(pin_was_pressed=self._pin_was_pressed)
        self._tell_box(ButtonsChanged(fitted, self._clock.now()))

    def _press(
        self, button: Button, at: int, is_polled: bool = False, source: UsbButton | None = None
    ) -> None:
        press = Press(button, self._clock.stamp(at))
        if self._race.due is None:
            # A timer that is due before the press decides whether the press is part of a race.
            if self._box_due is not None and self._box_due <= self._clock.nanos(press.at):
                self._tell_box(TimePassed(press.at))
            if not self._box.races(press):
                self._click(press)
                self._enter(button, at, source)
                return
        if self._box.races(press):
            self._sound(Sound(Cue.CLICK))
        self._race.hold(button, at, is_polled)

    def _click(self, press: Press) -> None:
        try:
            if not self._box.is_for_game(press):
                return
        except Exception:
            return  # A game's bug is met again, and survived, when the press is entered.
        loudness = self._box.settings.loudness
        for output in self._outputs:
            output.click(loudness)

    def _decide_race(self) -> None:
        for button, at in self._race.release():
            self._enter(button, at)

    def _enter(self, button: Button, at: int, source: UsbButton | None = None) -> None:
        before, stamp = self._box.clocks, self._clock.stamp(at)
        self._tell_box(UsbPressed(source, button, stamp) if source else Press(button, stamp))
        # Presses are kept to the millisecond. The clock is nudged to make up the rest, so that a
        # timer runs from the very edge that started it, and no number of freezes makes it drift.
        after = self._box.clocks
        late_by = self._clock.nanos(after.now) - at
        if after.frozen and not before.frozen:
            self._frozen_late_by = late_by
        elif after.timing and not before.timing:
            self._clock.shift((self._frozen_late_by if before.frozen else 0) - late_by)

    def _tell_box(self, event: Event) -> None:
        self._carry_out(surviving(self._box, event))

    def _carry_out(self, effects: Iterable[Effect]) -> None:
        self._changed = True
        for effect in effects:
            if isinstance(effect, Sound):
                if self._sound(effect) and effect.cue:
                    self._to_narrate = effect
            elif isinstance(effect, JournalItem):
                self._storage.keep(effect)
                if isinstance(effect, ButtonsSetUp):
                    for each in self._inputs:
                        each.bind(effect.bindings)
            elif isinstance(effect, SaveCopy):
                copy_request.save_copy(lambda is_saved: self._inbox.send(CopyFinished(is_saved)))
            elif isinstance(effect, PowerOff):
                try:
                    power.power_off()
                except OSError as error:
                    warn(f"cannot switch off: {error}")
            else:
                self._storage.ask(effect, self._inbox.send)

    def _sound(self, sound: Sound) -> bool:
        """Returns whether the sound was played."""
        now = time.monotonic_ns()
        if sound.cue is Cue.HINT and now < self._hints_from:
            return False
        if sound.cue:
            self._hints_from = 0 if sound.cue in (Cue.HINT, Cue.CLICK) else now + _RIGHT_OF_WAY
        settings = self._box.settings
        for output in self._outputs:
            output.play(sound, settings.language, settings.loudness)
        return True

    def _tick_devices(self, now: int) -> None:
        for device in self._devices:
            if device.due is not None and device.due <= now:
                device.tick(now)

    def _trouble(self, part: Part, cause: str | None) -> None:
        warn(f"{part}: {cause or 'works again'}")
        if cause is None:
            self.failing.pop(part, None)
        else:
            self.failing[part] = cause
            if part is Part.STORE:
                self._sound(Sound(Cue.TROUBLE))
        self._warn_box()

    def _warn_box(self) -> None:
        faults = {**self._stuck_on_usb, **self._wires.faults}
        self._tell_box(PartsFailing(self.failing, faults))
        self._notifier.report(self.failing, faults)
