"""One measurement for each process: `python -m tools.benchmark.runs NAME ARGUMENT...`."""

import ast
import os
import random
import sqlite3
import sys
import time
from pathlib import Path
from typing import Any

from tablebox.box.box import Do
from tablebox.box.state import Begin
from tablebox.games.assist.sounds import AssistCue
from tablebox.scene.sound import AnyCue, Cue
from tools.benchmark import baselines, bench
from tools.benchmark.bench import BUZZED, FLIPPED, HEARD, cpu, lags, pin_of, real_box, tap

rng = random.Random(1)


def on(who: str, fingers: bench.Fingers, flip: float, turn_seconds: int) -> None:
    if who == "floor":
        baselines.floor(fingers)
    elif who == "usual":
        baselines.usual_way(fingers, flip, turn_seconds)
    else:
        speaker = "on" if who == "speaker" else "off"
        real_box(
            lambda _: fingers(), flip, f"[alias]\nturn_seconds = {turn_seconds}", speaker=speaker
        )


def presses(who: str, flip: float, count: int) -> None:
    def fingers() -> object:
        tap("1", 0.5)
        time.sleep(4)
        edges = [tap("yes", rng.uniform(1.1, 1.15)) for _ in range(count)]
        time.sleep(0.3)
        return {"buzzer": lags(edges, BUZZED), "picture": lags(edges, FLIPPED) if FLIPPED else []}

    on(who, fingers, flip, 600)


def load(who: str, flip: float, idle_seconds: float, turn_seconds: float) -> None:
    def fingers() -> object:
        time.sleep(3)
        idle = cpu(idle_seconds)
        tap("1")
        time.sleep(3)
        return {"idle": idle, "sand": cpu(turn_seconds)}

    on(who, fingers, flip, 60)


def times_of(cue: AnyCue) -> list[float]:
    return [at for heard, at in HEARD if heard is cue]


def races(flip: float, count: int) -> None:
    def fingers(_folder: Path) -> object:
        edges = []
        tap("1", 0.5)
        for _ in range(count):
            first, second = rng.sample("23456", 2)
            edges.append(time.monotonic() + 0.6)
            time.sleep(0.6)
            pin_of(first).drive_low()
            tap(second, 0.0002)
            pin_of(first).drive_high()
            tap("skip", 0.5)
        return {"click": lags(edges, BUZZED), "winner": lags(edges, times_of(AssistCue.TURN))}

    real_box(fingers, flip, "[assist]\nturns = true", game="assist", seats="1,2,3,4,5,6")


def stops(flip: float, count: int) -> None:
    def edge(name: str, after: float) -> float:
        tap(name, after)
        return float(pin_of(name).pressed_at)

    def turn(team: str, folder: Path, freezes: int = 0, stall: bool = False) -> float:
        deadline = edge(team, 1.6) + 8
        if stall:
            db = sqlite3.connect(folder / "games.db")
            time.sleep(2)
            db.execute("BEGIN IMMEDIATE")
        for freeze in range(freezes):
            deadline -= edge("stop", rng.uniform(0.1, 0.2))
            deadline += edge(("yes", "no")[freeze % 2], 0.4)
        time.sleep(deadline - time.monotonic() + 1.6)
        if stall:
            db.close()
        tap("skip")
        return 1000 * (times_of(Cue.STOP)[-1] - deadline)

    def fingers(folder: Path) -> object:
        kinds: dict[str, dict[str, Any]] = {
            "plain": {},
            "20 freezes": {"freezes": 20},
            "stalled disk": {"stall": True},
        }
        teams = iter("12" * 2 * count)
        return {
            name: [turn(next(teams), folder, **how) for _ in range(count)]
            for name, how in kinds.items()
        }

    real_box(fingers, flip, "[alias]\nturn_seconds = 5")


def memory(games: int) -> None:
    """The clock leaps over every wait, and the screen draws each scene."""
    leap = bench.leaping_clock()

    def press(names: str, seconds: int = 2) -> None:
        for name in names.split():
            leap(seconds)
            FLIPPED.clear()
            tap(name, hold=0.002)
            for _ in range(500):
                if FLIPPED:
                    break
                time.sleep(0.002)

    def alias() -> None:
        for turn in range(7):
            press("12"[turn % 2])
            press("yes " * (10 - turn % 2 * rng.randint(1, 5)), 4)
            press("yes", 90)

    def assist() -> None:
        for dealer, winner in ("12", "23", "31", "12", "23"):
            press(f"{dealer} skip no raise {winner} yes skip yes")

    def fingers(_folder: Path) -> object:
        sizes = []
        for game in range(games):
            HEARD.clear()
            BUZZED.clear()
            (alias, assist)[game % 2]()
            press("7", 3)  # a seat that is not playing, to wake the loop for a late fanfare
            time.sleep(0.1)
            assert times_of(Cue.WINNER), f"game {game} did not end"
            sizes.append(bench.megabytes())
            press(("no skip yes 1 2 3 yes", "no yes 1 2 yes")[game % 2], 5)
        return sizes

    real_box(fingers, 0, "[assist]\nwords = 5\nturns = true", speaker="on")


def length(count: int) -> None:
    """What a press costs at the end of a game of so many, and what resuming it does."""
    import tempfile

    from tablebox.box.box import Box
    from tablebox.box.effects import JournalItem
    from tablebox.commands.play import new_box, open_box
    from tablebox.games.catalogue import GAMES
    from tablebox.paths import Paths
    from tablebox.presses import Button, Press
    from tablebox.storage.store import Store

    def start() -> tuple[Store, Box]:
        store = Store(Paths(folder / "none.toml", folder), print)
        store.settings = store.settings.with_value("assist.turns", True)
        return store, new_box(store, (1, 2, 3))

    folder = Path(tempfile.mkdtemp(dir=os.environ["BENCHMARK_FOLDER"]))
    store, box = start()
    effects, costs, resumes = box.handle(Do([Begin(GAMES["assist"], (1, 2, 3))])), [], []
    for number in range(count):
        began = time.perf_counter()
        effects += box.handle(Press(Button.SKIP if number else Button.SEAT1, 1200 * number))
        box.scene()
        costs.append(1000 * (time.perf_counter() - began))
    for effect in effects:
        if isinstance(effect, JournalItem):
            store.keep(effect)
    store.close()
    for _ in range(5):
        began = time.perf_counter()
        store, box = start()
        open_box(box, store)
        resumes.append(1000 * (time.perf_counter() - began))
        store.close()
    print({"press": costs[-200:], "resume": resumes})


if __name__ == "__main__":
    bench.plug_in()
    globals()[sys.argv[1]](*map(ast.literal_eval, sys.argv[2:]))
