"""Times the box's start to the lobby's picture, beside scripts that only open a screen."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median

BARE, LEAN = "bare script", "script without numpy and pkg_resources"

_ENVIRONMENT = {
    "GPIOZERO_PIN_FACTORY": "mock",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYTHONDONTWRITEBYTECODE": "",  # The first round leaves what the installer's trial would.
}
_FIRST_PICTURE = "import os, time; print(time.monotonic(), flush=True); os._exit(0)"
_BARE = (
    "import pygame, gpiozero; pygame.display.init(); pygame.display.set_mode((800, 480)); "
    + _FIRST_PICTURE
)
_LEAN = f"import sys; sys.modules.update(numpy=None, pkg_resources=None); {_BARE}"
_BOX = (
    "import sys; from tablebox.show.sdl import pygame; from tablebox import cli; "
    f"pygame.display.update = lambda _: exec({_FIRST_PICTURE!r}); cli.main(sys.argv[1:])"
)


def start_times(
    checkouts: Mapping[str, Path], rounds: int, stores: Path | None = None
) -> dict[str, float]:
    """Median milliseconds, for both scripts and for the box in each checkout, taken in turns.

    Each box keeps its games in the folder of its name in `stores`, or else in an empty one.
    """
    starts = {BARE: (_BARE, Path()), LEAN: (_LEAN, Path())}
    for name, checkout in checkouts.items():
        compileall.compile_dir(checkout / "tablebox", quiet=1)  # as pip leaves an installed box
        starts[name] = _BOX, checkout
    taken: dict[str, list[float]] = {name: [] for name in starts}
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.toml")
        settings.write_text('language = "en"')
        for _ in range(rounds):
            for name, (script, checkout) in starts.items():
                paths = ("--config", str(settings), "--state-dir", f"{stores or folder}/{name}")
                began = time.monotonic()
                printed = subprocess.run(
                    [sys.executable, "-c", script, *paths],
                    cwd=checkout,
                    env={**os.environ, **_ENVIRONMENT},
                    capture_output=True,
                    check=True,
                ).stdout
                taken[name].append(1000 * (float(printed.split()[-1]) - began))
    return {name: median(times) for name, times in taken.items()}
