"""Opens the store's file to read or to write, and makes or upgrades it."""

import os
import sqlite3
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tablebox.storage import checksums, progress, schema, state_folder
from tablebox.storage.state_folder import COPY, DRAFT, STORE, beside
from tablebox.storage.trouble import Damaged, StoreTrouble, TooNew, as_store_trouble

LONGEST_STALL = 15.0  # seconds to wait for another writer before that counts as not saving

_MOST_FORMATS = 1000  # a higher number is damage, and no newer tablebox's
_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_WAL_HEADER = 32  # bytes
_WRITE_VERSION = 18  # where a byte above 2 makes SQLite take the file for read-only

T = TypeVar("T")


def read(folder: Path, look: Callable[[sqlite3.Connection], T]) -> T:
    """Calls `look` on a snapshot of the store in today's format. Raises StoreTrouble.

    A store that was never made reads as empty. Nothing in the folder is made or changed, whether
    or not a box is writing there.
    """
    path = folder / STORE
    for tries_left in reversed(range(5)):
        before = _stamps(path)
        try:
            with as_store_trouble(), ExitStack() as stack:
                is_new = not (path.exists() or (folder / COPY).exists() or _has_wal(path))
                seen = look(stack.enter_context(in_memory() if is_new else snapshot(path)))
        except StoreTrouble:
            # A box that is running may change the files while they are read.
            if _stamps(path) == before or not tries_left:
                raise
        else:
            if _stamps(path)[0] == before[0]:
                break
    return seen


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """A file's contents in today's format. Of its checksums, those of the games are not checked."""
    saved = progress.read(path)
    with connect_unseen(path) as db:
        version = checked_format(db)
        if wal_is_lost(path):
            raise Damaged("its newest writes cannot be read")
        if version == schema.current():
            checksums.check_shared(db)
            if saved.is_missing_from(db):
                raise Damaged("its newest writes are missing")
            yield db
        else:
            checksums.check_pages(db)
            with closing(_connect(":memory:")) as upgraded:
                db.backup(upgraded)
                upgrade(upgraded)
                yield upgraded


def checked_format(db: sqlite3.Connection) -> int:
    version = schema.format_of(db)
    mark = db.execute("PRAGMA application_id").fetchone()[0]
    if mark != schema.MARK or not 0 < version < _MOST_FORMATS:
        raise Damaged("it is not a tablebox store")
    if version > schema.current():
        raise TooNew(f"upgrade to one that knows format {version}")
    return version


def is_current(folder: Path) -> bool:
    """Whether there is a store, and it needs no upgrade."""
    with suppress(StoreTrouble), as_store_trouble(), connect_unseen(folder / STORE) as db:
        return schema.format_of(db) == schema.current()
    return False


@contextmanager
def connect_unseen(path: Path) -> Iterator[sqlite3.Connection]:
    """Connects without making or rewriting a -wal or -shm file, as a plain reader would."""
    if not path.is_file() or path.stat().st_size == 0:
        raise Damaged("it is empty" if path.is_file() else "it is missing")
    if not _has_wal(path) or wal_is_lost(path):
        # On such a WAL, a reader that may not write the -shm file retries for 10 s and fails.
        options, locking = "immutable=1", "NORMAL"
    elif beside(path, "-shm").exists():
        options, locking = "mode=ro&readonly_shm=1", "NORMAL"
    else:
        # Somebody copied the store without its -shm file. This way SQLite keeps that in memory.
        options, locking = f"mode=ro&vfs={_WITHOUT_LOCKS}", "EXCLUSIVE"
    with closing(_connect_to_file(path, options)) as db:
        db.execute(f"PRAGMA locking_mode = {locking}")
        db.execute("BEGIN")
        yield db


@contextmanager
def in_memory(version: int | None = None) -> Iterator[sqlite3.Connection]:
    """An empty store, in today's format or in an earlier one."""
    with closing(_connect(":memory:")) as db:
        if version is None:
            upgrade(db)
        else:
            schema.take_steps(db, version)
        yield db


