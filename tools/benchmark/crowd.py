"""A store with many players and games, and what it costs the box beside a small one."""

import queue
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from tablebox.box.effects import (
    HistoryRequest,
    JournalItem,
    PlayersRequest,
    StoreAnswer,
    StoreRequest,
)
from tablebox.box.pages.lobby import Lobby
from tablebox.box.state import Open
from tablebox.paths import Paths
from tablebox.rules.players import PlayerAdded, Players
from tablebox.storage import checksums, state_folder
from tablebox.storage.store import Store
from tools.family import Family

_IN_A_GAME = 6  # players


class _Evening:
    """A family at a box with a real store. It notes the CPU time of each press, by its kind."""

    def __init__(self, store: Store) -> None:
        self.store, self.family = store, Family(store.settings)
        self.costs: dict[str, list[float]] = defaultdict(list)
        self.family.effects.append(PlayersRequest())
        self._serve()

    def press(self, kind: str, buttons: str, pause: float = 2) -> None:
        for button in buttons.split():
            self.family.wait(pause)
            began = time.thread_time()
            self.family.press(button, pause=0).box.scene()
            self.costs[kind].append(1000 * (time.thread_time() - began))
            self._serve()

    def _serve(self) -> None:
        """Hands the effects to the store, and waits for its answers."""
        answers: queue.SimpleQueue[StoreAnswer] = queue.SimpleQueue()
        effects, self.family.effects = self.family.effects, []
        for effect in effects:
            if isinstance(effect, JournalItem):
                self.store.keep(effect)
            elif isinstance(effect, StoreRequest):
                began = time.process_time()
                self.store.ask(effect, answers.put)
                self.family.box.handle(answers.get())
                kind = "totals: " if effect == HistoryRequest(with_tallies=True) else ""
                self.costs[kind + type(effect).__name__].append(
                    1000 * (time.process_time() - began)
                )

    def play_alias(self) -> None:
        self.family.do(Open(Lobby()))
        self.press("joining", "yes")
        if self.family.inner.players.last_seated:
            self.press("joining", "yes")
        else:
            self.press("seating", "stop " + "1 2 " * (_IN_A_GAME // 2) + "no")
        self.press("seating", "stop skip raise no")
        self.press("joining", "yes")
        while not self.family.state["winners"]:
            self.press("game", str(self.family.state["turn"]))
            self.press("game", "yes " * 10, pause=4)
            self.press("game", "yes", pause=60)

    def browse_history(self) -> None:
        self.family.do(Open(Lobby()))
        self.press("history", "raise yes skip skip skip skip no no")


def fill(folder: Path, players: int, games: int) -> None:
    """Plays two games, and copies the first with other players. The copies are the oldest."""
    with closing(Store(Paths(folder / "none.toml", folder), print)) as store:
        known = Players()
        for number in range(players):
            added = PlayerAdded(known.new(f"Player {number:03}"))
            known = known.after(added)
            store.keep(added)
        evening = _Evening(store)
        evening.play_alias()
        evening.play_alias()
    with closing(sqlite3.connect(folder / state_folder.STORE)) as db, db:
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", zip(range(1, games - 1)))
        db.execute(f"UPDATE games SET played = played + {games}")
        for table, key in checksums.GAME_TABLES.items():
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            values = {key: "n", "played": "n"} | {
                each: f"iif({each} > 0, ({each} + n) % {players} + 1, {each})"
                for each in ("player", "who")
            }
            db.execute(f"UPDATE {table} SET {key} = {key} + {games - 2}")
            db.execute(
                f"INSERT INTO {table} SELECT {', '.join(values.get(x, x) for x in columns)} "
                f"FROM copies, {table} WHERE {key} = {games - 1}"
            )
        checksums.update_all(db)


def costs(folder: Path, games: int) -> dict[str, list[float]]:
    """Milliseconds of CPU for each kind of press, and for each kind of question to the store."""
    with closing(Store(Paths(folder / "none.toml", folder), print)) as store:
        evening = _Evening(store)
        for _ in range(games):
            evening.play_alias()
            evening.browse_history()
    return dict(evening.costs)
