"""The buttons on the Pi's header. Those that cannot be claimed are tried again until they can."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablebox.box.buttons import AvailableButtons
from tablebox.config.settings import PinSettings
from tablebox.devices import pins
from tablebox.devices.device import Input, InputsChanged, Send
from tablebox.devices.inputs.buttons import Buttons
from tablebox.devices.retry import RETRY_SECONDS
from tablebox.errors import Part, Report

if TYPE_CHECKING:
    from gpiozero import Factory


class PinInput(Input):
    """It opens the pin library, which the buzzer then shares."""

    def __init__(self, settings: PinSettings, send: Send, report: Report) -> None:
        self.settings = settings
        self.due = 0
        # It is never closed, because that would take the pull-down off the buzzer's pin.
        self.factory: Factory | None = None
        self._send, self._report = send, report
        self._buttons: Buttons | None = None
        self._trouble: str | None = None

    def fitted(self) -> AvailableButtons:
        if self._buttons is None:
            return AvailableButtons(
                on_pins=frozenset(() if self._trouble else self.settings.buttons)
            )
        return AvailableButtons(
            on_pins=frozenset(self.settings.buttons.keys() - self._buttons.dead.keys())
        )

    def tick(self, now: int) -> None:
        trouble = self._claim()
        if trouble != self._trouble:
            self._trouble = trouble
            self._report(Part.BUTTONS, trouble)
            self._send(InputsChanged())
        self.due = now + round(1e9 * RETRY_SECONDS) if trouble else None

    def catch_up(self) -> None:
        # The other pin libraries keep their threads to themselves.
        if watcher := getattr(self.factory, "watcher", None):
            watcher.pass_on_edges()

    def close(self) -> None:
        if self._buttons:
            self._buttons.close()

    def _claim(self) -> str | None:
        """Returns what is still wrong."""
        if self._buttons:
            self._buttons.retry()
        else:
            try:
                self.factory = pins.open_factory(self.settings.backend)
            except Exception as error:  # Each library has its own.
                return str(error) or type(error).__name__
            self._buttons = Buttons(self.settings.buttons, self.factory, self._send)
        dead = [f"{button}: {why}" for button, why in self._buttons.dead.items()]
        if len(dead) == len(self.settings.buttons) > 1:
            return f"none works; {dead[0]}"
        return "; ".join(dead) or None
