"""Tells a press that is meant from one that only repeats the last. Games and menus both ask here.

A press at the very end of a window of time is outside it.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from tablebox.presses import Button, Millis, Press

MOMENT: Millis = 1500  # how long a late press is forgiven, since hands are slower than voices
DOUBLE: Millis = 1000  # the same thing twice within this time was meant once
# Nobody does the same button twice for different reasons so quickly, with another in between.
_STUTTER: Millis = 500
# Whoever tries a button again waits about this long. A slow drummer's beats reach a little beyond.
_RETRY: Millis = 600
_SLOWEST_BEAT: Millis = 667
_LONGEST_RETRYING: Millis = 2000
NEVER_REPEATS = frozenset({Button.RAISE, Button.UNDO, Button.STOP})  # in a game


def within(window: Millis, since: Millis | None, now: Millis) -> bool:
    return since is not None and now < since + window


class Result(Enum):
    """What came of a press."""

    ACTED = auto()
    COUNTED = auto()  # it acted on an amount, where pressing again means more
    REPEATED = auto()  # the guard dropped it
    REFUSED = auto()


class _Run(NamedTuple):
    """Presses of one button, each soon after the last."""

    began_at: Millis
    pressed_at: Millis
    length: int
    has_acted: bool


class RunGuard(NamedTuple):
    """Drops doubles and drumming.

    A double comes within a second of a press that acted, with nothing done in between. Drumming
    is a run of presses, which acts once at most.
    """

    runs: Mapping[Button, _Run] = {}
    latest: Press | None = None  # the last thing that was done, if that was a press

    def is_repeat(self, press: Press, in_sand: bool = False) -> bool:
        latest = self.latest
        if latest and latest.button is press.button and within(DOUBLE, latest.at, press.at):
            return True
        run = self._run_of(press)
        return run is not None and (run.has_acted or press.at >= run.began_at + _LONGEST_RETRYING)

    def follows_itself(self, press: Press, window: Millis) -> bool:
        """Whether its button did the last thing that was done, and was pressed this recently."""
        if self.latest is None or self.latest.button is not press.button:
            return False
        return within(window, self.runs[press.button].pressed_at, press.at)

    def after(self, press: Press, result: Result, in_sand: bool = False) -> RunGuard:
        button, at = press.button, press.at
        if result is Result.COUNTED:
            return RunGuard({each: run for each, run in self.runs.items() if each is not button})
        if result is Result.ACTED:
            return RunGuard({**self.runs, button: _Run(at, at, 1, True)}, press)
        run = self._run_of(press) or _Run(at, at, 0, False)
        is_repeat, latest = result is Result.REPEATED, self.latest
        # Only for marking words does a seat act twice in a row, so elsewhere slow taps are doubles.
        if is_repeat and button.seat and not in_sand and latest and latest.button is button:
            latest = press
        run = _Run(run.began_at, at, run.length + 1, run.has_acted or is_repeat)
        return RunGuard({**self.runs, button: run}, latest)

    def after_action(self) -> RunGuard:
        """Notes that something was done by other means."""
        return RunGuard(self.runs) if self.latest else self

    def drumming_only(self) -> RunGuard:
        """Forgets the buttons that were pressed just once."""
        return RunGuard({button: run for button, run in self.runs.items() if run.length > 1})

    def _run_of(self, press: Press) -> _Run | None:
        """The run that this press carries on, if it comes soon enough."""
        if (run := self.runs.get(press.button)) is None:
            return None
        if self.latest and self.latest.button is press.button:
            window = _SLOWEST_BEAT if run.length > 1 else _RETRY
        else:
            window = _SLOWEST_BEAT if run.length > 2 else _STUTTER
        return run if within(window, run.pressed_at, press.at) else None


class WindowGuard(NamedTuple):
    """The guard of the earlier versions of the rules: a button rests for a while after a press."""

    window: Millis
    window_in_sand: Millis
    restarts: bool  # also at a repeat, and at any press of a seat
    times: Mapping[Button, Millis] = {}

    def is_repeat(self, press: Press, in_sand: bool = False) -> bool:
        window = self.window_in_sand if in_sand else self.window
        since = self.times.get(press.button)
        return within(window, since, press.at)

    def after(self, press: Press, result: Result, in_sand: bool = False) -> WindowGuard:
        restarts = self.restarts and (result is Result.REPEATED or press.button.seat is not None)
        if restarts or result in (Result.ACTED, Result.COUNTED):
            return self._replace(times={**self.times, press.button: press.at})
        return self

    def after_action(self) -> WindowGuard:
        return self


Guard: TypeAlias = RunGuard | WindowGuard

SHORT_WINDOW = WindowGuard(800, 400, restarts=False)
RESTARTING_WINDOW = WindowGuard(1000, 1000, restarts=True)
