"""Records what the real mixer puts out, with SDL's disk driver and faster than it would play."""

import fcntl
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from threading import Thread

from tablebox.config.settings import SpeakerSettings
from tablebox.devices.audio import mixer
from tablebox.devices.audio.playback import Playback, Request
from tablebox.errors import Part
from tablebox.games.catalogue import VOCABULARY
from tablebox.scene.sound import Sound

_STEP_BYTES = 4096  # the least that a pipe can hold
_TAIL_SECONDS = 0.15


def hear(names: Iterable[str], language: str, sounds: Path | None = None) -> bytes:
    """The clips with those names as one sentence, in the mixer's own format."""
    from tools.script import clips  # needs libraries that `record` does not

    return record(Sound(None, tuple(clips()[name] for name in names)), language, sounds=sounds)


def record(sound: Sound, language: str, recordings: str = "", sounds: Path | None = None) -> bytes:
    """SDL writes into a pipe, and time passes only as that is read."""
    heard = bytearray()
    with tempfile.TemporaryDirectory() as folder:
        os.mkfifo(path := Path(folder, "out"))
        os.environ.update(
            SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(path), SDL_DISKAUDIODELAY="0"
        )
        mixer.prepare()
        playback = Playback(
            SpeakerSettings("on", recordings=recordings),
            VOCABULARY,
            _fail,
            clock=lambda: len(heard) / mixer.BYTES_A_SECOND,
            sounds=sounds,
        )
        with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
            os.set_blocking(pipe.fileno(), True)
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _STEP_BYTES)
            playback.play(Request.of(sound, language, 1.0))
            while playback.is_sounding:
                if playback.seconds_until_due() == 0:
                    playback.tick()
                heard += pipe.read(_STEP_BYTES)
            for _ in range(round(_TAIL_SECONDS * mixer.BYTES_A_SECOND / _STEP_BYTES)):
                heard += pipe.read(_STEP_BYTES)
            drain = Thread(target=pipe.readall)  # SDL cannot close while it waits to write
            drain.start()
            playback.close()
            drain.join()
    return bytes(heard)


def _fail(part: Part, cause: str | None) -> None:
    raise RuntimeError(f"{part}: {cause}")
