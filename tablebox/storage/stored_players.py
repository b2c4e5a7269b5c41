"""Reads and changes the stored players. Games refer to them by id."""

import sqlite3
from collections.abc import Iterable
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
    fingerprint,
)
from tablebox.scene.animals import Animal
from tablebox.scene.text import printable
from tablebox.storage import checksums, choices, notes, results
from tablebox.storage.checksums import SHARED

_COLUMNS = "id, name, picture, extra_seconds, is_away"
_PICTURES = {each.value: each for each in Animal}


def load(db: sqlite3.Connection) -> Players:
    last_turn = "FROM lineups WHERE player = id AND last_turn > 0 ORDER BY game DESC LIMIT 1"
    query = f"SELECT {_COLUMNS}, (SELECT game {last_turn}), (SELECT last_turn {last_turn})"
    by_id = {}
    for *row, game, turn in db.execute(f"{query} FROM players"):
        if player := _player(*row):
            is_sound = type(game) is type(turn) is int
            by_id[player.id] = replace(player, last_explained=(game, turn)) if is_sound else player
    former_names = dict(db.execute("SELECT fingerprint, player FROM former_names"))
    return Players(by_id, _unused_id(db), former_names=former_names)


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


def in_game(
    db: sqlite3.Connection, game_id: int
) -> tuple[dict[Seat, tuple[Player, ...]], frozenset[Seat]]:
    """The players on each seat, and the seats that had several, counting those since removed."""
    query = f"SELECT seat, {_COLUMNS} FROM lineups JOIN players ON id = player WHERE game = ?"
    rows = db.execute(f"{query} ORDER BY seat, id", (game_id,)).fetchall()
    seated: dict[Seat, tuple[Player, ...]] = {}
    for seat, *row in rows:
        if seat in SEATS and (player := _player(*row)):
            seated[seat] = (*seated.get(seat, ()), player)
    seats = [seat for seat, *_ in rows]
    return seated, frozenset(seat for seat in seats if seats.count(seat) > 1)


def apply(db: sqlite3.Connection, changes: Iterable[PlayerChange]) -> None:
    """Makes each change, unless another writer has got there first. It is safe to repeat."""
    players, has_new_names = load(db), False
    for change in changes:
        match change:
            case PlayerAdded(player) if not players.named(player.name):
                change = PlayerAdded(replace(player, id=max(player.id, players.next_id)))
                has_new_names = True
            case PlayerChanged(number, "name", str(name)) if players.why_not(name, number):
                continue
            case PlayerChanged(number) | PlayerRemoved(number) if players.get(number):
                pass
            case _:
                continue
        players = players.after(change)
        _write(db, change.player.id if isinstance(change, PlayerAdded) else change.id, players)
        if isinstance(change, PlayerRemoved) or getattr(change, "field", "") == "name":
            _update_names(db, players)
        if isinstance(change, PlayerRemoved):
            notes.write(db, notes.NEEDS_WIPING, change.id)
    if has_new_names:
        _update_names(db, players)


def _write(db: sqlite3.Connection, number: int, players: Players) -> None:
    """Of a removed player it leaves the id, so that it is not used again."""
    player = players.get(number)
    row = player and (player.name, player.picture.value, player.extra_seconds, player.is_away)
    with checksums.changing(db, SHARED):
        query = f"REPLACE INTO players ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)"
        db.execute(query, (number, *(row or ("", "", 0, 0))))
        db.execute("DELETE FROM former_names")
        db.executemany("INSERT INTO former_names VALUES (?, ?)", players.former_names.items())


def _update_names(db: sqlite3.Connection, players: Players) -> None:
    """Brings the saved settings and every game's labels into line with the players' names."""
    choices.save(db, choices.load(db), players)
    for game_id, names in db.execute("SELECT id, names FROM games WHERE names != '{}'").fetchall():
        labels = results.labels_in(names)
        is_stale = any(players.name_now(name) != name for name in labels.values())
        claimed = {seat for seat, name in labels.items() if players.named(name)}
        if is_stale or (claimed and claimed & results.seated(db, game_id).keys()):
            with checksums.changing(db, game_id):
                results.relabel(db, game_id, {}, players)
                results.write(db, game_id, results.bests(db, game_id))


def drop_former_names(db: sqlite3.Connection, in_file: Iterable[str]) -> None:
    """Forgets the former names that the settings file no longer has."""
    kept = ", ".join(str(fingerprint(name)) for name in in_file)
    with checksums.changing(db, SHARED):
        db.execute(f"DELETE FROM former_names WHERE fingerprint NOT IN ({kept})")
