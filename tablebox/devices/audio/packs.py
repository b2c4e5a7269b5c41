"""Reads the voices that come with tablebox.

A language has two files. `CODE.opus` holds its clips end to end, each a whole Ogg Opus stream, and
`CODE.tsv` has a line for each: its name, offset, length and words.
"""

from pathlib import Path
from typing import NamedTuple

from tablebox.errors import warn


class PackedClip(NamedTuple):
    """One clip as our voice says it."""

    opus: bytes
    words: str


class Pack:
    def __init__(self, folder: Path, language: str) -> None:
        self._clips = folder / f"{language}.opus"
        try:
            # Searched as it stands, since a dict of it would take five times the memory.
            self._index = b"\n" + (folder / f"{language}.tsv").read_bytes()
        except OSError as error:
            self._give_up(error)

    def __contains__(self, name: str) -> bool:
        return f"\n{name}\t".encode() in self._index

    def words(self) -> dict[str, str]:
        """Each clip's words, by its name."""
        lines = (line.split("\t") for line in self._index.decode().splitlines() if line)
        return {name: words for name, *_, words in lines}

    def take(self, name: str) -> PackedClip | None:
        if name not in self:
            return None
        line = self._index.partition(f"\n{name}\t".encode())[2].partition(b"\n")[0]
        try:
            offset, length, words = line.decode().split("\t")
            with self._clips.open("rb") as file:
                file.seek(int(offset))
                return PackedClip(file.read(int(length)), words.strip())
        except (OSError, ValueError) as error:
            self._give_up(error)
            return None

    def _give_up(self, error: Exception) -> None:
        self._index = b""
        warn(f"cannot read the voice in {self._clips.parent}: {error}")
