"""Reads stored games. Results are taken as they were stored, and never worked out again.

SQLite has no checksums, so a row can be garbled in a file that it finds sound. Such a row makes its
own game unreadable, and no other.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from tablebox.config.toml_file import Mistake, shown
from tablebox.games.catalogue import GAMES
from tablebox.presses import SEATS, Seat
from tablebox.rules.game import Feat
from tablebox.rules.players import PlayerId
from tablebox.rules.record import (
    Best,
    HighScores,
    History,
    Identity,
    PastGame,
    Standing,
    StoredGame,
    UnfinishedGames,
)
from tablebox.storage import forgetting, notes, records, stored_players
from tablebox.storage.database import Damaged

LARGEST_ID = 10**9  # one above this is garbled, and must not use up the ids that are left


class Unreadable(Exception):
    """One game cannot be read. The message is the cause."""


@contextmanager
def _as_unreadable() -> Iterator[None]:
    """Turns whatever a garbled value can raise into Unreadable."""
    try:
        yield
    except Mistake as mistake:
        raise Unreadable(str(mistake)) from mistake
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as e:
        raise Unreadable("what was saved of it is garbled") from e


def highest_id(db: sqlite3.Connection) -> int:
    """The id of the game that was begun last, or 0 if there is none."""
    return max(_highest_ids(db), default=0)


def _highest_ids(db: sqlite3.Connection) -> list[int]:
    query = "SELECT id FROM games WHERE id BETWEEN 1 AND ? ORDER BY id DESC LIMIT 2"
    return sorted(game_id for (game_id,) in db.execute(query, (LARGEST_ID,)))


def unused_id(db: sqlite3.Connection) -> int:
    """An id for a new game. It passes over those of games that were deleted, or lost their row."""
    tables = (*forgetting.TABLES_OF_A_GAME, "forgotten")
    query = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE game = ?1" for table in tables)
    game_id = highest_id(db) + 1
    while db.execute(query, (game_id,)).fetchone():
        game_id += 1
    return game_id


def last_ids_note(db: sqlite3.Connection, played: Iterable[int]) -> list[int]:
    """The last two of the ids. If the game begun last is neither of them, its id goes in front."""
    last, highest = list(played)[-2:], highest_id(db)
    return last if highest in (0, *last) else [highest, *[0, 0, *last][-2:]]


def last_ids(db: sqlite3.Connection) -> list[int]:
    """The ids of the game before and of the game in play, in that order. There may be fewer."""
    noted, highest = notes.read(db, notes.LAST_GAMES), _highest_ids(db)
    if not isinstance(noted, list) or not all(type(each) is int for each in noted):
        return highest
    # The game begun last is always in the note, so a note that is behind it is garbled.
    query = "SELECT coalesce(max(game), 0) FROM forgotten WHERE game <= ?"
    begun_last = max([*noted, *db.execute(query, (LARGEST_ID,)).fetchone()])
    if highest and highest[-1] > begun_last and readable(db, highest[-1]):
        return highest
    last = dict.fromkeys(filter(None, noted[-2:]))
    return [each for each in last if not forgetting.is_forgotten(db, each)]


def unfinished(db: sqlite3.Connection) -> UnfinishedGames:
    query = "SELECT id FROM games WHERE game = ? ORDER BY id IS ? DESC, id DESC LIMIT 1"
    games = {}
    for name in GAMES:
        noted = notes.read(db, notes.last_of(name))
        for (game_id,) in db.execute(
            query, (name, noted if type(noted) is int else None)
        ).fetchall():
            with suppress(Unreadable):
                if not result(db, game_id).standing.is_finished and (stored := game(db, game_id)):
                    games[name] = stored
    return UnfinishedGames(games)


def readable(db: sqlite3.Connection, game_id: int) -> StoredGame | None:
    """The game, or None if it is missing or cannot be read. Raises Damaged if the file is why."""
    with suppress(Unreadable):
        if stored := game(db, game_id):
            return stored
    # On some damaged pages SQLite raises nothing, and merely fails to find rows that are there.
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("a page of it is garbled")
    return None


def game(db: sqlite3.Connection, game_id: int) -> StoredGame | None:
    """The game with its presses, or None if there is no such game. Raises Unreadable."""
    if not 0 < game_id <= LARGEST_ID:
        return None
    columns = "rules_version, rules, seats, until_ms, entries, earlier_turns, lineup"
    row = db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    version, rules, seats, until, count, turns, lineup = row
    facts = result(db, game_id)
    # A row beyond the count has strayed from another game.
    query = "SELECT at_ms, what FROM entries WHERE game = ? AND number BETWEEN 1 AND ?"
    rows = db.execute(f"{query} ORDER BY number", (game_id, count)).fetchall()
    if len(rows) != count:
        raise Unreadable("some of its presses are missing")
    with _as_unreadable():
        document = {
            "game": facts.kind.name,
            "rules_version": version,
            "seats": json.loads(seats),
            "players": json.loads(lineup),
            "rules": json.loads(rules),
            "presses": [_press(at, what) for at, what in rows],
            "until": until / 1000,
        }
        earlier = {_seat(seat): int(each) for seat, each in json.loads(turns).items()}
        return StoredGame(
            facts, replace(records.checked(document), earlier_turns=earlier, id=game_id)
        )


def _press(at: int, what: str) -> list[object]:
    name, *values = what.split()
    return [at / 1000, name, *map(json.loads, values)]


def history(db: sqlite3.Connection, most: int | None = None, with_tallies: bool = True) -> History:
    """The results of the newest games, or of all. No press is read."""
    from tablebox.storage.tallies import tallies  # not needed for the first picture

    played = dict(db.execute("SELECT game, count(*) FROM games GROUP BY game"))
    ids = db.execute("SELECT id FROM games ORDER BY id DESC LIMIT ?", (most or -1,)).fetchall()
    games, unreadable = [], []
    for (game_id,) in ids:
        try:
            games.append(result(db, game_id))
        except Unreadable:
            unreadable.append(game_id)
    return History(
        tuple(games),
        played,
        tuple(_bests(db)),
        tuple(unreadable),
        tallies(db) if with_tallies else (),
    )


def high_scores(db: sqlite3.Connection, but: int) -> HighScores:
    """The size of each record, leaving out the game with that id."""
    from tablebox.storage.tallies import to_beat  # not needed for the first picture

    return HighScores({best.name: best.feat.size for best in _bests(db, but)}, to_beat(db, but))


def _bests(db: sqlite3.Connection, but: int = 0) -> Iterator[Best]:
    """The holder of each record: the first readable game to have reached the greatest size."""
    query = "SELECT game FROM feats WHERE name = ? AND game != ? ORDER BY size DESC, game"
    for name in dict.fromkeys(name for kind in GAMES.values() for name in kind.feats):
        for (game_id,) in db.execute(query, (name, but)):
            with suppress(Unreadable):
                if feat := (facts := result(db, game_id)).standing.feats.get(name):
                    yield Best(name, feat, facts, _holder(db, facts, name))
                    break


def last_seated(db: sqlite3.Connection) -> dict[str, dict[Seat, tuple[PlayerId, ...]]]:
    """By game, the players on each seat in the newest one that had any."""
    query = """SELECT id FROM games WHERE game = ?
        AND EXISTS (SELECT 1 FROM lineups WHERE lineups.game = id) ORDER BY id DESC LIMIT 1"""
    found = {}
    for name in GAMES:
        for (game_id,) in db.execute(query, (name,)).fetchall():
            with suppress(Unreadable):
                past = result(db, game_id)
                found[name] = {
                    seat: tuple(each.id for each in past.players.get(seat, ()))
                    for seat in past.standing.scores
                }
    return found


def _holder(db: sqlite3.Connection, game: PastGame, name: str) -> Identity:
    """Whose a game's feat is: the one player who made it, or else the seat's."""
    feat = game.standing.feats[name]
    query = "SELECT player FROM bests WHERE game = ? AND name = ? AND seat = ? AND size = ?"
    ids = {player for (player,) in db.execute(query, (game.id, name, feat.seat, feat.size))}
    seated = game.players.get(feat.seat, ())
    made_it = [each for each in seated if each.id in ids or not any(ids)]
    return made_it[0] if len(made_it) == 1 else game.labels.get(feat.seat, feat.seat)


def exists(db: sqlite3.Connection, game_id: int) -> bool:
    """Whether the game has a row, readable or not."""
    query = "SELECT 1 FROM games WHERE id = ?"
    return game_id.bit_length() < 64 and db.execute(query, (game_id,)).fetchone() is not None


def result(db: sqlite3.Connection, game_id: int) -> PastGame:
    """The game without its presses. Raises Unreadable."""
    query = "SELECT id, game, date, names, standing FROM games WHERE id = ?"
    row = db.execute(query, (game_id,)).fetchone()
    feats = db.execute("SELECT name, seat, size FROM feats WHERE game = ?", (game_id,)).fetchall()
    with _as_unreadable():
        game_id, name, date, names, standing = row
        if name not in GAMES:
            raise Mistake(f"this tablebox knows no game called {shown(_text(name))}")
        kind = GAMES[name]
        return PastGame(
            game_id,
            kind,
            _text(date),
            {_seat(seat): _text(called) for seat, called in json.loads(names).items()},
            _standing(
                json.loads(standing),
                {
                    feat: Feat(seat, size)
                    for feat, seat, size in feats
                    if feat in kind.feats and type(seat) is type(size) is int and seat in SEATS
                },
            ),
            stored_players.in_game(db, game_id),
            stored_players.teams_in_game(db, game_id),
        )


def _standing(stored: dict[str, Any], feats: Mapping[str, Feat]) -> Standing:
    scores = {_seat(seat): int(score) for seat, score in stored["scores"].items()}
    winners, away = tuple(map(_seat, stored["winners"])), tuple(map(_seat, stored["away"]))
    if not scores.keys() >= {*winners, *away}:
        raise ValueError("a seat has no score")
    return Standing(scores, winners, away, feats, ended_without_winner="ended" in stored)


def _seat(stored: str | int) -> Seat:
    if (seat := int(stored)) not in SEATS:
        raise ValueError("no such seat")
    return seat


def _text(stored: object) -> str:
    if not isinstance(stored, str):
        raise TypeError("not text")
    return stored
