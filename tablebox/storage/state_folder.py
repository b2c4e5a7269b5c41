"""The state folder: its files, who may read them, and the lock that keeps a second box out."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from tablebox.storage.trouble import Taken

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

STORE = "games.db"
COPY = "games.db.copy"
DRAFT = "games.db.new"  # a store or a copy while it is being made
SET_ASIDE = "games.db.damaged-"  # and a number

PROGRESS = "-progress"
# What is added to a database's name, for each of the files that it may have.
ENDINGS = ("", "-wal", "-shm", "-journal", PROGRESS)
_RETRY_SECONDS = 0.05


class FolderLock:
    """A lock on a folder. The kernel frees it however the process ends, so it is never stale."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._handle: int | None = None

    def __enter__(self) -> None:
        self.hold()

    def __exit__(self, *_: object) -> None:
        self.release()

    def hold(self, patience: float = 0) -> None:
        """Makes the folder if need be. Raises OSError, or Taken after that many seconds."""
        if self._holds():
            return
        self.release()
        if not self.path.is_dir():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            sync(self.path.parent)
        for _ in range(round(patience / _RETRY_SECONDS)):
            with suppress(Taken):
                self._handle = _lock(self.path)
                break
            time.sleep(_RETRY_SECONDS)
        else:
            self._handle = _lock(self.path)
        _make_private(self.path)

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None

    def _holds(self) -> bool:
        if self._handle is None or not self.path.is_dir():
            return False
        return sys.platform == "win32" or os.path.samestat(os.fstat(self._handle), self.path.stat())


def _lock(folder: Path) -> int:
    # Locking the folder itself needs no write, so it also holds on a full or read-only disk.
    if sys.platform == "win32":
        handle = os.open(folder / "box.lock", os.O_CREAT | os.O_RDWR)
    else:
        handle = os.open(folder, os.O_RDONLY)
    try:
        if sys.platform == "win32":
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        os.close(handle)
        raise Taken("another tablebox is using this folder") from None
    except OSError:
        pass  # some network folders have no such locks, and saving unguarded beats not saving
    return handle


def _make_private(folder: Path) -> None:
    """Closes the store's files to other users, and the folder too unless it holds other things."""
    with suppress(OSError):
        everything = list(folder.iterdir())
        own = [each for each in everything if each.name.startswith(STORE) and not each.is_symlink()]
        for path in (*own, folder) if own == everything else own:
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def remove(path: Path) -> None:
    """Deletes a database, with the files that are kept beside it."""
    for ending in ENDINGS:
        beside(path, ending).unlink(missing_ok=True)


def identity(path: Path) -> tuple[int, int] | None:
    """A value that changes when a file is removed or swapped for another."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


def sync(folder: Path) -> None:
    """Waits until the names in a folder are on the disk."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
