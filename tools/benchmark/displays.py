"""What a new screen costs on displays of each size: `python -m tools.benchmark.displays NAME ...`.

It leaves `bench` alone, which would bring the pin library into the memory of a desktop's box.
"""

import ast
import mmap
import os
import re
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tablebox import cli
from tablebox.config.settings import DisplaySettings
from tablebox.devices.inputs.window_events import WindowInput
from tablebox.devices.screens import direct, display, displays, sizes
from tablebox.scene.scene import Scene
from tablebox.show.sdl import pygame
from tools.gallery import tours

_SET_MODE = pygame.display.set_mode
_FULL_HD, _ULTRA_HD = (1920, 1080), (3840, 2160)


class Display(NamedTuple):
    is_desktop: bool  # a window that fills it, or else a Pi's own output
    modes: tuple[tuple[int, int], ...]  # its own comes first


DISPLAYS = {
    "800×480 on a Pi": Display(False, ((800, 480),)),
    "720×1280 on a Pi, turned": Display(False, ((720, 1280),)),
    "4K on a Pi": Display(False, (_ULTRA_HD, _FULL_HD, (1280, 720))),
    "4K on a Pi, with no smaller mode": Display(False, (_ULTRA_HD,)),
    "1080p on a desktop": Display(True, (_FULL_HD,)),
    "1920×1200 on a desktop": Display(True, ((1920, 1200),)),
    "4K on a desktop": Display(True, (_ULTRA_HD,)),
}


class Buffer:
    """Ordinary memory in the place of the display's."""

    def __init__(self, modes: Sequence[tuple[int, int]]) -> None:
        own, *others = (sizes.Mode(*size) for size in modes)
        mode = sizes.best_mode([own._replace(is_preferred=True), *others])
        self.connector = "DSI-1" if mode.height > mode.width else "HDMI-A-1"
        self.size = mode.width, mode.height
        self.bits = sizes.bits_for(self.size)
        self.pitch = mode.width * self.bits // 8
        self.memory = mmap.mmap(-1, self.pitch * mode.height)

    def flush(self, patches: Sequence[Iterable[int]]) -> None:
        pass

    def is_outdated(self) -> bool:
        return False

    def close(self) -> None:
        self.memory.close()


def connect(name: str) -> None:
    """Makes the box open that display."""
    is_desktop, modes = DISPLAYS[name]

    def open_display(*_: object) -> displays.Display:
        return (
            displays.SdlDisplay(modes[0], True)
            if is_desktop
            else direct.DirectDisplay("", lambda: None)
        )

    vars(pygame.display)["set_mode"] = lambda *_: _SET_MODE(modes[0])
    vars(direct)["_open_buffer"] = lambda _: Buffer(modes)
    vars(display)["open_display"] = open_display


def new_screens(rounds: int) -> None:
    """Prints the CPU milliseconds of each screen of the gallery, up to the display's memory.

    The displays take turns, so that a busy spell on the computer slows them all alike.
    """
    scenes = list(tours.scenes())
    taken: dict[str, list[float]] = {name: [] for name in DISPLAYS}
    for name in [*DISPLAYS] * rounds:
        connect(name)
        screen = display.Screen(DisplaySettings(), WindowInput(print))
        for _, scene, now in scenes:
            began = time.thread_time()
            screen.show(scene, now)
            taken[name].append(1000 * (time.thread_time() - began))
        screen.close()
    print(taken)


def memory(name: str) -> None:
    """Prints the peak megabytes of a whole box, with its speaker, that shows every screen."""
    show = display.Screen.show

    def show_all(screen: display.Screen, scene: Scene, now: int) -> None:
        show(screen, scene, now)
        while "pygame.mixer" not in sys.modules:  # the speaker opens after the first picture
            time.sleep(0.1)
        for _, each, at in tours.scenes():
            show(screen, each, at)
        peak: Any = re.search(r"VmHWM:\s+(\d+) kB", Path("/proc/self/status").read_text())
        print(int(peak[1]) * 1024 / 1e6, flush=True)
        os._exit(0)

    connect(name)
    setattr(display.Screen, "show", show_all)  # noqa: B010 - mypy forbids the plain way
    if DISPLAYS[name].is_desktop:
        del os.environ["GPIOZERO_PIN_FACTORY"]
    folder = Path(tempfile.mkdtemp(dir=os.environ["BENCHMARK_FOLDER"]))
    (folder / "settings.toml").write_text('strip.kind = "none"\nspeaker.use = "on"')
    cli.main(["play", "--config", str(folder / "settings.toml"), "--state-dir", str(folder)])


if __name__ == "__main__":
    globals()[sys.argv[1]](*map(ast.literal_eval, sys.argv[2:]))
