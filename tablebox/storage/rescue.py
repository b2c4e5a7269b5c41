"""Copies what is left in a damaged store into a new one."""

import errno
import sqlite3
from pathlib import Path

from tablebox.storage import raw_file, schema
from tablebox.storage.schema import PAGE_SIZE

_GAME = (type(None), str, int, str, str, str, str, int, int, str)
# A page does not say which table it belongs to, so each row is known by whether it has a rowid and
# by the types of its values. A new table or column must keep these apart.
_TABLES: dict[tuple[bool, tuple[type, ...]], str] = {
    (True, _GAME): "games",  # written in format 1
    (True, (*_GAME, str)): "games",  # in format 2
    (True, (*_GAME, str, str)): "games",
    (True, (type(None), str, str, int, int)): "players",
    (False, (int, int, int, int)): "lineups",
    (False, (int, int, int, str)): "entries",
    (False, (int, str, int, int)): "feats",
    (False, (int, str, int, int, int)): "bests",
    (False, (int,)): "forgotten",
    (False, (str, str)): "settings",
    (True, (str, str)): "notes",
}


def copy_rows(damaged: Path, db: sqlite3.Connection) -> None:
    """Fills an empty store with every row that can be made out in the damaged file and its WAL."""
    log = damaged.with_name(f"{damaged.name}-wal")
    contents = (_what_can_be_read(path) for path in (damaged, log))
    columns = {
        table: [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
        for table in _TABLES.values()
    }
    with db:
        db.execute("BEGIN")
        for rowid, values in raw_file.rows(*contents):
            if table := _TABLES.get((rowid is not None, tuple(map(type, values)))):
                names, marks = ", ".join(columns[table][: len(values)]), ", ?" * (len(values) - 1)
                # SQLite keeps an `id` as the rowid, and leaves its column empty.
                row = (rowid, *values[1:]) if values[0] is None else values
                db.execute(f"INSERT OR IGNORE INTO {table} ({names}) VALUES (?{marks})", row)
        if not db.execute("SELECT 1 FROM players UNION ALL SELECT 1 FROM lineups").fetchone():
            schema.adopt_old_names(db)  # the file may be of a format that had no players


def _what_can_be_read(path: Path) -> bytes:
    """The file's bytes, with zeros for each page on a bad sector."""
    if not path.is_file():
        return b""
    pages = []
    with path.open("rb", buffering=0) as file:
        for at in range(0, path.stat().st_size, PAGE_SIZE):
            try:
                file.seek(at)
                pages.append(file.read(PAGE_SIZE))
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                pages.append(bytes(PAGE_SIZE))
    return b"".join(pages)
