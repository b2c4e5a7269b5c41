"""The speaker's choices, over a fake mixer. test_mixer.py listens to the real one."""

import threading
import time
from dataclasses import replace

import pytest

from tablebox.devices.audio.mixer import Channel
from tablebox.devices.audio.playback import BELL_UNDER_VOICE, IDLE_SECONDS
from tablebox.devices.audio.sound_cards import Card
from tablebox.devices.audio.speaker import Speaker
from tablebox.devices.audio.voice import COMMA_SECONDS, FULL_STOP_SECONDS
from tablebox.devices.failures import RETRY_SECONDS
from tablebox.games.alias.sounds import AliasCue, steps
from tablebox.paths import shipped_folder
from tablebox.rules.sand import STOP
from tablebox.scene.sound import SILENCE, Cue, Sound
from tablebox.scene.text import labelled, text, who
from tablebox.show.notes import melody
from tests.devices.speaker_rig import OUR_SECONDS, Rig
from tools.family import Family

HDMI = Card("vc4hdmi", "vc4-hdmi - vc4-hdmi")
USB = Card("Device", "USB-Audio - USB Audio Device")
RED_TURN = text("{who}, your turn!", who=who(1))
FOUR_STEPS = labelled(who(4), steps(4))
ASIDE = Sound(None, (text("Counted once"),), gives_way=True)


@pytest.fixture
def rig():
    return Rig()


def test_the_cue_sounds_at_once_and_the_clips_follow_with_their_pauses(rig):
    rig.hear(AliasCue.COUNT, FOUR_STEPS, RED_TURN, loudness=0.65)
    assert (rig.cue, rig.said) == ("count", [])
    assert rig.words() == ["green", "4-steps", "red-your-turn"]
    first = sum(note.millis for note in melody(AliasCue.COUNT)) / 1000
    second = first + OUR_SECONDS + COMMA_SECONDS
    times = [first, second, second + OUR_SECONDS + FULL_STOP_SECONDS]
    assert [at for _, at in rig.said] == pytest.approx(times)
    assert (rig.decoded, list(rig.loudness.values())) == (["count"], [0.65, 0.65])


def test_a_new_sentence_replaces_the_old_one_and_a_bare_cue_does_not(rig):
    rig.hear(Cue.NEXT, FOUR_STEPS).wait(0.5).hear(Cue.HINT)
    assert (rig.cue, rig.words()) == ("hint", ["green", "4-steps"])
    assert rig.hear(Cue.NEXT, FOUR_STEPS).wait(0.5).hear(Cue.NEXT, RED_TURN).words() == [
        "red-your-turn"
    ]
    assert rig.hear(Cue.NEXT, FOUR_STEPS).wait(0.5).hear(Cue.BACK, SILENCE).words() == []


def test_words_that_give_way_are_said_only_by_a_free_voice(rig):
    assert rig.hear(Cue.NEXT, RED_TURN).wait(0.9).hear(ASIDE).words() == ["red-your-turn"]
    assert (rig.hear(ASIDE).words(), rig.decoded) == (["counted-once"], ["next"])


def test_stop_cuts_off_everything_and_is_said_at_once_over_its_bell(rig):
    rig.hear(Cue.TICK, FOUR_STEPS).wait(0.5).hear(STOP)
    assert (rig.cue, rig.said, rig.words()) == ("stop", [("stop", 0.5)], ["stop"])
    assert rig.loudness[Channel.CUE] == BELL_UNDER_VOICE


def test_a_language_whose_voice_is_gone_has_cues_alone_and_a_full_bell(rig, capsys):
    rig.hear(Cue.NEXT, RED_TURN).hear(STOP, language="sv").hear(STOP, language="sv")
    assert (rig.cue, rig.words(), rig.loudness[Channel.CUE]) == ("stop", [], 1.0)
    assert capsys.readouterr().err.count("cannot read the voice") == 1


def test_a_damaged_voice_is_named_once_and_the_cues_go_on(tmp_path, capsys):
    (tmp_path / "cues").symlink_to(shipped_folder("sounds") / "cues")
    (tmp_path / "en.tsv").write_text("green\t0\t5\tGreen,\n4-steps\t5\t900\tFour steps.\n")
    (tmp_path / "en.opus").write_bytes(bytes(7))
    rig = Rig(tmp_path).hear(Cue.NEXT, FOUR_STEPS)
    assert (rig.words(), rig.cue, rig.reports) == ([], "next", [])
    assert capsys.readouterr().err.count("cannot play the voice") == 1


def test_quiet_silences_what_is_playing_and_opens_nothing(rig):
    assert rig.hear(Cue.NEXT, RED_TURN, loudness=0).opened == []
    rig.hear(Cue.NEXT, FOUR_STEPS).wait(0.5).hear(Cue.CHANGE, loudness=0)
    assert (rig.cue, rig.words()) == (None, [])


def test_a_message_with_no_clip_is_passed_over(rig):
    rig.hear(AliasCue.COUNT, text("Not in any pack"), RED_TURN)
    assert (rig.cue, rig.words(), rig.reports) == ("count", ["red-your-turn"], [])


def test_a_speaker_that_fails_in_a_sentence_is_reported_and_wakes_nobody(rig):
    rig.hear(Cue.NEXT, FOUR_STEPS).wait(0.5).fault = "gone"
    assert (rig.words(), rig.reports) == (["green"], ["gone"])
    assert rig.playback.seconds_until_due() is None


