"""Notes how far the game in play has been saved, in a small file beside the store.

A WAL that is damaged or missing loses its later writes, and to SQLite that looks just like an
earlier power cut. The note is written after each commit and never synced, so it can be behind a
sound store, but not ahead of it.
"""

import sqlite3
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablebox.storage import stored_games
from tablebox.storage.state_folder import PROGRESS, beside

_LAYOUT = struct.Struct("<6q")  # the numbers twice, so that damage to the note is no false alarm


class Progress(NamedTuple):
    game_id: int = 0
    entries: int = 0
    millis: int = 0

    def is_missing_from(self, db: sqlite3.Connection) -> bool:
        if not self.game_id or stored_games.is_forgotten(db, self.game_id):
            return False
        query = "SELECT 1 FROM games WHERE id = ? AND entries >= ? AND until_ms >= ?"
        return db.execute(query, self).fetchone() is None


def read(store: Path) -> Progress:
    """Call it before opening the store, which a running box may add to meanwhile."""
    with suppress(OSError, struct.error):
        numbers = _LAYOUT.unpack(beside(store, PROGRESS).read_bytes())
        if numbers[:3] == numbers[3:] and min(numbers) >= 0:
            return Progress(*numbers[:3])
    return Progress()


def write(store: Path, progress: Progress) -> None:
    path = beside(store, PROGRESS)
    with suppress(OSError):
        path.touch(0o600)
        with path.open("r+b") as file:  # Emptying it first would make the card write it at once.
            file.write(_LAYOUT.pack(*progress, *progress))


def remove(store: Path) -> None:
    with suppress(OSError):
        beside(store, PROGRESS).unlink()
