"""The buzzer as an output of the box: plays melodies on the best PWM that its pin has.

Times are nanoseconds.
"""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from tablebox import paths
from tablebox.devices import pins
from tablebox.devices.buzzer.kernel_pwm import KernelPwm, find_channel
from tablebox.devices.buzzer.library_pwm import LibraryPwm
from tablebox.devices.device import Output
from tablebox.devices.failures import Retrying
from tablebox.devices.inputs.pin_input import PinInput
from tablebox.errors import Part, Report, warn
from tablebox.scene.sound import Cue, Sound
from tablebox.show.notes import Note, melody

if TYPE_CHECKING:
    from gpiozero import Factory

_MS = 1_000_000
LEAST_DUTY = 0.01  # gpiozero cuts the duty down to a whole percent
# An active buzzer has one pitch, so only a gap tells a note from the next.
# It is shorter than any rest, so that the rests still make the rhythm.
GAP = 10 * _MS


class Pwm(Protocol):
    """A square wave on the buzzer's pin. The pin is low when it is opened."""

    shortest: int  # a melody shorter than this might not be heard

    def set(self, hertz: int, duty: float) -> None:
        """A duty of 1 holds the pin high."""

    def rest(self) -> None:
        """Falls silent between two notes."""

    def stop(self) -> None:
        """Falls silent after the last note."""

    def close(self) -> None: ...


class Buzzer:
    """Steps through a melody. Belongs to one thread, which calls `tick` when `due` has come."""

    def __init__(self, pwm: Pwm, active: bool) -> None:
        self._pwm, self._active = pwm, active
        self._steps: deque[tuple[int, int]] = deque()  # until when, and hertz
        self._duty = 0.0

    def play(self, notes: Sequence[Note], loudness: float, now: int) -> None:
        """Replaces whatever is playing."""
        self._steps.clear()
        if loudness > 0:
            # The fundamental of a pulse wave is as strong as the sine of its duty.
            self._duty = max(LEAST_DUTY, math.asin(min(loudness, 1.0)) / math.pi)
            self._plan([note for note in notes if note.millis > 0], now)
        self._sound()

    @property
    def due(self) -> int | None:
        return self._steps[0][0] if self._steps else None

    def tick(self, now: int) -> None:
        """A late tick skips what it has missed, so that the melody still ends on time."""
        steps = self._steps
        if steps and steps[0][0] <= now:
            while steps and steps[0][0] <= now:
                steps.popleft()
            self._sound()

    def close(self) -> None:
        self._steps.clear()
        self._pwm.close()

    def _plan(self, notes: Sequence[Note], start: int) -> None:
        at = start
        for index, note in enumerate(notes, start=1):
            length = note.millis * _MS
            at += length
            if index == len(notes) and not self._active:
                at = max(at, start + self._pwm.shortest)
            if self._active and note.hertz and index < len(notes) and notes[index].hertz:
                self._steps += (at - min(GAP, length // 2), note.hertz), (at, 0)
            else:
                self._steps.append((at, note.hertz))

    def _sound(self) -> None:
        if not self._steps:
            self._pwm.stop()
        elif hertz := self._steps[0][1]:
            self._pwm.set(hertz, 1 if self._active else self._duty)
        else:
            self._pwm.rest()


class BuzzerOutput(Output):
    """It is silent until the buttons have opened the pin library."""

    def __init__(self, pin: int, active: bool, buttons: PinInput, report: Report) -> None:
        self._pin, self._active, self._buttons = pin, active, buttons
        self._buzzer = Retrying(Part.BUZZER, self._claim, report)

    def click(self, loudness: float) -> None:
        """Begins to sound at once, since the rules take half of the wait. The cue takes over."""
        if self.due is None:
            self._use(lambda buzzer: buzzer.play(melody(Cue.CLICK), loudness, time.monotonic_ns()))

    def play(self, sound: Sound, language: str, loudness: float) -> None:
        if cue := sound.cue:
            self._use(lambda buzzer: buzzer.play(melody(cue), loudness, time.monotonic_ns()))

    def tick(self, now: int) -> None:
        self._use(lambda buzzer: buzzer.tick(now))

    def close(self) -> None:
        self._buzzer.close()

    def _claim(self) -> Buzzer:
        factory = self._buttons.factory
        pwm = open_pwm(self._pin, self._buttons.settings.backend, factory)
        return Buzzer(pwm, self._active or not pins.has_pwm(factory))

    def _use(self, work: Callable[[Buzzer], None]) -> None:
        def work_and_plan(buzzer: Buzzer) -> None:
            work(buzzer)
            self.due = buzzer.due

        self.due = None
        if self._buttons.factory:
            self._buzzer.use(work_and_plan)


def open_pwm(pin: int, backend: str, factory: Factory) -> Pwm:
    """The kernel's PWM if an overlay has routed it to the pin, or else the back end's own."""
    try:
        # Under any back end, because newer kernels refuse a routed pin to the libraries.
        if not pins.mocked() and (pwm := _kernel_pwm(pin)):
            return pwm
        if backend == "kernel" and not pins.mocked():
            from tablebox.devices.buzzer.software_pwm import SoftwarePwm  # brings periphery

            return SoftwarePwm(factory.chip, pin)
        return LibraryPwm(factory.pin(pin))
    except Exception as error:  # Each library has its own.
        raise pins.NoPins(pins.why_not_claimed(pin, error)) from error


def _kernel_pwm(pin: int) -> KernelPwm | None:
    if channel := find_channel(pin):
        try:
            if paths.inside_service():
                # By this link the unit silences the buzzer of a box that has been killed.
                link = paths.SERVICE_RUNTIME / "buzzer"
                link.unlink(missing_ok=True)
                link.symlink_to(channel)
            return KernelPwm(channel)
        except OSError as error:
            warn(f"buzzer: using software PWM, because {channel}: {error.strerror}")
    return None
