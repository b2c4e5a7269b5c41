"""What the installed service costs, beside the first release in the same run."""

import math
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median

from tools.benchmark.start import LEAN, start_times
from tools.vm import card
from tools.vm.box import BUZZER_PIN, TRACING, InstalledBox
from tools.vm.qemu import Hardware
from tools.vm.rig import Rig, expect
from tools.vm.scenarios import scenario

_GROUP = "/sys/fs/cgroup/system.slice/tablebox.service"
_LEFT_ALONE_SECONDS = 610  # until the screen has dimmed
MOST_WAKE_UPS = 5
_COUNTED_SECONDS = 30
_TONES = 20
_LONG_TURN = "[alias]\nturn_seconds = 120"
# Without this check, a speaker that never opened would pass for a thrifty one.
SPEAKER_IS_OPEN = "grep RUNNING /proc/asound/card0/pcm0p/sub0/status"
_START = "start on this PC, times the script"


@scenario
def figures(rig: Rig) -> None:
    """Wake-ups, memory, CPU and the buzzer's delay, beside the first release."""
    old = _measure(rig.boot(_LONG_TURN, Hardware(speaker=True), commit=card.BASELINE), "old")
    new = _measure(rig.boot(_LONG_TURN, Hardware(speaker=True)), "new")
    box = rig.boot(_LONG_TURN, Hardware(speaker=True, kernel_pwm=True))
    box.start_game("alias", seats=2)
    box.press("seat1", pause=4)
    for name, figure in _tones(box).items():
        old[f"{name}, kernel PWM"], new[f"{name}, kernel PWM"] = old[name], figure
    box.vm.run(f"grep -q pwm_apply {TRACING}/trace")  # and not software PWM in its place
    rig.close()
    old[_START], new[_START] = _starts(rig)

    targets = {
        "wake-ups a second, idle": MOST_WAKE_UPS,
        "memory in a turn, MB": 70,
        "CPU in a turn, % of a core": old["CPU in a turn, % of a core"] / 4,
        "click to tone, median ms, kernel PWM": 1,
        _START: 1.8,
    }
    missed = [name for name, most in targets.items() if new[name] > most]
    print(f"{'':40}{card.BASELINE:>10}{'checkout':>10}{'target':>10}")
    for name in new:
        target = f"{targets[name]:10.2f}" if name in targets else ""
        print(f"{name:40}{old[name]:10.2f}{new[name]:10.2f}{target}")
    print(f"the host's load over the last 5 minutes was {os.getloadavg()[1]:.1f}")
    expect("targets missed", missed, [])


@scenario
def wake_ups(rig: Rig) -> None:
    """The first of the figures alone: an idle box with a speaker sleeps."""
    figure = idle_wake_ups(rig.boot(_LONG_TURN, Hardware(speaker=True)))
    print(f"{figure:.2f} wake-ups a second")
    expect("that is within the target", figure <= MOST_WAKE_UPS, True)


def _starts(rig: Rig) -> list[float]:
    """The PC benchmark's figure, for the first release and the checkout."""
    with tempfile.TemporaryDirectory() as folder:
        checkouts = {
            name: shutil.copytree(card.source(rig.cache, commit), Path(folder, name))
            for name, commit in (("old", card.BASELINE), ("new", None))
        }
        taken = start_times(checkouts, rounds=25)
    return [taken[name] / taken[LEAN] for name in checkouts]


def idle_wake_ups(box: InstalledBox) -> float:
    """Starts a game, and leaves it waiting for the first turn."""
    box.start_game("alias", seats=2)
    box.vm.run(SPEAKER_IS_OPEN)
    time.sleep(_LEFT_ALONE_SECONDS)
    threads = box.vm.run(f"cat {_GROUP}/cgroup.threads")
    switches, began = _sum_of(box, "cgroup.threads", "ctxt_switches"), time.monotonic()
    time.sleep(_COUNTED_SECONDS)
    switches = _sum_of(box, "cgroup.threads", "ctxt_switches") - switches
    # A thread that ends would take its count with it.
    expect("the threads", box.vm.run(f"cat {_GROUP}/cgroup.threads"), threads)
    return switches / (time.monotonic() - began)


