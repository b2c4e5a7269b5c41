"""Notices a toddler who hits every button.

Speed alone proves nothing, because races, raises and menus are quick too. The sign is many
different buttons in a short time, several of them to no purpose.
"""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

from tablebox.presses import Button, Millis, Press

BURST_GAP: Millis = 1000  # presses closer than this are one burst, and are put back together
# A burst is mashing when it reaches all three counts below within the window.
# Test a change with `python -m tools.children`.
_WINDOW: Millis = 3000
_BUTTONS = 5
_WASTED = 3
_ODDITY = 5
_PURPOSEFUL = 8  # presses in a row that all do something: an adult in the menus


class Verdict(Enum):
    """What came of a press."""

    ACTED = auto()
    REPEATED = auto()
    NEAR_MISS = auto()  # too soon, too late or out of turn, as honest presses often are
    STRAY = auto()  # the button has no part to play just now


class _Seen(NamedTuple):
    button: Button
    at: Millis
    verdict: Verdict


class MashWatch:
    """Watches one burst of presses."""

    def __init__(self) -> None:
        self._seen: deque[_Seen] = deque()
        self._acted_in_a_row = 0

    def has_ended(self, now: Millis) -> bool:
        return not self._seen or now - self._seen[-1].at >= BURST_GAP

    def is_mashing(self, press: Press, verdict: Verdict) -> bool:
        """Notes a press, and returns whether the burst now looks like mashing rather than play."""
        self._acted_in_a_row = self._acted_in_a_row + 1 if verdict is Verdict.ACTED else 0
        if self._acted_in_a_row >= _PURPOSEFUL:
            self._seen.clear()  # or a race just afterwards would look like mashing
        self._seen.append(_Seen(press.button, press.at, verdict))
        while self._seen[0].at <= press.at - _WINDOW:
            self._seen.popleft()
        buttons = {each.button for each in self._seen}
        wasted = {each.button for each in self._seen if each.verdict is not Verdict.ACTED}
        strays = {each.button for each in self._seen if each.verdict is Verdict.STRAY}
        # A race also has many buttons and wasted presses, but they are all seats, and near misses.
        oddity = 2 * len(strays) + sum(button.seat is None for button in buttons)
        return len(buttons) >= _BUTTONS and len(wasted) >= _WASTED and oddity >= _ODDITY
