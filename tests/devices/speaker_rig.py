"""A playback over a fake mixer and a fake voice, on a virtual clock."""

import struct
from array import array
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tablebox.config.settings import SpeakerSettings
from tablebox.devices.audio.mixer import RATE, Channel
from tablebox.devices.audio.playback import SETTLE_SECONDS, Playback, Request
from tablebox.devices.audio.recordings import Unplayable
from tablebox.errors import Part
from tablebox.games.catalogue import VOCABULARY
from tablebox.paths import shipped_folder
from tablebox.scene.sound import Sound
from tools.script import script

OUR_SECONDS, THEIR_SECONDS = 1.0, 0.25


def fake_opus(name):
    """Ogg pages that state a length, and hold the name."""

    def page(flags, frames, body):
        return b"OggS\0" + struct.pack("<Bq12xBB", flags, frames, 1, len(body)) + body

    head = page(2, 0, b"OpusHead\1\1\0\0")
    return head + page(4, round(48_000 * OUR_SECONDS), b"name:" + name.encode())


@cache
def _sounds():
    """Has a voice for English and Finnish alone."""
    folder = TemporaryDirectory()
    (Path(folder.name) / "cues").symlink_to(shipped_folder("sounds") / "cues")
    clips, index = b"", ""
    for name, words in script("en").items():
        index += f"{name}\t{len(clips)}\t{len(fake_opus(name))}\t{words}\n"
        clips += fake_opus(name)
    for language in ("en", "fi"):
        Path(folder.name, f"{language}.opus").write_bytes(clips)
        Path(folder.name, f"{language}.tsv").write_text(index)
    return folder


class Rig:
    """It is also the mixer, which decodes each file to one steady level that names it."""

    def __init__(self, sounds=None, owns_cards=False, **settings):
        self.now = 0.0
        self.cards, self.card_readings = (), 0
        self.fault = None
        self.is_open = False
        self.opened, self.decoded, self.reports = [], [], []
        self.cue, self.loudness = None, {}
        self.said = []  # each clip since the voice was last stopped, and when it began
        self.settings = SpeakerSettings(**settings)
        self.playback = Playback(
            self.settings,
            VOCABULARY,
            self.report,
            self.open,
            self.find_cards,
            lambda: self.now,
            sounds=sounds or Path(_sounds().name),
            owns_cards=owns_cards,
        )

    def hear(self, cue, *says, language="en", loudness=1.0):
        sound = cue if isinstance(cue, Sound) else Sound(cue, says)
        self.playback.play(Request.of(sound, language, loudness))
        return self

    def wait(self, seconds):
        until = self.now + seconds
        while (wait := self.playback.seconds_until_due()) is not None and self.now + wait <= until:
            self.now += wait
            self.playback.tick()
        self.now = until
        return self

    def plug(self, *cards, screen=False):
        """These are now all the cards, as udev tells."""
        self.cards = cards
        self.playback.plugged(screen=screen)
        return self.wait(SETTLE_SECONDS)

    def find_cards(self):
        self.card_readings += 1
        return self.cards

    def words(self):
        """The names of the clips, once the voice has finished."""
        return [name for name, _ in self.wait(20).said]

    def report(self, part, cause):
        assert part is Part.SPEAKER
        self.reports.append(cause)

    def open(self, outputs):
        self.opened.append(outputs)
        if self.fault:
            raise RuntimeError(self.fault)
        self.is_open, self.output = True, outputs[0]
        return self

    def decode(self, path):
        if path.read_bytes() == b"broken":
            raise Unplayable("it is damaged")
        is_cue = path.parent.name == "cues"
        self.decoded.append(path.stem if is_cue else f"{path.parent.name}/{path.name}")
        return array("h", [999 + len(self.decoded)]).tobytes() * round(2 * RATE * THEIR_SECONDS)

    def play(self, channel, samples, loudness):
        self._begin(channel, self.decoded[array("h", samples[:2])[0] - 1000], loudness)

    def stream(self, opus, loudness):
        self._begin(Channel.VOICE, opus.partition(b"name:")[2].decode(), loudness)

    def _begin(self, channel, name, loudness):
        assert self.is_open
        if self.fault:
            raise RuntimeError(self.fault)
        self.loudness[channel] = loudness
        if channel is Channel.CUE:
            self.cue = name
        else:
            self.said.append((name, self.now))

    def stop(self, channel):
        if channel is Channel.CUE:
            self.cue = None
        else:
            self.said = []

    def close(self):
        self.is_open = False
