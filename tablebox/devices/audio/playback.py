"""Opens the sound card when it is needed, and plays each cue and sentence on it."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from tablebox.box.effects import SoundOutputsFound
from tablebox.config.settings import SpeakerSettings
from tablebox.devices.audio import sound_cards
from tablebox.devices.audio.mixer import Channel, Mixer
from tablebox.devices.audio.request import Request
from tablebox.devices.audio.samples import Samples
from tablebox.devices.audio.sound_cards import Card
from tablebox.devices.audio.voice import Voice
from tablebox.devices.retry import RETRY_SECONDS, Retrying
from tablebox.errors import Part, Report, warn
from tablebox.paths import shipped_folder
from tablebox.scene.sound import AnyCue
from tablebox.scene.speech import Vocabulary
from tablebox.show.notes import melody

BELL_UNDER_VOICE = 0.3  # the share of its loudness that a cue keeps under a word that cuts in
# An open device wakes the processor 57 times a second. This outlasts any silence in a usual turn.
IDLE_SECONDS = 55.0
_LONGEST_LOOK_SECONDS = 300.0


class Playback:
    """The speaker's work, with no thread: `play` may wait on the device."""

    def __init__(
        self,
        settings: SpeakerSettings,
        vocabulary: Vocabulary,
        report: Report,
        open_mixer: Callable[[Sequence[str | None]], Mixer] = Mixer,
        find_cards: Callable[[], tuple[Card, ...]] = sound_cards.fitted,
        clock: Callable[[], float] = time.monotonic,
        found: Callable[[SoundOutputsFound], None] = lambda _: None,
        sounds: Path | None = None,
    ) -> None:
        self.device = self._device_in_use = settings.device  # the menu may change `device`
        self._found = found
        self._report = report
        self._open_mixer = open_mixer
        self._find_cards = find_cards
        self._clock = clock
        self._sounds, self._samples = sounds or shipped_folder("sounds"), Samples()
        self._voice = Voice(vocabulary, self._sounds, settings.recordings, self._samples)
        self._device = Retrying(Part.SPEAKER, self._open, self._tell, clock)
        self._mixer: Mixer | None = None
        self._cards: tuple[Card, ...] = ()
        self._is_expected = settings.use == "on"
        self._is_reported = False
        self._look_at = 0.0
        self._look_seconds = RETRY_SECONDS
        self._cue_ends_at = 0.0
        self._played_at = 0.0

    def play(self, request: Request) -> None:
        if request.loudness <= 0:
            if self._mixer and self._mixer.is_open:
                self._device.use(self._hush)
            return
        cards = self._find_cards()
        # SDL plays on into an unplugged card without a word, and never moves to a new one.
        if cards != self._cards or (self._mixer and not self._mixer.is_open):
            self._cards, self._look_at = cards, 0.0
            self._found(SoundOutputsFound(sound_cards.choices(cards)))
            self.close()
        if self.device != self._device_in_use:
            self._device_in_use, self._look_at = self.device, 0.0
            self.close()
            self._device.retry_now()
        if self._clock() < self._look_at or self._device.seconds_to_retry():
            return
        if self._device.use(lambda device: self._sound(device, request)):
            self._is_expected, self._played_at = True, self._clock()
            return
        self._lose_device()
        if not self._is_expected:
            # Most boxes have no speaker, and pygame holds up every thread while it looks for one.
            self._look_at = self._clock() + self._look_seconds
            self._look_seconds = min(2 * self._look_seconds, _LONGEST_LOOK_SECONDS)

    @property
    def is_sounding(self) -> bool:
        return bool(self.seconds_of_cue_left()) or self._voice.is_speaking(self._clock())

    def seconds_of_cue_left(self) -> float:
        return max(0.0, self._cue_ends_at - self._clock())

    def seconds_until_due(self) -> float | None:
        """When to `tick` if no sound comes first. None while the device is closed."""
        if self._mixer is None:
            return None
        due = self._voice.due
        return max(0.0, (self._played_at + IDLE_SECONDS if due is None else due) - self._clock())

    def tick(self) -> None:
        """Begins the next clip, or closes a device that has been idle."""
        if self._voice.due is None or not (self._mixer and self._mixer.is_open):
            self.close()
        elif not self._device.use(lambda device: self._voice.go_on(device, self._clock)):
            self._lose_device()

    def close(self) -> None:
        """The next sound opens the device again."""
        self._device.close()
        self._lose_device()

    def _lose_device(self) -> None:
        self._mixer = None
        self._voice.hush(None)

    def _open(self) -> Mixer:
        outputs = sound_cards.outputs_to_try(self._device_in_use, self._cards)
        self._mixer = self._open_mixer(outputs)
        return self._mixer

    def _tell(self, part: Part, cause: str | None) -> None:
        if cause is None and not self._is_reported:
            return
        if self._is_expected:
            self._is_reported = cause is not None
            self._report(part, cause)
        else:
            warn(f"playing without a speaker: {cause}")

    def _hush(self, device: Mixer) -> None:
        device.stop(Channel.CUE)
        self._voice.hush(device)
        self._cue_ends_at = 0.0

    def _sound(self, device: Mixer, request: Request) -> None:
        voice, sentence = self._voice, request.sentence
        language, loudness = request.language, request.loudness
        if sentence and sentence.gives_way and voice.is_speaking(self._clock()):
            sentence = None
        if sentence:
            voice.hush(device)
        if sentence and sentence.cuts_in:
            voice.say(sentence.says, language, loudness, self._clock())
            share = 1.0 if voice.due is None else BELL_UNDER_VOICE
            self._start_cue(device, request.cue, loudness * share)
            voice.go_on(device, self._clock)
            return
        self._start_cue(device, request.cue, loudness)
        if sentence:
            voice.say(sentence.says, language, loudness, self._cue_ends_at)
        if coming := request.coming:  # loaded now, so that it will not wait for the SD card
            self._cue_samples(device, coming.cue)
            voice.load(coming.says, language, device)

    def _start_cue(self, device: Mixer, cue: AnyCue | None, loudness: float) -> None:
        if samples := self._cue_samples(device, cue):
            device.play(Channel.CUE, samples, loudness)
        if cue:
            self._cue_ends_at = self._clock() + sum(note.millis for note in melody(cue)) / 1000

    def _cue_samples(self, device: Mixer, cue: AnyCue | None) -> bytes:
        paths = [self._sounds / "cues" / f"{cue}.wav"] if cue else []
        return self._samples.first_playable(paths, device)
