"""Counts everyone's games, wins and bests. SQLite does it, so that the loop is not held up.

They are counted by identity. That is the player, where a seat has any; or else the name that the
settings file gave the seat; or else its colour.
"""

import sqlite3
from collections import Counter, defaultdict
from math import inf
from typing import TypeAlias

from tablebox.games.catalogue import GAMES
from tablebox.presses import SEATS, Seat
from tablebox.rules.players import Players
from tablebox.rules.record import Identity, Tally
from tablebox.storage import stored_players

# As the queries give it: a player's id, a name, or a seat's number made negative.
_Who: TypeAlias = int | str

# One garbled row must not fail a query over every game.
_SOUND_GAMES = """(SELECT id, game AS kind, names, standing FROM games
    WHERE json_valid(standing) AND json_valid(names))"""
_UNLESS_A_PLAYER = """coalesce(json_extract(names, '$."' || {seat} || '"'), -{seat})"""

# Each game's seats, once for everyone who sat there.
_SEATED = f"""
    SELECT g.id AS game, kind, standing, CAST(s.key AS INTEGER) AS seat,
        coalesce(l.player, {_UNLESS_A_PLAYER.format(seat="s.key")}) AS who
    FROM {_SOUND_GAMES} AS g JOIN json_each(standing, '$.scores') AS s
    LEFT JOIN lineups AS l ON l.game = g.id AND l.seat = CAST(s.key AS INTEGER)"""

_RESULTS = f"""
    SELECT who, kind, count(DISTINCT game), max(game), count(DISTINCT
        CASE WHEN instr(json_extract(standing, '$.winners'), seat) THEN game END)
    FROM ({_SEATED}) GROUP BY who, kind"""

# A game from before there were `bests` has only its greatest feat. That is its holder's best, and
# of the others it is known only that they did no better. So there are two sizes: the best that is
# known, and the one to beat.
_BESTS = f"""
    SELECT who, name, max(size * is_own), max(size) FROM (
        SELECT name, size, 1 AS is_own, coalesce(
            nullif(b.player, 0),
            l.player,
            (SELECT {_UNLESS_A_PLAYER.format(seat="b.seat")} FROM games
                WHERE id = b.game AND json_valid(names))
        ) AS who
        FROM bests AS b
        LEFT JOIN lineups AS l ON b.player = 0 AND l.game = b.game AND l.seat = b.seat
        WHERE b.game != :but AND typeof(b.seat) = 'integer'
        UNION ALL
        SELECT name, size, f.seat = s.seat, who
        FROM feats AS f CROSS JOIN ({_SEATED}) AS s ON s.game = f.game
        WHERE f.game != :but AND NOT EXISTS (SELECT 1 FROM bests WHERE game = f.game)
    ) WHERE typeof(size) = 'integer' AND typeof(name) = 'text' GROUP BY who, name"""


def tallies(db: sqlite3.Connection) -> tuple[Tally, ...]:
    """Everyone who has played: by their last game and then by name, never by how well they did."""
    players = stored_players.load(db)
    found: dict[_Who, Tally] = {}
    played: dict[_Who, dict[str, int]] = defaultdict(dict)
    won: dict[_Who, dict[str, int]] = defaultdict(dict)
    bests: dict[_Who, dict[str, int]] = defaultdict(dict)
    last_game: Counter[_Who] = Counter()
    for who, kind, games, newest, wins in db.execute(_RESULTS):
        if kind in GAMES and (identity := _identity(who, players)):
            played[who][kind], won[who][kind] = games, wins
            last_game[who] = max(last_game[who], newest)
            found[who] = Tally(identity, played[who], won[who], bests[who])
    for who, name, known, _ in db.execute(_BESTS, {"but": 0}):
        if known > 0:
            bests[who][name] = known
    by_name: dict[_Who, int] = {player.id: index for index, player in enumerate(players)}
    order = sorted(found, key=lambda who: (-last_game[who], by_name.get(who, inf), str(who)))
    return tuple(found[who] for who in order)


def _identity(who: object, players: Players) -> Identity | None:
    """None for a player who has been removed, and for what is garbled."""
    if isinstance(who, int):
        return -who if -who in SEATS else players.get(who)
    return who if isinstance(who, str) else None


def to_beat(db: sqlite3.Connection, game_id: int) -> dict[tuple[str, Seat, int], int]:
    """The bests from other games, keyed as `Attempt.holder` would be in the game with this id."""
    seated = db.execute(f"SELECT who, seat FROM ({_SEATED}) WHERE game = ?", (game_id,)).fetchall()
    sizes: dict[tuple[str, Seat, int], int] = {}
    for who, name, _, size in db.execute(_BESTS, {"but": game_id}):
        if isinstance(who, int) and who > 0:
            sizes[name, 0, who] = size
        for holder in ((name, seat, 0) for each, seat in seated if each == who):
            sizes[holder] = max(size, sizes.get(holder, 0))
    return sizes
