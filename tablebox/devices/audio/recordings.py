"""Finds a family's own recordings, and checks a sound file by its content before it is decoded."""

import io
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tablebox.config.settings import LANGUAGES

# Decoding takes memory in step with both, so they are checked before a file is decoded.
LONGEST_SECONDS = 10
_LARGEST_BYTES = 2_000_000
_SHORTEST_SECONDS = 0.01
_PLAYABLE = ("audio/wav", "audio/mpeg", 'audio/ogg; codecs="vorbis"', 'audio/ogg; codecs="opus"')
_WEBM = b"\x1aE\xdf\xa3"
_OGG_STREAM = b"OggS\0\2"  # how the first page of a stream begins
_SUFFIXES = (
    *(".wav", ".mp3", ".ogg", ".oga", ".opus", ".flac", ".m4a", ".mp4", ".aac", ".wma"),
    *(".aif", ".aiff", ".webm", ".3gp", ".amr", ".caf"),
)


class Unplayable(Exception):
    """The fault is one file's, not the speaker's."""


class Recordings(NamedTuple):
    files: dict[str, list[Path]]  # by the name of their clip
    unused: dict[Path, str]  # what is wrong with each file or folder that is passed over


def find(folder: Path, language: str, is_clip: Callable[[str], bool]) -> Recordings:
    """Sorts the files by their names alone. Raises OSError or ValueError for a bad folder."""
    inside = list(_visible(folder))
    found = Recordings({}, dict(_misplaced(inside, language)))
    folders = (each for each in inside if each.name.lower() == language)
    for path in (path for each in folders for path in _visible(each)):
        name, suffix = clip_name(path), path.suffix.lower()
        if Path(name).suffix in _SUFFIXES:  # Windows hides the last ending
            found.unused[path] = f"it has two endings: rename it {Path(name).stem}{suffix}"
        elif not is_clip(name):
            found.unused[path] = "no clip has that name"
        else:
            found.files.setdefault(name, []).append(path)
    return found


def clip_name(path: Path) -> str:
    """Reads "Your turn.wav" and "your_turn.wav" as `your-turn`."""
    return "-".join(path.stem.lower().replace("_", " ").split())


def _visible(folder: Path) -> Iterator[Path]:
    """Leaves out what a Mac or Windows adds to a folder, such as ._red.wav beside red.wav."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.name.lower() not in ("desktop.ini", "thumbs.db"):
            yield path


def _misplaced(paths: list[Path], language: str) -> Iterator[tuple[Path, str]]:
    for path in paths:
        if path.name.lower() in LANGUAGES:
            continue
        if path.is_dir():
            yield path, f"name the folder by its language's code, one of {', '.join(LANGUAGES)}"
        elif path.suffix.lower() in _SUFFIXES:
            yield path, f"move it into a language's folder, {path.with_name(language)}"


def check(path: Path) -> None:
    """Raises Unplayable unless the file is a short WAV, MP3, Ogg or Opus, whatever its name."""
    try:
        if not path.is_file():
            raise Unplayable("it is not a file")
        if path.stat().st_size > _LARGEST_BYTES:
            raise Unplayable(f"it is larger than {_LARGEST_BYTES // 1_000_000} MB")
        data = path.read_bytes()
    except OSError as error:
        raise Unplayable(error.strerror) from error
    try:
        seconds = seconds_of(data)
    except _OtherFormat as error:
        raise with_advice(path, error) from error
    if seconds < _SHORTEST_SECONDS:  # pygame-ce aborts the whole process on one with no samples
        raise Unplayable("it is empty")
    if seconds > LONGEST_SECONDS:
        raise Unplayable(f"it is longer than {LONGEST_SECONDS} seconds")


def with_advice(path: Path, cause: Exception) -> Unplayable:
    """Adds how to convert the file."""
    new = path.with_suffix(".mp3" if path.suffix.lower() == ".wav" else ".wav")
    return Unplayable(
        f"{cause}: open it in Audacity and export it as MP3 or WAV, "
        f"or run `ffmpeg -i {shlex.quote(path.name)} {shlex.quote(new.name)}`"
    )


class _OtherFormat(Unplayable):
    pass


def seconds_of(data: bytes) -> float:
    """How long a sound file plays. Ogg files that are joined end to end play as one."""
    if data.startswith(_OGG_STREAM):
        return sum(_seconds_of_one(_OGG_STREAM + each) for each in data.split(_OGG_STREAM)[1:])
    return _seconds_of_one(data) if data else 0.0


def _seconds_of_one(data: bytes) -> float:
    from tinytag import ParseError, TinyTag, UnsupportedFormatError  # late, for a quick start

    if _is_aac(data):
        raise _OtherFormat("it is AAC")
    try:
        about = TinyTag.get(file_obj=io.BytesIO(data), tags=False)
    except ParseError as error:
        raise Unplayable("it is damaged") from error
    except UnsupportedFormatError:
        about = TinyTag()
    kind = about.mime_type or ""
    if not kind.startswith(_PLAYABLE):
        name = "WebM" if data.startswith(_WEBM) else "M4A" if data[4:8] == b"ftyp" else None
        raise _OtherFormat(f"it is {name or 'not WAV, MP3, Ogg or Opus'}")
    if not about.samplerate:
        raise Unplayable("it is damaged")
    seconds = about.duration or 0.0
    if kind.startswith("audio/wav") and about.bitrate:
        # A recorder that was stopped short, or wrote to a pipe, leaves a length that is too great.
        return min(seconds, 8 * len(data) / (1000 * about.bitrate))
    return seconds


def _is_aac(data: bytes) -> bool:
    """It begins much as an MP3 does, and both tinytag and SDL find scraps of MP3 in it."""
    if data.startswith(b"ID3"):  # a tag, whose length has seven bits in each byte
        data = data[10 + sum(byte << 7 * place for place, byte in enumerate(data[9:5:-1])) :]
    return int.from_bytes(data[:2]) & 0xFFF6 == 0xFFF0
