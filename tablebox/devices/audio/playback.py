"""Opens the sound card when it is needed, and plays each cue and sentence on it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tablebox.box.effects import SoundOutputsFound
from tablebox.config.settings import SpeakerSettings
from tablebox.devices.audio import card_volume, sound_cards
from tablebox.devices.audio.mixer import Channel, Mixer, Samples
from tablebox.devices.audio.sound_cards import Card
from tablebox.devices.audio.voice import Voice
from tablebox.devices.failures import LATE_SECONDS, RETRY_SECONDS, Retrying
from tablebox.errors import Part, Report, warn
from tablebox.paths import shipped_folder
from tablebox.presses import soonest
from tablebox.scene.sound import AnyCue, Sound
from tablebox.scene.speech import Vocabulary
from tablebox.show.notes import melody

BELL_UNDER_VOICE = 0.3  # the share of its loudness that a cue keeps under a word that cuts in
# An open device wakes the processor 57 times a second, so one that nobody needs is closed.
IDLE_SECONDS = 30.0
# A television stays mute for a second or two after a stream starts.
UNMUTE_SECONDS = 2.0
# udev tells of one USB device in many messages.
SETTLE_SECONDS = 0.5
_LONGEST_LOOK_SECONDS = 300.0


@dataclass(frozen=True)
class Request:
    """All that is still worth hearing of the sounds that are waiting to be played."""

    cue: AnyCue | None
    loudness: float
    language: str
    sentence: Sound | None  # None lets the voice go on; it may be an earlier cue's
    coming: Sound | None = None

    @classmethod
    def of(cls, sound: Sound, language: str, loudness: float) -> "Request":
        if loudness <= 0:
            return cls(sound.cue, 0.0, language, Sound(None))  # a sentence with no words
        sentence = sound if sound.says else None
        return cls(sound.cue, min(loudness, 1.0), language, sentence, sound.coming)

    def then(self, later: "Request") -> "Request":
        later = replace(later, cue=later.cue or self.cue)
        if later.sentence and not (later.sentence.gives_way and self.sentence):
            return later
        return replace(later, sentence=self.sentence, language=self.language)


class Playback:
    """The speaker's work, with no thread: any method may wait on the device.

    `owns_cards` lets it change a card's own volume, which on a desktop is the user's.
    """

    def __init__(
        self,
        settings: SpeakerSettings,
        vocabulary: Vocabulary,
        report: Report,
        open_mixer: Callable[[Sequence[str | None]], Mixer] = Mixer,
        find_cards: Callable[[], tuple[Card, ...]] = sound_cards.find,
        clock: Callable[[], float] = time.monotonic,
        found: Callable[[SoundOutputsFound], None] = lambda _: None,
        sounds: Path | None = None,
        owns_cards: bool = False,
    ) -> None:
        self.device = self._device_in_use = settings.device  # the menu may change `device`
        self.stays_open = False  # through any silence, since someone is at the box
        self._found, self._report = found, report
        self._open_mixer, self._find_cards, self._owns_cards = open_mixer, find_cards, owns_cards
        self._clock = clock
        self._sounds, self._samples = sounds or shipped_folder("sounds"), Samples()
        self._voice = Voice(vocabulary, self._sounds, settings.recordings, self._samples)
        self._device = Retrying(Part.SPEAKER, self._open, self._tell, clock)
        self._mixer: Mixer | None = None
        self._is_hdmi = False
        self._cards: tuple[Card, ...] = ()
        self._is_expected = settings.use == "on"
        self._is_reported = False
        self._may_reopen = False  # it has worked, and has not failed since
        self._held: Request | None = None  # until `_audible_at`
        self._audible_at = 0.0
        self._greeting: Request | None = None  # or what has followed it, for a card that is late
        self._greets_until = clock() + LATE_SECONDS
        self._rescan_at: float | None = None
        self._screen_was_plugged = False
        self._look_at = 0.0
        self._look_seconds = RETRY_SECONDS
        self._cue_ends_at = 0.0
        self._played_at = 0.0

    def play(self, request: Request) -> None:
        if self._mixer and not self._mixer.is_open:
            self.close()
        self._greeting = self._greeting.then(request) if self._greeting else request
        if request.loudness <= 0:
            self._held = None
            if self._mixer:
                self._use(self._silence)
            return
        if self.device != self._device_in_use:
            self._device_in_use = self.device
            self._start_again()
        self._held = self._held.then(request) if self._held else request
        self._play_held()

    def screen_changed(self) -> None:
        """A Pi sets HDMI's audio clock as a stream starts, and not when the mode changes."""
        if self._is_hdmi:
            self._start_again()
            self._greet_again()
        self.plugged(screen=False)

    def plugged(self, *, screen: bool) -> None:
        """Notes that a device has come or gone. The cards are read once it has settled."""
        self._rescan_at = self._clock() + SETTLE_SECONDS
        self._screen_was_plugged |= screen

    @property
    def is_sounding(self) -> bool:
        return bool(self.seconds_of_cue_left()) or self._voice.is_speaking(self._clock())

    def seconds_of_cue_left(self) -> float:
        return max(0.0, self._cue_ends_at - self._clock())

    def seconds_until_due(self) -> float | None:
        """When to `tick` if no sound comes first."""
        due = soonest(self._rescan_at, self._sound_due)
        return None if due is None else max(0.0, due - self._clock())

    def tick(self) -> None:
        """Does one thing that is due: looks at the cards, opens, plays on, or closes."""
        if self.seconds_until_due() != 0:
            return
        if self._mixer and not self._mixer.is_open:
            self.close()
        if self._rescan_at is not None and self._rescan_at <= self._clock():
            self._rescan()
        elif self._held or (self._mixer is None and self._sound_due is not None):
            self._play_held()
        elif self._voice.due is not None:
            self._use(lambda device: self._voice.advance(device, self._clock))
        elif not self.stays_open:
            self.close()

    def close(self) -> None:
        """The next sound opens the device again."""
        self._device.close()
        self._mixer, self._is_hdmi = None, False
        self._voice.stop(None)

    @property
    def _sound_due(self) -> float | None:
        if self._mixer is None:
            return 0.0 if self._held or (self.stays_open and self._may_reopen) else None
        if self._held:
            return self._audible_at
        if self._voice.due is not None:
            return self._voice.due
        return None if self.stays_open else self._played_at + IDLE_SECONDS

    def _play_held(self) -> None:
        """Opens the device if it is closed, and plays what is held once that can be heard."""

        def play_when_audible(device: Mixer) -> None:
            if self._held and self._audible_at <= self._clock():
                request, self._held = self._held, None
                self._sound(device, request)

        if self._clock() < self._look_at or self._device.seconds_to_retry():
            self._held, self._may_reopen = None, False
        elif self._use(play_when_audible):
            self._is_expected = self._may_reopen = True
            self._played_at = self._clock()
        elif not self._is_expected:
            # Most boxes have no speaker, and pygame holds up every thread while it looks for one.
            self._look_at = self._clock() + self._look_seconds
            self._look_seconds = min(2 * self._look_seconds, _LONGEST_LOOK_SECONDS)

    def _use(self, work: Callable[[Mixer], None]) -> bool:
        if not (has_worked := self._device.use(work)):
            self._held, self._may_reopen = None, False
            self.close()
        return has_worked

    def _rescan(self) -> None:
        """SDL plays on into an unplugged card without a word, and never moves to a new one."""
        screen, self._screen_was_plugged, self._rescan_at = self._screen_was_plugged, False, None
        before = self._choice
        self._read_cards()
        is_starting = self._clock() < self._greets_until
        # A card is listed a little before udev lets the box open it.
        may_open_now = is_starting and self._mixer is None and bool(self._choice)
        if self._choice != before or may_open_now or (screen and self._is_hdmi):
            self._start_again()
            self._greet_again()

    def _greet_again(self) -> None:
        """While the box is starting, a new stream may have cut the greeting off."""
        if self._clock() < self._greets_until and self._greeting and self._greeting.loudness > 0:
            self._held = self._greeting

    @property
    def _choice(self) -> list[Card]:
        """The cards that have a say in where the sound goes."""
        name = self._device_in_use
        return [x for x in self._cards if not x.is_controller or (name and x.matches(name))]

    def _read_cards(self) -> None:
        if (cards := self._find_cards()) != self._cards:
            self._cards = cards
            self._found(SoundOutputsFound(sound_cards.choices(cards)))

    def _start_again(self) -> None:
        """Closes the device, and forgets its failures."""
        self.close()
        self._look_at, self._may_reopen = 0.0, self._is_expected
        self._device.retry_now()

    def _open(self) -> Mixer:
        self._read_cards()
        outputs = sound_cards.outputs_to_try(self._device_in_use, self._cards)
        self._mixer = mixer = self._open_mixer(outputs)
        card = sound_cards.card_of(mixer.output, self._cards)
        if self._owns_cards and card and card.starts_turned_down:
            card_volume.turn_up(card.name)
        # A desktop's default is its sound server, whatever card comes first.
        name = card.name if card and (mixer.output or card.is_part_of_a_pi) else mixer.output
        self._is_hdmi = "hdmi" in (name or "").casefold()
        self._audible_at = self._clock() + (UNMUTE_SECONDS if self._is_hdmi else 0.0)
        return mixer

    def _tell(self, part: Part, cause: str | None) -> None:
        if cause is None and not self._is_reported:
            return
        if self._is_expected:
            self._is_reported = cause is not None
            self._report(part, cause)
        else:
            warn(f"playing without a speaker: {cause}")

    def _silence(self, device: Mixer) -> None:
        device.stop(Channel.CUE)
        self._voice.stop(device)
        self._cue_ends_at = 0.0

    def _sound(self, device: Mixer, request: Request) -> None:
        voice, sentence = self._voice, request.sentence
        language, loudness = request.language, request.loudness
        if sentence and sentence.gives_way and voice.is_speaking(self._clock()):
            sentence = None
        if sentence:
            voice.stop(device)
        if sentence and sentence.cuts_in:
            voice.say(sentence.says, language, loudness, self._clock())
            share = 1.0 if voice.due is None else BELL_UNDER_VOICE
            self._start_cue(device, request.cue, loudness * share)
            voice.advance(device, self._clock)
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
