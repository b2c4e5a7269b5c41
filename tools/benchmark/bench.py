"""The stand-ins that every run shares: mock pins, an SPI port, a screen's flip, and fingers."""

import os
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import gpiozero
from gpiozero.pins import mock

from tablebox.config import wiring
from tablebox.presses import Button
from tablebox.scene.scene import Scene
from tablebox.scene.sound import AnyCue, Sound

Fingers = Callable[[], object]  # presses buttons, and returns what it measured

BUZZED: list[float] = []  # when the buzzer's pin was told to sound
FLIPPED: list[float] = []  # when a new scene had been drawn, just before its flip
HEARD: list[tuple[AnyCue | None, float]] = []  # each cue, and when it began


class TimedPin(mock.MockPWMPin):  # type: ignore[misc]  # gpiozero has no types
    def _change_state(self, value: float) -> bool:
        if not value:
            self.pressed_at = time.monotonic()
        changed = super()._change_state(value)
        if changed and value and self.function == "output":
            BUZZED.append(time.monotonic())
        del self.states[:-1]  # the mock's own log would be taken for a leak
        return bool(changed)


class Port:
    max_speed_hz = 1

    def open(self, bus: int, device: int) -> None:
        pass

    def writebytes2(self, data: bytes) -> None:
        time.sleep(8 * len(data) / self.max_speed_hz)

    def close(self) -> None:
        pass


def replace(owner: object, name: str, stand_in: object) -> None:
    """Puts a stand-in in place for the rest of the process."""
    setattr(owner, name, stand_in)


def plug_in() -> None:
    os.environ.update(GPIOZERO_PIN_FACTORY="mock", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    gpiozero.Device.pin_factory = mock.MockFactory(pin_class=TimedPin)
    spidev: Any = SimpleNamespace(SpiDev=Port)
    sys.modules["spidev"] = spidev


def slow_flip(seconds: float, is_new: Callable[[], object] = lambda: False) -> None:
    from tablebox.show.sdl import pygame

    update = pygame.display.update

    def flip(*patches: Any) -> None:
        if is_new():
            FLIPPED.append(time.monotonic())
        update(*patches)
        if seconds:
            time.sleep(seconds)

    replace(pygame.display, "update", flip)


def pin_of(name: str) -> Any:
    button = Button.of(int(name)) if name.isdigit() else Button(name)
    return gpiozero.Device.pin_factory.pin(wiring.BUTTON_PINS[button])


def tap(name: str, after: float = 0.0, hold: float = 0.04) -> float:
    """Returns when the edge was due, so that a wait for Python's lock counts as lag."""
    due = time.monotonic() + after
    time.sleep(after)
    pin_of(name).drive_low()
    time.sleep(hold)
    pin_of(name).drive_high()
    return due


def lags(edges: list[float], answers: list[float]) -> list[float]:
    return [1000 * (next(at for at in answers if at >= edge) - edge) for edge in edges]


def cpu(seconds: float) -> float:
    """The CPU used over that time, in percent of one core."""
    before, began = time.process_time(), time.monotonic()
    time.sleep(seconds)
    return 100 * (time.process_time() - before) / (time.monotonic() - began)


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def leaping_clock() -> Callable[[int], None]:
    """Returns a function that puts the box's clock and the pins' forward by so many seconds."""
    real, lead = time.monotonic_ns, [0]

    def leap(seconds: int) -> None:
        lead[0] += seconds * 10**9

    replace(time, "monotonic_ns", lambda: real() + lead[0])
    mock.monotonic = lambda: time.monotonic_ns() / 1e9
    return leap


def beside(fingers: Fingers) -> None:
    """Runs the fingers on a thread. What they return is printed, and ends the process."""

    def run() -> None:
        try:
            print(repr(fingers()), flush=True)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)

    threading.Thread(target=run, daemon=True).start()


def real_box(
    fingers: Callable[[Path], object],
    flip: float,
    settings: str = "",
    game: str = "alias",
    seats: str = "1,2",
    speaker: str = "off",
) -> None:
    """`tablebox play`, whole, with the fingers given its state folder."""
    from tablebox import cli
    from tablebox.devices.buzzer.output import BuzzerOutput
    from tablebox.devices.screens import display

    play, lay_out = BuzzerOutput.play, display.Screen.lay_out
    fresh: list[bool] = []
    ready = threading.Event()

    def listening(self: Any, sound: Sound, language: str, loudness: float) -> None:
        play(self, sound, language, loudness)
        HEARD.append((sound.cue, time.monotonic()))
        ready.set()

    def watching(self: Any, scene: Scene) -> object:
        fresh[:] = [True]
        return lay_out(self, scene)

    replace(BuzzerOutput, "play", listening)
    replace(display.Screen, "lay_out", watching)
    slow_flip(flip, lambda: fresh and fresh.pop())
    folder = Path(tempfile.mkdtemp(dir=os.environ["BENCHMARK_FOLDER"]))
    (folder / "settings.toml").write_text(
        f'language = "en"\n{settings}\n[speaker]\nuse = "{speaker}"'
    )
    beside(lambda: ready.wait() and fingers(folder))
    paths = ["--config", str(folder / "settings.toml"), "--state-dir", str(folder)]
    cli.main(["play", "--game", game, "--seats", seats, *paths])
