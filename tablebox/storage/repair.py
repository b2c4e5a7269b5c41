"""Makes a sound store from a damaged one and its second copy.

Each game is taken from the file that has the most of it, among those where its checksum holds.
"""

import itertools
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tablebox.box.effects import StoreSetAside
from tablebox.config.toml_file import brief
from tablebox.storage import (
    checksums,
    database,
    notes,
    progress,
    schema,
    state_folder,
    stored_games,
)
from tablebox.storage.checksums import SHARED, SHARED_TABLES
from tablebox.storage.state_folder import COPY, ENDINGS, SET_ASIDE, STORE, beside
from tablebox.storage.trouble import Damaged, as_store_trouble


def repair(folder: Path) -> StoreSetAside:
    """Replaces the store, and keeps the damaged one under another name. Hold the folder."""
    with as_store_trouble(), repaired(folder) as (db, damage):
        aside = _unused_name(folder)
        if any(os.path.lexists(folder / f"{STORE}{ending}") for ending in ("", "-wal")):
            damage = replace(damage, path=str(aside))
        if earlier := notes.read_damage(db, folder):  # the family has yet to hear of that one
            damage = StoreSetAside(
                damage.path or earlier.path,
                tuple(sorted({*earlier.lost, *damage.lost})),
                damage.lost_after if earlier.lost_after is None else earlier.lost_after,
            )
        notes.write_damage(db, damage)
        # The copy comes first. After a power cut at any later step, the next start repairs from it.
        _set_aside_if_damaged(folder / COPY, beside(aside, "-copy"))
        database.write_file(db, folder / COPY)
        # The database goes before its WAL, without which it might pass for a healthy one.
        for ending in ENDINGS:
            with suppress(FileNotFoundError):
                (folder / f"{STORE}{ending}").rename(beside(aside, ending))
        state_folder.sync(folder)
        database.write_file(db, folder / STORE)
    return damage


def losses(damage: StoreSetAside) -> str:
    """What the damage has cost, for the log and the commands."""
    said = []
    if damage.lost:
        ids = brief(", ".join(map(str, damage.lost)))
        said.append(f"these games are missing or cut short: {ids}")
    if damage.lost_after:
        said.append(f"any game after number {damage.lost_after} is missing")
    elif damage.lost_after == 0:
        said.append("games may be missing")
    return "; ".join(said) or "no game is lost"


def _set_aside_if_damaged(path: Path, aside: Path) -> None:
    try:
        database.check_file(path)
    except Damaged:
        with suppress(FileNotFoundError):
            path.rename(aside)


def _unused_name(folder: Path) -> Path:
    names = (folder / f"{SET_ASIDE}{number}" for number in itertools.count(1))
    endings = (*ENDINGS, "-copy")
    return next(x for x in names if not any(os.path.lexists(beside(x, end)) for end in endings))


@contextmanager
def repaired(folder: Path) -> Iterator[tuple[sqlite3.Connection, StoreSetAside]]:
    """A sound store in memory, and what it lacks. Nothing in the folder is changed."""
    with ExitStack() as stack:
        db, saved = stack.enter_context(database.in_memory()), progress.read(folder / STORE)
        store, copy = (_open_what_is_left(folder / name, stack) for name in (STORE, COPY))
        sources = [each for each in (store, copy) if each]
        if not any(_take(source, db, SHARED) for source in sources) and sources:
            _copy_rows(sources[0], db, SHARED)  # doubtful players are better than none
        checksums.update(db, SHARED)

        lost, last_copied = [], _last_played(copy)
        for game_id, mentions in sorted(sum(map(_game_ids, sources), Counter[int]()).items()):
            if stored_games.is_forgotten(db, game_id):
                pass
            elif source := _take_longest(sources, db, game_id):
                was_in_play = game_id == last_copied and stored_games.is_open(db, game_id)
                if source is copy and was_in_play and not _is_as_far(store, source, game_id):
                    lost.append(game_id)
            elif mentions > 1:
                lost.append(game_id)
            else:
                continue  # a garbled id, of a game that never was
            checksums.update(db, game_id)  # also of one that is gone, to keep its id taken

        highest, is_sure = stored_games.highest_id(db), _lists_every_game(folder / STORE, store)
        if saved.is_missing_from(db):
            if saved.game_id > highest:
                is_sure = False
            else:
                lost = sorted({*lost, saved.game_id})
        lost_after = None if is_sure else highest
        yield db, StoreSetAside("", tuple(lost), lost_after)


