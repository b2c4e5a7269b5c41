"""What can go wrong with the store."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNS_OF_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # such as a table that has gone
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)


class StoreTrouble(Exception):
    """The store cannot be read or written. The message is the cause."""

    verdict = "cannot be used"


class NoRoom(StoreTrouble):
    """The disk is full or failing. SQLite cannot always tell which."""


class Damaged(StoreTrouble):
    verdict = "is damaged"


class TooNew(StoreTrouble):
    verdict = "is from a newer tablebox"


class Taken(StoreTrouble):
    """Another tablebox holds the state folder."""


@contextmanager
def as_store_trouble() -> Iterator[None]:
    """Turns whatever the disk and SQLite can raise into StoreTrouble."""
    try:
        yield
    except OSError as error:
        raise StoreTrouble(error.strerror or str(error)) from error
    except sqlite3.DatabaseError as error:
        # The errors that Python raises by itself have no code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL):
            raise NoRoom("the disk is full or failing") from error
        raise (Damaged if code in _SIGNS_OF_DAMAGE else StoreTrouble)(str(error)) from error
    except (UnicodeDecodeError, MemoryError) as error:  # a garbled name, or a garbled length
        raise Damaged("its tables cannot be read") from error
