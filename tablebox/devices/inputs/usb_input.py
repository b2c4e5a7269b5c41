"""USB buttons, gamepads, keyboards and touch screens, with the lamps that they have."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Protocol

from tablebox.box.buttons import AvailableButtons, Bindings
from tablebox.devices.device import Input, Output, Send
from tablebox.presses import Button
from tablebox.scene.scene import Scene

if TYPE_CHECKING:
    from tablebox.devices.inputs.usb_reader import UsbReader

_CLOSE_SECONDS = 2.0


class TouchSurface(Protocol):
    """The screen, where the box draws on it without a desktop."""

    @property
    def is_taken(self) -> bool:
        """Whether a desktop has it after all, and so the keyboards too."""

    def presses_at(self, across: float, down: float) -> tuple[Button, ...]: ...


class UsbInput(Input, Output):
    """Starts the reader, after the first picture.

    Controllers are always read. Keyboards and touch screens are read if there is a `glass`.
    """

    def __init__(self, send: Send, bindings: Bindings, glass: TouchSurface | None) -> None:
        self.due = 0
        self._arguments = (send, bindings, glass)
        self._reader: UsbReader | None = None
        self._thread: threading.Thread | None = None
        self._scene: Scene | None = None

    def fitted(self) -> AvailableButtons:
        return self._reader.fitted if self._reader else AvailableButtons()

    def look_now(self) -> None:
        self.reader().scan()

    def reader(self) -> UsbReader:
        if self._reader is None:
            from tablebox.devices.inputs.usb_reader import UsbReader

            self._reader = UsbReader(*self._arguments)
            if self._scene:
                self._reader.show(self._scene)
        return self._reader

    def tick(self, now: int) -> None:
        self.due = None
        self._thread = threading.Thread(target=self.reader().run, name="usb", daemon=True)
        self._thread.start()

    def show(self, scene: Scene) -> None:
        self._scene = scene
        if self._reader:
            self._reader.show(scene)

    def bind(self, bindings: Bindings) -> None:
        self.reader().bind(bindings)

    def catch_up(self) -> None:
        if self._reader:
            self._reader.catch_up()

    def close(self) -> None:
        if self._reader and self._thread:
            self._reader.stop()
            self._thread.join(_CLOSE_SECONDS)
