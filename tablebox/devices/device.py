"""What the loop expects of an input and of an output. A new driver subclasses one of them.

Times are nanoseconds on the monotonic clock. No method may wait on the hardware: a device that can
block does its work on a thread of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tablebox.box.buttons import AvailableButtons, Bindings, UsbButton
from tablebox.devices.inputs.debounce import Edge
from tablebox.devices.latest_scene import LatestScene
from tablebox.presses import Button
from tablebox.scene.scene import Scene
from tablebox.scene.sound import Sound


@dataclass(frozen=True, slots=True)
class Tap:
    """A press that cannot bounce, such as a key or a click, and when it happened."""

    button: Button
    at: int


class UsbPress(NamedTuple):
    """A press on a device that is polled, and so may have come a little before its stamp."""

    button: Button | None  # None if it stands for nothing
    at: int
    source: UsbButton | None = None  # None if it cannot be set up, as a touch cannot


class LongHold:
    """A USB button has been held down for long enough to ask for Set up buttons."""


class StuckButtons(NamedTuple):
    """The USB buttons that have been down for too long, each time that they change."""

    buttons: frozenset[Button]


class InputsChanged:
    """An input's `fitted` has a new answer."""


FOR_LOGIN = 3  # the exit code after which systemd does not start the box again


@dataclass(frozen=True, slots=True)
class Typed:
    """Letters for a view that `takes_text`. Backspace is "\\b", Enter "\\n" and Esc "\\x1b"."""

    letters: str


@dataclass(frozen=True, slots=True)
class Quit:
    """Asks the box to save the game and end."""

    exit_code: int = 0


Sent: TypeAlias = Edge | Tap | Typed | UsbPress | LongHold | StuckButtons | InputsChanged | Quit
# How an input hands over what it sees. It only queues, so any thread may call it.
Send: TypeAlias = Callable[[Sent], None]


class Device:
    due: int | None = None  # when the loop should call `tick`

    def open(self) -> None:
        """Starts whatever must run before the first picture. Slow work belongs in `tick`."""

    def tick(self, now: int) -> None:
        """Does the work that is due, on the loop's thread."""

    def close(self) -> None:
        """Leaves the hardware silent and dark."""


class Input(Device):
    """Sends presses, each with its own time."""

    def fitted(self) -> AvailableButtons:
        """The buttons that it has just now. It sends `InputsChanged` when they change."""
        return AvailableButtons()

    def look_now(self) -> None:
        """Finds its buttons at once, where it would wait until after the first picture."""

    def bind(self, bindings: Bindings) -> None:
        """Takes what Set up buttons has learned."""

    def catch_up(self) -> None:
        """Sends any presses that its thread has yet to read. The loop calls it to judge a race."""


def buttons_of(inputs: Iterable[Input]) -> AvailableButtons:
    """The buttons of all these inputs together."""
    fitted = AvailableButtons()
    for each in inputs:
        fitted |= each.fitted()
    return fitted


def buttons_now(inputs: Sequence[Input]) -> AvailableButtons:
    """The same, without leaving any input to look for its buttons after the first picture."""
    for each in inputs:
        each.look_now()
    return buttons_of(inputs)


class Output(Device):
    """Is given every new scene and every sound, and uses what it can."""

    def show(self, scene: Scene) -> None:
        """Takes a new scene."""

    def play(self, sound: Sound, language: str, loudness: float) -> None:
        """Takes a sound, which replaces the one that is playing."""


class SceneOutput(Output):
    """An output that shows scenes on another thread, and skips those that it is too slow for."""

    def __init__(self) -> None:
        self.scenes = LatestScene()

    def show(self, scene: Scene) -> None:
        self.scenes.put(scene)

    def run(self) -> None:
        """Shows each scene until the output is closed. This one shows nothing."""
        while self.scenes.wait(None):
            pass

    def close(self) -> None:
        self.scenes.close()
