"""Keeps a second, checked copy of the store. Only whoever holds the state folder may do so."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread

from tablebox.errors import log_bug
from tablebox.storage import checksums, database, notes, progress
from tablebox.storage.state_folder import COPY, SET_ASIDE, STORE
from tablebox.storage.trouble import StoreTrouble, as_store_trouble

# Before the first copy and after each, so that it neither slows the start nor wears the card.
REST_SECONDS = 5.0


def update(folder: Path) -> None:
    """Checks the store and its copy, and copies it again if they differ. Raises StoreTrouble.

    It also finishes the removal of a name.
    """
    with as_store_trouble(), closing(database.connect_to_write(folder / STORE)) as db:
        if removal := notes.read(db, notes.NEEDS_WIPING):
            _wipe(db, folder, removal)
        else:
            _empty_wal(db, folder, wait_ms=100)  # so that its loss can cost only the game in play
        if _copy_is_current(db, folder):
            checksums.check_all(db)
        else:
            database.write_file(db, folder / COPY)


def _copy_is_current(db: sqlite3.Connection, folder: Path) -> bool:
    """If so, `db` is left in a transaction, in which it stays as it was compared."""
    query = "SELECT * FROM checksums ORDER BY part"
    db.execute("BEGIN")
    current = db.execute(query).fetchall()
    with suppress(StoreTrouble), as_store_trouble(), database.snapshot(folder / COPY) as copy:
        if copy.execute(query).fetchall() == current:
            checksums.check_all(copy)
            return True
    return False


def _wipe(db: sqlite3.Connection, folder: Path, removal: object) -> None:
    """Clears a removed name out of every file.

    `secure_delete` is not enough: SQLite leaves copies behind when it moves rows between pages.
    """
    db.execute("VACUUM")
    if not _empty_wal(db, folder, wait_ms=round(1000 * database.LONGEST_STALL)):
        raise StoreTrouble("another program is reading it")
    database.write_file(db, folder / COPY)
    for damaged in folder.glob(f"{SET_ASIDE}*"):
        damaged.unlink()
    with database.transaction(db):
        if notes.read(db, notes.NEEDS_WIPING) == removal:  # or else another name has gone since
            notes.write(db, notes.NEEDS_WIPING, None)


def _empty_wal(db: sqlite3.Connection, folder: Path, wait_ms: int) -> bool:
    """Moves the newest writes into the main file. Writers are held up while it waits."""
    db.execute(f"PRAGMA busy_timeout = {wait_ms}")
    is_blocked = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    if not is_blocked:
        progress.remove(folder / STORE)
    return not is_blocked


class Copier:
    """Updates the copy on a thread of its own, so that no press waits to be saved meanwhile."""

    def __init__(
        self, folder: Path, files_in_use: Lock, on_trouble: Callable[[StoreTrouble], None]
    ) -> None:
        self._folder, self._files_in_use, self._on_trouble = folder, files_in_use, on_trouble
        self._is_wanted = False
        self._wake, self._closing = Event(), Event()
        # A daemon, so that a card that never answers cannot keep the process alive.
        self._thread = Thread(target=self._work, name="copier", daemon=True)
        self._thread.start()

    def request(self) -> None:
        self._is_wanted = True
        self._wake.set()

    def copy_now(self) -> None:
        with self._files_in_use:
            try:
                update(self._folder)
            except StoreTrouble as trouble:
                self._on_trouble(trouble)
            except Exception as error:
                log_bug(error)

    def close(self) -> None:
        """Waits for the last copy that was requested."""
        self._closing.set()
        self._wake.set()
        self._thread.join()

    def _work(self) -> None:
        while self._is_wanted or not self._closing.is_set():
            self._closing.wait(REST_SECONDS)
            if not self._closing.is_set():
                self._wake.wait()
            self._wake.clear()
            if self._is_wanted:
                self._is_wanted = False
                self.copy_now()