def _open_what_is_left(path: Path, stack: ExitStack) -> sqlite3.Connection | None:
    """Connects to a file that may be damaged. One in an earlier format is upgraded in memory."""
    with _if_readable():
        db = stack.enter_context(database.connect_unseen(path))
        db.execute("PRAGMA writable_schema = ON")  # makes SQLite put up with a file cut short
        db.execute("SELECT 1 FROM sqlite_master")
        with suppress(Damaged):
            database.checked_format(db)  # raises TooNew
        if not 0 < (version := schema.format_of(db)) < schema.current():
            return db
        old = stack.enter_context(database.in_memory(version))
        for part in (SHARED, *_game_ids(db)):
            _copy_rows(db, old, part)
        database.upgrade(old)
        return old
    return None


def _take_longest(
    sources: list[sqlite3.Connection], db: sqlite3.Connection, game_id: int
) -> sqlite3.Connection | None:
    """Returns the source that it took the game from. Without its WAL, a store may be behind."""
    longest_first = sorted(sources, key=lambda each: _length(each, game_id), reverse=True)
    return next((each for each in longest_first if _take(each, db, game_id)), None)


def _length(source: sqlite3.Connection | None, game_id: int) -> tuple[int, int]:
    """A game's entries and milliseconds. Both are -1 if they cannot be read."""
    query = "SELECT entries, until_ms FROM games WHERE id = ?"
    with _if_readable():
        match source and source.execute(query, (game_id,)).fetchone():
            case (int(entries), int(millis)):
                return entries, millis
    return -1, -1


def _take(source: sqlite3.Connection, db: sqlite3.Connection, part: int) -> bool:
    """Copies a part if it is as it was saved, and returns whether it was."""
    db.execute("BEGIN")
    _copy_rows(source, db, part)
    checksums.update(db, part)
    is_sound = checksums.stored(db, part) == _checksum(source, part)
    db.execute("COMMIT" if is_sound else "ROLLBACK")
    return is_sound


def _copy_rows(source: sqlite3.Connection, db: sqlite3.Connection, part: int) -> None:
    """Copies as much of a part as can be read."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'checksums'"
    for (table,) in db.execute(query).fetchall():
        if (table in SHARED_TABLES) != (part == SHARED):
            continue
        column = str(SHARED) if part == SHARED else checksums.GAME_TABLES.get(table, "game")
        with _if_readable():
            query = f"SELECT {column}, * FROM {table} WHERE {column} = ?"
            for owner, *row in source.execute(query, (part,)):
                if owner == part:  # on a damaged page, SQLite can find another game's rows
                    marks = ", ".join("?" * len(row))
                    db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)


def _game_ids(source: sqlite3.Connection) -> Counter[int]:
    """For each id, how many tables have it. They are read from both ends, up to any damage."""
    mentions = Counter[int]()
    for table, column in {**checksums.GAME_TABLES, "checksums": "part"}.items():
        ids: set[object] = set()
        for way in ("ASC", "DESC"):
            with _if_readable():
                rows = source.execute(f"SELECT DISTINCT {column} FROM {table} ORDER BY 1 {way}")
                ids.update(each for (each,) in rows)
        mentions.update(x for x in ids if type(x) is int and 0 < x <= stored_games.LARGEST_ID)
    return mentions


def _lists_every_game(path: Path, store: sqlite3.Connection | None) -> bool:
    """Whether a game cannot have vanished from the damaged store without a trace."""
    with _if_readable(), database.connect_unseen(path) as on_disk:
        has_checksums = schema.format_of(on_disk) not in range(1, schema.FIRST_WITH_CHECKSUMS)
        if store and has_checksums and not database.wal_is_lost(path):
            return any(_can_be_listed(store, table) for table in ("games", "checksums"))
    return False


def _can_be_listed(source: sqlite3.Connection, table: str) -> bool:
    with _if_readable():
        return bool(source.execute(f"SELECT rowid FROM {table} NOT INDEXED").fetchall())
    return False


def _checksum(source: sqlite3.Connection | None, part: int) -> object:
    with _if_readable():
        return source and checksums.stored(source, part)
    return None


def _is_as_far(store: sqlite3.Connection | None, copy: sqlite3.Connection, game_id: int) -> bool:
    """Whether anything in the damaged store shows that the game went no further than its copy."""
    is_as_long = _length(store, game_id) == _length(copy, game_id)
    return is_as_long or _checksum(store, game_id) == _checksum(copy, game_id)


def _last_played(source: sqlite3.Connection | None) -> int:
    with _if_readable():
        return ([0, *stored_games.last_ids(source)] if source else [0])[-1]
    return 0


@contextmanager
def _if_readable() -> Iterator[None]:
    """Gives up on the block at the first sign of damage. Other trouble may pass, and is raised."""
    with suppress(Damaged), as_store_trouble():
        yield
