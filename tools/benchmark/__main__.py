"""Measures the box against its targets. All parts together take about 25 minutes.

It runs the whole of `tablebox play` on gpiozero's mock pins, with the journal on disk, the strip
encoding to a stand-in port, and an 800x480 screen on SDL's dummy driver. A flip is either free or
blocks for 17 ms, as a real screen's does. Lag counts from the instant that a press was due.

The floor is a bare gpiozero callback that passes through a queue and sets the buzzer's pin. The
usual way polls, and redraws the same screens 60 times a second. The parts `cost` and `sizes` also
measure the newest release, and so need a clone with its history.

To measure a Pi, stop the service and run this with /opt/tablebox/current/bin/python.
"""

import argparse
import ast
import compileall
import os
import platform
import subprocess
import sys
import tempfile
from math import ceil
from pathlib import Path
from statistics import mean, median
from typing import Any

from tools.benchmark import beside, large
from tools.benchmark.start import BARE, LEAN, start_times

RELEASE = "6dc8441"  # the newest, which `cost` measures too
FLIPS = {"free flip": 0, "17 ms flip": 0.017}
USUAL_GAME = 300  # presses
STORES = {"small": (6, 2), "large": (200, 10_000)}  # players and games


def python(*words: str) -> Any:
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return ast.literal_eval(done.stdout.splitlines()[-1])


def run(name: str, *arguments: object) -> Any:
    return python("-m", "tools.benchmark.runs", name, *map(repr, arguments))


def p99(values: list[float]) -> float:
    return sorted(values)[round(0.99 * (len(values) - 1))]


def spread(values: list[float]) -> str:
    return f"median {median(values):.2f}, 99th {p99(values):.2f} ms"


def show(what: str, figure: str, met: bool | None = None) -> None:
    print(f"{what:52}{figure:44}{'' if met is None else 'met' if met else 'MISSED'}", flush=True)


def cost(share: float) -> None:
    boxes = {RELEASE: beside.export(RELEASE), "now": Path().absolute()}

    def row(what: str, figures: dict[str, str], met: bool | None) -> None:
        show(what, "; ".join(f"{name} {figures[name]}" for name in boxes) + "  ", met)

    taken = start_times(boxes, round(45 * share))
    figures = {x: f"{taken[x]:.0f} ms, {taken[x] / taken[LEAN]:.2f} times" for x in boxes}
    what = f"start to the lobby, against {taken[LEAN]:.0f} ms of imports"
    row(what, figures, taken["now"] <= 1.8 * taken[LEAN])

    lags = beside.buzzer_lags(boxes, ceil(4 * share))
    lag = {x: median(each["pin"]) for x, each in lags.items()}
    figures = {x: f"{lag[x]:.2f} ms, {lag[x] / lag['floor']:.2f} times" for x in boxes}
    what = f"edge to buzzer pin, against a floor of {lag['floor']:.2f} ms"
    row(what, figures, lag["now"] <= 1.5 * lag["floor"])
    figures = {x: f"{median(lags[x]['cue']):.2f} ms" for x in boxes}
    row("edge to the buzzer's cue, which follows its click", figures, None)

    sound, size = {}, {}
    for name, checkout in boxes.items():
        sound[name], size[name] = beside.speaker_lags(checkout, round(40 * share))
    figures = {x: f"median {median(sound[x]):.1f}, most {max(sound[x]):.1f} ms" for x in boxes}
    what = f"edge to the first sample, in buffers of {beside.BUFFER_MILLIS:.1f} ms"
    row(what, figures, max(sound["now"]) <= beside.BUFFER_MILLIS + 2)
    figures = {x: f"{size[x]:.1f} MB" for x in boxes}
    row("memory in a turn, with a speaker", figures, size["now"] <= size[RELEASE] + 0.5)

    idle = beside.idle_costs(boxes, 15 * share)
    for state in idle["now"]:
        # "No worse" leaves room for noise: a tenth, and a little more where the figure is tiny.
        for what, unit, margin in (("cpu", "% of a core", 0.01), ("wake-ups", " a second", 0.2)):
            figures = {x: f"{idle[x][state][what]:.3g}{unit}" for x in boxes}
            most = 1.1 * idle[RELEASE][state][what] + margin
            row(f"idle {what}, {state}", figures, idle["now"][state][what] <= most)


def presses(share: float) -> None:
    count = round(100 * share)
    floor = run("presses", "floor", 0, count)["buzzer"]
    show("edge to buzzer, floor", spread(floor))
    for name, flip in FLIPS.items():
        usual, box = (run("presses", who, flip, count) for who in ("usual", "box"))
        show(f"edge to buzzer, usual way, {name}", spread(usual["buzzer"]))
        limit = min(median(floor) + 1, median(usual["buzzer"]) / 5)
        met = median(box["buzzer"]) <= limit and p99(box["buzzer"]) <= p99(floor) + 10
        show(f"edge to buzzer, box, {name}", spread(box["buzzer"]), met)
        show(f"edge to picture, usual way, {name}", spread(usual["picture"]))
        show(f"edge to picture, box, {name}", spread(box["picture"]), median(box["picture"]) <= 10)


def races(share: float) -> None:
    for name, flip in FLIPS.items():
        race = run("races", flip, round(40 * share))
        show(f"race, click, {name}", spread(race["click"]), median(race["click"]) <= 2)
        show(f"race, winner, {name}", spread(race["winner"]), median(race["winner"]) <= 30)


