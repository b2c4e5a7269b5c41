"""The store's tables, and the steps that upgrade each earlier format.

This file imports nothing of tablebox, so that no change elsewhere can alter a released step.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import Any
from unicodedata import category, normalize

MARK = 0x54424F58  # "TBOX", in SQLite's `application_id`
FIRST_WITH_CHECKSUMS = 4

_SEATS = range(1, 9)
_PICTURES = """fox frog panda pig lion whale rabbit ladybird owl chick octopus cat turtle penguin
    dog elephant bee unicorn"""


def _adopt_old_names(db: sqlite3.Connection) -> None:
    """Makes players of the names in a store that had none: the members of seats, and the seats.

    The name of a seat that has members is a team's, and stays in its games as it is.
    """
    file = _object(*db.execute("SELECT max(keys) FROM settings WHERE source = 'file'").fetchone())
    names: list[str] = []
    teams = set()
    for seat in _SEATS:
        name, members = str(file.get(f"seats.{seat}.name", "")), file.get(f"seats.{seat}.members")
        if members and isinstance(members, list):
            names += map(str, members)
            teams.add(_tidy(name).casefold())
    teams -= {_tidy(name).casefold() for name in names}
    rows = db.execute("SELECT id, names, standing FROM games ORDER BY id DESC")
    games = [(game, _seat_names(labels), _object(standing)) for game, labels, standing in rows]
    names += (name for _, labels, _ in games for name in labels.values())

    players: dict[str, int] = {}
    pictures = cycle(_PICTURES.split())
    for name in map(_tidy, names):
        is_allowed = name.strip("\u200c\u200d ") and len(name) <= 24
        if is_allowed and (key := name.casefold()) not in teams and key not in players:
            players[key] = len(players) + 1
            row = (players[key], name, next(pictures))
            db.execute("INSERT INTO players VALUES (?, ?, ?, 0, 0)", row)
    for game, labels, standing in games:
        scores = standing.get("scores")
        for number, name in tuple(labels.items()):
            player = players.get(_tidy(name).casefold())
            if player and isinstance(scores, dict) and number in scores:
                del labels[number]
                db.execute("INSERT INTO lineups VALUES (?, ?, ?, 0)", (game, player, int(number)))
                db.execute("UPDATE games SET names = ? WHERE id = ?", (json.dumps(labels), game))


def _fill_results_and_bests(db: sqlite3.Connection) -> None:
    """Works out whom each game and best counts for. See results.py."""
    rows = db.execute("SELECT id, game, names, standing FROM games").fetchall()
    for game, kind, names, standing in rows:
        labels, facts = _seat_names(names), _object(standing)
        scores, winners = facts.get("scores"), facts.get("winners")
        if not (isinstance(scores, dict) and isinstance(winners, list)):
            continue
        seated: dict[int, list[object]] = {}
        for seat in (seat for seat in _SEATS if str(seat) in scores):
            query = "SELECT player FROM lineups WHERE game = ? AND seat = ?"
            players = [player for (player,) in db.execute(query, (game, seat))]
            seated[seat] = players or [labels.get(str(seat), -seat)]
        for seat in sorted(seated, key=lambda seat: seat in winners):
            results = ((who, kind, game, seat in winners) for who in seated[seat])
            db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", results)

        feats = db.execute("SELECT name, seat, size FROM feats WHERE game = ?", (game,)).fetchall()
        query = "SELECT name, seat, size, player, 1 FROM old_bests WHERE game = ?"
        # The first releases kept only a game's greatest feat. The other seats did no better.
        bests = db.execute(query, (game,)).fetchall() or [
            (name, seat, size, 0, seat == holder) for name, holder, size in feats for seat in seated
        ]
        bests.sort(key=lambda best: best[:3] not in feats)  # on a tie, the first holds the feat
        for number, (name, seat, size, player, is_known) in enumerate(bests, start=1):
            if type(size) is type(player) is int and seat in seated:
                for who in [player] if player else seated[seat]:
                    row = (game, number, who, name, seat, player, size, is_known)
                    db.execute("INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def _move_notes(db: sqlite3.Connection) -> None:
    """Moves the order of play out of the notes, and gives a note of damage its new shape."""
    notes = {name: _value(value) for name, value in db.execute("SELECT name, value FROM notes")}
    ids = [game for (game,) in db.execute("SELECT id FROM games WHERE id < 1e9 ORDER BY id")]
    noted = notes.pop("last_games", None)
    last = (
        [each for each in noted if type(each) is int and 0 <= each < 1e9]
        if isinstance(noted, list)
        else []
    )
    deleted = [game for (game,) in db.execute("SELECT game FROM forgotten WHERE game < 1e9")]
    if not last or max(ids, default=0) > max(last + deleted):
        last = ids  # the note is behind the games
    of_kinds = (x for name, x in notes.items() if str(name).startswith("last_") and type(x) is int)
    order = enumerate((*ids, *sorted(of_kinds), *last[-2:]), start=1)
    db.executemany("UPDATE games SET played = ? WHERE id = ?", order)
    db.execute("DELETE FROM notes WHERE name LIKE 'last%' OR name = 'unseen_damage'")
    if isinstance(file := notes.get("unseen_damage"), str):
        db.execute("INSERT INTO notes VALUES ('unseen_damage', ?)", (json.dumps([file, [], 0]),))


def _value(stored: str) -> object:
    """A JSON value, or None if it is garbled."""
    with suppress(ValueError, TypeError, RecursionError):
        value = json.loads(stored)
        return None if isinstance(value, int) and abs(value) > 10**9 else value
    return None


def _object(stored: str) -> dict[str, Any]:
    """A JSON object, or an empty one if it is garbled."""
    return value if isinstance(value := _value(stored), dict) else {}


def _seat_names(stored: str) -> dict[str, str]:
    names, seats = _object(stored), set(map(str, _SEATS))
    is_sound = all(seat in seats and isinstance(name, str) for seat, name in names.items())
    return names if is_sound else {}


def _tidy(name: str) -> str:
    """The name without control characters and extra spaces."""
    shown = (each for each in name if category(each) != "Cf" or each in "\u200c\u200d")
    kept = (" " if category(each) in ("Cc", "Cs", "Co", "Zl", "Zp") else each for each in shown)
    return normalize("NFC", " ".join("".join(kept).split()))


# Step N takes a store from format N to N + 1, and a new store takes them all. Never edit one that
# has been released: add another, also for a new game, button or action, or a rule that is renamed.
STEPS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,  -- the only order there is: a Pi's wall clock jumps
            game TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,     -- JSON, as are seats, names and standing
            seats TEXT NOT NULL,
            names TEXT NOT NULL,
            date TEXT NOT NULL,
            until_ms INTEGER NOT NULL,
            entries INTEGER NOT NULL,
            standing TEXT NOT NULL
        )""",
        """CREATE TABLE entries (
            game INTEGER NOT NULL,
            number INTEGER NOT NULL,
            at_ms INTEGER NOT NULL,
            what TEXT NOT NULL,      -- as in a record: "yes", "step 4 -2"
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE feats (
            game INTEGER NOT NULL,
            name TEXT NOT NULL,
            seat INTEGER NOT NULL,
            size INTEGER NOT NULL,
            PRIMARY KEY (game, name)
        ) WITHOUT ROWID""",
        "CREATE INDEX best_feats ON feats (name, size DESC, game)",
        """CREATE TABLE settings (
            source TEXT PRIMARY KEY, -- "file" as it last read well, or "menu"
            keys TEXT NOT NULL       -- JSON, by dotted key
        ) WITHOUT ROWID""",
    ),
    (
        """CREATE TABLE notes (
            name TEXT PRIMARY KEY,   -- see notes.py
            value TEXT NOT NULL      -- JSON
        )""",
        "ALTER TABLE games ADD COLUMN earlier_turns TEXT NOT NULL DEFAULT '{}'",
    ),
    (
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,      -- empty once removed; the row stays, to keep its id taken
            picture TEXT NOT NULL,
            extra_seconds INTEGER NOT NULL,
            is_away INTEGER NOT NULL
        )""",
        """CREATE TABLE lineups (
            game INTEGER NOT NULL,
            player INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            last_turn INTEGER NOT NULL, -- the last one that the player explained, from 1; or 0
            PRIMARY KEY (game, player, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX games_of_players ON lineups (player, game)",
        "CREATE INDEX turns_of_players ON lineups (player, game) WHERE last_turn > 0",
        "ALTER TABLE games ADD COLUMN lineup TEXT NOT NULL DEFAULT '[]'",
        """CREATE TABLE bests (
            game INTEGER NOT NULL,
            name TEXT NOT NULL,      -- of a feat; `feats` has only the game's greatest
            seat INTEGER NOT NULL,
            player INTEGER NOT NULL, -- 0 on a seat without players
            size INTEGER NOT NULL,
            PRIMARY KEY (game, name, seat, player)
        ) WITHOUT ROWID""",
        "CREATE TABLE forgotten (game INTEGER PRIMARY KEY) WITHOUT ROWID",
        _adopt_old_names,
    ),
    (
        "ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 0",
        _move_notes,
        "CREATE INDEX games_as_played ON games (played)",
        "CREATE INDEX kinds_as_played ON games (game, played)",
        """CREATE TABLE results (
            who NOT NULL,            -- see results.py
            kind TEXT NOT NULL,
            game INTEGER NOT NULL,
            won INTEGER NOT NULL,
            PRIMARY KEY (who, kind, game)
        ) WITHOUT ROWID""",
        "CREATE INDEX results_of_games ON results (game)",
        "ALTER TABLE bests RENAME TO old_bests",
        """CREATE TABLE bests (
            game INTEGER NOT NULL,
            number INTEGER NOT NULL, -- the order in which they were reached
            who NOT NULL,
            name TEXT NOT NULL,      -- of a feat
            seat INTEGER NOT NULL,
            player INTEGER NOT NULL, -- 0 if it was the whole seat's
            size INTEGER NOT NULL,
            is_known INTEGER NOT NULL, -- if not, it was this size at most
            PRIMARY KEY (game, number, who)
        ) WITHOUT ROWID""",
        _fill_results_and_bests,
        "DROP TABLE old_bests",
        "DROP TABLE feats",
        "CREATE INDEX family_bests ON bests (name, size DESC, game)",
        "CREATE INDEX own_bests ON bests (who, name, size, is_known)",
        """CREATE TABLE former_names (
            fingerprint INTEGER PRIMARY KEY, -- of a name that a player has had
            player INTEGER NOT NULL
        )""",
        "DELETE FROM settings WHERE source LIKE 'garbled %'",
        """CREATE TABLE checksums (
            part INTEGER PRIMARY KEY, -- see checksums.py
            checksum INTEGER NOT NULL
        )""",
    ),
)


def current() -> int:
    return len(STEPS)


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def take_steps(db: sqlite3.Connection, version: int) -> None:
    """Brings a store's tables up to that format."""
    for step in STEPS[format_of(db) : version]:
        for statement in step:
            if callable(statement):
                statement(db)
            else:
                db.execute(statement)
    db.execute(f"PRAGMA application_id = {MARK}")
    db.execute(f"PRAGMA user_version = {version}")