def upgrade(db: sqlite3.Connection) -> None:
    """Brings a store to today's format, in one transaction so that a power cut is harmless."""
    with transaction(db):
        schema.take_steps(db, schema.current())
        checksums.update_all(db)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def open_to_write(folder: Path) -> sqlite3.Connection:
    """Opens the store, making or upgrading it if need be. For those, hold the folder."""
    path = folder / STORE
    if state_folder.identity(path) is None:
        read(folder, schema.format_of)  # raises Damaged if there has been one
        state_folder.remove(path)
        with in_memory() as empty:
            write_file(empty, path)
    with connect_unseen(path) as unseen:  # a writer must not touch a store that is too new
        is_old = checked_format(unseen) < schema.current()
        if wal_is_lost(path):
            raise Damaged("its newest writes cannot be read")
        if is_old:
            checksums.check_pages(unseen)
    db = connect_to_write(path)
    try:
        if is_old:
            upgrade(db)
        # SQLite opens a read-only file without complaint. This finds out, and writes nothing.
        db.execute("DELETE FROM settings WHERE 0")
    except BaseException:
        db.close()
        with path.open("rb") as file:
            if file.read(_WRITE_VERSION + 1)[-1] > 2:
                raise Damaged("its header is garbled") from None
        raise
    return db


def connect_to_write(path: Path) -> sqlite3.Connection:
    db = _connect_to_file(path, "mode=rw")
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        # A short WAL is quick to recover at the start, and takes little with it if it is lost.
        db.execute("PRAGMA wal_autocheckpoint = 200")
    except BaseException:
        db.close()
        raise
    return db


def write_file(db: sqlite3.Connection, path: Path) -> None:
    """Writes an open store to a file of its own. Raises Damaged if that fails its checksums.

    The file is made and checked under another name, so a power cut leaves the old one or the new.
    """
    draft = path.with_name(DRAFT)
    state_folder.remove(draft)
    try:
        draft.touch(0o600, exist_ok=False)
        with closing(_connect_to_file(draft, "mode=rw")) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = WAL")
        check_file(draft)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        state_folder.remove(draft)
    state_folder.sync(path.parent)


def check_file(path: Path) -> None:
    """Raises Damaged or TooNew unless all of a store's file is as it was saved."""
    with as_store_trouble(), snapshot(path) as db:
        checksums.check_all(db)


def _connect_to_file(path: Path, options: str) -> sqlite3.Connection:
    return _connect(f"{path.absolute().as_uri()}?{options}")


def _connect(address: str) -> sqlite3.Connection:
    db = sqlite3.connect(address, timeout=LONGEST_STALL, isolation_level=None, uri=True)
    # Otherwise one byte that is not UTF-8 would fail a query over every game.
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def _wal_start(path: Path) -> bytes:
    try:
        with beside(path, "-wal").open("rb") as file:
            return file.read(_WAL_HEADER + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""


def _has_wal(path: Path) -> bool:
    return len(_wal_start(path)) > _WAL_HEADER


def wal_is_lost(path: Path) -> bool:
    """Whether the WAL's header fails its own checksum. SQLite would silently write over it."""
    if len(start := _wal_start(path)) <= _WAL_HEADER:
        return False
    first = second = 0
    for even, odd in struct.iter_unpack(">2I" if start[3] & 1 else "<2I", start[:24]):
        first = (first + even + second) % 2**32
        second = (second + odd + first) % 2**32
    return not first or (first, second) != struct.unpack_from(">2I", start, 24)


def _stamps(path: Path) -> list[tuple[int, int, int] | None]:
    """The inode, size and date of each of the store's files, to tell whether they changed."""
    stamps: list[tuple[int, int, int] | None] = []
    for ending in state_folder.ENDINGS:
        try:
            status = beside(path, ending).stat()
            stamps.append((status.st_ino, status.st_size, status.st_mtime_ns))
        except OSError:
            stamps.append(None)
    return stamps
