"""Reads and changes the store for the commands, whether or not a box is running."""

import sqlite3
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tablebox.config import settings_file
from tablebox.config.toml_file import brief, escaped
from tablebox.errors import BadInput, warn
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import Paths
from tablebox.rules.players import Players
from tablebox.rules.record import History, PastGame, StoredGame
from tablebox.storage import (
    checksums,
    choices,
    database,
    doorbell,
    notes,
    repair,
    second_copy,
    stored_games,
    stored_players,
)
from tablebox.storage.choices import Choices
from tablebox.storage.history import read as read_history
from tablebox.storage.state_folder import COPY, ENDINGS, STORE, FolderLock, beside, remove, sync
from tablebox.storage.trouble import Damaged, StoreTrouble, Taken, as_store_trouble

WAIT_FOR_A_BOX = 10.0  # seconds for one that is running to upgrade the store, or to wipe a name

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
    found = _read(paths, lambda db: read_history(db, language=_language(paths, db)), check_all=True)
    if found.unreadable:
        ids = brief(", ".join(map(str, reversed(found.unreadable))))
        warn(f"games that cannot be read are left out: {ids}; `tablebox history ID` says why")
    return found


def players(paths: Paths) -> Players:
    return _read(paths, lambda db: replace(stored_players.load(db), language=_language(paths, db)))


def _language(paths: Paths, db: sqlite3.Connection) -> str:
    """The one that a box would start in. Names are sorted by it."""
    file = settings_file.values_if_any(paths, SETTING_KEYS)
    return choices.load(db).with_file(file).settings.language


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

    return _read(paths, find, check_all=game_id is None)


def result(paths: Paths, game_id: int) -> PastGame | None:
    """The result of a game that is there, or None if it cannot be read. Raises BadInput."""

    def find(db: sqlite3.Connection) -> PastGame | None:
        if not stored_games.exists(db, game_id):
            raise _no_such_game(db, game_id, paths)
        with suppress(stored_games.Unreadable):
            return stored_games.result(db, game_id)
        return None

    return _read(paths, find, check_all=True)


def copy_store(paths: Paths, file: Path) -> None:
    """Writes the store as it is at one moment to a file of its own. Raises BadInput."""
    _read(paths, lambda db: database.write_file(db, file), check_all=True)


def replace_store(paths: Paths, file: Path) -> None:
    """Puts a checked store in its place. Hold the folder. A power cut leaves the old or the new."""
    store, copy = paths.state_dir / STORE, paths.state_dir / COPY
    with suppress(StoreTrouble), as_store_trouble():
        database.connect_to_write(store).close()  # which moves the WAL into the main file
    try:
        with as_store_trouble(), database.snapshot(file) as db:
            # Neither may outlive the old store, or its games would be mixed with the new one's.
            remove(copy)
            for ending in ENDINGS[1:]:
                beside(store, ending).unlink(missing_ok=True)
            sync(paths.state_dir)
            database.write_file(db, store)
            database.write_file(db, copy)
    except StoreTrouble as trouble:
        raise BadInput(_cause(paths, trouble)) from None


def _no_such_game(db: sqlite3.Connection, game_id: int, paths: Paths) -> BadInput:
    if stored_games.is_forgotten(db, game_id):
        return BadInput(f"game {game_id} has been deleted")
    if newest := stored_games.highest_id(db):
        return BadInput(
            f"there is no game {game_id}; `tablebox history` lists them, up to {newest}"
        )
    return BadInput(f"no game has been saved in {escaped(str(paths.state_dir))} yet")


def _read(paths: Paths, look: Callable[[sqlite3.Connection], T], check_all: bool = False) -> T:
    """Reads the store, or with a warning what a repair would make of it. Raises BadInput."""

    def checked(db: sqlite3.Connection) -> T:
        if check_all:
            checksums.check_all(db)
        return look(db)

    try:
        return database.read(paths.state_dir, checked)
    except StoreTrouble as trouble:
        message = _cause(paths, trouble)
        if not isinstance(trouble, Damaged):
            raise BadInput(message) from None
    try:
        with as_store_trouble(), repair.repaired(paths.state_dir) as (db, damage):
            is_empty = not (stored_games.highest_id(db) or stored_players.load(db))
            if is_empty and (damage.lost or damage.lost_after == 0):
                raise BadInput(f"{message}; no game in it can be read")
            warn(f"{message}; the box will repair it, and {repair.losses(damage)}")
            return look(db)
    except StoreTrouble:
        raise BadInput(message) from None


def _cause(paths: Paths, trouble: StoreTrouble) -> str:
    return escaped(f"{paths.state_dir / STORE} {trouble.verdict}: {trouble}")


def edit(
    paths: Paths,
    change: Callable[[sqlite3.Connection], None],
    in_file: Collection[str] | None = None,
) -> None:
    """Calls `change` in one transaction, and brings the second copy up to date. Raises BadInput.

    `in_file` has the names in the settings file, for a change of a player's name.
    """
    try:
        database.read(paths.state_dir, checksums.check_all)
        with as_store_trouble(), closing(_open(paths)) as db, database.transaction(db):
            change(db)
    except StoreTrouble as trouble:
        advice = "; start the box, which repairs it" if isinstance(trouble, Damaged) else ""
        raise BadInput(_cause(paths, trouble) + advice) from None
    try:
        with as_store_trouble():
            _update_copy(paths, in_file)
    except StoreTrouble as trouble:  # the change is made by now
        warn(f"the box will finish this when it next starts: {_cause(paths, trouble)}")


def _open(paths: Paths) -> sqlite3.Connection:
    """Takes the folder only to make or upgrade the store, which a box may be doing just now."""
    folder, give_up_at = paths.state_dir, time.monotonic() + WAIT_FOR_A_BOX
    while not database.is_current(folder):
        try:
            with FolderLock(folder):
                return database.open_to_write(folder)
        except Taken:
            if time.monotonic() > give_up_at:
                raise StoreTrouble("a box of another version is using it; restart that") from None
            time.sleep(0.1)
    return database.open_to_write(folder)


def _update_copy(paths: Paths, in_file: Collection[str] | None) -> None:
    """A box that is running does that itself, once it hears the doorbell."""
    folder, give_up_at = paths.state_dir, time.monotonic() + WAIT_FOR_A_BOX
    with suppress(Taken), FolderLock(folder):
        if in_file is not None:
            with closing(database.open_to_write(folder)) as db, database.transaction(db):
                stored_players.drop_former_names(db, in_file)
        second_copy.update(folder)
        return
    doorbell.ring(folder)
    while database.read(folder, lambda db: notes.read(db, notes.NEEDS_WIPING)):
        if time.monotonic() > give_up_at:
            raise StoreTrouble("the box that is using it has not wiped the name yet")
        time.sleep(0.05)
