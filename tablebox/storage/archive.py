"""Reads the store for the commands. It changes nothing, and works while a box is running."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tablebox.config import settings_file
from tablebox.config.toml_file import brief, escaped
from tablebox.errors import BadInput, warn
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import Paths
from tablebox.rules.players import Players
from tablebox.rules.record import History, PastGame, StoredGame
from tablebox.storage import choices, database, forgetting, stored_games, stored_players
from tablebox.storage.choices import Choices
from tablebox.storage.database import Damaged, StoreTrouble

T = TypeVar("T")


def choices_in_force(paths: Paths) -> tuple[Choices, str | None]:
    """The settings that a box would start with, and what kept the store from being read, if so."""
    file = settings_file.values_at(paths, SETTING_KEYS)
    try:
        return _read(paths, choices.load).with_file(file), None
    except BadInput as problem:
        return Choices(file), str(problem)


def history(paths: Paths) -> History:
    """Every game that can be read. A warning names the others."""
    found = _read(paths, stored_games.history)
    if found.unreadable:
        ids = brief(", ".join(map(str, reversed(found.unreadable))))
        warn(f"games that cannot be read are left out: {ids}; `tablebox history ID` says why")
    return found


def players(paths: Paths) -> Players:
    return _read(paths, stored_players.load)


def game(paths: Paths, game_id: int | None) -> StoredGame:
    """The game with that id, or else the newest. Raises BadInput."""

    def find(db: sqlite3.Connection) -> StoredGame:
        wanted = stored_games.highest_id(db) if game_id is None else game_id
        try:
            if stored := stored_games.game(db, wanted):
                return stored
        except stored_games.Unreadable as cause:
            raise BadInput(f"game {wanted} cannot be read: {cause}") from None
        raise _no_such_game(db, wanted, paths)

    return _read(paths, find)


def result(paths: Paths, game_id: int) -> PastGame | None:
    """The result of a game that is there, or None if it cannot be read. Raises BadInput."""

    def find(db: sqlite3.Connection) -> PastGame | None:
        if not stored_games.exists(db, game_id):
            raise _no_such_game(db, game_id, paths)
        with suppress(stored_games.Unreadable):
            return stored_games.result(db, game_id)
        return None

    return _read(paths, find)


def _no_such_game(db: sqlite3.Connection, game_id: int, paths: Paths) -> BadInput:
    if forgetting.is_forgotten(db, game_id):
        return BadInput(f"game {game_id} has been deleted")
    if newest := stored_games.highest_id(db):
        return BadInput(
            f"there is no game {game_id}; `tablebox history` lists them, up to {newest}"
        )
    return BadInput(f"no game has been saved in {escaped(str(paths.state_dir))} yet")


def _read(paths: Paths, look: Callable[[sqlite3.Connection], T]) -> T:
    """Reads the store, or with a warning what is left of it. Raises BadInput."""
    folder = paths.state_dir
    try:
        return database.read(folder, look)
    except StoreTrouble as trouble:
        message = escaped(f"{folder / database.NAME} {trouble.verdict}: {trouble}")
        if not isinstance(trouble, Damaged):
            raise BadInput(message) from None

    def look_if_any_is_left(db: sqlite3.Connection) -> T:
        if not stored_games.highest_id(db):
            raise BadInput(f"{message}; no game in it can be read")
        warn(f"{message}; this is what can still be read")
        return look(db)

    try:
        return database.read_rescued(folder, look_if_any_is_left)
    except StoreTrouble:
        raise BadInput(message) from None
