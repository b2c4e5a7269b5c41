"""What a television, a turned-down card and a gamepad's headset socket ask of the speaker."""

import queue
import socket
from dataclasses import replace

import pytest

from tablebox.devices import background
from tablebox.devices.audio import card_volume, playback
from tablebox.devices.audio.playback import IDLE_SECONDS, UNMUTE_SECONDS
from tablebox.devices.audio.sound_cards import Card
from tablebox.devices.audio.speaker import Speaker
from tablebox.devices.failures import LATE_SECONDS
from tablebox.scene.sound import Cue, Sound
from tests.devices.speaker_rig import Rig
from tests.devices.test_speaker import FOUR_STEPS, RED_TURN, USB
from tools.family import Family

TV = Card("vc4hdmi", "vc4-hdmi - vc4-hdmi", has_tv=True)
JACK = Card("Headphones", "bcm2835_headpho - bcm2835 Headphones")
AMPLIFIER = Card("sndrpihifiberry", "RPi-simple - snd_rpi_hifiberry_amp")
PAD = Card("Controller", "USB-Audio - DualSense Wireless Controller", is_controller=True)


def in_use(*cards, **settings):
    rig = Rig(**settings)
    rig.cards, rig.playback.stays_open = cards, True
    return rig


def test_the_greeting_waits_until_the_television_has_unmuted():
    rig = in_use(JACK, TV).hear(Cue.HELLO, RED_TURN).wait(UNMUTE_SECONDS - 0.01)
    assert (rig.is_open, rig.cue) == (True, None)
    assert (rig.wait(0.01).cue, rig.words()) == ("hello", ["red-your-turn"])


def test_only_the_newest_sound_is_left_after_that_wait():
    rig = in_use(TV).hear(Cue.HELLO, RED_TURN).wait(1).hear(Cue.NEXT, FOUR_STEPS).hear(Cue.CLICK)
    assert (rig.words(), rig.decoded) == (["green", "4-steps"], ["click"])


def test_quiet_drops_a_sound_that_is_waiting():
    rig = in_use(TV).hear(Cue.HELLO, RED_TURN).hear(Cue.CHANGE, loudness=0)
    assert (rig.words(), rig.decoded) == ([], [])


@pytest.mark.parametrize("cards", [(JACK,), (TV, USB), (Card("HDMI", "HDA-Intel - HDA HDMI"),)])
def test_no_other_output_waits(cards):
    assert in_use(*cards).hear(Cue.HELLO).cue == "hello"


def test_a_cue_after_any_silence_sounds_at_once_and_reads_no_card():
    rig = in_use(TV).hear(Cue.HELLO).wait(599)
    assert rig.playback.seconds_until_due() is None
    assert (rig.hear(Cue.RIGHT).cue, len(rig.opened), rig.card_readings) == ("right", 1, 1)


def test_a_box_that_is_left_alone_closes_the_stream_and_opens_it_when_someone_comes():
    rig = in_use(TV).hear(Cue.HELLO).wait(600)
    rig.playback.stays_open = False
    assert (rig.wait(0).is_open, rig.playback.seconds_until_due()) == (False, None)
    rig.playback.stays_open = True
    assert rig.wait(0).is_open
    assert rig.wait(UNMUTE_SECONDS).hear(Cue.RIGHT).cue == "right"


def test_passing_through_quiet_in_the_menu_does_not_close_the_stream():
    rig = in_use(TV).hear(Cue.HELLO).wait(100).hear(Cue.CHANGE)
    rig.playback.stays_open = False
    assert rig.wait(IDLE_SECONDS - 1).is_open
    assert not rig.wait(1).is_open


@pytest.mark.parametrize("seconds", [1, UNMUTE_SECONDS + 0.1])
def test_a_new_mode_starts_the_stream_again_and_keeps_the_greeting(seconds):
    rig = in_use(TV).hear(Cue.HELLO).wait(seconds)
    rig.cue = None
    rig.playback.screen_changed()
    assert (rig.wait(UNMUTE_SECONDS - 0.01).cue, len(rig.opened)) == (None, 2)
    assert (rig.wait(10).cue, len(rig.opened)) == ("hello", 2)


@pytest.mark.parametrize(("cards", "openings"), [((TV,), 2), ((TV, USB), 1)])
def test_a_screen_that_is_plugged_in_restarts_only_an_hdmi_stream(cards, openings):
    rig = in_use(*cards).hear(Cue.HELLO).wait(10).plug(*cards, screen=True)
    assert (len(rig.opened), rig.is_open) == (openings, True)


def test_a_television_that_comes_later_takes_the_sound_before_the_next_cue():
    rig = in_use(JACK, TV._replace(has_tv=False)).hear(Cue.HELLO).plug(JACK, TV, screen=True)
    assert (rig.wait(UNMUTE_SECONDS).hear(Cue.GO).cue, rig.output) == ("go", TV.output)


@pytest.mark.parametrize("at_first", [(), (JACK,), (TV,)], ids=["none", "jack", "forbidden"])
def test_the_greeting_is_not_lost_to_a_card_that_is_late_at_boot(at_first):
    rig = in_use(*at_first)
    rig.fault = None if at_first == (JACK,) else "cannot open it"
    rig.hear(Cue.HELLO).hear(None, RED_TURN).wait(3)
    rig.fault, rig.cue, rig.said = None, None, []
    rig.plug(*dict.fromkeys((*at_first, TV))).wait(UNMUTE_SECONDS)
    assert (rig.output, rig.cue, rig.words()) == (TV.output, "hello", ["red-your-turn"])


