"""pygame's mixer, with a channel for the cue and one for the voice, and the samples it decodes."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from tablebox.devices.audio.recordings import Unplayable, check, with_advice
from tablebox.errors import warn

# HDMI and I2S amplifiers want two channels at a common rate, whatever the clips have.
RATE = 44_100
FRAME_BYTES = 4
BYTES_A_SECOND = RATE * FRAME_BYTES
_BUFFER_FRAMES = 1024  # 23 ms
_OUTPUT = "AUDIODEV"


class Channel(IntEnum):
    CUE = 0
    VOICE = 1


def prepare() -> None:
    """Call before the speaker's thread starts.

    Adding to the environment can crash C code that reads it on another thread; changing a
    value that is already there cannot.
    """
    os.environ.setdefault(_OUTPUT, "default")
    # Importing show.sdl would add these two.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")


class Mixer:
    """Opens the first of the outputs that works."""

    def __init__(self, outputs: Sequence[str | None]) -> None:
        # Slow, so on the speaker's thread. `show.sdl` leaves the mixer out, and must come first.
        import tablebox.show.sdl  # noqa: F401, I001
        import pygame.mixer
        import pygame.mixer_music

        self._mixer, self._music = pygame.mixer, pygame.mixer_music
        errors = []
        for output in outputs:
            try:
                with _routed_to(output), _without_alsa_chatter():
                    self._mixer.init(RATE, -16, 2, _BUFFER_FRAMES, allowedchanges=0)
            except RuntimeError as error:  # pygame.error is one
                errors.append(error)
            else:
                self.output = output
                return
        raise errors[0]

    @property
    def is_open(self) -> bool:
        """`pygame.quit()`, called for the screen's sake, closes the mixer too."""
        return self._mixer.get_init() is not None

    def decode(self, path: Path) -> bytes:
        check(path)
        try:
            with self._reading():
                return self._mixer.Sound(file=str(path)).get_raw()
        except Unplayable as why:  # such as a WAV with another codec inside
            raise with_advice(path, why) from why

    def play(self, channel: Channel, samples: bytes, loudness: float) -> None:
        """Replaces whatever the channel was playing."""
        sound = self._mixer.Sound(buffer=samples)
        sound.set_volume(loudness)
        self._mixer.Channel(channel).play(sound)

    def stream(self, opus: bytes, loudness: float) -> None:
        """Plays a clip of the voice while SDL decodes it, which takes no wait and no memory."""
        with self._reading(), _as_file(opus) as file:
            self._music.load(file, "opus")
        self._music.set_volume(loudness)
        self._music.play()

    def stop(self, channel: Channel) -> None:
        self._mixer.Channel(channel).stop()
        if channel is Channel.VOICE:
            self._music.stop()

    def close(self) -> None:
        self._mixer.quit()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError, ValueError) as error:
            if not self.is_open:
                raise
            raise Unplayable(error) from error


@contextmanager
def _as_file(data: bytes) -> Iterator[str | io.BytesIO]:
    """A file in memory. With a Python object, SDL would wait for the GIL while a frame is drawn."""
    if sys.platform != "linux":
        yield io.BytesIO(data)
        return
    with os.fdopen(os.memfd_create("clip"), "wb", buffering=0) as file:
        file.write(data)
        # Without a dot in its path, pygame 2.1.2 never closes a file.
        yield f"/proc/self/./fd/{file.fileno()}"


@contextmanager
def _routed_to(output: str | None) -> Iterator[None]:
    usual = os.environ.get(_OUTPUT, "default")
    os.environ[_OUTPUT] = output or usual
    try:
        yield
    finally:
        os.environ[_OUTPUT] = usual


@contextmanager
def _without_alsa_chatter() -> Iterator[None]:
    """ALSA prints eight lines at each failed try. What others print meanwhile is passed on."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    with os.fdopen(os.memfd_create("stderr"), "w+b") as held, os.fdopen(os.dup(2), "wb") as stderr:
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr.fileno(), 2)
            held.seek(0)
            stderr.writelines(line for line in held if not line.startswith(b"ALSA lib "))


KEPT_BYTES = 500_000  # 3 seconds
_STEP = BYTES_A_SECOND // 100  # 10 ms
_MARGIN_STEPS = 6  # keeps the faint start of an f and the end of an s
_QUIETEST_PEAK = 100
_PEAK_OVER_SILENCE = 25  # 28 dB


class Samples:
    """Decodes cues and recordings, keeping the latest in memory."""

    def __init__(self) -> None:
        self._kept: dict[Path, bytes] = {}  # the one unused for longest comes first
        self._broken: set[Path] = set()

    def first_playable(self, paths: Iterable[Path], device: Mixer) -> bytes:
        """Empty if none is. A broken file is named in the log, and not tried again."""
        for path in paths:
            if path in self._broken:
                continue
            try:
                samples = self._kept.pop(path, None) or trimmed(device.decode(path))
            except Unplayable as why:
                self._broken.add(path)
                warn(f"cannot play {path}: {why}")
                continue
            self._kept[path] = samples
            while len(self._kept) > 1 and sum(map(len, self._kept.values())) > KEPT_BYTES:
                del self._kept[next(iter(self._kept))]
            return samples
        return b""


def trimmed(samples: bytes) -> bytes:
    """Drops the wait before and after a recording's words, so that sentences flow."""
    view = memoryview(samples)
    # Every 13th sample is enough to tell a voice from a room, and meets both channels.
    peaks = [
        max(map(abs, view[start : start + _STEP].cast("h")[::13]))
        for start in range(0, len(samples), _STEP)
    ]
    peak = max(peaks, default=0)
    if peak < _QUIETEST_PEAK:
        raise Unplayable("it is silent")
    loud = [step for step, each in enumerate(peaks) if each * _PEAK_OVER_SILENCE >= peak]
    return samples[max(0, loud[0] - _MARGIN_STEPS) * _STEP : (loud[-1] + 1 + _MARGIN_STEPS) * _STEP]
