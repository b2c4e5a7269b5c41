"""What a long history and a long record cost, in a way that also runs on an earlier release.

`python -m tools.benchmark.large FOLDER` is the probe, which runs in the folder of either box.
"""

import json
import os
import queue
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from statistics import median

from tablebox.paths import Paths
from tablebox.storage.store import Store

GAMES, PLAYERS = 10_000, 200
_MOST_SECONDS, _MOST_BYTES = 60, 10**9  # a replay is stopped at either
_SAMPLE = Path(__file__).parents[2] / "tests/storage/formats/3-all-games/games.db"
_SAMPLE_GAME = 14  # Junior Alias, with five players


def fill(folder: Path) -> None:
    """Makes a store of format 3, which either box can open, from copies of one game."""
    folder.mkdir()
    shutil.copyfile(_SAMPLE, folder / "games.db")
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        names = ((number, f"Player {number}") for number in range(1, PLAYERS + 1))
        db.executemany("REPLACE INTO players VALUES (?, ?, 'fox', 0, 0)", names)
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", zip(range(21, GAMES + 1)))
        for table in ("games", "entries", "feats", "bests", "lineups"):
            key, *rest = (name for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
            values = (f"(player + n) % {PLAYERS} + 1" if x == "player" else x for x in rest)
            db.execute(
                f"INSERT INTO {table} SELECT n, {', '.join(values)} FROM copies, {table} "
                f"WHERE {key} = {_SAMPLE_GAME}"
            )


def answer_times(checkout: Path, folder: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "tools.benchmark.large", str(folder)]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    return dict(json.loads(subprocess.check_output(command, cwd=checkout, env=environment)))


def _answers(folder: Path) -> dict[str, float]:
    """The median CPU time of each answer on the journal's thread, in milliseconds."""
    if Path("tablebox/box").is_dir():
        effects = import_module("tablebox.box.effects")
        to_beat = effects.HighScoresRequest(GAMES)
    else:
        effects = import_module("tablebox.table.effects")
        to_beat = effects.RecordsRequest()
    requests = {"totals": effects.HistoryRequest(with_tallies=True), "records to beat": to_beat}
    times: queue.SimpleQueue[float] = queue.SimpleQueue()
    found = {}
    with closing(Store(Paths(folder / "none.toml", folder), print)) as store:
        for name, request in requests.items():
            for _ in range(10):
                store.ask(request, lambda _: times.put(time.thread_time()))
            ends = [times.get() for _ in range(10)]
            found[name] = 1000 * median(b - a for a, b in pairwise(ends))
    return found


def long_records() -> Iterator[tuple[str, str]]:
    for count in (10_000, 100_000):
        yield f"a quiz, {count:,} right in a row", _record("quiz", ["seat1", "yes"] * count)
    for count in (10_000, 100_000):
        turns = ["seat1", "raise", "yes", "seat2", "raise", "yes"] * (count // 2)
        yield f"a scorepad, {count:,} amounts", _record("scorepad", turns)


def _record(game: str, buttons: list[str]) -> str:
    presses = "".join(f'[{2 * at}, "{button}"],\n' for at, button in enumerate(buttons))
    rules = "[rules]\ntarget = 0\n" if game == "quiz" else ""
    return f'game = "{game}"\nseats = [1, 2]\npresses = [\n{presses}]\n{rules}'


def replay(checkout: Path, record: Path) -> tuple[float, float] | None:
    """The CPU seconds and the megabytes of `tablebox replay`, or None if it does not finish."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (_MOST_SECONDS, _MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))

    command = [sys.executable, "-m", "tablebox", "replay", str(record), "--config", os.devnull]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=checkout, stdout=quiet, stderr=quiet, preexec_fn=limit) as p:
        _, status, usage = os.wait4(p.pid, 0)
    return None if status else (usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


if __name__ == "__main__":
    print(json.dumps(_answers(Path(sys.argv[1]))))
