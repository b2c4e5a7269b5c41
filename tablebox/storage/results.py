"""Works out whom a game counts for, and writes that to the tables `results` and `bests`.

A seat counts for its players. If it has none, it counts for its label, which is the name that the
settings file gave it, or else for its colour. A label that is a player's name becomes that player's
place in the game, so that it follows a change of name.

Call what writes inside `checksums.changing`.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from tablebox.presses import SEATS, Seat
from tablebox.rules.players import Players

# As the tables hold it: a player's id, a label, or a seat's number made negative.
Who: TypeAlias = int | str

_GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class StoredBest(NamedTuple):
    name: str  # of the feat
    seat: Seat
    size: int
    player: int  # 0 if it was the whole seat's
    is_known: bool = True  # if not, it was this size at most


def labels_in(names: str) -> dict[Seat, str]:
    """Reads the column `games.names`. If an earlier release left it garbled, it is empty."""
    with suppress(*_GARBLED):
        labels = {int(seat): name for seat, name in json.loads(names).items()}
        if all(seat in SEATS and isinstance(name, str) for seat, name in labels.items()):
            return labels
    return {}


def _game(db: sqlite3.Connection, game_id: int) -> tuple[str, str, list[Seat], list[Seat]]:
    """Its kind, its column of labels, its seats and its winners."""
    query = "SELECT game, names, standing FROM games WHERE id = ?"
    with suppress(*_GARBLED):
        kind, names, standing = db.execute(query, (game_id,)).fetchone()
        facts = json.loads(standing)
        return kind, names, list(map(int, facts["scores"])), list(facts["winners"])
    return "", "{}", [], []


def seated(db: sqlite3.Connection, game_id: int) -> dict[Seat, list[Who]]:
    """Whom each seat of a game counts for."""
    _, names, seats, _ = _game(db, game_id)
    players = db.execute("SELECT seat, player FROM lineups WHERE game = ?", (game_id,)).fetchall()
    labels = labels_in(names)
    return {
        seat: [player for at, player in players if at == seat] or [labels.get(seat, -seat)]
        for seat in seats
    }


def bests(db: sqlite3.Connection, game_id: int) -> list[StoredBest]:
    """A game's bests, in the order that they were reached."""
    query = "SELECT name, seat, size, player, is_known FROM bests WHERE game = ? ORDER BY number"
    return list(dict.fromkeys(map(StoredBest._make, db.execute(query, (game_id,)))))


def write(db: sqlite3.Connection, game_id: int, reached: Iterable[StoredBest]) -> None:
    """Writes a game's results and bests anew."""
    kind, _, _, winners = _game(db, game_id)
    seats = seated(db, game_id)
    won = {who for seat in winners for who in seats.get(seat, ())}
    for table in ("results", "bests"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
    db.executemany(
        "INSERT OR IGNORE INTO results (who, kind, game, won) VALUES (?, ?, ?, ?)",
        ((who, kind, game_id, who in won) for each in seats.values() for who in each),
    )
    db.executemany(
        """INSERT INTO bests (game, number, who, name, seat, size, player, is_known)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            (game_id, number, who, *best)
            for number, best in enumerate(reached, start=1)
            for who in ([best.player] if best.player else seats.get(best.seat, ()))
        ),
    )


def relabel(
    db: sqlite3.Connection, game_id: int, changes: Mapping[Seat, str], players: Players
) -> None:
    """Changes some of a game's labels, and brings all of them up to date. `write` must follow.

    A game also has the labels of seats that nobody took, and those never become a player's place.
    """
    row = db.execute("SELECT names FROM games WHERE id = ?", (game_id,)).fetchone()
    seats, labels = _game(db, game_id)[2], {}
    for seat, label in {**labels_in(row[0]), **changes}.items():
        name = players.name_now(label)
        if seat in seats and (player := players.named(name)):
            place = (game_id, player.id, seat)
            db.execute("INSERT OR IGNORE INTO lineups VALUES (?, ?, ?, 0)", place)
        elif name:
            labels[seat] = name
    db.execute("UPDATE games SET names = ? WHERE id = ?", (json.dumps(labels), game_id))