def test_a_box_with_no_speaker_says_so_once_and_looks_ever_more_seldom(rig, capsys):
    rig.fault = "no device"
    for rig.now in range(3600):
        rig.hear(Cue.TICK)
    assert 10 < len(rig.opened) < 20
    assert capsys.readouterr().err == "tablebox: playing without a speaker: no device\n"
    rig.fault, rig.now = None, 3900
    rig.hear(Cue.GO)
    assert (rig.cue, rig.reports) == ("go", [])


def test_a_card_that_is_plugged_in_is_used_for_the_next_sound(rig):
    rig.cards, rig.fault = (HDMI,), "the screen has no sound"
    for rig.now in range(100):
        rig.hear(Cue.TICK)
    rig.fault = None
    rig.plug(HDMI, USB).hear(Cue.GO)
    assert (rig.cue, rig.opened[-1][0]) == ("go", USB.output)


def test_a_named_card_that_is_unplugged_is_reported():
    rig = Rig(device="usb")
    rig.cards = (HDMI, USB)
    rig.hear(Cue.GO)
    rig.plug(HDMI).hear(Cue.GO)
    assert rig.reports == ['no sound card matches "usb" (found: vc4hdmi)']


@pytest.mark.parametrize(("use", "has_worked"), [("on", False), ("on", True), ("auto", True)])
def test_an_expected_speaker_reports_failing_and_mending_once_each(use, has_worked, capsys):
    rig = Rig(use=use)
    if has_worked:
        rig.hear(Cue.HELLO)
    rig.fault = "gone"
    for rig.now in range(30):
        rig.hear(Cue.TICK)
    rig.fault = None
    rig.now += RETRY_SECONDS
    rig.hear(Cue.GO)
    rig.hear(Cue.GO)
    assert (rig.cue, rig.reports, capsys.readouterr().err) == ("go", ["gone", None], "")


def test_a_mixer_that_pygame_closed_is_opened_again_without_fuss(rig):
    rig.hear(Cue.HELLO)
    rig.close()
    rig.hear(Cue.GO)
    assert (rig.cue, rig.reports) == ("go", [])


class SlowRig(Rig):
    """Its device takes until it is let go to open, and its cues are over at once."""

    now = property(lambda _: time.monotonic(), lambda *_: None)

    def __init__(self):
        super().__init__()
        self.opening, self.let_go, self.has_spoken = (threading.Event() for _ in range(3))
        self.playback.seconds_of_cue_left = lambda: 0.0

    def open(self, outputs):
        self.opening.set()
        assert self.let_go.wait(10)
        return super().open(outputs)

    def stream(self, opus, loudness):
        super().stream(opus, loudness)
        self.has_spoken.set()


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ([(Sound(Cue.CLICK), 1.0)], "99-steps"),
        ([(STOP, 1.0), (Sound(Cue.CLICK), 1.0)], "stop"),
        ([(Sound(Cue.CLICK), 1.0), (ASIDE, 1.0)], "99-steps"),
        ([(STOP, 0.0), (Sound(Cue.CLICK), 1.0)], None),
    ],
)
def test_play_never_waits_and_a_slow_device_skips_to_the_newest(last, words):
    rig = SlowRig()
    speaker = Speaker(rig.settings, rig.playback)
    speaker.play(Sound(Cue.HELLO), "en", 1.0)
    assert rig.opening.wait(10)
    for number in range(100):
        speaker.play(Sound(Cue.MORE, (steps(number),)), "en", 1.0)
    for sound, loudness in last:
        speaker.play(sound, "en", loudness)
    rig.let_go.set()
    assert not words or rig.has_spoken.wait(10)
    speaker.close()
    assert [name for name, _ in rig.said] == ([words] if words else [])
    assert rig.decoded == ["hello", "click"]
    assert not rig.is_open


def test_an_unneeded_device_is_idle_within_a_minute_of_the_last_sound_that_could_be_heard(
    rig,
):
    assert rig.playback.seconds_until_due() is None
    rig.now = 100
    rig.hear(Cue.HELLO)
    rig.now = 110
    rig.hear(Cue.CLICK, loudness=0)
    assert 10 + rig.playback.seconds_until_due() == IDLE_SECONDS < 60


def test_an_idle_device_is_closed_and_the_next_sound_opens_it_again(rig, monkeypatch):
    monkeypatch.setattr("tablebox.devices.audio.playback.IDLE_SECONDS", 0)
    closed = threading.Semaphore(0)
    monkeypatch.setattr(rig, "close", closed.release)
    speaker = Speaker(rig.settings, rig.playback)
    speaker.show(replace(Family().box.scene(), dimmed=True))
    for count, cue in enumerate((Cue.HELLO, Cue.CLICK), start=1):
        speaker.play(Sound(cue), "en", 1.0)
        assert closed.acquire(timeout=10)
        assert (rig.cue, len(rig.opened)) == (cue.name.lower(), count)
    speaker.close()
    assert (rig.reports, closed.acquire(blocking=False)) == ([], False)


def test_off_starts_no_thread_and_opens_nothing():
    rig = Rig(use="off")
    threads = set(threading.enumerate())
    speaker = Speaker(rig.settings, rig.playback)
    speaker.play(Sound(Cue.HELLO), "en", 1.0)
    assert set(threading.enumerate()) <= threads
    speaker.close()
    assert rig.opened == []
