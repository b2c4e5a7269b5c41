"""What the loop expects of an input and of an output. A new driver subclasses one of them.

Times are nanoseconds on the monotonic clock. No method may wait on the hardware: a device that can
block does its work on a thread of its own.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tablebox.box.buttons import AvailableButtons, Bindings, UsbButton
from tablebox.presses import Button, Control
from tablebox.scene.scene import Scene
from tablebox.scene.sound import Sound


@dataclass(frozen=True, slots=True)
class Edge:
    """A change of level on a button's pin."""

    button: Button
    at: int
    down: bool
    # The level that the pin had when we first looked, and so nobody's press.
    found: bool = False
    # Reads the level. Only a bare wire has this, since only that can pick up a glitch.
    is_down_now: Callable[[], bool] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Tap:
    """A key or a click, which cannot bounce: the button or shortcut that it is, and when."""

    button: Control
    at: int


class UsbPress(NamedTuple):
    """A press on a device that is polled, and so may have come a little before its stamp."""

    button: Button | None  # None if it stands for nothing
    at: int
    source: UsbButton | None = None  # None if it cannot be set up, as a touch cannot


class Touched:
    """A tap or a click that is on no button. It wakes a dimmed box."""


class LongHold:
    """A USB button has been held down for long enough to ask for Set up buttons."""


class StuckButtons(NamedTuple):
    """The USB buttons that have been down for too long, each time that they change."""

    buttons: frozenset[Button]


class TelevisionLeft:
    """The television has been switched off, or over to another input."""


class InputsChanged:
    """An input's `buttons` has a new answer."""


FOR_LOGIN = 3  # the exit code after which systemd does not start the box again


@dataclass(frozen=True, slots=True)
class Typed:
    """Letters for a view that `takes_text`. Backspace is "\\b", Enter "\\n" and Esc "\\x1b"."""

    letters: str


@dataclass(frozen=True, slots=True)
class Quit:
    """Asks the box to save the game and end."""

    exit_code: int = 0


Sent: TypeAlias = (
    Edge
    | Tap
    | Touched
    | Typed
    | UsbPress
    | LongHold
    | StuckButtons
    | TelevisionLeft
    | InputsChanged
    | Quit
)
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

    def buttons(self) -> AvailableButtons:
        """The buttons that it has just now. It sends `InputsChanged` when they change."""
        return AvailableButtons()

    def find_buttons(self) -> None:
        """Finds its buttons at once, where it would wait until after the first picture."""

    def bind(self, bindings: Bindings) -> None:
        """Takes what Set up buttons has learned."""

    def catch_up(self) -> None:
        """Sends any presses that its thread has yet to read. The loop calls it to judge a race."""


def buttons_of(inputs: Iterable[Input]) -> AvailableButtons:
    """The buttons of all these inputs together."""
    buttons = AvailableButtons()
    for each in inputs:
        buttons |= each.buttons()
    return buttons


def buttons_now(inputs: Sequence[Input]) -> AvailableButtons:
    """The same, without leaving any input to look for its buttons after the first picture."""
    for each in inputs:
        each.find_buttons()
    return buttons_of(inputs)


class Output(Device):
    """Is given every new scene and every sound, and uses what it can."""

    def show(self, scene: Scene) -> None:
        """Takes a new scene."""

    def click(self, loudness: float) -> None:
        """Learns of a press in a game, before the rules have said what it sounds like."""

    def someone_pressed(self) -> None:
        """Learns of a press on any input, after the box has answered it."""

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


class LatestScene:
    """Hands scenes to an output's thread. One that falls behind skips to the newest."""

    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.closed = False
        self.first_is_shown = threading.Event()
        self._news = threading.Event()
        self._has_woken = False

    def put(self, scene: Scene) -> None:
        self.scene = scene
        self._news.set()

    def close(self) -> None:
        self.closed = True
        self._news.set()

    def wait(self, seconds: float | None) -> bool:
        """Sleeps until there is news, or for that long. False once it is closed."""
        if self._has_woken:
            self.first_is_shown.set()
        if self._news.wait(seconds):
            self._news.clear()
            self._has_woken = True
        return not self.closed
