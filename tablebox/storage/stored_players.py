"""Reads and changes the stored players. Games refer to them by id.

A game may also have labels: the names that the settings file gave its seats. A label that is a
player's name is turned into that player's place in the game, so that it follows a change of name.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tablebox.presses import SEATS, Seat
from tablebox.rules.players import (
    LARGEST_ID,
    MOST_EXTRA_SECONDS,
    Player,
    PlayerAdded,
    PlayerChange,
    PlayerChanged,
    PlayerRemoved,
    Players,
    name_key,
)
from tablebox.scene.animals import Animal
from tablebox.scene.text import printable
from tablebox.storage import notes

_COLUMNS = "id, name, picture, extra_seconds, is_away"
# SQL about the label `:name` of the seat `:seat`. On garbled JSON, SQLite's functions would raise.
_LABEL = "'$.' || :seat"
_HAS_LABEL = f"iif(json_valid(names), json_extract(names, {_LABEL}), NULL) = :name"
_HAS_SEAT = "iif(json_valid(standing), json_type(standing, '$.scores.' || :seat), NULL) NOT NULL"
_WITHOUT_LABEL = f"json_remove(names, {_LABEL})"
_PICTURES = {each.value: each for each in Animal}


def load(db: sqlite3.Connection) -> Players:
    last_turn = "FROM lineups WHERE player = id AND last_turn > 0 ORDER BY game DESC LIMIT 1"
    query = f"SELECT {_COLUMNS}, (SELECT game {last_turn}), (SELECT last_turn {last_turn})"
    by_id = {}
    for *row, game, turn in db.execute(f"{query} FROM players"):
        if player := _player(*row):
            is_sound = type(game) is type(turn) is int
            by_id[player.id] = replace(player, last_explained=(game, turn)) if is_sound else player
    return Players(by_id, _unused_id(db))


def _player(
    number: int, name: object, picture: object, extra: object, away: object
) -> Player | None:
    """None for a removed player, or one whose name is garbled. Other faults get the default."""
    if not (isinstance(name, str) and (name := printable(name)) and 0 < number <= LARGEST_ID):
        return None
    seconds = extra if type(extra) is int and 0 <= extra <= MOST_EXTRA_SECONDS else 0
    return Player(number, name, _PICTURES.get(str(picture), Animal.FOX), seconds, away == 1)


def _unused_id(db: sqlite3.Connection) -> int:
    """It passes over the ids of players whose own row has been lost."""
    highest = "SELECT coalesce(max({0}), 0) FROM {1} WHERE {0} BETWEEN 1 AND {2}"
    queries = (
        highest.format(*each, LARGEST_ID) for each in (("id", "players"), ("player", "lineups"))
    )
    return 1 + max(int(db.execute(query).fetchone()[0]) for query in queries)


def teams_in_game(db: sqlite3.Connection, game_id: int) -> frozenset[Seat]:
    """The seats that had several players, counting any who have since been removed."""
    query = "SELECT seat FROM lineups WHERE game = ? GROUP BY seat HAVING count(*) > 1"
    return frozenset(seat for (seat,) in db.execute(query, (game_id,)))


def in_game(db: sqlite3.Connection, game_id: int) -> dict[Seat, tuple[Player, ...]]:
    query = f"SELECT seat, {_COLUMNS} FROM lineups JOIN players ON id = player WHERE game = ?"
    seated: dict[Seat, tuple[Player, ...]] = {}
    for seat, *row in db.execute(f"{query} ORDER BY seat, id", (game_id,)):
        if seat in SEATS and (player := _player(*row)):
            seated[seat] = (*seated.get(seat, ()), player)
    return seated


def apply(db: sqlite3.Connection, changes: Sequence[PlayerChange]) -> None:
    """Makes each change, unless another writer has got there first. It is safe to repeat."""
    players = load(db)
    names_before = {each.name for each in players}
    for change in changes:
        match change:
            case PlayerAdded(player) if not players.named(player.name):
                change = PlayerAdded(replace(player, id=max(player.id, players.next_id)))
                _insert(db, change.player)
            case PlayerChanged(number, "name", str(name)) if players.why_not(name, number):
                continue
            case PlayerChanged(number, column, value) if player_before := players.get(number):
                stored = value.value if isinstance(value, Animal) else value
                db.execute(f"UPDATE players SET {column} = ? WHERE id = ?", (stored, number))
                if column == "name":
                    _rename_labels(db, player_before.name, str(value))
            case PlayerRemoved(number) if removed := players.get(number):
                _remove(db, removed)
            case _:
                continue
        players = players.after(change)
    if any(each.name not in names_before for each in players):
        _claim_labels(db)


def _insert(db: sqlite3.Connection, player: Player) -> None:
    row = (player.id, player.name, player.picture.value, player.extra_seconds, player.is_away)
    db.execute(f"INSERT INTO players ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", row)


def _remove(db: sqlite3.Connection, player: Player) -> None:
    """Leaves only the id, so that it is not used again. `wipe` must follow the commit."""
    _rename_labels(db, player.name, None)
    db.execute("REPLACE INTO players VALUES (?, '', '', 0, 0)", (player.id,))
    for source, values in _stored_settings(db):
        kept = json.dumps(_without_name(values, player.name))
        db.execute("UPDATE settings SET keys = ? WHERE source = ?", (kept, source))
    db.execute("DELETE FROM settings WHERE source LIKE 'garbled %'")
    notes.write(db, notes.NEEDS_WIPING, True)


def _without_name(values: dict[str, object], name: str) -> dict[str, object]:
    """The values of a settings file, less a name wherever a seat has it."""
    kept: dict[str, object] = {}
    for key, value in values.items():
        if key.startswith("seats.") and isinstance(value, list):
            kept[key] = [each for each in value if name_key(str(each)) != name_key(name)]
        elif not key.startswith("seats.") or name_key(str(value)) != name_key(name):
            kept[key] = value
    return kept


def wipe(db: sqlite3.Connection) -> bool:
    """Clears a removed name out of the file's spare bytes and the WAL. Returns whether it is done.

    `secure_delete` is not enough: SQLite leaves copies behind when it moves rows between pages.
    """
    if not notes.read(db, notes.NEEDS_WIPING):
        return True
    db.execute("VACUUM")
    is_blocked_by_a_reader = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    if not is_blocked_by_a_reader:
        db.execute("DELETE FROM notes WHERE name = ?", (notes.NEEDS_WIPING,))
    return not is_blocked_by_a_reader


def relabel(db: sqlite3.Connection, game_id: int, changes: Mapping[Seat, str]) -> None:
    """Changes some of a game's labels. An empty one is taken off."""
    (stored,) = db.execute("SELECT names FROM games WHERE id = ?", (game_id,)).fetchone()
    labels = {seat: name for seat, name in {**_labels(stored), **changes}.items() if name}
    db.execute("UPDATE games SET names = ? WHERE id = ?", (json.dumps(labels), game_id))
    _claim_labels(db, game_id)


