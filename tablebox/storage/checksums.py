"""Notices damage, which SQLite by itself does only when it breaks the structure of a page.

The store is divided into parts, and each has a checksum over all of its rows. Each game is a part,
known by its id. How a checksum is worked out belongs to the store's format.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from tablebox.storage.trouble import Damaged

SHARED = 0  # the part with all the rows that belong to no game
_SCHEMA = -1

SHARED_TABLES = ("players", "former_names", "settings", "notes", "forgotten")
# Each with the column that holds the game's id.
GAME_TABLES = {"games": "id", **dict.fromkeys(("entries", "lineups", "results", "bests"), "game")}

# Most of a store is presses, so SQLite joins those. It is quicker, and other threads run meanwhile.
_PRESSES = """SELECT group_concat(quote(number) || ' ' || quote(at_ms) || quote(what), '')
    FROM (SELECT * FROM entries WHERE game = :part ORDER BY number)"""
_ROWS_OF_A_GAME = tuple(
    _PRESSES if table == "entries" else f"SELECT * FROM {table} WHERE {column} = :part"
    for table, column in GAME_TABLES.items()
)
_ROWS = {
    SHARED: tuple(f"SELECT * FROM {table}" for table in SHARED_TABLES),
    _SCHEMA: ("SELECT type, name, tbl_name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'",),
}


def _computed(db: sqlite3.Connection, part: int) -> int:
    """It is 0 for a part that has no rows."""
    total = 0
    for query in _ROWS.get(part, _ROWS_OF_A_GAME):
        rows = (ascii(row) for row in db.execute(query, {"part": part}) if row != (None,))
        total = zlib.crc32("".join(sorted(rows)).encode(), total)
    return total


def stored(db: sqlite3.Connection, part: int) -> object:
    """The checksum that was saved with a part, or None."""
    row = db.execute("SELECT checksum FROM checksums WHERE part = ?", (part,)).fetchone()
    return row[0] if row else None


def check(db: sqlite3.Connection, part: int) -> None:
    """Raises Damaged unless the part is as it was saved."""
    if _computed(db, part) != (stored(db, part) or 0):
        what = f"game {part}" if part > SHARED else "what its games share"
        raise Damaged(f"{what} is not as it was saved")


def check_shared(db: sqlite3.Connection) -> None:
    check(db, _SCHEMA)
    check(db, SHARED)


def check_pages(db: sqlite3.Connection) -> None:
    """On some damaged pages SQLite raises nothing, and merely fails to find rows that are there."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("a page of it is garbled")


def check_all(db: sqlite3.Connection) -> None:
    check_pages(db)
    for part in _parts(db):
        check(db, part)


def _parts(db: sqlite3.Connection) -> list[int]:
    query = "SELECT id FROM games UNION SELECT part FROM checksums"
    return list(dict.fromkeys((_SCHEMA, SHARED, *(part for (part,) in db.execute(query)))))


@contextmanager
def changing(db: sqlite3.Connection, part: int) -> Iterator[None]:
    """Surrounds every change. It checks first, or the new checksum would vouch for old damage."""
    check(db, part)
    yield
    update(db, part)


def update(db: sqlite3.Connection, part: int) -> None:
    if (checksum := _computed(db, part)) != stored(db, part):
        db.execute("REPLACE INTO checksums (part, checksum) VALUES (?, ?)", (part, checksum))


def update_all(db: sqlite3.Connection) -> None:
    """An earlier release may have left rows of a game without its own, and those count too."""
    query = "SELECT game FROM entries UNION SELECT game FROM lineups"
    for part in {*_parts(db), *(game for (game,) in db.execute(query) if type(game) is int)}:
        update(db, part)