def _measure(box: InstalledBox, name: str) -> dict[str, float]:
    idle = idle_wake_ups(box)

    box.press("seat1", pause=4)
    used, began = _cpu_seconds(box), time.monotonic()
    box.press("yes " * 4, pause=5)
    cpu = (_cpu_seconds(box) - used) / (time.monotonic() - began)
    box.screenshot(f"turn-{name}")
    box.vm.run(SPEAKER_IS_OPEN)
    return {
        "wake-ups a second, idle": idle,
        "memory in a turn, MB": _sum_of(box, "cgroup.procs", "VmRSS") * 1024 / 1e6,
        "CPU in a turn, % of a core": 100 * cpu,
        **_tones(box),
    }


def wake_ups_so_far(box: InstalledBox) -> int:
    return _sum_of(box, "cgroup.threads", "ctxt_switches")


def _sum_of(box: InstalledBox, members: str, field: str) -> int:
    """Adds up a field of /proc/N/status over the service's threads or processes."""
    status = box.vm.run(f"cat $(sed 's,.*,/proc/&/status,' {_GROUP}/{members})")
    return sum(map(int, re.findall(rf"{field}:\s*(\d+)", status)))


def _cpu_seconds(box: InstalledBox) -> float:
    return int(box.vm.run(f"grep usage_usec {_GROUP}/cpu.stat").split()[1]) / 1e6


def _tones(box: InstalledBox) -> dict[str, float]:
    """Times the buzzer's answer to each of some marks, from the kernel's trace of its output."""
    with tracing_buzzer(box):
        presses = box.press("yes " * _TONES, pause=1.5)
    changes = list(buzzer_changes(box))
    clicks, tones = [], []
    for press, next_press in pairwise([*presses, math.inf]):
        answer = [(at, is_tone) for at, is_tone in changes if press < at < next_press]
        expect("a mark is answered by a tone", any(is_tone for _, is_tone in answer), True)
        clicks.append(answer[0][0])
        tones.append(next(at for at, is_tone in answer if is_tone))
    after_click = [1000 * (tone - click) for click, tone in zip(clicks, tones, strict=True)]
    after_press = [1000 * (tone - press) for press, tone in zip(presses, tones, strict=True)]
    return {
        "click to tone, median ms": median(after_click),
        "click to tone, worst ms": max(after_click),
        "press to tone, median ms": median(after_press),
    }


@contextmanager
def tracing_buzzer(box: InstalledBox) -> Iterator[None]:
    box.vm.run(f"echo 8192 >{TRACING}/buffer_size_kb")
    box.trace("gpio:gpio_value pwm:pwm_apply")
    yield
    box.trace("")


def buzzer_changes(box: InstalledBox) -> Iterator[tuple[float, bool]]:
    """When the output was set, and whether that shows a tone: a pulse ends, or PWM has a duty."""
    first_line = box.vm.run(
        "sed -n 's/^gpiochip1: GPIOs \\([0-9]*\\).*/\\1/p' /sys/kernel/debug/gpio"
    )
    pin_set = re.compile(rf" ([\d.]+): gpio_value: {int(first_line) + BUZZER_PIN} set (\d)")
    pwm_set = re.compile(r" ([\d.]+): pwm_apply: .* duty_cycle=(\d+) .* enabled=(\d)")
    was_high = False
    for line in box.vm.read(f"{TRACING}/trace").decode().splitlines():
        if found := pin_set.search(line):
            is_high = found[2] == "1"
            if is_high != was_high:
                yield float(found[1]), was_high
            was_high = is_high
        elif found := pwm_set.search(line):
            yield float(found[1]), found[2] != "0" and found[3] == "1"
