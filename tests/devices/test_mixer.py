"""The real mixer, in a process of its own, on our pygame and on the system's (Debian's 2.1.2)."""

import json
import math
import os
import shutil
import struct
import subprocess
import sys
import wave
from array import array
from pathlib import Path
from random import Random

import pytest
import tinytag

from tablebox.devices.audio.mixer import FRAME_BYTES, RATE
from tablebox.devices.audio.packs import Pack
from tablebox.devices.audio.recordings import seconds_of
from tablebox.games.assist.sounds import AssistCue
from tablebox.paths import shipped_folder
from tablebox.show.notes import melody

SYSTEM_PYTHON = "/usr/bin/python3"
PRELUDE = """
import json, os, signal, sys, threading
from pathlib import Path
from tablebox.devices.audio.recordings import Unplayable
from tablebox.devices.audio.mixer import Mixer, prepare
from tablebox.devices.audio.playback import Playback
from tablebox.devices.audio.playback import Request
from tablebox.devices.audio.speaker import Speaker
from tablebox.devices.audio.mixer import trimmed
from tablebox.config.settings import SpeakerSettings
from tablebox.scene.sound import Cue, Sound
from tablebox.games.catalogue import VOCABULARY
from tablebox.games.alias.sounds import JINGLE
from tablebox.rules.sand import STOP
from tablebox.games.alias.sounds import steps
from tablebox.games.assist.sounds import AssistCue
from tools.listen import record
prepare()
"""


