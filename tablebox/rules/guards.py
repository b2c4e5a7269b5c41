"""The windows that forgive late and repeated presses. The game and the menus both ask here."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tablebox.presses import Button, Millis, Press

REPEATABLE = frozenset({Button.RAISE, Button.UNDO, Button.STOP})


@dataclass(frozen=True, slots=True)
class Guards:
    """The time windows of a rules version. A press at the very end of a window is outside it."""

    moment: Millis  # how long a late press is forgiven, since hands are slower than voices
    repeat: Millis  # a button is ignored for this long after it was pressed
    repeat_in_sand: Millis  # the same, while the sand runs
    # Whether the repeat window also restarts at an ignored repeat, and at any press of a seat.
    runs: bool

    def within_moment(self, since: Millis | None, now: Millis) -> bool:
        return since is not None and now < since + self.moment


DOUBLE_PRESSES = Guards(moment=1500, repeat=800, repeat_in_sand=400, runs=False)
RUNS = Guards(moment=1500, repeat=1000, repeat_in_sand=1000, runs=True)


@dataclass(frozen=True, slots=True)
class RecentPresses:
    """When each button's repeat window last started."""

    times: Mapping[Button, Millis] = field(default_factory=dict)

    def is_repeat(self, press: Press, window: Millis, repeatable: frozenset[Button]) -> bool:
        """Whether this press repeats the last one of its button too soon to be meant."""
        last = self.times.get(press.button)
        return last is not None and press.at - last < window and press.button not in repeatable

    def after(self, press: Press, guards: Guards, *, acted: bool, repeated: bool) -> RecentPresses:
        """Notes a press. `acted` means that it had an effect, `repeated` that it was ignored."""
        if acted or (guards.runs and (repeated or press.button.seat is not None)):
            return RecentPresses({**self.times, press.button: press.at})
        return self

    def without_controls(self) -> RecentPresses:
        return RecentPresses({button: at for button, at in self.times.items() if button.seat})
