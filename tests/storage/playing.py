"""Plays records into a store as a box would, and watches what the store says."""

import queue
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tablebox.box.effects import EntryMade, GameBegun, HistoryRequest, LogRequest, TimeReached
from tablebox.errors import Part
from tablebox.rules.record import Standing
from tablebox.storage import checksums, records
from tablebox.storage.store import Store

PATIENCE = 20  # seconds; only a failing test waits this long


def record(game, seats, presses, **more):
    return records.checked({"game": game, "seats": seats, "presses": presses, **more})


_SIX_WORDS = [[0, "seat1"], *([4 + second, "yes"] for second in range(6))]
_FIRST_POT = [[0, "seat1"], [5, "yes"], [7, "seat2"]]

ALIAS_WON = record(
    "alias",
    [1, 4],
    [*_SIX_WORDS, [20, "skip"], [25, "yes"]],
    rules={"turn_seconds": 10, "finish": 5},
)
ALIAS_RUNNING = record(
    "alias",
    [1, 2, 3],
    [*_SIX_WORDS, [11.25, "undo"], [12, "stop"], [13, "step", 2, 3], [14.001, "resume"]],
    until=20,
    rules={"extra_seconds": {"1": 15}, "last_word": "all"},
)
ASSIST_WON = record("assist", [1, 2, 3], [*_FIRST_POT, [20, "end-game"]])
ASSIST_RAISED = record(
    "assist",
    [1, 2, 3, 5],
    [
        *_FIRST_POT,
        [9, "give", 1, 3, 2],
        [10, "seat2"],
        [12, "raise"],
        [13, "seat3"],
        [14, "raise"],
        [15, "yes"],
    ],
    rules={"fair_raise": True},
)


def journal_items(game, names=None, game_id=1):
    table = game.start()
    opening = replace(game, entries=(), until=0, id=game_id)
    yield GameBegun(opening, names or {}, Standing.of(table.game))
    for entry in game.entries:
        table = table.wait(entry.at).table.enter(entry).table
        yield EntryMade(game_id, entry, Standing.of(table.game))
    yield TimeReached(game_id, game.until)


class Box(Store):
    """A store that remembers its reports, and can be asked without callbacks."""

    def __init__(self, paths):
        self.reports = []
        self._heard = queue.SimpleQueue()
        self.told = []
        super().__init__(paths, self._hear, self.told.append)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _hear(self, part, cause):
        assert part is Part.STORE
        self.reports.append(cause)
        self._heard.put(cause)

    def next_report(self):
        return self._heard.get(timeout=PATIENCE)

    def play(self, game, names=None):
        self.keep_all(journal_items(game, names, self.next_game_id))
        self.next_game_id += 1

    def keep_all(self, some):
        for item in some:
            self.keep(item)

    def history(self):
        answers = queue.SimpleQueue()
        self.ask(HistoryRequest(with_tallies=True), answers.put)
        return answers.get(timeout=PATIENCE)

    def settle(self):
        """Answers come after earlier writes."""
        self.history()

    def log(self, game_id):
        answers = queue.SimpleQueue()
        self.ask(LogRequest(game_id), answers.put)
        return answers.get(timeout=PATIENCE).lines


def save(paths, *games, names=None):
    with Box(paths) as box:
        for game in games:
            box.play(game, names)
    assert box.reports == []


def store_file(paths) -> Path:
    return paths.state_dir / "games.db"


def copy_file(paths) -> Path:
    return paths.state_dir / "games.db.copy"


def sql(paths, script):
    """Changes the store behind the back of its checksums."""
    with closing(sqlite3.connect(store_file(paths))) as db:
        db.executescript(script)


def rewrite(paths, script):
    """Changes the store and its checksums, as if it had been saved so."""
    with closing(sqlite3.connect(store_file(paths))) as db, db:
        db.executescript(script)
        checksums.update_all(db)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def copy_first_game(paths, total):
    """Fills the store up to `total` games."""
    rewrite(
        paths,
        f"""
        CREATE TEMP TABLE ids AS
            WITH RECURSIVE up(n) AS (
                SELECT max(id) + 1 FROM games UNION ALL SELECT n + 1 FROM up WHERE n < {total}
            ) SELECT n FROM up;
        INSERT INTO games
            SELECT n, game, rules_version, rules, seats, names, date, until_ms, entries, standing,
                earlier_turns, lineup, n
            FROM ids, games WHERE id = 1;
        INSERT INTO entries SELECT n, number, at_ms, what FROM ids, entries WHERE game = 1;
        INSERT INTO bests
            SELECT n, number, who, name, seat, player, size, is_known
            FROM ids, bests WHERE game = 1;
        INSERT INTO results SELECT who, kind, n, won FROM ids, results WHERE game = 1;
        INSERT INTO lineups SELECT n, player, seat, last_turn FROM ids, lineups WHERE game = 1;
        """,
    )


def wipe_the_presses_of_game_1(paths):
    """Zeroes the first leaf page of `entries`, in a store that has several."""
    with closing(sqlite3.connect(store_file(paths))) as db:
        (root,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
    content = bytearray(store_file(paths).read_bytes())
    page = content[4096 * (root - 1) :]
    cell = int.from_bytes(page[12:14])
    leaf = 4096 * (int.from_bytes(page[cell : cell + 4]) - 1)
    content[leaf : leaf + 4096] = bytes(4096)
    store_file(paths).write_bytes(content)


def lay_out(folder, contents):
    """Makes the folder hold just these files, as `files` gave them."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, content in contents.items():
        (folder / name).write_bytes(content)


def answered(rig):
    """Waits until the store has answered all that a rig's box has asked."""
    for _ in range(2):  # news of a repair comes with the save after the question that caused it
        answers = queue.SimpleQueue()
        rig.store.ask(HistoryRequest(), answers.put)
        answers.get(timeout=PATIENCE)
    return rig.wait(0)


def no_room(*_):
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise error
