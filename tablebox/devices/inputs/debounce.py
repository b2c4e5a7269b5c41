"""Tells presses from glitches, bounce and faulty wires, by the times of the edges alone.

Times are nanoseconds. The first edge of a press counts at once: waiting for a steady level would
cost every press that wait, swallow short taps, and give a race to the cleaner switch.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Mapping

from tablebox.devices.device import Edge
from tablebox.errors import ButtonFault, warn
from tablebox.presses import Button, soonest

_MS = 1_000_000

# A release has to last this long to be one: twice the bounce of a poor switch.
STEADY = 20 * _MS
STUCK_AFTER = 5_000 * _MS

# Three things that no finger does. Each is a strike against the wire.
HASTY = 50 * _MS  # two presses closer than this
SPIKE = 1 * _MS  # a press shorter than this, bounce and all
BURSTS = 2  # closing again after more bursts of edges than these: a press and its release
BURST = 15 * _MS

STRIKES = 4
STRIKES_WITHIN = 1_000 * _MS
MENDED_AFTER = 2_000 * _MS

_LONG_AGO = -(1 << 62)


class _Wire:
    def __init__(self) -> None:
        self.down = False
        self.changed_at = _LONG_AGO
        self.closed_at = _LONG_AGO  # the end of the last steady release
        self.burst_at = _LONG_AGO
        self.bursts = 0  # since `closed_at`
        self.strikes: deque[int] = deque(maxlen=STRIKES)
        self.chatters_until = _LONG_AGO

    def is_press(self, edge: Edge) -> bool:
        # A level that is read after its edge may have bounced back, so the same one can come twice.
        # Taking that for a lost edge would make presses out of releases.
        if edge.down == self.down or edge.at < self.changed_at:
            return False
        last_change, self.changed_at, self.down = self.changed_at, edge.at, edge.down
        if not edge.down or edge.at - last_change < STEADY:
            self._count_burst(edge)
            return False

        was_spike = self.bursts > 0 and last_change - self.closed_at < SPIKE
        hasty = edge.at - self.closed_at < HASTY
        self.closed_at = self.burst_at = edge.at
        self.bursts = 1
        if hasty:
            self._strike(edge.at)
        elif was_spike:
            self._strike(last_change)
        return not (hasty or edge.found or edge.at < self.chatters_until)

    def _count_burst(self, edge: Edge) -> None:
        if edge.at - self.burst_at >= BURST:
            self.burst_at = edge.at
            self.bursts += 1
        # Once for each burst, or one slip of a bouncy switch would be enough to condemn it.
        struck = bool(self.strikes) and self.strikes[-1] >= self.burst_at
        if edge.down and self.bursts > BURSTS and not struck:
            self._strike(edge.at)

    def _strike(self, at: int) -> None:
        self.strikes.append(at)
        out = len(self.strikes) == STRIKES and at - self.strikes[0] <= STRIKES_WITHIN
        if out or at < self.chatters_until:
            self.chatters_until = at + MENDED_AFTER


class Debouncer:
    """Tells a press from the bounce of a switch and the chatter of a loose wire."""

    def __init__(self) -> None:
        self._wires: defaultdict[Button, _Wire] = defaultdict(_Wire)

    def is_press(self, edge: Edge) -> bool:
        return self._wires[edge.button].is_press(edge)

    def faults(self, now: int) -> Mapping[Button, ButtonFault]:
        faults = {}
        for button, wire in self._wires.items():
            if now < wire.chatters_until:
                faults[button] = ButtonFault.CHATTERS
            elif wire.down and now >= wire.closed_at + STUCK_AFTER:
                faults[button] = ButtonFault.STUCK
        return faults

    def due(self, now: int) -> int | None:
        """When `faults` may next change, if no edge comes first."""
        times = []
        for wire in self._wires.values():
            if now < wire.chatters_until:
                times.append(wire.chatters_until)
            elif wire.down and now < wire.closed_at + STUCK_AFTER:
                times.append(wire.closed_at + STUCK_AFTER)
        return min(times, default=None)


SHORTEST = 250_000
# Pulses this shortly before a closure are taken for its bounce.
BOUNCE = 3_000_000
# Some pin libraries stamp an edge only when they get round to it.
_STAMPED_WITHIN = 20_000_000


class GlitchFilter:
    """Drops the short pulses that a light switch or a motor puts on a button's wire.

    A closure is passed on once it is known to have lasted, with the time of its first edge. So it
    costs a press a quarter of a millisecond, and no place in a race.
    """

    def __init__(self) -> None:
        self._closed: dict[Button, Edge] = {}  # those not yet known to have lasted
        self._first_at: dict[Button, int] = {}
        self._to_look_at: dict[Button, int] = {}
        self._seen_open_at: dict[Button, int] = {}

    @property
    def due(self) -> int | None:
        """When `release` may have an edge to give."""
        return min(self._to_look_at.values(), default=None)

    def take(self, edge: Edge) -> list[Edge]:
        """Returns the edges that are now certain."""
        button = edge.button
        # A pulse may be too short for both its edges to be told, and a later one is not its end.
        if edge.at - self._seen_open_at.pop(button, edge.at) > _STAMPED_WITHIN:
            del self._closed[button]
        if edge.down and edge.is_down_now:
            self._closed[button], self._to_look_at[button] = edge, edge.at + SHORTEST
            if edge.at - self._first_at.setdefault(button, edge.at) > BOUNCE:
                self._first_at[button] = edge.at
            return []
        if button in self._closed and edge.at - self._closed[button].at >= SHORTEST:
            return [self._pass_on(button), edge]
        self._closed.pop(button, None)
        self._to_look_at.pop(button, None)
        return [edge]

    def release(self, now: int) -> list[Edge]:
        """Returns the closures that have lasted until now."""
        edges = []
        for button in [each for each, at in self._to_look_at.items() if at <= now]:
            del self._to_look_at[button]
            if (is_down_now := self._closed[button].is_down_now) and is_down_now():
                edges.append(self._pass_on(button))
            else:  # The edge that ended it may still be on its way, and will tell its length.
                self._seen_open_at[button] = now
        return edges

    def _pass_on(self, button: Button) -> Edge:
        self._to_look_at.pop(button, None)
        del self._closed[button]
        return Edge(button, self._first_at.pop(button), down=True)


class Wires:
    """Turns edges into presses, and knows which wires are faulty. Belongs to one thread."""

    def __init__(self) -> None:
        self.faults: Mapping[Button, ButtonFault] = {}
        self._glitches, self._debouncer = GlitchFilter(), Debouncer()
        self._check_at: int | None = None

    @property
    def due(self) -> int | None:
        """When `release` or `check` has work, even if no edge comes."""
        return soonest(self._glitches.due, self._check_at)

    def take(self, edge: Edge) -> list[Edge]:
        """Returns the presses that this edge makes certain."""
        return self._presses(self._glitches.take(edge))

    def release(self, now: int) -> list[Edge]:
        """Returns the presses that have lasted long enough by now."""
        return self._presses(self._glitches.release(now))

    def check(self, now: int) -> bool:
        """Brings `faults` up to date, and returns whether they have changed."""
        if self._check_at is None or now < self._check_at:
            return False
        before, self.faults = self.faults, self._debouncer.faults(now)
        self._check_at = self._debouncer.due(now)
        for button in self.faults.keys() - before.keys():
            warn(f"button {button}: {self.faults[button]}")
        return self.faults != before

    def _presses(self, edges: list[Edge]) -> list[Edge]:
        if edges:
            self._check_at = 0
        return [edge for edge in edges if self._debouncer.is_press(edge)]