@pytest.fixture(scope="module", params=[sys.executable, SYSTEM_PYTHON], ids=["ours", "system"])
def run(request, tmp_path_factory):
    python = request.param
    # The system's Python borrows this one library, which is pure Python.
    borrowed = tmp_path_factory.mktemp("borrowed")
    (borrowed / "tinytag").symlink_to(Path(tinytag.__file__).parent)
    probe = "import tomllib, pygame.mixer"
    if python == SYSTEM_PYTHON and (
        not Path(python).exists()
        or subprocess.run([python, "-c", probe], capture_output=True).returncode
    ):
        pytest.skip("the system has no Python 3.11 or later with pygame")

    def script(code, **environment):
        done = subprocess.run(
            [python, "-c", PRELUDE + code],
            cwd=Path(__file__).parents[2],
            env={
                **os.environ,
                "SDL_AUDIODRIVER": "dummy",
                "PYTHONPATH": str(borrowed),
                **environment,
            },
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stderr
        return done

    return script


def record(path, rate=22_050, channels=1, seconds=0.5, wait=0.0, level=9000):
    tone = [
        round(level * math.sin(math.tau * 440 * at / rate)) for at in range(int(seconds * rate))
    ]
    quiet = [at % 7 for at in range(int(wait * rate))]
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        frames = (value for value in quiet + tone + quiet for _ in range(channels))
        file.writeframes(array("h", frames).tobytes())
    return path


def decoded(run, folder):
    """By file name: its seconds as played, or why it is refused."""
    code = f"""
mixer, found = Mixer([None]), {{}}
for path in Path({str(folder)!r}).iterdir():
    try:
        found[path.name] = len(trimmed(mixer.decode(path))) / {RATE * FRAME_BYTES}
    except Unplayable as why:
        found[path.name] = str(why)
print(json.dumps(found))
"""
    return json.loads(run(code).stdout)


def heard(run, tmp_path, call):
    """What leaves the mixer, as a function that gives its peak between two times."""
    run(f"Path({str(tmp_path / 'out')!r}).write_bytes({call})")
    left = array("h", (tmp_path / "out").read_bytes())[::2]
    start = next(at for at, value in enumerate(left) if abs(value) > 500)

    def peak(since, until):
        return max(map(abs, left[start + int(since * RATE) : start + int(until * RATE)]), default=0)

    return peak


def test_what_leaves_the_mixer_is_the_cue_and_then_the_familys_words(run, tmp_path):
    (tmp_path / "fi").mkdir()
    for name, level in {"4": 4000, "steps": 8000}.items():
        record(tmp_path / "fi" / f"{name}.wav", seconds=0.3, level=level)
    peak = heard(
        run, tmp_path, f"record(Sound(AssistCue.TURN, (steps(4),)), 'fi', {str(tmp_path)!r})"
    )
    cue = melody(AssistCue.TURN)[0].millis / 1000
    # SDL mixes up to three buffers ahead, and a busy computer fewer, so the voice may come early.
    assert peak(0, 0.03) == pytest.approx(0.3 * 32767, rel=0.1)
    assert peak(cue + 0.1, cue + 0.2) == pytest.approx(4000, rel=0.1)
    assert peak(cue + 0.45, cue + 0.5) == pytest.approx(8000, rel=0.1)
    assert peak(cue + 0.75, 10) == 0


def test_our_stop_is_heard_over_the_first_notes_of_its_bell(run, tmp_path):
    peak = heard(run, tmp_path, "record(STOP, 'ru')")
    assert peak(0, 0.3) > 0.35 * 32767  # more than any cue
    assert peak(1.5, 10) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it counts in /proc")
def test_speaking_leaves_no_files_open(run):
    code = """
playback = Playback(SpeakerSettings(use="on"), VOCABULARY, print)
for _ in range(20):
    playback.play(Request.of(STOP, "en", 1.0))
    print(len(os.listdir("/proc/self/fd")))
import pygame
assert pygame.mixer_music.get_busy()
"""
    assert len(set(run(code).stdout.split())) == 1


def test_the_goodbye_rings_out_and_nothing_but_the_mixer_is_started(run, tmp_path):
    code = """
settings = SpeakerSettings(use="on")
speaker = Speaker(settings, Playback(settings, VOCABULARY, print))
speaker.play(Sound(Cue.GOODBYE), "en", 1.0)
speaker.close()
import pygame
print(pygame.get_init(), pygame.display.get_init(), pygame.mixer.get_init())
print("numpy" in sys.modules, threading.active_count())
"""
    out = tmp_path / "out.raw"
    done = run(code, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(out), SDL_DISKAUDIODELAY="10")
    assert done.stdout == "False False None\nFalse 1\n"
    assert len(out.read_bytes().strip(b"\0")) / FRAME_BYTES / RATE > 0.6


def test_an_open_mixer_leaves_sigterm_alone_and_survives_pygame_quit(run):
    code = """
player = Playback(SpeakerSettings(use="on"), VOCABULARY, print)
player.play(Request.of(Sound(Cue.GO, JINGLE.says), "en", 1.0))
import pygame
pygame.quit()
player.play(Request.of(Sound(Cue.WINNER), "en", 1.0))
print(pygame.mixer.get_busy(), flush=True)
if os.fork() == 0:
    signal.raise_signal(signal.SIGTERM)
    os._exit(0)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert run(code).stdout == "True\n-15\n"


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_a_missing_device_costs_one_line_and_none_of_alsas(run):
    code = """
settings = SpeakerSettings(device="sysdefault:CARD=absent")
speaker = Speaker(settings, Playback(settings, VOCABULARY, print))
speaker.play(Sound(Cue.HELLO), "en", 1.0)
speaker.close()
"""
    done = run(code, SDL_AUDIODRIVER="alsa")
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    assert line.startswith("tablebox: playing without a speaker: ")


def test_a_recording_keeps_its_length_at_any_rate_and_loses_its_wait(run, tmp_path):
    record(tmp_path / "phone.wav", rate=8000)
    record(tmp_path / "ääni.wav", rate=11_025, channels=2)
    record(tmp_path / "studio.wav", rate=96_000, channels=2)
    slow = record(tmp_path / "slow.wav", rate=48_000, wait=1.0)
    seconds = decoded(run, tmp_path)
    assert seconds.pop(slow.name) == pytest.approx(0.62, abs=0.03)
    assert list(seconds.values()) == pytest.approx([0.5] * 3, abs=0.02)


@pytest.mark.skipif(not shutil.which("sox"), reason="sox makes these recordings")
def test_ogg_and_deep_wav_files_play_unless_they_are_long(run, tmp_path):
    for name, options, seconds in [
        ("short.ogg", "-r 48000 -c 2", 0.5),
        ("24.wav", "-b 24", 0.5),
        ("float.wav", "-e float -b 32", 0.5),
        ("song.ogg", "-r 8000", 60),
    ]:
        sound = f"synth {seconds} sine 440 vol 0.5"
        subprocess.run(["sox", "-n", *options.split(), tmp_path / name, *sound.split()], check=True)
    joined = b"".join((tmp_path / name).read_bytes() for name in ("song.ogg", "short.ogg"))
    (tmp_path / "joined.ogg").write_bytes(joined)
    (tmp_path / "song-last.ogg").write_bytes((tmp_path / "short.ogg").read_bytes() + joined)
    seconds = decoded(run, tmp_path)
    assert seconds.pop("song-last.ogg") == "it is longer than 10 seconds"
    assert seconds.pop("joined.ogg") == "it is longer than 10 seconds"
    assert seconds.pop("song.ogg") == "it is longer than 10 seconds"
    assert list(seconds.values()) == pytest.approx([0.5] * 3, abs=0.02)


@pytest.mark.skipif(not shutil.which("lame"), reason="lame makes these recordings")
def test_mp3_files_play_unless_they_are_long(run, tmp_path):
    (folder := tmp_path / "mp3").mkdir()
    for name, options, rate, seconds in [
        ("plain", "-t", 44_100, 0.5),
        ("tagged", "-V2 --id3v2-only --tt Red --pad-id3v2-size 5000", 48_000, 0.5),
        ("small", "-b 32", 22_050, 0.5),
        ("nine", "-V9", 8000, 9.5),
        ("song", "-b 8", 8000, 10.5),
    ]:
        wav = record(tmp_path / "in.wav", rate=rate, seconds=seconds)
        subprocess.run(["lame", "-S", *options.split(), wav, folder / f"{name}.mp3"], check=True)
    (folder / "tag.mp3").write_bytes((folder / "tagged.mp3").read_bytes()[:2000])
    seconds = decoded(run, folder)
    assert seconds.pop("song.mp3") == "it is longer than 10 seconds"
    assert seconds.pop("tag.mp3") == "it is damaged"
    assert seconds.pop("nine.mp3") == pytest.approx(9.5, abs=0.15)
    assert list(seconds.values()) == pytest.approx([0.55] * 3, abs=0.1)


def test_a_recording_is_told_by_its_content_whatever_its_name(run, tmp_path):
    opus = Pack(shipped_folder("sounds"), "en").take("red").opus
    good = record(tmp_path / "wav.m4a").read_bytes()
    noise = Random(1).randbytes
    aac = b"".join(bytes.fromhex("fff15080 0c9ffc") + noise(93) for _ in range(200))
    files = {
        "voice-note.opus": opus,
        "opus.wav": opus,
        "piped.wav": good[:40] + b"\xff\xff\xff\x7f" + good[44:],
        "m4a.wav": b"\0\0\0\x18ftypM4A \0\0\0\0M4A isom" + bytes(100),
        "webm.ogg": b"\x1aE\xdf\xa3\x9fB\x86\x81\x01B\x82\x84webm" + bytes(100),
        "amr.mp3": b"#!AMR\n" + bytes(100),
        "aac.mp3": aac,
        "tagged.aac": b"ID3\4\0\0\0\0\1\2" + bytes(130) + aac,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = decoded(run, tmp_path)
    assert found["wav.m4a"] == found["piped.wav"] == pytest.approx(0.5, abs=0.02)
    assert 0.3 < found["voice-note.opus"] == found["opus.wav"] <= seconds_of(opus)
    advice = "open it in Audacity and export it as MP3 or WAV, or run"
    assert found["m4a.wav"] == f"it is M4A: {advice} `ffmpeg -i m4a.wav m4a.mp3`"
    assert found["webm.ogg"] == f"it is WebM: {advice} `ffmpeg -i webm.ogg webm.wav`"
    assert found["amr.mp3"].startswith(f"it is not WAV, MP3, Ogg or Opus: {advice}")
    for name in ("aac.mp3", "tagged.aac"):
        assert found[name].startswith(f"it is AAC: {advice}")


def test_a_bad_recording_is_refused_with_its_reason(run, tmp_path):
    good = record(tmp_path / "cut.wav").read_bytes()
    (tmp_path / "cut.wav").write_bytes(good[:30])
    (tmp_path / "empty.wav").write_bytes(b"")
    (tmp_path / "no-samples.wav").write_bytes(good[:44])
    (tmp_path / "codec.wav").write_bytes(good[:20] + struct.pack("<H", 3) + good[22:])
    (tmp_path / "no-rate.wav").write_bytes(good[:24] + bytes(4) + good[28:])
    (tmp_path / "noise.ogg").write_bytes(b"OggS" + good)
    (tmp_path / "large.wav").write_bytes(good + bytes(2_000_000))
    (tmp_path / "folder.wav").mkdir()
    record(tmp_path / "long.wav", rate=8000, seconds=11)
    record(tmp_path / "silent.wav", level=0)
    reasons = decoded(run, tmp_path)
    assert "Audacity" in reasons.pop("codec.wav")  # after SDL's own words
    assert reasons == {
        "cut.wav": "it is damaged",
        "empty.wav": "it is empty",
        "no-samples.wav": "it is empty",
        "no-rate.wav": "it is damaged",
        "noise.ogg": "it is damaged",
        "large.wav": "it is larger than 2 MB",
        "folder.wav": "it is not a file",
        "long.wav": "it is longer than 10 seconds",
        "silent.wav": "it is silent",
    }
