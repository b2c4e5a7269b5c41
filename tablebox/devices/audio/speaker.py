"""Plays cues and sentences on a thread of its own, and never falls behind the game."""

from __future__ import annotations

import threading
import time

from tablebox.config.settings import SpeakerSettings
from tablebox.devices.audio import mixer
from tablebox.devices.audio.playback import Playback, Request
from tablebox.devices.background import Waiter
from tablebox.devices.device import Output
from tablebox.scene.scene import Scene
from tablebox.scene.sound import Sound

_FAREWELL_SECONDS = 0.8
_CLOSE_SECONDS = 2.0


class Speaker(Output):
    def __init__(self, settings: SpeakerSettings, playback: Playback) -> None:
        self._playback = playback
        self._lock = threading.Lock()  # for the next three
        self._waiting: Request | None = None
        self._latest: Request | None = None
        self._screen_has_changed = False
        self._device = settings.device
        self._is_wanted = True
        self._is_closed = settings.use == "off"
        if not self._is_closed:
            mixer.prepare()
            self._waiter = Waiter()
            self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
            self._thread.start()

    def play(self, sound: Sound, language: str, loudness: float) -> None:
        """Queues the sound. The first sound opens the device."""
        request = Request.of(sound, language, loudness)
        with self._lock:
            self._waiting = self._latest = self._waiting.then(request) if self._waiting else request
        self._wake()

    def show(self, scene: Scene) -> None:
        """Follows the menu to another output, and repeats the latest sound there to prove it."""
        if scene.speaker != self._device:
            with self._lock:
                self._device, self._waiting = scene.speaker, self._latest
            self._wake()
        # The screen dims when the box has been left alone.
        if (is_wanted := not (scene.dimmed or scene.quiet)) != self._is_wanted:
            self._is_wanted = is_wanted
            self._wake()

    def screen_changed(self) -> None:
        """Tells it that a display has been given a mode. Any thread may call it."""
        with self._lock:
            self._screen_has_changed = True
        self._wake()

    def close(self) -> None:
        """Lets the last cue, a goodbye, ring out; a device that hangs is left behind."""
        if not self._is_closed:
            self._is_closed = True
            self._waiter.wake()
            self._thread.join(_CLOSE_SECONDS)

    def _wake(self) -> None:
        if not self._is_closed:
            self._waiter.wake()

    def _run(self) -> None:
        playback, is_last = self._playback, False
        # A gamepad's sound card may come before its buttons do, which show what it is.
        self._waiter.watch("sound", "input", "drm")
        while not is_last:
            hot_plugs = self._waiter.wait(playback.seconds_until_due()).hot_plugs
            is_last = self._is_closed
            with self._lock:
                request, self._waiting = self._waiting, None
                screen_has_changed, self._screen_has_changed = self._screen_has_changed, False
                playback.device, playback.stays_open = self._device, self._is_wanted
            if screen_has_changed and not is_last:
                playback.screen_changed()
            if hot_plugs:
                playback.plugged(screen=any(each.subsystem == "drm" for each in hot_plugs))
            if request:
                playback.play(request)
            if not is_last:
                playback.tick()
        time.sleep(min(playback.seconds_of_cue_left(), _FAREWELL_SECONDS))
        playback.close()
        self._waiter.close()
