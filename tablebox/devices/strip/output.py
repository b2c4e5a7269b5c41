"""Keeps the LED strip showing the newest scene, through the Pi's SPI port."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from tablebox.config.settings import StripSettings
from tablebox.devices.clock import Clock
from tablebox.devices.device import SceneOutput
from tablebox.devices.failures import BugCatcher, Retrying
from tablebox.devices.strip.pixels import Pixels
from tablebox.errors import Part, Report
from tablebox.presses import Seat
from tablebox.scene.scene import Scene
from tablebox.show import lights
from tablebox.show.frame import Frame

PORT = "/dev/spidev0.0"
BUFFER_SIZE = Path("/sys/module/spidev/parameters/bufsiz")
USUAL_BUFFER_SIZE = 4096


class NoStrip(Exception):
    """Its message is one line, with the cause and the fix."""


class Strip:
    """Belongs to one thread, which `show` holds up while the bytes go out."""

    def __init__(self, settings: StripSettings, seats: tuple[Seat, ...]) -> None:
        self._pixels = Pixels(settings, seats)
        self._dark = self._pixels.encode(bytes(3 * self._pixels.count))
        # spidev would split the frame without a word, and a WS2812B takes the pause for its end.
        if not self._pixels.chip.clocked and len(self._dark) > (room := _buffer_size()):
            raise NoStrip(
                f"a frame of {len(self._dark)} bytes does not fit the SPI buffer of {room}: "
                "add spidev.bufsiz=32768 to cmdline.txt, and restart"
            )
        self._spi = _open_port(self._pixels.chip.hertz)
        self._shown: bytes | None = None  # At first the strip holds whatever it was last sent.

    def show(self, frame: Frame, brightness: int) -> None:
        """`brightness` is in percent."""
        levels = self._pixels.levels(frame, brightness)
        if levels != self._shown:
            self._shown = None
            self._spi.writebytes2(self._pixels.encode(levels))
            self._shown = levels

    def close(self) -> None:
        """A strip keeps its last frame for as long as it has power, so this blanks it."""
        spi, self._spi = self._spi, None
        if spi is not None:
            try:
                spi.writebytes2(self._dark)
            finally:
                spi.close()


def _buffer_size() -> int:
    with suppress(OSError, ValueError):
        return int(BUFFER_SIZE.read_text())
    return USUAL_BUFFER_SIZE


def _open_port(hertz: int) -> Any:
    try:
        import spidev
    except ImportError as error:
        raise NoStrip("spidev is missing: run `sudo apt install python3-spidev`") from error
    spi = spidev.SpiDev()
    try:
        spi.open(0, 0)
        spi.mode = 0
        spi.max_speed_hz = hertz
    except OSError as error:
        spi.close()
        if isinstance(error, FileNotFoundError):
            cause = f"there is no {PORT}: add dtparam=spi=on to config.txt, and restart"
        elif isinstance(error, PermissionError):
            cause = f"no permission to open {PORT}: join the group spi, and log in again"
        else:
            cause = f"{PORT} cannot be set up ({error}): run `tablebox doctor`"
        raise NoStrip(cause) from error
    return spi


_CLOSE_SECONDS = 3.0


class StripOutput(SceneOutput):
    """SPI blocks, so this has a thread of its own."""

    def __init__(
        self, settings: StripSettings, seats: tuple[Seat, ...], clock: Clock, report: Report
    ) -> None:
        super().__init__()
        self._thread = threading.Thread(target=self.run, name="strip", daemon=True)
        self._strip = Retrying(Part.STRIP, lambda: Strip(settings, seats), report)
        self._length = settings.length
        self._clock = clock
        self._bugs = BugCatcher()

    def open(self) -> None:
        self._thread.start()

    def close(self) -> None:
        super().close()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_SECONDS)

    def run(self) -> None:
        scenes = self.scenes
        pause = None
        try:
            while scenes.wait(pause):
                pause = self.light(scenes.scene) if scenes.scene else None
        finally:
            self._strip.close()

    def light(self, scene: Scene) -> float | None:
        """Sends one frame, and returns the seconds until it should be called again."""
        now = self._clock.now()
        with self._bugs.catching():
            frame = lights.frame(scene, now, self._length)
            if not self._strip.use(lambda strip: strip.show(frame, scene.brightness)):
                return self._strip.seconds_to_retry()
            return self._clock.seconds_until(lights.next_frame(scene, now, self._length))
        return None
