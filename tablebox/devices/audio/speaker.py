"""Plays cues and sentences on a thread of its own, and never falls behind the game."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from tablebox.box.effects import SoundOutputsFound
from tablebox.config.settings import SpeakerSettings
from tablebox.devices.audio import mixer
from tablebox.devices.audio.request import Request
from tablebox.devices.device import Output
from tablebox.errors import Report
from tablebox.scene.scene import Scene
from tablebox.scene.sound import Sound
from tablebox.scene.speech import Vocabulary

if TYPE_CHECKING:
    from tablebox.devices.audio.playback import Playback

_FAREWELL_SECONDS = 0.8
_CLOSE_SECONDS = 2.0


class Speaker(Output):
    def __init__(
        self,
        settings: SpeakerSettings,
        vocabulary: Vocabulary,
        report: Report,
        playback: Playback | None = None,
        found: Callable[[SoundOutputsFound], None] = lambda _: None,
    ) -> None:
        self._changed = threading.Condition()
        self._waiting: Request | None = None
        self._latest: Request | None = None
        self._device = settings.device
        self._is_closed = settings.use == "off"
        self._thread: threading.Thread | None = None

        def run() -> None:
            if request := self._next_request(None):
                from tablebox.devices.audio.playback import Playback  # not needed for the start

                self._run(playback or Playback(settings, vocabulary, report, found=found), request)

        if not self._is_closed:
            mixer.prepare()
            self._thread = threading.Thread(target=run, name="speaker", daemon=True)
            self._thread.start()

    def play(self, sound: Sound, language: str, loudness: float) -> None:
        """Queues the sound. The first sound opens the device."""
        request = Request.of(sound, language, loudness)
        with self._changed:
            if not self._is_closed:
                self._waiting = self._waiting.then(request) if self._waiting else request
                self._latest = self._waiting
                self._changed.notify()

    def show(self, scene: Scene) -> None:
        """Follows the menu to another output, and repeats the latest sound there to prove it."""
        if not self._is_closed and scene.speaker != self._device:
            with self._changed:
                self._device, self._waiting = scene.speaker, self._latest
                self._changed.notify()

    def close(self) -> None:
        """Lets the last cue, a goodbye, ring out; a device that hangs is left behind."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join(_CLOSE_SECONDS)

    def _run(self, playback: Playback, request: Request | None) -> None:
        while request or not self._is_closed:
            if request:
                playback.device = self._device
                playback.play(request)
            else:
                playback.tick()
            request = self._next_request(playback.seconds_until_due())
        time.sleep(min(playback.seconds_of_cue_left(), _FAREWELL_SECONDS))
        playback.close()

    def _next_request(self, patience: float | None) -> Request | None:
        """None when the speaker is closed, or after that many seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed, patience)
            request, self._waiting = self._waiting, None
            return request
