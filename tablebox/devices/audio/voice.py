"""Speaks messages clip by clip, with a family's recordings where it has them."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from tablebox.devices.audio import recordings
from tablebox.devices.audio.mixer import BYTES_A_SECOND, Channel, Mixer, Samples
from tablebox.devices.audio.packs import Pack
from tablebox.devices.audio.recordings import Unplayable, seconds_of
from tablebox.errors import warn
from tablebox.scene.speech import Clip, Vocabulary
from tablebox.scene.text import Text

COMMA_SECONDS = 0.08
FULL_STOP_SECONDS = 0.25


class Voice:
    """Belongs to one thread, which calls `advance` when it is `due`."""

    def __init__(self, vocabulary: Vocabulary, ours: Path, theirs: str, samples: Samples) -> None:
        self._vocabulary, self._ours, self._theirs = vocabulary, ours, theirs
        self._samples = samples
        self._language: str | None = None
        self._recorded: dict[str, list[Path]] = {}
        self._warned: set[str] = set()
        self._left: deque[Clip] = deque()
        self._loudness = 0.0
        self._free_at = 0.0

    @property
    def due(self) -> float | None:
        """When the next clip begins."""
        return self._free_at if self._left else None

    def is_speaking(self, now: float) -> bool:
        return bool(self._left) or now < self._free_at

    def say(self, words: Iterable[Text], language: str, loudness: float, at: float) -> None:
        """Plans to say the words from that time on. `stop` first."""
        self._left, self._loudness, self._free_at = self._clips(words, language), loudness, at

    def load(self, words: Iterable[Text], language: str, device: Mixer) -> None:
        """Reads the clips now, so that they will not wait for the SD card."""
        for clip in self._clips(words, language):
            if not self._recording(clip.name, device):
                self._pack.take(clip.name)

    def advance(self, device: Mixer, clock: Callable[[], float]) -> None:
        """Begins the next clip that there is a sound for."""
        while self._left:
            if seconds := self._begin(self._left.popleft(), device):
                self._free_at = clock() + seconds
                return

    def stop(self, device: Mixer | None) -> None:
        self._left.clear()
        self._free_at = 0.0
        if device:
            device.stop(Channel.VOICE)

    def _begin(self, clip: Clip, device: Mixer) -> float:
        """Returns the seconds that the clip and the pause after it take, or 0 if nothing began."""
        if samples := self._recording(clip.name, device):
            device.play(Channel.VOICE, samples, self._loudness)
            return len(samples) / BYTES_A_SECOND
        if any(self._recording(part, device) for part in clip.parts):
            self._left.extendleft(map(Clip, reversed(clip.parts)))
        elif take := self._pack.take(clip.name):
            try:
                seconds = seconds_of(take.opus)
                device.stream(take.opus, self._loudness)
            except Unplayable as why:
                self._warn_once(f"cannot play the voice in {self._ours}: {why}")
            else:
                return seconds + (COMMA_SECONDS if take.words.endswith(",") else FULL_STOP_SECONDS)
        return 0.0

    def _recording(self, name: str, device: Mixer) -> bytes:
        return self._samples.first_playable(self._recorded.get(name, ()), device)

    def _clips(self, words: Iterable[Text], language: str) -> deque[Clip]:
        if language != self._language:
            self._language, self._pack = language, Pack(self._ours, language)
            self._recorded = self._find_recordings(language) if self._theirs else {}
        return deque(filter(self._has, self._vocabulary.clips(*words)))

    def _has(self, clip: Clip) -> bool:
        is_recorded = any(name in self._recorded for name in (clip.name, *clip.parts))
        return is_recorded or clip.name in self._pack

    def _find_recordings(self, language: str) -> dict[str, list[Path]]:
        named = self._vocabulary.named
        try:
            found = recordings.find(
                Path(self._theirs), language, lambda name: name in named or name in self._pack
            )
        except (OSError, ValueError) as error:
            self._warn_once(f"cannot read the recordings: {error}")
            return {}
        for path, why in found.unused.items():
            self._warn_once(f"not using {path}: {why}")
        return found.files

    def _warn_once(self, warning: str) -> None:
        """Two warnings count as one if they are about the same thing, which precedes the colon."""
        if (about := warning.partition(": ")[0]) not in self._warned:
            self._warned.add(about)
            warn(warning)