def stops(share: float) -> None:
    for name, flip in FLIPS.items():
        for how, late in run("stops", flip, round(5 * share)).items():
            figure = f"median {median(late):.2f}, {min(late):.2f} to {max(late):.2f} ms late"
            show(f'"Stop!", {how}, {name}', figure, min(late) >= 0 and median(late) <= 2)


def cpu(share: float) -> None:
    for name, flip in FLIPS.items():
        usual, box = (run("load", who, flip, 20 * share, 60 * share) for who in ("usual", "box"))
        for state, part in (("idle", 20), ("sand", 3)):
            figure = f"{box[state]:.3f}% of a core; usual way {usual[state]:.1f}%"
            show(f"CPU, {state}, {name}", figure, box[state] <= usual[state] / part)
    show(
        "CPU, idle, with a speaker",
        f"{run('load', 'speaker', 0, 20 * share, 1)['idle']:.3f}% of a core",
    )


def start(share: float) -> None:
    taken = start_times({"box": Path()}, round(15 * share))
    for script in (BARE, LEAN):
        show(f"start, {script}", f"{taken[script]:.0f} ms")
    ratio = taken["box"] / taken[LEAN]
    figure = f"{taken['box']:.0f} ms: {ratio:.2f} times the latter"
    show("start to the lobby's picture, box", figure, ratio <= 1.8)


def memory(share: float) -> None:
    sizes = run("memory", round(100 * share))
    early, late = sizes[len(sizes) // 5], sizes[-1]
    figure = f"{early:.1f} MB after a fifth, {late:.1f} at the end, most {max(sizes):.1f}"
    show(
        f"memory, {len(sizes)} games, with a speaker",
        f"{figure}  ",
        max(sizes) <= 70 and late - early <= 2,
    )


def displays(share: float) -> None:
    module = ("-m", "tools.benchmark.displays")
    times = python(*module, "new_screens", str(round(5 * share)))
    taken = {name: mean(each) for name, each in times.items()}
    smallest = next(iter(taken.values()))
    for name, millis in taken.items():
        most, ratio = python(*module, "memory", repr(name)), millis / smallest
        figure = f"{millis:.1f} ms, or {ratio:.2f} times; {most:.1f} MB"
        show(f"a new screen, {name}", figure, ratio <= 2.5 and most <= 90)


def length(_share: float) -> None:
    usual, long = run("length", USUAL_GAME), run("length", 10 * USUAL_GAME)
    for what, most in (("press", 1.5), ("resume", 12)):
        short, tenfold = median(usual[what]), median(long[what])
        figure = f"{short:.2f} and {tenfold:.2f} ms"
        show(
            f"{what}, games of {USUAL_GAME} and {10 * USUAL_GAME} presses",
            figure,
            tenfold <= most * short,
        )


def crowd(share: float) -> None:
    from tools.benchmark import crowd

    stores = Path(os.environ["BENCHMARK_FOLDER"])
    for name, (players, games) in STORES.items():
        crowd.fill(stores / name, players, games)
    print(" and ".join(f"{each[0]} players with {each[1]} games" for each in STORES.values()))
    taken = start_times(dict.fromkeys(STORES, Path()), round(15 * share), stores)
    small, large = (taken[name] for name in STORES)
    show("start to the lobby's picture", f"{small:.0f} and {large:.0f} ms", large <= 1.05 * small)
    few, many = (crowd.costs(stores / name, round(10 * share)) for name in STORES)
    for kind in few:
        small, large = median(few[kind]), median(many[kind])
        figure = f"{small:.2f} and {large:.2f} ms of CPU"
        if kind.endswith("Request"):
            show(f"the journal's thread, {kind}", figure)
        else:
            show(f"a press, {kind}", figure, large <= small + 0.5)


def sizes(_share: float) -> None:
    boxes = {RELEASE: beside.export(RELEASE), "now": Path().absolute()}
    folder = Path(os.environ["BENCHMARK_FOLDER"])
    taken = {}
    for name, checkout in boxes.items():
        large.fill(folder / f"long-{name}")
        taken[name] = large.answer_times(checkout, folder / f"long-{name}")
    for what, millis in taken["now"].items():
        figure = "; ".join(f"{name} {taken[name][what]:.0f} ms" for name in boxes)
        show(f"{what}, with {large.GAMES:,} games", figure, millis <= 30)
    for what, record in large.long_records():
        (folder / "long.toml").write_text(record)
        costs = {name: large.replay(each, folder / "long.toml") for name, each in boxes.items()}
        figures = (
            f"{name} {cost[0]:.1f} s, {cost[1]:.0f} MB" if cost else f"{name} does not finish"
            for name, cost in costs.items()
        )
        show(
            f"replay, {what}",
            "; ".join(figures) + "  ",
            bool(costs["now"] and costs["now"][1] < 300),
        )


PARTS = {
    part.__name__: part
    for part in (cost, presses, races, stops, cpu, start, memory, displays, length, crowd, sizes)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="take a fifth of the samples")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    compileall.compile_dir("tablebox", quiet=1)  # as pip leaves an installed box
    # Not in /tmp, which may be memory: the journal should meet the real disk.
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=Path("build").absolute()) as scratch:
        os.environ.update(
            BENCHMARK_FOLDER=scratch,
            GPIOZERO_PIN_FACTORY="mock",
            SDL_VIDEODRIVER="dummy",
            SDL_AUDIODRIVER="dummy",
        )
        for each in arguments.parts or PARTS:
            PARTS[each](0.2 if arguments.quick else 1)
