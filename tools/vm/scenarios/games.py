"""Whole games and races, played by real edges on the pins."""

import random
import re
from itertools import pairwise

from tablebox.runtime.race import WAIT
from tools.vm.box import HOLD_SECONDS, PAUSE_SECONDS, PINS, TRACING, InstalledBox
from tools.vm.rig import Rig, expect
from tools.vm.scenarios import scenario

_COUNTDOWN_SECONDS = 3
_TURN_SECONDS = 15
_RACES = 100
SHORT_ALIAS = f"[alias]\nturn_seconds = {_TURN_SECONDS}\nfinish = 5"
SHORT_ASSIST = "[assist]\nwords = 2"


def _play_turn(box: InstalledBox, team: int, marks: str) -> None:
    """Ends a little after "Stop!"."""
    box.press(f"seat{team}", pause=0)
    stop_at = box.vm.now() + _COUNTDOWN_SECONDS + _TURN_SECONDS
    box.vm.sleep(_COUNTDOWN_SECONDS + 0.5)
    box.press(marks)
    box.screenshot(f"team-{team}-sand")
    box.vm.sleep(stop_at + PAUSE_SECONDS - box.vm.now())


@scenario
def alias(rig: Rig) -> None:
    """Junior Alias to a winner, with a skip and a stolen last word."""
    play_alias(rig.boot(SHORT_ALIAS))


def play_alias(box: InstalledBox) -> None:
    box.screenshot("lobby")
    box.start_game("alias", seats=2)
    _play_turn(box, 1, "yes yes skip yes")
    box.press("seat2 yes yes")  # the rival buzzes and is right, and the count is confirmed
    _play_turn(box, 2, "yes seat2 yes yes")
    box.press("skip")
    box.screenshot("count")
    box.press("yes")
    box.screenshot("winner")
    state = box.state()
    expect("the pawns", state["positions"], {"1": 2, "2": 5})
    expect("the winners", state["winners"], [2])
    expect("restarts", box.service("NRestarts"), "0")


@scenario
def assist(rig: Rig) -> None:
    """Assist to a winner, with a raise and a plain guess."""
    play_assist(rig.boot(SHORT_ASSIST))


def play_assist(box: InstalledBox) -> None:
    box.start_game("assist", seats=3)
    box.press("seat1 raise seat3 raise yes")  # seat 3 raises by two
    box.screenshot("raise")
    box.press("seat2 no yes")  # seat 2 equals, seat 3 is wrong, and seat 2 is right
    box.press("seat2 yes seat3")
    box.screenshot("winner")
    state = box.state()
    expect("the stacks", state["neurons"], {"1": 9, "2": 13, "3": 8})
    expect("the winners", state["winners"], [2])
    expect("restarts", box.service("NRestarts"), "0")


@scenario
def races(rig: Rig) -> None:
    """Two seats race for the turn 100 times, and the first edge must win each."""
    box = rig.boot("[assist]\nturns = true")
    box.start_game("assist", seats=7)
    box.press("seat1")
    chance, winners, edges = random.Random(1), [2], []
    for _ in range(_RACES):
        rivals = chance.sample([seat for seat in range(2, 8) if seat != winners[-1]], 2)
        winners.append(rivals[0])
        first, second = (PINS[f"seat{seat}"] for seat in rivals)
        edges += [(first, False, 0.0), (second, False, HOLD_SECONDS)]
        edges += [(second, True, 0.0), (first, True, PAUSE_SECONDS)]
    box.vm.run(f"echo r:queued edge_irq_thread >{TRACING}/kprobe_events")
    box.trace("kprobes:queued")
    times = box.vm.drive(edges)
    # An emulated core can stand still. The box cannot know of an edge that the kernel holds back.
    trace = box.vm.read(f"{TRACING}/trace").decode()
    queued = sorted(map(float, re.findall(r" ([\d.]+): queued:", trace)))
    expect("edges that the kernel passed on", len(queued), len(edges))
    stalled = {
        race
        for race, began in enumerate(times[::4], start=1)
        if queued[4 * race - 3] - began > WAIT / 1e9
    }
    print(f"the kernel took more than 25 ms to pass on both edges in {len(stalled)} races")
    gaps = sorted(second - first for first, second in zip(times[::4], times[1::4], strict=True))
    print(f"the edges were a median {1000 * gaps[len(gaps) // 2]:.1f} ms apart")
    # The record lists presses in the order that the rules were given them.
    presses = box.record()["presses"]
    firsts = [button for (before, _), (at, button) in pairwise(presses) if at - before > 1]
    expect("races in the record", len(firsts), _RACES)
    lost = [race for race, first in enumerate(firsts, start=1) if first != f"seat{winners[race]}"]
    print(f"the first edge won {_RACES - len(lost)}")
    expect("races that the first edge lost", set(lost) - stalled, set())
    expect("most races ran without a stall", len(stalled) < _RACES / 2, True)
    expect("whose turn it is", f"seat{box.state()['turn']}", firsts[-1])
