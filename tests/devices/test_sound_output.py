"""Choosing the sound's output in the menu, from the cards that are found to the one that opens."""

import queue

from tablebox.box.effects import SettingChosen, SoundOutputsFound
from tablebox.config.settings import Settings, SpeakerSettings
from tablebox.devices.audio.playback import Playback, Request
from tablebox.devices.audio.sound_cards import Card
from tablebox.devices.audio.speaker import Speaker
from tablebox.games.catalogue import VOCABULARY
from tablebox.scene.sound import Cue, Sound
from tools.family import Family

JACK = Card("Headphones", "bcm2835_headpho - bcm2835 Headphones")
TV = Card("vc4hdmi", "vc4-hdmi - vc4-hdmi", has_tv=True)


class Mixer:
    """Notes the output of each sound that it plays."""

    is_open = True

    def __init__(self):
        self.played, self.broken = queue.SimpleQueue(), None

    def open(self, outputs):
        if outputs[0] == self.broken:
            raise RuntimeError("no such device")
        self.output = outputs[0]
        return self

    def decode(self, path):
        return b"\0\x10" * 2000

    def play(self, *_):
        self.played.put(self.output)

    def close(self):
        pass


def in_settings(*outputs, device=""):
    family = Family(Settings(speaker=SpeakerSettings(device=device))).choose("Settings")
    family.box.handle(SoundOutputsFound(outputs))
    return family


def test_the_row_is_there_only_with_a_choice_or_a_way_back_to_automatic():
    assert "Sound from" not in in_settings().rows
    assert "Sound from" not in in_settings("hdmi").rows
    assert "Sound from" not in in_settings(device="usb").rows
    family = in_settings("hdmi", device="usb").set("Sound from", "Automatic")
    assert family.of_kind(SettingChosen) == [SettingChosen("speaker.device", "")]


def test_each_output_is_heard_as_the_menu_comes_to_it_and_cancel_goes_back(monkeypatch):
    monkeypatch.setattr("tablebox.devices.audio.playback.UNMUTE_SECONDS", 0.01)
    family, mixer, settings = in_settings(), Mixer(), SpeakerSettings()
    player = Playback(
        settings, VOCABULARY, print, mixer.open, lambda: (JACK, TV), found=family.box.handle
    )
    speaker = Speaker(settings, player)
    speaker.play(Sound(Cue.CLICK), "en", 1)
    heard = [mixer.played.get(timeout=10)]
    family.choose("Sound from")
    for button in ("raise", "undo"):
        speaker.show(family.press(button).box.scene())
        heard.append(mixer.played.get(timeout=10))
    speaker.close()
    assert heard == [TV.output, JACK.output, TV.output]
    assert not family.of_kind(SettingChosen)


def test_an_output_that_fails_does_not_keep_the_next_one_waiting():
    mixer, reports = Mixer(), []
    mixer.broken, settings = TV.output, SpeakerSettings("on", "hdmi")
    player = Playback(
        settings, VOCABULARY, lambda _, x: reports.append(x), mixer.open, lambda: (JACK, TV)
    )
    for player.device in ("hdmi", "headphones"):
        player.play(Request.of(Sound(Cue.CLICK), "en", 1))
    assert (reports, mixer.played.get_nowait()) == (["no such device", None], JACK.output)