def _claim_labels(db: sqlite3.Connection, game_id: int | None = None) -> None:
    """Turns each label that is a player's name into that player, in one game or in all.

    A game also has the labels of seats that nobody took, and those stay as they are.
    """
    games = "names != '{}'" + (f" AND id = {game_id}" if game_id else "")
    found = set(_all_labels(db, games))
    players = load(db) if found else Players()
    for seat, name in found:
        if player := players.named(name):
            played = f"{games} AND {_HAS_LABEL} AND {_HAS_SEAT}"
            values = {"player": player.id, "seat": seat, "name": name}
            part = "INSERT OR IGNORE INTO lineups SELECT id, :player, :seat, 0 FROM games"
            db.execute(f"{part} WHERE {played}", values)
            db.execute(f"UPDATE games SET names = {_WITHOUT_LABEL} WHERE {played}", values)


def _rename_labels(db: sqlite3.Connection, old: str, new: str | None) -> None:
    names = f"json_set(names, {_LABEL}, :new)" if new else _WITHOUT_LABEL
    for seat, name in set(_all_labels(db)):
        if name_key(name) == name_key(old):
            values = {"seat": seat, "name": name, "new": new}
            db.execute(f"UPDATE games SET names = {names} WHERE {_HAS_LABEL}", values)


def _all_labels(db: sqlite3.Connection, games: str = "true") -> Iterator[tuple[Seat, str]]:
    """The labels of the games that meet a condition, those of the latest games first."""
    query = f"SELECT names FROM games WHERE {games} GROUP BY names ORDER BY max(id) DESC"
    for (stored,) in db.execute(query).fetchall():
        yield from _labels(stored).items()


def _labels(stored: str) -> dict[Seat, str]:
    """Empty if they are garbled."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        labels = {int(seat): name for seat, name in json.loads(stored).items()}
        if all(seat in SEATS and isinstance(name, str) for seat, name in labels.items()):
            return labels
    return {}


def _stored_settings(db: sqlite3.Connection) -> Iterator[tuple[str, dict[str, object]]]:
    for source, keys in db.execute("SELECT source, keys FROM settings").fetchall():
        with suppress(ValueError, TypeError, RecursionError):
            if isinstance(values := json.loads(keys), dict):
                yield source, values
