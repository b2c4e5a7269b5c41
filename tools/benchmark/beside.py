"""Measures the checkout beside an earlier commit, taking turns, so that both meet the same load.

The probes run as `python -m tools.benchmark.beside NAME ARGUMENT...` in the folder of either box,
and so may use only what both have.
"""

import ast
import os
import random
import select
import subprocess
import sys
import time
import tty
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tools.benchmark import baselines, bench

BUFFER_MILLIS = 1024 / 44.1
_CHECKOUT = Path(__file__).resolve().parents[2]
_LONG_TURN = "[alias]\nturn_seconds = 600"
_UNTIL_CLOSED_SECONDS = 60  # Either box has closed a speaker that nobody needs by then.


def export(commit: str) -> Path:
    folder = Path(os.environ["BENCHMARK_FOLDER"], "earlier")
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit, "tablebox", "sounds"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def buzzer_lags(checkouts: Mapping[str, Path], rounds: int) -> dict[str, dict[str, list[float]]]:
    """Milliseconds from an edge to the buzzer's "pin" and "cue", for each box and the "floor"."""
    lags: dict[str, dict[str, list[float]]] = {x: {} for x in ("floor", *checkouts)}
    for _ in range(rounds):
        for name, found in lags.items():
            probe = _start(checkouts.get(name, _CHECKOUT), "press", name == "floor", "off", 12)
            for what, more in _result(probe)["buzzer"].items():
                found.setdefault(what, []).extend(more)
    return lags


def speaker_lags(checkout: Path, count: int) -> tuple[list[float], float]:
    """Milliseconds from an edge until SDL hands the device a sound, and the box's megabytes.

    The device is a terminal. To a file or a pipe, the C library would hold every other buffer back.
    """
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    probe = _start(checkout, "press", False, "on", count, os.ttyname(theirs))
    onsets, sounded_at = [], 0.0
    while probe.poll() is None:
        if select.select([ours], [], [], 0.1)[0]:
            now = time.monotonic()
            if any(os.read(ours, 65_536)):
                onsets += [now] * (now - sounded_at > 0.1)
                sounded_at = now
    for end in (ours, theirs):
        os.close(end)
    found = _result(probe)
    return bench.lags(found["edges"], onsets), found["megabytes"]


def idle_costs(checkouts: Mapping[str, Path], seconds: float) -> dict[str, Any]:
    """Each box's CPU and wake-ups, with someone at it and once it has been left alone."""
    probes = {name: _start(checkout, "idle", seconds) for name, checkout in checkouts.items()}
    return {name: _result(probe) for name, probe in probes.items()}


def _start(checkout: Path, name: str, *arguments: object) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-m", "tools.benchmark.beside", name, *map(repr, arguments)],
        cwd=checkout,
        env={**os.environ, "PYTHONPATH": str(_CHECKOUT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def _result(probe: subprocess.Popen[str]) -> Any:
    printed, errors = probe.communicate()
    if probe.returncode:
        sys.exit(errors)
    return ast.literal_eval(printed.splitlines()[-1])


# The probes


def press(is_floor: bool, speaker: str, count: int, sound_device: str = "") -> None:
    """Guesses words while the sand runs."""

    def fingers(*_: object) -> object:
        rng = random.Random(1)
        if not is_floor:
            bench.tap("1", 0.5)
            time.sleep(5)
        edges = [bench.tap("yes", rng.uniform(1.1, 1.15)) for _ in range(count)]
        time.sleep(0.3)
        buzzer = {"pin": bench.lags(edges, bench.BUZZED)}
        if not is_floor:
            buzzer["cue"] = bench.lags(edges, [at for cue, at in bench.HEARD if cue])
        return {"edges": edges, "buzzer": buzzer, "megabytes": bench.megabytes()}

    if sound_device:
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=sound_device)
    if is_floor:
        baselines.floor(fingers)
    else:
        bench.real_box(fingers, 0, _LONG_TURN, speaker=speaker)


def idle(seconds: float) -> None:
    """Waits for a turn to begin, with a speaker. The box's clock leaps until the screen dims."""
    leap = bench.leaping_clock()

    def costs() -> dict[str, float]:
        before = _wake_ups()
        cpu = bench.cpu(seconds)
        return {"cpu": cpu, "wake-ups": (_wake_ups() - before) / seconds}

    def fingers(_folder: Path) -> object:
        time.sleep(8)
        in_use = costs()
        leap(11 * 60)
        bench.pin_of("7")._call_when_changed()  # wakes the loop, and is no press
        time.sleep(_UNTIL_CLOSED_SECONDS)
        return {"someone at the box": in_use, "left alone": costs()}

    bench.real_box(fingers, 0, speaker="on")


def _wake_ups() -> int:
    statuses = (path.read_text() for path in Path("/proc/self/task").glob("*/status"))
    lines = (line for status in statuses for line in status.splitlines())
    return sum(int(line.split()[1]) for line in lines if "ctxt_switches" in line)


if __name__ == "__main__":
    bench.plug_in()
    globals()[sys.argv[1]](*map(ast.literal_eval, sys.argv[2:]))