@pytest.mark.parametrize(("seconds", "loudness"), [(LATE_SECONDS, 1), (3, 0)])
def test_no_old_or_silenced_sound_comes_from_a_new_card(seconds, loudness):
    rig = in_use(JACK).hear(Cue.HELLO).hear(Cue.CHANGE, loudness=loudness).wait(seconds)
    rig.cue = None
    assert rig.plug(JACK, TV).wait(10).cue is None


def test_plugging_in_a_gamepad_does_not_disturb_the_television():
    rig = in_use(TV).hear(Cue.HELLO).wait(10).plug(TV, PAD).hear(Cue.GO)
    assert (rig.cue, rig.opened) == ("go", [[TV.output, None]])


def test_a_speaker_that_cannot_be_opened_again_is_left_until_the_next_sound():
    rig = in_use(TV).hear(Cue.HELLO).wait(10)
    rig.fault = "gone"
    rig.plug(TV, screen=True).wait(100)
    assert (len(rig.opened), rig.reports, rig.playback.seconds_until_due()) == (2, ["gone"], None)


@pytest.mark.parametrize(
    ("cards", "settings", "turned_up"),
    [
        ((JACK, TV._replace(has_tv=False)), {}, ["Headphones"]),
        ((JACK, TV, USB), {}, ["Device"]),
        ((JACK, TV), {}, []),
        ((JACK, AMPLIFIER), {}, []),
        ((JACK, USB), {"device": "plughw:1,0"}, []),
        ((JACK, USB), {"owns_cards": False}, []),
    ],
)
def test_only_the_jack_or_usb_speaker_in_use_is_turned_up(monkeypatch, cards, settings, turned_up):
    names = []
    monkeypatch.setattr(card_volume, "turn_up", names.append)
    in_use(*cards, **{"owns_cards": True, **settings}).hear(Cue.HELLO)
    assert names == turned_up


class FakeAlsa:
    """Each control is its name, its range and level in hundredths of a dB, and its switch."""

    def __init__(self, *controls):
        self.controls = dict(enumerate(map(list, controls), start=1))

        def give(control, *pairs):
            for reference, place in pairs:
                reference._obj.value = self.controls[control.value][place]
            return 0

        def put(place):
            return lambda control, value, *_: self.controls[control.value].__setitem__(
                place, getattr(value, "value", value)
            )

        self.calls = {
            "first_elem": lambda _: 1,
            "elem_next": lambda at: at.value + 1 if at.value + 1 in self.controls else None,
            "selem_get_name": lambda at: self.controls[at.value][0].encode(),
            "selem_has_playback_volume": lambda at: self.controls[at.value][1] is not None,
            "selem_has_playback_switch": lambda _: 1,
            "selem_get_playback_dB_range": lambda at, low, high: give(at, (low, 1), (high, 2)),
            "selem_get_playback_volume_range": lambda at, low, high: give(at, (low, 1), (high, 2)),
            "selem_get_playback_dB": lambda at, _, level: give(at, (level, 3)),
            "selem_set_playback_dB_all": put(3),
            "selem_set_playback_volume_all": put(3),
            "selem_set_playback_switch_all": put(4),
        }

    def __getattr__(self, name):
        return self.calls.get(name.removeprefix("snd_mixer_"), lambda *_: 0)


def test_outputs_go_up_to_0_db_and_a_microphones_echo_stays_off(monkeypatch):
    alsa = FakeAlsa(
        ("PCM", -10_239, 400, -2000, 0),
        ("Mic", -2300, 800, -2300, 0),
        ("Headphone", -10_239, 400, 300, 1),
        ("Speaker", 0, 39, 0, 1),
    )
    monkeypatch.setattr(card_volume, "CDLL", lambda _: alsa)
    card_volume.turn_up("Device")
    assert [each[3:] for each in alsa.controls.values()] == [[0, 1], [-2300, 0], [300, 1], [39, 1]]


def test_a_mute_switch_of_its_own_and_a_quiet_right_channel_are_raised_too(monkeypatch):
    alsa = FakeAlsa(
        ("Master", None, None, None, 0),
        ("Auto Gain Control", None, None, None, 0),
        ("PCM", -6000, 0, -4000, 1),
    )
    right = alsa.calls["selem_get_playback_dB"]
    alsa.calls["selem_get_playback_dB"] = lambda at, side, level: side and right(at, side, level)
    monkeypatch.setattr(card_volume, "CDLL", lambda _: alsa)
    card_volume.turn_up("Device")
    assert [each[3:] for each in alsa.controls.values()] == [[None, 1], [None, 0], [0, 1]]


def test_the_speakers_thread_follows_the_scene_the_screen_and_udev(monkeypatch):
    udev, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
    monkeypatch.setattr(background, "open_udev_socket", lambda: theirs)
    for name in ("UNMUTE_SECONDS", "SETTLE_SECONDS", "IDLE_SECONDS"):
        monkeypatch.setattr(playback, name, 0)
    rig, steps = Rig(), queue.SimpleQueue()
    rig.cards, rig.close = (TV,), lambda: steps.put("closed")
    rig.playback._open_mixer = lambda outputs: steps.put(outputs[0]) or rig.open(outputs)
    rig.playback.seconds_of_cue_left = lambda: 0.0
    scene, speaker = Family().box.scene(), Speaker(rig.settings, rig.playback)

    def then(*expected):
        assert [steps.get(timeout=30) for _ in expected] == list(expected)

    with udev:
        speaker.play(Sound(Cue.HELLO), "en", 1.0)
        then(TV.output)
        speaker.screen_changed()
        then("closed", TV.output)
        speaker.show(replace(scene, dimmed=True))
        then("closed")
        speaker.show(scene)
        then(TV.output)
        rig.cards = (TV, USB)
        udev.send(b"libudev\0ACTION=change\0SUBSYSTEM=sound\0")
        then("closed", USB.output)
        speaker.close()
    then("closed")
    assert steps.empty()
