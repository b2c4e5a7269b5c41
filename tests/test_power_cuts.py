"""Kills the real process in the middle of play. `pytest tests/test_power_cuts.py --kills 500`.

A kill happens in real time, so this is the one test that sleeps.
"""

import random
import time
from dataclasses import replace

import pytest

from tablebox.paths import Paths
from tablebox.presses import Press
from tablebox.storage import archive
from tests.wired import wired

GRACE = 0.1
KILLS_IN_A_GAME = 10
# Long games, so that none ends. A short turn, so that the kills meet every phase.
SETTINGS = """
[alias]
finish = 200
turn_seconds = 5
last_word_seconds = 5
[assist]
neurons = 99
minutes = 600
"""
BUTTONS = (
    "seat1",
    "seat2",
    "seat3",
    "seat1",
    "seat2",
    "seat3",
    "yes",
    "no",
    "skip",
    "raise",
    "undo",
)


def name_of(entry):
    return entry.button if isinstance(entry, Press) else entry.name


def play_until_killed(box, rng, pressed_at):
    """Returns each press with its time, and the time of the kill."""
    made, end = [], time.monotonic() + rng.uniform(0.05, 2.5)
    while (now := time.monotonic()) < end:
        button = rng.choice(BUTTONS)
        # The double of a press that closed a menu or a question is rightly never recorded.
        if now - pressed_at.get(button, 0) > (1.1 if button in ("yes", "no") else 0.1):
            pressed_at[button] = now
            box.press(button)
            made.append((button, now))
        time.sleep(max(0, min(rng.uniform(0.01, 0.3), end - time.monotonic())))
    killed_at = time.monotonic()
    box.process.kill()
    box.process.wait()
    return made, killed_at


@pytest.mark.slow
@pytest.mark.parametrize("game", ["alias", "assist"])
def test_a_killed_box_resumes_with_all_but_its_last_instant(tmp_path, request, game):
    rng = random.Random(game)
    paths = Paths(tmp_path / "tablebox.toml", tmp_path / "state")
    paths.config.write_text(SETTINGS)
    for kill in range(request.config.getoption("--kills") // 2):
        fresh = kill % KILLS_IN_A_GAME == 0
        before = () if fresh else archive.game(paths, None).record.entries
        with wired(
            tmp_path, "play", *(("--game", game, "--seats", "1,2,3") if fresh else ())
        ) as box:
            first = "seat1" if fresh else "yes"  # starts the game, or answers "Shall we carry on?"
            box.press(first)
            began_at = time.monotonic()
            time.sleep(GRACE)
            made, killed_at = play_until_killed(box, rng, {first: began_at})

        record = archive.game(paths, None).record
        assert record.entries[: len(before)] == before
        was_frozen = not fresh and replace(record, entries=before, until=0).table().frozen
        opening = ["seat1"] if fresh else ["resume"] if was_frozen else ["stop", "resume"]
        kept = [name_of(entry) for entry in record.entries[len(before) :]]
        # Random presses can pass for a toddler's. The box then stops the game, and holds them off.
        if kept[-1] in ("wild-presses", "stop"):
            kept.pop()
            made = made[: len(kept) - len(opening)]
        assert kept == [*opening, *(button for button, _ in made)][: len(kept)]
        assert len(kept) >= len(opening) + sum(at < killed_at - GRACE for _, at in made)

        table = record.table()
        if table.timer is not None:
            played = table.now - record.entries[len(before) + len(opening) - 1].at
            assert killed_at - began_at - played / 1000 < 1 + GRACE
    assert not list(paths.state_dir.glob("*damaged*"))
